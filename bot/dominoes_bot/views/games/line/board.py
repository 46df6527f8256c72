"""The public side of a line game."""

from dataclasses import replace
from functools import lru_cache, partial

from dominoes_bot.pictures.table import draw_table
from dominoes_bot.views.games.face import Panel, Scene
from dominoes_bot.views.games.line import story
from dominoes_bot.views.language import _, ngettext
from dominoes_bot.views.screen import Card, dotted, illustrated, lines, paragraphs, quoted
from dominoes_engine.line import PublicView

_SHEET_HANDS = 60  # any more, and four sides could overflow a message

# The board and every hand show the same bytes, so a move draws its table once.
_table_picture = lru_cache(maxsize=64)(draw_table)


def panel(public: PublicView, scene: Scene) -> Panel:
    if scene.over:
        public = replace(public, turn=None)  # nobody is on turn, even if it ended mid-hand
        text = paragraphs(scene.status, score_sheet(public, scene), happenings(public, scene))
        return Panel([table_card(public, scene, text, scene.title)])
    standing = lines(*_seats(public, scene), dotted([_boneyard(public), count_of_ends(public)]))
    text = paragraphs(standing, happenings(public, scene), scene.status)
    title = dotted([scene.title, _("Hand {number}", number=public.hand_number)])
    return Panel([table_card(public, scene, text, title)])


def table_card(public: PublicView, scene: Scene, text: str, title: str = "") -> Card:
    draw = partial(_table_picture, public, scene.labels)
    held = (
        f"{name}: {_tile_count(count)}"
        for name, count in zip(scene.names, public.tile_counts, strict=True)
    )
    alt = lines(story.described(public), dotted([*held, _boneyard(public)]))
    return illustrated(text, draw, alt, title)


def happenings(public: PublicView, scene: Scene) -> str:
    recent = story.recent(public, scene.names)
    if public.reveal:
        last = recent.rpartition("\n")[2]
        return quoted(lines(last, story.reveal(public, scene.names, public.reveal)))
    return paragraphs(quoted(recent), None if scene.over else story.warning(public, scene.names))


def scores(public: PublicView, scene: Scene) -> list[str]:
    return [
        f"{story.side_name(public, scene.names, side)}: **{score}**"
        for side, score in enumerate(public.scores)
    ]


def count_of_ends(public: PublicView) -> str | None:
    counting = public.rules.fives and not public.reveal
    return _("Ends count **{count}**", count=public.line.count) if counting else None


def _boneyard(public: PublicView) -> str | None:
    return _("Boneyard {count}", count=public.boneyard) if public.rules.draws else None


def _tile_count(count: int) -> str:
    return ngettext("{n} tile", "{n} tiles", count)


def score_sheet(public: PublicView, scene: Scene) -> str:
    """Each side's points hand by hand, since the score was last wiped if it ever was."""
    wiped = max((n for n, result in enumerate(public.results, 1) if result.wiped), default=0)
    rows = []
    for side, seats in enumerate(public.sides):
        points = [result.points[side] for result in public.results[wiped:]]
        if in_play := public.scores[side] - sum(points):
            points.append(in_play)
        terms = ["…"] * (len(points) > _SHEET_HANDS) + list(map(str, points[-_SHEET_HANDS:]))
        working = f"{' + '.join(terms)} = " if len(terms) > 1 else ""
        name = story.side_name(public, scene.names, side)
        rows.append(
            dotted([f"**{name}**: {working}**{public.scores[side]}**", *_notes(scene, seats)])
        )
    return lines(*rows)


def _seats(public: PublicView, scene: Scene) -> list[str]:
    rows = []
    for side, seats in enumerate(public.sides):
        name = story.side_name(public, scene.names, side)
        score = f"**{name}**: {public.scores[side]}/{public.rules.target}"
        held = " + ".join(_tile_count(public.tile_counts[seat]) for seat in seats)
        rows.append(dotted([score, held, *_notes(scene, seats)]))
    return rows


def _notes(scene: Scene, seats: tuple[int, ...]) -> list[str]:
    return [
        f"{scene.names[seat]}: {note}" if len(seats) > 1 else note
        for seat in seats
        if (note := scene.notes[seat])
    ]
