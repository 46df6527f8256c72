"""We got next: waiting in line, and playing a seat that someone has left."""

from tests.simulation.doing import answer, dawdle, give_up, play
from tests.simulation.feature import Feature, errand


class NextInLine(Feature):
    @errand(5)
    async def get_in_line(self):
        casual = (each for each in self.facts.open.values() if each.turn and not each.night)
        if table := self.world.pick(each for each in casual if len(each.players) > 1):
            await self._get_in_line(table)

    @errand(2)
    async def let_the_winner_stay_on(self):
        world = self.world
        club = world.server()
        host, guest = world.rng.sample(world.people(club), 2)
        await world.command(host, club, "challenge", opponent=guest, game="block", hands=1)
        table = self.facts.new_table
        if table:
            await world.do(guest, "accept", table.id)
        for _ in range(world.pick([2, 4])):
            if not (table and table.id in self.facts.open):
                return
            await self._get_in_line(self.facts.open[table.id])
            await play(world, table, 4)
            table = next((t for t in self.facts.open.values() if t.follows == table.id), None)
            if table:
                await answer(world, table, taps=0)

    @errand(0.7)
    async def come_and_go(self):
        """People leave a long hand and return to it, while someone waits to fill in."""
        world = self.world
        club = world.server()
        host, *guests = world.rng.sample(world.people(club), 4)
        await world.command(host, club, "table", game="cuban", clock=30)
        table = self.facts.new_table
        if not table:
            return
        for guest in guests:
            await world.do(guest, "join", table.id)
        await world.do(host, "start", table.id)
        for _ in range(2):
            for event in (world.pick([dawdle, give_up]), _fill_in, _come_back):
                if table.id in self.facts.open:
                    await event(world, self.facts.open[table.id])

    @errand(2)
    async def come_back(self):
        if table := self.world.pick(each for each in self.facts.open.values() if each.leavers):
            await _come_back(self.world, table)

    async def _get_in_line(self, table):
        world = self.world
        await _wait_or_take_over(world, table, world.pick(_onlookers(world, table)))

    def check(self, step):
        for table in self.facts.open.values():
            barred = self.world.members_of(filter(self.model.is_barred, table.line))
            self.expect(not barred, "The barred are in no line", f"{barred} at table {table.id}")


def _onlookers(world, table):
    seated = world.members_of(table.players)
    return [each for each in world.people(table.club) if each not in seated]


async def _fill_in(world, table):
    member = world.pick(world.members_of(table.line) or _onlookers(world, table))
    await _wait_or_take_over(world, table, member)


async def _wait_or_take_over(world, table, member):
    screen = await world.do(member, "gotnext", table.id) if member else None
    if screen and screen.doing("takeover"):
        await world.press(member, screen, world.pick(screen.doing("takeover")))
    elif screen and screen.doing("bring") and world.chance(0.5):
        await world.press(member, screen, *screen.doing("bring"))


async def _come_back(world, table):
    if member := world.pick(world.members_of(table.leavers)):
        await world.do(member, "return", table.id)
