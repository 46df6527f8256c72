"""A night's table and its title follow from the results that are not void."""

import json
import re
import shutil
from importlib.resources import files

from dominoes_bot.features.nights.store import NightStore
from dominoes_bot.games import KINDS
from tests.features.nights.evening import Evening, name
from tests.features.nights.test_nights import calls, confirm, night
from tests.members import moves, seen, text
from tests.postgres import on_both
from tests.released.files import LATER
from tests.standin.stored import opened

THREE = "2|1"


async def resign_19_down(evening, loser, winner):
    """The winner takes the first hand of two, and the loser gives up during the second."""
    await evening.deal(winner, "4|4 4|3 3|1")
    await evening.go_out(winner)
    evening.club.dealer.rigged = None
    await evening.club.concede(loser, [winner, loser])


async def win_both_hands(evening, winner, rest):
    loser = next(each for each in evening.match_of(winner) if each is not winner)
    await evening.deal(winner, rest)
    await evening.go_out(winner)
    for member in (winner, loser):
        await member.tap(member.hand, "Next hand")
    await evening.go_out(winner)


async def round_robin_of_three(club):
    """A beats B by 6, B beats C by 6, and A resigns to C when 19 behind."""
    evening = await Evening.begun(club, 3, format="round-robin", hands=2)
    ((a, b),) = evening.matches
    await win_both_hands(evening, a, THREE)
    (c,) = (each for each in evening.matches[0] if each not in (a, b))
    for _ in range(2):
        if b in evening.matches[0]:
            await win_both_hands(evening, b, THREE)
        else:
            await resign_19_down(evening, a, c)
    return evening, (a, b, c)


def store_as_version_1_1_did(club):
    """It kept a resigned match as a walkover, and knew none of the newer fields."""
    [(state,)] = club.sql("SELECT state FROM nights")
    state = json.loads(state)
    del state["orphaned"], state["void_at_the_end"]
    resigned = club.sql("SELECT ticket FROM tables WHERE ending = 'resignation'")
    for fixture in (each for round_ in state["rounds"] for each in round_):
        fixture.pop("struck", None)
        if (fixture.get("ticket"),) in resigned:
            fixture.update(how="forfeit", scores=[])
    club.sql(f"UPDATE nights SET state = '{json.dumps(state)}'")


async def to_the_final(club, **options):
    evening = await Evening.begun(club, 4, **options)
    finalists, numbers = await evening.win_round()
    return evening, finalists, numbers


@on_both
async def test_a_resigned_match_keeps_its_score_and_so_decides_a_round_robin(club):
    evening, (a, b, c) = await round_robin_of_three(club)
    assert f"**{name(c)}** is tonight's champion" in evening.card
    table = await evening.standings()
    assert table.index(name(c)) < table.index(name(b)) < table.index(name(a))
    assert await evening.titled(a, b, c) == [c]

    store_as_version_1_1_did(club)
    await club.run(club.bot.store.recounts.everything())
    assert await evening.standings() == table
    assert await evening.titled(a, b, c) == [c]


async def test_a_final_won_by_resignation_has_its_score_and_gives_the_title(club):
    evening = await Evening.begun(club, 3, hands=2)
    await evening.forfeit(evening.matches[0][0])
    ((winner, loser),) = evening.matches
    await resign_19_down(evening, loser, winner)
    assert f"**{name(winner)}** v {name(loser)} · 19–0" in await evening.standings()
    assert await evening.titled(winner, loser) == [winner]


async def test_a_bar_ends_the_final_at_once_and_the_rival_is_crowned(club):
    evening, (cheat, rival), _ = await to_the_final(club)
    await evening.deal(cheat)
    await cheat.move()
    await evening.bar(cheat)
    assert not moves(cheat.hand) and not club.in_use()
    assert f"{name(cheat)} was taken out of the tournament." in text(cheat.hand)
    assert f"**{name(rival)}** is tonight's champion" in evening.card
    await evening.bar(cheat, "Readmit")
    assert await evening.titled(cheat, rival) == [rival]


async def test_a_bar_that_a_kill_kept_from_the_night_reaches_it_at_the_next_start(club):
    evening, (cheat, rival), _ = await to_the_final(club)
    await evening.deal(cheat)
    club.sql(f"UPDATE players SET sanction = 'barred' WHERE user_id = {cheat.id}")
    await club.restart()
    assert f"**{name(rival)}** is tonight's champion" in evening.card


async def test_a_substitute_named_during_the_final_is_not_crowned(club):
    evening, (winner, _loser), _ = await to_the_final(club)
    await evening.deal(winner)
    await club.cy.name(await evening.manage(winner), club.ana)
    await evening.go_out(winner)
    assert f"**{name(winner)}** is tonight's champion" in evening.card
    assert "Ana" not in seen(night(club)) + await evening.standings()
    assert await evening.titled(winner, club.ana) == [winner]


async def test_a_partner_who_left_the_final_does_not_share_its_title(club):
    evening = await Evening.begun(club, 6, game="partners")
    await evening.win_round()
    ((winner, _, leaver, _),) = evening.matches
    await evening.deal(winner)
    await leaver.tap(await leaver.slash("resign"), "Resign")
    await evening.go_out(winner)
    assert f"**{name(winner)}** is tonight's champion" in evening.card
    assert await evening.titled(winner, leaver) == [winner]


async def test_someone_barred_gets_no_title_from_their_substitutes_walkover(club):
    evening = await Evening.begun(club, 4)
    (cheat, _), (rival, _) = evening.matches
    await evening.win(cheat)
    await evening.bar(cheat)
    await club.cy.name(await evening.manage(cheat), club.ana)
    await evening.win(rival)
    await evening.forfeit(rival)
    assert "**Ana** is tonight's champion" in evening.card and "no title" in evening.card
    await evening.bar(cheat, "Readmit")
    assert await evening.titled(cheat, rival, club.ana) == []


async def test_whoever_withdraws_after_winning_every_swiss_round_is_still_first(club):
    evening, (best, _second), _ = await to_the_final(club, format="swiss")
    await evening.win(best)
    await confirm(best, await best.tap(night(club), "Standings"), "Withdraw")
    await evening.win_round()
    assert f"`1` **{name(best)}** · 2 wins, 0 losses" in await evening.standings()
    assert await evening.titled(best) == [best]


async def test_a_leader_who_is_barred_has_no_place_even_in_a_night_stored_by_version_1_1(club):
    evening, (cheat, _second), _ = await to_the_final(club, format="swiss")
    await evening.win(cheat)
    await evening.bar(cheat)
    await evening.win_round()
    table = await evening.standings()
    assert f"`–` **{name(cheat)}**" in table and name(cheat) not in evening.card

    store_as_version_1_1_did(club)
    club.sql("UPDATE entrants SET barred = FALSE")
    migration = files("dominoes_migrations").joinpath("0012_honours.sql").read_text()
    club.sql(migration[migration.index("UPDATE entrants") :].split(";")[0])
    await evening.bar(cheat, "Readmit")
    assert await evening.standings() == table


async def test_when_neither_side_of_a_semi_final_comes_neither_has_a_win_or_a_place(club):
    evening = await Evening.begun(club, 4)
    (winner, loser), absent = evening.matches
    await evening.win(winner)
    await club.wait(181)
    card = seen(club.board)
    assert f"`1` {name(winner)} · 1 win, 0 losses" in card.replace("*", "")
    assert name(loser) in card and not any(name(each) in card for each in absent)
    assert "both forfeit" in await evening.standings()
    assert await evening.titled(winner) == [winner]


async def test_a_bracket_keeps_its_shape_when_half_of_it_stays_away(club):
    evening = await Evening.begun(club, 8)
    (winner, _), (other, _), *_ = evening.matches
    await evening.win(winner)
    await evening.win(other)
    await club.wait(181)
    assert "Semi-finals" in seen(night(club)) and len(calls(club)) == 1
    await evening.win(winner)
    assert f"**{name(winner)}** is tonight's champion" in evening.card


async def test_a_night_that_nobody_comes_to_has_no_winner(club):
    await Evening.begun(club, 4)
    await club.wait(181)
    assert "no winner" in text(night(club)) and not club.in_use()


async def test_voiding_any_win_of_the_champions_takes_the_title_until_it_is_restored(club):
    evening, (winner, loser), (semi_final, other_semi_final) = await to_the_final(club)
    final = await evening.win(winner)
    for number in (final, semi_final):
        await evening.void(number)
        assert "nobody holds its title" in evening.card and "voided" in await evening.standings()
        assert await evening.titled(winner, loser) == []
        await evening.void(number, "Restore")
        assert f"**{name(winner)}** is tonight's champion" in evening.card
    await evening.void(other_semi_final)
    assert await evening.titled(winner, loser) == [winner]


async def test_a_leagues_table_follows_a_void_and_nobody_inherits_its_title(club):
    evening, (best, second), _ = await to_the_final(club, format="swiss")
    decider = await evening.win(best)
    await evening.win_round()
    await evening.void(decider)
    table = await evening.standings()
    assert all(f"**{name(each)}** · 1 win, 0 losses" in table for each in (best, second))
    assert await evening.titled(best, second) == []


async def test_a_win_that_is_voided_before_a_league_ends_is_simply_left_out(club):
    evening, (best, _second), (first_win, _) = await to_the_final(club, format="swiss")
    await evening.void(await evening.win(best))
    await evening.void(first_win)
    await evening.win_round()
    assert f"**{name(best)}** · 0 wins, 0 losses" in await evening.standings()
    assert "tonight's champion" in evening.card and name(best) not in evening.card


async def test_walkovers_alone_give_no_title_which_is_said_before_and_after(club):
    await club.cy.slash("night")
    assert "A title needs a match won by playing" in text(night(club))
    evening = await Evening.begun(club, 3)
    await evening.forfeit(evening.matches[0][0])
    ((winner, loser),) = evening.matches
    await evening.forfeit(winner)
    assert "won no match by playing" in evening.card
    assert "0 wins, 0 losses · 2 walkovers" in seen(club.board)
    assert await evening.titled(winner, loser) == []


async def test_the_night_that_version_1_1_stored_opens(tmp_path):
    async with opened(tmp_path / shutil.copy(LATER[0] / "club.db", tmp_path)) as store:
        stored = await NightStore(store.database, KINDS).load(1)
    assert (stored.organiser.name, stored.phase, stored.orphaned) == ("Mod", "entries", False)


async def test_a_voided_final_leaves_the_others_their_season_points(club):
    panel = await club.mod.tap(await club.mod.slash("settings"), "Seasons")
    await club.mod.fill(panel, "Start a season", "Spring")
    evening = await Evening.begun(club, 4)
    await evening.win_round()
    _, (final,) = await evening.win_round()
    await evening.void(final)
    table = await club.di.tap(await club.di.slash("leaderboard"), "Season points")
    assert sorted(map(int, re.findall(r"(\d+) points? ·", text(table)))) == [0, 3, 5, 7]
