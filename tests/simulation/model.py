"""What the matches that have ended should count for, by "Results" in docs/playing.md."""

from collections import Counter
from dataclasses import dataclass

from dominoes_engine import hub, line
from tests.simulation.facts import Table

DAY = 86400
LEVELS = ["easy", "medium", "hard", "expert"]
GAMES = {**line.GAMES, **hub.GAMES}


@dataclass(frozen=True)
class Match:
    table: Table
    sides: tuple[tuple[int, ...], ...]  # of seats
    scores: tuple[int, ...]
    winning_sides: tuple[int, ...]
    won: frozenset[int]  # by these players
    lost: frozenset[int]
    ran_out_of_hands: bool  # with nobody at the target
    season: int | None

    def side_of(self, player):
        return next(n for n in range(len(self.sides)) if player in self.players_of(n))

    def players_of(self, side):
        return {self.table.seats[seat].player for seat in self.sides[side]} - {None}

    def against(self, player):
        """A match is against people if any opponent is one, or else the weakest computer."""
        own = self.sides[self.side_of(player)]
        levels = [seat.level for n, seat in enumerate(self.table.seats) if n not in own]
        return "people" if None in levels else min(levels, key=LEVELS.index)


@dataclass
class Record:
    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0

    def add(self, won):
        if won:
            self.wins += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
        else:
            self.losses += 1
            self.streak = 0


class Model:
    def __init__(self, facts):
        self._facts = facts
        self._last_free_exit = {}  # by player
        self.matches = {}  # by table, in the order that they ended
        self.ended = []  # the matches that the last step ended
        self.voided = set()  # tables
        self.barred = set()  # of clubs and users
        self.rulings = Counter()  # how often each table has been voided or restored
        self.ever_unlisted = set()  # of clubs and users
        self.seasons = {}  # the one under way, by club

    def refresh(self):
        tables = self._facts.tables
        if self._facts.erased:
            self.matches = {n: match for n, match in self.matches.items() if n in tables}
        over = [table for _, table in self._facts.changes if table.over and table.turn]
        over = self._facts.in_order_of_ending(over)
        judged = (self._judge(each) for each in over if each.game in GAMES and not each.practice)
        self.ended = list(filter(None, judged))
        self.matches |= {match.table.id: match for match in self.ended}

    def is_barred(self, player):
        return self._facts.players[player] in self.barred

    def may_be_unlisted(self, player):
        return self._facts.players[player] in self.ever_unlisted

    def standing(self, table_id):
        """Give a table's match, unless it has none or that is void."""
        return None if table_id in self.voided else self.matches.get(table_id)

    def counted(self, club):
        matches = filter(None, map(self.standing, self.matches))
        return [match for match in matches if match.table.club == club]

    def _judge(self, table):
        game = self._facts.game(table)
        seats = [[table.seats[n] for n in side] for side in game.sides]
        leavers = frozenset(table.leavers)
        all_chose = all(any(seat.chose for seat in side) for side in seats)
        was_played_out = game.winners is not None
        was_given_up_early = not (was_played_out or all_chose)
        if was_given_up_early and not (_is_rated(table, game) and self._has_no_free_exit(table)):
            return None
        winning = ()
        if table.stage == "finished":
            stayed = [n for n, side in enumerate(seats) if not _has_left(side)]
            choose = min if table.game in hub.GAMES else max
            best = choose((game.scores[n] for n in stayed), default=None)
            winning = tuple(n for n in stayed if game.scores[n] == best)
        won = frozenset(seat.player for n in winning for seat in seats[n]) & set(table.staying)
        lost = frozenset(table.players) - won if table.stage == "finished" else leavers
        is_line = table.game in line.GAMES
        is_capped = was_played_out and is_line and max(game.scores) < game.rules.target
        season = self.seasons.get(table.club)
        return Match(table, game.sides, game.scores, winning, won, lost, is_capped, season)

    def _has_no_free_exit(self, table):
        """Whoever ends a rated deal before it is played gets one free exit a day."""
        if table.stage != "finished" or table.night:
            return False
        player = table.seats[table.gave_up].player
        if table.last_active - self._last_free_exit.get(player, 0) < DAY:
            return True
        self._last_free_exit[player] = table.last_active
        return False


def had_help(match, player):
    came_late = any(seat.came_late for seat in match.table.seats if seat.player == player)
    return match.table.assisted and not came_late


def record_of(player, matches):
    """A win with help is on no board, and neither adds to a streak nor ends one."""
    record = Record()
    for match in matches:
        if player in match.lost or (player in match.won and not had_help(match, player)):
            record.add(player in match.won)
    return record


def _has_left(side):
    people = [seat for seat in side if seat.player]
    return bool(people) and all(seat.left for seat in people)


def _is_rated(table, game):
    """A full match is rated among people, or on the ladder for one against one level."""
    levels = {seat.level for seat in table.seats if seat.level}
    is_on_the_ladder = len(table.players) == len(levels) == 1 and len(game.sides) == 2
    if any(seat.came_late for seat in table.seats):
        return False
    if levels and (table.is_online or not is_on_the_ladder):
        return False
    own = GAMES[table.game]
    has_own_deal = game.rules.hand_size(game.players) == own.hand_size(game.players)
    return has_own_deal and game.rules.is_as_long_as(own)
