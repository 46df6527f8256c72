"""Someone who has never played is told each thing once, in plain words, and always has a button."""

import re
from io import BytesIO

import pytest
from PIL import Image

from dominoes_bot.chat.views import choosing, door
from dominoes_bot.club.settings import Preferences, ServerSettings, seat_counts
from dominoes_bot.games import RANKED
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.venue import Venue
from dominoes_bot.ui.game_view import Group
from dominoes_bot.ui.screen import Menu
from tests.members import labels, moves, text

EXPLANATION = re.compile("^[🎯👉💡].*", re.MULTILINE)


async def lines_of_a_hand(club, member, **options):
    """Play one hand, and list the explanations on each screen that waited for a tap."""
    await member.slash("vs-bot", **options)
    screens = [EXPLANATION.findall(text(member.hand))]
    while todo := moves(member.hand):
        await member.tap(member.hand, todo[0])
        screens.append(EXPLANATION.findall(text(member.hand)))
    return screens


@pytest.mark.parametrize(
    ("game", "seed", "topics"),
    [
        ("draw", 2, ["**draw**", "more than one place", "The winner scores"]),
        ("block", 1, ["**passes**", "**blocked**", "The winner scores"]),
        ("mexican-train", 4, ["draws one", "**marks**", "**covered**", "**Mexican**", "Lowest is"]),
    ],
)
async def test_each_new_thing_is_explained_once_for_each_person(club, game, seed, topics):
    club.seed(seed)
    first, *later = await lines_of_a_hand(club, club.ana, game=game)
    assert first[0][0] == "🎯" and "👉" in [line[0] for line in first]
    told = [*first, *(line for screen in later for line in screen)]
    assert len(told) == len(set(told))
    assert [topic for topic in topics if topic not in "".join(told)] == []

    await club.ana.tap(await club.ana.slash("resign"), "Resign")
    await club.restart()
    club.seed(seed)
    await club.ana.slash("vs-bot", game=game)
    assert not EXPLANATION.search(text(club.ana.hand))
    await club.ben.slash("vs-bot", game=game)
    assert "🎯" in text(club.ben.hand)


async def test_an_explanation_outlasts_the_others_moves_and_a_look_at_the_menu(club):
    first, second = await club.duel()
    await first.move()
    assert "🎯" in text(second.hand) and "🎯" not in text(first.hand)
    assert "🎯" in text(await second.tap(await second.tap(second.hand, "More"), "Back"))
    assert "🎯" not in text(club.board)


async def test_a_question_mark_on_a_rating_is_explained_where_it_is_shown(club):
    club.quick_deals()
    await club.ana.slash("vs-bot")
    await club.finish_off(club.ana)
    for shown in (club.board, await club.ana.slash("stats")):
        assert re.search(r"\d\?", text(shown)) and "A ? marks" in text(shown)


@pytest.mark.parametrize("command", ["hand", "board", "resign", "history", "stats"])
async def test_an_empty_screen_has_the_button_that_fills_it(club, command):
    empty = await club.ana.slash(command)
    assert "/dominoes" not in text(empty)
    assert moves(await club.ana.tap(empty, "Play the computer"))


def test_a_family_lists_few_games_and_each_with_a_line():
    assert len(choosing.families("", "play").options) <= 10
    for group in Group:
        screen = choosing.family("play", group)
        games = [button for row in screen.rows[:-1] for button in row]
        assert len(games) <= 10 and len(screen.cards[0].text.splitlines()) == 2 * len(games)


@pytest.mark.parametrize("kind", RANKED.values(), ids=RANKED)
def test_options_offer_only_what_can_be_played(kind):
    server = ServerSettings()
    for own in (HouseRules(), HouseRules(**{"set": 9} if kind.key == "mexican-train" else {})):
        setup = server.setup(kind, asked=own)
        for row in door.house_rules(setup, own, HouseRules()).rows:
            for option in row.options if isinstance(row, Menu) else ():
                changed = own.changed(option.action.rule, option.action.value)
                assert seat_counts(server.setup(kind, asked=changed))
    ways_on = door.options(setup, Preferences(), Venue(1, 1)).rows[-1]
    assert [each.label for each in ways_on[:2]] == ["Play the computer", "Open a table"]


async def test_hint_is_offered_however_many_tiles_fit(club):
    def many_fit(match):
        return match.to_act == (0,) and len({play.tile for play in match.view(0).plays}) >= 5

    club.seed_until(RANKED["draw"].standard, 2, many_fit)
    await club.ana.slash("vs-bot")
    assert labels(club.ana.hand)[-2:] == ["Hint", "More"]


@pytest.mark.parametrize("game", ["draw", "mexican-train"])
async def test_a_hand_is_shared_as_a_gif_with_a_frame_for_each_move(club, game):
    await club.ana.slash("vs-bot", game=game, hands=1)
    await club.finish_off(club.ana)
    position = await club.ana.pick(await club.ana.slash("history"), "1")
    preview = await club.ana.tap(position, "This hand as a GIF")
    assert preview.flags.ephemeral
    await club.ana.tap(preview, "Share")

    (file,) = club.board.attachments
    (record,) = await club.records()
    with Image.open(BytesIO(club.env.backend.cdn.get(file.url))) as gif:
        assert (gif.format, gif.n_frames) == ("GIF", len(record["hands"][0]["moves"]) + 1)
    assert file.filename.endswith(".gif") and file.size < 2_000_000
    assert "Your tiles" not in file.description and not club.ana.again(preview)
