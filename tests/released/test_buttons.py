"""Old messages keep their ids for ever, so each must go on doing what it did."""

import json
from itertools import chain, count
from random import Random

import pytest

from dominoes_engine.pastimes import Concentration, concentration
from tests.members import seen, text
from tests.released.files import MESSAGES, TABLES

# Who presses what, and words that must then be on their screen. Each list runs in order.
PRESSES = {
    "a live table": [
        ("Flo", "hand:38", "Your turn|to play"),
        ("Di", "hand:54:2", "Your turn"),
        ("Sam", "focus:39:3:0", "Which end for 5"),
        ("Di", "hint:54:2", "💡"),
        ("Hal", "move:56:1:1", "Trick 10"),
        ("Hal", "next:55:11", "Your turn"),
        ("Mod", "return:65", "Cy"),
        ("Flo", "resign:46", "resigned"),
        ("Mod", "close:42", "closed"),
        ("Hal", "resume:57", "0 of 28"),
        ("Hal", "announce:78", "0 of 28"),
    ],
    "a lobby": [
        ("Mod", "join:66", "`2` Mod"),
        ("Mod", "join:71:1", "`2` Mod"),
        ("Flo", "computer:67:1:easy", "Easy"),
        ("Flo", "leave:68", "Flo called it off"),
        ("Ben", "start:74", "takes the trick"),
        ("Di", "terms:77", "first to 25"),
        ("Di", "accept:77", "Your turn|to play"),
    ],
    "a refusal": [("Di", "decline:77", "Di declined")],
    "a withdrawal": [("Cy", "withdraw:77", "Cy called it off")],
    "a finished table": [
        ("Ana", "rematch:5", "wants a rematch"),
        ("Ben", "share:19", "shared a result"),
        ("Ana", "history:1", "`11`"),
        ("Ana", "step:8:0", "All Fives to 25 · Hand 1 · Move 0"),
        ("Ana", "step:16:1:1", "Hand 1 · Move 1"),
        ("Ana", "download:16", "the record"),
        ("Ana", "review:8", "Accuracy|no choice"),
    ],
    "the club": [
        ("Ana", "leaderboard:0:wins:block::people", "**Ana** (you) · 1 win, 0 losses"),
        ("Ana", "leaderboard:0:wins:math::people", "**Ben** · no mistakes · 0:07"),
        ("Ana", "bests:20", "**Ben** · 10 turns"),
        ("Ana", "rules:jamaican", "first to 6"),
        ("Mod", "set:game:block", "Block dominoes to 100"),
        ("Mod", "set:language:es", "Default game"),
        ("Cy", "prefer:text_mode:1", "Text mode is **on**"),
        ("Cy", "me", "Turn pings are **off**"),
        ("Cy", "forget", "cannot be undone"),
        ("Cy", "erase", "forgotten"),
    ],
}
WITH_INPUT = {"type", "write", "channels"}
TO_FINISH = [n for n, each in TABLES.items() if each["stage"] == "playing" and n not in (55, 65)]


def offered(message):
    return [*message["buttons"].values(), *message["menus"], *chain(*message["menus"].values())]


def test_every_verb_that_was_sent_is_pressed_here():
    sent = {action.split(":")[0] for message in MESSAGES for action in offered(message)}
    pressed = {action.split(":")[0] for each in PRESSES.values() for _, action, _ in each}
    assert sent - {"menu"} == (pressed | WITH_INPUT) - {"write"}


@pytest.mark.parametrize("place", PRESSES)
async def test_an_old_button_does_what_it_did(old, place):
    for name, action, expected in PRESSES[place]:
        before = set(map(seen, old.people[name].sees()))
        answer = seen(await old.press(name, action))
        news = "\n".join({answer, *set(map(seen, old.people[name].sees())) - before})
        assert any(words in news for words in expected.split("|")), action


async def test_an_old_box_takes_a_typed_answer(old):
    mod, (message, _) = old.people["Mod"].actor, old.offer("Mod", "type:64:1")
    box = await mod.click(message, label="Old")
    assert '"write:64:1"' in json.dumps(box.modal)
    await mod.submit_modal(box, {"text": "5 + 5 = 10"})
    assert "Right!" in text(old.people["Mod"].again(message))


async def test_an_old_menu_of_channels_limits_where_games_start(old):
    games, (message, _) = old.club.server.create_text_channel("games"), old.offer("Mod", "channels")
    await old.club.mod.actor.select(message, [games], custom_id="channels")
    assert games.mention in text(await old.club.ana.slash("vs-bot"))


@pytest.mark.parametrize("direct", [False, True])
async def test_games_begun_before_the_upgrade_finish_from_their_old_buttons(old, direct):
    rng = Random(0)
    await old.press_like("Mod", "resign:65")  # or its clock would run out meanwhile
    for number in (each for each in TO_FINISH if TABLES[each]["direct"] == direct):
        names, table = TABLES[number]["seats"], old.club.live(number)
        moves = [list(map(str, table.game.moves(seat))) for seat in table.awaited]
        assert moves == TABLES[number]["moves"]
        presses = count()
        while table := old.club.live(number):
            game = table.game
            if next(presses) == 2 and not isinstance(game, Concentration):
                await old.club.skip_ahead(number)
                continue
            if game.needs_deal:
                seat = next(seat for seat in table.present if not table.seats[seat].ready)
                answer = await old.press_like(names[seat], f"next:{number}:{table.turn}")
                continue
            seat, choice = table.awaited[0], 0
            if isinstance(game, Concentration):
                best = concentration.choose(game.view(seat), "expert", rng)
                choice = game.moves(seat).index(best)
            answer = await old.press_like(names[seat], f"move:{number}:{table.turn}:{choice}")
        assert {"Rematch", "Play again"} & answer, number
