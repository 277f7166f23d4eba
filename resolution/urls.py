from django.urls import include, path

from resolution.views import adding, contest, demo, entries, moves, posts, reference, story, table

urlpatterns = [
    path("rules/<slug:system>/", reference.default_rules, name="default_rules"),
    path("c/<slug:campaign>/", table.table, name="table"),
    path("c/<slug:campaign>/say/", story.say, name="say"),
    path("c/<slug:campaign>/add/", adding.add_to_scene, name="add_to_scene"),
    path("c/<slug:campaign>/log/", story.more, name="more_log"),
    path("c/<slug:campaign>/entry/<slug:uid>/edit/", posts.edit, name="edit_post"),
    path("c/<slug:campaign>/rules/", reference.campaign_rules, name="rules"),
    path("c/<slug:campaign>/contest/", contest.contest, name="contest"),
    path("c/<slug:campaign>/contest/<slug:uid>/", contest.contest, name="contest"),
    path("c/<slug:campaign>/contest/<slug:uid>/tie/", entries.tie, name="tie"),
    path("c/<slug:campaign>/entry/<slug:uid>/tools/", entries.entry_tools, name="entry_tools"),
    path("c/<slug:campaign>/entry/<slug:uid>/note/", entries.note, name="note"),
    path("sheet/<slug:character>/moves/", moves.change_move, name="change_move"),
    path("demo/", demo.open_demo, name="demo"),
    path("c/<slug:campaign>/keep/", demo.keep_demo, name="keep_demo"),
    path("", include("resolution.scenes.urls")),
    path("", include("resolution.preparing.urls")),
    path("", include("resolution.catching_up.urls")),
    path("", include("resolution.history.urls")),
    path("c/<slug:campaign>/notebook/", include("resolution.notebook.urls")),
    path("", include("resolution.archive.urls")),
    path("", include("resolution.discord.urls")),
]
