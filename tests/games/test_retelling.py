"""A listener who has only the words can rebuild the game: in every game, at every size of table."""

import re
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from dominoes_bot.games import KINDS
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine import catalogue, hub, line
from dominoes_engine.match import Moved
from dominoes_engine.moves import Draw, Play

NAMES = TableInfo.example(8).names
NAME = "|".join(NAMES)
TILE = r"\d+\|\d+"
CHANNEL = None

TABLES = [(game, players, {}) for game in catalogue.GAMES for players in KINDS[game].players]
TABLES += [("mexican-train", 5, {"chain": True, "set": 9}), ("draw", 4, {"spinner": True})]


class Told(NamedTuple):
    seat: int
    what: str  # a tile, "draw" or "pass"
    where: str | None = None  # a train, or the number that the tile went on


def heard(words, reader):
    """Read the moves out of a story, knowing nothing of the game."""
    moves = []
    for sentence in re.split(r"(?<=\.)[\s*]+", words):
        subject = re.search(
            rf"\b(You|{NAME}) (started|played|drew|passed|had to|ran out)", sentence
        )
        if not (subject or "Your time" in sentence):
            continue
        seat = NAMES.index(subject[1]) if subject and subject[1] != "You" else reader
        drawing = re.search(rf"drew (?:({TILE}(?:(?:,| and|, and) {TILE})*)|(\d+))", sentence)
        drawn = re.findall(TILE, drawing[1] or "") if drawing else []
        if drawing:
            moves += [Told(seat, "draw")] * (len(drawn) or int(drawing[2]))
            sentence = sentence[drawing.end() :]
        played = drawn[-1:] if re.search("played (it|the last)", sentence) else []
        for tile in played or re.findall(TILE, sentence):
            moves.append(Told(seat, tile, place_named(sentence, reader)))
        if "pass" in sentence:
            moves.append(Told(seat, "pass"))
    return moves


def place_named(sentence, reader):
    if "on the Mexican" in sentence:
        return hub.MEXICAN
    if "on your train" in sentence:
        return hub.train_of(reader)
    if owner := re.search(rf"on ({NAME})'s train", sentence):
        return hub.train_of(NAMES.index(owner[1]))
    number = re.search(r"on the (\d+)", sentence)
    return number[1] if number else None


def happened(match, event):
    """Give an event of this position. A place that a listener can work out is left unsaid."""
    move = event.move
    if not isinstance(move, Play):
        return Told(event.seat, "draw" if move == Draw() else "pass")
    if match.game == "mexican-train":
        is_own = move.end == hub.train_of(event.seat)
        return Told(event.seat, str(move.tile), None if is_own else move.end)
    public = match.public()
    ends = public.line.ends if isinstance(match, line.Match) else public.layout.ends(event.seat)
    could_go_on = set(ends.values()) & set(move.tile)
    return Told(event.seat, str(move.tile), str(ends[move.end]) if len(could_go_on) > 1 else None)


def pauses(match, rng):
    """Play a hand at random. Whenever it waits for someone, yield it with its moves so far."""
    match = match.fold(match.deal(rng))
    moves = []
    while match.to_act:
        if not match.forced:
            yield match, moves
        seat, move = match.forced or (match.to_act[0], rng.choice(match.moves(match.to_act[0])))
        events = match.decide(seat, move)
        moves += [happened(match, event) for event in events if isinstance(event, Moved)]
        match = match.fold(events)
    yield match, moves


def text_of(match, reader, info):
    view = KINDS[match.game].view
    with reading(Reader(text_mode=True)):
        if reader is CHANNEL:
            (card,) = view.board(match.public(), info).cards
        else:
            (card,) = view.hand(match.view(reader), info, None).cards
    story, _gap, table = card.text.rpartition("\n\n")
    return story, table


@pytest.mark.parametrize(("game", "players", "house"), TABLES, ids=str)
def test_the_words_alone_give_every_move_in_order(game, players, house):
    rng = Random(f"{game} {players}")
    match = KINDS[game].start(KINDS[game].standard.house(**house), players)
    hands = 3 if isinstance(match, line.Match) else 1
    for _ in range(hands):
        if match.needs_deal:
            match = check_a_hand(match, rng)


def check_a_hand(start, rng):
    known = dict.fromkeys([CHANNEL, *range(start.players)], 0)  # how many moves each has had
    for match, moves in pauses(start, rng):
        # Some of the latest moves are told as though they were made on a time-out.
        late = frozenset(rng.sample(range(1, 9), k=rng.choice([0, 0, 0, 2])))
        info = replace(TableInfo.example(match.players), late=late)
        for reader in (CHANNEL, *(match.to_act or range(match.players))):
            story, table = text_of(match, reader, info)
            told = heard(story, reader)
            untold = len(moves) - len(told)
            assert told == moves[untold:], story
            is_cut_short = story.startswith("…") and len(story) > 1300  # to fit in a message
            assert untold <= known[reader] or is_cut_short, story
            known[reader] = len(moves)
            if match.to_act:
                check_the_table(match, reader, table)
        for seat in match.to_act:
            known[seat] += 1  # the move that they are about to choose
    return match


def check_the_table(match, reader, words):
    public = match.public()
    turn = "Your turn" if reader == public.turn else f"It is {NAMES[public.turn]}'s turn"
    assert turn in words
    counts = re.findall(r"(\d+) tiles?\b", words)
    assert tuple(map(int, counts)) == public.tile_counts
    if isinstance(match, line.Match):
        lying = "".join(re.findall(r"(?:left to right|Top|Bottom): ([^.]*\.)", words))
        expected = (f"{laid.inner}|{laid.outer}" for laid in public.line.laid)
        assert either_way_round(re.findall(TILE, lying)) == either_way_round(expected)
    elif match.game == "mexican-train":
        check_the_trains(match, reader, words)
    elif public.layout.owed:
        assert f"Only the {public.layout.foot}|{public.layout.foot} is open" in words
    else:
        ends = re.search(r"Open ends: ([\d, ]+) \(", words)[1]
        assert set(map(int, ends.split(", "))) == public.layout.numbers


def either_way_round(tiles):
    return sorted(sorted(tile.split("|")) for tile in tiles)


def check_the_trains(match, reader, words):
    (seat,) = match.to_act
    layout = match.public().layout
    trains = re.findall(r"train ends in (\d+)(, and is marked)?", words)
    assert [int(tip) for tip, _mark in trains] == list(map(layout.tip, range(match.players + 1)))
    assert {train for train, (_tip, mark) in enumerate(trains) if mark} == layout.marked
    listed = re.search(r"Open to \w+: (.*)\.", words)[1]
    each_open = re.findall(rf"the Mexican|your train|(?:{NAME})'s train", listed)
    assert [place_named(f"on {each}", reader) for each in each_open] == list(layout.ends(seat))
    if reader == seat:
        choices = re.search(r"you can play (.*)\.", words)[1].split("; ")
        offered = {
            f"play {tile} {place_named(choice, reader)}"
            for choice in choices
            for tile in re.findall(TILE, choice)
        }
        assert offered == set(map(str, match.moves(seat)))
