from django.urls import path

from rpgtools.live import views

urlpatterns = [
    path("c/<slug:campaign>/stream/", views.stream, name="stream"),
    path("c/<slug:campaign>/news/", views.poll, name="poll"),
]
