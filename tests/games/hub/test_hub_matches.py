"""Mexican Train and Chicken Foot, through commands and taps."""

import json
import re

import pytest

from dominoes_engine import catalogue
from dominoes_engine.hub.events import Dealt
from dominoes_engine.tiles import DOUBLE_TWELVE
from tests.engine.playing import tiles
from tests.games.late import begin_late
from tests.members import held, items, labels, moves, seen, text

GAMES = "mexican-train", "chicken-foot"


def rig(club, *hands, boneyard="1|1 2|2 3|3"):
    def deal(match):
        return (Dealt(match.tile_set.tiles[-1], tuple(map(tiles, hands)), tiles(boneyard), 0),)

    club.dealer.rigged = deal


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_across_a_restart_and_the_lowest_total_wins(club, game):
    if game == "mexican-train":  # Chicken Foot is tapped through from start to end
        begin_late(club)
    else:
        club.seed(12)  # both its hands are short
    await club.duel(game=game, hands=2 if game == "chicken-foot" else 1)
    await club.play_out(club.ana, club.ben, restart_at=3)

    (record,) = await club.records()
    scores = catalogue.replay(record).match.scores
    winner = [club.ana, club.ben][scores.index(min(scores))]
    assert f"{winner.actor.name} wins!" in text(club.board)
    listing = await winner.slash("history")
    assert f"Won {min(scores)}–{max(scores)}" in text(listing)
    page = await winner.pick(listing, "1 ·")
    assert all(tile in text(page) for hand in record["hands"][0]["deal"] for tile in hand)
    download = await winner.tap(page, "Download")
    assert json.loads(await download.attachments[0].read()) == record

    leaders = text(await club.cy.slash("leaderboard", game=game, by="points"))
    assert f"`1` **{winner.actor.name}** · 1 win" in leaders and "point" not in leaders
    assert "Biggest hand" not in text(await winner.slash("stats"))


@pytest.mark.parametrize("game", GAMES)
async def test_eight_play_with_a_leaver_and_a_restart(club, game):
    begin_late(club, choices_left=20)
    await club.ana.slash("table", game=game, hands=1)
    assert "7 free seats" in text(club.board)
    await club.ben.tap(club.board, "Join")
    for seat in range(3, 9):
        await club.ana.pick(club.board, f"Seat {seat}: Easy")
    await club.ana.tap(club.board, "Start")
    await club.ben.tap(await club.ben.slash("resign"), "Resign")
    await club.play_out(club.ana, restart_at=0)

    (record,) = await club.records()
    played = catalogue.replay(record)
    assert len(record["players"]) == 8 and 1 not in played.winners
    assert "🏆" in text(club.board) and "Ben win" not in text(club.board)


async def test_a_tile_that_fits_two_trains_asks_which_and_a_draw_takes_no_tap(club):
    rig(club, "12|5 12|6 6|5 9|9", "8|8 7|7")
    await club.ana.slash("vs-bot", game="mexican-train")
    hand = await club.ana.tap(club.ana.hand, "12|6")
    assert "Dotty drew 1, then passed." in text(hand)
    assert "Dotty's train ends in 12, and is marked" in seen(hand)
    assert moves(await club.ana.tap(hand, "12|5")) == [
        "On the Mexican: leaves 5 open",
        "On Dotty's: leaves 5 open",
    ]
    await club.ana.tap(club.ana.hand, "On Dotty's: leaves 5 open")
    await club.ana.tap(club.ana.hand, "6|5")
    hand = await club.ana.tap(club.ana.hand, "On your train: leaves 5 open")
    assert "Blocked" in seen(hand) and "Ana: 9|9 = 18" in seen(hand)


async def test_any_hand_is_seen_and_played_within_discords_limits(club):
    everything = [str(tile) for tile in DOUBLE_TWELVE.tiles[:-1] if tile not in tiles("12|1 1|1")]
    rig(club, " ".join(everything), "12|1 1|1", boneyard="")
    await club.ana.slash("vs-bot", game="mexican-train", level="easy")
    assert len(held(club.ana.hand)) == 88
    await club.ana.tap(club.ana.hand, "12|5")
    menus = [item.options for item in items(club.ana.hand) if hasattr(item, "options")]
    assert sum(map(len, menus)) == 22 and "More" in labels(club.ana.hand)
    await club.ana.pick(club.ana.hand, "5|0")
    assert "5|0" not in held(club.ana.hand)


async def test_a_hint_names_the_trains(club):
    club.env.settle_timeout = 60
    rig(club, "12|11 12|3 5|3 5|0 1|1 2|2 4|4 6|6 7|7", "12|1 " + "9|8 " * 8)
    await club.ana.slash("vs-bot", game="mexican-train")
    hinted = await club.ask_for(club.ana, "Hint")
    assert "**12|3 on your train**" in text(hinted) and "12|11 on your train" in text(hinted)


async def test_a_foot_that_cannot_be_finished_says_why_the_hand_blocked(club):
    ana, ben = "9|3 9|1 3|0 3|2 5|3 8|4 3|3 7|6", "9|0 9|2 3|1 4|3 7|3 8|3 6|3 5|0"
    rig(club, ana, ben, boneyard="1|1")
    people = await club.duel(game="chicken-foot")
    assert "The 9|9 needs 4 more toes" in text(club.board)
    ends = ["9", "9", "9", "9", "0", "1", "2", "3", "3", "3", "4", "8", "3", "3"]
    for turn, end in enumerate(ends):
        member = people[turn % 2]
        await member.tap(member.hand, (ana, ben)[turn % 2].split()[turn // 2])
        for label in (each for each in labels(member.hand) if each.startswith(f"On the {end}")):
            await member.tap(member.hand, label)
    assert re.search(r"toes of 3\|3, so the whole pile is drawn", text(club.board))
    assert "Blocked" in seen(club.board)


async def test_a_missed_turn_is_played_and_labelled(club):
    rig(club, "12|5 5|5 5|1 0|0", "12|2 4|4 6|6")
    await club.duel(game="mexican-train", clock=30)
    await club.wait(31)
    assert "Ana ran out of time, so 12|5 was played for them" in text(club.ben.hand)
    assert "Your time ran out, so 12|5" in text(club.ana.hand)


async def test_a_hand_tells_only_what_is_new_and_in_order(club):
    rig(club, "12|1 1|4 4|5 5|6", "12|3 3|7 7|8 8|9")
    await club.duel(game="mexican-train")

    async def on_own_train(member, tile):
        await member.tap(member.hand, tile)
        if own := [label for label in labels(member.hand) if label.startswith("On your")]:
            await member.tap(member.hand, own[0])

    await on_own_train(club.ana, "12|1")
    await on_own_train(club.ben, "12|3")
    assert "You played 12|3." in text(club.ben.hand) and "Ana played" not in text(club.ben.hand)
    assert "Ben played 12|3." in text(club.ana.hand)
