"""The look of Castle Rock."""

from collections.abc import Sequence
from typing import Any

from dominoes_bot.model.table import Setup
from dominoes_bot.pictures.castle_rock import draw_castle_rock
from dominoes_bot.views.games.face import Scene
from dominoes_bot.views.games.pastime import Pastime
from dominoes_bot.views.language import N_, _, all_of, ngettext
from dominoes_bot.views.screen import (
    ROW,
    Button,
    Menu,
    Option,
    Row,
    Style,
    dotted,
    in_rows,
    lines,
)
from dominoes_engine.pastimes.castle_rock import Action, Move, PublicView, Remove

_ACROSS = 3  # buttons this wide, on a phone
_MENU = 25
_LABELS = {Action.ADD: N_("Add a tile"), Action.UNDO: N_("Undo"), Action.HINT: N_("Hint")}


class CastleRockFace(Pastime[PublicView]):
    name = N_("Castle Rock")
    example_moves = 4

    def title(self, setup: Setup) -> str:
        if date := setup.options.get("daily"):
            return dotted([_("Daily Castle Rock"), date])
        winnable = setup.options.get("winnable", True)
        return dotted([_(self.name), None if winnable else _("random deal")])

    def rules(self, setup: Setup) -> str:
        return _(
            "A solitaire. Add tiles to the row one at a time. When a tile's two neighbours share a"
            " number, you may remove it (**−1**). When all three share one, you may remove all"
            " three instead (**−3**). The row closes up, which can open new removals.\n"
            "Remove all 28 to win. You lose when the stock is empty and nothing can be removed."
        )

    def variations(self) -> str:
        return _(
            "`/dominoes castle-rock` deals a game that can be won, unless you ask for a random one."
            " The daily deal is the same for everyone and changes at midnight UTC; your first"
            " attempt counts. Undo or a hint marks your result."
        )

    def example_move(self, moves: tuple[Any, ...]) -> Any:
        return Action.ADD

    def draw(self, public: PublicView, labels: tuple[str, ...]) -> bytes:
        return draw_castle_rock(public, labels)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        if not public.row:
            return _("The row is empty.")
        row = ", ".join(f"#{place} {tile}" for place, tile in enumerate(public.row, 1))
        places = all_of(map(_places, public.removals))
        return lines(
            _("The row: {tiles}.", tiles=row),
            _("You can remove {places}.", places=places) if places else None,
            ngettext("{n} tile is in the stock.", "{n} tiles are in the stock.", public.stock),
        )

    def story(self, public: PublicView, scene: Scene) -> str:
        if not public.row:
            return _("🏆 **All 28 tiles cleared!**")
        if not public.moves:
            return _("**Stuck:** the stock is empty and nothing can be removed.")
        removed = _("**{count}** of 28 removed", count=public.removed)
        return removed if scene.over else lines(removed, _advice(public))

    def controls(self, public: PublicView, scene: Scene) -> Sequence[Row]:
        def button(move: Move) -> Button:
            if move not in public.moves:
                return Button(_label(move), scene.action("move", move), enabled=False)
            obvious = isinstance(move, Remove) or (move is Action.ADD and not public.removals)
            style = Style.GO if move == public.hint else Style.MAIN if obvious else Style.PLAIN
            return Button(_label(move), scene.action("move", public.moves.index(move)), style)

        removals, actions = list(map(button, public.removals)), list(map(button, Action))
        if len(removals) <= _ACROSS * (ROW - 1):
            return [*in_rows(removals, _ACROSS), actions]
        menus = [
            Menu(
                _("Choose: {first} … {last}", first=part[0].label, last=part[-1].label),
                [Option(each.label, each.action) for each in part],
            )
            for part in in_rows(removals, _MENU)
        ]
        return [*menus, actions]


def _places(removal: Remove) -> str:
    """Numbered from 1, as in the picture."""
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
        return _("💡 It can't be won from here, but it could be earlier. Undo, and ask again.")
    if public.hinted:
        return _("💡 This deal could never be won. See how few tiles you can leave.")
    if not public.removals:
        return _("No tile's neighbours share a number, so add a tile.")
    if public.stock:
        return _("Remove a marked tile, or add another first.")
    return _("The stock is empty. Remove a marked tile.")
