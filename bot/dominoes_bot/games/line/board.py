"""The public side of a line game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from dominoes_bot.games.line import story
from dominoes_bot.games.line.picture.table import draw_open_table, draw_table
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Card, Screen, dotted, illustrated, lines, paragraphs, quoted
from dominoes_engine.line import PublicView, SeatView

_SHEET_HANDS = 60  # any more, and four sides could overflow a message

# The board and every hand show the same bytes, so a move draws its table once.
_table_picture = lru_cache(maxsize=64)(draw_table)


def screen(public: PublicView, info: TableInfo) -> Screen:
    if info.over:
        public = replace(public, turn=None)  # nobody is on turn, even if it ended mid-hand
        text = paragraphs(info.status, score_sheet(public, info), happenings(public, info))
        return Screen(cards=[table_card(public, info, text, info.title)])
    standing = lines(*_seats(public, info), dotted([_boneyard(public), count_of_ends(public)]))
    text = paragraphs(standing, happenings(public, info), info.status)
    title = dotted([info.title, _("Hand {number}", number=public.hand_number)])
    return Screen(cards=[table_card(public, info, text, title)])


def open_table(views: Sequence[SeatView], info: TableInfo) -> Card:
    """A position of a finished match."""
    public, hands = views[0].public, tuple(view.hand for view in views)
    held = [f"{info.names[view.seat]}: {story.tiles_text(view.hand)}." for view in views]
    text = paragraphs(dotted(scores(public, info)), happenings(public, info))
    hand = _("Hand {number}", number=public.hand_number)
    title = dotted([info.title, hand, _("Move {number}", number=len(public.turns))])
    draw = partial(draw_open_table, public, info.labels, hands)
    return illustrated(text, draw, lines(story.described(public), *held), title)


def table_card(public: PublicView, info: TableInfo, text: str, title: str = "") -> Card:
    draw = partial(_table_picture, public, info.labels)
    held = (
        f"{name}: {_tile_count(count)}"
        for name, count in zip(info.names, public.tile_counts, strict=True)
    )
    alt = lines(story.described(public), dotted([*held, _boneyard(public)]))
    return illustrated(text, draw, alt, title)


def happenings(public: PublicView, info: TableInfo) -> str:
    recent = story.recent(public, info.names)
    if public.reveal:
        last = recent.rpartition("\n")[2]
        return quoted(lines(last, story.reveal(public, info.names, public.reveal)))
    return paragraphs(quoted(recent), None if info.over else story.warning(public, info.names))


def scores(public: PublicView, info: TableInfo) -> list[str]:
    return [
        f"{story.side_name(public, info.names, side)}: **{score}**"
        for side, score in enumerate(public.scores)
    ]


def count_of_ends(public: PublicView) -> str | None:
    counting = public.rules.fives and not public.reveal
    return _("Ends count **{count}**", count=public.line.count) if counting else None


def _boneyard(public: PublicView) -> str | None:
    return _("Boneyard {count}", count=public.boneyard) if public.rules.draws else None


def _tile_count(count: int) -> str:
    return ngettext("{n} tile", "{n} tiles", count)


def score_sheet(public: PublicView, info: TableInfo) -> str:
    """Each side's points hand by hand, since the score was last wiped if it ever was."""
    wiped = max((n for n, result in enumerate(public.results, 1) if result.wiped), default=0)
    rows = []
    for side, seats in enumerate(public.sides):
        points = [result.points[side] for result in public.results[wiped:]]
        if in_play := public.scores[side] - sum(points):
            points.append(in_play)
        terms = ["…"] * (len(points) > _SHEET_HANDS) + list(map(str, points[-_SHEET_HANDS:]))
        working = f"{' + '.join(terms)} = " if len(terms) > 1 else ""
        name = story.side_name(public, info.names, side)
        rows.append(
            dotted([f"**{name}**: {working}**{public.scores[side]}**", *_notes(info, seats)])
        )
    return lines(*rows)


def _seats(public: PublicView, info: TableInfo) -> list[str]:
    rows = []
    for side, seats in enumerate(public.sides):
        name = story.side_name(public, info.names, side)
        score = f"**{name}**: {public.scores[side]}/{public.rules.target}"
        held = " + ".join(_tile_count(public.tile_counts[seat]) for seat in seats)
        rows.append(dotted([score, held, *_notes(info, seats)]))
    return rows


def _notes(info: TableInfo, seats: tuple[int, ...]) -> list[str]:
    return [
        f"{info.names[seat]}: {note}" if len(seats) > 1 else note
        for seat in seats
        if (note := info.notes[seat])
    ]
