from django.urls import path

from characters.views import builder, creating, files, home, printing, settings, sheet, tools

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
    path("sheet/<slug:character>/versions/", sheet.history, name="versions"),
    path("upload/", files.upload_alone, name="upload_alone"),
    path("c/<slug:campaign>/cast/upload/", files.upload, name="upload_sheet"),
    path("sheet/<slug:character>/download/", files.download, name="download_sheet"),
    path("sheet/<slug:character>/copy/", files.copy, name="copy_sheet"),
    path("print/<slug:system>/", printing.blank, name="print_blank"),
    path("c/<slug:campaign>/cast/print/", printing.party, name="print_party"),
    path("sheet/<slug:character>/print/", printing.sheet, name="print_sheet"),
]
