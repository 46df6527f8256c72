"""What a line game adds to the story of a hand, and its table in words."""

from collections.abc import Iterator
from dataclasses import replace

from cachetools import LRUCache, cached

from dominoes_bot.games.hand_by_hand.plates import is_in_play
from dominoes_bot.games.hand_by_hand.story import Step, Story
from dominoes_bot.games.line import block, ending
from dominoes_bot.games.words import Names, tile_counts
from dominoes_bot.ui import language
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine import Tile
from dominoes_engine.line import Draw, End, Line, Pass, Play, PublicView, Turn, scoring

_END_NAMES = {
    End.LEFT: N_("Left"),
    End.RIGHT: N_("Right"),
    End.TOP: N_("Top"),
    End.BOTTOM: N_("Bottom"),
}


class LineStory(Story[PublicView]):
    def is_automatic(self, step: Step) -> bool:
        """A forced lead and a plain pass are automatic. A draw takes a tap."""
        if _is_lead(step):
            return self.public.forced_lead is not None
        return step.passed and not step.draws

    def news(self) -> str:
        public = self.public
        said = [super().news()]
        if public.lead_given and len(public.turns) < 2:
            said.insert(0, self._lead_given())
        if public.reveal and public.reveal.went_out is None:
            said += [_("Nobody can play."), block.explained(public, self.info.names)]
        if public.reveal:
            said.append(ending.flourish_explained(public))
        if public.needs_tie_break and not self.info.over:
            said.append(_("**The best score is shared, so one more hand is played.**"))
        return " ".join(filter(None, said))

    def sentence(self, step: Step) -> str:
        if _is_lead(step) and not step.late:
            return self._lead(step.seat, step.plays[0].tile)
        return super().sentence(step)

    def with_place(self, step: Step, tiles: str) -> str:
        if not self.had_two_numbers(step):
            return tiles
        number = self._line_after(step).laid[-1].inner
        return _("{tile} on the {end}", tile=tiles, end=number)

    def remark(self, step: Step) -> str:
        return f"**{self._scored(step)}**" if step.points else self._unpaid(step)

    def _line_after(self, step: Step) -> Line:
        line = self.public.line
        tiles = [laid.tile for laid in line.laid]
        return replace(line, laid=line.laid[: tiles.index(step.plays[0].tile) + 1])

    def _lead(self, seat: int, tile: Tile) -> str:
        is_forced = self.public.forced_lead is not None
        if seat == self.reader:
            if not is_forced:
                return _("You played {tile}.", tile=tile)
            if tile.is_double:
                return _("You started with {tile}, the highest double.", tile=tile)
            return _("You started with {tile}, the heaviest tile.", tile=tile)
        name = self.info.names[seat]
        if not is_forced:
            return _("{name} started with {tile}.", name=name, tile=tile)
        if tile.is_double:
            return _("{name} started with {tile}, the highest double.", name=name, tile=tile)
        return _("{name} started with {tile}, the heaviest tile.", name=name, tile=tile)

    def _lead_given(self) -> str:
        public = self.public
        leader = public.turns[0].seat if public.turns else public.turn
        assert leader is not None
        giver = public.seat_after(leader, 2)
        names = self.info.names
        return _("{name} gave the lead to {partner}.", name=names[giver], partner=names[leader])

    def _scored(self, step: Step) -> str:
        public = self.public
        if step.passed:
            scorers = public.side_of(public.seat_after(step.seat))
            side = ending.side_name(public, self.info.names, scorers)
            return _(
                "Three passes in a row, a pase corrido: +{points} to {side}.",
                points=step.points,
                side=side,
            )
        if public.rules.fives:
            return f"+{step.points}"
        return _("A pass on the first tile, a salida: +{points}.", points=step.points)

    def _unpaid(self, step: Step) -> str:
        """Say why a step scored nothing, if it looks as though it should have."""
        rules = self.public.rules
        if rules.first_score and step.plays:
            count = scoring.points_for(rules, self._line_after(step), score=rules.first_score)
            if count:
                return _(
                    "The ends make {count}, but it takes {least} to open.",
                    count=count,
                    least=rules.first_score,
                )
        if rules.bonus:
            before = self.public.turns[: step.place]
            if step.plays and scoring.salida(rules, before):
                return _("The bonus for that pass is not paid, since it would reach the target.")
            if step.passed and scoring.pase_corrido(rules, before):
                return _("The bonus for three passes is not paid, since it would reach the target.")
        return ""


def _is_lead(step: Step) -> bool:
    return bool(step.plays) and step.plays[0].end is None


def warning(public: PublicView, names: Names) -> str | None:
    """Warn when a locked line costs the next player the whole boneyard, which swings the score."""
    can_draw = public.rules.draws and public.boneyard
    if public.turn is None or not can_draw or not public.line.locked:
        return None
    return _(
        "🔒 No tile is left that fits, so {name} must draw the whole pile ({count}).",
        name=names[public.turn],
        count=public.boneyard,
    )


def described(public: PublicView, info: TableInfo, reader: int | None) -> str:
    """Give the line, the counts and the scores, for someone who cannot see the picture."""
    names = info.names
    counts = tile_counts(names, public.tile_counts, reader)
    if public.rules.draws:
        counts.append(_("Pile {count}", count=public.boneyard))
    if public.rules.fives:
        counts.append(_("ends: {count}", count=public.line.count))
    return lines(
        _line_in_words(public.line),
        dotted(counts),
        dotted(_who_was_stuck(public, names, reader)) if is_in_play(public, info) else None,
        ending.scores(public, names, public.scores, public.hand_number),
    )


def _who_was_stuck(public: PublicView, names: Names, reader: int | None) -> Iterator[str]:
    for seat, name in enumerate(names):
        if seat != reader and (turn := last_stuck(public, seat)):
            yield f"{name} {stuck_on(turn)}"


def stuck_on(turn: Turn) -> str:
    """Say on which numbers someone passed or drew."""
    numbers = ", ".join(map(str, turn.facing))
    if isinstance(turn.move, Pass):
        return _("has no {numbers}", numbers=numbers)
    return _("had no {numbers}", numbers=numbers)


def last_stuck(public: PublicView, seat: int) -> Turn | None:
    """Return the pass or the last draw of a seat's latest turn, if it had either."""
    turns = public.turns
    for place in reversed(range(len(turns))):
        if turns[place].seat != seat:
            continue
        if not isinstance(turns[place].move, Play):
            return turns[place]
        # A draw just before a play is by the same seat, since nobody stops drawing by choice.
        has_drawn = place > 0 and isinstance(turns[place - 1].move, Draw)
        return turns[place - 1] if has_drawn else None
    return None


@cached(LRUCache(64), key=lambda line: (line, language.reader().language))
def _line_in_words(line: Line) -> str:
    """It is cached, because the board and every hand say the same after a move."""
    return " ".join(_sentences_about(line))


def _sentences_about(line: Line) -> Iterator[str]:
    if not line.laid:
        yield _("No tile has been played yet.")
        return
    ends = ", ".join(f"{_(_END_NAMES[end])} {number}" for end, number in line.ends.items())
    yield _("Open ends: {ends}.", ends=ends)
    left = [f"{laid.outer}|{laid.inner}" for laid in reversed(line.arm(End.LEFT))]
    right = [f"{laid.inner}|{laid.outer}" for laid in (line.laid[0], *line.arm(End.RIGHT))]
    yield _("From left to right: {tiles}.", tiles=", ".join(left + right))
    if line.spinner:
        yield _("The spinner is {tile}.", tile=line.spinner.tile)
    for end in (End.TOP, End.BOTTOM):
        if arm := line.arm(end):
            tiles = ", ".join(f"{laid.inner}|{laid.outer}" for laid in arm)
            yield f"{_(_END_NAMES[end])}: {tiles}."
