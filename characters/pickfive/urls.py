from django.urls import path

from characters.pickfive import views

urlpatterns = [path("c/<slug:campaign>/cast/paste/", views.paste, name="paste")]
