"""What a hub game adds to the story of a hand."""

from collections.abc import Sequence

from dominoes_bot.games.hand_by_hand.plates import is_in_play
from dominoes_bot.games.hand_by_hand.story import Step, Story
from dominoes_bot.games.words import Names, as_sentence, tiles_text
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import lines
from dominoes_engine import Tile
from dominoes_engine.hub import MEXICAN, HandResult, PublicView, Rules, Trains, train_of
from dominoes_engine.tiles import DOUBLE_BLANK


class HubStory(Story[PublicView]):
    def is_automatic(self, step: Step) -> bool:
        """Nobody is asked to draw or pass, nor as a rule to play the tile that they drew."""
        return step.draws > 0 or step.passed

    def with_place(self, step: Step, tiles: str) -> str:
        layout = self.public.layout
        end = step.plays[0].end
        assert end
        if not isinstance(layout, Trains):
            is_plain = not self.had_two_numbers(step)
            return tiles if is_plain else _("{tile} on the {end}", tile=tiles, end=end)
        if end == train_of(step.seat):
            return tiles
        return on_train(layout, tiles, end, self.info.names, self.reader)


def on_train(layout: Trains, tiles: str, end: str, names: Names, reader: int | None) -> str:
    """Add to the names of some tiles the train that they go on."""
    if end == MEXICAN:
        return _("{tiles} on the Mexican", tiles=tiles)
    owner = layout.train_at(end)
    if owner == reader:
        return _("{tiles} on your train", tiles=tiles)
    return _("{tiles} on {name}'s train", tiles=tiles, name=names[owner])


def warning(public: PublicView, info: TableInfo) -> str | None:
    """Say what must be played next if the choice is not free, or why the hand has to block."""
    layout = public.layout
    in_play = is_in_play(public, info)
    if isinstance(layout, Trains):
        if in_play and layout.open_double is not None:
            return _("The {tile} must be covered.", tile=layout.tiles[-1])
        return None
    double = Tile(layout.foot, layout.foot)
    has_blocked = public.reveal is not None and public.reveal.went_out is None
    if layout.stranded and (in_play or has_blocked):
        return _(
            "🔒 Too few tiles are left for the toes of {tile}, so the whole pile is drawn"
            " and the hand blocks.",
            tile=double,
        )
    if in_play and layout.owed:
        return ngettext(
            "The {tile} needs {n} more toe.",
            "The {tile} needs {n} more toes.",
            layout.owed,
            tile=double,
        )
    return None


def headline(result: HandResult) -> str:
    """Say what players call the way in which a hand ended."""
    return _("Blocked") if result.went_out is None else _("Domino!")


def double_blank(result: HandResult, rules: Rules) -> str | None:
    """Say what the double blank cost, if anyone was caught with it: its pips would not add up."""
    if rules.double_blank and any(DOUBLE_BLANK in tiles for tiles in result.hands):
        return f"{DOUBLE_BLANK} = {rules.double_blank}"
    return None


def reveal(result: HandResult, rules: Rules, names: Names) -> str:
    """Turn every hand over, and give what each costs."""
    if result.went_out is None:
        how = _("Nobody can play.")
    else:
        how = _("{name} played their last tile.", name=names[result.went_out])
    held = (
        f"{name}: {tiles_text(tiles)} = {points}"
        for name, tiles, points in zip(names, result.hands, result.points, strict=True)
        if tiles
    )
    return lines(
        f"{as_sentence(headline(result))} {how}",
        *held,
        double_blank(result, rules),
        totals(names, result.scores),
    )


def totals(names: Names, scores: Sequence[int]) -> str:
    each = (f"{name} {score}" for name, score in zip(names, scores, strict=True))
    return _("Totals, lowest wins: {scores}.", scores=", ".join(each))
