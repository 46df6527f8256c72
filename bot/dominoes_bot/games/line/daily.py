"""The daily hand: one deal of Draw a day, the same for everyone."""

from dataclasses import dataclass, replace
from random import Random

from dominoes_bot.club.calendar import today
from dominoes_bot.games.line.view import LineView
from dominoes_bot.model.kind import (
    Bests,
    Coach,
    Command,
    Computer,
    Daily,
    Kind,
    Request,
    Score,
    register,
)
from dominoes_bot.ui.game_view import Billing, GameView, Group, TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Card, Screen, dotted, paragraphs
from dominoes_engine.computer import PLAYERS, daily
from dominoes_engine.line import GAMES, Move, OneHand, PublicView, SeatView

# A score is a cost, where less is better: the points lost by, or minus the points won by.
GAVE_UP = 1000  # more than any hand can be lost by
RULES = replace(GAMES["draw"], hands=1)
_DRAW_VIEW = LineView(RULES.game)


@dataclass(frozen=True)
class Options:
    daily: str = ""  # the date of the deal


class DailyView(GameView[Options, PublicView, SeatView]):
    name = N_("Daily hand")
    billing = Billing(Group.PASTIME, N_("For regulars: one deal and one try a day"), 2)

    def title(self, options: Options) -> str:
        return dotted([_(self.name), options.daily])

    def rules(self, options: Options) -> str:
        return _(
            "One hand of Draw, the same for everyone, against a computer that answers the same play"
            " in the same way. Win by as much as you can. Only your first try counts, wherever you"
            " play it, and a new hand comes at midnight UTC."
        )

    def illustration(self, options: Options) -> Card:
        return replace(_DRAW_VIEW.illustration(RULES), title=_(self.name))

    def in_full(self, options: Options) -> list[Card]:
        rules, tips = _DRAW_VIEW.in_full(RULES)
        return [Card(paragraphs(self.rules(options), rules.text), _(self.name)), tips]

    def board(self, public: PublicView, info: TableInfo) -> Screen:
        return _DRAW_VIEW.board(public, info)

    def hand(self, view: SeatView, info: TableInfo, focus: int | None) -> Screen:
        return _DRAW_VIEW.hand(view, info, focus)


def _request(now: float) -> Request[Options]:
    return Request(Options(today(now)), players=2, level=daily.OPPONENT)


def _choose(view: SeatView, level: str, rng: Random) -> Move:
    """Everyone meets the same opponent, whatever level its seat is said to have."""
    return PLAYERS[daily.OPPONENT](view, rng)


def _score(options: Options, public: PublicView, seat: int, seconds: float) -> Score:
    return Score("points", -daily.margin(public) if public.reveal else GAVE_UP)


def _worded(unit: str, cost: int) -> str:
    if cost == GAVE_UP:
        return _("gave up")
    if cost == 0:
        return _("a tie")
    return _("won by {points}", points=-cost) if cost < 0 else _("lost by {points}", points=cost)


KIND = register(
    Kind(
        key="daily",
        players=range(2, 3),
        standard=Options(),
        start=lambda options, players: OneHand(RULES, players),
        view=DailyView(),
        load=Options,
        hidden_hands=True,
        clocked=False,
        private=True,
        command=Command(
            description="Today's hand: the same deal for everyone",
            request=_request,
            presets={N_("Play"): {}},
        ),
        computer=Computer(_choose, PLAYERS[daily.OPPONENT]),
        bests=Bests(_score, _worded),
        coach=Coach(_DRAW_VIEW.tutor, _DRAW_VIEW.name_move, _DRAW_VIEW.show_tip),
        daily=Daily(
            day=lambda options: options.daily,
            at=_request,
            choose=daily.find_skilful_deal,
            task=N_("-# Everyone has this deal today. Win by as much as you can: you get one try."),
        ),
    )
)
