"""The sealed shuffle, from the invitation to the check in the manual."""

import json
import re
import subprocess
import sys
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

import pytest

from dominoes_engine import BadRecord, catalogue
from tests.members import seen, text

MANUAL = Path(__file__).parents[2] / "docs" / "shuffle.md"


def passes_the_manuals_check(record):
    code = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1]
    assert len(code.splitlines()) <= 10
    ran = subprocess.run(
        [sys.executable, "-I", "-S", "-c", code], input=json.dumps(record).encode()
    )
    return ran.returncode == 0


async def test_the_seal_comes_first_and_the_secret_only_with_the_result(club, caplog):
    await club.shuffle_for_real()
    await club.ana.slash("challenge", opponent=club.ben, hands=2, game="block")
    before = await club.ben.tap(await club.ben.tap(club.board, "Rules"), "Shuffle")
    sealed = re.search(r"Seal: `(\w+)`", text(before))[1]
    assert sealed[:8] not in text(club.board)
    await club.ben.tap(club.board, "Accept")
    secret, people = club.table.shuffle.secret, (club.ana, club.ben)
    proof = await club.ben.tap(await club.ben.tap(club.ben.hand, "More"), "Shuffle")
    await club.ben.tap(club.ben.hand, "Back")
    assert sealed in text(proof)
    await club.restart()
    while club.in_use():
        assert not any(secret in seen(each) for member in people for each in member.sees())
        await club.step(people)
    assert secret in text(
        await club.ben.tap(await club.ben.pick(await club.ben.slash("history"), "1"), "Shuffle")
    )
    assert secret not in caplog.text
    (record,) = await club.records()
    assert sha256(secret.encode()).hexdigest().startswith(sealed)
    salts = record["shuffle"]["salts"]
    assert len(set(salts)) == len(record["hands"]) and "0" not in salts
    assert catalogue.replay(record).winners and passes_the_manuals_check(record)


async def test_the_seal_of_a_game_that_deals_at_once_can_be_had_beforehand(club):
    await club.shuffle_for_real()
    await club.ana.slash("vs-bot")
    proof = await club.ana.tap(await club.ana.tap(club.ana.hand, "More"), "Shuffle")
    current, following = re.findall(r"`(\w{64})`", text(proof))
    assert current == club.table.shuffle.seal
    await club.ana.tap(await club.ana.slash("vs-bot"), "Resume")
    await club.ana.tap(await club.ana.slash("vs-bot"), "Start a new game")
    assert following == club.table.shuffle.seal
    await club.ana.slash("vs-bot", game="all-fives")
    assert following != club.table.shuffle.seal


@pytest.mark.parametrize("game", ["draw", "cut-throat", "chicken-foot"])
async def test_a_record_that_does_not_follow_from_its_shuffle_is_refused(club, game):
    await club.shuffle_for_real()
    await club.ana.slash("vs-bot", game=game)
    await club.concede(club.ana, [club.ana])
    (record,) = await club.records()
    assert catalogue.replay(record).winners and passes_the_manuals_check(record)

    swapped, turned, other, short = (deepcopy(record) for _ in range(4))
    one, two, *_ = swapped["hands"][0]["deal"]
    one[0], two[0] = two[0], one[0]
    turned["hands"][0]["boneyard"].reverse()
    other["shuffle"]["secret"] += "0"
    short["shuffle"]["salts"] = []
    for forged, why in (
        (swapped, "hand 1: the deal to seat 0 does not follow"),
        *([(turned, "the boneyard does not follow")] if turned != record else []),
        (other, "shuffle: the seal is not"),
        (short, "only 0 salts"),
    ):
        with pytest.raises(BadRecord, match=why):
            catalogue.replay(forged)
        assert not passes_the_manuals_check(forged)
