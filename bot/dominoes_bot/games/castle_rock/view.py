"""The screens of Castle Rock."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_bot.games.castle_rock.picture import draw_castle_rock
from dominoes_bot.games.pastime import PastimeView, begun
from dominoes_bot.ui.game_view import Billing, Group, TableInfo
from dominoes_bot.ui.language import N_, _, any_of, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Menu,
    Option,
    Row,
    Screen,
    Style,
    dotted,
    in_rows,
    lines,
)
from dominoes_engine.game import Game
from dominoes_engine.pastimes.castle_rock import Action, CastleRock, Move, PublicView, Remove

_ACROSS = 3  # a phone has room for this many of the buttons in a row
_LABELS = {
    Action.ADD: N_("Add a tile"),
    Action.UNDO: N_("Undo"),
    Action.HINT: N_("Hint"),
    Action.REWIND: N_("Back to where it can be won"),
}


@dataclass(frozen=True)
class Options:
    winnable: bool | None = None  # None for a daily deal, which is always winnable
    daily: str | None = None  # the date of a daily deal


class CastleRockView(PastimeView[Options, PublicView, PublicView]):
    name = N_("Castle Rock")
    billing = Billing(Group.PASTIME, N_("A solitaire, for a few minutes alone"), minutes=4)
    in_brief = N_(
        "Add tiles to the row. When a tile's two neighbours share a number, you may remove it."
        " Remove all 28 to win."
    )

    def title(self, options: Options) -> str:
        if options.daily:
            return dotted([_("Daily Castle Rock"), options.daily])
        return dotted([_(self.name), None if options.winnable else _("random deal")])

    def rules(self, options: Options) -> str:
        rules = _(
            "A solitaire. Add tiles to the row one at a time. When a tile's two neighbours share a"
            " number, you may remove it (**−1**). When all three share one, you may remove all"
            " three instead (**−3**). The row closes up, which can open new removals.\n"
            "Remove all 28 to win. You lose when the stock is empty and nothing can be removed."
        )
        return lines(rules, _("*The stock is the face-down tiles that you have yet to add.*"))

    def variations(self) -> str:
        return _(
            "`/dominoes castle-rock` deals a game that can be won, unless you ask for a random one."
            " The daily deal is the same for everyone and changes at midnight UTC; your first"
            " attempt counts. Undo or a hint marks your result."
        )

    def example(self, options: Options) -> Game[Move, PublicView, PublicView]:
        return begun(CastleRock(), *[Action.ADD] * 4)

    def hand(self, view: PublicView, info: TableInfo, focus: int | None) -> Screen:
        return self.board(view, info)

    def draw(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_castle_rock(public, info)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        if not public.row:
            return _("The row is empty.")
        row = ", ".join(f"#{place} {tile}" for place, tile in enumerate(public.row, 1))
        places = any_of(map(_places, public.removals))
        return lines(
            _("The row: {tiles}.", tiles=row),
            _("You can remove {places}.", places=places) if places else None,
            ngettext("{n} tile is in the stock.", "{n} tiles are in the stock.", public.stock),
        )

    def story(self, public: PublicView, info: TableInfo) -> str:
        if not public.row:
            return _("🏆 **All 28 tiles cleared!**")
        if not public.moves:
            return _("**Stuck:** the stock is empty and nothing can be removed.")
        return "" if info.over else _advice(public)

    def standing(self, public: PublicView, info: TableInfo) -> str:
        return _("{count} of 28 removed", count=public.removed)

    def controls(self, public: PublicView, info: TableInfo) -> Sequence[Row]:
        def button(move: Move) -> Button:
            return Button(_label(move), info.move(public.moves.index(move)), _style(public, move))

        removals = list(map(button, public.removals))
        actions = [button(action) for action in Action if action in public.moves]
        if len(removals) <= _ACROSS * (ROW - 1):
            return [*in_rows(removals, _ACROSS), actions]
        menus = [
            Menu(
                _("Choose: {first} … {last}", first=part[0].label, last=part[-1].label),
                [Option(each.label, each.action) for each in part],
            )
            for part in in_rows(removals, MENU)
        ]
        return [*menus, actions]


def _style(public: PublicView, move: Move) -> Style:
    """What a hint advises stands out most. For a hint to undo, that is the whole way back."""
    if move is Action.REWIND or (move == public.hint and move is not Action.UNDO):
        return Style.GO
    is_obvious = isinstance(move, Remove) or (move is Action.ADD and not public.removals)
    return Style.MAIN if is_obvious else Style.PLAIN


def _places(removal: Remove) -> str:
    """Name the places of a removal. They are numbered from 1, as in the picture."""
    middle = removal.index + 1
    return f"#{middle}" if removal.count == 1 else f"#{middle - 1}–{middle + 1}"


def _label(move: Move) -> str:
    if isinstance(move, Remove):
        return _("Remove {places}", places=_places(move))
    return _(_LABELS[move])


def _advice(public: PublicView) -> str:
    if isinstance(public.hint, Remove):
        return _("💡 Remove {places}.", places=_places(public.hint))
    if public.hint is Action.ADD:
        return _("💡 Add a tile.")
    if public.hint is Action.UNDO:
        return _("💡 It can't be won from here, but it could be earlier.")
    if public.hinted:
        return _("💡 This deal could never be won. See how few tiles you can leave.")
    if not public.removals:
        return _("No tile's neighbours share a number, so add a tile.")
    if public.stock:
        return _("Remove a marked tile, or add another first.")
    return _("The stock is empty. Remove a marked tile.")
