from django.urls import path

from resolution.archive import views

urlpatterns = [
    path("import/", views.import_campaign, name="import_campaign"),
    path("import/progress/", views.import_progress, name="import_progress"),
    path("c/<slug:campaign>/export/", views.export, name="export_campaign"),
    path("c/<slug:campaign>/delete/", views.delete, name="delete_campaign"),
]
