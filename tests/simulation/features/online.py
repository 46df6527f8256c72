"""Searching for a stranger, and playing them in DMs. `secrecy.py` sees that no name crosses."""

import re
from collections import Counter

from tests.simulation.doing import answer
from tests.simulation.feature import Feature, errand

LIVE_CLOCK = 60


class Online(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._apart = set()  # of a user and the one whom they avoid

    @errand(4)
    async def search_together(self):
        world = self.world
        game, seats = world.pick([("draw", 2), ("draw", 2), ("block", 2), ("partners", 4)])
        for member in world.rng.sample(world.members, world.pick([1, seats, seats])):
            club = world.pick(member.actors)
            if world.chance(0.8):
                await world.command(member, club, "online", game=game)
            else:
                await world.tap(
                    member, await world.command(member, club, "online"), "Play over days"
                )
        if world.chance(0.3):
            await world.wait(61)
            await world.do(world.pick(world.members), "fill")
        for table in list(self.facts.open.values()):
            if table.is_online and not table.turn:
                await answer(world, table)

    @errand(1.5)
    async def after_a_match(self):
        world = self.world
        played = [each.table for each in self.model.matches.values() if each.table.is_online]
        table = world.pick(played[-2:])
        if table and (member := world.pick(world.members_of(table.players))):
            verb = world.pick(["never", "another", "rematch", "rematch"])
            await world.confirm(member, await world.do(member, verb, table.id))

    @errand(0.7)
    async def look_at_the_leaderboard(self):
        member = self.world.pick(self.world.members)
        lounge = await self.world.command(member, -member.id, "online")
        await self.world.tap(member, lounge, "Leaderboard")

    def learn(self, step):
        if step.verb == "never" and len(step.control.action) > 2:
            table, seat = map(int, step.control.action[1:])
            if self.world.shown and "never seat you" in self.world.shown[-1].text:
                other = self.facts.players[self.facts.tables[table].seats[seat].player].user
                self._apart.add((step.member.id, other))
        gone = {step.member.id} if step.verb == "allowall" else self.facts.erased
        self._apart = {pair for pair in self._apart if pair[0] not in gone}

    def check(self, step):
        online = [each for each in self.facts.open.values() if each.is_online]
        live = (each for each in online if each.turn and not each.adjourned)
        live = [each for each in live if each.clock == LIVE_CLOCK]
        seats = Counter(player for table in live for player in table.staying)
        self.expect(max(seats.values(), default=0) < 2, "Nobody is in two live games", seats)
        for before, table in self.facts.changes:
            if table.is_online and not before:
                users = {self.facts.players[player].user for player in table.players}
                met = [pair for pair in self._apart if users.issuperset(pair)]
                self.expect(not met, "Never again keeps two people apart", table)
            if table.is_online and table.over:
                self._check_walkouts(table)

    def _check_walkouts(self, table):
        walkouts = self.facts.rows(f"SELECT 1 FROM walkouts WHERE table_id = {table.id}")
        is_of_people = len(table.players) == len(table.seats)
        if not table.turn:
            self.expect(is_of_people or not walkouts, "Declining computers costs nothing", table)
        elif is_of_people and table.ending == "resignation" and not self.facts.erased:
            rated = self.facts.rows(f"SELECT 1 FROM results WHERE table_id = {table.id} AND rated")
            self.expect(rated or walkouts, "Resigning costs a rating or a wait", table)

    def read(self, screen):
        if screen.club not in self.world.servers:
            mentioned = set(map(int, re.findall(r"<@(\d+)>", screen.text)))
            self.expect(mentioned <= {-screen.club}, "A DM mentions nobody else", screen.text)
        if own := screen.find(r"\(you\) · \d+\?? · (\d+) match"):
            player = self.facts.player(-1, screen.viewer.id)
            played = [m for m in self.model.counted(-1) if player in m.table.players]
            with_people = [m for m in played if len(m.table.players) == len(m.table.seats)]
            self.expect(int(own[1]) <= len(with_people), "Computers change no rating", screen.text)

    async def finish(self):
        await self.world.wait(8 * 86400)
        left = self.facts.rows("SELECT * FROM searches")
        self.expect(not left, "Every search ends", [dict(row) for row in left])
