"""What line and hub games share: one registration, one view, one story and their house rules."""

from collections.abc import Callable
from typing import Any

from dominoes_bot.games.hand_by_hand import house
from dominoes_bot.games.hand_by_hand.house import RulesT
from dominoes_bot.games.hand_by_hand.view import HandView
from dominoes_bot.model.kind import (
    AnyKind,
    Archive,
    Coach,
    Computer,
    Json,
    Kind,
    Planning,
    Standings,
    register,
)
from dominoes_engine import record
from dominoes_engine.match import Settlement


def register_game(
    standard: RulesT,
    view: HandView[RulesT, Any, Any],
    load: Callable[..., RulesT],
    dump: Callable[[RulesT], Json],
    planning: Planning[Any, Any],
    penalties: bool = False,
) -> AnyKind:
    """Register a line or hub game, given its own rules and how a table stores them."""

    def is_rated(rules: RulesT, players: int) -> bool:
        has_usual_deal = rules.hand_size(players) == standard.hand_size(players)
        return has_usual_deal and rules.is_as_long_as(standard)

    def most_hands(rules: RulesT) -> int | None:
        return int(rules.allowed("rounds")[-1]) if "rounds" in standard.takes else None

    return register(
        Kind(
            key=standard.game,
            players=standard.players,
            standard=standard,
            start=view.match,
            view=view,
            load=load,
            dump=dump,
            hidden_hands=True,
            computer=Computer(
                choose=view.choose,
                stand_in=lambda seen, rng: view.choose(seen, "medium", rng),
                searching=("hard", "expert"),
            ),
            standings=Standings(
                house=lambda asked: house.applied(standard, asked),
                fit=lambda rules: rules.cut_to_fit(),
                rated=is_rated,
                offers=house.offers(standard),
                worded=house.worded,
                most_hands=most_hands,
                penalties=penalties,
            ),
            planning=planning,
            coach=Coach(view.tutor, view.name_move, view.show_tip),
            archive=Archive(record.write, view.open_table, Settlement),
        )
    )
