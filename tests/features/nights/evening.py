"""A night under way, whose matches a test settles as it likes."""

import re

from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles
from tests.features.nights.test_nights import calls, confirm, entered, night
from tests.members import moves, text


def name(member):
    return member.actor.name


class Evening:
    def __init__(self, club, people):
        self.club = club
        self.people = people | {each.id: each for each in (club.ana, club.cy, club.mod)}

    @classmethod
    async def begun(cls, club, count, also=(), **options):
        evening = cls(club, await entered(club, count, **options))
        for member in also:
            await member.tap(night(club), "Enter")
        await club.cy.tap(night(club), "Start")
        return evening

    @property
    def matches(self):
        """The people of each table that has been called, in the order of its seats."""
        return [[self.people[each] for each in pinged] for _, pinged in calls(self.club)]

    @property
    def card(self):
        cards = (text(each) for each in reversed(self.club.public()))
        return next(each for each in cards if re.search("tonight's champion|its title", each))

    def call_of(self, member):
        return next(call for call, pinged in calls(self.club) if member.id in pinged)

    def match_of(self, member):
        return next(match for match in self.matches if member in match)

    async def deal(self, leader, rest=None):
        """The leader is two taps from going out. Returns the number of the result to come."""
        call, seated = self.call_of(leader), self.match_of(leader)
        seat = seated.index(leader)
        self.club.quick_deals(winner=seat)
        if rest:
            hands = [tiles("6|6 6|5"), tiles(rest)][:: -1 if seat else 1]
            self.club.dealer.rigged = lambda match: (Dealt(tuple(hands), (), seat, None),)
        number = int(call.components[0].children[0].custom_id.split(":")[1])
        for member in seated:
            await member.tap(member.again(call), "Accept")
        return number

    async def go_out(self, leader):
        while moves(leader.hand):
            await leader.move()

    async def win(self, winner, rest=None):
        number = await self.deal(winner, rest)
        await self.go_out(winner)
        return number

    async def win_round(self):
        """The higher seed wins each match. Returns the winners, and their results' numbers."""
        winners = [match[0] for match in self.matches]
        return winners, [await self.win(winner) for winner in winners]

    async def forfeit(self, member):
        await confirm(member, self.call_of(member), "Forfeit")

    async def manage(self, entrant, by=None):
        by = by or self.club.cy
        panel = await by.tap(night(self.club), "Manage")
        labels = (option.label for option in panel.components[0].children[0].options)
        return await by.pick(panel, next(each for each in labels if name(entrant) in each))

    async def bar(self, member, ruling="Bar"):
        mod = self.club.mod
        await mod.fill(await mod.slash("moderate", member=member), ruling, "a reason")

    async def void(self, number, ruling="Void"):
        mod = self.club.mod
        await mod.fill(await mod.slash("moderate", result=number), ruling, "a reason")

    async def standings(self):
        return text(await self.club.di.tap(night(self.club), "Standings"))

    async def titled(self, *among):
        """Those of these people whose statistics show a title."""
        stats = [(each, await self.club.di.slash("stats", player=each)) for each in among]
        return [member for member, shown in stats if "1 night won" in text(shown)]
