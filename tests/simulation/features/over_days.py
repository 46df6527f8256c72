"""Playing when one can: the pace, plans, adjourning and holidays."""

from tests.simulation.doing import answer, play
from tests.simulation.feature import Feature, errand
from tests.simulation.model import DAY

HOUR = 3600


class OverDays(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._away_until = {}  # as each member was last told

    @errand(2)
    async def open_a_slow_table(self):
        world = self.world
        club = world.server()
        host, guest = world.rng.sample(world.people(club), 2)
        game = world.pick(["mexican-train", "cuban", "draw"])
        await world.command(host, club, "challenge", opponent=guest, game=game, hands=1)
        if table := self.facts.new_table:
            await world.do(host, "pace", table.id, 1)
            await answer(world, table, taps=2)

    @errand(3)
    async def plan(self):
        world = self.world
        table = world.pick(each for each in self.facts.open.values() if each.turn)
        member = table and world.pick(world.members_of(table.staying))
        if not member:
            return
        await world.do(member, "hand", table.id)
        if not await world.do(member, "plan", table.id):
            return
        for _ in range(world.pick([1, 3])):
            await world.do(member, "planadd", table.id)
        await world.do(member, "plandone", table.id)
        await play(world, table, 2)

    @errand(1.5)
    async def go_to_lunch(self):
        world = self.world
        await world.wait(HOUR)
        table = world.pick(each for each in self.facts.open.values() if each.adjourned)
        for member in world.members_of(table.staying) if table else ():
            await world.do(member, world.pick(["back", "back", "carryon"]), table.id)

    @errand(1)
    async def go_away(self):
        world = self.world
        member = world.pick(world.members)
        panel = await world.command(member, world.pick(member.actors), "me")
        if panel := await world.tap(member, panel, "Away until…"):
            await world.do(member, "unaway" if panel.doing("unaway") else "goaway")

    def learn(self, step):
        if step.verb == "unaway":
            self._away_until.pop(step.member, None)
        for member in self.world.members:
            if member.id in self.facts.erased:
                self._away_until.pop(member, None)

    def read(self, screen):
        if away := screen.find(r"You are away until <t:(\d+)"):
            self._away_until[screen.viewer] = int(away[1])
            self.expect(int(away[1]) <= self._now + 14 * DAY, "A holiday is short", screen.text)
        if screen.viewer is None and screen.club in self.world.servers:
            self.expect(
                not screen.find("[Yy]our plan|I will play"), "A plan is secret", screen.text
            )

    def check(self, step):
        for before, table in self.facts.changes:
            if before and before.turn and not step.member:
                self._check_time_outs(before, table)

    def _check_time_outs(self, before, table):
        if before.adjourned:
            is_untouched = table.over or (table.turn, table.leavers) == (
                before.turn,
                before.leavers,
            )
            self.expect(is_untouched, "An adjourned table waits", table)
        for was, seat in zip(before.seats, table.seats, strict=True):
            if seat.player and seat.strikes > was.strikes and table.clock >= HOUR:
                until = self._away_until.get(self.world.member(seat.player), 0)
                self.expect(until <= self._now, "Nobody on holiday runs out of time", table)

    @property
    def _now(self):
        return self.world.club.env.now().timestamp()
