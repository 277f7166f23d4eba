from django.urls import path

from resolution.notebook.views import files, history, reading, sharing, writing

urlpatterns = [
    path("", reading.notebook, name="notebook"),
    path("new/", writing.new, name="new_page"),
    path("names/", reading.suggestions, name="link_suggestions"),
    path("diary/", writing.diary, name="diary"),
    path("deleted/", history.deleted, name="deleted_pages"),
    path("import/", files.import_pages, name="import_pages"),
    path("notebook.zip", files.download, name="download_notebook"),
    path("<slug:uid>/", reading.page, name="page"),
    path("<slug:uid>/edit/", writing.edit, name="edit_page"),
    path("<slug:uid>/pictures/", writing.add_picture, name="add_page_picture"),
    path("<slug:uid>/show/", sharing.show, name="show_page"),
    path("<slug:uid>/readers/", sharing.readers, name="page_readers"),
    path("<slug:uid>/manage/", sharing.manage, name="manage_page"),
    path("<slug:uid>/versions/", history.page_versions, name="page_versions"),
]
