"""Private messages follow the person's language, and public ones the server's."""

import pytest
from simcord import interactions

from tests.members import labels, seen, text


@pytest.fixture
def locales(monkeypatch):
    """The Discord locale of a person or a server, by id. SimCord itself always says en-US."""
    chosen, original = {}, interactions.base_payload

    def base_payload(backend, **details):
        record, payload = original(backend, **details)
        payload["locale"] = chosen.get(details["user_id"], "en-US")
        payload["guild_locale"] = chosen.get(details["guild_id"], "en-US")
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", base_payload)
    return chosen


async def test_each_hand_is_in_its_owners_language_and_the_board_in_the_servers(club, locales):
    locales |= {club.ben.id: "pt-BR", club.server.id: "pt-BR"}
    await club.mod.pick(await club.mod.slash("settings"), "Public messages: Español")
    await club.ana.slash("challenge", opponent=club.ben)
    await club.ben.tap(club.board, "Aceptar")
    assert "Pozo: 14" in seen(club.board)
    assert "Ben started with" in text(club.ana.hand)
    assert "Monte: 14" in club.ben.hand.attachments[0].description


async def test_without_a_setting_the_board_follows_the_servers_discord_language(club, locales):
    locales |= {club.ana.id: "es-419", club.server.id: "pt-BR"}
    await club.ana.slash("table")
    assert "Começar" in labels(club.board)


@pytest.mark.parametrize(
    ("locale", "command"), [("es-ES", "retar"), ("pt-BR", "desafiar"), ("fr", "challenge")]
)
async def test_a_notice_cites_the_command_as_its_reader_sees_it(club, locales, locale, command):
    locales[club.ana.id] = locale
    await club.ben.slash("challenge", opponent=club.cy)
    assert f"`/dominoes {command}`" in text(await club.ana.tap(club.board, "Accept"))


async def test_a_server_that_is_no_community_gets_its_hosts_language(club, locales):
    locales[club.ana.id] = "es-419"
    assert "Aceptar" in labels(await club.ana.slash("challenge", opponent=club.ben))
