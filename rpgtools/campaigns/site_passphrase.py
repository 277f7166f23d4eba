"""Who may create campaigns: anyone, unless the host has set a passphrase."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from rpgtools.refusal import Refusal
from rpgtools.web import throttles

PROOF = "may_create"  # in the session


class NotAllowed(Refusal):
    status = 403


def admit(request: HttpRequest, cost: int = 1) -> None:
    """Call before making a campaign. It checks the passphrase, and the rate limit."""
    check(request, cost)
    throttles.CAMPAIGNS.spend(throttles.address_of(request), cost)


def check(request: HttpRequest, cost: int = 1) -> None:
    """Refuses as `admit` would, and counts nothing."""
    if locked(request):
        raise NotAllowed(
            "Starting a campaign on this site takes the host’s passphrase. "
            "Enter it from the home page first."
        )
    throttles.CAMPAIGNS.check(throttles.address_of(request), cost)


def locked(request: HttpRequest) -> bool:
    return bool(settings.CREATE_PASSPHRASE) and not _fits(request.session.get(PROOF, ""))


def unlock(request: HttpRequest, passphrase: str) -> bool:
    if fits := _fits(proof := _digest(passphrase)):
        request.session[PROOF] = proof
    return fits


def _fits(proof: str) -> bool:
    """Checked against today's passphrase, so changing it locks everyone out again."""
    return constant_time_compare(proof, _digest(settings.CREATE_PASSPHRASE))


def _digest(passphrase: str) -> str:
    return salted_hmac(PROOF, passphrase.strip(), algorithm="sha256").hexdigest()
