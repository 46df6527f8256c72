"""One hand of a finished match as an animated GIF, which shows only what its board did."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import AnyGame, PublicView
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.animation import animate
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, _, all_of, reading
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Picture,
    Private,
    Public,
    Style,
    paragraphs,
)

# Under Discord's 10 MB even if every frame were stored whole. A longer hand skips some moves.
MOST_FRAMES = 150


def drawing(table: Table, positions: Sequence[AnyGame], language: str) -> Callable[[], bytes]:
    """Give the job of drawing these positions, in a form that a worker process can be sent."""
    stride = ceil(len(positions) / MOST_FRAMES)
    shown = [game.public() for game in positions[::-stride]][::-1]  # counted from the last
    with reading(Reader(language)):
        return partial(_draw, table.kind.key, shown, info_looking_back(table), language)


def _draw(game: str, positions: Sequence[PublicView], info: TableInfo, language: str) -> bytes:
    with reading(Reader(language)):
        cards = (KINDS[game].view.board(each, info).cards[0] for each in positions)
        return animate(card.picture.data for card in cards if card.picture)


def preview(table: Table, hand: int, last: AnyGame, gif: bytes, company: bool) -> Private:
    buttons = [Button(_("Back"), actions.Step(table.id, 0))]
    if company:
        buttons.insert(0, Button(_("Share"), actions.ShareAnimation(table.id, hand), Style.GO))
    return Private(cards=[_card(table, hand, last, gif)], rows=[buttons])


def shared(table: Table, hand: int, last: AnyGame, gif: bytes) -> Public:
    return Public(cards=[_card(table, hand, last, gif)])


def _card(table: Table, hand: int, last: AnyGame, gif: bytes) -> Card:
    """In text mode, and as the picture's description, it says how the hand ended."""
    info = info_looking_back(table)
    text = _("Hand {number}, played by {names}", number=hand, names=all_of(info.names))
    (ending,) = table.kind.view.board(last.public(), info).cards
    if ending.picture is None:
        return Card(paragraphs(text, ending.text), info.title)
    return Card(text, info.title, Picture(gif, ending.picture.alt, "gif"))
