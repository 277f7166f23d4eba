"""Whether a secret key is the one that the database's people signed in with."""

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from rpgtools.ops import database, datadir, startup
from rpgtools.refusal import Refusal

TRIED = 20  # of the latest sessions


def fits(key: str) -> bool:
    """Any key fits a site that nobody is signed in to."""
    if not database.has_table(Session._meta.db_table):
        return True
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)
    sessions = list(latest[:TRIED])
    return not sessions or any(_signed(session, key) for session in sessions)


def refuse_another_sites(key: str) -> None:
    if not fits(key):
        raise Refusal(
            f"The secret key {datadir.location() / datadir.KEY_FILE} is not this database's, so "
            f"nobody's browser would be recognised. {startup.WAYS_TO_A_KEY}"
        )


def _signed(session: str, key: str) -> bool:
    try:
        signing.Signer(key=key, salt=SessionStore().key_salt).unsign(session)
    except signing.BadSignature:
        return False
    return True
