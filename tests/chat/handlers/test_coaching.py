"""Hints, reviews, puzzles and the guided hand, as a player meets them."""

import re

import discord
import pytest

from dominoes_bot.games import LESSONS
from dominoes_bot.tables import workers
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.computer.tips import Point
from tests.members import buttons, held, labels, moves, seen, text

DAY = 86400


def green(message):
    return [each.label for each in buttons(message) if each.style is discord.ButtonStyle.success]


@pytest.mark.parametrize("game", ["draw", "mexican-train"])
async def test_a_hint_has_one_green_button_that_plays_it(club, game):
    await club.ana.slash("vs-bot", game=game)
    await club.until_choice(club.ana)
    before, hinted = held(club.ana.hand), await club.ask_for(club.ana, "Hint")
    (move,) = green(hinted)
    assert f"**{move}**" in text(hinted)
    turn = club.table.turn
    await club.ana.tap(hinted, move)
    assert club.table.turn > turn and move.split()[0] in set(before) - set(held(club.ana.hand))


@pytest.mark.parametrize(("status", "code", "counts"), [(404, 10062, False), (500, 0, True)])
async def test_a_hint_that_discord_surely_did_not_show_costs_nothing(club, status, code, counts):
    await club.ana.slash("vs-bot")
    await club.until_choice(club.ana)
    question = await club.ana.tap(club.ana.hand, "Hint")
    club.env.inject_error("POST", "/interactions/*", status=status, code=code, times=None)
    await club.ana.actor.click(question, label="Hint")
    assert (await club.stored(club.table.id)).assisted is counts


async def careless_match(club, **options):
    """The lightest tile at every turn."""
    club.seed(3)
    await club.ana.slash("vs-bot", game="all-fives", **options)
    while todo := moves(club.ana.hand):
        await club.ana.tap(club.ana.hand, todo[-1])


async def test_each_hand_against_the_computer_can_be_reviewed_at_no_cost(club):
    await careless_match(club)
    review = await club.ana.tap(club.ana.hand, "Review")
    assert "Hand 1: " in text(review)
    slip = await club.ana.tap(review, "Show me")
    assert slip.attachments and not club.table.assisted
    review = await club.ana.tap(slip, "Summary")
    await club.ana.tap(review, "Next hand")
    assert club.table.game.hand_number == 2


async def test_undoing_a_reviewed_move_takes_its_puzzle_away(club):
    await careless_match(club)
    await club.ana.tap(await club.ana.tap(club.ana.hand, "Review"), "Back")
    assert club.sql("SELECT * FROM puzzles")
    while club.table.undo_points:
        await club.ask_for(club.ana, "Undo")
    assert not club.sql("SELECT * FROM puzzles")


async def test_a_review_links_to_the_moment_in_the_replay(club):
    await careless_match(club, hands=1)
    review = await club.ana.tap(club.board, "Review")
    played = re.search(r"Hand 1: (\d\|\d)", text(review))[1]
    replay = await club.ana.tap(await club.ana.tap(review, "Show me"), "Replay it")
    assert f"Ana played {played}" in text(await club.ana.tap(replay, "Next")).replace(
        "started with", "played"
    )


async def test_a_mistake_comes_back_until_it_is_found_at_the_first_try(club):
    assert "my own games" in text(await club.ana.practise("Puzzles"))
    await careless_match(club, hands=1)

    async def puzzle():
        return await club.ana.practise("Puzzles")

    async def play(message, move):
        tile, end = move.split()[0], move.split()[-1]
        message = await club.ana.tap(message, tile)
        ends = [label for label in labels(message) if label.startswith(f"On the {end}:")]
        return await club.ana.tap(message, ends[0]) if ends else message

    await puzzle()
    club.sql("DELETE FROM puzzles WHERE event != (SELECT min(event) FROM puzzles)")
    asked = await puzzle()
    assert "|" not in text(asked).split("\n")[0]  # of two moves, that would leave the answer
    shown = await club.ana.tap(asked, "Show me")
    better, played = re.findall(r"\d\|\d(?: on the \d)?", text(shown))[:2]
    await club.wait(DAY)
    asked = await puzzle()
    wrong = await play(asked, played)
    assert f"Not {played}" in text(wrong)
    shown = await club.ana.tap(wrong, "Show me")
    assert "my own games" in text(await club.ana.tap(shown, "Next puzzle"))
    assert "my own games" in text(await club.ben.practise("Puzzles"))
    await club.wait(DAY)
    assert "That's it" in text(await play(await puzzle(), better))
    await club.wait(DAY)
    assert "my own games" in text(await puzzle())


@pytest.mark.parametrize("text_mode", [False, True])
async def test_the_guided_hand_corrects_and_ends_in_a_win(club, text_mode):
    await club.bot.store.players.prefer(club.ana.id, text_mode=text_mode)
    shown = await club.ana.practise("Learn")
    shown = await club.ana.tap(shown, "6|0")
    assert "Not that one. Try **6|5**" in text(shown) and "6|0" in held(shown)
    taught = []
    for label in ("6|5", "2|2", "6|2", "3|2", "On the 3", "6|0", "2|1", "On the 1"):
        taught += re.findall(r"\*\*(\d)\. ", text(shown))
        shown = await club.ana.tap(shown, next(n for n in labels(shown) if n.startswith(label)))
    assert [*dict.fromkeys(taught)] == [*"12345"]
    assert "so you win" in seen(shown) and not club.in_use()
    await club.ana.tap(shown, "Play the computer")
    assert club.table.kind.key == "draw"


def test_each_guided_move_shows_what_its_step_teaches():
    lesson = LESSONS["draw"]
    points = Point.SHEDS_PIPS, Point.SHEDS_DOUBLE, Point.ANSWERS, None, Point.STUCK, Point.LOCKS
    for number, (step, point) in enumerate(zip(lesson.steps, points, strict=True)):
        match = lesson.position(number)
        move, view = match.parse(step.move), match.view(0)
        if point is None:
            assert match.play(0, move).public().line.numbers == {2}
            continue
        for rival in set(view.moves) - {move}:
            assert point in {each.point for _, each in LineTutor().contrasts(view, move, rival)}


@pytest.mark.parametrize("game", ["dominican", "all-fives", "mexican-train"])
async def test_learn_teaches_the_game_that_is_selected(club, game):
    await club.ana.choose(await club.ana.slash("play"), game)
    shown = await club.ana.practise("Learn")
    lesson = LESSONS[game]
    for number, step in enumerate(lesson.steps):
        match = lesson.position(number)
        move = match.parse(step.move)
        assert step.task in text(shown)
        shown = await club.ana.tap(shown, str(move.tile))
        if step.task in text(shown):  # it asks which end
            ways = [each for each in match.moves(0) if each.tile == move.tile]
            shown = await club.ana.tap(shown, moves(shown)[ways.index(move)])
    assert "how it is played" in text(shown)


def test_each_move_of_the_all_fives_lesson_scores():
    lesson = LESSONS["all-fives"]
    assert [lesson.position(step).scores[0] for step in range(5)] == [0, 10, 15, 25, 35]


async def test_a_newcomers_puzzle_is_from_the_computers_games_and_outlasts_a_restart(club):
    asked = await club.ana.practise("Puzzles")
    await club.restart()
    shown = await club.ana.tap(asked, "Show me")
    assert "Next puzzle" in labels(shown) and not club.sql("SELECT * FROM tables")


async def test_a_review_splits_the_match_into_play_and_luck(club):
    club.seed(3)
    await club.ana.slash("vs-bot", game="block", hands=2)
    await club.finish_off(club.ana)
    shown = await club.ana.tap(await club.ana.tap(club.board, "Review"), "Me or the tiles?")
    assert "**Mostly " in text(shown)
    first, last, *parts = map(int, re.findall(r"[-+]?\d+", text(shown)))
    assert first == 50 and last in (0, 100) and sum(parts) == last - first and shown.attachments


async def test_a_late_search_gives_way_to_a_small_one_whose_move_no_review_blames(
    club, monkeypatch
):
    monkeypatch.setattr(workers, "PATIENCE", 0)
    await club.ana.slash("vs-bot")
    await club.until_choice(club.ana)
    assert green(await club.ask_for(club.ana, "Hint"))
    assert club.table.seats[0].hurried_hints == (club.table.events,)
