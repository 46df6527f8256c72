"""Tiles on buttons."""

from tests.members import buttons, moves


async def test_tile_buttons_carry_emojis_that_are_uploaded_once(club):
    for _ in range(2):
        await club.restart(tile_emojis=True)
    assert moves(await club.ana.slash("vs-bot"))
    for button in buttons(club.ana.hand)[: len(moves(club.ana.hand))]:
        assert button.emoji.name == f"tile_{button.label.replace('|', '_')}"
    assert len(await club.bot.fetch_application_emojis()) == 28


async def test_a_failed_emoji_upload_leaves_plain_buttons(club):
    club.env.inject_error("POST", "/applications/*/emojis", status=403, code=50013)
    await club.restart(tile_emojis=True)
    hand = await club.ana.slash("vs-bot")
    assert moves(hand)
    assert not any(button.emoji for button in buttons(hand))
