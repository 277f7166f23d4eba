from django.urls import include, path

from resolution.preparing.views import casting, editing, playing

one = [
    path("", editing.prepared_scene, name="prepared_scene"),
    path("arrange/", editing.arrange, name="arrange_scene"),
    path("cast/", casting.cast, name="prepared_cast"),
    path("cast/npc/", casting.quick_npc, name="prepared_npc"),
    path("start/", playing.start, name="start_scene"),
    path("notes/", playing.notes, name="scene_notes"),
]

urlpatterns = [
    path("c/<slug:campaign>/scene/", playing.new_scene, name="scene"),
    path("c/<slug:campaign>/scenes/", editing.prepared_scenes, name="prepared_scenes"),
    path("c/<slug:campaign>/scenes/casting/", casting.several_npcs, name="cast_several"),
    path("c/<slug:campaign>/scenes/<slug:uid>/", include(one)),
]
