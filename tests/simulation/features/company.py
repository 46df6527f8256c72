"""Invitations, calls, joining from the door, and taking a computer's seat."""

from collections import defaultdict

from tests.simulation.doing import answer, carry_on, give_up, play
from tests.simulation.feature import Feature, errand

HOUR = 3600


class Company(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._wishes = {}  # as each was last told them, by club and member
        self._called_at = {}  # by member
        self._calls = set()  # tables
        self._agreed = defaultdict(set)  # members, by table and newcomer

    @errand(1.5)
    async def choose_to_be_called(self):
        world = self.world
        club = world.server()
        member = world.pick(world.people(club))
        panel = await world.command(member, club, "me")
        await world.tap(
            member, panel, "Call me when a table opens", world.pick(["Any game", "Partners"])
        )

    @errand(3)
    async def gather_a_table(self):
        world = self.world
        club = world.server()
        host, guest, passer_by = world.rng.sample(world.people(club), 3)
        await world.command(host, club, "table", game=world.pick(["partners", "block"]), clock=30)
        table = self.facts.new_table
        if not table:
            return
        await world.do(host, "invite", table.id, person=guest)
        await world.do(host, "call", table.id)
        await world.command(passer_by, club, "play")
        await world.do(passer_by, "joindoor", table.id)
        if world.chance(0.7):
            await world.do(guest, "join", table.id)
        await world.do(host, "start", table.id)
        await carry_on(world, table)

    @errand(1.5)
    async def challenge_as_a_pair(self):
        world = self.world
        club = world.server()
        host, *guests = world.rng.sample(world.people(club), world.pick([2, 3, 4]))
        named = dict(zip(("partner", "opponent", "their-partner"), guests, strict=False))
        await world.command(host, club, "challenge", **named)
        if table := self.facts.new_table:
            await answer(world, table)

    @errand(3)
    async def ask_for_a_computers_seat(self):
        world = self.world
        under_way = (each for each in self.facts.open.values() if each.turn)
        table = world.pick(each for each in under_way if any(seat.level for seat in each.seats))
        newcomer = table and world.pick(world.people(table.club))
        if not newcomer:
            return
        which = await world.do(newcomer, "askseat", table.id)
        if which and (seats := which.doing("askseat")):
            await world.press(newcomer, which, world.pick(seats))
        for member in world.members_of(table.staying):
            await world.do(member, "letin", table.id, newcomer.id, int(world.chance(0.9)))
        await play(world, table, 8)
        table = self.facts.open.get(table.id)
        if table and newcomer in world.members_of(table.staying) and world.chance(0.4):
            await give_up(world, table, newcomer)

    def learn(self, step):
        for member in self.world.members:
            if member.id in self.facts.erased:
                self._called_at.pop(member, None)
                for club in member.actors:
                    self._wishes.pop((club, member), None)
        if step.verb == "letin" and step.control.action[3] == "1":
            table, newcomer = map(int, step.control.action[1:3])
            self._agreed[table, newcomer].add(step.member)

    def check(self, step):
        for before, table in self.facts.changes:
            if before and before.turn:
                for was, seat in zip(before.seats, table.seats, strict=True):
                    if was.level and seat.player:
                        self._check_newcomer(before, table, seat.player)
                    if seat.came_late and seat.left and not was.left:
                        self.expect(not table.staying, "A newcomer's leaving wins nothing", table)

    def _check_newcomer(self, before, table, player):
        agreed = self._agreed[table.id, self.facts.players[player].user]
        staying = self.world.members_of(set(table.staying) - {player})
        self.expect(agreed.issuperset(staying), "A newcomer is let in by everyone", table)
        self.expect(not self.model.is_barred(player), "The barred take no computer's seat", table)

    def read(self, screen):
        if wishes := screen.find("^I (don't call you|call you when .* for \\*\\*(.*)\\*\\*)"):
            self._wishes[screen.club, screen.viewer] = wishes[2] or ""
        if screen.text.startswith("📣"):
            self._read_call(screen)

    def _read_call(self, screen):
        table = screen.doing("join")[0].action[1]
        self.expect(table not in self._calls, "A table calls once", screen.text)
        self._calls.add(table)
        self.expect(screen.control("Stop calling me"), "A call says how to stop them", screen.text)
        game = screen.find(r"players for \*\*(.*?)(?: to \d| ·|\*\*)")[1]
        now = self.world.club.env.now().timestamp()
        for member in (each for each in self.world.members if each.id in screen.pinged):
            wished = self._wishes.get((screen.club, member), "")
            self.expect(
                "any game" in wished or game in wished, "Only the willing are called", member
            )
            is_barred = (screen.club, member.id) in self.model.barred
            self.expect(not is_barred, "The barred are not called", member)
            has_rested = now - self._called_at.get(member, 0) >= HOUR
            self.expect(has_rested, "Nobody is called twice in an hour", member)
            self._called_at[member] = now
