from django.urls import path

from characters.views import files, printing

urlpatterns = [
    path("upload/", files.upload_alone, name="upload_alone"),
    path("c/<slug:campaign>/cast/upload/", files.upload, name="upload_sheet"),
    path("sheet/<slug:character>/download/", files.download, name="download_sheet"),
    path("sheet/<slug:character>/copy/", files.copy, name="copy_sheet"),
    path("print/<slug:system>/", printing.blank, name="print_blank"),
    path("c/<slug:campaign>/cast/print/", printing.party, name="print_party"),
    path("sheet/<slug:character>/print/", printing.sheet, name="print_sheet"),
]
