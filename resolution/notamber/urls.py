from django.urls import path

from resolution.notamber import views

urlpatterns = [
    path("c/<slug:campaign>/twist/<slug:uid>/call/", views.call, name="call_twist"),
    path("c/<slug:campaign>/twist/<slug:uid>/pass/", views.pass_over, name="pass_twist"),
    path("c/<slug:campaign>/twist/<slug:uid>/roll/", views.roll, name="roll_twist"),
    path("c/<slug:campaign>/twist/<slug:uid>/tell/", views.tell, name="tell_twist"),
    path("c/<slug:campaign>/twist/<slug:uid>/", views.old_twist, name="twist"),
]
