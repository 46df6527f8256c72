"""A program written against a release finds the same names, and may call them the same way."""

import pytest

from tests.released.files import FOLDER, LATER, lines
from tests.released.surface import surface


def still_takes(now, then):
    """The old parameters keep their places and defaults, and any new one may be left out."""
    kept = all(new in (old, f"{old}?") for old, new in zip(then, now, strict=False))
    return kept and len(now) >= len(then) and all(new.endswith("?") for new in now[len(then) :])


@pytest.mark.parametrize("folder", [FOLDER, *LATER], ids=lambda folder: folder.name)
def test_the_engine_settings_and_command_line_offer_what_they_did(folder):
    now = surface()
    released = dict(lines("surface", folder))
    assert released.keys() - now.keys() == set()
    del released["dominoes_engine.computer.playout:Position"]  # then only a name for annotations
    assert [name for name, then in released.items() if not still_takes(now[name], then)] == []


async def test_every_slash_command_takes_the_options_that_it_did(club):
    commands = await club.bot.http.get_global_commands(club.bot.application_id)
    (dominoes,) = (each for each in commands if each["name"] == "dominoes")
    registered = {each["name"]: each.get("options", []) for each in dominoes["options"]}
    for command in lines("commands"):
        options = {each["name"]: each for each in registered[command["name"]]}
        for name, then in command["options"].items():
            now = options.pop(name)
            assert now["type"] == then["type"]
            assert now.get("required", False) <= then.get("required", False)
            assert now.get("min_value", 0) <= then.get("min_value", 0)
            assert now.get("max_value", 0) >= then.get("max_value", 0)
            assert {each["value"] for each in now.get("choices", ())} >= {*then.get("choices", ())}
        assert not any(each.get("required") for each in options.values())
