from django.urls import include, path

from characters.views import (
    builder,
    creating,
    files,
    home,
    printing,
    settings,
    sheet,
    tools,
    versions,
)

# The buttons of a character's dialog.
actions = [
    path("statuses/add/", tools.add_status, name="add_status"),
    path("statuses/clear/", tools.clear_status, name="clear_status"),
    path("submit/", tools.submit, name="submit_sheet"),
    path("approve/", tools.approve, name="approve_sheet"),
    path("reopen/", tools.reopen, name="reopen_sheet"),
    path("reveal/", tools.reveal, name="reveal_npc"),
    path("hide/", tools.hide, name="hide_npc"),
    path("alias/", tools.set_alias, name="set_alias"),
    path("unmask/", tools.unmask, name="unmask_npc"),
    path("enter-scene/", tools.enter_scene, name="enter_scene"),
    path("leave-scene/", tools.leave_scene, name="leave_scene"),
    path("hand-over/", tools.hand_over, name="hand_over"),
    path("duplicate/", tools.duplicate, name="duplicate_character"),
    path("retire/", tools.retire, name="retire_character"),
    path("bring-back/", tools.bring_back, name="bring_back"),
    path("delete/", tools.delete, name="delete_character"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("build/", creating.choose_system, name="choose_system"),
    path("build/<slug:system>/", creating.new_alone, name="new_alone"),
    path("c/<slug:campaign>/cast/", sheet.cast, name="cast"),
    path("c/<slug:campaign>/cast/new/", creating.new, name="new_character"),
    path("c/<slug:campaign>/cast/npc/", creating.quick_npc, name="quick_npc"),
    path("c/<slug:campaign>/settings/", settings.settings, name="settings"),
    path("sheet/<slug:character>/", sheet.sheet, name="sheet"),
    path("sheet/<slug:character>/build/<slug:step>/", builder.build, name="build"),
    path("sheet/<slug:character>/notes/", sheet.notes, name="notes"),
    path("sheet/<slug:character>/tools/", tools.tools, name="character_tools"),
    path("sheet/<slug:character>/", include(actions)),
    path("sheet/<slug:character>/versions/", versions.history, name="versions"),
    path("sheet/<slug:character>/versions/<slug:uid>/", versions.preview, name="restore_preview"),
    path("upload/", files.upload_alone, name="upload_alone"),
    path("c/<slug:campaign>/cast/upload/", files.upload, name="upload_sheet"),
    path("sheet/<slug:character>/download/", files.download, name="download_sheet"),
    path("sheet/<slug:character>/copy/", files.copy, name="copy_sheet"),
    path("print/<slug:system>/", printing.blank, name="print_blank"),
    path("c/<slug:campaign>/cast/print/", printing.party, name="print_party"),
    path("sheet/<slug:character>/print/", printing.sheet, name="print_sheet"),
]
