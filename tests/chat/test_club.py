"""Ratings, leaderboards, statistics, history, the coach, access and privacy."""

import json
import re

import pytest

from dominoes_bot.store import history, standings
from dominoes_bot.views.games import FACES
from dominoes_engine.line import record
from tests.chat.club import Member, buttons, labels, moves, new_bot, text, tiles

DAY = 86400


def dump(club, *names):
    def rows(db):
        return [[tuple(row) for row in db.execute(f"SELECT * FROM {name}")] for name in names]

    return club.bot.store.peek(rows)


async def test_a_rated_match_changes_ratings_once_and_shows_them(club):
    await club.finish(club.ana, club.ben)
    assert "**Ana**: **0** · rating 1524, +24 (provisional)" in text(club.board)
    assert "resigned · rating 1476, −24 (provisional)" in text(club.board)
    await club.restart()
    shown = text(await club.ben.slash("leaderboard", by="rating"))
    assert "`1` **Ana** · 1524? · 1 win, 0 losses" in shown
    assert "`2` **Ben** (you) · 1476?" in shown


async def test_a_short_target_is_unrated_but_counts_as_a_win(club):
    await club.finish(club.ana, club.ben, target=99)
    assert "Unrated." in text(club.board)
    assert "No results" in text(await club.ana.slash("leaderboard", by="rating"))
    assert "1 win" in text(await club.ana.slash("leaderboard"))


async def test_a_match_given_up_before_both_have_moved_does_not_count(club):
    first, _ = await club.duel()
    question = await first.slash("resign")
    assert "won't count" in text(question)
    await first.tap(question, "Resign")
    assert "does not count" in text(club.board)
    assert "No results" in text(await first.slash("leaderboard"))


async def test_partners_are_rated_together_and_can_be_rebuilt(club):
    await club.finish(club.ana, club.ben)
    people = await club.seat_four(game="partners")
    await club.play_out(*people)
    changes = dict(re.findall(r"(\w+): rating \d+, ([+−])\d+", text(club.board)))
    assert changes["Ana"] == changes["Cy"] != changes["Ben"] == changes["Di"]
    winner, partner = (club.ana, "Cy") if changes["Ana"] == "+" else (club.ben, "Di")
    assert f"Best partner: {partner} (1 win, 0 losses)" in text(await winner.slash("stats"))

    before = dump(club, "ratings", "standings", "results")
    await club.bot.store.write(lambda db: db.execute("UPDATE ratings SET mu=0").fetchone())
    assert await club.bot.store.write(standings.recount) == 2
    assert dump(club, "ratings", "standings", "results") == before


async def test_the_leaderboard_pages_and_shows_your_own_place(club):
    guests = [club.member(f"Guest{number}") for number in range(11)]
    for guest in guests:
        await club.finish(guest, club.ben)
    first = await club.ben.slash("leaderboard")
    assert text(first).count("1 win,") == 10
    assert "…\n`12` **Ben** (you) · 0 wins, 11 losses" in text(first)
    second = await club.ben.tap(first, "Next")
    assert text(second).count("1 win,") == 1
    assert "Next" not in labels(second)


async def test_the_leaderboard_by_streak_game_month_and_computer_level(club):
    await club.finish(club.ana, club.ben)
    await club.wait(32 * DAY)
    await club.finish(club.ana, club.ben, game="block")
    await club.cy.slash("vs-bot", level="easy")
    await club.concede(club.cy, [club.cy])

    board = await club.ana.slash("leaderboard")
    people, computer = (embed.description for embed in board.embeds)
    assert "**Ana** (you) · 2 wins" in people
    assert "Cy" not in people
    assert "**Cy** · 0 wins, 1 loss" in computer
    assert "**Ana** (you) · 1 win" in text(await club.ana.tap(board, "This month"))
    assert "Ana" not in text(await club.ana.pick(club.ana.again(board), "Draw"))

    board = await club.ana.slash("leaderboard", by="streak")
    assert "`1` **Ana** (you) · Best streak 2, now 2" in text(board)
    assert "Cy" in text(await club.ana.pick(board, "Against the computer: Easy"))
    assert "Cy" not in text(
        await club.ana.pick(club.ana.again(board), "Against the computer: Hard")
    )


async def test_stats_show_the_record_head_to_head_and_a_rating_picture(club):
    assert "has not finished a match" in text(await club.ana.slash("stats"))
    await club.finish(club.ana, club.ben)
    await club.finish(club.ana, club.ben)
    await club.finish(club.ben, club.ana)
    stats = await club.ben.slash("stats", player=club.ana)
    assert "Against people · **2 wins, 1 loss**" in text(stats)
    assert "Best streak 2, now 0" in text(stats)
    assert "Head to head: you 1, them 2" in text(stats)
    assert "from 1500" in stats.attachments[0].description


async def test_one_server_never_sees_anothers_data(club):
    await club.finish(club.ana, club.ben)
    elsewhere = club.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    ana = Member(club, elsewhere.add_member(club.ana.actor.user), channel)
    assert "No results" in text(await ana.slash("leaderboard"))
    assert "not finished" in text(await ana.slash("stats"))
    assert "not finished" in text(await ana.slash("history"))


async def test_history_steps_through_a_match_with_open_hands_and_downloads_it(club):
    await club.ana.slash("vs-bot", target=25)
    await club.play_out(club.ana)
    listing = await club.ana.slash("history")
    page = await club.ana.pick(listing, "1 ·")
    assert "Hand 1 · Move 0" in text(page)
    assert "Previous" not in labels(page)

    download = await club.ana.tap(page, "Download")
    saved = json.loads(await download.attachments[0].read())
    assert record.replay(saved).winner is not None
    assert all(tile in page.attachments[0].description for tile in saved["hands"][0]["deal"][1])

    page = await club.ana.tap(page, "Next")
    assert f"led {saved['hands'][0]['moves'][0].split()[2]}" in text(page)
    while "Hand after" in labels(page):
        page = await club.ana.tap(page, "Hand after")
    assert "scores" in text(page)
    assert "Next" not in labels(page)


async def test_a_hint_names_a_legal_move_and_keeps_the_match_off_the_leaderboard(club):
    club.env.settle_timeout = 60
    await club.ana.slash("vs-bot", target=25)
    while "Hint" not in labels(club.ana.hand):
        await club.step([club.ana])
    hinted = await club.ana.tap(club.ana.hand, "Hint")
    assert re.search(r"💡 \*\*(\d\|\d).*: it ", text(hinted))[1] in moves(hinted)
    await club.play_out(club.ana, restart_at=1)
    assert "Played with hints" in text(club.board)
    assert "Ana" not in text(await club.ana.slash("leaderboard"))


async def test_there_are_no_hints_between_people(club):
    first, _ = await club.duel()
    assert "Hint" not in labels(first.hand, enabled=False)


async def test_the_expert_plays_and_a_review_is_private(club):
    club.env.settle_timeout = 60
    await club.ana.slash("vs-bot", level="expert", target=25)
    await club.play_out(club.ana)
    assert "don't have a seat" in text(await club.ben.tap(club.board, "Review"))
    review = await club.ana.tap(club.board, "Review")
    assert review.flags.ephemeral
    assert "costliest" in review.content or "Well played" in review.content
    assert "🏆" in text(club.board)


async def test_a_review_gives_the_position_the_better_move_its_worth_and_why(club):
    club.env.settle_timeout = 60
    await club.ana.slash("vs-bot", level="easy", game="all-fives", target=100)
    await club.play_out(club.ana)
    review = await club.ana.tap(club.board, "Review")
    assert len(review.embeds) == len(review.attachments) == 3
    for embed in review.embeds:
        assert re.fullmatch(r"Hand \d+: about [\d.]+ points", embed.title)
        assert re.search(r"You played \d\|\d.*\nBetter was \*\*\d\|\d.*: it ", embed.description)


async def test_text_mode_plays_a_match_in_words(club):
    await club.ana.tap(await club.ana.slash("me"), "Turn text mode on")
    await club.ana.slash("vs-bot", target=25)
    hand = club.ana.hand
    assert not hand.attachments
    assert "Open ends: Left" in text(hand)
    assert f"Your tiles: {', '.join(map(str, club.table.game.view(0).hand))}." in text(hand)
    assert club.board.attachments
    await club.play_out(club.ana)


async def test_tile_buttons_carry_emojis_that_are_uploaded_once(club):
    for _ in range(2):
        await club.bot.close()
        await club.env.restart_bot(new_bot(club.database, tile_emojis=True))
    await club.ana.slash("vs-bot")
    for button in buttons(club.ana.hand)[: len(tiles(club.ana.hand))]:
        assert button.emoji.name == f"tile_{button.label.replace('|', '_')}"
    assert len(await club.bot.fetch_application_emojis()) == 28


async def test_a_failed_emoji_upload_leaves_plain_buttons(club):
    club.env.inject_error("POST", "/applications/*/emojis", status=403, code=50013)
    await club.bot.close()
    await club.env.restart_bot(new_bot(club.database, tile_emojis=True))
    hand = await club.ana.slash("vs-bot")
    assert moves(hand)
    assert not any(button.emoji for button in buttons(hand))


async def forget(member):
    question = await member.tap(await member.slash("me"), "Forget me")
    return await member.tap(question, "Erase me for good")


async def test_forget_me_erases_a_person_and_leaves_their_opponents_whole(club):
    zed = club.member("Zedekiah")
    await club.finish(zed, club.ben)
    await zed.tap(await zed.slash("me"), "Turn pings off")
    await Member(club, zed.actor.user, zed.actor.user.dm_channel).slash("vs-bot")
    await zed.slash("table")
    for member in (club.ana, club.cy):
        await member.tap(club.board, "Join")
    await zed.tap(club.board, "Start")

    assert "forgotten" in text(await forget(zed))
    assert "Former player" in text(club.board)
    await club.concede(club.cy, [club.ana, club.cy])

    assert "Former player" in text(await club.ben.slash("history"))
    assert "1 loss" in text(await club.ben.slash("stats"))
    assert "not finished" in text(await zed.slash("stats"))
    assert "Former" not in text(await club.ben.slash("leaderboard"))
    exported = club.bot.store.peek(lambda db: list(history.all_records(db)))
    assert exported[0]["players"] == ["Anonymous", "Ben"]
    everything = str(club.bot.store.peek(lambda db: list(db.iterdump())))
    assert not re.search(f"Zedekiah|{zed.id}|{zed.actor.user.dm_channel.id}", everything)
    await club.restart()
    assert b"Zedekiah" not in club.database.read_bytes()


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.finish(club.ana, club.ben)
    await club.ana.slash("vs-bot")
    await club.bot.get_guild(club.server.id).leave()
    await club.env.settle()
    assert not list(club.bot.tables)
    everything = "servers", "players", "tables", "events", "results", "standings", "ratings"
    await club.wait(29 * DAY)
    assert all(dump(club, *everything))
    await club.wait(2 * DAY)
    assert not any(dump(club, *everything))


async def test_help_names_every_command(club):
    guide = await club.ana.slash("help")
    assert guide.attachments
    names = {command.name for command in club.bot.tree.get_command("dominoes").commands}
    assert set(re.findall(r"`([\w-]+)`", text(guide))) == names - {"help"}


@pytest.mark.parametrize("game", FACES)
async def test_every_game_has_rules_with_a_picture(club, game):
    rules = await club.ana.slash("rules", game=game)
    assert FACES[game].name in text(rules)
    assert rules.attachments
