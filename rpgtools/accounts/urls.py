from django.urls import path

from rpgtools.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("devices/", views.list_devices, name="devices"),
    path("delete/", views.delete, name="delete_account"),
    path("passphrase/", views.passphrase, name="passphrase"),
]
