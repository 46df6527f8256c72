"""What anyone may see of a line game."""

from collections.abc import Sequence
from functools import partial

from dominoes_bot.games.line import ending, story
from dominoes_bot.games.line.picture.reveal import draw_reveal
from dominoes_bot.games.line.picture.table import draw_board, draw_open_table, plates
from dominoes_bot.games.words import holding, tiles_text
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card, dotted, illustrated, lines
from dominoes_engine.line import HandResult, Play, PublicView, SeatView


def card(public: PublicView, info: TableInfo) -> Card:
    title = dotted([info.title, None if info.over else _hand_number(public)])
    text = lines(words(public, info), info.status)
    if public.reveal:
        return reveal(public, info, public.reveal, text, title)
    return illustrated(text, partial(draw_board, public, info), described(public, info), title)


def words(public: PublicView, info: TableInfo, own: SeatView | None = None) -> str:
    said = story.news(public, info, own)
    if public.reveal and public.reveal.went_out is None:
        said = " ".join([said, _("Nobody can play."), ending.how_a_block_is_won(public)])
    return lines(said, None if info.over else story.warning(public, info.names))


def reveal(
    public: PublicView, info: TableInfo, result: HandResult, text: str, title: str = ""
) -> Card:
    move = public.turns[-1].move if result is public.reveal else None
    # Only what the picture shows, so that the board and every hand share one drawing.
    seated = tuple(each._replace(note="", tiles=None) for each in plates(public, info))
    draw = partial(
        draw_reveal,
        result,
        seated,
        ending.moment(public, result),
        (ending.outcome(public, info.labels, result), ending.working(public, result)),
        ending.length(public, public.results.index(result) + 1),
        _("went out"),
        move.tile if isinstance(move, Play) else None,
        public.rules.tile_set.top,
    )
    return illustrated(text, draw, ending.reveal(public, info.names, result), title)


def open_table(views: Sequence[SeatView], info: TableInfo) -> Card:
    """A position of a finished match."""
    public, hands = views[0].public, tuple(view.hand for view in views)
    title = dotted([info.title, _hand_number(public), _("Move {number}", number=len(public.turns))])
    if public.reveal:
        return reveal(public, info, public.reveal, words(public, info), title)
    held = [f"{info.names[view.seat]}: {tiles_text(view.hand)}." for view in views]
    draw = partial(draw_open_table, public, info, hands)
    return illustrated(words(public, info), draw, lines(described(public, info), *held), title)


def described(public: PublicView, info: TableInfo) -> str:
    """All that the picture shows, for someone who cannot see it."""
    held = holding(info.names, public.tile_counts)
    boneyard = _("Boneyard {count}", count=public.boneyard) if public.rules.draws else None
    count = _("ends: {count}", count=public.line.count) if public.rules.fives else None
    return lines(
        story.described(public),
        dotted([*held, boneyard, count]),
        ending.scores(public, info.names, public.scores),
    )


def _hand_number(public: PublicView) -> str:
    return _("Hand {number}", number=public.hand_number)
