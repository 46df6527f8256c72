"""A guided hand. Its buttons carry the step, so nothing is stored."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from dominoes_bot.games.hand_by_hand.view import HandView
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Screen, Style, lines, paragraphs, with_buttons
from dominoes_engine.match import AnyMatch
from dominoes_engine.moves import Play
from dominoes_engine.tiles import Tile

LEARNER = 0


class Step(NamedTuple):
    task: str
    move: str  # the right answer
    replies: tuple[str, ...] = ()  # the others' next plays; once these run out, the first listed


@dataclass(frozen=True)
class Lesson:
    view: HandView[Any, Any, Any]
    start: AnyMatch
    hands: tuple[str, ...]  # the learner's first
    steps: tuple[Step, ...]
    ending: str
    first_draws: str = ""  # the front of the boneyard
    opening: tuple[str, ...] = ()  # like a step's replies

    def screen(self, action: actions.InLesson | actions.Answer) -> Screen:
        """Show the step that a button names, or the next one if the button was the right answer."""
        step = min(max(action.step, 0), len(self.steps))
        focus = action.focus if isinstance(action, actions.InLesson) else None
        missed = False
        if isinstance(action, actions.Answer) and step < len(self.steps):
            if action.choice == self._right_choice(step):
                step += 1
            else:
                missed = True
        return self._well_done() if step == len(self.steps) else self._task(step, focus, missed)

    def position(self, step: int) -> AnyMatch:
        """Return the match as it stands when that step is asked. Steps count from 0."""
        hands = list(map(self._tiles, self.hands))
        first_draws = self._tiles(self.first_draws)
        placed = {tile for tiles in (*hands, first_draws) for tile in tiles}
        rest = (tile for tile in self.start.to_shuffle if tile not in placed)
        match = self.start.fold(self.start.deal_these(hands, (*first_draws, *rest)))
        match = _after_the_others(match, self.opening)
        for done in self.steps[:step]:
            match = _after_the_others(match.play(LEARNER, match.parse(done.move)), done.replies)
        return match

    def _tiles(self, written: str) -> tuple[Tile, ...]:
        return tuple(Tile.parse(each, self.start.tile_set) for each in written.split())

    def _right_choice(self, step: int) -> int:
        match = self.position(step)
        return match.moves(LEARNER).index(match.parse(self.steps[step].move))

    def _task(self, step: int, focus: int | None, missed: bool) -> Screen:
        match = self.position(step)
        seen = match.view(LEARNER)
        info = replace(
            TableInfo.for_practice(match.players, LEARNER, _("You")),
            move=partial(actions.Answer, step, game=match.game),
            focus=partial(actions.InLesson, match.game, step),
        )
        task = _(self.steps[step].task)
        if missed:
            answer = self.view.name_move(seen, match.parse(self.steps[step].move), info.names)
            task = lines(task, _("💡 Not that one. Try **{move}**.", move=answer))
        hand = self.view.hand(seen, info, focus)
        (card,) = hand.cards
        # In text mode the card's text is long, so the task goes above it.
        text = paragraphs(card.text, task) if card.picture else paragraphs(task, card.text)
        way_back = actions.OnYourOwn() if focus is None else actions.InLesson(match.game, step)
        rows = with_buttons(hand.rows, [Button(_("Back"), way_back)])
        return Screen(cards=[replace(card, text=text, title=_(self.view.name))], rows=rows)

    def _well_done(self) -> Screen:
        match = self.position(len(self.steps))
        text = paragraphs(_(self.ending), self.view.tips(match.rules))
        card = Card(text, _(self.view.name))
        if match.needs_deal:
            info = TableInfo.for_practice(match.players, LEARNER, _("Player"))
            card = self.view.reveal(match.public(), info, text)
        play = Button(_("Play the computer"), actions.Deal("computer", match.game), Style.GO)
        return Screen(cards=[card], rows=[[play]])


def _after_the_others(match: AnyMatch, replies: tuple[str, ...]) -> AnyMatch:
    scripted = iter(replies)
    while match.to_act and match.to_act != (LEARNER,):
        (seat,) = match.to_act
        first = match.moves(seat)[0]
        reply = next(scripted, None) if isinstance(first, Play) else None
        match = match.play(seat, match.parse(reply) if reply else first)
    return match
