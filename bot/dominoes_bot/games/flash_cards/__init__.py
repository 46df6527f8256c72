"""Flash cards, which players know as `/dominoes math`: its command, its best scores and its `Kind`.

A `Kind` hands the rest of the bot all that it needs to know of one game.
"""

from random import Random

from discord import app_commands
from discord.app_commands import Range

from dominoes_bot.games.commands import choices
from dominoes_bot.games.flash_cards import view
from dominoes_bot.games.flash_cards.view import OPERATION_NAMES, Options
from dominoes_bot.model.kind import (
    Bests,
    Command,
    Computer,
    Json,
    Kind,
    Request,
    Score,
    Typing,
    register,
)
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.pastimes.flash_cards import PLAYERS, Answer, PublicView, choose

_MODES = {"practice": N_("Practice"), "stopwatch": N_("Stopwatch"), "race": N_("Race friends")}
_PRESETS: dict[str, Json] = {
    **{name: {"operation": key} for key, name in OPERATION_NAMES.items()},
    _MODES["race"]: {"mode": "race", "operation": "mixed"},
}


@app_commands.describe(
    operation="What to practise (default: addition)",
    mode="At your own pace, against the stopwatch, or as a race",
    tiles="Tiles on each card (default: one)",
    cards="Cards in the set (default: ten)",
    equations="Write the whole equation",
)
@app_commands.choices(operation=choices(OPERATION_NAMES), mode=choices(_MODES))
def _request(
    now: float,  # every game's command is given the time, though this one has no use for it
    operation: str = "add",
    mode: str = "practice",
    tiles: Range[int, 1, 3] = 1,
    cards: Range[int, 3, 28] = 10,  # no card comes twice, and the set has 28 tiles
    equations: bool = False,
) -> Request[Options]:
    if operation == "multiply":
        tiles = min(tiles, 2)  # as in the deck: the product of three is too hard for a flash card
    options = Options(operation, tiles, cards, equations, stopwatch=mode == "stopwatch")
    if mode == "race":
        return Request(options, players=None)  # open to as many as can play
    return Request(options, players=1)


def _miss(public: PublicView, rng: Random) -> Answer:
    """Answer wrongly for someone who is away, so that nobody earns a card by being away."""
    assert public.card
    return next(answer for answer in public.answers if not answer.solves(public.card))


def _score(options: Options, public: PublicView, seat: int, seconds: float) -> Score | None:
    """Score a race by the cards won, and a game alone by its mistakes. None right is no score."""
    if not public.right[seat]:
        return None
    players = len(public.right)  # which has a count for each seat
    is_race = players > 1
    if is_race:
        return Score("cards", -public.right[seat])  # negated, since a lower score ranks higher
    return Score("mistakes", public.wrong[seat], seconds=seconds if options.stopwatch else 0)


def _score_in_words(unit: str, cost: int) -> str:
    if unit == "cards":
        return ngettext("{n} card", "{n} cards", -cost)
    return ngettext("{n} mistake", "{n} mistakes", cost) if cost else _("no mistakes")


KIND = register(
    Kind(
        key="math",
        players=PLAYERS,
        standard=Options(),
        start=Options.start,
        view=view.FlashCardsView(),
        load=Options,
        command=Command("Tiles as flash cards: add, subtract or multiply", _request, _PRESETS),
        computer=Computer(choose, stand_in=_miss),
        bests=Bests(_score, _score_in_words, stopwatch=lambda options: options.stopwatch),
        typing=Typing(view.form, view.word_error),
    )
)
