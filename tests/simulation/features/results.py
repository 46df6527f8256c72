"""A result's card, the tally of a series of rematches, and a run of wins."""

import re

from tests.simulation.feature import Feature
from tests.simulation.model import GAMES


class Results(Feature):
    def check(self, step):
        for match in self.model.ended:
            if match.ran_out_of_hands:
                details = f"Table {match.table.id} ended at {match.scores}"
                self.expect(len(match.winning_sides) == 1, "A level match plays on", details)

    def read(self, screen):
        if self.facts.erased:  # they resign first, so a result still has the name that has gone
            return
        number = screen.find(r"^(?:-# )?Result (\d+)")
        if number and (match := self.model.standing(int(number[1]))):
            self._read_winners(screen, match)
        invited = [each.action[1] for each in screen.doing("decline")]
        table = self.facts.tables.get(int(number[1] if number else next(iter(invited), 0)))
        if not (table and table.game in GAMES) or table.is_online:
            return
        if tally := screen.find(r"^Matches won: (.*)"):
            self._read_tally(screen, table, tally[1])
        if run := screen.find(r"🔥 (.*) ha(?:s|ve) won (\d+) in a row"):
            for player in self.world.players_named(screen.club, run[1]):
                right = self._run(table, player)
                details = f"{right} is right: {screen.text}"
                self.expect(int(run[2]) == right, "A run is of wins that stand", details)

    def _read_winners(self, screen, match):
        headline = screen.find(r"🏆 \*\*(.*) wins?!")
        named = self.world.named_in(headline[1]) if headline else []
        right = self.world.members_of(match.won)
        details = f"{right} won: {screen.text}"
        self.expect(set(named) == set(right), "A result names its winners", details)
        for member in self.world.members_of(match.table.leavers):
            if match.side_of(self.facts.player(screen.club, member.id)) in match.winning_sides:
                told = re.split(r"\n(?:-# )?Result", screen.text)[0]
                says_so = member in self.world.named_in(told)
                self.expect(says_so, "A result names the partner who left", screen.text)

    def _read_tally(self, screen, table, tally):
        tables = self._back_from(table, lambda each: _seated(each) == _seated(table))
        series = list(filter(None, (self.model.standing(each.id) for each in tables)))
        for names, count in re.findall(r"(.*?) \*\*(\d+)\*\*", tally):
            players = self.world.players_named(screen.club, names)
            if players:
                right = len([match for match in series if _won_together(match, players)])
                holds = int(count) == right
            else:  # computers, a free seat or someone forgotten
                right = len([match for match in series if not self.world.members_of(match.won)])
                holds = int(count) <= right
            of_tables = [match.table.id for match in series]
            details = f"{right} of {of_tables} is right for {names}: {screen.text}"
            self.expect(holds, "A tally is of the wins of those now seated", details)

    def _run(self, table, player):
        run = 0
        for each in self._back_from(table, lambda each: player in each.players):
            if match := self.model.standing(each.id):
                if player not in match.won:
                    break
                run += 1
        return run

    def _back_from(self, table, belongs):
        """A match that is void, or was never played, neither counts nor breaks a series."""
        while table:
            if self.model.standing(table.id):
                if not belongs(table):
                    return
                yield table
            table = self.facts.tables.get(table.follows)


def _won_together(match, players):
    """A pair that won after one of them had left gets no result."""
    side = match.side_of(min(players))
    return match.players_of(side) <= match.won


def _seated(table):
    """A computer of another level is another opponent."""
    return {seat.player or seat.level for seat in table.seats} - {None}
