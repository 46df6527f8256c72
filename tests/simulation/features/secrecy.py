"""Nobody sees another's tiles, or another club's people."""

from collections import defaultdict

from tests.members import TILE
from tests.simulation.feature import Feature


class Secrecy(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._seats_seen = defaultdict(set)  # by member, table and deal

    def read(self, screen):
        named = self.world.named_in(screen.text + " ".join(c.label for c in screen.controls))
        strangers = [each for each in named if screen.club not in each.actors]
        self.expect(not strangers, "A club sees only its own people", screen.text)
        if held := screen.find(r"Your tiles: (.*?)\."):
            is_private = screen.viewer or screen.club not in self.world.servers
            self.expect(is_private, "A hand is never public", screen.text)
            self._note_hand(screen, set(TILE.findall(held[1])))

    def _note_hand(self, screen, tiles):
        more = screen.doing("more")
        live = more and self.world.club.bot.tables.in_memory(int(more[0].action[1]))
        if not (tiles and live) or live.game.needs_deal:
            return
        seen = self._seats_seen[screen.viewer or screen.club, live.id, len(live.game.points)]
        hands = live.game.hand.held
        seen.update(seat for seat, hand in enumerate(hands) if tiles == set(map(str, hand)))
        details = f"{screen.viewer} saw seats {seen} of table {live.id}"
        self.expect(len(seen) <= 1, "Nobody sees two hands of one deal", details)
