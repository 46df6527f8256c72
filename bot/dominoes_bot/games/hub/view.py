"""The screens of the hub games."""

from collections.abc import Iterable, Sequence
from functools import partial

from dominoes_bot.games.hand_by_hand import house
from dominoes_bot.games.hand_by_hand.plates import for_reveal, seat_plates
from dominoes_bot.games.hand_by_hand.view import Band, HandView, Playable, ways_to_play
from dominoes_bot.games.hub import described, explanations, rules, story
from dominoes_bot.games.hub.picture.reveal import RevealWords, draw_reveal
from dominoes_bot.games.hub.picture.table import draw_table
from dominoes_bot.games.hub.picture.whole import draw_whole
from dominoes_bot.games.words import Names, hand_number_of, tiles_text
from dominoes_bot.ui.game_view import Billing, Group, TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Explanation,
    Row,
    Style,
    dotted,
    illustrated,
    in_rows,
    lines,
)
from dominoes_engine import Tile
from dominoes_engine.computer import hub as computer
from dominoes_engine.hub import (
    GAMES,
    MEXICAN,
    Match,
    Play,
    PublicView,
    Rules,
    SeatView,
    Trains,
    train_of,
)

_BILLINGS = {
    "mexican-train": (
        N_("Mexican Train"),
        Billing(Group.HUB, N_("The family favourite: everyone builds a train"), minutes=25),
    ),
    "chicken-foot": (
        N_("Chicken Foot"),
        Billing(Group.HUB, N_("A party game from Texas: doubles branch out"), minutes=15),
    ),
}
_EXAMPLE_TILES = 12  # on the table in the picture that goes with the rules


class HubView(HandView[Rules, PublicView, SeatView]):
    def __init__(self, game: str) -> None:
        self.name, self.billing = _BILLINGS[game]
        self.whole_label = N_("Trains") if GAMES[game].trains else None
        self.match = Match
        self.choose = computer.choose
        self.tutor = computer.HubTutor()

    def title(self, options: Rules) -> str:
        length = house.worded("rounds", options.rounds)
        return dotted([_(self.name), length, *house.differences(options)])

    def minutes(self, options: Rules) -> int:
        return round(self.billing.minutes * options.rounds / GAMES[options.game].rounds)

    def rules(self, options: Rules) -> str:
        return rules.explained(options)

    def in_brief(self, options: Rules) -> str:
        return lines(*explanations.in_brief(options))

    def explain(self, view: SeatView) -> Iterable[Explanation]:
        return explanations.of_a_hand(view)

    def tips(self, options: Rules) -> str:
        return rules.tips(options)

    def is_good_example(self, view: SeatView) -> bool:
        return bool(view.plays) and len(view.public.layout.tiles) >= _EXAMPLE_TILES

    def news(self, public: PublicView, info: TableInfo, own: SeatView | None = None) -> str:
        return lines(story.HubStory(public, info, own).news(), story.warning(public, info))

    def table_in_words(self, public: PublicView, info: TableInfo, reader: int | None) -> str:
        return described.table(public, info, reader)

    def name_choices(self, view: SeatView, names: Names) -> str:
        layout = view.public.layout
        if isinstance(layout, Trains):
            return described.choices_by_train(view, layout, names)
        return super().name_choices(view, names)

    def board_picture(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_table(public, info)

    def hand_picture(
        self, view: SeatView, info: TableInfo, playable: Playable, under: Band | None
    ) -> bytes:
        return draw_table(view.public, info, view, playable, under)

    def reveal(self, public: PublicView, info: TableInfo, text: str, title: str = "") -> Card:
        result = public.results[-1]
        progress = hand_number_of(len(public.results), public.rules.rounds)
        words = RevealWords(
            headline=story.headline(result),
            went_out=_("no tiles left"),
            footer=dotted([progress, _("lowest wins"), story.double_blank(result, public.rules)]),
        )
        plates = for_reveal(seat_plates(public, info, info.notes))
        draw = partial(draw_reveal, result, plates, words, public.tile_set.top)
        in_words = lines(story.reveal(result, public.rules, info.names), progress)
        return illustrated(text, draw, in_words, title)

    def open_hands(self, views: Sequence[SeatView], info: TableInfo, text: str, title: str) -> Card:
        """Eight racks would not fit, so only the seat on turn has one. The text lists them all."""
        public = views[0].public
        assert public.turn is not None
        held = [f"-# {info.names[view.seat]}: {tiles_text(view.hand)}" for view in views]
        draw = partial(draw_table, public, info, views[public.turn])
        return illustrated(lines(text, *held), draw, self.described(public, info), title)

    def whole_table(self, public: PublicView, info: TableInfo) -> Card:
        layout = public.layout
        assert isinstance(layout, Trains)
        draw = partial(draw_whole, layout, seat_plates(public, info, info.notes))
        text = _("Every train, whole. Anyone may play on one that ends in yellow.")
        return illustrated(text, draw, described.whole_trains(layout, info.names))

    def which_end(self, view: SeatView, info: TableInfo, tile: Tile) -> tuple[str, Sequence[Row]]:
        buttons = [
            Button(_end_label(view, info, view.plays[place]), info.move(place), Style.MAIN)
            for place in ways_to_play(view)[tile]
        ]
        return _("Where does {tile} go?", tile=tile), in_rows(buttons, _row_width(len(buttons)))

    def name_play(self, view: SeatView, play: Play, names: Names) -> str:
        layout = view.public.layout
        if isinstance(layout, Trains):
            return story.on_train(layout, str(play.tile), play.end, names, reader=view.seat)
        if len(ways_to_play(view)[play.tile]) > 1:
            return _("{tile} on the {end}", tile=play.tile, end=play.end)
        return str(play.tile)

    def name_end(self, view: SeatView, play: Play, info: TableInfo) -> str:
        layout = view.public.layout
        if not isinstance(layout, Trains):
            return play.end
        return _("Mexican") if play.end == MEXICAN else info.labels[layout.train_at(play.end)]


def _row_width(buttons: int) -> int:
    """The labels of ends are long, so they share a row only when there are many."""
    if buttons <= 2:
        return 1
    return 2 if buttons <= 6 else 3


def _end_label(view: SeatView, info: TableInfo, play: Play) -> str:
    layout = view.public.layout
    number = layout.ends(view.seat)[play.end]
    leaves = play.tile.other(number)
    if not isinstance(layout, Trains):
        return _("On the {end}: leaves {numbers} open", end=number, numbers=leaves)
    if play.end == train_of(view.seat):
        return _("On your train: leaves {number} open", number=leaves)
    if play.end == MEXICAN:
        return _("On the Mexican: leaves {number} open", number=leaves)
    owner = info.labels[layout.train_at(play.end)]
    return _("On {name}'s: leaves {number} open", name=owner, number=leaves)
