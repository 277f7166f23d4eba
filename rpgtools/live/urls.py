from django.urls import path

from rpgtools.live import views

urlpatterns = [path("c/<slug:campaign>/stream/", views.stream, name="stream")]
