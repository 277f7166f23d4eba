import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import password_validation

from rpgtools import limits
from rpgtools.campaigns.models import User
from rpgtools.text import normalized
from rpgtools.web.forms import Text, Toggle

LONGEST_PASSWORD = 200
PASSWORD_HELP = "At least 8 characters. There is no email to reset it by, so keep it safe."


class Username(Text):
    """Phones capitalise what is typed, so letter case makes no difference."""

    def __init__(self, **options: Any) -> None:
        super().__init__("Username", limits.NAME, required=True, **options)
        self.widget.attrs |= {"autocomplete": "username", "autocapitalize": "none"}

    def to_python(self, value: Any) -> str:
        return normalized(super().to_python(value), "NFKC").casefold()


class Password(forms.CharField):
    default_error_messages = Text.default_error_messages

    def __init__(self, label: str, *, new: bool = False) -> None:
        widget = forms.PasswordInput({"autocomplete": f"{'new' if new else 'current'}-password"})
        super().__init__(
            label=label,
            max_length=LONGEST_PASSWORD,
            strip=False,
            widget=widget,
            help_text=PASSWORD_HELP if new else "",
            validators=[password_validation.validate_password] if new else [],
        )
        self.widget.attrs.pop("maxlength")


class SignInForm(forms.Form):
    username = Username()
    password = Password("Password")


class SignUpForm(forms.Form):
    username = Username(help_text="Only you see it. Your name at each table stays as it is.")
    password = Password("Password", new=True)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if any(unicodedata.category(letter) == "Cc" for letter in username):
            raise forms.ValidationError("A username can't hold control characters.")
        return username


class ConfirmForm(forms.Form):
    """Asks for the account's password again. A guest has none, and is not asked."""

    password = Password("Current password")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        if not user.username:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class NewPasswordForm(ConfirmForm):
    new_password = Password("New password", new=True)
    keep_shared = Toggle("Leave in the devices that came by a link")

    def __init__(self, user: User, data: Any = None, *, shared: bool) -> None:
        super().__init__(user, data)
        if not shared:
            del self.fields["keep_shared"]


class PassphraseForm(forms.Form):
    passphrase = Password("Passphrase")
