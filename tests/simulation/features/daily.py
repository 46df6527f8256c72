"""The daily hand: one try a day wherever it is made, a streak, and one post of it."""

from collections import Counter, defaultdict
from datetime import date, timedelta

from tests.simulation.doing import give_up, play
from tests.simulation.feature import Feature, errand


class Daily(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._days = defaultdict(set)  # on which each user has had their try
        self._shares = Counter()

    @errand(3)
    async def have_a_try(self):
        """Only the two who belong to both servers play it, so that their streaks grow."""
        world = self.world
        member = world.pick(world.members[:2])
        screen = await world.command(member, world.pick(member.actors), "daily")
        if table := self.facts.new_table:
            await play(world, table, world.pick([0, 0, 1, 20]))
            await give_up(world, table)
            return
        for _ in range(world.pick([0, 1, 2])):
            await world.tap(member, screen, "Share")

    @errand(1)
    async def practise(self):
        member = self.world.pick(self.world.members[:2])
        for screen in self.world.visible(member):
            if screen.control("Practise it"):
                await self.world.tap(member, screen, "Practise it")
                return

    def learn(self, step):
        for user in self.facts.erased:
            self._days.pop(user, None)

    def check(self, step):
        for before, table in self.facts.changes:
            if table.game == "daily" and table.turn and not table.practice:
                self._check_try(step, before, table)
        if step.verb == "share" and any("shared a result" in s.text for s in self.world.shown):
            key = step.control.custom_id, step.screen.channel
            self._shares[key] += 1
            self.expect(self._shares[key] == 1, "A result is shared once in a channel")

    def _check_try(self, step, before, table):
        user = self.facts.players[table.players[0]].user
        day = date.fromisoformat(table.options["daily"])
        if not (before and before.turn):
            self.expect(day not in self._days[user], "A day's deal has one try", day)
            is_practice = step.control and step.control.label == "Practise it"
            self.expect(not is_practice, "Practice never spends a day's try", day)
            self._days[user].add(day)
        if table.stage == "finished" and step.member and step.member.id == user:
            self._check_streak(user, day)

    def _check_streak(self, user, day):
        right = 0
        while day - timedelta(days=right) in self._days[user]:
            right += 1
        for screen in self.world.shown:
            if screen.find(r"^Score: "):
                found = screen.find(r"(\d+) days in a row")
                shown = int(found[1]) if found else 1
                details = f"{right} is right: {screen.text}"
                self.expect(shown == right, "A daily streak is of the days played", details)
