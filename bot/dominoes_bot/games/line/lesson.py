"""A guided hand of Draw. Its buttons carry the step, so nothing is stored."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dominoes_bot.games.line import rules
from dominoes_bot.games.line.view import LineView
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, Screen, Style, lines, paragraphs, with_buttons
from dominoes_engine import SET, Tile
from dominoes_engine.line import GAMES, Match

LEARNER = 0
TEACHER = 1
TEACHERS_NAME = "Dotty"

LEARNERS_TILES = "6|5 6|2 6|0 3|2 3|0 2|2 2|1"
TEACHERS_TILES = "6|6 5|5 5|2 5|0 4|3 4|1 3|3"
FIRST_DRAWS = "4|2 2|0 6|1"  # the front of the boneyard

_VIEW = LineView("draw")


class Step(NamedTuple):
    task: str
    move: str  # the right answer
    reply: str | None = None  # the teacher's next move, where there is a choice


STEPS = (
    Step(
        N_(
            "Match a number on one of your tiles to an end of the line. First to run out"
            " wins.\n**1. Shed heavy tiles early**: the dots left in your hand are what you"
            " lose by. Play your heaviest tile that fits."
        ),
        "play 6|5 right",
        "play 5|2 right",
    ),
    Step(
        N_("**2. Shed doubles early**: only one number takes them. Play yours while you can."),
        "play 2|2 right",
    ),
    Step(
        N_(
            "**3. Keep showing the number you hold most of**, so that you can always answer. You"
            " have three 2s: leave a 2 open."
        ),
        "play 6|2 left",
        "play 4|3 right",
    ),
    Step(N_("Better still, show it at both ends. Make both ends 2s."), "play 3|2 right"),
    Step(
        N_(
            "**4. Remember what made them draw**, and show it again. Dotty drew on 6s and 2s, so"
            " has none. Leave a 6 and a 2."
        ),
        "play 6|0 left",
    ),
    Step(
        N_(
            "**5. Count, and block when you are lighter.** You hold the last 2. Make both"
            " ends 2s, and Dotty must draw the whole pile."
        ),
        "play 2|1 left",
    ),
)


def screen(action: actions.Learn | actions.Answer) -> Screen:
    """Show the step that a button names, or the next one if the button was the right answer."""
    step = min(max(action.step, 0), len(STEPS))
    focus = action.focus if isinstance(action, actions.Learn) else None
    missed = False
    if isinstance(action, actions.Answer) and step < len(STEPS):
        if action.choice == _right_choice(step):
            step += 1
        else:
            missed = True
    return _well_done() if step == len(STEPS) else _task(step, focus, missed)


def position(step: int) -> Match:
    """Return the match as it stands when that step is asked. Steps count from 0."""
    hands = [_tiles(LEARNERS_TILES), _tiles(TEACHERS_TILES)]
    first_draws = _tiles(FIRST_DRAWS)
    placed = {*hands[LEARNER], *hands[TEACHER], *first_draws}
    boneyard = (*first_draws, *(tile for tile in SET if tile not in placed))
    match = Match(GAMES["draw"])
    match = _after_teacher(match.fold(match.deal_these(hands, boneyard)), reply=None)
    for done in STEPS[:step]:
        match = _after_teacher(match.play(LEARNER, match.parse(done.move)), done.reply)
    return match


def _tiles(written: str) -> tuple[Tile, ...]:
    return tuple(map(Tile.parse, written.split()))


def _after_teacher(match: Match, reply: str | None) -> Match:
    while match.to_act == (TEACHER,):
        match = match.play(TEACHER, match.parse(reply) if reply else match.moves(TEACHER)[0])
    return match


def _right_choice(step: int) -> int:
    match = position(step)
    return match.moves(LEARNER).index(match.parse(STEPS[step].move))


def _table_info(learners_name: str) -> TableInfo:
    names = (learners_name, TEACHERS_NAME)
    return replace(TableInfo.example(2), labels=names, names=names)


def _task(step: int, focus: int | None, missed: bool) -> Screen:
    match = position(step)
    view = match.view(LEARNER)
    info = replace(
        _table_info(_("You")),
        move=partial(actions.Answer, step),
        focus=partial(actions.Learn, step),
    )
    task = _(STEPS[step].task)
    if missed:
        answer = _VIEW.name_move(view, match.parse(STEPS[step].move), info.names)
        task = lines(task, _("💡 Not that one. Try **{move}**.", move=answer))
    hand = _VIEW.hand(view, info, focus)
    (card,) = hand.cards
    # In text mode the card's text is long, so the task goes above it.
    text = paragraphs(card.text, task) if card.picture else paragraphs(task, card.text)
    back = [] if focus is None else [Button(_("Back"), actions.Learn(step))]
    return Screen(cards=[replace(card, text=text)], rows=with_buttons(hand.rows, back))


def _well_done() -> Screen:
    match = position(len(STEPS))
    text = paragraphs(
        _("🎓 **Nobody can play, and you have fewer dots, so you win.** To remember:"),
        rules.tips(match.rules),
    )
    card = _VIEW.reveal(match.public(), _table_info(_("Player")), text)
    play = Button(_("Play the computer"), actions.Deal("computer", match.game), Style.GO)
    return Screen(cards=[card], rows=[[play]])
