"""The bot's own messages give away a machine that went back to a moment since its last stamp."""

import asyncio

import pytest

from dominoes_bot.hosting.witnesses import TABLES_LOOKED_AT
from dominoes_bot.store import going_back
from dominoes_bot.store.stamp import Stamp
from tests.hosting.host import stamps
from tests.hosting.test_going_back import WholeMachine
from tests.hosting.test_stamps import GONE_BACK, games_that_count
from tests.postgres import on_both
from tests.process.test_online import play
from tests.standin import audit
from tests.standin.party import Party
from tests.standin.stored import new_match, opened
from tests.standin.stranger import Stranger
from tests.standin.world import DM, eventually


async def go_back_unstamped(bot, meanwhile):
    """Snapshot the machine, and put it back after a crash that came before the next stamp."""
    machine = WholeMachine()
    await bot.says("Ready as")
    await eventually(lambda: stamps(bot.discord))
    await machine.save(bot)
    await meanwhile()
    await bot.kill()
    [stamp] = audit.ask(machine.file, "SELECT identity, stamped FROM provenance")
    bot.discord.rest.emojis[0]["name"] = Stamp(*stamp).name
    machine.put_files_back(bot)
    await bot.launch()


async def move_until_the_board_shows_it(party):
    await party.move()
    await party.channel.until(lambda: "-2.png" in str(party.board.attachments))


async def test_a_board_tells_before_anyone_taps_though_others_play_alone(discord, bot):
    party, *alone = Party(discord), *(Party(discord, level="easy") for _ in range(TABLES_LOOKED_AT))
    await bot.start()
    for each in (party, *alone):
        await each.sit_down()
    await go_back_unstamped(bot, lambda: move_until_the_board_shows_it(party))
    await bot.says("no longer count: 21")
    assert "Table 1 was shown at turn 2" in bot.log and "Traceback" not in bot.log
    assert games_that_count(bot) == 0


@pytest.mark.parametrize("text_mode", [False, True])
async def test_an_online_hand_tells(discord, bot, text_mode):
    people = [Stranger(discord, server) for server in range(2)]
    async with opened(bot.file) as store:
        for person in people:
            await store.players.prefer(person.user, text_mode=text_mode)
    await bot.start()
    for person in people:
        await person.search("draw")
    await asyncio.gather(*(person.tap("Ready") for person in people))
    await play(people, moves=1)

    async def play_on():
        await play(people, moves=2)
        await eventually(lambda: any(person.to_play for person in people))

    await go_back_unstamped(bot, play_on)
    await bot.says("no longer count: 1")


async def test_a_hand_tells_when_it_is_tapped_in_a_friends_dm(discord, bot):
    party = Party(discord, channel=discord.chat(DM))
    await bot.start()
    await party.sit_down()
    await go_back_unstamped(bot, party.move)
    await bot.says("Ready as", times=2)
    assert games_that_count(bot) == 1

    user, hand = max(party.hands.items(), key=lambda each: each[1].written)
    await discord.click(hand, user, "More")
    await bot.says("no longer count: 1")


async def test_any_screen_in_a_hands_place_tells_though_another_is_tapped_with_it(discord, bot):
    idle, busy = Party(discord, level="easy"), Party(discord, level="easy")

    async def tap(party, label):
        [(user, hand)] = party.hands.items()
        await party.click(hand, user, label)

    async def meanwhile():
        await busy.move()
        await asyncio.gather(tap(idle, "More"), tap(busy, "More"))

    await bot.start()
    for each in (idle, busy):
        await each.sit_down()
    await go_back_unstamped(bot, meanwhile)
    await bot.says("Ready as", times=2)
    for party in (idle, busy):
        [(user, hand)] = party.hands.items()
        await discord.click(hand, user, "Back")
    await bot.says("no longer count: 2")


async def test_a_challenge_whose_number_was_lost_tells_so_that_it_is_not_given_again(discord, bot):
    party, late = Party(discord), Party(discord)
    await bot.start()
    await party.sit_down()

    async def challenge():
        await discord.command(party.channel, late.users[0], "challenge", opponent=late.users[1])
        await party.channel.until(lambda: "Accept" in party.board.enabled)

    await go_back_unstamped(bot, challenge)
    await bot.says("no longer count: 1")
    await eventually(lambda: "Ready as" in bot.log.split("no longer count")[1])
    await late.sit_down()
    assert audit.ask(bot.file, "SELECT max(id) FROM tables")[0][0] > 2


async def test_boards_are_looked_at_again_after_an_outage(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    await move_until_the_board_shows_it(party)
    party.board.attachments[0]["filename"] = "dominoes-1-3.png"  # as if its memory went back too
    discord.refuse(lambda call: call.route == "history", 503, 0)
    await discord.gateway.end_sessions()
    await eventually(lambda: discord.rest.served["history", 503])
    discord.rest.bans.clear()
    await bot.says("no longer count: 1")


@on_both
async def test_a_crash_alone_spoils_nothing_though_the_history_cannot_all_be_read(discord, bot):
    party, hidden = Party(discord), Party(discord)
    await bot.start()
    for each in (party, hidden):
        await each.sit_down()
        await move_until_the_board_shows_it(each)
    await bot.kill()
    discord.refuse(lambda call: call.route == "history" and call.channel is hidden.channel, 403, 0)
    await bot.start()
    await eventually(lambda: discord.rest.served["history", 200] == 1)
    await party.come_back()
    await party.move()
    assert games_that_count(bot) == 2 and GONE_BACK not in bot.log


async def test_a_plan_without_a_picture_is_no_later_turn(discord, bot):
    party = Party(discord)
    discord.refuse(lambda call: call.uploads, 400, 400001)
    await bot.start()
    await party.sit_down()
    on_turn = await party.channel.until(party.on_turn)
    (planner,) = set(party.users) - {on_turn}
    for label in ("More", "Queue a tile", "Back"):
        await party.click(party.hands[planner], planner, label)
    await party.move()
    assert games_that_count(bot) == 1 and GONE_BACK not in bot.log


async def test_the_boards_of_a_database_that_was_given_up_long_ago_spoil_nothing(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    await bot.kill()
    old = party.channel.add(viewer=None)
    old.write({"attachments": [{"id": 0, "filename": "dominoes-2-40.png"}]}, uploads=[0])
    old.written -= 3600
    await bot.start()
    await eventually(lambda: discord.rest.served["history", 200])
    await party.come_back()
    await party.move()
    assert games_that_count(bot) == 1 and GONE_BACK not in bot.log


@on_both
async def test_only_a_later_turn_of_an_open_table_or_one_of_the_next_numbers_is_a_loss(address):
    async def lacks(table_id, turn):
        return await store.database.read(lambda db: going_back.lacks_turn(db, table_id, turn))

    async with opened(address) as store:
        table = await store.tables.insert(new_match())
        assert await lacks(table.id, table.turn + 1) and await lacks(table.id + 1, 0)
        assert not await lacks(table.id, table.turn)
        assert not await lacks(table.id + 300_000_000, 0)  # as after `init` on another machine
        assert not await lacks(table.id, 300_000_000)  # as when the old machine runs after a move
        audit.ask(address, "UPDATE tables SET stage = 'finished'")
        assert not await lacks(table.id, table.turn + 1)
