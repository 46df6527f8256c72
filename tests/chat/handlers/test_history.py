"""History, hints and reviews."""

import json
import re

from dominoes_engine import SET, catalogue
from tests.members import labels, seen, text


async def test_history_steps_through_a_match_with_open_hands_and_downloads_it(club):
    await club.ana.slash("vs-bot", target=25)
    await club.finish_off(club.ana)
    listing = await club.ana.slash("history")
    page = await club.ana.pick(listing, "1 ·")
    assert "Hand 1 · Move 0" in text(page)
    assert "Previous" not in labels(page)

    download = await club.ana.tap(page, "Download")
    saved = json.loads(await download.attachments[0].read())
    assert catalogue.replay(saved).winner is not None
    assert all(tile in page.attachments[0].description for tile in saved["hands"][0]["deal"][1])

    page = await club.ana.tap(page, "Next")
    assert f"started with {saved['hands'][0]['moves'][0].split()[2]}" in text(page)
    while "Hand after" in labels(page):
        page = await club.ana.tap(page, "Hand after")
    assert "scores" in seen(page)
    assert "Next" not in labels(page)


async def test_a_hint_names_a_legal_move_and_marks_the_match(club):
    await club.ana.slash("vs-bot", target=25)
    while "Hint" not in labels(club.ana.hand):
        await club.step([club.ana])
    hinted = await club.ask_for(club.ana, "Hint")
    assert re.search(r"💡 .*\*\*(\d\|\d.*)\*\*", text(hinted))[1] == labels(hinted)[0]
    await club.step([club.ana])
    await club.restart()
    await club.finish_off(club.ana)
    assert (await club.stored(1)).assisted


async def test_there_are_no_hints_between_people(club):
    first, _ = await club.duel()
    assert "Hint" not in labels(first.hand, enabled=False)


async def test_the_expert_plays_and_a_review_is_private(club):
    await club.ana.slash("vs-bot", level="expert", hands=1)
    await club.play_out(club.ana)
    assert "don't have a seat" in text(await club.ben.tap(club.board, "Review"))
    review = await club.ana.tap(club.board, "Review")
    assert review.flags.ephemeral
    assert "🏆" in text(club.board)


async def test_a_review_gives_the_position_the_better_move_its_worth_and_why(club):
    await club.ana.slash("vs-bot", level="easy", game="all-fives", target=100)
    await club.finish_off(club.ana)
    review = await club.ana.tap(club.board, "Review")
    assert "Accuracy" in text(review) and not review.attachments
    headings = re.findall(r"`\d` (Hand \d+: \d\|\d.* cost about \d+%)", text(review))
    assert len(headings) == 3
    await club.restart()
    for label, heading in zip(("Show me", "Next", "Next"), headings, strict=True):
        page = await club.ana.tap(club.ana.again(review), label)
        assert page.id == review.id and len(page.attachments) == 1
        assert re.search(rf"{re.escape(heading)}.*\n.*\*\*\d\|\d.*\*\*.* \d\|\d", text(page))


async def test_a_review_of_a_match_without_a_choice_finds_nothing_to_change(club):
    await club.mod.slash("settings", hand_size=1, target=25)
    club.dealer.rigged = one_tile_each
    await club.ana.slash("vs-bot")
    await club.play_out(club.ana)
    review = await club.ana.tap(club.board, "Review")
    assert "no choice to make" in text(review) and "Show me" not in labels(review)


def one_tile_each(match):
    """Ana goes out with the forced lead."""
    return match.deal_these([SET[-1:], SET[-2:-1]], SET[:-2])


async def test_one_person_has_one_costly_request_at_a_time(club):
    await club.finish(club.ana, club.ben)
    with club.bot.services.admission.one_costly(club.ana.id):
        assert "still working" in text(await club.ana.tap(club.board, "Review"))
        assert "Gave up" in text(await club.ben.slash("history"))
        assert "Accept" in labels(await club.ana.slash("challenge", opponent=club.cy))
    assert "Won" in text(await club.ana.slash("history"))
