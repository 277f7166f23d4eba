from django.urls import path

from resolution.discord import views

urlpatterns = [
    path("c/<slug:campaign>/discord/", views.campaign_webhook, name="discord"),
    path("c/<slug:campaign>/people/<slug:uid>/discord/", views.seat_webhook, name="seat_discord"),
]
