"""The screens of the line games."""

from collections.abc import Iterable, Sequence
from functools import partial

from dominoes_bot.games.hand_by_hand import house
from dominoes_bot.games.hand_by_hand.plates import for_reveal
from dominoes_bot.games.hand_by_hand.view import Band, HandView, Playable, ways_to_play
from dominoes_bot.games.line import block, ending, explanations, rules, story
from dominoes_bot.games.line.billing import BILLINGS, minutes_for
from dominoes_bot.games.line.picture.reveal import RevealWords, draw_reveal
from dominoes_bot.games.line.picture.table import draw_board, draw_hand, draw_open_table, plates
from dominoes_bot.games.words import Names, tiles_text
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Explanation,
    Row,
    Style,
    dotted,
    illustrated,
    lines,
)
from dominoes_engine import Tile, computer
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.line import GiveLead, Match, Play, PublicView, Rules, SeatView

_EXAMPLE_TILES = 6  # on the table in the picture that goes with the rules


class LineView(HandView[Rules, PublicView, SeatView]):
    def __init__(self, game: str) -> None:
        self.name, self.billing = BILLINGS[game]
        self.match = Match
        self.choose = computer.choose
        self.tutor = LineTutor()

    def title(self, options: Rules) -> str:
        title = _(self.name)
        if not title.endswith(f" {options.target}"):  # as the name Puerto Rican 500 does
            title = _("{game} to {target}", game=title, target=options.target)
        return dotted([title, *house.differences(options)])

    def board_title(self, public: PublicView, info: TableInfo) -> str:
        if info.over:
            return info.title
        if ending.is_tie_break(public, public.hand_number):
            return dotted([info.title, _("Tie-break")])
        if public.rules.hands == 1:
            return info.title
        return dotted([info.title, _("Hand {number}", number=public.hand_number)])

    def minutes(self, options: Rules) -> int:
        return minutes_for(options)

    def caution(self, options: Rules) -> str:
        is_endless = options.wipes and not options.hands
        return _("A match can run to dozens of hands.") if is_endless else ""

    def rules(self, options: Rules) -> str:
        return rules.explained(options)

    def in_brief(self, options: Rules) -> str:
        return lines(*explanations.in_brief(options))

    def explain(self, view: SeatView) -> Iterable[Explanation]:
        return explanations.of_a_hand(view)

    def tips(self, options: Rules) -> str:
        return rules.tips(options)

    def is_good_example(self, view: SeatView) -> bool:
        return len(view.public.line.laid) >= _EXAMPLE_TILES

    def news(self, public: PublicView, info: TableInfo, own: SeatView | None = None) -> str:
        told = story.LineStory(public, info, own).news()
        return lines(told, None if info.over else story.warning(public, info.names))

    def table_in_words(self, public: PublicView, info: TableInfo, reader: int | None) -> str:
        return story.described(public, info, reader)

    def board_picture(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_board(public, info)

    def hand_picture(
        self, view: SeatView, info: TableInfo, playable: Playable, under: Band | None
    ) -> bytes:
        return draw_hand(view, info, playable, under)

    def reveal(self, public: PublicView, info: TableInfo, text: str, title: str = "") -> Card:
        result = public.results[-1]
        words = RevealWords(
            headline=ending.headline(public),
            went_out=_("no tiles left"),
            dots=_("dots"),
            outcome=ending.outcome(public, info.labels),
            working=ending.working(public),
            goal=ending.goal(public, len(public.results)),
            deciding=tuple(block.deciding_counts(public)) if result.went_out is None else (),
        )
        draw = partial(
            draw_reveal,
            result,
            for_reveal(plates(public, info)),
            words,
            ending.last_tile(public),
            public.tile_set.top,
        )
        return illustrated(text, draw, ending.reveal(public, info.names), title)

    def open_hands(self, views: Sequence[SeatView], info: TableInfo, text: str, title: str) -> Card:
        public = views[0].public
        held = [f"{info.names[view.seat]}: {tiles_text(view.hand)}." for view in views]
        draw = partial(draw_open_table, public, info, [view.hand for view in views])
        return illustrated(text, draw, lines(self.described(public, info), *held), title)

    def which_end(self, view: SeatView, info: TableInfo, tile: Tile) -> tuple[str, Sequence[Row]]:
        rows = [
            [Button(_end_label(view, view.plays[place]), info.move(place), Style.MAIN)]
            for place in ways_to_play(view)[tile]
        ]
        return _("Which end for {tile}?", tile=tile), rows

    def other_moves(self, view: SeatView, info: TableInfo) -> Sequence[Row]:
        if not view.may_give_lead:
            return []
        return [[Button(_("Let my partner lead"), info.move(view.moves.index(GiveLead())))]]

    def name_play(self, view: SeatView, play: Play, names: Names) -> str:
        if len(view.choices(play.tile)) == 1:
            return str(play.tile)
        return _("{tile} on the {end}", tile=play.tile, end=_end_name(view, play))

    def name_end(self, view: SeatView, play: Play, info: TableInfo) -> str | None:
        return _end_name(view, play) if play.end else None


def _end_name(view: SeatView, play: Play) -> str:
    """Name an end by its number, or by its tile if the same number elsewhere is another move."""
    assert play.end
    line = view.public.line
    number = line.ends[play.end]
    alike = [way for way in view.choices(play.tile) if way.end and line.ends[way.end] == number]
    tip = line.tip(play.end) or line.spinner
    return str(tip.tile if len(alike) > 1 and tip else number)


def _end_label(view: SeatView, play: Play) -> str:
    end = _end_name(view, play)
    after = view.line_after(play)
    if points := view.points_for(after):
        return _("On the {end}: scores {points}", end=end, points=points)
    if view.public.rules.fives:
        return _("On the {end}: the ends make {count}", end=end, count=after.count)
    return _("On the {end}: leaves {numbers} open", end=end, numbers=all_of(after.ends.values()))
