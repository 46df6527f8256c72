"""Starting up, and refusing to."""

import asyncio
import shutil
import sqlite3
import ssl
from contextlib import closing
from pathlib import Path

import pytest
import trustme

from tests.released.files import FOLDER
from tests.standin import audit
from tests.standin.bot import Bot, at
from tests.standin.party import Party
from tests.standin.payloads import APPLICATION_ID
from tests.standin.server import StandIn

WRONG_TOKEN = "not.the-right.token"


async def test_a_rejected_token_ends_the_run_with_one_line(discord: StandIn, tmp_path: Path):
    ended = await Bot(discord, tmp_path, DISCORD_TOKEN=WRONG_TOKEN).run("run")

    (line,) = ended.output.splitlines()
    assert ended.code != 0
    assert "rejected DISCORD_TOKEN" in line
    assert WRONG_TOKEN not in line


@pytest.mark.parametrize("code", [4004, 4014])
async def test_a_fatal_close_code_ends_the_run_for_good(discord: StandIn, bot: Bot, code: int):
    discord.gateway.close_code = code

    ended = await bot.run("run")

    (line,) = [line for line in ended.output.splitlines() if " INFO " not in line]
    assert ended.code != 0
    assert f"close code {code}" in line
    assert discord.gateway.identifies == 1


async def test_a_fatal_close_code_is_the_one_line_though_a_stamp_is_under_way(discord, bot):
    stamping = discord.hold(lambda call: call.route == "add_emoji")
    await bot.start()
    await stamping.sprung()
    await discord.gateway.sessions[0].socket.close(code=4004)

    assert await bot.process.wait() == 78
    (line,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert "close code 4004" in line


async def test_commands_are_synced_only_when_they_changed(discord: StandIn, bot: Bot):
    async def syncs_after_a_start() -> int:
        await bot.start()
        await bot.kill()
        return discord.rest.served["sync", 200]

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE registrations SET digest='of an older version'")
    assert await syncs_after_a_start() == 2

    assert f"client_id={APPLICATION_ID}" in bot.log
    assert "permissions=17901423741952" in bot.log


async def test_shards_share_a_database(discord: StandIn, tmp_path: Path, postgres):
    settings = at(postgres.new_database()) | {"DOMINOES_SHARD_COUNT": "2"}

    def process(shards: str) -> Bot:
        return Bot(discord, tmp_path, **settings, DOMINOES_SHARDS=shards)

    parties = [Party(discord, seed=server, server=server) for server in (0, 1)]
    async with process("0") as first, process("1") as second:
        await asyncio.gather(first.start(shards=2), second.start(shards=2))
        await asyncio.gather(*(party.sit_down(hands=1) for party in parties))
        await asyncio.gather(*(party.finish() for party in parties))

    assert discord.gateway.identifies == 2
    assert discord.gateway.identified_at[1] - discord.gateway.identified_at[0] > 4
    winners = audit.ask(
        first.database,
        "SELECT server_id FROM results JOIN tables ON tables.id = table_id WHERE won ORDER BY 1",
    )
    assert [server for (server,) in winners] == [party.channel.server_id for party in parties]


async def test_a_second_process_for_the_same_file_may_be_tried_again(bot: Bot):
    await bot.start()
    second, restore = await asyncio.gather(bot.run("run"), bot.run("restore", FOLDER / "small.db"))
    assert (second.code, restore.code) == (1, 78)
    assert "already running" in second.output and "already running" in restore.output


async def test_doctor_tells_a_good_token_from_a_bad_one(discord: StandIn, bot: Bot, tmp_path: Path):
    misled = Bot(discord, tmp_path, DISCORD_TOKEN=WRONG_TOKEN)

    good, bad = await asyncio.gather(bot.run("doctor"), misled.run("doctor"))

    assert good.code == 0
    assert "ok    token" in good.output
    assert bad.code != 0
    assert "FAIL  token" in bad.output
    assert WRONG_TOKEN not in bad.output


async def test_the_log_gives_the_databases_path_and_says_when_it_is_new(bot: Bot):
    for _ in range(2):
        await bot.start()
        await bot.kill()
    assert bot.log.count(f"Database: {bot.database}") == 2
    assert bot.log.count("(new, so empty)") == 1


async def test_a_certificate_that_cannot_be_checked_gets_the_remedy(
    discord: StandIn, tmp_path: Path
):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(print, "127.0.0.1", ssl=context) as server:
        address = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        ended = await Bot(discord, tmp_path, DOMINOES_API_URL=address).run("doctor")
    assert "Install your system's root certificates" in ended.output


async def test_replay_prints_its_scores_to_a_console_that_lacks_the_files_letters(
    discord: StandIn, tmp_path: Path
):
    shutil.copy(FOLDER / "small.jsonl", tmp_path / "партия.jsonl")
    ended = await Bot(discord, tmp_path, PYTHONIOENCODING="cp1252").run("replay", "партия.jsonl")
    assert ended.code == 0 and "wins" in ended.output


async def test_discord_is_given_the_translated_commands(discord: StandIn, bot: Bot):
    def named(parts, name):
        return next(part for part in parts if part["name"] == name)

    await bot.start()
    challenge = named(named(discord.rest.commands, "dominoes")["options"], "challenge")
    game = named(challenge["options"], "game")
    assert challenge["name_localizations"] == {
        "es-ES": "retar",
        "es-419": "retar",
        "pt-BR": "desafiar",
    }
    assert challenge["description_localizations"]["es-419"] == "Reta a alguien a una partida"
    assert game["name_localizations"]["pt-BR"] == "jogo"
    assert named(game["choices"], "All Fives")["name_localizations"]["pt-BR"] == "Ponta de cinco"
