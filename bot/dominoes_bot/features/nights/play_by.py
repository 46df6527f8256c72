"""A league's matches: offering to play one, and what its date decides. All of it is pure."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from dominoes_bot.features.nights import dates, rounds
from dominoes_bot.features.nights.model import Call, Decided, Fixture, Night, Offer, Phase, Reason
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.pace import OVER_DAYS
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

How = Literal["live", "days"]
READY_FOR = 15 * 60  # seconds
AFTER_A_HOLIDAY = 2 * DAY  # in which to play
LONGEST_DELAY = 32 * DAY  # a year's holidays in one piece, and then that


def not_begun(night: Night) -> list[Fixture]:
    return [each for each in night.undecided if night.is_league and each.clock is None]


def to_arrange(night: Night) -> list[Fixture]:
    """List the matches that their players may begin now."""
    return not_begun(night) if night.phase is Phase.PLAYING else []


def seat_of(night: Night, fixture: Fixture, user_id: int) -> int | None:
    seats = enumerate(night.seated(fixture))
    return next((seat for seat, member in seats if member and member.user_id == user_id), None)


def offer_of(fixture: Fixture, seat: int) -> Offer | None:
    return next((each for each in fixture.offers if each.seat == seat), None)


def is_ready(offer: Offer | None, now: float) -> bool:
    return offer is not None and now < offer.ready_at + READY_FOR


def offer(night: Night, ticket: int, user_id: int, how: How, now: float) -> Night:
    """The match begins once everyone is ready at the same time, or all will play over days."""
    fixture = _open_to_offers(night, ticket)
    seat = seat_of(night, fixture, user_id)
    if seat is None:
        raise Refused(_("That is someone else's match."))
    own = offer_of(fixture, seat) or Offer(seat)
    if (how == "live" and is_ready(own, now)) or (how == "days" and own.over_days):
        raise Refused(_("You have offered that already. Now it is up to the others."))
    own = replace(own, ready_at=now) if how == "live" else replace(own, over_days=True)
    others = (each for each in fixture.offers if each.seat != seat)
    offered = replace(fixture, offers=(*others, own))
    return night.with_fixture(fixture, replace(offered, clock=_agreed_clock(night, offered, now)))


def at_a_real_table(night: Night, ticket: int) -> Night:
    """Everyone has then offered, so that a loser gains no walkover by never confirming."""
    fixture = _open_to_offers(night, ticket)
    offers = tuple(offer_of(fixture, seat) or Offer(seat) for seat in range(night.seats))
    return night.with_fixture(fixture, replace(fixture, offers=offers))


def _open_to_offers(night: Night, ticket: int) -> Fixture:
    fixture = night.fixture(ticket)
    if fixture is None or fixture not in to_arrange(night):
        raise Refused(_("That match cannot be arranged now. Tap **My match** to see why."))
    return fixture


def extend(night: Night, days: int, round_ends: int) -> Night:
    """`round_ends` is the date that the organiser was shown, so that a double tap extends once."""
    if round_ends != int(night.round_ends):
        raise Refused(_("That date has changed since."))
    night = replace(night, round_ends=dates.days_after(night.round_ends, days, night.zone))
    for fixture in night.undecided:
        night = _put_off(night, fixture, until=night.round_ends)
    return night


def pause(night: Night, paused: bool, now: float) -> Night:
    """Nobody can begin a match during a pause, so afterwards each has time for its warning."""
    night = rounds.pause(night, paused)
    for fixture in to_arrange(night):
        night = _put_off(night, fixture, until=now + _notice(night))
    return night


def alarm(night: Night, now: float) -> float | None:
    """Say when time will next decide something."""
    if not night.is_league or night.phase is not Phase.PLAYING:
        return None
    due = [_next_due(night, fixture) for fixture in to_arrange(night)]
    if night.round_ends > now:
        due.append(night.round_ends)
    return min(due, default=None)


def as_time_passes(night: Night, now: float, away_until: Mapping[int, float]) -> Night:
    """`away_until` is when each user's latest holiday ends, or ended."""
    for fixture in to_arrange(night):
        if now < _next_due(night, fixture):
            continue
        people = filter(None, night.seated(fixture))
        all_back = max((away_until.get(each.user_id or 0, 0) for each in people), default=0)
        after_holidays = min(all_back + AFTER_A_HOLIDAY, night.round_ends + LONGEST_DELAY)
        if after_holidays > fixture.play_by:
            night = _put_off(night, fixture, until=after_holidays)
        elif fixture.warned_at is None or now > fixture.play_by + dates.LATE:
            night = _warn(night, fixture, now)
        else:
            night = _on_its_date(night, fixture)
    return night


def _agreed_clock(night: Night, fixture: Fixture, now: float) -> int | None:
    seats = [seat for seat, member in enumerate(night.seated(fixture)) if member]
    offers = [offer_of(fixture, seat) for seat in seats]
    if all(is_ready(each, now) for each in offers):
        return night.setup.clock
    return OVER_DAYS if all(each and each.over_days for each in offers) else None


def _notice(night: Night) -> float:
    """Say how long before a match's date its players are warned."""
    return min(DAY, night.round_days * DAY / 4)


def _next_due(night: Night, fixture: Fixture) -> float:
    return fixture.play_by - _notice(night) if fixture.warned_at is None else fixture.play_by


def _put_off(night: Night, fixture: Fixture, until: float) -> Night:
    if until <= fixture.play_by:
        return night
    return night.with_fixture(fixture, replace(fixture, play_by=until, warned_at=None))


def _warn(night: Night, fixture: Fixture, now: float) -> Night:
    """After the bot has been down, the date moves to leave time after the warning."""
    play_by = max(fixture.play_by, now + _notice(night) / 2)
    night = night.with_fixture(fixture, replace(fixture, play_by=play_by, warned_at=now))
    return replace(night, call=Call(Reason.LAST_DAY, now))


def _on_its_date(night: Night, fixture: Fixture) -> Night:
    """A side that offered beats one that did not. If both did, they play it over days."""
    seated = night.seated(fixture)
    willing = {each.seat % 2 for each in fixture.offers}
    willing |= {side for side in (0, 1) if not any(seated[side::2])}  # computers always are
    if len(willing) == 2:
        return night.with_fixture(fixture, replace(fixture, clock=OVER_DAYS))
    return rounds.decide(night, fixture, Decided.FORFEIT, willing)
