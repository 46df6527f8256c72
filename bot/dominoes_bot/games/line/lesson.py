"""A guided hand of Draw. Its buttons carry the step, so nothing is stored."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dominoes_bot.games.line import advice, board, hand, rules
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, Screen, Style, lines, paragraphs, with_buttons
from dominoes_engine import SET, Tile
from dominoes_engine.line import GAMES, Match

OWN = "6|5 6|2 6|0 3|2 3|0 2|2 2|1"
OTHER = "6|6 5|5 5|2 5|0 4|3 4|1 3|3"
DRAWN = "4|2 2|0 6|1"


class Step(NamedTuple):
    task: str
    move: str
    reply: str | None = None  # where the other seat has a choice


STEPS = (
    Step(
        N_(
            "Match a number on one of your tiles to an end of the line. First to run out wins.\n"
            "**1. Shed heavy tiles early**: the dots left in your hand, called pips, are what you"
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
            "**5. Count, and block when you are lighter.** You hold the last 2. Make both ends 2s,"
            " and Dotty must draw the whole boneyard."
        ),
        "play 2|1 left",
    ),
)


def screen(action: actions.Learn | actions.Answer) -> Screen:
    step, focus, missed = min(max(action.step, 0), len(STEPS)), None, False
    match = position(step)
    if isinstance(action, actions.Learn):
        focus = action.focus
    elif step < len(STEPS):
        missed = action.choice != match.moves(0).index(match.parse(STEPS[step].move))
        if not missed:
            match = position(step := step + 1)
    names = _("You"), "Dotty"
    info = replace(
        TableInfo.example(2),
        labels=names,
        names=names,
        move=partial(actions.Answer, step),
        focus=partial(actions.Learn, step),
    )
    if step == len(STEPS):
        return _well_done(match, info)
    shown, task = hand.screen(match.view(0), info, focus), _(STEPS[step].task)
    if missed:
        right = advice.name_move(match.view(0), match.parse(STEPS[step].move))
        task = lines(task, _("💡 Not that one. Try **{move}**.", move=right))
    (card,) = shown.cards
    words = paragraphs(card.text, task) if card.picture else paragraphs(task, card.text)
    back = [] if focus is None else [Button(_("Back"), actions.Learn(step))]
    return Screen(cards=[replace(card, text=words)], rows=with_buttons(shown.rows, back))


def position(step: int) -> Match:
    own, other, drawn = (tuple(map(Tile.parse, each.split())) for each in (OWN, OTHER, DRAWN))
    rest = (tile for tile in SET if tile not in own + other + drawn)
    match = Match(GAMES["draw"])
    match = _reply(match.fold(match.deal_these([own, other], (*drawn, *rest))), None)
    for each in STEPS[:step]:
        match = _reply(match.play(0, match.parse(each.move)), each.reply)
    return match


def _reply(match: Match, chosen: str | None) -> Match:
    while match.to_act == (1,):
        match = match.play(1, match.parse(chosen) if chosen else match.moves(1)[0])
    return match


def _well_done(match: Match, info: TableInfo) -> Screen:
    public = match.public()
    assert public.reveal
    text = paragraphs(
        _("🎓 **Nobody can play, and you have fewer pips, so you win.** To remember:"),
        rules.tips(match.rules),
    )
    info = replace(info, labels=(_("Player"), "Dotty"), names=(_("Player"), "Dotty"))
    play = Button(_("Play the computer"), actions.Deal("computer", match.game), Style.GO)
    return Screen(cards=[board.reveal(public, info, public.reveal, text)], rows=[[play]])
