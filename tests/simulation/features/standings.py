"""Statistics and leaderboards are what the results that are not void give."""

import re
from collections import defaultdict

from tests.simulation.feature import Feature, errand
from tests.simulation.model import LEVELS, Record, had_help, record_of

RECORD = r"(\d+) wins?, (\d+) loss"
STREAKS = r"Best streak (\d+), now (\d+)"
PAGE = 10
BOOKKEEPING = {"claims", "hearing"}  # tables that any write may touch


class Standings(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._to_look_at = {}  # players, as the keys
        self._voided = set()

    @errand(3)
    async def open_the_leaderboard(self):
        world = self.world
        club = world.server()
        member = world.pick(world.people(club))
        by = world.pick(["wins", "rating", "streak", "pairs", "pairs"])
        screen = await world.command(member, club, "leaderboard", by=by)
        if screen and world.chance(0.5):
            await world.press(member, screen, world.pick(screen.doing("leaderboard")))

    @errand(0.3)
    async def recount(self):
        club = self.world.club
        before = self._dump()
        await club.run(club.bot.store.recounts.everything())
        changed = [name for name, rows in self._dump().items() if rows != before[name]]
        self.expect(not changed, "A recount changes nothing", changed)

    async def finish(self):
        await self.recount()

    def _dump(self):
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
        if isinstance(self.world.club.database, str):
            query = "SELECT relname AS name FROM pg_stat_user_tables"
        names = {row["name"] for row in self.facts.rows(query)} - BOOKKEEPING
        rows = {name: self.facts.rows(f"SELECT * FROM {name}") for name in names}
        return {name: sorted(repr(dict(row)) for row in rows[name]) for name in names}

    def learn(self, step):
        ruled_on = map(self.model.matches.get, self._voided ^ self.model.voided)
        self._voided = set(self.model.voided)
        for match in filter(None, [*self.model.ended, *ruled_on]):
            if not match.table.is_online:
                self._to_look_at[self.world.pick(match.table.players)] = True

    async def look(self):
        players, self._to_look_at = self._to_look_at, {}
        for player in players:
            if player in self.facts.players and (member := self.world.member(player)):
                await self.world.command(member, self.facts.players[player].club, "stats")

    def read(self, screen):
        if player := whose_stats(self.world, screen):
            self._read_stats(screen, player)
        if board := Board.read(self.world, screen):
            self._read_board(screen, board)

    def _read_stats(self, screen, player):
        played = [m for m in self.model.counted(screen.club) if player in m.table.players]
        for against in ("people", *LEVELS):
            right = record_of(player, [m for m in played if m.against(player) == against])
            name = "people" if against == "people" else f"the computer: {against.title()}"
            found = screen.find(rf"^Against {name} · \*\*{RECORD}.*(?:\n{STREAKS})?")
            wins, losses, best, now = map(int, found.groups(0)) if found else (0, 0, 0, 0)
            details = f"Against {against}, {right} is right: {screen.text}"
            holds = Record(wins, losses, now, best) == right
            self.expect(holds, "Statistics follow from the results", details)

    def _read_board(self, screen, board):
        if board.is_of_a_month:
            return
        matches = [m for m in self.model.counted(screen.club) if board.includes(m)]
        records = _pairs(matches, board) if board.by == "pairs" else _singles(matches, board)
        listed = {who: each for who, each in records.items() if all(map(self._is_listed, who))}
        twice = screen.find(r"\*\*(\w+) \(\1\)")
        self.expect(not twice, "Nobody is told apart from themselves", screen.text)
        for who, row in board.rows.items():
            right = listed.get(who)
            details = f"{right} is right for {row}: {screen.text}"
            is_barred = any(each and self.model.is_barred(each) for each in who)
            self.expect(not is_barred, "The barred are on no leaderboard", screen.text)
            if is_barred:
                continue
            if found := re.search(RECORD, row):
                holds = right and (right.wins, right.losses) == tuple(map(int, found.groups()))
                self.expect(holds, f"The board by {board.by} follows from the results", details)
            if found := re.search(STREAKS, row):
                holds = right and (right.best_streak, right.streak) == tuple(
                    map(int, found.groups())
                )
                self.expect(holds, "The board by streak follows from the results", details)
        if board.by == "wins" and len(listed) <= PAGE:
            missing = {each for who in listed.keys() - board.rows.keys() for each in who}
            missing = {each for each in missing if not self.model.may_be_unlisted(each)}
            details = f"{self.world.members_of(missing)} missing: {screen.text}"
            self.expect(not missing, "Everyone with a result is on the board", details)

    def _is_listed(self, player):
        return self.world.member(player) and not self.model.is_barred(player)


class Board:
    """A leaderboard, as its menus and its first card describe it."""

    @classmethod
    def read(cls, world, screen):
        chosen = [each for each in screen.doing("leaderboard") if each.is_chosen]
        return cls(world, screen, chosen[0]) if chosen and screen.find("^Leaderboard$") else None

    def __init__(self, world, screen, chosen):
        _, _, self.by, self.game, period, self.against = chosen.action
        self.is_of_a_month = bool(re.fullmatch(r"\d{4}-\d\d", period))
        self.season = int(re.search(r"\d+", period)[0]) if period else None
        first_card = screen.text.partition("\nAgainst the computer\n")[0]
        rows = re.findall(r"^`\d+` (.*?) · (.*)", first_card, re.MULTILINE)
        self.rows = {frozenset(world.players_named(screen.club, who)): row for who, row in rows}

    def includes(self, match):
        return self.game in ("", match.table.game) and self.season in (None, match.season)

    def is_against(self, match, player):
        against = match.against(player)
        return self.against == against or (self.against == "computer" and against in LEVELS)


def whose_stats(world, screen):
    """Give the player whose statistics these are, if that is what the screen is."""
    name = re.match(r"\*\*(\w+)\*\*( has not finished a match|\n)", screen.text)
    is_stats = name and (name[2] != "\n" or screen.doing("poststats") or not screen.controls)
    return next(iter(world.players_named(screen.club, name[1])), None) if is_stats else None


def _singles(matches, board):
    records = {}
    for player in {player for match in matches for player in match.table.players}:
        own = [m for m in matches if player in m.table.players and board.is_against(m, player)]
        if (record := record_of(player, own)) != Record():
            records[frozenset([player])] = record
    return records


def _pairs(matches, board):
    """A pair that won after one of them had left gets no result."""
    records = defaultdict(Record)
    for match in matches:
        for pair in map(frozenset, map(match.players_of, range(len(match.sides)))):
            won = pair <= match.won and not any(had_help(match, each) for each in pair)
            if (
                len(pair) == 2
                and board.is_against(match, min(pair))
                and (won or pair <= match.lost)
            ):
                records[pair].add(won)
    return records
