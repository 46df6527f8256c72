"""The screens of Concentration. They have only the public view, so none names a face-down tile."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_bot.games.concentration.picture import draw_concentration
from dominoes_bot.games.pastime import PastimeView, begun, scores_by_name
from dominoes_bot.ui.game_view import Billing, Group, TableInfo
from dominoes_bot.ui.language import N_, _, ngettext, reader
from dominoes_bot.ui.screen import (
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
from dominoes_engine.pastimes.concentration import Concentration, Pick, Picked, PublicView, SeatView

PAIRING_NAMES = {"equal": N_("Equal totals"), "twelves": N_("Twelves")}
_FIXED = ROW * (ROW - 1)  # the buttons of this many tiles lie just as the tiles do in the picture


@dataclass(frozen=True)
class Options:
    pairing: str = "equal"


class ConcentrationView(PastimeView[Options, PublicView, SeatView]):
    name = N_("Concentration")
    billing = Billing(Group.PASTIME, N_("A memory game, for any age"), minutes=4)
    in_brief = N_("Turn up two tiles. If they have as many dots as each other, you take the pair.")

    def title(self, options: Options) -> str:
        return dotted([_(self.name), _(PAIRING_NAMES[options.pairing])])

    def rules(self, options: Options) -> str:
        return lines(
            _(
                "Turn up two tiles. A pair is taken; any others turn back at the next pick. Alone,"
                " clear the grid in as few turns as you can. With others, a pair earns another"
                " turn, and most pairs wins."
            ),
            _what_pairs(options.pairing),
        )

    def variations(self) -> str:
        return _(
            "`/dominoes concentration` plays alone, with friends or against the computer, whose"
            " memory grows with its level. In Twelves, all 28 tiles are used and a pair totals 12."
        )

    def example(self, options: Options) -> Game[Pick, PublicView, SeatView]:
        return begun(Concentration(1, options.pairing), Pick(0))

    def draw(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_concentration(public, info)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        cells = list(enumerate(public.cells, 1))
        up = [f"#{n} {cell.tile}" for n, cell in cells if cell.tile and cell.taken_by is None]
        down = [str(n) for n, cell in cells if cell.tile is None]
        return lines(
            _("Face up: {tiles}.", tiles=", ".join(up)) if up else None,
            _("Face down: {places}.", places=", ".join(down)) if down else None,
            None if up or down else _("Every pair has been taken."),
            ngettext("{n} turn has been played.", "{n} turns have been played.", public.turns),
        )

    def standing(self, public: PublicView, info: TableInfo) -> str:
        pairs = [ngettext("{n} pair", "{n} pairs", score) for score in public.scores]
        return scores_by_name(info, pairs)

    def story(self, public: PublicView, info: TableInfo) -> str:
        if len(public.scores) == 1 and public.turn is None:
            return _("🏆 **Every pair found!**")
        finished_turns = zip(public.showing[::2], public.showing[1::2], strict=False)
        told = (_turn(first, second, info.names) for first, second in finished_turns)
        return lines(*told, None if info.over else _task(public))

    def controls(self, public: PublicView, info: TableInfo) -> Sequence[Row]:
        buttons = [_button(public, info, index) for index in range(len(public.cells))]
        if reader().text_mode:
            buttons = [button for button in buttons if button.enabled]  # fewer to step through
        # A message holds 25 buttons, so the last of 28 tiles share a menu until few enough remain.
        grid = buttons[:_FIXED]
        rest = [button for button in buttons[_FIXED:] if button.enabled]
        if len(rest) <= ROW:
            return [*in_rows(grid), *in_rows(rest)]
        prompt = _("Tiles {first} to {last}", first=rest[0].label, last=rest[-1].label)
        return [*in_rows(grid), Menu(prompt, [Option(each.label, each.action) for each in rest])]

    def hand(self, view: SeatView, info: TableInfo, focus: int | None) -> Screen:
        return self.board(view.public, info)


def _what_pairs(pairing: str) -> str:
    if pairing == "twelves":
        return _("Two tiles pair when their dots total 12 together.")
    return _(
        "Two tiles pair when they have the same number of dots. Eight tiles that would"
        " have no partner are set aside, which leaves 20."
    )


def _turn(first: Picked, second: Picked, names: tuple[str, ...]) -> str:
    facts = {
        "name": names[first.seat],
        "first": f"#{first.index + 1} **{first.tile}**",
        "second": f"#{second.index + 1} **{second.tile}**",
    }
    if second.paired:
        return _("✅ {name} paired {first} and {second}.", **facts)
    return _("{name} turned up {first} and {second}: no pair.", **facts)


def _task(public: PublicView) -> str:
    if not public.showing:
        return lines(_what_pairs(public.pairing), _("Turn up a tile."))
    if public.first is None:
        return _("Turn up a tile.") if len(public.scores) == 1 else ""
    tile = public.showing[-1].tile
    wanted = 12 - tile.pips if public.pairing == "twelves" else tile.pips
    return ngettext(
        "Tile {place} is **{tile}**. Find a tile with **{n}** dot.",
        "Tile {place} is **{tile}**. Find a tile with **{n}** dots.",
        wanted,
        place=public.first + 1,
        tile=tile,
    )


def _button(public: PublicView, info: TableInfo, index: int) -> Button:
    number = f"{index + 1:02}"  # so that the buttons are all as wide, and line up like the tiles
    picks = public.picks
    if Pick(index) in picks:
        return Button(number, info.move(picks.index(Pick(index))), Style.MAIN)
    label = number if index == public.first else "✓"
    # It cannot be tapped, but Discord still wants every button to have an id of its own.
    return Button(label, info.focus(index), enabled=False)
