"""A night's public messages, and its standings in full."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil

from dominoes_bot.chat.views.names import clock_name, escaped, won_and_lost, written_name
from dominoes_bot.features.nights import actions, league, names, rounds
from dominoes_bot.features.nights.model import Decided, Fixture, Format, Night, Phase
from dominoes_bot.features.nights.pictures import SLOTS, Slot, draw_bracket, draw_standings
from dominoes_bot.model.seat import Person
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    PersonMenu,
    Private,
    Public,
    Row,
    Style,
    Tone,
    dotted,
    illustrated,
    lines,
    paragraphs,
)

PAGE = 12
ON_THE_CARD = 4  # places


def board(night: Night) -> Public:
    if night.phase is Phase.CANCELLED and not night.rounds:
        return Public(
            cards=[Card(_("This night was called off."), names.title(night), tone=Tone.QUIET)]
        )
    return _entries(night) if night.phase is Phase.ENTRIES else _progress(night)


def _entries(night: Night) -> Public:
    named = names.of_entries(night)
    pairs = night.side_size > 1
    players = sum(len(entry.members) for entry in night.entries)
    length = rounds.length(night.format, max(rounds.FEWEST, ceil(players / night.side_size)))
    text = paragraphs(
        lines(
            _("**{name}** presses Start.", name=written_name(night.organiser)),
            _("Whoever enters alone is drawn a partner.") if pairs else None,
            dotted([ngettext("{n} round", "{n} rounds", length), clock_name(night.setup.clock)]),
        ),
        lines(_("**Entered: {count}**", count=len(named)), _some(map(escaped, named), ", ")),
    )
    partner = [Button(_("With a partner"), actions.PickPartner(night.id))] if pairs else []
    own = [_enter(night), *partner, Button(_("Leave"), actions.LeaveNight(night.id))]
    others = [
        Button(_("Start"), actions.StartNight(night.id), Style.GO),
        Button(_("Rules"), actions.NightRules(night.id)),
        _manage(night),
    ]
    return Public(_("## Club night"), [Card(text, names.title(night))], [own, others])


def _progress(night: Night) -> Public:
    named = names.of_entries(night)
    heading = names.round_name(night)
    waiting = [each for each in night.round if not each.how]
    state = {
        Phase.PLAYING: ngettext("{n} match to finish", "{n} matches to finish", len(waiting)),
        Phase.PAUSED: _("⏸ Paused: no other match will begin."),
        Phase.CANCELLED: _("This night was called off."),
    }.get(night.phase)
    if night.format is Format.KNOCKOUT:
        draw = partial(draw_bracket, heading, _bracket(night))
        alt = _some((names.match(each, named) for each in night.round), "\n", 900)
        playing = None
    else:
        draw = partial(draw_standings, heading, _table(night))
        alt = _some(_in_words(night, league.standings(night)), "\n", 900)
        playing = _some((f"-# {names.match(each, named)}" for each in waiting), "\n", 400)
    card = illustrated(lines(state, None if night.over else playing), draw, alt, names.title(night))
    buttons = [Button(_("Standings"), actions.NightStandings(night.id))]
    return Public(
        cards=[card], rows=[buttons if night.over else [*buttons, _enter(night), _manage(night)]]
    )


def champion_card(night: Night) -> Public:
    named = names.of_entries(night)
    drawn = names.of_entries(night, to_draw=True)
    top = league.standings(night)[:ON_THE_CARD]
    letters = initials([drawn[record.seed] for record in top])
    runners = tuple(
        Runner(n, drawn[seed], letters[n], wins, (wins,), won_and_lost(wins, losses), n == 0)
        for n, (seed, wins, losses) in enumerate(top)
    )
    best = top[0].seed
    size = night.side_size
    headline = ngettext("{names} wins!", "{names} win!", size, names=drawn[best])
    text = ngettext(
        "🏆 **{names}** is tonight's champion!",
        "🏆 **{names}** are tonight's champions!",
        size,
        names=escaped(named[best]),
    )
    draw = partial(draw_result, headline, names.title(night), runners)
    return Public(cards=[illustrated(text, draw, lines(*_in_words(night, top)))])


def standings(night: Night, user_id: int, page: int) -> Private:
    """Give the standings in words, a page at a time, with the reader's own match first."""
    named = names.of_entries(night)
    own = night.seed_of(user_id)
    if night.format is Format.KNOCKOUT:
        listed = [names.match(each, named) for round_ in reversed(night.rounds) for each in round_]
    else:
        listed = list(_in_words(night, league.standings(night)))
    pages = ceil(len(listed) / PAGE)
    page = min(max(page, 0), pages - 1)
    match = next((names.match(each, named) for each in night.round if own in each.seeds), None)
    text = paragraphs(
        _("Your match: {match}", match=match) if match else None,
        lines(*listed[page * PAGE : (page + 1) * PAGE]),
        _("-# Ties go by wins over those level, opponents' wins, points difference, then seed.")
        if night.format is not Format.KNOCKOUT
        else None,
    )
    buttons = [
        Button(name, actions.NightStandings(night.id, to), enabled=0 <= to < pages)
        for name, to in ((_("Previous"), page - 1), (_("Next"), page + 1))
        if pages > 1
    ]
    if own is not None and not (night.over or night.entries[own].out):
        buttons.append(Button(_("Withdraw"), actions.LeaveNight(night.id), Style.DANGER))
    return Private(cards=[Card(text, names.round_name(night))], rows=[buttons] if buttons else ())


def pick_partner(night: Night) -> Private:
    rows: list[Row] = [PersonMenu(_("Your partner"), actions.AskPartner(night.id))]
    return Private(
        _("I'll ask them in the channel. Until they agree, you are entered alone."), rows=rows
    )


def asking(night: Night, asker: Person, partner_id: int, ping: bool) -> Public:
    assert asker.user_id
    name = written_name(asker)
    accept = Button(_("Accept"), actions.Agree(night.id, asker.user_id, partner_id), Style.GO)
    guest = f"<@{partner_id}>"
    text = _("{guest}: will you be **{name}**'s partner tonight?", guest=guest, name=name)
    return Public(text, rows=[[accept]], pings=[partner_id] if ping else [])


def agreed(night: Night, user_id: int) -> Public:
    pair = escaped(names.of_entries(night)[night.seed_of(user_id) or 0])
    return Public(_("**{names}** have entered together.", names=pair))


def titles(count: int) -> str:
    return ngettext("🏆 {n} night won", "🏆 {n} nights won", count)


def _enter(night: Night) -> Button:
    style = Style.MAIN if night.phase is Phase.ENTRIES else Style.PLAIN
    return Button(_("Enter"), actions.Enter(night.id), style)


def _manage(night: Night) -> Button:
    return Button(_("Manage"), actions.Manage(night.id))


def _some(items: Iterable[str], between: str, longest: int = 3000) -> str:
    """Join as many items as fit, and then say how many more there are."""
    kept: list[str] = []
    rest = list(items)
    while rest and len(between.join([*kept, rest[0]])) < longest:
        kept.append(rest.pop(0))
    return between.join([*kept, _("and {count} more", count=len(rest))] if rest else kept)


def _in_words(night: Night, table: Sequence[league.Record]) -> Iterable[str]:
    named = names.of_entries(night)
    for place, (seed, wins, losses) in enumerate(table, 1):
        out = _("withdrawn") if night.entries[seed].out else None
        yield dotted([f"`{place}` **{escaped(named[seed])}**", won_and_lost(wins, losses), out])


def _table(night: Night) -> list[Slot]:
    named = names.of_entries(night, to_draw=True)
    champion = league.champion(night)
    return [
        Slot(named[seed], f"{wins}–{losses}", seed == champion, night.entries[seed].out)
        for seed, wins, losses in league.standings(night)
    ]


def _bracket(night: Night) -> list[list[Slot]]:
    """Give three columns: this round, the one before if it fits, and what is known of the next."""
    named = names.of_entries(night, to_draw=True)
    columns = [[slot for each in round_ for slot in _slots(each, named)] for round_ in night.rounds]
    ahead = [Slot("" if each.winner is None else named[each.winner]) for each in night.round]
    while len(ahead) > 1:
        columns.append(ahead)
        ahead = [Slot()] * (len(ahead) // 2)
    current = len(night.rounds) - 1
    earliest_that_fits = next((n for n in range(current) if len(columns[n]) <= SLOTS), current)
    first = max(earliest_that_fits, min(current - 1, len(columns) - 3))
    return columns[first : first + 3]


def _slots(fixture: Fixture, named: Sequence[str]) -> list[Slot]:
    if fixture.how is Decided.BYE:
        return [Slot(named[fixture.seeds[0]], won=True), Slot(_("bye"), lost=True)]
    figures = [*map(str, fixture.scores)] or ["", ""]
    return [
        Slot(named[seed], figure, seed == fixture.winner, fixture.winner not in (None, seed))
        for seed, figure in zip(fixture.seeds, figures, strict=True)
    ]
