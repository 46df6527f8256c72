"""Starting a game: challenges, the computer, resuming and rematches."""

import discord
import pytest
import simcord

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person, Seat
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import opening, play, seating, taking_part
from tests.games.late import begin_late
from tests.members import Member, held, labels, moves, text


async def test_a_challenge_pings_only_the_friend_and_accepting_opens_both_hands(club):
    challenge = await club.ana.slash("challenge", opponent=club.ben)
    assert club.pinged(challenge) == [club.ben.id]
    assert "Draw dominoes to 100" in text(challenge)

    await club.ben.tap(challenge, "Accept")

    assert club.board.id == challenge.id
    assert labels(club.board) == ["My hand", "We got next"]
    assert sorted(len(held(member.hand)) for member in (club.ana, club.ben)) == [6, 7]
    assert "the highest double" in text(club.board)
    assert not club.reminders()


@pytest.mark.parametrize(
    ("who", "label", "told"),
    [
        ("cy", "Accept", "for someone else"),
        ("cy", "Decline", "for someone else"),
        ("cy", "Withdraw", "for someone else"),
        ("ana", "Accept", "already in"),
        ("ana", "Decline", "already in"),
        ("ben", "Withdraw", "Only the challenger"),
    ],
)
async def test_the_wrong_person_cannot_answer_a_challenge(club, who, label, told):
    challenge = await club.ana.slash("challenge", opponent=club.ben)
    answer = await getattr(club, who).tap(challenge, label)
    assert answer.flags.ephemeral
    assert told in text(answer)
    assert "Accept" in labels(club.board)


@pytest.mark.parametrize(
    ("who", "label", "shown"),
    [("ben", "Decline", "Ben declined."), ("ana", "Withdraw", "Ana called it off.")],
)
async def test_a_challenge_can_be_declined_or_withdrawn(club, who, label, shown):
    challenge = await club.ana.slash("challenge", opponent=club.ben)
    await getattr(club, who).tap(challenge, label)
    assert shown in text(club.board)
    assert not labels(club.board)


async def test_a_challenge_lapses_after_ten_minutes_even_across_a_restart(club):
    await club.ana.slash("challenge", opponent=club.ben)
    await club.wait(590)
    await club.restart()
    assert "Accept" in labels(club.board)
    await club.wait(11)
    assert "lapsed" in text(club.board)
    assert not list(club.bot.tables)


async def test_a_challenge_shows_its_rules_privately(club):
    challenge = await club.ana.slash("challenge", opponent=club.ben, game="block", target=60)
    rules = await club.ben.tap(challenge, "Rules")
    assert rules.flags.ephemeral
    assert "first to 60" in text(rules)
    assert "Accept" in labels(club.board)


async def test_challenging_yourself_or_another_bot_is_refused(club):
    other_bot = club.server.add_member(club.env.create_user("Other", bot=True))
    assert "yourself" in text(await club.ana.slash("challenge", opponent=club.ana))
    assert "doesn't play" in text(await club.ana.slash("challenge", opponent=other_bot))
    assert not club.public()


async def test_challenging_this_bot_starts_a_game(club):
    await club.ana.slash(
        "challenge", opponent=simcord.UserHandle(club.env, club.env.backend.bot_user)
    )
    assert moves(club.ana.hand)
    assert club.table.seats[1].level == "medium"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"target": 24}, "from 25 to 500, not 24"),
        ({"game": "jamaican", "target": 7}, "from 2 to 6, not 7"),
        ({"game": "partners", "players": 3}, "takes 4 players"),
    ],
)
async def test_rules_that_cannot_be_played_are_refused_with_the_reason(club, options, told):
    assert told in text(await club.ana.slash("vs-bot", **options))
    assert not club.public()


async def test_a_match_against_the_computer_is_played_in_a_direct_message(club):
    user = club.env.create_user("Eve")
    eve = Member(club, user, user.dm_channel)
    begin_late(club)
    await eve.slash("vs-bot", target=25)
    await club.play_out(eve, restart_at=2)
    assert "🏆" in text(eve.sees()[-1])


async def test_asking_again_offers_to_resume_or_start_another(club):
    await club.ana.slash("vs-bot")
    tiles = held(club.ana.hand)

    offer = await club.ana.slash("vs-bot")
    assert labels(offer) == ["Resume", "Start a new game"]
    await club.ana.tap(offer, "Resume")
    assert held(club.ana.hand) == tiles
    assert len(club.public()) == 1

    offer = await club.ana.slash("vs-bot")
    await club.restart()
    await club.ana.tap(offer, "Start a new game")
    assert held(club.ana.hand) != tiles
    assert len(club.public()) == 2


async def test_with_two_games_the_commands_ask_which(club):
    for _ in range(2):
        await club.ana.slash("challenge", opponent=club.ben)
        if "Resume" in labels(club.ana.sees()[-1]):
            await club.ana.tap(club.ana.sees()[-1], "Start a new game")
        await club.ben.tap(club.board, "Accept")
    older, newer = club.live(1), club.table
    for command, member in (("hand", club.ana), ("board", club.cy), ("end", club.mod)):
        assert len(set(labels(await member.slash(command)))) == 2

    choice = await club.ana.slash("hand")
    hand = await club.ana.tap(choice, labels(choice)[1])
    assert held(hand) == list(map(str, older.game.view(0).hand))
    choice = await club.ana.slash("resign")
    await club.ana.tap(await club.ana.tap(choice, labels(choice)[1]), "Resign")
    assert [table.id for table in club.bot.tables] == [newer.id]


async def test_somebody_with_pings_off_is_challenged_without_one(club):
    await club.ben.tap(await club.ben.slash("me"), "Turn pings off")
    assert not club.pinged(await club.ana.slash("challenge", opponent=club.ben))


@pytest.mark.parametrize("command", ["hand", "board", "resign"])
async def test_without_a_game_the_commands_say_how_to_start_one(club, command):
    assert "no game in this channel" in text(await club.ana.slash(command))


async def test_resigning_is_confirmed_and_counts_as_a_loss(club):
    first, second = await club.duel()
    await first.move()
    await second.move()
    await second.tap(await second.slash("resign"), "Keep playing")
    assert "My hand" in labels(club.board)

    question = await second.slash("resign")
    assert "counts as a loss" in text(question)
    await second.tap(question, "Resign")

    assert f"{first.actor.name} wins!" in text(club.board)
    assert f"{second.actor.name}** (you) · 0 wins, 1 loss" in text(
        await second.slash("leaderboard")
    )


async def test_a_rematch_keeps_the_rules_and_a_tally(club):
    await club.finish(winner=club.ana, loser=club.ben, game="block", target=60)
    result = club.board
    offer = await club.ben.tap(result, "Rematch")
    assert club.pinged(offer) == [club.ana.id]
    assert "Matches won: Ana **1** · Ben **0**" in text(offer)
    assert "already in" in text(await club.ben.tap(result, "Rematch"))
    assert "don't have a seat" in text(await club.cy.tap(result, "Rematch"))

    await club.ana.tap(result, "Rematch")  # as good as Accept
    assert "Block dominoes to 60" in text(club.board)
    assert len(club.public()) == 3
    await club.concede(club.ana, [club.ana, club.ben])
    assert "Matches won: Ana **1** · Ben **1**" in text(club.board)


async def test_repeated_challenges_are_throttled(club):
    for _ in range(opening.UNANSWERED):
        await club.ben.tap(await club.ana.slash("challenge", opponent=club.ben), "Decline")
    assert "Give them ten minutes" in text(await club.ana.slash("challenge", opponent=club.ben))
    assert "Accept" in labels(await club.ana.slash("challenge", opponent=club.cy))
    await club.wait(601)
    assert "Accept" in labels(await club.ana.slash("challenge", opponent=club.ben))


async def test_pending_challenges_are_limited_for_the_challenger_alone(club):
    for number in range(taking_part.WAITING_TABLES):
        await club.ana.slash("challenge", opponent=club.member(f"Guest{number}"))
    assert "5 games waiting" in text(await club.ana.slash("challenge", opponent=club.ben))
    assert "Accept" in labels(await club.ben.slash("challenge", opponent=club.ana))
    assert moves(await club.ana.slash("vs-bot"))


async def test_live_tables_are_limited(club, monkeypatch):
    monkeypatch.setattr(taking_part, "LIVE_TABLES", 2)
    await club.ana.slash("vs-bot", game="draw")
    await club.ana.slash("vs-bot", game="block")
    assert "the limit" in text(await club.ana.slash("vs-bot", game="all-fives"))
    challenge = await club.ben.slash("challenge", opponent=club.ana)
    assert "the limit" in text(await club.ana.tap(challenge, "Accept"))


async def test_reposting_a_challenge_does_not_ping_again(club):
    await club.ana.slash("challenge", opponent=club.ben)
    assert not club.pinged(await club.ana.slash("board"))


async def test_asking_over_and_over_keeps_one_draft(club):
    for _ in range(4):
        await club.ana.slash("vs-bot")
    assert len(club.bot.tables) == 2
    assert club.sql("SELECT count(*) FROM tables") == [(2,)]


async def test_a_table_is_opened_shown_and_finished_with_no_click(club):
    services, now = club.bot.services, discord.utils.utcnow().timestamp()
    setup = ServerSettings().setup(KINDS["block"], clock=30)
    ana, ben = Person(club.ana.id, "Ana"), Seat(Person(club.ben.id, "Ben"), ready=True)
    draft = seating.draft(Venue(club.server.id, club.channel.id), setup, ana, [ben], now)

    table = await club.run(services.tables.open_unasked(seating.announce(draft, now)))
    assert labels(club.board) == ["My hand", "We got next"]
    assert club.pinged(club.reminders()[0]) == [table.seats[table.awaited[0]].user_id]

    await club.run(services.tables.change(table.id, play.resign, club.ben.id))
    assert "Ben resigned." in text(club.board)
    assert not list(services.tables)
