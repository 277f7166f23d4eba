from django.urls import path

from rpgtools.campaigns import repeats
from rpgtools.campaigns.pictures import views as pictures
from rpgtools.campaigns.views import join, people, sessions

urlpatterns = [
    path("join/<slug:token>/", join.join, name="join"),
    path("seat/<slug:token>/", join.seat_link, name="seat_link"),
    path("arrived/<slug:key>/", repeats.arrived, name="arrived"),
    path("pictures/<slug:uid>/", pictures.whole, name="picture"),
    path("pictures/<slug:uid>/thumbnail/", pictures.thumbnail, name="thumbnail"),
    path("c/<slug:campaign>/people/", people.people, name="people"),
    path("c/<slug:campaign>/people/<slug:uid>/", people.old_change_seat, name="change_seat"),
    path("c/<slug:campaign>/people/<slug:uid>/role/", people.set_role, name="set_role"),
    path("c/<slug:campaign>/people/<slug:uid>/remove/", people.remove, name="remove_seat"),
    path("c/<slug:campaign>/people/<slug:uid>/link/", people.link, name="link"),
    path("c/<slug:campaign>/invite/", people.invite, name="invite"),
    path("c/<slug:campaign>/switch/", people.switch, name="switch"),
    path("c/<slug:campaign>/session/", sessions.end_session, name="session"),
]
