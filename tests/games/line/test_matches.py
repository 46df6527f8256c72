"""Whole matches, through commands and taps."""

import pytest

from dominoes_engine import catalogue
from dominoes_engine.line import GAMES
from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles
from tests.games.late import begin_late
from tests.members import labels, seen, text


async def replayed(club):
    (only,) = await club.records()
    return catalogue.replay(only)


@pytest.mark.parametrize("game", ["draw", "block"])
async def test_two_people_play_to_100_across_a_restart(club, game):
    if game == "draw":  # the one line game that is tapped through from start to end
        club.seed(22)  # it takes four hands
    else:
        begin_late(club)
    await club.duel(game=game)
    await club.play_out(club.ana, club.ben, restart_at=3)

    played = await replayed(club)
    winner, loser = [("Ana", "Ben"), ("Ben", "Ana")][played.winner]
    assert max(played.match.scores) >= 100
    assert f"{winner} wins!" in text(club.board)
    for side, name in ((played.winner, winner), (1 - played.winner, loser)):
        hands = [str(points[side]) for points in played.match.points if points[side]]
        working = f"{' + '.join(hands)} = " if len(hands) > 1 else ""
        assert f"{name}: {working}{played.match.scores[side]}" in seen(club.board)
    assert labels(club.board) == ["Rematch", "Review"]
    assert not club.reminders()
    assert not list(club.bot.tables)


@pytest.mark.parametrize(
    ("game", "level", "name"), [("draw", "medium", "Dotty"), ("block", "easy", "Pip")]
)
async def test_one_person_plays_the_computer_to_100_across_a_restart(club, game, level, name):
    begin_late(club)
    await club.ana.slash("vs-bot", game=game, level=level)
    await club.play_out(club.ana, restart_at=1)

    assert f"{['Ana', name][(await replayed(club)).winner]} wins!" in text(club.board)


@pytest.mark.parametrize(
    ("game", "players"),
    sorted({(key, rules.players[end]) for key, rules in GAMES.items() for end in (0, -1)}),
)
async def test_every_game_is_played_out_at_its_smallest_and_largest_table(club, game, players):
    target = GAMES[game].targets[0]
    begin_late(club, choices_left=2)
    if players == 2:
        people = await club.duel(game=game, target=target, hands=2)
    elif players == 3:
        people = [club.ana]
        await club.ana.slash("vs-bot", game=game, target=target, hands=2)
    else:
        people = await club.seat_four(game=game, target=target, hands=2)
    await club.play_out(*people, restart_at=0)

    played = await replayed(club)
    assert (played.match.rules.game, played.match.players) == (game, players)
    assert played.match.scores[played.winner] == max(played.match.scores) > 0
    assert "🏆" in text(club.board)


async def test_bonuses_are_called_by_their_names_and_a_lead_can_be_given(club):
    def rigged(*hands):
        def deal(match):
            return (Dealt(tuple(map(tiles, hands)), (), 0, None),)

        club.dealer.rigged = deal

    rigged("6|4 6|5 5|4", "2|2", "0|0", "3|3")
    await club.ana.slash("vs-bot", game="dominican")
    assert "a pase corrido: +25 to Ana and Ivory" in text(await club.ana.tap(club.ana.hand, "6|4"))
    await club.ana.tap(club.ana.hand, "6|5")
    await club.ana.move()
    assert "Capicúa!" in seen(club.ana.hand)
    assert "score 10 dots + 25 capicúa = 35" in seen(club.ana.hand)

    rigged("9|1 2|2", "9|9 3|3", "5|1 5|5", "9|7 4|4")
    await club.ben.slash("vs-bot", game="cuban")
    assert "Ivory started with 5|5" in text(
        await club.ben.tap(club.ben.hand, "Let my partner lead")
    )
