"""The screens of the math games."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_bot.games.flash_cards.picture import draw_flash_cards
from dominoes_bot.games.pastime import PastimeView, begun, scores_by_name
from dominoes_bot.ui.actions import OpenForm, Write
from dominoes_bot.ui.game_view import Billing, Group, TableInfo
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import Box, Button, Form, Row, Screen, Style, dotted, lines
from dominoes_engine import IllegalMove
from dominoes_engine.game import Game
from dominoes_engine.pastimes.flash_cards import Answer, Attempt, Card, FlashCards, PublicView
from dominoes_engine.pastimes.flash_cards.cards import MINUS, PLUS, TIMES

OPERATION_NAMES = {
    "add": N_("Addition"),
    "subtract": N_("Subtraction"),
    "multiply": N_("Multiplication"),
    "mixed": N_("Mixed math"),
}
_ONE_TILE = {
    PLUS: N_("Add the halves of {tiles}."),
    MINUS: N_("Subtract the halves of {tiles}."),
    TIMES: N_("Multiply the halves of {tiles}."),
}
_SEVERAL = {
    PLUS: N_("Add {tiles}."),
    MINUS: N_("From {first} take {rest}."),
    TIMES: N_("Multiply {tiles}."),
}


@dataclass(frozen=True)
class Options:
    operation: str = "add"
    tiles: int = 1
    cards: int = 10
    whole_equation: bool = False
    stopwatch: bool = False  # the table keeps the time, since the engine has no clock

    def start(self, players: int) -> FlashCards:
        return FlashCards(players, self.operation, self.tiles, self.cards, self.whole_equation)


class FlashCardsView(PastimeView[Options, PublicView, PublicView]):
    name = N_("Math games")
    billing = Billing(Group.PASTIME, N_("Sums for children, alone or as a race"), minutes=3)
    in_brief = N_("Each tile is a sum. Tap its answer to earn a point.")

    def title(self, options: Options) -> str:
        return dotted(
            [
                _(OPERATION_NAMES[options.operation]),
                ngettext("{n} card", "{n} cards", options.cards),
                ngettext("{n} tile", "{n} tiles", options.tiles) if options.tiles > 1 else None,
                _("equations") if options.whole_equation else None,
                _("stopwatch") if options.stopwatch else None,
            ]
        )

    def rules(self, options: Options) -> str:
        return lines(
            _(
                "Tiles are flash cards. With one tile, add, subtract or multiply its halves."
                " With more, each tile stands for all its dots. Tap the answer or type it. A"
                " card that is missed comes back later."
            ),
            _(
                "In a race, the first right answer takes the card and a wrong one sits it out."
                " A computer answers only when every person has missed."
            ),
        )

    def variations(self) -> str:
        return _(
            "`/dominoes math` is practice at your own pace, a run against the stopwatch or a race"
            " against friends. It can also ask for the whole equation, like `3 + 4 = 7`."
        )

    def example(self, options: Options) -> Game[Answer, PublicView, PublicView]:
        return begun(options.start(1))

    def hand(self, view: PublicView, info: TableInfo, focus: int | None) -> Screen:
        return self.board(view, info)

    def draw(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_flash_cards(public, info)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        return _question(public.card) if public.card else _("Every card has been answered.")

    def standing(self, public: PublicView, info: TableInfo) -> str:
        left = ngettext("{n} card to go.", "{n} cards to go.", public.left) if public.left else None
        cards = [ngettext("{n} card", "{n} cards", score) for score in public.right]
        return lines(scores_by_name(info, cards), left)

    def story(self, public: PublicView, info: TableInfo) -> str:
        if len(public.right) > 1:
            told = lines(*(_raced(attempt, info.names) for attempt in public.recent))
        else:
            told = _answered(public.last) if public.last else ""
        again = _("That card will come back.") if public.last and public.last.comes_back else None
        return lines(told, again, _task(public, info))

    def controls(self, public: PublicView, info: TableInfo) -> Sequence[Row]:
        if public.whole_equation:  # to choose among equations would not be writing one
            return [[Button(_("Write the equation"), OpenForm(info.id), Style.MAIN)]]
        choices = [
            Button(str(answer), info.move(number), Style.MAIN)
            for number, answer in enumerate(public.answers)
        ]
        return [choices, [Button(_("Type the answer"), OpenForm(info.id))]]


def form(public: PublicView, info: TableInfo) -> Form:
    """Return the box to type an answer in. It repeats the card, which on a phone it covers."""
    assert public.card
    title = _("Write the equation") if public.whole_equation else _("Type the answer")
    sample = {PLUS: "7 + 1 = 8", MINUS: "7 - 1 = 6", TIMES: "7 x 2 = 14"}[public.card.sign]
    example = _("Like this: {example}", example=sample) if public.whole_equation else ""
    return Form(title, Write(info.id, info.turn), [Box(_question(public.card), example)])


def word_error(error: ValueError) -> str:
    """Say kindly why a typed answer was not taken."""
    if isinstance(error, IllegalMove):
        return _("Nearly! This game wants the whole equation, like `3 + 4 = 7`.")
    return _("I couldn't read that. Try again with digits, like `7` or `3 + 4 = 7`.")


def _question(card: Card) -> str:
    first, *rest = card.tiles
    wording = (_SEVERAL if rest else _ONE_TILE)[card.sign]
    return _(wording, tiles=all_of(card.tiles), first=first, rest=all_of(rest))


def _answered(attempt: Attempt) -> str:
    assert attempt.card
    facts = {"equation": attempt.card.equation, "answer": attempt.answer}
    if attempt.right:
        return _("✅ Right! **{equation}**", **facts)
    return _("❌ Not {answer}. It is **{equation}**.", **facts)


def _raced(attempt: Attempt, names: tuple[str, ...]) -> str:
    name = names[attempt.seat]
    if not attempt.card:
        return _("❌ {name} missed.", name=name)
    if attempt.right:
        return _("✅ {name} got it: **{equation}**", name=name, equation=attempt.card.equation)
    return _(
        "❌ {name} missed too. It is **{equation}**.", name=name, equation=attempt.card.equation
    )


def _task(public: PublicView, info: TableInfo) -> str | None:
    if not public.card:
        return _("🏁 **That was the last card!**") if len(public.right) == 1 else None
    if len(public.card.tiles) > 1 and not info.over:
        return _("Each tile stands for all its dots.")
    return None
