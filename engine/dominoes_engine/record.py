"""The match record: a match as a JSON object, which is written from its log and can be replayed.

docs/records.md describes the format.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from dominoes_engine.errors import QUOTED, BadRecord, BadRules, IllegalMove, Malformed
from dominoes_engine.game import Event, Events
from dominoes_engine.house import HOUSE_RULES
from dominoes_engine.match import AnyMatch, Deal
from dominoes_engine.shuffle import Shuffle
from dominoes_engine.tiles import Tile, Tiles

FORMAT = 1
ENDINGS = ("resignation", "forfeit")  # the ways in which a seat can give a match up

T = TypeVar("T")
# Starts a match, given a game's key, its house rules and the number of players.
Start = Callable[[str, Mapping[str, Any], int], AnyMatch]
# By seat, in the order of leaving: how many hands were finished, and how many moves of the next.
Departures = dict[int, tuple[int, int]]

_JSON_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


@dataclass(frozen=True)
class Replay:
    """Where a record leads."""

    match: AnyMatch
    gave_up: int | None  # the seat that ended the match by resigning or forfeiting
    left: tuple[int, ...]  # the seats that left while it went on, in order
    start: AnyMatch  # before the first deal
    log: Events

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won. There are none while the match is unfinished."""
        match = self.match
        gone = _sides_gone(match, self.left)
        if self.gave_up is not None:
            gone.add(match.side_of(self.gave_up))
        elif match.winners is None and len(match.sides) - len(gone) > 1:
            return ()
        return match.winners_after(sorted(gone))

    @property
    def winner(self) -> int | None:
        """The side that won, if just one did."""
        return self.winners[0] if len(self.winners) == 1 else None


def _sides_gone(match: AnyMatch, seats_gone: Collection[int]) -> set[int]:
    return {side for side, seats in enumerate(match.sides) if set(seats) <= set(seats_gone)}


def write(
    start: AnyMatch,
    log: Sequence[Event],
    players: Sequence[str],
    ended: tuple[str, int] | None = None,
    left: Sequence[tuple[str, int, int]] = (),
) -> dict[str, Any]:
    """Return the record of a match, given its undealt start and all its events.

    If a seat gave the match up, `ended` is one of `ENDINGS` and that seat. `left` has the same
    for each seat that left while it went on, and also how many events had been logged by then.
    """
    record = {
        "format": FORMAT,
        "game": start.game,
        "rules": start.house_rules,
        "players": list(players),
        "hands": _written_hands(start, log),
    }
    if left:
        record["left"] = [
            _written_departure(start.fold(log[:logged]), seat, by) for by, seat, logged in left
        ]
    if ended:
        by, seat = ended
        record["ended"] = {"by": by, "seat": seat}
    return record


def _written_hands(start: AnyMatch, log: Sequence[Event]) -> list[dict[str, Any]]:
    hands: list[dict[str, Any]] = []
    for event in log:
        if isinstance(event, Deal):
            deal = [list(map(str, hand)) for hand in event.hands]
            hands.append({"deal": deal, "boneyard": list(map(str, event.boneyard)), "moves": []})
        elif recorded := start.recorded(event):
            seat, move = recorded
            hands[-1]["moves"].append(f"{seat} {move}")
    match = start.fold(log)
    for hand, points in zip(hands, match.points, strict=True):
        hand["points"] = list(points)
    for hand, result in zip(hands, match.results, strict=False):
        if result.left:  # the record's own `left` omits whoever came back later
            hand["without"] = list(result.left)
    return hands


def _written_departure(match: AnyMatch, seat: int, by: str) -> dict[str, Any]:
    hands, moves = match.moment
    return {"seat": seat, "by": by, "hand": hands, "move": moves}


def replay(record: object, games: Mapping[str, Start]) -> Replay:
    """Play a record of one of these games under the rules, or raise `BadRecord`."""
    with _reading("the record"):
        fields = _expect(record, dict, "it")
        match = start = _read_start(fields, games)
        hands = _expect(fields.get("hands"), list, "hands")
    with _reading("shuffle"):
        shuffle = _read_shuffle(fields.get("shuffle"), len(hands))
    with _reading("left"):
        left = _read_left(match, fields.get("left"))
    log: Events = ()
    for number, hand in enumerate(hands, 1):
        place = f"hand {number}"
        with _reading(place):
            gone = _read_without(match, hand, left)
        played, events = _replay_hand(match.overlooking(gone), hand, place, shuffle)
        goes_on = number < len(hands) or fields.get("ended") is not None
        if gone and goes_on == bool(played.winners):
            # Up to release 1.1.0, a cap on hands looked at every side. Such records stand.
            played, events = _replay_hand(match.overlooking(()), hand, place, shuffle)
        match = played
        log += events
    with _reading("left"):
        _check_moments(match, left)
    with _reading("ended"):
        gave_up = _read_ended(match, fields.get("ended"))
    return Replay(match, gave_up, tuple(left), start, log)


def _read_start(record: Mapping[str, Any], games: Mapping[str, Start]) -> AnyMatch:
    if _expect(record.get("format"), int, "format") != FORMAT:
        raise Malformed(f"format {record['format']} is unknown; this version reads format {FORMAT}")
    game = _expect(record.get("game"), str, "game")
    if game not in games:
        raise Malformed(f"game {game[:QUOTED]!r} is not one of {', '.join(games)}")
    house = _read_house_rules(record.get("rules"))
    players = _expect(record.get("players"), list, "players")
    return games[game](game, house, len(players))


def _read_house_rules(written: object) -> dict[str, Any]:
    """Unlike other unknown keys, an unknown rule is refused: it could change the scores."""
    house = {} if written is None else _expect(written, dict, "rules")
    for rule, value in house.items():
        if rule not in HOUSE_RULES:
            raise Malformed(f"{rule[:QUOTED]!r} is not a house rule that this version knows")
        example = HOUSE_RULES[rule][0]
        _expect(value, type(example), rule)
    return house


def _read_shuffle(written: object, hands: int) -> Shuffle | None:
    if written is None:
        return None
    fields = _expect(written, dict, "it")
    salts = _expect(fields.get("salts"), list, "salts")
    secret = _expect(fields.get("secret"), str, "secret")
    shuffle = Shuffle(secret, tuple(_expect(salt, str, "a salt") for salt in salts))
    if _expect(fields.get("seal"), str, "seal").lower() != shuffle.seal:
        raise Malformed("the seal is not the SHA-256 of the secret")
    if len(salts) < hands:
        raise Malformed(f"there are {hands} hands but only {len(salts)} salts")
    return shuffle


def _replay_hand(
    match: AnyMatch, hand: object, place: str, shuffle: Shuffle | None
) -> tuple[AnyMatch, Events]:
    with _reading(place):
        fields = _expect(hand, dict, "it")
        if match.winners:
            raise Malformed("the match is over")
        if not match.needs_deal:
            raise Malformed("the hand before is unfinished")
        hands, boneyard = _read_deal(match, fields)
        if shuffle:
            _check_shuffle(hands, boneyard, shuffle.order(match.to_shuffle, match.hand_number + 1))
        log = match.deal_these(hands, boneyard)
        match = match.fold(log)
        moves = _expect(fields.get("moves"), list, "moves")
    for number, written in enumerate(moves, 1):
        with _reading(f"{place}, move {number} ({str(written)[:QUOTED]})"):
            seat, move = _read_move(match, written)
            events = match.decide_recorded(seat, move)
        match = match.fold(events)
        log += events
    with _reading(place):
        _check_points(fields.get("points"), list(match.points[-1]))
    return match, log


def _read_deal(match: AnyMatch, hand: Mapping[str, Any]) -> tuple[list[Tiles], Tiles]:
    """Return each seat's tiles and the boneyard."""

    def read_tiles(written: object, name: str) -> Tiles:
        texts = (_expect(tile, str, "a tile") for tile in _expect(written, list, name))
        return tuple(Tile.parse(text, match.tile_set) for text in texts)

    deal = _expect(hand.get("deal"), list, "deal")
    hands = [read_tiles(held, "a seat's deal") for held in deal]
    boneyard = read_tiles(hand.get("boneyard", []), "boneyard")
    size = match.hand_size
    if [len(held) for held in hands] != [size] * match.players:
        raise Malformed(f"the deal must give each of the {match.players} seats {size} tiles")
    tiles = [tile for pile in (*hands, boneyard) for tile in pile]
    for tile in match.to_shuffle:
        if (times := tiles.count(tile)) != 1:
            raise Malformed(f"the deal and boneyard must hold {tile} once, not {times} times")
    if extra := set(tiles) - set(match.to_shuffle):
        raise Malformed(f"{min(extra)} is not shuffled in this hand")
    return hands, boneyard


def _check_shuffle(hands: list[Tiles], boneyard: Tiles, order: Tiles) -> None:
    """Check a deal against the shuffled tiles. A hand may list its own tiles in any order."""
    size = len(hands[0])
    for seat, held in enumerate(hands):
        if set(held) != set(order[seat * size : (seat + 1) * size]):
            raise Malformed(f"the deal to seat {seat} does not follow from the shuffle")
    if boneyard != order[len(hands) * size :]:
        raise Malformed("the boneyard does not follow from the shuffle")


def _read_move(match: AnyMatch, written: object) -> tuple[int, str]:
    """Split a written move into its seat and the rest."""
    words = " ".join(_expect(written, str, "a move").split())
    seat, _space, move = words.partition(" ")
    if seat not in map(str, range(match.players)):
        raise Malformed(f"a move starts with its seat, from 0 to {match.players - 1}")
    return int(seat), move


def _check_points(claimed: object, points: list[int]) -> None:
    if claimed is None:
        return
    for number in _expect(claimed, list, "points"):
        _expect(number, int, "each of points")
    if claimed != points:
        raise Malformed(f"points are given as {str(claimed)[:QUOTED]}, but the rules make {points}")


def _read_left(match: AnyMatch, written: object) -> Departures:
    entries = [] if written is None else _expect(written, list, "it")
    left: Departures = {}
    for entry in entries:
        seat = _read_leaver(match, entry)
        if seat in left:
            raise Malformed("a seat can leave only once")
        hands = _expect(entry.get("hand"), int, "hand")
        moves = _expect(entry.get("move"), int, "move")
        left[seat] = hands, moves
    return left


def _check_moments(match: AnyMatch, left: Departures) -> None:
    for seat, moment in left.items():
        if min(moment) < 0 or moment > match.moment:
            raise Malformed(f"the record never reaches the moment when seat {seat} left")


def _read_without(match: AnyMatch, hand: object, left: Departures) -> list[int]:
    """Return the sides that had left by the end of the match's next hand."""
    written = _expect(hand, dict, "it").get("without")
    if written is None:
        seats = [seat for seat, (hands, _moves) in left.items() if hands <= match.hand_number]
        return sorted(_sides_gone(match, seats))
    sides = {_expect(side, int, "each of without") for side in _expect(written, list, "without")}
    if unknown := sides - set(range(len(match.sides))):
        raise Malformed(f"there is no side {min(unknown)}")
    return sorted(sides)


def _read_ended(match: AnyMatch, written: object) -> int | None:
    if written is None:
        return None
    seat = _read_leaver(match, written)
    if match.winners:
        raise Malformed("the match was played to its end, so it cannot have ended early")
    return seat


def _read_leaver(match: AnyMatch, written: object) -> int:
    fields = _expect(written, dict, "it")
    if fields.get("by") not in ENDINGS:
        raise Malformed(f"by must be {' or '.join(ENDINGS)}")
    seat = _expect(fields.get("seat"), int, "seat")
    if seat not in range(match.players):
        raise Malformed(f"there is no seat {seat}")
    return seat


def _expect(value: object, kind: type[T], name: str) -> T:
    """Return the value if it has exactly that type, so that `true` never passes for 1."""
    if value is None:
        raise Malformed(f"{name} is missing")
    if type(value) is not kind:
        raise Malformed(f"{name} must be {_JSON_NAMES[kind]}")
    return value


@contextmanager
def _reading(place: str) -> Iterator[None]:
    """Turn whatever the engine refuses into a `BadRecord` that says where it was found."""
    try:
        yield
    except (Malformed, IllegalMove, BadRules) as error:
        raise BadRecord(f"{place}: {error}") from error
