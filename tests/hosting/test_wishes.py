"""Going back in time undoes nobody's wish to be forgotten, or to be left alone."""

import shutil

from dominoes_bot.hosting import backups
from dominoes_bot.store import database_at
from tests.hosting.test_going_back import save_and_restore
from tests.members import items
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.party import Party
from tests.standin.world import eventually


@on_both
async def test_restore_forgets_someone_who_had_only_a_holiday(club, tmp_path):
    panel = await club.di.tap(await club.di.slash("me"), "Away until…")
    await club.di.pick(panel, items(panel)[0].options[2].label)
    await save_and_restore(club, tmp_path, lambda: club.run(club.forget(club.di)))
    assert str(club.di.id) not in str(club.dump())


@on_both
async def test_restore_keeps_every_opt_out(club, tmp_path):
    club.sql(f"INSERT INTO call_wishes VALUES ({club.server.id}, 'draw', {club.ana.id})")
    club.sql(f"INSERT INTO call_wishes VALUES ({club.server.id}, 'draw', {club.ben.id})")

    async def opt_out():
        await club.cy.tap(await club.cy.slash("me"), "Turn pings off")
        club.sql(f"DELETE FROM call_wishes WHERE user_id = {club.ana.id}")
        club.sql(f"INSERT INTO kept_apart VALUES ({club.di.id}, 'a mark')")

    await save_and_restore(club, tmp_path, opt_out)
    assert club.sql("SELECT user_id FROM preferences WHERE NOT pings") == [(club.cy.id,)]
    assert club.sql("SELECT user_id FROM call_wishes") == [(club.ben.id,)]
    assert club.sql("SELECT * FROM kept_apart") == [(club.di.id, "a mark")]


async def test_a_forget_me_outlasts_the_loss_of_the_database(discord, bot):
    party = Party(discord)
    leaver, stayer = party.users
    saved = bot.file.with_name("saved.db")
    await bot.start()
    await party.sit_down()
    await backups.take(database_at(bot.file), bot.file, saved)
    event = await discord.command(party.channel, leaver, "me")
    for label in ("Forget me", "Erase me for good"):
        await event.answered()
        event = await discord.click(event.original, leaver, label)
    await eventually(lambda: list(bot.file.parent.glob("*.locks/forgotten-*")))
    await bot.stop()

    shutil.copy(saved, bot.file)
    await bot.start()
    named = audit.ask(bot.database, "SELECT user_id FROM players WHERE user_id IS NOT NULL")
    assert [user_id for (user_id,) in named] == [stayer]
