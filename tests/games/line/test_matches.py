"""Whole matches, through commands and taps."""

import pytest

from dominoes_engine.line import GAMES, record
from tests.simulated import labels, seen, text


async def replayed(club):
    (only,) = await club.records()
    return record.replay(only)


@pytest.mark.parametrize("game", ["draw", "block"])
async def test_two_people_play_to_100_across_a_restart(club, game):
    await club.duel(game=game)
    await club.play_out(club.ana, club.ben, restart_at=9)

    played = await replayed(club)
    winner, loser = [("Ana", "Ben"), ("Ben", "Ana")][played.winner]
    assert max(played.match.scores) >= 100
    assert f"{winner} wins!" in text(club.board)
    lost = 1 - played.winner
    sheet = " + ".join(str(points[lost]) for points in played.match.points if points[lost])
    assert f"{loser}: {sheet} = {played.match.scores[lost]}" in seen(club.board)
    assert labels(club.board) == ["Rematch", "Review"]
    assert not club.reminders()
    assert not list(club.bot.tables)


@pytest.mark.parametrize(("game", "level"), [("draw", "medium"), ("block", "easy")])
async def test_one_person_plays_the_computer_to_100_across_a_restart(club, game, level):
    await club.ana.slash("vs-bot", game=game, level=level)
    await club.play_out(club.ana, restart_at=5)

    assert f"{['Ana', 'Bot'][(await replayed(club)).winner]} wins!" in text(club.board)


@pytest.mark.parametrize(
    ("game", "players"),
    sorted({(key, rules.players[end]) for key, rules in GAMES.items() for end in (0, -1)}),
)
async def test_every_game_is_played_out_at_its_smallest_and_largest_table(club, game, players):
    target = GAMES[game].targets[0]
    if players == 2:
        people = await club.duel(game=game, target=target)
    else:
        people = await club.seat_four(game=game, target=target)
    await club.play_out(*people, restart_at=3)

    played = await replayed(club)
    assert (played.match.rules.game, played.match.players) == (game, players)
    assert played.match.scores[played.winner] >= target
    assert "🏆" in text(club.board)
