"""A night's public messages, and its standings in full."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil

from dominoes_bot.club import league
from dominoes_bot.model.night import Decided, Fixture, Format, Night, Phase
from dominoes_bot.model.table import Person
from dominoes_bot.nights import rounds
from dominoes_bot.pictures.night import SLOTS, Slot, draw_bracket, draw_standings
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.ui import actions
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
from dominoes_bot.views import entrants
from dominoes_bot.views.names import clock_name, escaped, names_of
from dominoes_bot.views.standings import won_and_lost

PAGE = 12


def board(night: Night) -> Public:
    if night.phase is Phase.CANCELLED and not night.rounds:
        return Public(
            cards=[Card(_("This night was called off."), entrants.title(night), tone=Tone.QUIET)]
        )
    return _entries(night) if night.phase is Phase.ENTRIES else _progress(night)


def _entries(night: Night) -> Public:
    named, pairs = entrants.names(night), night.side_size > 1
    count = max(rounds.FEWEST, ceil(sum(len(e.members) for e in night.entries) / night.side_size))
    length = rounds.length(night.format, count)
    text = paragraphs(
        lines(
            _("**{name}** presses Start.", name=escaped(names_of([night.organiser])[0])),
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
    return Public(_("## Club night"), [Card(text, entrants.title(night))], [own, others])


def _progress(night: Night) -> Public:
    named, heading = entrants.names(night), entrants.round_name(night)
    waiting = [each for each in night.round if not each.how]
    state = {
        Phase.PLAYING: ngettext("{n} match to finish", "{n} matches to finish", len(waiting)),
        Phase.PAUSED: _("⏸ Paused: no other match will begin."),
        Phase.CANCELLED: _("This night was called off."),
    }.get(night.phase)
    if night.format is Format.KNOCKOUT:
        draw = partial(draw_bracket, heading, _bracket(night))
        alt = _some((entrants.match(each, named) for each in night.round), "\n", 900)
        playing = None
    else:
        draw = partial(draw_standings, heading, _table(night))
        alt = _some(_lines(night, league.standings(night)), "\n", 900)
        playing = _some((f"-# {entrants.match(each, named)}" for each in waiting), "\n", 400)
    card = illustrated(
        lines(state, None if night.over else playing), draw, alt, entrants.title(night)
    )
    buttons = [Button(_("Standings"), actions.NightStandings(night.id))]
    return Public(
        cards=[card], rows=[buttons if night.over else [*buttons, _enter(night), _manage(night)]]
    )


def champion_card(night: Night) -> Public:
    named, drawn, top = (
        entrants.names(night),
        entrants.names(night, True),
        league.standings(night)[:4],
    )
    letters = initials([drawn[line.seed] for line in top])
    runners = tuple(
        Runner(n, drawn[seed], letters[n], wins, (wins,), won_and_lost(wins, losses), n == 0)
        for n, (seed, wins, losses) in enumerate(top)
    )
    best, size = top[0].seed, night.side_size
    headline = ngettext("{names} wins!", "{names} win!", size, names=drawn[best])
    text = ngettext(
        "🏆 **{names}** is tonight's champion!",
        "🏆 **{names}** are tonight's champions!",
        size,
        names=escaped(named[best]),
    )
    draw = partial(draw_result, headline, entrants.title(night), runners)
    return Public(cards=[illustrated(text, draw, lines(*_lines(night, top)))])


def standings(night: Night, user_id: int, page: int) -> Private:
    """In words, a page at a time, with the reader's own match first."""
    named, table, own = entrants.names(night), league.standings(night), night.seed_of(user_id)
    listed = list(_lines(night, table))
    if night.format is Format.KNOCKOUT:
        listed = [entrants.match(each, named) for r in reversed(night.rounds) for each in r]
    pages = ceil(len(listed) / PAGE)
    page = min(max(page, 0), pages - 1)
    match = next((entrants.match(each, named) for each in night.round if own in each.seeds), None)
    text = paragraphs(
        match and _("Your match: {match}", match=match),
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
    return Private(
        cards=[Card(text, entrants.round_name(night))], rows=[buttons] if buttons else ()
    )


def pick_partner(night: Night) -> Private:
    rows: list[Row] = [PersonMenu(_("Your partner"), actions.AskPartner(night.id))]
    return Private(
        _("I'll ask them in the channel. Until they agree, you are entered alone."), rows=rows
    )


def asking(night: Night, asker: Person, partner_id: int, ping: bool) -> Public:
    assert asker.user_id
    name, agree = escaped(names_of([asker])[0]), actions.Agree(night.id, asker.user_id, partner_id)
    guest = f"<@{partner_id}>"
    text = _("{guest}: will you be **{name}**'s partner tonight?", guest=guest, name=name)
    return Public(text, rows=[[Button(_("Accept"), agree, Style.GO)]], pings=[partner_id] * ping)


def agreed(night: Night, user_id: int) -> Public:
    pair = escaped(entrants.names(night)[night.seed_of(user_id) or 0])
    return Public(_("**{names}** have entered together.", names=pair))


def _enter(night: Night) -> Button:
    style = Style.MAIN if night.phase is Phase.ENTRIES else Style.PLAIN
    return Button(_("Enter"), actions.Enter(night.id), style)


def _manage(night: Night) -> Button:
    return Button(_("Manage"), actions.Manage(night.id))


def _some(items: Iterable[str], between: str, longest: int = 3000) -> str:
    """As many as fit, and then how many more there are."""
    kept, rest = list[str](), list(items)
    while rest and len(between.join([*kept, rest[0]])) < longest:
        kept.append(rest.pop(0))
    return between.join([*kept, _("and {count} more", count=len(rest))] if rest else kept)


def _lines(night: Night, table: Sequence[league.Line]) -> Iterable[str]:
    named = entrants.names(night)
    for place, (seed, wins, losses) in enumerate(table, 1):
        out = _("withdrawn") if night.entries[seed].out else None
        yield dotted([f"`{place}` **{escaped(named[seed])}**", won_and_lost(wins, losses), out])


def _table(night: Night) -> list[Slot]:
    named, champion = entrants.names(night, True), league.champion(night)
    return [
        Slot(named[seed], f"{wins}–{losses}", seed == champion, night.entries[seed].out)
        for seed, wins, losses in league.standings(night)
    ]


def _bracket(night: Night) -> list[list[Slot]]:
    """This round, the one before if it fits, and what is known of those to come."""
    named = entrants.names(night, True)
    columns = [[slot for each in r for slot in _slots(each, named)] for r in night.rounds]
    ahead = [Slot("" if each.winner is None else named[each.winner]) for each in night.round]
    while len(ahead) > 1:
        columns.append(ahead)
        ahead = [Slot()] * (len(ahead) // 2)
    now = len(night.rounds) - 1
    fitting = [n for n in range(now + 1) if len(columns[n]) <= SLOTS] or [now]
    first = max(fitting[0], min(now - 1, len(columns) - 3))
    return columns[first : first + 3]


def _slots(fixture: Fixture, named: Sequence[str]) -> list[Slot]:
    if fixture.how is Decided.BYE:
        return [Slot(named[fixture.seeds[0]], won=True), Slot(_("bye"), lost=True)]
    figures = [*map(str, fixture.scores)] or ["", ""]
    return [
        Slot(named[seed], figure, seed == fixture.winner, fixture.winner not in (None, seed))
        for seed, figure in zip(fixture.seeds, figures, strict=True)
    ]
