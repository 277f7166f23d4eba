from django.urls import path

from resolution.arabian import calculator, views

urlpatterns = [
    path("odds/", calculator.calculator, name="odds"),
    path("c/<slug:campaign>/mend/", views.mend, name="mend"),
    path("c/<slug:campaign>/pace/", views.pace, name="pace"),
    path("c/<slug:campaign>/stake/<slug:uid>/", views.stake, name="stake"),
    path("c/<slug:campaign>/flourish/<slug:uid>/", views.flourish, name="flourish"),
]
