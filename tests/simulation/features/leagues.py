"""Nights that have a date, and leagues whose players arrange their own matches."""

import json

from tests.simulation.doing import play
from tests.simulation.feature import Feature, errand
from tests.simulation.model import DAY


class Leagues(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._offered = set()  # of nights, tickets and members
        self._confirmed = set()  # of nights and members

    @errand(1.5)
    async def plan_a_night(self):
        world = self.world
        club = world.server()
        organiser, *entrants = world.rng.sample(world.people(club), 5)
        options = world.pick([{}, {"round": 1}, {"format": "mixer"}])
        panel = await world.command(organiser, club, "night", start="tomorrow", hands=1, **options)
        repeat = ["Every week"] if world.chance(0.2) else []
        posted = await world.tap(organiser, panel, *repeat, "Announce it")
        night = next((each for _, each in self.facts.night_changes), None)
        if not (posted and night):
            return
        for member in entrants:
            await world.do(member, "enter", night.id)
        await self._wait_until(night, before=600)
        for member in entrants[: world.pick([1, 3, 4, 4])]:
            await world.do(member, "coming", night.id)
        await world.wait(700)

    async def _wait_until(self, night, before):
        start = self.facts.nights[night.id].start
        await self.world.wait(max(1, start - before - self.world.club.env.now().timestamp()))

    @errand(1.5)
    async def open_a_league(self):
        world = self.world
        club = world.server()
        if sum(each.is_league for each in self.facts.open_nights) >= 2:
            return
        organiser, *entrants = world.rng.sample(world.people(club), world.pick([4, 5, 6]))
        format_ = world.pick(["round-robin", "round-robin", "mixer", "knockout", "swiss"])
        await world.command(organiser, club, "night", round=1, format=format_, hands=1)
        if night := next((each for before, each in self.facts.night_changes if not before), None):
            for member in entrants:
                await world.do(member, "enter", night.id)
            await world.do(organiser, "startnight", night.id)
            await self.arrange_a_match()

    @errand(8)
    async def arrange_a_match(self):
        world = self.world
        night = world.pick(each for each in self.facts.open_nights if each.is_league)
        member = night and world.pick(world.members_of(night.players))
        own = member and await world.do(member, "mymatch", night.id)
        if not (own and (offers := own.doing("offer"))):
            return
        if world.chance(0.25):
            await world.tap(member, own, "At a real table")
            return
        offer = world.pick(offers)
        for player in world.named_in(own.find(r"^\*\*.* v .*")[0]):
            if world.chance(0.85):
                await world.do(player, "mymatch", night.id)
                await world.do(player, *offer.action)
        if table := self.facts.new_table:
            await play(world, table, world.pick([1, 10, 10]))
        if world.chance(0.3):
            await world.wait(DAY)

    @errand(0.7)
    async def extend_a_round(self):
        world = self.world
        if night := world.pick(each for each in self.facts.open_nights if each.is_league):
            moderator = world.moderator(night.club)
            await world.tap(moderator, await world.do(moderator, "manage", night.id), "By 1 day")

    def learn(self, step):
        if step.verb in ("offer", "keepscore"):
            night, ticket = map(int, step.control.action[1:3])
            offering = self.world.members if step.verb == "keepscore" else [step.member]
            self._offered.update((night, ticket, member) for member in offering)
        if step.verb in ("coming", "enter", "agree", "askpartner"):
            self._confirmed.add((int(step.control.action[1]), step.member))

    def check(self, step):
        for before, table in self.facts.changes:
            if table.night and not before and self.facts.nights[table.night].is_league:
                self._check_it_was_agreed(table)
        for before, night in self.facts.night_changes:
            began_by_itself = before and before.stage == "entries" and not step.member
            if began_by_itself and json.loads(night.state)["rounds"]:
                self._check_who_began(night)

    def _check_it_was_agreed(self, table):
        if table.is_real:
            return
        for side in (table.seats[0::2], table.seats[1::2]):
            people = self.world.members_of(seat.player for seat in side)
            offered = any((table.night, table.ticket, each) in self._offered for each in people)
            self.expect(
                offered or not people, "A league match needs an offer from each side", table
            )

    def _check_who_began(self, night):
        now = self.world.club.env.now().timestamp()
        self.expect(night.start <= now, "A night does not start itself early", night)
        came = {member for number, member in self._confirmed if number == night.id}
        substitutes = {each for each in self.world.members_of(night.players) if each not in came}
        was_ruled_on = any(f"substitute:{night.id}:" in each for each in self.world.steps)
        self.expect(not substitutes or was_ruled_on, "A night starts with those who came", night)
