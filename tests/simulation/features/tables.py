"""Casual games: challenges, lobbies, moves, resigning, undoing and rematches."""

import re

from dominoes_bot.ui.actions import VERBS, OnTurn
from tests.simulation.doing import answer, carry_on, dawdle, give_up, play
from tests.simulation.feature import Feature, errand

LENGTHS = [{}, {}, {"target": 25}, {"hands": 1}]
MOST_OPEN = 5  # tables, beyond which members would rather finish one


class Tables(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._changed = set()  # tables, since they were last compared with memory

    @errand(5)
    async def challenge(self):
        world = self.world
        if len(self.facts.open) >= MOST_OPEN:
            return
        club = world.server()
        host, guest = world.rng.sample(world.people(club), 2)
        options = {"game": world.pick(["draw", "draw", "block"]), **world.pick(LENGTHS)}
        await world.command(host, club, "challenge", opponent=guest, **options)
        if table := self.facts.new_table:
            await answer(world, table)

    @errand(4)
    async def open_a_lobby(self):
        world = self.world
        if len(self.facts.open) >= MOST_OPEN:
            return
        club = world.server()
        host, *guests = world.rng.sample(world.people(club), world.pick([2, 3, 4, 4]))
        game = world.pick(["block", "block", "partners", "partners", "partners", "mexican-train"])
        length = world.pick([{}, {"hands": 1}])
        await world.command(host, club, "table", game=game, clock=30, **length)
        if table := self.facts.new_table:
            for guest in guests:
                await world.do(guest, "join", table.id)
            await world.do(host, "start", table.id)
            await carry_on(world, table)

    @errand(2)
    async def play_the_computer(self):
        world = self.world
        member = world.pick(world.members)
        game = world.pick(["draw", "partners", "all-fives", "jamaican", "chicken-foot"])
        level = world.pick(["easy", "medium"])
        await world.command(member, world.pick(member.actors), "vs-bot", game=game, level=level)
        if table := self.facts.new_table:
            await carry_on(world, table)
            for _ in range(world.pick([0, 2])):
                await play(world, table, 3)
                await self._undo(member, table)

    async def _undo(self, member, table):
        world = self.world
        screen = await world.do(member, "more", table.id)
        if screen and (undo := screen.control("Undo")):
            asked = await world.press(member, screen, undo)
            if asked and "A loss still counts" in asked.text:
                await world.tap(member, asked, "Undo")
            else:
                await world.press(member, screen, undo, is_second_tap=True)

    @errand(10)
    async def play_on(self):
        if table := self._under_way():
            await play(self.world, table, self.world.pick([2, 6, 12]))

    @errand(4)
    async def resign(self):
        if table := self._under_way():
            await give_up(self.world, table)

    @errand(1.5)
    async def run_out_of_time(self):
        if table := self._under_way():
            await dawdle(self.world, table)

    @errand(5)
    async def ask_for_a_rematch(self):
        world = self.world
        casual = [each.table for each in self.model.matches.values() if not each.table.night]
        table = world.pick(casual[-2:])
        if table and (member := world.pick(world.members_of(table.players))):
            await world.do(member, "rematch", table.id)
            if table := self.facts.new_table:
                await answer(world, table)

    @errand(8)
    async def answer_an_invitation(self):
        waiting = (each for each in self.facts.open.values() if each.stage == "inviting")
        if table := self.world.pick(waiting):
            await answer(self.world, table)

    def _under_way(self):
        return self.world.pick(each for each in self.facts.open.values() if each.turn)

    def read(self, screen):
        """The bot would take such a message for proof that its database had gone back in time."""
        shown = re.findall(r"dominoes-(\d+)-(\d+)", " ".join(screen.files))
        for control in screen.controls:
            if issubclass(VERBS.get(control.verb, object), OnTurn):
                shown.append(control.action[1:3])
        for table_id, turn in shown:
            if table := self.facts.open.get(int(table_id)):
                self.expect(int(turn) <= table.turn, "No message is ahead of its table", table_id)

    def check(self, step):
        for live in self.world.club.bot.tables:
            self.expect(not live.over, "A table that is over leaves memory", live.id)
            self.expect(live.computer_to_act is None, "A computer moves at once", live.id)
        for before, table in self.facts.changes:
            self._changed.add(table.id)
            if before and before.turn and step.member:
                self._check_it_asked(step, before, table)

    def _check_it_asked(self, step, before, table):
        own = self.facts.player(table.club, step.member.id)
        if own in before.staying and own not in table.staying:
            self.expect(step.was_asked, "Resigning asks first", f"Table {table.id}")
        if table.ending == "moderator":
            self.expect(step.was_asked, "Closing a game asks first", f"Table {table.id}")

    async def look(self):
        """A restart must find each table as it is in memory."""
        club = self.world.club
        changed = [each for each in club.bot.tables if each.id in self._changed]
        self._changed.clear()
        for live in changed:
            stored = await club.stored(live.id)
            agree = (stored.state, stored.seats) == (live.state, live.seats)
            if stored.stage != "draft" and not live.venue.is_online:
                posts, *_ = await club.bot.store.tables.posts(live.id)
                agree = agree and posts == club.posts(live)
            self.expect(agree, "Memory and the database agree", f"Table {live.id}")
