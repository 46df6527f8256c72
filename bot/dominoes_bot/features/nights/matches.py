"""My match: what one entrant has to play next, however large the field."""

from collections.abc import Iterator, Mapping

from dominoes_bot.chat.views.names import escaped, written_name
from dominoes_bot.features.nights import actions, names, pairing, play_by
from dominoes_bot.features.nights.model import Fixture, Format, Night, Phase
from dominoes_bot.model.table import Table
from dominoes_bot.ui.actions import KeepScore, ShowHand
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    MENU,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Style,
    dotted,
    lines,
    when,
)


def my_match_button(night: Night, ticket: int | None = None) -> Button:
    return Button(_("My match"), actions.MyMatch(night.id, ticket), Style.MAIN)


def offer_buttons(night: Night, fixture: Fixture) -> list[Button]:
    return [
        Button(_("Ready"), actions.OfferToPlay(night.id, fixture.ticket, "live"), Style.GO),
        Button(_("Play over days"), actions.OfferToPlay(night.id, fixture.ticket, "days")),
    ]


def my_match(
    night: Night, tables: Mapping[int, Table], user_id: int, ticket: int | None, now: float
) -> Private:
    """Show the match with that ticket, or else the soonest that still has to be arranged."""
    seed = night.seed_of(user_id)
    named = names.of_entries(night)
    own = [each for each in night.undecided if seed in each.seeds]
    own.sort(key=lambda each: (each.ticket != ticket, each.ticket in tables, each.play_by))
    last_row = [Button(_("Standings"), actions.NightStandings(night.id))]
    title = dotted([escaped(names.own(night)), names.round_name(night)])
    if seed is None:
        return Private(cards=[Card(_("You have not entered."), title)], rows=[last_row])
    if not own:
        return Private(cards=[Card(lines(*_nothing_due(night, seed)), title)], rows=[last_row])

    fixture = own[0]
    text = [f"**{names.match(night, fixture, named)}**"]
    rows: list[Row] = []
    if table := tables.get(fixture.ticket):
        text.append(_("Its table is in {channel}.", channel=f"<#{table.venue.channel_id}>"))
        if table.turn:
            rows.append([Button(_("My hand"), ShowHand(table.id), Style.GO)])
    elif fixture in play_by.to_arrange(night):
        text += _how_to_arrange(night, fixture, now)
        rows.append(offer_buttons(night, fixture))
        if all(night.seated(fixture)):
            last_row.insert(0, Button(_("At a real table"), KeepScore(night.id, fixture.ticket)))
    elif night.phase is Phase.PAUSED:
        text.append(_("⏸ Paused: no other match will begin."))
    if len(own) > 1:
        others = [
            Option(names.versus(each, named), actions.MyMatch(night.id, each.ticket))
            for each in own[1 : MENU + 1]
        ]
        rows.append(Menu(_("Your other matches"), others))
    return Private(cards=[Card(lines(*text), title)], rows=[*rows, last_row])


def _how_to_arrange(night: Night, fixture: Fixture, now: float) -> Iterator[str]:
    yield _("Play it by {when}.", when=when(fixture.play_by, "F"))
    for seat, member in enumerate(night.seated(fixture)):
        offer = play_by.offer_of(fixture, seat)
        if member and offer:
            name = written_name(member)
            if play_by.is_ready(offer, now):
                until = when(offer.ready_at + play_by.READY_FOR, "t")
                yield _("✅ {name} is ready until {when}.", name=name, when=until)
            elif offer.over_days:
                yield _("✅ {name} will play over days.", name=name)
            else:
                yield _("✅ {name} has offered to play.", name=name)
    yield _(
        "-# It begins when all of you are ready at once, or all choose to play over days. On its"
        " date, a side that has offered beats one that has not."
    )


def _nothing_due(night: Night, seed: int) -> Iterator[str]:
    named = names.of_entries(night)
    latest = next((each for each in reversed(night.fixtures) if seed in each.seeds), None)
    if latest:
        yield names.match(night, latest, named)
    is_knocked_out = night.format is Format.KNOCKOUT and latest and not latest.was_won_by(seed)
    is_last_round = len(night.rounds) == night.length
    if night.over or is_last_round or is_knocked_out or night.entries[seed].absent:
        yield _("You have no match left to play.")
        return
    if night.is_league:
        yield _("The next round begins {when}.", when=when(night.round_ends, "F"))
    else:
        yield _("You are in. I'll ping you for your next match.")
    if night.format is Format.ROUND_ROBIN:
        for seeds in pairing.round_robin(len(night.field), len(night.rounds)):
            if seed in seeds and len(seeds) > 1:
                yield _("Next: {match}", match=escaped(names.versus(Fixture(seeds), named)))
