"""Scorepads. `standings.py` sees that a confirmed one counts like any other match."""

from tests.simulation.feature import Feature, errand


class RealTables(Feature):
    @errand(2)
    async def open_a_scorepad(self):
        world = self.world
        club = world.server()
        keeper, *others = world.rng.sample(world.people(club), 4)
        game, count = world.pick([("draw", 1), ("dominican", 3), ("mexican-train", 2)])
        panel = await world.command(keeper, club, "score", game=game, hands=1)
        for other in others[:count]:
            if menus := panel and panel.doing("padguests" if world.chance(0.2) else "padpeople"):
                panel = await world.press(keeper, panel, menus[0], other)
        await world.tap(keeper, panel, "Start")
        await self.keep_the_score()

    @errand(4)
    async def keep_the_score(self):
        world = self.world
        pads = (
            each
            for each in world.screens.values()
            if each.doing("padhand") or each.doing("padundo")
        )
        pad = world.pick(list(pads)[-2:])
        if not pad:
            return
        number = pad.controls[0].action[1]
        players = world.named_in(pad.text)
        for verb in world.pick([["padhand"], ["padhand", "padundo", "padhand"]]):
            if member := world.pick(each for each in players if pad.club in each.actors):
                await world.do(member, verb, number)
        for member in world.rng.sample(players, min(2, len(players))):
            await world.do(member, "padconfirm", number)

    def check(self, step):
        for match in self.model.ended:
            table = match.table
            if table.is_real:
                own = step.member and self.facts.player(table.club, step.member.id)
                is_confirmed = step.verb == "padconfirm" and own in match.lost
                self.expect(is_confirmed, "A real table counts only once a loser confirms", table)
                barred = list(filter(self.model.is_barred, table.players))
                self.expect(not barred, "The barred have no result at a real table", table)
