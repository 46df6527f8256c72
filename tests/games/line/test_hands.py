"""The private hand: one tap a move, wrong taps, and what stays hidden."""

import json
import logging
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_bot.chat.views import hand as private
from dominoes_bot.chat.views import table as views
from dominoes_bot.games import KINDS
from dominoes_bot.games.line import view as line_view
from dominoes_bot.model.seat import Person, Seat
from dominoes_bot.model.table import Setup
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import play, seating
from dominoes_engine import SET, Tile
from dominoes_engine.line import GAMES, Draw, Match
from tests.members import buttons, held, labels, moves, seen, text

DRAW = GAMES["draw"]


def rig(club, *hands):
    """Deal these hands, with the rest of the set in the boneyard from 0|0 up."""
    dealt = [tuple(map(Tile.parse, hand.split())) for hand in hands]
    boneyard = tuple(tile for tile in SET if all(tile not in hand for hand in dealt))
    club.dealer.rigged = lambda match: match.deal_these(dealt, boneyard)


async def test_one_tap_plays_and_the_other_hand_and_the_board_follow(club):
    first, second = await club.duel()
    tile = moves(first.hand)[0]
    assert not moves(second.hand)
    assert "Refresh" in labels(second.hand)

    await first.tap(first.hand, tile)

    assert tile not in held(first.hand)
    for message in (second.hand, club.board):
        assert f"{first.actor.name} played {tile}" in text(message)
    assert "Your turn" in seen(second.hand)
    assert len(first.private()) == len(second.private()) == 1
    assert "Open ends: Left" in club.board.attachments[0].description


async def test_a_tile_that_fits_two_ends_asks_which_and_can_be_backed_out_of(club):
    rig(club, "5|5 5|2 6|0 6|1 6|3 6|4 4|3", "5|1 2|1 1|0 1|1 3|1 4|1 0|0")
    await club.duel()
    await club.ben.tap(club.ben.hand, "5|1")
    await club.ana.tap(club.ana.hand, "5|2")  # only the 5 takes it

    await club.ben.tap(club.ben.hand, "2|1")
    assert labels(club.ben.hand) == [
        "On the 2: leaves 1 and 1 open",
        "On the 1: leaves 2 and 2 open",
        "Back",
    ]
    await club.ben.tap(club.ben.hand, "Back")
    assert len(held(club.ben.hand)) == 6
    await club.ben.tap(club.ben.hand, "2|1")
    await club.ben.tap(club.ben.hand, "On the 1: leaves 2 and 2 open")
    assert "Left 2, Right 2" in club.board.attachments[0].description


async def test_all_fives_shows_the_count_what_each_end_scores_and_the_score(club):
    rig(club, "5|5 5|2 6|0 6|1 6|3 6|4 4|3", "5|1 2|1 1|0 1|1 3|1 4|1 0|0")
    await club.duel(game="all-fives")
    assert "Ana started with 5|5, the highest double. **+10**" in text(club.board)
    await club.ben.tap(club.ben.hand, "5|1")
    assert "ends: 11" in seen(club.board)
    await club.ana.tap(club.ana.hand, "5|2")
    await club.ben.tap(club.ben.hand, "2|1")
    assert labels(club.ben.hand)[0] == "On the 2: the ends make 2"
    await club.ben.tap(club.ben.hand, "Back")
    await club.ben.tap(club.ben.hand, "3|1")
    assert "Ben played 3|1. **+5**" in text(club.ana.hand)


async def test_a_long_draw_is_one_tap_and_a_hand_of_21_tiles_can_be_played(club):
    # Ana holds every 6 but 6|5, which lies last in the boneyard.
    rig(club, "6|6 6|0 6|1 6|2 6|3 6|4 5|5", "0|0 1|0 1|1 2|0 2|1 2|2 3|0")
    await club.duel()
    await club.ben.tap(club.ben.hand, "Draw")
    assert "Ben drew 14, then played 6|5." in text(club.board)
    assert re.search(r"You drew .*, and 6\|5, and played the last", text(club.ben.hand))
    assert len(held(club.ben.hand)) == 20
    await club.ben.tap(await club.ben.slash("resign"), "Resign")

    rig(club, "6|6 6|0 6|1 6|2 6|3 6|4 6|5", "0|0 1|0 1|1 2|0 2|1 2|2 3|0")
    await club.duel()
    await club.ben.tap(club.ben.hand, "Draw")
    assert "Ben drew 14, then passed." in text(club.board)
    await club.restart()
    await club.ana.tap(club.ana.hand, "6|0")
    await club.ben.tap(club.ben.hand, "Refresh")
    assert len(held(club.ben.hand)) == 21
    assert moves(club.ben.hand) == ["5|0", "4|0", "3|0", "2|0", "1|0", "0|0"]
    await club.play_out(club.ana, club.ben)


async def test_the_biggest_hand_that_house_rules_allow_still_fits_a_message(club):
    await club.mod.slash("settings", hand_size=2)
    rig(club, "6|6 5|5", "0|0 1|0")
    (dealt,) = club.dealer.rigged(Match(DRAW.house(hand_size=2)))
    sixes_last = tuple(sorted(dealt.boneyard, key=lambda tile: 6 in tile))
    club.dealer.rigged = lambda match: match.deal_these(dealt.hands, sixes_last)
    await club.duel()
    await club.ben.tap(club.ben.hand, "Draw")
    assert len(held(club.ben.hand)) == 20

    table = club.table
    everything = tuple(tile for tile in SET if tile not in ((6, 6), (6, 0), (5, 5)))
    hand = replace(table.game.hand, held=(((5, 5),), everything), turn=1)
    rows = private.hand(replace(table, state=replace(table.game, hand=hand)), 1).rows
    playable = {str(tile) for tile in everything if 6 in tile or 0 in tile}
    assert {button.label for row in rows for button in row} == {*playable, "More"}


async def test_the_end_of_a_hand_shows_the_arithmetic_and_waits_for_both(club):
    await club.mod.slash("settings")
    rig(club, "6|6 2|1", "5|4 3|3")
    await club.mod.choose(club.mod.private()[-1], "block")
    await club.mod.slash("settings", hand_size=2)
    await club.duel()
    for message in (club.board, club.ana.hand):
        assert "Nobody can play. The fewest dots win." in text(message)
        assert "Ben: 5|4, 3|3 = 15\nAna scores 15 − 3 = 12" in seen(message)

    rig(club, "6|6 2|1", "6|4 3|3")
    await club.ana.tap(club.board, "Next hand")
    assert "Waiting for Ben" in text(club.board)
    assert labels(club.ana.hand) == ["Refresh", "More"]
    await club.ben.tap(club.ben.hand, "Next hand")
    assert "Hand 2" in text(club.board)
    last = await club.ana.tap(await club.ana.tap(club.ana.hand, "More"), "Last hand")
    assert "Ana scores 15 − 3 = 12" in seen(last)


async def test_a_locked_line_warns_that_the_boneyard_must_be_drawn(club):
    def locks(match):
        while match.to_act and not match.public().line.locked:
            match = match.play(
                *(match.forced or (match.to_act[0], match.moves(match.to_act[0])[0]))
            )
        return match.to_act and match.moves(match.to_act[0]) == (Draw(),)

    club.seed_until(DRAW, 2, locks)
    await club.duel()
    while "🔒" not in text(club.board):
        assert "Hand 1" in text(club.board)
        await club.step([club.ana, club.ben])
    assert re.search(r"so \w+ must draw the whole pile \(\d+\)", text(club.board))


async def test_a_double_tap_plays_once(club):
    await club.ana.slash("vs-bot")
    before = club.ana.hand
    await club.ana.tap(before, moves(before)[0])
    state = club.table.state

    answer = await club.click_as_it_was(club.ana, before, moves(before)[0])

    assert club.table.state is state
    assert "did nothing" in answer.content
    assert held(answer) == list(map(str, state.view(0).hand))


async def test_a_second_hand_takes_the_place_of_the_first(club):
    first, _ = await club.duel()
    newer = await first.tap(club.board, "My hand")
    assert [each.id for each in first.private()] == [newer.id]
    newest = await first.slash("hand")
    assert [each.id for each in first.private()] == [newest.id]


async def test_an_old_hand_changes_nothing_and_becomes_the_current_one(club):
    first, second = await club.duel()
    old = first.hand
    await club.restart()  # which leaves the bot no way to take it down
    await first.tap(club.board, "My hand")
    await first.move()
    state = club.table.state

    refreshed = await first.tap(old, moves(old)[0])
    assert club.table.state is state
    assert (refreshed.id, moves(refreshed)) == (old.id, [])
    await second.tap(second.hand, "Refresh")
    await second.move()
    assert moves(first.again(old))


async def test_only_a_moves_id_changes_from_turn_to_turn(club):
    first, second = await club.duel()
    ids = set()
    while not club.table.game.results:
        for member in (first, second):
            ids |= {
                (b.label, b.custom_id)
                for b in buttons(member.hand)
                if b.label in ("Refresh", "Back")
            }
        await club.step([first, second])
    assert len(ids) == len(dict(ids)) > 0


async def test_a_button_from_a_finished_game_shows_the_result(club):
    first, second = await club.duel()
    old = first.hand
    await club.restart()
    await second.tap(await second.slash("resign"), "Resign")
    await club.restart()
    assert "resigned" in text(await first.tap(old, moves(old)[0]))


async def test_a_bystander_gets_no_hand(club):
    await club.duel()
    answer = await club.cy.tap(club.board, "My hand")
    assert answer.flags.ephemeral
    assert "don't have a seat" in text(answer)


@pytest.mark.parametrize("minutes", [16, 120])
async def test_a_hand_still_plays_long_after_its_token_died(club, minutes):
    first, second = await club.duel(clock=0)
    await club.wait(minutes * 60)
    tile = moves(first.hand)[0]
    await first.tap(first.hand, tile)

    assert f"played {tile}" in text(club.board)
    assert len([message for message in club.public() if message.attachments]) == 1
    (reminder,) = club.reminders()
    assert club.pinged(reminder) == [second.id]
    assert moves(await second.tap(reminder, "My hand"))


async def test_no_tile_reaches_another_seat_a_button_id_or_the_log(club, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("discord").setLevel(logging.WARNING)  # as `run` does
    people = await club.seat_four(game="partners")
    while not club.table.game.results:
        game = club.table.game
        for seat, member in enumerate(people):
            hidden = {t for other in range(4) if other != seat for t in game.view(other).hand}
            for message in member.sees():
                alts = [attachment.description for attachment in message.attachments]
                shown = json.dumps([text(message), alts, labels(message, enabled=False)])
                assert not {Tile.parse(t) for t in re.findall(r"\d\|\d", shown)} & hidden
                assert all(re.fullmatch(r"[a-z]+(:\d+)+", b.custom_id) for b in buttons(message))
        await club.step(people)

    # Only a failure is logged, so cause the two whose errors could name tiles.
    club.expects_errors = True
    monkeypatch.setattr(line_view, "draw_reveal", lambda *_: Tile.parse(f"{game.view(0)}"))
    await club.ana.slash("board")
    club.sql("UPDATE events SET data = '[' || data WHERE number = 0")
    await club.restart()
    assert "could not be drawn" in caplog.text and "cannot be read" in caplog.text
    assert not re.search(r"\d\|\d|\[\d,\d\]|Tile\(|View\(", caplog.text)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(sorted(GAMES)), st.integers(0, 10**6), st.integers(0, 10))
def test_swapping_hidden_tiles_changes_no_message_or_picture(game, seed, turns):
    rng, setup = Random(seed), Setup(KINDS[game], GAMES[game], 180)
    players = rng.choice(setup.kind.players)
    guests = [Seat(Person(n + 1, f"Guest{n}"), ready=True) for n in range(1, players)]
    table = seating.draft(Venue(1, 1), setup, Person(1, "Host"), guests, 0)
    match = setup.start(players)
    match = match.fold(match.deal(rng))
    for _ in range(turns):
        after = match.play(match.to_act[0], rng.choice(match.moves(match.to_act[0])))
        match = after if after.to_act else match
    table = replace(play.begin(table, 0), state=match)

    hand = match.hand
    unseen = [tile for held in (*hand.held[1:], hand.boneyard) for tile in held]
    rng.shuffle(unseen)
    others = [tuple(unseen.pop() for _ in held) for held in hand.held[1:]]
    hand = replace(hand, held=(hand.held[0], *others), boneyard=tuple(unseen))
    swapped = replace(table, state=replace(match, hand=hand))

    assert views.board(swapped) == views.board(table)
    assert private.hand(swapped, 0) == private.hand(table, 0)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**x** @everyone", "\\*\\*x\\*\\* @\u200beveryone"),
        ("[a](http://b.c) <@1>", "\\[a\\](http\\://b.c) \\<@\u200b1\\>"),
        ("'; DROP TABLE seats;--", "'; DROP TABLE seats;--"),
        ("{name} ||y||", "{name} \\|\\|y\\|\\|"),
        ("\u202eمريم", "\u2068مريم\u2069"),
        ("美咲 👩‍👧", "美咲 👩‍👧"),
        ("\u200b", "odd"),
    ],
)
async def test_a_name_is_only_ever_text(club, name, shown):
    odd = club.member("odd", nick=name)
    challenge = await odd.slash("challenge", opponent=club.ben)
    assert f"**{shown}** challenges" in challenge.content
    assert not challenge.mention_everyone
    await club.ben.tap(challenge, "Accept")
    await club.restart()
    assert f"**{shown}** to play" in text(club.board)
    assert club.board.attachments
