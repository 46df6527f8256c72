"""What a line game adds to the story of a hand, and its table in words."""

from collections.abc import Iterator

from dominoes_bot.games.hand_by_hand.story import Step, Story
from dominoes_bot.games.line import ending
from dominoes_bot.games.words import Names, tile_counts
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine import Tile
from dominoes_engine.line import End, Line, PublicView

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
            said += [_("Nobody can play."), ending.how_a_block_is_won(public)]
        return " ".join(filter(None, said))

    def sentence(self, step: Step) -> str:
        if _is_lead(step) and not step.late:
            said = self._lead(step.seat, step.plays[0].tile)
        else:
            said = super().sentence(step)
        return f"{said} **{self._scored(step)}**" if step.points else said

    def _lead(self, seat: int, tile: Tile) -> str:
        is_forced = self.public.forced_lead is not None
        if seat == self.reader:
            if not is_forced:
                return _("You played {tile}.", tile=tile)
            if tile.is_double:
                return _("You led {tile}, the highest double.", tile=tile)
            return _("You led {tile}, the heaviest tile.", tile=tile)
        name = self.info.names[seat]
        if not is_forced:
            return _("{name} led {tile}.", name=name, tile=tile)
        if tile.is_double:
            return _("{name} led {tile}, the highest double.", name=name, tile=tile)
        return _("{name} led {tile}, the heaviest tile.", name=name, tile=tile)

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
            return _("Pase corrido: +{points} to {side}.", points=step.points, side=side)
        if public.rules.fives:
            return f"+{step.points}"
        return _("Salida: +{points}.", points=step.points)


def _is_lead(step: Step) -> bool:
    return bool(step.plays) and step.plays[0].end is None


def warning(public: PublicView, names: Names) -> str | None:
    """Warn when a locked line costs the next player the whole boneyard, which swings the score."""
    can_draw = public.rules.draws and public.boneyard
    if public.turn is None or not can_draw or not public.line.locked:
        return None
    return _(
        "🔒 The line is locked, so {name} must draw the whole boneyard ({count}).",
        name=names[public.turn],
        count=public.boneyard,
    )


def described(public: PublicView, names: Names) -> str:
    """Say all that the board's picture shows, for someone who cannot see it."""
    counts = tile_counts(names, public.tile_counts)
    if public.rules.draws:
        counts.append(_("Boneyard {count}", count=public.boneyard))
    if public.rules.fives:
        counts.append(_("ends: {count}", count=public.line.count))
    return lines(
        " ".join(_line_in_words(public.line)),
        dotted(counts),
        ending.scores(public, names, public.scores),
    )


def _line_in_words(line: Line) -> Iterator[str]:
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
