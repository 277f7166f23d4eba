from django.urls import path

from resolution.history import views

urlpatterns = [
    path("c/<slug:campaign>/history/", views.history, name="history"),
    path("c/<slug:campaign>/entry/<slug:uid>/", views.entry, name="entry"),
]
