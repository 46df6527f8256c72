"""The match record: a match as a JSON object, written from its log and replayed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dominoes_engine.errors import BadRules, IllegalMove, Malformed
from dominoes_engine.game import Event
from dominoes_engine.match import Deal, HandByHand, HouseValue
from dominoes_engine.shuffle import Shuffle
from dominoes_engine.tiles import Tile, Tiles

FORMAT = 1
ENDINGS = ("resignation", "forfeit")
HOUSE_RULES: dict[str, type[HouseValue]] = {
    **dict.fromkeys(("target", "hand_size", "hands", "rounds", "set"), int),
    **dict.fromkeys(("bonus", "first_score", "reserve"), int),
    **dict.fromkeys(("spinner", "winner_leads", "partner_lead", "reset"), bool),
    **dict.fromkeys(("side_block", "block_bonus", "chain", "short_foot"), bool),
    "rounding": str,
}

T = TypeVar("T")
Match = HandByHand[Any, Any, Any]
MatchT = TypeVar("MatchT", bound=Match)
Start = Callable[[str, dict[str, Any], int], MatchT]  # from a game, its house rules and its seats
_JSON_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class BadRecord(ValueError):
    """A record that is malformed or breaks a rule. The message says where and why."""


@dataclass(frozen=True)
class Replay(Generic[MatchT]):
    match: MatchT
    gave_up: int | None = None  # the seat that ended it by resigning or forfeiting
    left: tuple[int, ...] = ()  # the seats that did so before, in order

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won; none while the match is unfinished."""
        match = self.match
        gone = [side for side, seats in enumerate(match.sides) if set(seats) <= set(self.left)]
        if self.gave_up is not None:
            gone = list({*gone, match.side_of(self.gave_up)})
        elif match.winners is None and len(gone) < len(match.sides) - 1:
            return ()
        return match.winners_after(gone)

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None


def write(
    start: Match,
    log: Sequence[Event],
    players: Sequence[str],
    ended: tuple[str, int] | None = None,
    left: Sequence[tuple[str, int, int]] = (),
) -> dict[str, Any]:
    """The record of a match. `ended` is one of `ENDINGS` and the seat, if it ended early.

    `left` has the same for each seat that left while it went on, and the events logged by then.
    """
    hands: list[dict[str, Any]] = []
    for event in log:
        if isinstance(event, Deal):
            deal = [list(map(str, hand)) for hand in event.hands]
            hands.append({"deal": deal, "boneyard": list(map(str, event.boneyard)), "moves": []})
        elif made := start.recorded(event):
            hands[-1]["moves"].append(" ".join(map(str, made)))
    for hand, points in zip(hands, start.fold(log).points, strict=True):
        hand["points"] = list(points)
    record = {
        "format": FORMAT,
        "game": start.game,
        "rules": start.house_rules,
        "players": list(players),
        "hands": hands,
    }
    if left:
        record["left"] = [
            {"seat": seat, "by": by, **_moment(start.fold(log[:logged]))}
            for by, seat, logged in left
        ]
    return record | {"ended": {"by": ended[0], "seat": ended[1]}} if ended else record


def replay(record: object, games: Mapping[str, Start[MatchT]]) -> Replay[MatchT]:
    """Play a record under the rules, or raise `BadRecord`."""
    with _at("the record"):
        fields = _expect(record, dict, "it")
        match = _start(fields, games)
        hands = _expect(fields.get("hands"), list, "hands")
    with _at("shuffle"):
        shuffle = _shuffle(fields.get("shuffle"), len(hands))
    for number, hand in enumerate(hands, 1):
        match = _replay_hand(match, hand, f"hand {number}", shuffle)
    with _at("left"):
        left = _left(match, fields.get("left"))
    with _at("ended"):
        return Replay(match, _gave_up(match, fields.get("ended")), left)


def _moment(match: Match) -> dict[str, int]:
    return dict(zip(("hand", "move"), match.moment, strict=True))


def _start(record: Mapping[str, Any], games: Mapping[str, Start[MatchT]]) -> MatchT:
    if _expect(record.get("format"), int, "format") != FORMAT:
        raise Malformed(f"format {record['format']} is unknown; this version reads format {FORMAT}")
    game = _expect(record.get("game"), str, "game")
    if game not in games:
        raise Malformed(f"game {game[:40]!r} is not one of {', '.join(games)}")
    given = {} if record.get("rules") is None else _expect(record["rules"], dict, "rules")
    for name, value in given.items():
        if name not in HOUSE_RULES:
            raise Malformed(f"{name[:40]!r} is not a house rule that this version knows")
        _expect(value, HOUSE_RULES[name], name)
    return games[game](game, given, len(_expect(record.get("players"), list, "players")))


def _shuffle(written: object, hands: int) -> Shuffle | None:
    if written is None:
        return None
    fields = _expect(written, dict, "it")
    salts = (_expect(each, str, "a salt") for each in _expect(fields.get("salts"), list, "salts"))
    shuffle = Shuffle(_expect(fields.get("secret"), str, "secret"), tuple(salts))
    if _expect(fields.get("seal"), str, "seal").lower() != shuffle.seal:
        raise Malformed("the seal is not the SHA-256 of the secret")
    if len(shuffle.salts) < hands:
        raise Malformed(f"there are {hands} hands but only {len(shuffle.salts)} salts")
    return shuffle


def _follows(hands: list[Tiles], boneyard: Tiles, order: Tiles) -> None:
    """The order within a hand means nothing."""
    size = len(hands[0])
    for seat, held in enumerate(hands):
        if set(held) != set(order[seat * size : (seat + 1) * size]):
            raise Malformed(f"the deal to seat {seat} does not follow from the shuffle")
    if boneyard != order[len(hands) * size :]:
        raise Malformed("the boneyard does not follow from the shuffle")


def _replay_hand(match: MatchT, hand: object, place: str, shuffle: Shuffle | None) -> MatchT:
    with _at(place):
        fields = _expect(hand, dict, "it")
        if not match.needs_deal:
            raise Malformed(
                "the match is over" if match.winners else "the hand before is unfinished"
            )
        dealt = _deal(match, fields)
        if shuffle:
            _follows(*dealt, shuffle.order(match.to_shuffle, match.hand_number + 1))
        match = match.fold(match.deal_these(*dealt))
        moves = _expect(fields.get("moves"), list, "moves")
    for number, written in enumerate(moves, 1):
        with _at(f"{place}, move {number} ({str(written)[:40]})"):
            match = match.play_recorded(*_move(match, _expect(written, str, "a move")))
    with _at(place):
        claimed, points = fields.get("points"), list(match.points[-1])
        if claimed is not None and _numbers(claimed, "points") != points:
            raise Malformed(f"points are given as {str(claimed)[:40]}, but the rules make {points}")
    return match


def _deal(match: Match, hand: Mapping[str, Any]) -> tuple[list[Tiles], Tiles]:
    def read(written: object, name: str) -> Tiles:
        texts = (_expect(tile, str, "a tile") for tile in _expect(written, list, name))
        return tuple(Tile.parse(text, match.tile_set) for text in texts)

    hands = [read(held, "a seat's deal") for held in _expect(hand.get("deal"), list, "deal")]
    boneyard = read(hand.get("boneyard", []), "boneyard")
    size = match.hand_size
    if [len(held) for held in hands] != [size] * match.players:
        raise Malformed(f"the deal must give each of the {match.players} seats {size} tiles")
    tiles = [tile for held in (*hands, boneyard) for tile in held]
    for tile in match.to_shuffle:
        if (times := tiles.count(tile)) != 1:
            raise Malformed(f"the deal and boneyard must hold {tile} once, not {times} times")
    for tile in set(tiles) - set(match.to_shuffle):
        raise Malformed(f"{tile} is not shuffled in this hand")
    return hands, boneyard


def _numbers(written: object, name: str) -> list[int]:
    return [_expect(number, int, f"each of {name}") for number in _expect(written, list, name)]


def _move(match: Match, written: str) -> tuple[int, str]:
    seat, _, move = " ".join(written.split()).partition(" ")
    if seat not in map(str, range(match.players)):
        raise Malformed(f"a move starts with its seat, from 0 to {match.players - 1}")
    return int(seat), move


def _left(match: Match, written: object) -> tuple[int, ...]:
    entries = [] if written is None else _expect(written, list, "it")
    seats = tuple(_leaver(match, entry) for entry in entries)
    if len(set(seats)) < len(seats):
        raise Malformed("a seat can leave only once")
    for entry in entries:
        when = tuple(_expect(entry.get(key), int, key) for key in ("hand", "move"))
        if min(when) < 0 or when > match.moment:
            raise Malformed(f"the record never reaches the moment when seat {entry['seat']} left")
    return seats


def _gave_up(match: Match, ended: object) -> int | None:
    if ended is None:
        return None
    seat = _leaver(match, ended)
    if match.winners:
        raise Malformed("the match was played to its end, so it cannot have ended early")
    return seat


def _leaver(match: Match, written: object) -> int:
    fields = _expect(written, dict, "it")
    if fields.get("by") not in ENDINGS:
        raise Malformed(f"by must be {' or '.join(ENDINGS)}")
    seat = _expect(fields.get("seat"), int, "seat")
    if seat not in range(match.players):
        raise Malformed(f"there is no seat {seat}")
    return seat


def _expect(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        wanted = _JSON_NAMES.get(kind, "true or false")
        raise Malformed(f"{name} is missing" if value is None else f"{name} must be {wanted}")
    return value


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (Malformed, IllegalMove, BadRules) as error:
        raise BadRecord(f"{place}: {error}") from error
