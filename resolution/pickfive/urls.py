from django.urls import path

from resolution.pickfive import views

urlpatterns = [
    path("c/<slug:campaign>/ladder/", views.ladder, name="ladder"),
    path("c/<slug:campaign>/contest/<slug:uid>/rerun/", views.rerun, name="rerun"),
]
