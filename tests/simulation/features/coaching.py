"""Hints, reviews and puzzles: help is for games against the computer, and costs the rating."""

from tests.simulation.doing import carry_on
from tests.simulation.feature import Feature, errand


class Coaching(Feature):
    @errand(1)
    async def take_a_hint(self):
        world = self.world
        member = world.pick(world.members)
        await world.command(member, world.pick(member.actors), "vs-bot", game="cuban")
        if table := self.facts.new_table:
            for _question_and_answer in range(2):
                await world.do(member, "hint", table.id)
            await carry_on(world, table)

    @errand(1)
    async def study(self):
        member = self.world.pick(self.world.members)
        await self.world.do(member, self.world.pick(["review", "puzzle"]))

    def read(self, screen):
        for control in screen.doing("hint"):
            table = self.facts.tables.get(int(control.action[1]))
            is_alone = table is None or len(table.players) <= 1
            self.expect(is_alone, "A hint is offered only to someone alone", screen.text)
        if screen.find(r"^💡 .*\*\*\d+\|\d+") and (moves := screen.doing("move")):
            table = self.facts.tables[int(moves[0].action[1])]
            self.expect(table.assisted, "A match with a hint is marked as helped", screen.text)
