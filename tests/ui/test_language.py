"""Every language is complete, well formed, and fits within Discord's limits."""

import ast
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product, zip_longest
from random import Random
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from dominoes_bot.chat.commands import Translator
from dominoes_bot.chat.views import (
    door,
    guide,
    hand,
    history,
    pace,
    questions,
    ready,
    settings,
    waiting,
)
from dominoes_bot.chat.views import table as tables
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.club.outcome import verdict
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.settings import Preferences, ServerSettings
from dominoes_bot.features.away import handlers as away
from dominoes_bot.features.away.service import Allowance
from dominoes_bot.features.calls import views as calls
from dominoes_bot.features.coaching import puzzle, review, tips
from dominoes_bot.features.coaching.service import Position
from dominoes_bot.features.moderation import views as moderating
from dominoes_bot.features.moderation.actions import Rule
from dominoes_bot.features.nights import panels, rounds
from dominoes_bot.features.nights import views as night
from dominoes_bot.features.nights.model import Entry, Format, Night
from dominoes_bot.features.online import views as online
from dominoes_bot.features.online.model import Computers, Search
from dominoes_bot.features.online.store import Profile, Ranked
from dominoes_bot.features.standings import leaderboard, seasons
from dominoes_bot.features.standings.actions import SetCalendar
from dominoes_bot.features.standings.model import (
    PAGE,
    Leaderboard,
    Periods,
    Ranking,
    Season,
    Standing,
)
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.flash_cards import view as flash_cards
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.seat import Person, Plan, Seat
from dominoes_bot.model.table import Stage, Table, Times
from dominoes_bot.model.venue import Venue
from dominoes_bot.store.history import Replay
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.tables.play import Cost
from dominoes_bot.ui.language import LANGUAGES, Reader, catalogue, language_for, reading
from dominoes_bot.ui.screen import ChannelMenu, Checklist, Form, Menu, PersonMenu
from dominoes_engine.computer.tips import Contrast, Point, Report, Slip, Tip
from tools import translations
from tools.translations import KEYWORDS, SOURCE, walk

tree, messages = cache(translations.tree), cache(translations.messages)
# As long as Discord allows, and twice that once their markdown is escaped.
PEOPLE = [Person(10**18 + n, f"{n}{'_' * 31}") for n in range(1, PAGE + 1)]

translated = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
every_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def po_file(language):
    with (SOURCE / "locales" / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(language):
    return {entry.id: entry for entry in po_file(language) if entry.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def pairs(language):
    """Each English text with its translation, singular and plural apart."""
    for entry in entries(language).values():
        english = forms(entry.id)
        yield from zip_longest(english, forms(entry.string), fillvalue=english[-1])


def command():
    return tree().get_command("dominoes")


@translated
def test_everything_is_translated(language):
    done = {
        key for key, each in entries(language).items() if all(forms(each.string)) and not each.fuzzy
    }
    assert messages() - done == set(), "run `make translations`, and fill in the blanks"


@translated
def test_no_entry_is_unused(language):
    assert entries(language).keys() - messages() == set()


def test_no_message_hides_from_babel_in_an_f_string():
    hidden = [
        f"{path.name}: {call.args[0].value}"
        for path in SOURCE.rglob("*.py")
        for string in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in KEYWORDS
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


@translated
def test_placeholders_and_markdown_survive(language):
    def skeleton(text):
        fields = {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}
        return fields, Counter(re.findall(r"\*+|[_~`\n]", text))

    assert [text for english, text in pairs(language) if skeleton(text) != skeleton(english)] == []


@translated
def test_the_commands_cited_are_the_translated_ones(language):
    def cited(text):
        return re.findall(r"`(/dominoes )?([^\W\d][\w-]*)`", text)

    names = {each.name: catalogue(language).gettext(each.name) for each in command().commands}
    citing = [(english, text) for english, text in pairs(language) if cited(english) or cited(text)]
    assert citing
    for english, text in citing:
        assert cited(text) == [(top, names[name]) for top, name in cited(english)], text


@translated
def test_names_are_valid_and_distinct(language):
    translate = catalogue(language).gettext
    for part in walk(command().to_dict(tree())):
        for option in part.get("options", ()):
            name = translate(option["name"])
            assert re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower()
        siblings = [each["name"] for each in (*part.get("options", ()), *part.get("choices", ()))]
        # Discord also refuses a translation that is a sibling's English name.
        taken = [name for english in siblings for name in {english, translate(english)}]
        assert len(taken) == len(set(taken)), taken


async def test_the_command_fits_in_all_languages_at_once():
    payload = await command().get_translated_payload(tree(), Translator())
    assert set(payload["name_localizations"].values()) == {"dominoes"}
    assert set(map(language_for, payload["name_localizations"])) == LANGUAGES.keys() - {"en"}
    size = 0
    for part in walk(payload):
        size += len(str(part.get("value", "")))
        for field in part.keys() & {"name", "description"}:
            # Of each field, Discord counts only the longest version.
            longest = max(part[field], *part[f"{field}_localizations"].values(), key=len)
            assert len(longest) <= 100, longest
            size += len(longest)
    assert size <= 8000


@cache
def story(game):
    """A full table from its lobby to its result, played at random."""
    kind, rng = KINDS[game], Random(1)
    setup = ServerSettings().setup(kind, asked=HouseRules(hands=1))
    seats = tuple(Seat(person, moved=True) for person in PEOPLE[: kind.players[-1]])
    table = Table(Venue(1, 1), setup, seats, Stage.INVITING, Times.beginning(0))
    steps = [table, replace(table, stage=Stage.LOBBY, seats=(*seats[:-1], Seat()))]
    state = setup.start(len(seats))
    while state.winners is None and len(steps) < 40:
        if state.needs_deal:
            state = state.fold(state.deal(rng))
        else:
            seat = state.to_act[0]
            state = state.play(seat, rng.choice(state.moves(seat)))
        steps.append(replace(table, stage=Stage.PLAYING, state=state))
    gave_up = 0 if state.winners is None else None
    return [*steps, replace(steps[-1], stage=Stage.FINISHED, gave_up=gave_up)]


def game_screens(game):
    steps = story(game)
    for table in steps:
        yield tables.board(table)
        for seat in table.awaited[:1]:
            yield hand.hand(table, seat)
            if KINDS[game].hidden_hands:
                view = table.game.view(seat)
                fitting = [getattr(move, "tile", None) for move in view.moves]
                for focus, tile in enumerate(view.hand):
                    if fitting.count(tile) > 1:
                        yield hand.hand(table, seat, focus=focus)
    last = steps[-1]
    yield guide.table_rules(last)
    yield guide.game_rules(last.setup, in_full=True)
    yield door.door(last.setup, Preferences(), steps[:20], steps[:3], PEOPLE[0].user_id, last.venue)
    if standings := KINDS[game].standings:
        for rule, values in standings.offers.items():
            for value in (values[0], values[-1]):
                house = HouseRules(**{rule: value})
                setup = ServerSettings(game, {game: house}).setup(KINDS[game])
                yield door.house_rules(setup, house, HouseRules())
    yield hand.more(steps[2], 0)
    for notice in (None, *Notice):
        yield tables.ping(steps[2], [person.user_id for person in PEOPLE], notice)
    if len(last.seats) > 1:
        yield tables.result(last)
    yield from (questions.resigning(steps[2], cost) for cost in Cost)
    yield questions.resume_or_start(last, last)
    yield questions.closing(last)
    if coach := KINDS[game].coach:
        table = next(each for each in steps[2:] if 0 in each.awaited and each.game.moves(0)[1:])
        view = table.game.view(0)
        move, rival, *_ = coach.tutor.plays(view)
        for point, theirs in product(Point, (0, 10)):
            tip = Tip(move, rival, Contrast(point, 12, theirs, 6, 1), 12.5)
            yield tips.hinted(table, 0, tip)
        yield from (
            review.review(last, Report((Slip(1, 1, view, tip, True),) * 3, 99, 9), page, None)
            for page in (0, 1)
        )
        position = Position(last, 1, table.game, 0, tip)
        yield from (puzzle.asked(position), puzzle.answered(position, True))
    if KINDS[game].archive:
        yield history.matches([(last, verdict(last, 0))] * PAGE, page=1, more=True)
        yield history.position(last, Replay([last.game], [0], [0]), 0)


SEASONS = [Season(n, "_" * 40, 0, 1) for n in range(30)]


def night_screens():
    setup = ServerSettings().setup(KINDS["puerto-rican-500"], asked=HouseRules(hands=4))
    people = [replace(PEOPLE[0], user_id=n + 1, name=f"{n}".ljust(32, "_")) for n in range(128)]
    entered = tuple(Entry(n, (each,)) for n, each in enumerate(people))
    for format_ in Format:
        waiting = Night(Venue(1, 1), setup, people[0], format_, 0, entries=entered, numbers=128)
        begun = rounds.start(waiting, {}, Random(0))
        for each in (waiting, begun):
            yield from (night.board(each), panels.entry(each, 0))
        yield from (night.standings(begun, 1, 0), night.champion_card(begun))


def club_screens():
    rows = tuple(Standing(1, person, *[9999] * 6, Rating()) for person in PEOPLE)
    board = Leaderboard(Ranking("streak"), rows, rows[0], page=0, pages=2)
    yield leaderboard.shown(board, board, Periods("2026-01", SEASONS), True)
    yield seasons.panel(SEASONS, "America/Argentina/ComodRivadavia", 0)
    for field, under_way in product(("season", "zone"), (None, SEASONS[0])):
        yield seasons.form(SetCalendar(field), under_way)
    yield seasons.ending(SEASONS[0])
    yield seasons.which_zone(["America/Argentina/ComodRivadavia"] * 9, 0)
    yield waiting.swapped(*PEOPLE[:2])
    last = story("mexican-train")[-1]
    yield moderating.member(PEOPLE[0], None, [last] * 25)
    yield moderating.result(last)
    yield moderating.form(Rule("unlist", 1))
    yield moderating.note(Rule("void", 1), PEOPLE[0], last, "_" * 200)
    yield guide.help_screen(
        10**18, True, guide.Links("https://example.org/" * 5, "https://example.org/" * 5), True
    )
    yield settings.server(ServerSettings(houses=dict.fromkeys(RANKED, HouseRules(hands=7))))
    yield settings.me(Preferences(text_mode=True, pings=False), True)
    yield settings.house_rules(ServerSettings())
    yield door.options(ServerSettings().setup(KINDS["draw"]), Preferences(), Venue(1, 1))
    yield door.welcome(10**18)
    yield settings.me(Preferences(), False)
    yield settings.confirm_forgetting()


def online_screens():
    search = Search(1, "Anaconda 12345", tuple(RANKED), True, 0, computers=Computers.OFFERED)
    waiting = Counter(dict.fromkeys(product(RANKED, (True, False)), 1000))
    profile = Profile(search.alias, Rating(matches=1))
    yield online.lounge(online.Lounge(profile, search, waiting, 12), RANKED)
    yield online.card(search, waiting)
    yield online.no_dm(search, is_outage=False)
    yield online.leaderboard([Ranked(1, profile, True)] * 11)
    invitation, *_, last = story("mexican-train")
    yield ready.check(invitation, 0)
    yield online.whom_to_avoid(story("partners")[-1], 0)
    yield calls.wishes(list(RANKED)[1:], takes_pings=False)
    yield calls.call(last, [10**18] * 25)


def screens_of_slow_play():
    dealt = story("mexican-train")[2]
    yield pace.question(story("mexican-train")[0])
    yield pace.is_back(dealt, 0, [10**18] * 7)
    yield hand.whole_table(dealt, 0)
    yield tables.board(replace(dealt, adjourned=True))
    yield hand.hand(dealt.with_seat(0, plan=Plan(is_open=True)), 0)
    yield from (away.panel(Allowance(until, 30), 0, None) for until in (None, 1))


def forms_to_type_in():
    for operation, tiles in (("add", 3), ("subtract", 3), ("multiply", 1), ("multiply", 2)):
        for whole in (False, True):
            game = flash_cards.Options(operation, tiles, whole_equation=whole).start(1)
            public = game.fold(game.deal(Random(1))).public()
            yield flash_cards.form(public, table_info(story("math")[-1]))


def limits(screen):
    """Each text with the most that Discord takes there, before the edge shortens any."""
    if isinstance(screen, Form):
        yield from ((screen.title, 45), (screen.label, 45), (screen.example, 100))
        return
    yield screen.text, 2000
    yield "".join(card.title + card.text for card in screen.cards), 6000
    for card in screen.cards:
        yield from ((card.title, 256), (card.text, 4096))
    for row in screen.rows:
        if isinstance(row, Menu | ChannelMenu | PersonMenu | Checklist):
            yield row.prompt, 150
            # A list of players may lose its tail, so long as what comes before it is whole.
            for option in getattr(row, "options", ()):
                yield re.split(r"\d_{31}", option.label)[0], 100
                yield option.note, 100
        else:
            yield from ((re.split(r"\d_{31}", button.label)[0], 80) for button in row)


def too_long(screens, language):
    # Text mode has all the words of the other, and the picture's description too.
    with reading(Reader(language, text_mode=True)):
        return {text for screen in screens for text, most in limits(screen) if len(text) > most}


@every_language
@pytest.mark.parametrize("game", KINDS)
def test_a_game_fits(game, language):
    assert too_long(game_screens(game), language) == set()


@every_language
@pytest.mark.parametrize(
    "screens", [club_screens, night_screens, online_screens, screens_of_slow_play, forms_to_type_in]
)
def test_the_rest_fits(screens, language):
    assert too_long(screens(), language) == set()
