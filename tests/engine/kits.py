"""What the conformance suite must be told about each game, since it is not in the interface."""

from dataclasses import replace

from dominoes_engine import SET, hub
from dominoes_engine.line import Draw, End, Match, Pass, Play
from dominoes_engine.pastimes import CastleRock, Concentration, FlashCards, War
from dominoes_engine.pastimes.castle_rock import Action, Remove
from dominoes_engine.pastimes.concentration import Pick, choose
from dominoes_engine.pastimes.flash_cards import Answer
from tests.engine.playing import at_random


def mixed(piles, rng, keep=()):
    """The same piles with their tiles exchanged at random, except those to keep."""
    loose = [tile for pile in piles for tile in pile if tile not in keep]
    fresh = iter(rng.sample(loose, len(loose)))
    return [tuple(tile if tile in keep else next(fresh) for tile in pile) for pile in piles]


class Kit:
    """`swap` exchanges what is hidden from a seat, or from a spectator when the seat is None."""

    pick = staticmethod(at_random)

    def illegal(self, game, seat):
        return []


class LineKit(Kit):
    def conserved(self, game, log):
        hand = game.hand
        laid = (laid.tile for laid in hand.line.laid)
        return sorted([*sum(hand.held, ()), *hand.boneyard, *laid]) == list(game.tile_set.tiles)

    def swap(self, game, seat, rng):
        hand = game.hand
        seen = (hand.forced_lead, *(() if seat is None else hand.held[seat]))
        *held, boneyard = mixed([*hand.held, hand.boneyard], rng, seen)
        return replace(game, hand=replace(hand, held=tuple(held), boneyard=boneyard))

    def illegal(self, game, seat):
        legal, ends = game.moves(seat), game.hand.line.ends
        playable = [move.tile for move in legal if isinstance(move, Play)]
        stuck = [move for move in (Draw(), Pass()) if move not in legal]
        unplayable = [
            Play(tile, End.LEFT if ends else None) for tile in SET if tile not in playable
        ]
        misplaced = [Play(t, end) for t in playable for end in End if ends.get(end) not in t]
        return stuck + unplayable + misplaced


class HubKit(Kit):
    def conserved(self, game, log):
        hand = game.hand
        everywhere = [*sum(hand.held, ()), *hand.boneyard, *hand.layout.tiles]
        return sorted(everywhere) == list(game.tile_set.tiles)

    def swap(self, game, seat, rng):
        hand = game.hand
        seen = () if seat is None else hand.held[seat]
        *held, boneyard = mixed([*hand.held, hand.boneyard], rng, seen)
        return replace(game, hand=replace(hand, held=tuple(held), boneyard=boneyard))

    def illegal(self, game, seat):
        ends = [*map(hub.train_of, range(9)), hub.MEXICAN, *map(str, range(13))]
        tiles = *game.hand.held[seat][:3], *game.hand.boneyard[:1]
        moves = [Draw(), Pass(), *(hub.Play(tile, end) for tile in tiles for end in ends)]
        legal = game.moves(seat)
        return [move for move in moves if move not in legal]


class WarKit(Kit):
    def conserved(self, game, log):
        return sorted(sum(game.rows, game.aside)) == sorted(SET * game.sets)

    def swap(self, game, seat, rng):
        *rows, aside = mixed([*game.rows, game.aside], rng)
        return replace(game, rows=tuple(rows), aside=aside)


class CastleRockKit(Kit):
    def conserved(self, game, log):
        gone = []
        for event in log:
            if event.kind in ("castle-rock-added", "castle-rock-removed"):
                gone.append(getattr(event, "count", 0))
            elif event.kind == "castle-rock-undone":
                gone.pop()
        left = game.row + game.stock
        return len(set(left)) == len(left) == len(SET) - sum(gone)

    def swap(self, game, seat, rng):
        now = game.positions[-1]._replace(stock=mixed([game.stock], rng)[0])
        return replace(game, positions=(*game.positions[:-1], now))

    def illegal(self, game, seat):
        removals = (Remove(i, count) for i in range(len(game.row) + 1) for count in (1, 3))
        legal = game.moves(seat)
        return [move for move in (*Action, *removals) if move not in legal]


class ConcentrationKit(Kit):
    @staticmethod
    def pick(game, seat, rng):
        return replace(choose(game.view(seat), "easy", rng), instant=seat > 0)

    def conserved(self, game, log):
        taken = sum(cell.taken_by is not None for cell in game.public().cells)
        return sorted(game.grid + game.aside) == list(SET) and taken == 2 * sum(game.scores)

    def swap(self, game, seat, rng):
        showing = [cell.tile for cell in game.public().cells]
        remembered = [] if seat is None else [game.grid[index] for index in game.picked]
        grid, aside = mixed([game.grid, game.aside], rng, showing + remembered)
        return replace(game, grid=grid, aside=aside)

    def illegal(self, game, seat):
        legal = game.moves(seat)
        return [Pick(index) for index in range(-1, 30) if Pick(index) not in legal]


class FlashCardsKit(Kit):
    def conserved(self, game, log):
        done = [tried.card for tried in game.attempts if tried.card and not tried.comes_back]
        return sorted([*done, *game.deck]) == sorted(log[0].deck)

    def swap(self, game, seat, rng):
        return replace(game, deck=mixed([game.deck], rng, game.deck[:1])[0])

    def illegal(self, game, seat):
        return [Answer(game.deck[0].answer)] if game.whole_equation else []


KITS = {
    Match: LineKit(),
    hub.Match: HubKit(),
    War: WarKit(),
    CastleRock: CastleRockKit(),
    Concentration: ConcentrationKit(),
    FlashCards: FlashCardsKit(),
}
