"""A season's table, and the finale that is posted when it ends."""

from functools import partial

from dominoes_bot.chat.views.names import escaped, names_of, won_and_lost
from dominoes_bot.features.standings import actions
from dominoes_bot.features.standings.season_table import (
    FOR_PLACES,
    FOR_TAKING_PART,
    Line,
    SeasonTable,
)
from dominoes_bot.pictures.lettering import drawable
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Private,
    Public,
    dotted,
    illustrated,
    lines,
    paragraphs,
)

PAGE = 12
ON_THE_CARD = 8  # places
_MOST_CONTESTS = 6  # the latest


def finale(table: SeasonTable) -> Public:
    heading = _("## {name} is over", name=escaped(table.season.name))
    if not table.champions:
        return Public(lines(heading, _("It has no champion.")))
    top = table.lines[:ON_THE_CARD]
    people = [line.record.person for line in top]
    named = names_of(people)
    drawn = [
        name if drawable(name) else person.username or "?"
        for name, person in zip(named, people, strict=True)
    ]
    runners = tuple(
        _runner(table, line, number, drawn[number], initials(drawn)[number])
        for number, line in enumerate(top)
    )
    count = len(table.champions)
    headline = ngettext("{names} wins!", "{names} win!", count, names=all_of(drawn[:count]))
    crowned = ngettext(
        "🏆 **{names}** is the season's champion!",
        "🏆 **{names}** are the season's champions!",
        count,
        names=all_of(map(escaped, named[:count])),
    )
    unit = _("Season points") if table.contests else _("By wins")
    draw = partial(draw_result, headline, unit, runners)
    text = paragraphs(crowned, _winners(table, latest=_MOST_CONTESTS))
    card = illustrated(text, draw, _listed(table, slice(ON_THE_CARD)))
    whole = Button(_("The whole table"), actions.ShowSeason(table.season.id))
    return Public(heading, [card], [[whole]])


def in_full(table: SeasonTable, page: int) -> Private:
    rule = _(
        "-# A night earns {points} for its first places, and {others} for any other. Ties go by"
        " wins.",
        points=all_of(map(str, FOR_PLACES)),
        others=FOR_TAKING_PART,
    )
    listed = _listed(table, slice(page * PAGE, (page + 1) * PAGE))
    text = paragraphs(
        listed or _("No results yet of this kind."), _winners(table, _MOST_CONTESTS), rule
    )
    turns = [
        Button(
            name, actions.ShowSeason(table.season.id, to), enabled=0 <= to * PAGE < len(table.lines)
        )
        for name, to in ((_("Previous"), page - 1), (_("Next"), page + 1))
    ]
    title = dotted([escaped(table.season.name), _("Season points")])
    return Private(cards=[Card(text, title)], rows=[turns] if len(table.lines) > PAGE else [])


def _runner(table: SeasonTable, line: Line, number: int, name: str, initial: str) -> Runner:
    figure = line.points if table.contests else line.record.wins
    record = f"{line.record.wins}–{line.record.losses}"
    return Runner(number, name, initial, figure, (figure,), record, won=line.place == 1)


def _listed(table: SeasonTable, part: slice) -> str:
    shown = table.lines[part]
    named = names_of([line.record.person for line in shown])
    rows = []
    for name, line in zip(named, shown, strict=True):
        points = ngettext("{n} point", "{n} points", line.points) if table.contests else None
        record = won_and_lost(line.record.wins, line.record.losses)
        rows.append(dotted([f"`{line.place}` **{escaped(name)}**", points, record]))
    return lines(*rows)


def _winners(table: SeasonTable, latest: int) -> str:
    won = [contest for contest in table.contests if contest.places[0]]
    rows = [
        f"🏅 {escaped(contest.name())}: " + all_of(map(escaped, names_of(contest.places[0])))
        for contest in won[-latest:]
    ]
    earlier = len(won) - len(rows)
    return lines(*rows, _("and {count} more", count=earlier) if earlier else None)
