"""What a volunteer host relies on: coming back, backups, and being told what is wrong."""

import asyncio
import socket

from tests.standin.bot import Bot
from tests.standin.party import Party


async def test_close_code_4011_is_cured_by_starting_again(discord, bot):
    party = Party(discord)
    await bot.start()
    await bot.says("Ready as")
    await party.sit_down(hands=1)
    await discord.gateway.sessions[0].socket.close(code=4011)
    await bot.says("Ready as", times=2)
    await party.come_back()
    await party.finish()
    assert "Traceback" not in bot.log


async def test_told_to_stay_it_does_not_retry_a_rejected_token(discord, tmp_path):
    async with Bot(discord, tmp_path, DISCORD_TOKEN="not.the-right.token") as bot:
        await bot.launch("--stay")
        await bot.says("once that is put right")
        await asyncio.sleep(2.5)
        assert discord.rest.served["me", 401] == 1
        assert await bot.stop() == 0


async def test_told_to_stay_it_waits_for_the_network(discord, tmp_path):
    async def relay(reader, writer):
        async def pipe(source, target):
            while data := await source.read(1 << 16):
                target.write(data)
            target.close()

        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", discord.port)
        await asyncio.gather(
            pipe(reader, far_writer), pipe(far_reader, writer), return_exceptions=True
        )

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}/api/v10"
        async with Bot(discord, tmp_path, DOMINOES_API_URL=address) as bot:
            await bot.launch("--stay")
            await bot.says("try again in")
            network = await asyncio.start_server(relay, sock=closed)
            await bot.says("Ready as")
            assert await bot.stop() == 0
            network.close()


async def test_doctor_reads_the_install_settings_and_help_links_to_the_host(discord, tmp_path):
    discord.rest.installs, party = "0", Party(discord)
    links = {
        "DOMINOES_PRIVACY_URL": "https://example.org/p",
        "DOMINOES_SUPPORT_URL": "https://example.org/s",
    }
    async with Bot(discord, tmp_path, **links) as bot:
        told = await bot.run("doctor")
        assert told.code == 0 and "User Install" in told.output and "bot scope" in told.output
        await bot.start()
        asked = await discord.command(party.channel, party.users[0], "help")
        await party.channel.until(lambda: asked.original and asked.original.text)
    assert all(f"](<{url}>)" in asked.original.text for url in links.values())
