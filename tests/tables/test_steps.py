"""A state machine over the table steps: any game, any seats, any order of leaving."""

import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from hypothesis.stateful import run_state_machine_as_test as run

from dominoes_bot.chat.views import history
from dominoes_bot.chat.views import table as views
from dominoes_bot.chat.views.results import has_own_message
from dominoes_bot.club import series
from dominoes_bot.club.bests import score
from dominoes_bot.club.outcome import verdict
from dominoes_bot.club.ratings import Entrant, Rating, rate
from dominoes_bot.club.records import match_record
from dominoes_bot.club.results import results
from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.seat import Ending, Person, Seat
from dominoes_bot.model.table import Stage
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import clocks, hints, pace, play, seating
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine import catalogue

anyone = st.integers(0, 7)
rarely = st.sampled_from([False] * 3 + [True])


def words(screen):
    return "\n".join([screen.text, *(card.text for card in screen.cards)])


def run_out(table, now):
    return clocks.run_due(table.with_times(seen=table.times.turn_started), now)


def shortest(kind, short):
    offers = kind.standings.offers if kind.standings and (short or kind.key != "block") else {}
    rule = next((rule for rule in ("target", "hands") if rule in offers), None)
    return HouseRules(**{rule: offers[rule][0]} if rule else {})


class Steps(RuleBasedStateMachine):
    def __init__(self, kind, players, seen):
        super().__init__()
        self.kind, self.players, self.seen, self.now = kind, players, seen, 0

    @initialize(
        seed=st.integers(0, 999),
        computers=st.sets(st.integers(1, 7), max_size=3),
        short=st.booleans(),
    )
    def sit_down(self, seed, computers, short):
        self.rng, kind = Random(seed), self.kind
        setup = ServerSettings().setup(kind, 30 * bool(seed % 4), shortest(kind, short))
        people = [Person(n + 1, f"P{n}") for n in range(self.players)]
        others = [
            Seat(level="easy") if n in computers else Seat(people[n], ready=True)
            for n in range(1, self.players)
        ]
        self.table = seating.draft(Venue(1, 1), setup, people[0], others, 0)
        self.gone, self.chose = {}, set()  # by seat: the score on leaving, in order
        self.take(seating.announce)

    def take(self, step, *args):
        """As a live table does, with the computers' replies."""
        if not self.table.over:
            with suppress(Refused):
                self.commit(step(self.table, self.now, *args))
        while (seat := self.table.computer_to_act) is not None:
            move = self.kind.computer.stand_in(self.table.game.view(seat), self.rng)
            self.chose.add(seat)
            self.commit(play.move(self.table, self.now, seat, move))

    def commit(self, table):
        for seat in table.people:
            if not table.seats[seat].absence:
                self.gone.pop(seat, None)
            elif seat not in self.gone:
                self.gone[seat] = self.table.game.scores[table.game.side_of(seat)]
        self.table = play.deal_if_due(table, self.now, lambda table: table.game.deal(self.rng))

    def user(self, number):
        return self.table.people[number % len(self.table.people)] + 1

    @rule(turns=st.sampled_from([1, 2, 5, 30, 1000]))
    def play_on(self, turns):
        for _ in range(turns):
            table = self.table
            if table.over:
                return
            if table.adjourned:
                for seat in table.present:
                    self.take(pace.come_back, seat + 1)
                continue
            if not table.awaited:
                for seat in table.present:
                    self.take(play.next_hand, seat + 1, table.turn)
                continue
            seat = self.rng.choice(table.awaited)
            self.chose.add(seat)
            moves = table.game.moves(seat)
            self.take(play.pick, seat + 1, table.turn, self.rng.randrange(len(moves)))

    @rule(who=anyone)
    def resign(self, who):
        if self.table.over or not self.table.seats_still(user := self.user(who)):
            return
        cost = play.cost_of_resigning(self.table, user, has_free_exit=True)
        after = play.resign(self.table, self.now, user)
        if after.over and self.kind.standings:
            own = [(each.won, each.rated) for each in results(after) if each.seat == user - 1]
            assert (
                own == {"void": [], "loss": [(False, False)], "rated_loss": [(False, True)]}[cost]
            )
        self.take(play.resign_at_cost, user, cost, True)

    @rule(who=anyone, turns=st.integers(1, 3))
    def fall_silent(self, who, turns):
        """The others play on while one person lets turns run out."""
        for _ in range(60):
            if self.table.over or not turns or not (due := clocks.deadline(self.table)):
                return
            if self.user(who) - 1 in self.table.awaited:
                self.now, turns = due, turns - 1
                self.take(run_out)
            else:
                self.play_on(1)

    @rule(who=anyone)
    def come_back(self, who):
        self.take(play.take_back, self.user(who))

    @rule(who=anyone)
    def claim(self, who):
        if opens := clocks.claim_opens(self.table):
            self.now = max(self.now, opens)
            self.take(clocks.run_due)
            self.take(play.claim, self.user(who))

    @rule(who=anyone)
    def take_a_hint(self, who):
        self.take(hints.take_hint, self.user(who), self.table.turn)

    @rule(really=rarely, how=st.sampled_from(["desert", "idle", "moderator", "own moderator"]))
    def close(self, really, how):
        if not really:
            return
        if how == "idle":
            self.now = clocks.lapses(self.table)
            self.take(clocks.run_due)
        elif how == "desert":
            while due := clocks.deadline(self.table):
                self.now = due
                self.take(run_out)
        else:
            self.take(seating.close_as_moderator, 1 if how == "own moderator" else 99)

    @invariant()
    def the_log_makes_the_state_and_somebody_can_act(self):
        table = self.table
        assert table.setup.start(self.players).fold(table.stored.unsaved) == table.state
        assert table.over or table.awaited or table.game.needs_deal or table.adjourned

    @invariant()
    def nobody_alone_can_make_their_loss_vanish(self):
        table = self.table
        if table.over or not self.kind.standings or not self.everyone_chose():
            return
        for seat in table.present:
            helped = table
            with suppress(Refused):
                helped = hints.take_hint(table, self.now, seat + 1, table.turn)
            with pytest.raises(Refused):
                seating.close_as_moderator(helped, self.now, seat + 1)
            ways = [play.resign(helped, self.now, seat + 1)]
            ways += [play.abandon(helped, self.now)] if seat in table.awaited else []
            for after in ways:
                after = after if after.over else after.closed(Ending.MODERATOR)
                assert [r.won for r in results(after) if r.seat == seat] == [False]

    def everyone_chose(self):
        return all(self.chose & set(side) for side in self.table.game.sides)

    def expected_winners(self):
        """From the rules of results, and what this machine saw happen."""
        table, game = self.table, self.table.game
        void = game.winners is None and not self.everyone_chose()
        if table.stage is Stage.CLOSED or void or game.winners == ():
            return set()
        stayed = [
            side
            for side, seats in enumerate(game.sides)
            if not (people := set(seats) & set(table.people)) or people - set(self.gone)
        ]
        lowest_wins = self.kind.standings and self.kind.standings.penalties
        best = (min if lowest_wins else max)((game.scores[side] for side in stayed), default=0)
        return {side for side in stayed if game.scores[side] == best}

    def teardown(self):
        if not hasattr(self, "table"):
            return
        self.play_on(5000)
        table, game, sides = self.table, self.table.game, self.expected_winners()
        self.seen[table.ending] += 1
        on_winning_sides = {seat for side in sides for seat in game.sides[side]}
        winners = on_winning_sides - set(self.gone)

        with reading(Reader(text_mode=True)):
            board = words((views.result if has_own_message(table) else views.board)(table))
        named = re.search(r"🏆 \*\*(.*) wins?!", board)
        if not table.solitaire:
            people = {int(n) for n in re.findall(r"P(\d)", named[1])} if named else set()
            assert (people, bool(named)) == (winners & set(table.people), bool(winners)), board
        assert {seat for seat, run in enumerate(series.runs(table)) if run} == winners
        for seat in table.people:
            assert score(table, seat) is None or (
                game.winners is not None and seat not in self.gone
            )
        if self.kind.standings:
            self.check_standings(sides, winners)

    def check_standings(self, sides, winners):
        table, game, found = self.table, self.table.game, results(self.table)
        counted = game.winners is not None or self.everyone_chose()
        expected = table.people if table.stage is Stage.FINISHED else sorted(self.gone)
        assert [each.seat for each in found] == (list(expected) if counted else [])
        for each in found:
            assert each.won == (each.seat in winners)
            points = self.gone.get(each.seat, game.scores[each.side])
            assert each.points == (0 if self.kind.standings.penalties else points)
            said = history.worded(verdict(table, each.seat))
            assert said.startswith("Won") == each.won
            assert re.search(r"\d+", said)[0] == str(points)
        if found and found[0].rated:
            new = rate([Entrant(Rating(), each.side, each.place, each.quit) for each in found])
            mu = {each.seat: rating.mu for each, rating in zip(found, new, strict=True)}
            assert min(mu[n] for n in winners) > max(mu[n] for n in set(mu) - winners or [0]) or (
                winners == set(mu)
            )
            if len(game.sides) == self.players:
                in_order = [mu[seat] for seat in self.gone]
                assert in_order == sorted(set(in_order))
                assert all(mu[a] < mu[b] for a in self.gone for b in table.present)
        if table.stage is Stage.FINISHED and counted:
            exported = json.loads(json.dumps(match_record(table, table.stored.unsaved)))
            assert set(catalogue.replay(exported).winners) == sides


def explore(kind, players, examples):
    seen = Counter()
    quick = settings(
        max_examples=examples,
        stateful_step_count=10,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking whole matches would take many minutes
    )
    run(lambda: Steps(kind, players, seen), settings=quick)
    return seen


@pytest.mark.parametrize(
    ("game", "players"), [(key, n) for key, kind in KINDS.items() for n in kind.players]
)
def test_everything_agrees_on_who_won(game, players):
    examples = 6 if players <= 4 else 2
    if game == "block":  # the one that is also played long enough to be rated
        examples = 15
    assert explore(KINDS[game], players, examples)


def test_the_machine_reaches_every_way_of_ending():
    ways = {Ending.RESIGNATION, Ending.FORFEIT, Ending.IDLE, Ending.MODERATOR}
    assert explore(KINDS["family-block"], 2, examples=120).keys() == {None, *ways}
