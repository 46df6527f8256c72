"""Climbing from one computer to the next."""

from dominoes_bot.club.ladder import Climb
from tests.members import labels, text


async def beat(club, member):
    club.quick_deals(winner=0)
    await club.play_out(member)
    return club.board


async def test_a_win_moves_the_rating_and_offers_the_next_opponent(club):
    club.quick_deals(winner=0)
    await club.ana.slash("vs-bot", level="easy")
    result = await beat(club, club.ana)
    assert "Pip: *" in text(result) and "Ladder rating: **1114?** (+14)" in text(result)
    await club.ana.tap(result, "Next: Dotty (Medium)")
    assert [seat.level for seat in club.table.seats] == [None, "medium"]
    assert "(+31)" in text(await beat(club, club.ana))
    stats = await club.ana.slash("stats")
    assert "Ladder: **1145?**" in text(stats) and "✅ Dotty 1320\n▫️ Bones" in text(stats)
    assert stats.attachments
    assert "Dotty (Medium)" in text(await club.ana.slash("play"))


async def test_a_loss_costs_and_a_short_match_does_not_count(club):
    await club.ana.slash("vs-bot")
    await club.concede(club.ana, [club.ana])
    assert "(−9)" in text(club.board) and labels(club.board)[0] == "Rematch"
    club.quick_deals(winner=0)
    await club.ana.slash("vs-bot", target=25)
    assert "Ladder" not in text(await beat(club, club.ana))


def test_beating_the_weakest_over_and_over_levels_off():
    assert Climb.of([("easy", True)] * 300).curve[-1] < Climb.of([("expert", True)] * 25).curve[-1]
