"""Entering a night, playing it and running it."""

from tests.simulation.doing import answer, bar, forget, give_up, play
from tests.simulation.feature import Feature, errand
from tests.simulation.model import DAY

FORMATS = ["knockout", "knockout", "round-robin", "swiss", "mixer"]
DECISIONS = ("award", "remove", "substitute")


class Nights(Feature):
    @errand(5)
    async def hold_one(self):
        world = self.world
        club = world.server()
        if self._night_in(club) and world.chance(0.8):
            return
        game = world.pick(["block", "block", "block", "block", "partners"])
        format_ = world.pick(FORMATS)
        if format_ == "mixer":
            game = "partners"
        count = world.pick([3, 4]) if game == "block" else 6
        entrants = world.rng.sample(world.people(club), count)
        organiser = world.pick(entrants if world.chance(0.5) else world.people(club))
        options = {"format": format_, "game": game, "hands": world.pick([1, 2, 2])}
        await world.command(organiser, club, "night", **options)
        night = self._night_in(club)
        if not (night and night.stage == "entries"):
            return
        if game == "partners" and format_ != "mixer":
            await self._enter_together(night, entrants.pop(), entrants.pop())
        for member in entrants:
            await world.do(member, "enter", night.id)
        if world.chance(0.08):
            await forget(world, organiser)
        elif world.chance(0.08):
            await bar(world, world.pick([organiser, *entrants]), club)
        elif world.chance(0.08):
            await world.wait(3 * DAY)
            await world.command(world.pick(world.people(club)), club, "night")
        else:
            await world.do(organiser, "startnight", night.id)
            for _ in range(world.pick([0, 1, 6])):
                await self.play_a_match(night)

    def _night_in(self, club):
        tonights = (each for each in self.facts.open_nights if not (each.start or each.is_league))
        return next((each for each in tonights if each.club == club), None)

    async def _enter_together(self, night, asker, partner):
        world = self.world
        await world.do(asker, "partner", night.id)
        await world.do(asker, "askpartner", night.id, person=partner)
        if world.chance(0.15):
            await bar(world, asker, night.club)
        await world.do(partner, "agree", night.id)

    @errand(3)
    async def start_one(self):
        """If its organiser has gone, an entrant starts it."""
        world = self.world
        night = world.pick(
            each for each in self.facts.open_nights if each.stage == "entries" and not each.start
        )
        if not night:
            return
        organiser = world.member(night.organiser)
        if organiser and self.model.is_barred(night.organiser):
            await world.do(organiser, "startnight", night.id)
            organiser = None
        entrants = world.members_of(p for p in night.players if not self.model.is_barred(p))
        if entrants and self.facts.nights[night.id].stage == "entries":
            await world.do(organiser or world.pick(entrants), "startnight", night.id)
            has_begun = self.facts.nights[night.id].stage != "entries"
            self.expect(has_begun, "A night with entrants can be started", f"Night {night.id}")

    @errand(16)
    async def play_a_match(self, night=None):
        """Now and then something happens to one of its players, halfway through or just after."""
        world = self.world
        tables = [each for each in self.facts.open.values() if each.night]
        table = world.pick(each for each in tables if not night or each.night == night.id)
        if not table:
            return
        await answer(world, table, taps=world.pick([0, 2, 3]))
        night = self.facts.nights[table.night]
        member = world.pick(world.members_of(table.players))
        if member and world.chance(0.15):
            await give_up(world, table, member)
        elif member and world.chance(0.08):
            await bar(world, member, table.club)
        elif member and world.chance(0.15):
            await self._decide(night, "substitute", member)
        await play(world, table, 10)
        if member and world.chance(0.15):
            await self._withdraw(night, member)

    @errand(2)
    async def withdraw_or_enter(self):
        world = self.world
        night = world.pick(self.facts.open_nights)
        if night and world.chance(0.5):
            await world.do(world.pick(world.people(night.club)), "enter", night.id)
        elif night and (member := world.pick(world.members_of(night.players))):
            await self._withdraw(night, member)

    async def _withdraw(self, night, member):
        world = self.world
        await world.do(member, "nightstandings", night.id)
        await world.confirm(member, await world.do(member, "leavenight", night.id))

    @errand(3)
    async def manage(self):
        world = self.world
        if night := world.pick(self.facts.open_nights):
            entrant = world.pick(world.members_of(night.players))
            await self._decide(night, world.pick(DECISIONS), entrant)

    async def _decide(self, night, decision, entrant):
        world = self.world
        member = world.pick([world.member(night.organiser), None]) or world.moderator(night.club)
        panel = await world.do(member, "manage", night.id)
        if night.stage == "paused":
            panel = await world.tap(member, panel, "Resume")
        entries = panel.doing("entry") if panel else ()
        theirs = [each for each in entries if entrant in world.named_in(each.label)]
        entry = await world.press(member, panel, theirs[0]) if theirs else None
        if entry and (choice := world.pick(entry.doing(decision))):
            entrants = world.members_of(night.players)
            outsider = world.pick(each for each in world.people(night.club) if each not in entrants)
            await world.confirm(member, await world.press(member, entry, choice, outsider))

    def check(self, step):
        for before, night in self.facts.night_changes:
            newcomers = night.players - (before.players if before else set())
            barred = self.world.members_of(filter(self.model.is_barred, newcomers))
            self.expect(not barred, "The barred enter no night", barred)
            if before and step.member:
                self._check_change(step, before, night)
        for _, table in self.facts.changes:
            if table.night and table.ending == "declined":
                self.expect(step.was_asked, "Forfeiting asks first", f"Table {table.id}")
        for table in self.facts.open.values():
            if table.night:
                barred = self.world.members_of(filter(self.model.is_barred, table.staying))
                details = f"{barred} at table {table.id}"
                self.expect(not barred, "A bar ends an entrant's match at once", details)

    def _check_change(self, step, before, night):
        own = self.facts.player(night.club, step.member.id)
        if night.stage == "cancelled" and before.stage == "entries" and before.players:
            self.expect(step.was_asked, "Wiping a night's entries asks first", f"Night {night.id}")
        if step.verb in ("startnight", "organise", *DECISIONS):
            is_barred = (night.club, step.member.id) in self.model.barred
            self.expect(not is_barred, "The barred run no night")
        if step.verb in DECISIONS and before.stage != "entries":
            about = before.entries.get(int(step.control.action[2]), ())
            is_rival = own in before.players and own not in about
            may = step.member.moderates == night.club or not is_rival
            self.expect(may, "An organiser who plays decides nothing about another entrant")
            notes = [s for s in self.world.shown if not s.viewer and not s.controls]
            told = any(step.member in self.world.named_in(each.text) for each in notes)
            self.expect(told, "A decision in a night is announced, with who made it")

    async def finish(self):
        left = self.facts.open_nights
        self.expect(not left, "Every night closes in the end", left)
