import factory
from django.contrib.auth.hashers import make_password
from factory.django import DjangoModelFactory

from rpgtools.campaigns import seating
from rpgtools.campaigns.models import User

PASSWORD = "a long walk in shadow"


class UserFactory(DjangoModelFactory):
    """A guest. With `account=True` they can sign in with PASSWORD; `holds=[seat]` seats them."""

    class Meta:
        model = User
        skip_postgeneration_save = True

    class Params:
        account = factory.Trait(
            username=factory.Sequence("user{}".format),
            password=factory.LazyFunction(lambda: make_password(PASSWORD)),
        )

    username = None
    password = ""

    @factory.post_generation
    def holds(user, create, seats):
        for seat in seats or ():
            seating.hold(seat, user)
