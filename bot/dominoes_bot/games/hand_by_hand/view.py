"""The screens of any game that is played from a private hand of tiles, one deal after another."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from dominoes_bot.games.hand_by_hand.house import RulesT
from dominoes_bot.games.hand_by_hand.plates import is_in_play
from dominoes_bot.games.hand_by_hand.story import PublicT
from dominoes_bot.games.words import Names, seat_notes, tiles_text
from dominoes_bot.pictures.png import Strip
from dominoes_bot.pictures.verdict import Shown, draw_verdict
from dominoes_bot.ui.game_view import GameView, TableInfo
from dominoes_bot.ui.language import _, any_of
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Explanation,
    Menu,
    Option,
    Row,
    Screen,
    Style,
    dotted,
    illustrated,
    in_rows,
    lines,
    paragraphs,
)
from dominoes_engine.computer.tips import Tip
from dominoes_engine.computer.tutor import Tutor
from dominoes_engine.match import AnyMatch
from dominoes_engine.moves import Draw, Play
from dominoes_engine.tiles import DOUBLE_SIX, Tile
from dominoes_engine.views import SeatView

SeatT = TypeVar("SeatT", bound=SeatView)

# The tiles that a hand's picture lights up. None is for a seat that is not on turn.
Playable = Sequence[Tile] | None
# Draws a band to go under a hand's picture.
Band = Callable[[], Strip]

_MOST_BUTTONS = (ROW - 1) * ROW  # the last row is kept for the table's own buttons
_EXAMPLE_SEED = 6


class HandView(GameView[RulesT, PublicT, SeatT]):
    """A family of games fills in the pictures, and the words that depend on its layout."""

    match: Callable[[RulesT, int], AnyMatch]  # starts one, given its rules and how many play
    choose: Callable[..., Any]  # the family's `computer.choose`
    tutor: Tutor[SeatT, Any]

    @abstractmethod
    def news(self, public: PublicT, info: TableInfo, own: SeatT | None = None) -> str:
        """Tell the story to that seat or to the channel, with any warning of what must follow."""

    @abstractmethod
    def table_in_words(self, public: PublicT, info: TableInfo, reader: int | None) -> str:
        """Give the tiles on the table, the counts and the scores, to a seat or to the channel."""

    @abstractmethod
    def board_picture(self, public: PublicT, info: TableInfo) -> bytes: ...

    @abstractmethod
    def hand_picture(
        self, view: SeatT, info: TableInfo, playable: Playable, under: Band | None
    ) -> bytes: ...

    @abstractmethod
    def reveal(self, public: PublicT, info: TableInfo, text: str, title: str = "") -> Card:
        """Show the latest finished hand with every tile turned over, under that text."""

    @abstractmethod
    def open_hands(self, views: Sequence[SeatT], info: TableInfo, text: str, title: str) -> Card:
        """Show a hand in play with every seat's tiles, under that text."""

    @abstractmethod
    def which_end(self, view: SeatT, info: TableInfo, tile: Tile) -> tuple[str, Sequence[Row]]:
        """Return the question for a tile that fits several ends, and a button for each."""

    @abstractmethod
    def name_play(self, view: SeatT, play: Any, names: Names) -> str:
        """Name a play as the coach does: its tile, and its end where that needs saying."""

    @abstractmethod
    def name_end(self, view: SeatT, play: Any, info: TableInfo) -> str | None:
        """Name the end that a play goes on, in a word for a picture. A lead has none."""

    @abstractmethod
    def is_good_example(self, view: SeatT) -> bool:
        """Say whether enough has been played for this position to illustrate the rules."""

    @abstractmethod
    def in_brief(self, options: RulesT) -> str:
        """Say in a few lines how to win, and how to move."""

    @abstractmethod
    def tips(self, options: RulesT) -> str: ...

    @abstractmethod
    def explain(self, view: SeatT) -> Iterable[Explanation]:
        """Explain whatever in this position could be new to the seat's player."""

    def board_title(self, public: PublicT, info: TableInfo) -> str:
        return info.title

    def name_choices(self, view: SeatT, names: Names) -> str:
        """Name the tiles that fit, if any do. A game may add where they can go."""
        return any_of(_tiles_of(view.plays))

    def described(self, public: PublicT, info: TableInfo, reader: int | None = None) -> str:
        """Say all that the picture shows but the reader's rack, for someone who cannot see it."""
        turn = None
        if is_in_play(public, info) and public.turn != reader:
            assert public.turn is not None
            turn = _("It is {name}'s turn.", name=info.names[public.turn])
        return lines(turn, self.table_in_words(public, info, reader), seat_notes(info))

    def other_moves(self, view: SeatT, info: TableInfo) -> Sequence[Row]:
        """Return buttons for any moves of the game's own, to go under the tiles."""
        return []

    def illustration(self, options: RulesT) -> Card:
        view = self._example(options)
        info = TableInfo.example(view.public.players)
        names = (*info.names[: view.seat], _("You"), *info.names[view.seat + 1 :])
        info = replace(info, labels=names)
        return self.card(view, info, self.in_brief(options), _tiles_of(view.plays), _(self.name))

    def in_full(self, options: RulesT) -> list[Card]:
        other_words = _(
            "*Players also call the dots pips, the pile the boneyard, and playing your last tile"
            " going out.*"
        )
        return [
            Card(self.rules(options), _(self.name)),
            Card(paragraphs(self.tips(options), other_words), _("Tips")),
        ]

    def board(self, public: PublicT, info: TableInfo) -> Screen:
        title = self.board_title(public, info)
        text = lines(self.news(public, info), info.status)
        if public.reveal:
            return Screen(cards=[self.reveal(public, info, text, title)])
        draw = partial(self.board_picture, public, info)
        return Screen(cards=[illustrated(text, draw, self.described(public, info), title)])

    def hand(self, view: SeatT, info: TableInfo, focus: int | None) -> Screen:
        """`focus` is the place in the hand of a tile that was tapped and fits several ends."""
        public = _public_of(view)
        text = lines(self.news(public, info, view), info.status)
        explanations = list(self.explain(view))
        if public.reveal:
            return Screen(cards=[self.reveal(public, info, text)], explanations=explanations)
        if info.over:
            return Screen(cards=[self.card(view, info, text, playable=None)])
        if not view.on_turn:
            card = self.card(view, info, text, playable=None)
            return Screen(cards=[card], explanations=explanations)

        ways = ways_to_play(view)
        tapped = next((tile for tile in ways if view.hand.index(tile) == focus), None)
        if tapped and len(ways[tapped]) > 1:
            question, ends = self.which_end(view, info, tapped)
            card = self.card(view, info, question, [tapped])
            why = _(
                "💡 This tile fits in more than one place. Its other number becomes the new end."
            )
            return Screen(cards=[card], rows=ends, explanations=[Explanation("two ends", why)])
        rows: list[Row] = [*_tile_rows(view, info, ways), *self.other_moves(view, info)]
        if not ways and Draw() in view.moves:
            rows.append([Button(_("Draw"), info.move(0), Style.GO)])
        card = self.card(view, info, text, list(ways))
        return Screen(cards=[card], rows=rows, explanations=explanations)

    def last_hand(self, public: PublicT, info: TableInfo) -> Card | None:
        if not public.results:
            return None
        return self.reveal(public, info, _("How hand {number} ended:", number=len(public.results)))

    def open_table(self, views: Sequence[SeatT], info: TableInfo) -> Card:
        """Show a position of a finished match, given every seat's view of it."""
        public = _public_of(views[0])
        move = _("Move {number}", number=len(public.turns))
        title = dotted([self.board_title(public, info), move])
        text = self.news(public, info)
        if public.reveal:
            return self.reveal(public, info, text, title)
        return self.open_hands(views, info, text, title)

    def card(
        self,
        view: SeatT,
        info: TableInfo,
        text: str,
        playable: Playable,
        title: str = "",
        under: Band | None = None,
    ) -> Card:
        """Show the table from one seat, under that text."""
        raised = playable if info.to_plan is None else info.to_plan
        draw = partial(self.hand_picture, view, info, raised, under)
        words = lines(self._rack(view, info), self.described(_public_of(view), info, view.seat))
        return illustrated(text, draw, words, title)

    def _rack(self, view: SeatT, info: TableInfo) -> str:
        if not view.hand:  # a last tile can win the match before its hand is settled
            return ""
        held = _("Your tiles: {tiles}.", tiles=tiles_text(view.hand))
        planned = {Tile.of(*laid) for laid in info.plan}
        if len(planned) > 1 and (spares := [tile for tile in view.hand if tile not in planned]):
            held += " " + _("Not in your plan: {tiles}.", tiles=tiles_text(spares))
        if info.over or not view.on_turn:
            return held
        if choices := self.name_choices(view, info.names):
            return held + " " + _("Your turn: you can play {tiles}.", tiles=choices)
        return held + " " + _("Your turn: nothing fits, so draw.")

    def name_move(self, view: SeatT, move: object, names: Names) -> str:
        if isinstance(move, Play):
            return self.name_play(view, move, names)
        return _("Draw") if isinstance(move, Draw) else _("Pass")

    def show_tip(self, view: SeatT, tip: Tip[Any], info: TableInfo, text: str) -> Card:
        """Show the seat's table over a band with the worse move and the better one."""
        worse, better = tip.rival, tip.move
        worse_end = self.name_end(view, worse, info)
        better_end = self.name_end(view, better, info)
        if worse_end == better_end:
            labels = _("Worse"), _("Better")
        else:
            labels = _("Worse: on {end}", end=worse_end), _("Better: on {end}", end=better_end)
        shown = Shown(worse.tile, labels[0]), Shown(better.tile, labels[1])
        band = partial(draw_verdict, *shown, view.public.tile_set.top)
        return self.card(view, info, text, _tiles_of(view.plays), under=band)

    def _example(self, options: RulesT) -> SeatT:
        """Return a position from the opening of a real hand, which the computer plays."""
        rng = Random(_EXAMPLE_SEED)
        match = self.match(options, options.players[0])
        match = match.fold(match.deal(rng))
        while True:
            view: SeatT = match.view(match.to_act[0])
            match = match.play(view.seat, self.choose(view, "medium", rng))
            if self.is_good_example(view) or not match.to_act:
                return view


def ways_to_play(view: SeatView) -> dict[Tile, list[int]]:
    """Return each tile that fits, with the places in `view.moves` of the ways to play it."""
    ways: dict[Tile, list[int]] = {}
    for place, play in enumerate(view.plays):
        ways.setdefault(play.tile, []).append(place)
    return ways


def _public_of(view: SeatView) -> Any:
    """A seat's view always holds its own family's public view, which the types cannot say."""
    return view.public


def _tiles_of(plays: Iterable[Play]) -> list[Tile]:
    return list(dict.fromkeys(play.tile for play in plays))


def _tile_rows(view: SeatView, info: TableInfo, ways: dict[Tile, list[int]]) -> Sequence[Row]:
    """Return a button for each tile that fits, or menus if there are too many for buttons."""
    has_emojis = view.public.tile_set.top == DOUBLE_SIX.top
    buttons = []
    for tile, places in ways.items():
        tap = info.move(places[0]) if len(places) == 1 else info.focus(view.hand.index(tile))
        buttons.append(Button(str(tile), tap, Style.MAIN, tile=tile if has_emojis else None))
    if len(buttons) <= _MOST_BUTTONS:
        return in_rows(buttons)
    return [
        Menu(
            f"{some[0].label} … {some[-1].label}",
            [Option(button.label, button.action) for button in some],
        )
        for some in in_rows(buttons, MENU)
    ]
