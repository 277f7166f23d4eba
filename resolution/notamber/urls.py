from django.urls import path

from resolution.notamber import views

urlpatterns = [path("c/<slug:campaign>/twist/<slug:uid>/", views.twist, name="twist")]
