from django.urls import path

from resolution.arabian import calculator, views

urlpatterns = [
    path("odds/", calculator.calculator, name="odds"),
    path("c/<slug:campaign>/mend/", views.roll_remedy, name="remedy"),
    path("c/<slug:campaign>/rounds/begin/", views.begin_round, name="begin_round"),
    path("c/<slug:campaign>/rounds/end/", views.end_rounds, name="end_rounds"),
    path("c/<slug:campaign>/rounds/turn/", views.mark_turn, name="mark_turn"),
    path("c/<slug:campaign>/advantages/refresh/", views.refresh_advantage, name="refresh"),
    path("c/<slug:campaign>/rest/", views.rest, name="rest"),
    path("c/<slug:campaign>/pace/", views.old_pace, name="pace"),
    path("c/<slug:campaign>/harm/", views.apply_harm, name="apply_harm"),
    path("sheet/<slug:character>/defence/", views.set_defence, name="set_defence"),
    path("c/<slug:campaign>/stake/<slug:uid>/", views.stake, name="stake"),
    path("c/<slug:campaign>/flourish/<slug:uid>/", views.flourish, name="flourish"),
]
