from django.urls import path

from resolution.catching_up import views

urlpatterns = [
    path("c/<slug:campaign>/unread/", views.unread, name="unread"),
    path("c/<slug:campaign>/previously/<slug:uid>/", views.summary, name="previously"),
    path("c/<slug:campaign>/entry/<slug:uid>/put-away/", views.put_away, name="put_away"),
]
