from django.urls import path

from resolution.scenes import views

urlpatterns = [
    path("c/<slug:campaign>/side-scenes/", views.side_scenes, name="side_scenes"),
    path("c/<slug:campaign>/side-scenes/new/", views.open_side_scene, name="open_side_scene"),
    path("c/<slug:campaign>/side-scenes/<slug:uid>/", views.side_scene, name="side_scene"),
    path("c/<slug:campaign>/entry/<slug:uid>/scene/", views.scene_of_entry, name="scene_of_entry"),
    path("c/<slug:campaign>/held-changes/<slug:uid>/", views.held_change, name="held_change"),
]
