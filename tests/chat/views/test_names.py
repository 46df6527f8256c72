"""What people are called."""

import pytest

from dominoes_bot.chat.views.names import names_of
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.model.seat import Person
from tests.members import text


async def play(club, one, other):
    await one.slash("challenge", opponent=other)
    await other.tap(club.board, "Accept")


async def test_names_that_clash_get_their_user_names(club):
    lee, fox = club.member("sam_lee", nick="Sam"), club.member("sam.fox", nick="sam")
    await club.finish(lee, fox)
    assert "Sam (sam\\_lee) wins!**\nsam (sam.fox) resigned." in text(club.board)
    assert "**sam (sam.fox)**" in text(await club.ana.slash("leaderboard"))


async def test_a_member_called_bot_is_told_from_the_computer(club):
    await club.member("roberta", nick="Dotty").slash("vs-bot")
    assert "Dotty (roberta)" in text(club.board)


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800\u2800", "\u200d\ufe0f", "\u115f\u1160", "\u0301"]
)
async def test_a_nickname_with_no_ink_gives_way_to_the_user_name(club, blank):
    challenge = await club.member("ghost", nick=blank).slash("challenge", opponent=club.ben)
    assert "**ghost** challenges" in text(challenge)


async def test_alt_text_has_no_escapes(club):
    await play(club, club.member("sam_lee"), club.ben)
    assert "sam_lee" in club.board.attachments[0].description


async def test_a_new_nickname_reaches_the_leaderboard_and_a_live_table(club):
    await club.finish(club.ana, club.ben)
    await club.ana.slash("challenge", opponent=club.cy)
    club.env.backend.get_member(club.server.id, club.ana.id).nick = "Anita"
    assert "**Anita** (you)" in text(await club.ana.slash("leaderboard"))
    assert "**Anita** challenges" in text(club.board)


async def test_names_that_the_font_lacks_are_told_apart_in_the_picture_by_user_name(club):
    await play(club, club.member("layla", nick="ليلى"), club.member("wei", nick="李伟"))
    assert table_info(club.table).labels == ("layla", "wei")
    assert "李伟" in club.board.attachments[0].description


def test_someone_listed_twice_is_not_told_apart_from_themselves():
    lia, other_lia, erased = Person(1, "Lia", "lia"), Person(2, "Lia", "lia2"), Person(None, None)
    assert names_of([lia, lia]) == ["Lia", "Lia"]
    assert names_of([lia, lia, other_lia]) == ["Lia (lia)", "Lia (lia)", "Lia (lia2)"]
    assert names_of([erased, erased]) == ["Former player (1)", "Former player (2)"]
