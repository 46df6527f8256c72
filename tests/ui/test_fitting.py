"""Every screen fits within Discord's limits, in every language."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import product
from random import Random

import pytest

from dominoes_bot.chat.transport.server import RoleTrouble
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
from dominoes_bot.features.nights import calls as night_calls
from dominoes_bot.features.nights import matches, panels, rounds
from dominoes_bot.features.nights import views as night
from dominoes_bot.features.nights.actions import PickDate
from dominoes_bot.features.nights.model import Entry, Format, Night, Schedule
from dominoes_bot.features.online import views as online
from dominoes_bot.features.online.model import Computers, Search
from dominoes_bot.features.online.store import Profile, Ranked
from dominoes_bot.features.scorepad import views as scorepad
from dominoes_bot.features.scorepad.actions import ScoreHand
from dominoes_bot.features.scorepad.forms import form as hand_form
from dominoes_bot.features.scorepad.pad import Pad, grouped
from dominoes_bot.features.standings import finale_views, leaderboard, seasons
from dominoes_bot.features.standings.actions import SetCalendar
from dominoes_bot.features.standings.model import (
    PAGE,
    Leaderboard,
    Periods,
    Ranking,
    Season,
    Standing,
)
from dominoes_bot.features.standings.season_table import Record, work_out
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.flash_cards import view as flash_cards
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.seat import Person, Plan, Seat
from dominoes_bot.model.table import Stage, Table, Times
from dominoes_bot.model.venue import Venue
from dominoes_bot.store.history import Replay
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.tables.listener import Contest
from dominoes_bot.tables.play import Cost
from dominoes_bot.ui.language import LANGUAGES, Reader, reading
from dominoes_bot.ui.screen import ChannelMenu, Checklist, Form, Menu, PersonMenu, RoleMenu
from dominoes_engine.computer.tips import Contrast, Point, Report, Slip, Tip

# As long as Discord allows, and twice that once their markdown is escaped.
PEOPLE = [Person(10**18 + n, f"{n}{'_' * 31}") for n in range(1, PAGE + 1)]

every_language = pytest.mark.parametrize("language", LANGUAGES)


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
            tip = Tip(move, rival, Contrast(point, 12, theirs, 6, 1), 0.125)
            yield tips.hinted(table, 0, tip)
        yield from (
            review.review(last, Report((Slip(1, 1, 1, view, tip, True),) * 3, 99, 0.5), page, None)
            for page in (0, 1)
        )
        position = Position(last.kind, last, 1, table.game, 0, tip)
        yield from (puzzle.asked(position), puzzle.answered(position, True))
    if KINDS[game].archive:
        yield history.matches([(last, verdict(last, 0))] * PAGE, page=1, more=True)
        yield history.position(last, Replay([last.game], [0], [0]), 0)


SEASONS = [Season(n, "_" * 40, 0, 1) for n in range(30)]


def night_screens():
    setup = ServerSettings().setup(KINDS["puerto-rican-500"], asked=HouseRules(hands=4))
    people = [replace(PEOPLE[0], user_id=n + 1, name=f"{n}".ljust(32, "_")) for n in range(128)]
    for format_ in Format:
        field = people[:64] if format_ is Format.MIXER else people
        entered = tuple(Entry(n, (each,)) for n, each in enumerate(field))
        waiting = Night(Venue(1, 1), setup, people[0], format_, 0, entries=entered, numbers=128)
        begun = rounds.start(waiting, {}, Random(0), 0)
        league = replace(
            waiting, round_days=7, name="_" * 40, schedule=Schedule(datetime(2026, 1, 1))
        )
        yield panels.date(league, PickDate.of(1, league.schedule), 0)
        league = rounds.start(league, {}, Random(0), 0)
        yield matches.my_match(league, {}, 1, None, 0)
        yield night_calls.call(league, [10**18] * night_calls.MOST_AT_ONCE, [])
        for each in (waiting, begun, league):
            yield from (night.board(each), panels.entry(each, 0))
        yield from (night.standings(begun, 1, 0), night.champion_card(begun))


def club_screens():
    rows = tuple(Standing(1, person, *[9999] * 6, Rating()) for person in PEOPLE)
    board = Leaderboard(Ranking("streak"), rows, rows[0], page=0, pages=2)
    yield leaderboard.shown(board, board, Periods("2026-01", SEASONS), True)
    yield seasons.panel(
        SEASONS, ServerSettings(zone="America/Argentina/ComodRivadavia"), RoleTrouble.TOO_HIGH, 0
    )
    for field, under_way in product(("season", "zone"), (None, SEASONS[0])):
        yield seasons.form(SetCalendar(field), under_way)
    yield seasons.ending(SEASONS[0])
    contests = [Contest(lambda: "_" * 40, [PEOPLE[:2]])] * 52
    season = work_out(SEASONS[0], [Record(each, 9999, 9999) for each in PEOPLE], contests)
    yield from (finale_views.finale(season), finale_views.in_full(season, 0))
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
    yield pace.question(story("mexican-train")[0], 180)
    yield pace.is_back(dealt, 0, [10**18] * 7)
    yield hand.whole_table(dealt, 0)
    yield tables.board(replace(dealt, adjourned=True))
    yield hand.hand(dealt.with_seat(0, plan=Plan(is_open=True)), 0)
    yield from (away.panel(Allowance(until, 30), 0, None) for until in (None, 1))


def scorepad_screens():
    for kind in RANKED.values():
        pad = Pad(Venue(1, 1), ServerSettings().setup(kind), PEOPLE[0], 0)
        yield scorepad.setting_up(pad, story("partners")[:1])
        pad = grouped(pad, PEOPLE[: kind.players[-1]])
        yield scorepad.running(pad)
        yield from filter(None, [hand_form(pad.sheet, ["A"] * 8, ScoreHand(1, 0, 0))])


def forms_to_type_in():
    for operation, tiles in (("add", 3), ("subtract", 3), ("multiply", 1), ("multiply", 2)):
        for whole in (False, True):
            game = flash_cards.Options(operation, tiles, whole_equation=whole).start(1)
            public = game.fold(game.deal(Random(1))).public()
            yield flash_cards.form(public, table_info(story("math")[-1]))


def limits(screen):
    """Each text with the most that Discord takes there, before the edge shortens any."""
    if isinstance(screen, Form):
        yield screen.title, 45
        for box in screen.boxes:
            yield from ((re.split(r"\d_{31}", box.label)[0], 45), (box.example, 100))
        return
    yield screen.text, 2000
    yield "".join(card.title + card.text for card in screen.cards), 6000
    for card in screen.cards:
        yield from ((card.title, 256), (card.text, 4096))
    for row in screen.rows:
        if isinstance(row, Menu | ChannelMenu | PersonMenu | RoleMenu | Checklist):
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
    "screens",
    [
        club_screens,
        night_screens,
        online_screens,
        screens_of_slow_play,
        scorepad_screens,
        forms_to_type_in,
    ],
)
def test_the_rest_fits(screens, language):
    assert too_long(screens(), language) == set()
