"""Making campaigns, and who sits at them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rpgtools import limits
from rpgtools.campaigns import devices, games, read_marks, signals
from rpgtools.campaigns.acts import Act, acting_as, lock
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Campaign, GameSession, Holding, Seat, User, new_token
from rpgtools.campaigns.words import Words
from rpgtools.refusal import Refusal
from rpgtools.text import fold

SEATING = register(EntryKind("seating", "Comings and goings", in_recap=False))


@transaction.atomic
def create_campaign(name: str, system: str, gm_name: str) -> Seat:
    """A new campaign's GM seat, which nobody holds yet."""
    open_sheets = games.get(system).open_sheets
    campaign = Campaign.objects.create(name=name, system=system, open_sheets=open_sheets)
    campaign.session = GameSession.objects.create(campaign=campaign, number=1)
    campaign.save(update_fields=["session"])
    signals.campaign_created.send(Campaign, campaign=campaign)
    return Seat.objects.create(campaign=campaign, name=gm_name, is_gm=True)


@transaction.atomic
def join(campaign: Campaign, name: str) -> Seat:
    lock(campaign.pk)
    if _is_taken(campaign, name):
        raise Refusal(
            f"Someone here is already called {name}. If that is you, open your seat link in this "
            "browser, or ask the GM for it. If not, choose another name."
        )
    if campaign.seats.filter(active=True).count() >= limits.SEATS:
        raise Refusal(f"This table is full: a campaign has {limits.SEATS} seats at most.")
    seat = Seat.objects.create(campaign=campaign, name=name)
    read_marks.start_read(seat)
    with acting_as(seat) as act:
        act.log(SEATING, Words(text=f"{name} joins the table."))
        act.stale()
    return seat


def hold(seat: Seat, user: User, made_with: str | None = None) -> None:
    """Let the user act as this seat, from now on by default."""
    now = {"chosen": timezone.now()}
    Holding.objects.update_or_create(
        seat=seat, user=user, defaults=now, create_defaults={**now, "made_with": made_with}
    )


def rename(act: Act, seat: Seat, name: str) -> None:
    if _is_taken(act.campaign, name, but=seat):
        raise Refusal(f"Someone here is already called {name}. Choose another name.")
    if name != seat.name:
        act.log(SEATING, Words(text=f"{seat.name} now goes by {name}."))
        seat.name = name
        seat.save(update_fields=["name"])
        act.stale()


def replace_invitation(act: Act) -> None:
    act.campaign.invitation = new_token()
    act.campaign.save(update_fields=["invitation"])
    act.stale(GM_ONLY)


def shut_out(act: Act, seat: Seat, holdings: QuerySet[Holding]) -> None:
    """For a lost device: these holds end, and so does the link that would restore them."""
    devices.lock_out(list(holdings.values_list("user", flat=True)), seat)
    holdings.delete()
    seat.token = new_token()
    seat.save(update_fields=["token"])
    signals.seat_changed.send(Seat, act=act, seat=seat)
    act.stale(only(seat))


def remove(act: Act, seat: Seat) -> None:
    _keep_a_gm(seat)
    seat.active, seat.token = False, new_token()
    seat.save(update_fields=["active", "token"])
    seat.holdings.all().delete()
    signals.seat_changed.send(Seat, act=act, seat=seat)
    act.log(SEATING, Words(text=f"{seat.name} leaves the table."))
    act.stale()


def set_role(act: Act, seat: Seat, *, gm: bool) -> None:
    if seat.is_gm == gm:
        return
    _keep_a_gm(seat)
    seat.is_gm = gm
    seat.save(update_fields=["is_gm"])
    signals.seat_changed.send(Seat, act=act, seat=seat)
    act.log(SEATING, Words(text=f"{seat.name} is now a {'GM' if gm else 'player'}."))
    act.stale()


def _keep_a_gm(leaving: Seat) -> None:
    others = leaving.campaign.seats.filter(active=True, is_gm=True).exclude(pk=leaving.pk)
    if leaving.is_gm and not others.exists():
        raise Refusal("A campaign needs a GM. Make someone else a co-GM first.")


def _is_taken(campaign: Campaign, name: str, but: Seat | None = None) -> bool:
    return any(fold(s.name) == fold(name) and s != but for s in campaign.seats.filter(active=True))
