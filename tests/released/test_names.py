"""A program that follows a release's docs finds all that they showed."""

import doctest

import pytest

from tests.released.files import FOLDER, LATER, lines
from tests.released.surface import LIBRARY, library, surface

every_release = pytest.mark.parametrize("folder", [FOLDER, *LATER], ids=lambda folder: folder.name)


@every_release
def test_the_library_settings_commands_and_metrics_are_all_still_there(folder):
    now = surface()
    assert [name for name, then in lines("surface", folder) if now.get(name) != then] == []


def test_every_name_that_the_docs_show_exists():
    assert len(list(library())) == len(" ".join(LIBRARY.values()).split())


@pytest.mark.parametrize("folder", LATER, ids=lambda folder: folder.name)
def test_the_examples_of_its_library_still_run(folder):
    failed, tried = doctest.testfile(str(folder / "library.txt"), module_relative=False)
    assert tried and not failed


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
