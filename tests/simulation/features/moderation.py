"""Bars, voids and Forget me."""

from tests.simulation.doing import bar, forget, rule_on
from tests.simulation.feature import Feature, errand


class Moderation(Feature):
    @errand(2.5)
    async def bar_someone(self):
        """Those in the middle of something are the likeliest to be barred."""
        world = self.world
        table = world.pick(self.facts.open.values())
        if table and table.club in world.servers and world.chance(0.8):
            club = table.club
            member = world.pick(world.members_of({*table.players, *table.line}))
        else:
            club = world.server()
            member = world.pick(world.people(club))
        await bar(world, member, club)

    @errand(3)
    async def readmit_someone(self):
        if barred := self.world.pick(sorted(self.model.barred)):
            club, user = barred
            member = next(each for each in self.world.members if each.id == user)
            await rule_on(self.world, member, club, "Readmit")

    @errand(3)
    async def void_or_restore(self):
        world = self.world
        tables = [m.table for m in self.model.matches.values() if m.table.club in world.servers]
        if table := world.pick(tables[-4:] if world.chance(0.7) else tables):
            moderator = world.moderator(table.club)
            panel = await world.command(moderator, table.club, "moderate", result=table.id)
            await world.tap(
                moderator, panel, "Restore" if table.id in self.model.voided else "Void"
            )

    @errand(0.8)
    async def be_forgotten(self):
        world = self.world
        barred = [each for each in world.members if any(each.id == b for _, b in self.model.barred)]
        member = world.pick(barred if barred and world.chance(0.5) else world.members)
        await forget(world, member)

    def learn(self, step):
        """A decision counts from the moment that the channel is told of it."""
        if not (step.is_form and step.verb == "ruling"):
            return
        if not any(each.text.startswith("⚖️") and not each.viewer for each in self.world.shown):
            return
        ruling = step.control.action[1]
        on = int(step.control.action[2])
        match ruling:
            case "void":
                self.model.voided.add(on)
                self.model.rulings[on] += 1
            case "restore":
                self.model.voided.discard(on)
                self.model.rulings[on] += 1
            case "bar":
                self.model.barred.add((step.club, on))
            case "unlist":
                self.model.barred.discard((step.club, on))
                self.model.ever_unlisted.add((step.club, on))
            case "readmit":
                self.model.barred.discard((step.club, on))

    def check(self, step):
        if self.facts.erased:
            self.expect(step.was_asked, "Forget me asks first")
        for before, table in self.facts.changes:
            self._check_bars(before, table)

    def _check_bars(self, before, table):
        barred = set(filter(self.model.is_barred, table.players))
        details = f"{self.world.members_of(barred)} at table {table.id}"
        seated = barred & (_invited(table) - _invited(before))
        self.expect(not seated, "The barred are neither seated nor invited", details)
        was_dealt = table.turn and not (before and before.turn)
        self.expect(not (was_dealt and barred), "The barred begin no game", details)


def _invited(table):
    """A draft is its host's alone, and invites nobody until it is announced."""
    is_announced = table and table.stage != "draft" and (table.turn or not table.over)
    return set(table.players) if is_announced else set()
