"""Members press anything, old or new, theirs or not, while time passes and the bot restarts."""

from itertools import islice

from tests.simulation.feature import Feature, errand
from tests.simulation.model import DAY

COMMANDS = [
    *((name, {}) for name in ("hand", "board", "resign", "end", "me", "history", "stats")),
    *((name, {}) for name in ("play", "settings", "moderate", "leaderboard", "night", "help")),
    ("online", {}),
    ("score", {}),
    ("war", {"against": "friends", "players": 3}),
    ("concentration", {"against": "friends"}),
    ("concentration", {"against": "easy"}),
    ("math", {"mode": "race", "cards": 3}),
    ("math", {"mode": "practice", "cards": 3}),
    ("castle-rock", {"deal": "random"}),
]
MOST_MONTHS = 8  # for which a monthly night could go on with nobody coming
RECENT = 6  # messages


class Anything(Feature):
    @errand(4)
    async def type_a_command(self):
        world = self.world
        member = world.pick(world.members)
        name, options = world.pick(COMMANDS)
        screen = await world.command(member, world.pick(member.actors), name, **options)
        await self._wander(member, screen)

    @errand(12)
    async def press_something(self):
        world = self.world
        member = world.pick(world.people(world.server()))
        screens = world.visible(member)
        screen = world.pick(islice(screens, RECENT) if world.chance(0.5) else screens)
        await self._wander(member, screen)

    @errand(2)
    async def press_something_red(self):
        """An old panel's red button is where a tap can cost most."""
        world = self.world
        member = world.pick(world.members)
        red = [(s, each) for s in world.visible(member) for each in s.controls if each.is_red]
        if red:
            await world.confirm(member, await world.press(member, *world.pick(red)))

    @errand(4)
    async def let_time_pass(self):
        await self.world.wait(self.world.pick([12, 21, 31, 31, 61, 61, 95, 181, 1000]))

    @errand(0.7)
    async def sleep_on_it(self):
        await self.world.wait(self.world.pick([DAY, DAY, DAY, 3 * DAY]))

    @errand(0.5)
    async def restart(self):
        await self.world.restart(self.world.pick([0, 0, 100]))

    async def _wander(self, member, screen):
        world = self.world
        for _ in range(world.pick([1, 1, 2, 3])):
            # The checks read English.
            controls = screen.controls if screen else ()
            control = world.pick(each for each in controls if "language" not in each.action)
            if not control:
                return
            answer = await world.press(member, screen, control)
            if world.chance(0.15):
                await world.press(member, screen, control, is_second_tap=True)
            screen = answer

    def check(self, step):
        # An error ends the run, since whatever followed would only be its echo.
        errors = self.world.errors()
        assert not errors, errors[0]
        if step.is_second_tap and step.verb != "type":
            moved = [new.id for old, new in self.facts.changes if old and old.turn != new.turn]
            self.expect(not moved, "A double tap moves a game once", f"Tables {moved}")

    async def finish(self):
        """Whatever is open must close by itself once everyone has gone."""
        for _ in range(MOST_MONTHS):
            if self.facts.open or self.facts.open_nights:
                await self.world.wait(33 * DAY)
        self.expect(not self.facts.open, "Every table closes in the end", self.facts.open)
