"""What happens at a table under way: moves, deals, time-outs and leaving."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto
from random import Random, SystemRandom

from dominoes_bot.club.outcome import outcome, will_be_rated
from dominoes_bot.club.results import spends_an_exit
from dominoes_bot.model.kind import AnyGame, Move
from dominoes_bot.model.seat import NO_PLAN, Ending, Plan
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables import newcomers, plans, queue
from dominoes_bot.tables.refusals import Refused, Stale, seated, too_late
from dominoes_bot.ui.actions import Phrase
from dominoes_bot.ui.language import _
from dominoes_engine.game import Events
from dominoes_engine.match import HandByHand

STRIKES = 3  # time-outs in a row that forfeit

Dealer = Callable[[Table], Events]


def begin(table: Table, now: float) -> Table:
    game = table.setup.start(len(table.seats))
    return replace(table, stage=Stage.PLAYING, state=game).with_times(opened=now)


def deal_if_due(table: Table, now: float, dealer: Dealer | None) -> Table:
    """Deal if a deal is due. This follows every other step, and is the only one with chance."""
    if table.stage is not Stage.PLAYING or not table.game.needs_deal:
        return table
    table = newcomers.seat_if_agreed(table)
    if not all(table.seats[seat].ready for seat in table.manned):
        return table
    seats = tuple(
        replace(seat, ready=False, lent=False, said=None, plan=NO_PLAN) for seat in table.seats
    )
    table = replace(table, seats=seats, undo_points=())
    return carry_on(_deal(table, dealer), now)


def _deal(table: Table, dealer: Dealer | None) -> Table:
    game = table.game
    if table.shuffle is None:
        return _log(table, dealer(table) if dealer else game.deal(SystemRandom()))
    if table.has_set_deal:
        return _log(table, game.deal(Random(table.shuffle.secret)))
    assert isinstance(game, HandByHand)
    shuffle = replace(table.shuffle, salts=(*table.shuffle.salts, str(table.click)))
    tiles = shuffle.order(game.to_shuffle, len(shuffle.salts))
    return _log(replace(table, shuffle=shuffle), game.deal_from(tiles))


def all_ready(table: Table) -> Table:
    return replace(table, seats=tuple(replace(seat, ready=True) for seat in table.seats))


def computer_rng(table: Table, seat: int) -> Random:
    """Give the chance in a computer's choices, which has nothing to do with the shuffle."""
    return Random(f"{table.id} {table.turn} {seat}")


def on_turn(table: Table, user_id: int, turn: int) -> int:
    """Give the person's seat, if a button made for `turn` may move it now."""
    seat = _playing(table, user_id)
    if turn != table.turn:
        raise too_late()
    if table.adjourned:
        raise Stale(_("This table is adjourned."))
    if seat not in table.awaited:
        raise Stale(_("It's not your move just now."))
    return seat


def pick(table: Table, now: float, user_id: int, turn: int, choice: int) -> Table:
    """Play the move that has this place among the seat's moves."""
    seat = on_turn(table, user_id, turn)
    moves = table.game.moves(seat)
    if choice not in range(len(moves)):
        raise too_late()
    return _own_move(table, now, seat, moves[choice])


def write(table: Table, now: float, user_id: int, turn: int, text: str) -> Table:
    """Play a typed move."""
    return _own_move(table, now, on_turn(table, user_id, turn), table.game.parse(text))


def move(table: Table, now: float, seat: int, chosen: Move) -> Table:
    if table.seats[seat].absence:
        table = _noted_as_made_for(table, seat)
    if not table.seats[seat].moved:
        table = table.with_seat(seat, moved=True)
    others = _others_to_act(table, seat)
    table = _make(table, seat, chosen)
    if others and table.game.to_act == others:
        return table  # one seat has dropped out of a race; the others' buttons and time hold
    return carry_on(table, now)


def next_hand(table: Table, now: float, user_id: int, turn: int) -> Table:
    """The person has seen how the last hand ended, and is ready for the next."""
    seat = _playing(table, user_id)
    if table.seats[seat].missed_reveal:
        table = table.with_seat(seat, missed_reveal=False)
    if turn != table.turn or not table.game.needs_deal or table.seats[seat].ready:
        return table
    return table.with_seat(seat, ready=True).touched_at(now)


def close_plan(table: Table, now: float, user_id: int, is_followed: bool | None) -> Table:
    """If the plan's next tile can be played already, it is."""
    table = plans.close(table, user_id, is_followed)
    if table.adjourned or not plans.unasked_move(table):
        return table
    seat = seated(table, user_id)
    return carry_on(table.with_seat(seat, strikes=0).touched_at(now), now)


def undo(table: Table, now: float, user_id: int, turn: int, earlier: AnyGame) -> Table:
    """Go back to the person's last choice, at which the game was `earlier`."""
    seat = _playing(table, user_id)
    if turn != table.turn or not table.undo_points:
        raise too_late()
    table = table.with_seat(seat, plan=Plan(table.seats[seat].plan.tiles))  # no longer followed
    table = replace(
        table,
        state=earlier,
        stored=replace(table.stored, events=table.undo_points[-1]),
        undo_points=table.undo_points[:-1],
        assisted=True,
    )
    return table.touched_at(now).with_new_turn(now)


def only_move(table: Table) -> int | None:
    """Give the seat of a person who has no choice, unless they have been letting time run out."""
    if not table.kind.hidden_hands or len(table.awaited) != 1:
        return None
    (seat,) = table.awaited
    return seat if not table.seats[seat].strikes and len(table.game.moves(seat)) == 1 else None


def say(table: Table, now: float, user_id: int, phrase: Phrase) -> Table:
    return table.with_seat(_playing(table, user_id), said=phrase)


def claim(table: Table, now: float, user_id: int) -> Table:
    """Take the win from a side that has not moved for a week."""
    seat = _playing(table, user_id)
    if not table.claimable:
        raise too_late()
    own_side = table.game.sides[table.game.side_of(seat)]
    if any(each in table.waiting_for for each in own_side):
        raise Refused(_("The table is waiting for your side, so only the others can claim it."))
    return abandon(table, now)


class Cost(StrEnum):
    """What resigning would cost."""

    NOTHING = auto()
    VOID = auto()  # the match would not count
    EARLY_LOSS = auto()  # it would be void, but they have used their free exit
    LOSS = auto()
    RATED_LOSS = auto()
    ONLY_TRY = auto()  # at a set deal


def cost_of_resigning(table: Table, user_id: int, has_free_exit: bool) -> Cost:
    seat = seated(table, user_id)
    if table.practice or seat in table.subs or newcomers.would_give_back(table, seat):
        return Cost.NOTHING
    if not table.kind.standings:
        return Cost.ONLY_TRY if table.has_set_deal else Cost.NOTHING
    after = resign(table, table.times.touched, user_id)
    if not after.over:  # the others are expected to play it out
        return Cost.RATED_LOSS if will_be_rated(table) else Cost.LOSS
    ended = outcome(after)
    if spends_an_exit(after) and not has_free_exit:
        return Cost.EARLY_LOSS
    if ended.void:
        return Cost.VOID
    return Cost.RATED_LOSS if ended.rated else Cost.LOSS


def resign_at_cost(table: Table, now: float, user_id: int, cost: str, has_free_exit: bool) -> Table:
    """Resign, unless what the person agreed to is no longer the cost."""
    after = resign(table, now, user_id)
    return after if cost == cost_of_resigning(table, user_id, has_free_exit) else table


def resign(table: Table, now: float, user_id: int) -> Table:
    seat = seated(table, user_id)
    if table.stage is Stage.PLAYING and seat in table.subs:
        return queue.stand_down(table, now, [seat])
    if table.stage is not Stage.PLAYING or table.seats[seat].absence is Ending.RESIGNATION:
        raise too_late()
    return _leave(table.touched_at(now), seat, Ending.RESIGNATION)


def take_out(table: Table, now: float, user_id: int) -> Table:
    """Resign for someone who may play no longer. The result says that it was not their choice."""
    after = resign(table, now, user_id)
    return replace(after, ending=Ending.TAKEN_OUT) if after.over else after


def take_back(table: Table, now: float, user_id: int) -> Table:
    """Return to a seat that the computer took over after time-outs."""
    own = [number for number, each in enumerate(table.seats) if each.user_id == user_id]
    if not own:
        raise Refused(_("That is for whoever left the seat."))
    seat = own[0]
    if table.seats[seat].absence is Ending.RESIGNATION:
        raise Stale(_("The computer is playing your seat."))
    if not table.seats[seat].absence:
        return table
    table = queue.stand_down(table, now, [seat])
    table = table.with_seat(seat, absence=None, departure=None, strikes=0)
    return table.with_times(touched=now, turn_started=now)


def time_out(table: Table, now: float) -> Table:
    """Move for whoever is late, who forfeits the third time. If all are late, adjourn."""
    late = table.awaited
    if late_subs := [seat for seat in late if seat in table.subs]:
        return queue.stand_down(table, now, late_subs)
    for seat in late:
        table = table.with_seat(seat, strikes=table.seats[seat].strikes + 1)
    out = [seat for seat in late if table.seats[seat].strikes >= STRIKES]
    everyone_has_left = all(table.seats[seat].strikes for seat in table.manned)
    if everyone_has_left and not table.ticket:
        return _adjourn(table, now)
    for seat in out:
        table = _leave(table, seat, Ending.FORFEIT)
        if table.over:
            return table
    for seat in late:
        others = _others_to_act(table, seat)
        table = _plain_turn(table, seat)
        if table.game.to_act != others:
            break  # the game has moved on, so nobody else is holding it up
    return carry_on(table, now)


def _adjourn(table: Table, now: float) -> Table:
    """The turn that ran out last is left to its player, and no time-out counts against anyone."""
    for seat in table.present:
        table = table.with_seat(seat, strikes=0)
    return replace(table, adjourned=True).with_new_turn(now)


def abandon(table: Table, now: float) -> Table:
    """End an idle table. The side that it was waiting for forfeits, if there is just one."""
    late = table.waiting_for
    if late_subs := [seat for seat in late if seat in table.subs]:  # who must cost nobody else
        return queue.stand_down(table, now, late_subs).touched_at(now)
    if late_newcomers := [seat for seat in late if newcomers.would_give_back(table, seat)]:
        return newcomers.give_back(table, late_newcomers[0]).touched_at(now)
    late_sides = set(map(table.game.side_of, late))
    unwarned = table.venue.tokens_only and len(table.people) > 1
    if table.solitaire or unwarned or len(late_sides) != 1:
        return table.closed(Ending.IDLE)
    for seat in set(table.game.sides[late_sides.pop()]) & set(table.present):
        table = table.with_seat(seat, absence=Ending.FORFEIT, departure=table.departure(seat))
    return replace(table, stage=Stage.FINISHED, ending=Ending.IDLE, gave_up=late[0])


def _playing(table: Table, user_id: int) -> int:
    seat = seated(table, user_id)
    if table.stage is not Stage.PLAYING:
        raise too_late()
    if seat not in table.manned:
        raise Stale(_("The computer is playing your seat."))
    return seat


def _others_to_act(table: Table, seat: int) -> tuple[int, ...]:
    """Only in a race may several seats move at once."""
    return tuple(other for other in table.game.to_act if other != seat)


def _own_move(table: Table, now: float, seat: int, chosen: Move) -> Table:
    if table.seats[seat].strikes or table.seats[seat].missed_reveal:
        table = table.with_seat(seat, strikes=0, missed_reveal=False)
    if table.may_have_help and len(table.game.moves(seat)) > 1:
        table = replace(table, undo_points=(*table.undo_points, table.events))
    return move(plans.after_own_move(table, seat).touched_at(now), now, seat, chosen)


def _plain_turn(table: Table, seat: int) -> Table:
    """Play a whole turn for someone who is late, even one of several moves such as a draw."""
    computer = table.kind.computer
    assert computer, "only a solitaire has none, and it has no clock"
    rng = computer_rng(table, seat)
    while True:
        chosen = computer.stand_in(table.game.view(seat), rng)
        table = _make(_noted_as_made_for(table, seat), seat, chosen)
        if table.game.to_act != (seat,):
            return table


def _leave(table: Table, seat: int, how: Ending) -> Table:
    """The match goes on for as long as it has a person and two sides."""
    if newcomers.would_give_back(table, seat):
        return newcomers.give_back(table, seat)
    table = table.with_seat(seat, absence=how, departure=table.departure(seat))
    sides_staying = len(table.game.sides) - len(table.sides_left)
    if table.present and sides_staying > 1:
        return table
    return replace(table, stage=Stage.FINISHED, ending=how, gave_up=seat)


def carry_on(table: Table, now: float) -> Table:
    """Make the moves that need no asking, then start a new turn or finish."""
    while True:
        if forced := table.game.forced:
            table = _make(table, *forced)
        elif unasked := plans.unasked_move(table):
            seat, chosen = unasked
            table = _make(plans.noted_as_unasked(table, seat), seat, chosen)
        else:
            break
    if table.game.winners is not None:
        table = replace(table, stage=Stage.FINISHED)
    return table.with_new_turn(now)


def _make(table: Table, seat: int, chosen: Move) -> Table:
    game = table.game
    if table.present != table.people:
        game = game.overlooking(table.sides_left)
    return _log(table, game.decide(seat, chosen))


def _noted_as_made_for(table: Table, seat: int) -> Table:
    return table.with_seat(seat, made_for=(*table.seats[seat].made_for, table.events))


def _log(table: Table, events: Events) -> Table:
    stored = replace(table.stored, unsaved=table.stored.unsaved + events)
    return replace(table, state=table.game.fold(events), stored=stored)
