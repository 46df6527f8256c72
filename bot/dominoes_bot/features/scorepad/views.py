"""A scorepad's screens: choosing its players, the running score, and its result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.views import table as tables
from dominoes_bot.chat.views.names import escaped, label, names_of, picture_names, seat_names, title
from dominoes_bot.features.scorepad import actions
from dominoes_bot.features.scorepad.pad import Pad, as_table
from dominoes_bot.games import RANKED
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.ui.actions import KeepScore
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    Box,
    Button,
    Card,
    Form,
    Menu,
    Option,
    PersonMenu,
    Private,
    Public,
    Row,
    Style,
    dotted,
    illustrated,
    in_rows,
    lines,
)
from dominoes_engine.scoresheet import Counted


def setting_up(pad: Pad, league_matches: Sequence[Table]) -> Private:
    games = [
        Option(_(kind.view.name), actions.PickGame(pad.id, key), kind is pad.setup.kind)
        for key, kind in RANKED.items()
    ]
    rows: list[Row] = [Menu(_("Another game"), games)]
    listed = []
    guests = []
    for number, group in enumerate(pad.groups if pad.is_for_pairs else pad.groups[:1]):
        heading = _("Side {number}", number=number + 1) if pad.is_for_pairs else _("Players")
        listed.append(f"**{heading}**: " + (", ".join(map(escaped, names_of(group))) or "…"))
        if free := pad.room - len(group):
            if pad.venue.in_server:
                prompt = dotted([_("Add members"), heading if pad.is_for_pairs else None])
                rows.append(PersonMenu(prompt, actions.AddMembers(pad.id, number), most=free))
            words = dotted([_("Add guests"), heading if pad.is_for_pairs else None])
            guests.append(Button(words, actions.AddGuests(pad.id, number)))
    if options := _league_options(league_matches):
        rows.append(Menu(_("Or score a league match"), options))
    start = Button(_("Start"), actions.Begin(pad.id), Style.GO, enabled=pad.is_full_enough)
    rows.append([*guests, Button(_("Clear"), actions.ClearPlayers(pad.id)), start])
    game = pad.setup.kind.view.title(pad.setup.options)
    return Private(cards=[Card(lines(game, *listed), _("Scorepad"))], rows=rows)


def guests(action: actions.AddGuests) -> Form:
    return Form(_("Add guests"), action, [Box(_("Their names, with commas between"), longest=200)])


def side_names(pad: Pad) -> list[str]:
    return _by_side(pad, seat_names(as_table(pad)))


def running(pad: Pad) -> Public:
    """Show the score so far. Once a side has won, it waits for a loser to confirm."""
    sheet = pad.sheet
    table = as_table(pad)
    labels = picture_names(table, seat_names(table))
    named = list(map(escaped, side_names(pad)))
    runners = tuple(
        Runner(
            side,
            name,
            initials(labels)[sheet.sides[side][0]],
            sheet.scores[side],
            tables.points_by_hand(table, side, sheet.scores[side]),
            note="",
            won=side in (sheet.winners or ()),
        )
        for side, name in enumerate(_by_side(pad, labels))
    )
    headline = _("Hand {number}", number=len(pad.hands) + 1)
    if sheet.winners is not None:
        seats = [seat for side in sheet.winners for seat in sheet.sides[side]]
        winners = all_of(labels[seat] for seat in seats)
        headline = ngettext("{names} wins!", "{names} win!", len(seats), names=winners)
    draw = partial(draw_result, headline, title(table), runners)
    scores = (f"{name}: {score}" for name, score in zip(named, sheet.scores, strict=True))
    text = lines(_last_hand(pad, named), _what_next(pad))
    alt = lines(dotted([title(table), escaped(headline)]), *scores)
    return Public(cards=[illustrated(text, draw, alt)], rows=_buttons(pad))


def confirmed(pad: Pad, table: Table) -> Public:
    result = tables.result(table)
    if pad.ticket and not table.ticket:
        note = _("Its league match had been settled already, so this counts as a casual one.")
        return replace(result, text=note)
    return result


def _by_side(pad: Pad, names: Sequence[str]) -> list[str]:
    return [" + ".join(names[seat] for seat in side) for side in pad.sheet.sides]


def _league_options(matches: Sequence[Table]) -> list[Option]:
    return [Option(label(each), KeepScore(*each.ticket)) for each in matches[:MENU] if each.ticket]


def _last_hand(pad: Pad, named: Sequence[str]) -> str | None:
    if not pad.hands:
        return None
    last = pad.hands[-1]
    scored = [f"{name} **+{n}**" for name, n in zip(named, last.points, strict=True) if n]
    was_wiped = len(pad.hands) > 1 and any(pad.hands[-2].scores) and not any(last.scores)
    nothing = _("everyone is back to zero") if was_wiped else _("nobody scored")
    return _("Hand {number}: {result}", number=len(pad.hands), result=dotted(scored) or nothing)


def _what_next(pad: Pad) -> str:
    if pad.sheet.winners is None and pad.sheet.counted is Counted.EACH_PLAYERS:
        return _("After each hand, enter the dots that each player has left. Lowest wins.")
    if pad.sheet.winners is None:
        return _("Who won hand {number}?", number=len(pad.hands) + 1)
    if losers := pad.could_confirm:
        names = " / ".join(map(escaped, names_of(losers)))
        return _("It counts in the standings once **{names}** confirms it.", names=names)
    return _("No member lost, so nobody can confirm it, and it stays out of the standings.")


def _buttons(pad: Pad) -> list[Row]:
    sheet = pad.sheet
    undo = [Button(_("Undo"), actions.UndoHand(pad.id, pad.version))] if pad.hands else []
    score = partial(actions.ScoreHand, pad.id, pad.version)
    if sheet.winners is not None:
        confirm = Button(_("Confirm"), actions.Confirm(pad.id, pad.version), Style.GO)
        return [[confirm, *undo] if pad.could_confirm else undo]
    if sheet.counted is Counted.EACH_PLAYERS:
        return [[Button(_("Score the hand"), score(actions.NOBODY), Style.MAIN), *undo]]
    winners = [Button(name, score(side), Style.MAIN) for side, name in enumerate(side_names(pad))]
    tie = [Button(_("A tie"), score(actions.NOBODY))] if sheet.can_be_tied else []
    return [*in_rows(winners), *in_rows([*tie, *undo])]
