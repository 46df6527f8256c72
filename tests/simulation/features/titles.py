"""A night's champion earned it at the table, and holds the title while those wins stand."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.simulation.feature import Feature
from tests.simulation.features.standings import whose_stats


class Crown(NamedTuple):
    entry: int | None  # None for computers
    rests_on: list  # its wins
    voided: set  # the night's tables that were void when it ended


class Titles(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._entry_of = {}  # by table and player
        self._ruled_on = set()  # nights in which more than the play has had a say
        self._barred_during = defaultdict(set)  # players, by night
        self._crowns = {}  # by night
        self._to_look_at = []  # nights

    def learn(self, step):
        for before, table in self.facts.changes:
            if table.night and not before:
                for number, players in self.facts.nights[table.night].entries.items():
                    self._entry_of |= {(table.id, player): number for player in players}
        changed = [night for _, night in self.facts.night_changes]
        for night in changed + self.facts.open_nights:
            self._barred_during[night.id].update(filter(self.model.is_barred, night.players))
        if step.verb in ("award", "remove", "ruling") or self.facts.erased:
            self._ruled_on.update(night.id for night in changed)
        if step.is_form and step.verb == "ruling":
            table = self.facts.tables.get(int(step.control.action[2]))
            if table and table.night:
                self._ruled_on.add(table.night)
                self._to_look_at.append(table.night)

    def check(self, step):
        for before, night in self.facts.night_changes:
            if night.stage == "finished" and before.stage != "finished":
                self._finish(night)

    def _finish(self, night):
        [row] = self.facts.rows(f"SELECT card_id FROM nights WHERE id = {night.id}")
        shown = (each for each in self.world.shown if each.id == row["card_id"])
        card = next((each for each in shown if each.find("(tonight|league)'s champion")), None)
        if night.format == "knockout":
            went_to_computers = not night.entries.get(night.last_standing)
            if went_to_computers and self._voided(night.id):  # the model has no wins of theirs
                return
            # A bracket is not drawn again, so its winner's title rests even on a void win.
            wins = self._wins_among(self.model.matches.values(), night.id, night.last_standing)
            if not all(self.model.standing(each.table.id) for each in wins):
                self.expect(not card, "A title rests on wins that stand", night)
                self._crowns[night.id] = Crown(night.last_standing, wins, self._voided(night.id))
                return
        self.expect(card, "A night that finishes names its champion", night)
        if card:
            self._crown(card, night)
            self._read_places(card, night)

    def _crown(self, card, night):
        names = card.find(r"🏆 \*\*(.*?)\*\*")[1]
        # Someone who is erased leaves first, so a card may still have the name that has gone.
        crowned = self.world.players_named(night.club, names) - {None}
        is_barred = any(map(self.model.is_barred, crowned))
        self.expect(not is_barred, "A champion is in good standing", card.text)
        entry = next(iter(self._entries_named(night, names)), None)
        wins = self._wins(night.id, entry)
        self._crowns[night.id] = Crown(entry, wins, self._voided(night.id))
        self._to_look_at.append(night.id)
        if wins and "gives no title" not in card.text:
            sat = wins[-1].players_of(*wins[-1].winning_sides)
            self.expect(crowned <= sat, "A champion sat in the last win", card.text)
        if entry and night.id not in self._ruled_on and (best := self._best(night)):
            details = f"{self.world.members_of(night.entries[best])} is right: {card.text}"
            self.expect(best == entry, "The best record is champion", details)

    def _read_places(self, card, night):
        for names, wins in re.findall(r"`\d` \*\*(.*)\*\*.* (\d+) wins?,", card.text):
            if entries := self._entries_named(night, names):
                holds = any(int(wins) <= len(self._wins(night.id, each)) for each in entries)
                self.expect(holds, "A walkover is no win on the champion's card", card.text)

    def _entries_named(self, night, names):
        """Someone who sat for an entry may since have been replaced, and come on for another."""
        named = self.world.players_named(night.club, names)
        once = [
            number
            for (table, player), number in self._entry_of.items()
            if player in named and self.facts.tables[table].night == night.id
        ]
        now = [number for number, players in night.entries.items() if named & set(players)]
        return now + once[::-1]

    def _voided(self, night_id):
        return {n for n in self.model.voided if self.facts.tables[n].night == night_id}

    def _entry(self, match, side):
        players = match.players_of(side)
        return self._entry_of[match.table.id, min(players)] if players else None

    def _winning_entries(self, match):
        """In a mixer, partners are two entries."""
        players = match.players_of(*match.winning_sides)
        return {self._entry_of[match.table.id, player] for player in players} or {None}

    def _wins(self, night_id, entry):
        standing = self.model.counted(self.facts.nights[night_id].club)
        return self._wins_among(standing, night_id, entry)

    def _wins_among(self, matches, night_id, entry):
        won = (each for each in matches if each.table.night == night_id and each.won)
        return [each for each in won if entry in self._winning_entries(each)]

    def _best(self, night):
        """Give the entry that must be champion, where the matches played are enough to say."""
        wins = {entry: self._wins(night.id, entry) for entry in night.entries}
        if night.format == "mixer":
            return None
        if night.format != "round-robin":
            unbeaten = [entry for entry in wins if len(wins[entry]) == night.length]
            return unbeaten[0] if len(unbeaten) == 1 else None
        if sum(map(len, wins.values())) < len(wins) * (len(wins) - 1) // 2:
            return None
        margins = Counter()
        level_and_beaten = Counter()
        for entry, matches in wins.items():
            for match in matches:
                [side] = match.winning_sides
                rival = self._entry(match, 1 - side)
                if rival is None:  # a computer, for whom a substitute has since come on
                    return None
                margins[entry] += match.scores[side] - match.scores[1 - side]
                margins[rival] -= match.scores[side] - match.scores[1 - side]
                if len(wins[rival]) == len(matches):
                    level_and_beaten[entry] += 1

        def rank(entry):
            return len(wins[entry]), level_and_beaten[entry], margins[entry]

        first, second, *_ = sorted(wins, key=rank, reverse=True)
        return first if rank(first) > rank(second) else None

    def _holders(self, night_id):
        """There is no title without a win at the table, or for beating computers alone."""
        crown = self._crowns[night_id]
        wins = self._wins(night_id, crown.entry)
        with_people = [each for each in self.facts.nights[night_id].entries.values() if each]
        if wins and all(each in wins for each in crown.rests_on) and len(with_people) > 1:
            last = wins[-1]
            return {each for each in last.won if self._entry_of[last.table.id, each] == crown.entry}
        return frozenset()

    def _is_certain(self, night_id, player):
        """A void of someone else's match may or may not cost a league's champion first place."""
        is_league = self.facts.nights[night_id].format != "knockout"
        has_changed = self._voided(night_id) != self._crowns[night_id].voided
        return not (is_league and has_changed) and player not in self._barred_during[night_id]

    async def look(self):
        nights = [self.facts.nights[n] for n in self._to_look_at if n in self._crowns]
        self._to_look_at.clear()
        for night in nights:
            entrants = night.entries.get(self._crowns[night.id].entry, ())
            for member in self.world.members_of({*self._holders(night.id), *entrants}):
                await self.world.command(member, night.club, "stats")

    def read(self, screen):
        player = whose_stats(self.world, screen)
        if not player:
            return
        earned = [night for night in self._crowns if player in self._holders(night)]
        certain = [night for night in earned if self._is_certain(night, player)]
        found = screen.find(r"(\d+) nights? won")
        shown = int(found[1]) if found else 0
        details = f"They earned nights {earned}: {screen.text}"
        self.expect(shown <= len(earned), "A title rests on wins that stand", details)
        self.expect(shown >= len(certain), "A title that was earned is shown", details)
