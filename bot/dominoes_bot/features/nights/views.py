"""A night's public messages, and its standings in full."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil

from dominoes_bot.chat.views.names import clock_name, escaped, won_and_lost, written_name
from dominoes_bot.features.nights import (
    actions,
    league,
    matches,
    names,
    planning,
    rounds,
    slots,
    titles,
)
from dominoes_bot.features.nights.model import Format, Night, Phase
from dominoes_bot.features.nights.pictures import draw_bracket, draw_standings
from dominoes_bot.model.seat import Person
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.ui.language import _, day_name, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    Button,
    Card,
    Menu,
    Option,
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
    when,
)

PAGE = 12
ON_THE_CARD = 4  # places


def board(night: Night) -> Public:
    if night.phase is Phase.CANCELLED and not night.rounds:
        why = _("Too few confirmed, so it is off.") if night.had_too_few else None
        card = Card(why or _("This night was called off."), names.title(night), tone=Tone.QUIET)
        return Public(_own_name(night), [card])
    return _entries(night) if night.phase is Phase.ENTRIES else _progress(night)


def _entries(night: Night) -> Public:
    named = names.of_entries(night)
    pairs = night.side_size > 1
    players = sum(len(entry.members) for entry in night.entries)
    length = rounds.length(night, max(rounds.fewest(night), ceil(players / night.side_size)))
    text = paragraphs(
        lines(
            _who_starts(night),
            _("Whoever enters alone is drawn a partner.") if pairs else None,
            _("You get a new partner in each round.") if night.format is Format.MIXER else None,
            dotted([ngettext("{n} round", "{n} rounds", length), _pace(night)]),
        ),
        lines(_("**Entered: {count}**", count=len(named)), _some(_ticked(night, named), ", ")),
        _("-# A title needs a match won by playing, and a rival who is not a computer."),
    )
    partner = [Button(_("With a partner"), actions.PickPartner(night.id))] if pairs else []
    own = [_enter(night), *partner, Button(_("Leave"), actions.LeaveNight(night.id))]
    others = [Button(_("Rules"), actions.NightRules(night.id)), _manage(night)]
    if night.schedule is None:
        style = Style.GO if night.entries else Style.PLAIN
        others.insert(0, Button(_("Start"), actions.StartNight(night.id), style))
    if night.is_confirming:
        own[0] = Button(_("Ready"), actions.Confirm(night.id), Style.GO)
    heading = f"## {escaped(names.own(night))}"
    return Public(heading, [Card(text, names.title(night))], [own, others])


def _own_name(night: Night) -> str:
    return f"### {escaped(names.own(night))}" if night.name else ""


def _pace(night: Night) -> str:
    if night.is_league:
        return ngettext("{n} day for each", "{n} days for each", night.round_days)
    return clock_name(night.setup.clock)


def _ticked(night: Night, named: Sequence[str]) -> Iterable[str]:
    for name, entry in zip(named, night.entries, strict=True):
        is_coming = all(each and each.user_id in night.confirmed for each in entry.members)
        yield f"{escaped(name)} ✅" if is_coming else escaped(name)


def _who_starts(night: Night) -> str:
    if night.is_confirming:
        begins = when(planning.alarm(night) or 0)
        return _("📅 It starts {when}, with those who tap **Ready**.", when=begins)
    if night.schedule:
        return lines(f"📅 {names.date(night)}", _("I'll ask you to confirm shortly before."))
    if night.orphaned:
        return _("The organiser has gone, so anyone who has entered can press Start.")
    return _("Tap **Enter** to play. **{name}** will start it.", name=written_name(night.organiser))


def _progress(night: Night) -> Public:
    named = names.of_entries(night)
    heading = names.round_name(night)
    waiting = night.undecided
    state = {
        Phase.PLAYING: ngettext("{n} match to finish", "{n} matches to finish", len(waiting)),
        Phase.PAUSED: _("⏸ Paused: no other match will begin."),
        Phase.CANCELLED: _why_no_champion(night),
    }.get(night.phase)
    if night.format is Format.KNOCKOUT:
        draw = partial(draw_bracket, heading, slots.of_bracket(night))
        alt = _some((names.match(night, each, named) for each in night.round), "\n", 900)
        playing = None
    else:
        draw = partial(draw_standings, heading, slots.of_standings(night))
        alt = _some(_league_in_words(night), "\n", 900)
        playing = _some((f"-# {names.match(night, each, named)}" for each in waiting), "\n", 400)
    ends = _("This round ends {when}.", when=when(night.round_ends, "F"))
    is_dated = night.is_league and night.phase is Phase.PLAYING
    text = lines(ends if is_dated else None, state, None if night.over else playing)
    card = illustrated(text, draw, lines(heading, alt), names.title(night))
    buttons = [Button(_("Standings"), actions.NightStandings(night.id))]
    if not night.over:
        buttons = [matches.my_match_button(night), *buttons, _enter(night), _manage(night)]
    if night.phase is Phase.PAUSED and night.orphaned:
        buttons.append(Button(_("Resume"), actions.Organise(night.id, "resume"), Style.GO))
    return Public(_own_name(night), [card], [buttons])


def _why_no_champion(night: Night) -> str:
    if len(night.rounds) == night.length and not night.undecided:
        return _("This night ended with no winner.")
    return _("This night was called off.")


def champion_card(night: Night) -> Public:
    best = titles.champion(night)
    if best is None:
        text = _("A result that decided this night has been voided, so nobody holds its title.")
        return Public(cards=[Card(text, names.title(night), tone=Tone.QUIET)])
    top = [record for record in league.standings(night) if record.has_place][:ON_THE_CARD]
    why_no_title = _why_no_title(night, best)
    night = titles.as_last_seated(night)
    named = names.of_entries(night)
    drawn = names.of_entries(night, to_draw=True)
    letters = initials([drawn[record.seed] for record in top])
    runners = tuple(
        Runner(n, drawn[each.seed], letters[n], each.wins, (each.wins,), _record(each), n == 0)
        for n, each in enumerate(top)
    )
    size = len(night.entries[best].members)
    headline = ngettext("{names} wins!", "{names} win!", size, names=drawn[best])
    text = ngettext(
        "🏆 **{names}** is tonight's champion!",
        "🏆 **{names}** are tonight's champions!",
        size,
        names=escaped(named[best]),
    )
    if night.is_league:
        text = ngettext(
            "🏆 **{names}** is the league's champion!",
            "🏆 **{names}** are the league's champions!",
            size,
            names=escaped(named[best]),
        )
    draw = partial(draw_result, headline, names.title(night), runners)
    alt = lines(*_in_words(night, top))
    return Public(_own_name(night), [illustrated(lines(text, why_no_title), draw, alt)])


def _why_no_title(night: Night, champion: int) -> str | None:
    if not titles.had_a_rival(night):
        return _("-# It gives no title, since no two people were rivals in it.")
    if any(night.entries[champion].members) and not titles.holders(night):
        return _("-# It gives no title, since the champion won no match by playing.")
    return None


def standings(night: Night, user_id: int, page: int) -> Private:
    """Give the standings in words, a page at a time, with the reader's own match first."""
    named = names.of_entries(night)
    own = night.seed_of(user_id)
    if night.format is Format.KNOCKOUT:
        latest_first = (each for round_ in reversed(night.rounds) for each in round_)
        listed = [names.match(night, each, named) for each in latest_first if each.seeds]
    else:
        listed = list(_league_in_words(night))
    pages = ceil(len(listed) / PAGE)
    page = min(max(page, 0), pages - 1)
    match = next((each for each in night.round if own in each.seeds), None)
    text = paragraphs(
        _("Your match: {match}", match=names.match(night, match, named)) if match else None,
        lines(*listed[page * PAGE : (page + 1) * PAGE]),
        _how_it_is_ranked(night) if night.format is not Format.KNOCKOUT else None,
    )
    buttons = [
        Button(name, actions.NightStandings(night.id, to), enabled=0 <= to < pages)
        for name, to in ((_("Previous"), page - 1), (_("Next"), page + 1))
        if pages > 1
    ]
    if own is not None and not (night.over or night.entries[own].out):
        buttons.append(Button(_("Withdraw"), actions.LeaveNight(night.id), Style.DANGER))
    return Private(cards=[Card(text, names.round_name(night))], rows=[buttons] if buttons else ())


def _how_it_is_ranked(night: Night) -> str:
    if night.format is Format.MIXER:
        return _("-# It goes by wins and walkovers, and then by points for less points against.")
    return lines(
        _("-# A walkover ranks as a win does."),
        _("-# Ties go by wins over those level, opponents' wins, points difference, then seed."),
    )


def brought_down(night: Night, others: Sequence[Night]) -> Private:
    text = _("This channel has a night already, so I have brought it down.")
    how = _("-# To open another beside it, give the command a format or a start.")
    options = [
        Option(names.own(each), actions.BringDown(each.id), note=_about(each)) for each in others
    ]
    rows = [Menu(_("Bring down another"), options[:MENU])] if options else []
    return Private(lines(text, None if night.is_tonight else how), rows=rows)


def _about(night: Night) -> str:
    day = day_name(night.schedule.local) if night.schedule else None
    return dotted([day, names.title(night)])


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


def nights_won(count: int) -> str:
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


def _league_in_words(night: Night) -> Iterable[str]:
    return _in_words(titles.as_last_seated(night), league.standings(night))


def _in_words(night: Night, table: Sequence[league.Record]) -> Iterable[str]:
    named = names.of_entries(night)
    for place, record in enumerate(table, 1):
        who = f"`{place if record.has_place else '–'}` **{escaped(named[record.seed])}**"
        margin = f"{record.margin:+}" if night.format is Format.MIXER else None
        yield dotted([who, _record(record), margin, names.why_out(night.entries[record.seed])])


def _record(record: league.Record) -> str:
    walkovers = ngettext("{n} walkover", "{n} walkovers", record.walkovers)
    byes = ngettext("{n} bye", "{n} byes", record.byes)
    unplayed = [walkovers if record.walkovers else None, byes if record.byes else None]
    return dotted([won_and_lost(record.wins, record.losses), *unplayed])
