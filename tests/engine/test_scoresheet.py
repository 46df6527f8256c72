"""A real table's score comes to what the same hands would score at one of the bot's."""

from random import Random

import pytest

from dominoes_engine import hub, line
from dominoes_engine.line.rules import Scored
from dominoes_engine.scoresheet import Bonus, Scoresheet, Slip, Tally
from tests.engine.playing import refused

COUNTED = Scored.PIPS, Scored.OWN_PIPS
ENDINGS = Scored.CAPICUA, Scored.CHUCHAZO, Scored.TRANQUE


def sheet(game, *hands, players=None, **house):
    rules = (line.GAMES | hub.GAMES)[game].house(**house)
    pad = Scoresheet(rules, players or rules.players[0])
    for hand in hands:
        pad = pad.play(0, hand)
    return pad


def as_written_down(match):
    """What someone who had watched the latest hand would put in the form."""
    result = match.results[-1]
    in_play = [0] * len(match.sides)
    bonuses = [Bonus(item.scored, result.winner) for item in result.items if item.scored in ENDINGS]
    for number, turn in enumerate(match.hand.turns):
        if turn.points and match.rules.fives:
            in_play[match.side_of(turn.seat)] += turn.points
        elif turn.points and str(turn.move) == "pass":
            bonuses.append(Bonus(Scored.PASE_CORRIDO, match.side_of((turn.seat + 1) % 4)))
        elif turn.points:
            assert number == 2
            bonuses.append(Bonus(Scored.SALIDA, match.side_of(turn.seat), turn.points // 25))
    pips = sum(item.points for item in result.items if item.scored in COUNTED)
    return Tally(result.winner, [pips], in_play, bonuses)


@pytest.mark.parametrize("game", line.GAMES)
def test_it_agrees_with_the_game_hand_by_hand(game):
    for seed in range(3):
        rng = Random(seed)
        rules = line.GAMES[game]
        match = line.Match(rules, rules.players[-1])
        pad = Scoresheet(rules, match.players)
        while match.winners is None:
            match = match.fold(match.deal(rng))
            while match.to_act:
                match = match.play(*match.to_act, rng.choice(match.moves(*match.to_act)))
            if len(match.results) > len(pad.hands):  # or it was won in mid-hand
                pad = pad.play(0, as_written_down(match))
                assert (pad.scores, pad.winners) == (match.scores, match.winners)


def test_a_bonus_in_play_that_would_win_the_match_is_not_paid():
    salida = Tally(1, [10], bonuses=[Bonus(Scored.SALIDA, 0, 2)])
    assert sheet("dominican", Tally(0, [149]), salida).scores == (199, 10)
    assert sheet("dominican", Tally(0, [150]), salida).scores == (150, 10)


def test_all_fives_ends_in_mid_hand_with_nothing_added():
    pad = sheet("all-fives", Tally(1, [28], [150, 20]))
    assert (pad.scores, pad.winners) == ((150, 20), (0,))


def test_a_cap_on_hands_waits_for_a_leader_and_a_hub_game_goes_to_the_lowest():
    assert sheet("draw", Tally(0, [5]), Tally(1, [5]), hands=2).winners is None
    assert sheet("mexican-train", Tally(pips=[9, 0, 0]), players=3, rounds=1).winners == (1, 2)


@pytest.mark.parametrize(
    ("game", "hand", "slip"),
    [
        ("draw", Tally(0, [169]), Slip.TOO_MANY_PIPS),
        ("all-fives", Tally(0, [5], [12, 0]), Slip.NOT_FIVES),
        ("all-fives", Tally(0, [5], [150, 155]), Slip.TWO_AT_THE_TARGET),
        ("dominican", Tally(0, [5], (), [Bonus(Scored.SALIDA, 0)] * 2), Slip.TWO_SALIDAS),
        ("puerto-rican-500", Tally(0, [5], (), [Bonus(n, 0) for n in ENDINGS]), Slip.TWO_ENDINGS),
    ],
)
def test_a_hand_that_cannot_have_happened_is_refused(game, hand, slip):
    with refused(slip):
        sheet(game, hand)
