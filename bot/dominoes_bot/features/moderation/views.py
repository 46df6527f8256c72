"""A moderator's panels, and the notes that tell the channel what they decided."""

from collections.abc import Sequence

from dominoes_bot.chat.views.names import (
    escaped,
    label,
    names_of,
    plain_name,
    seat_names,
    written_name,
)
from dominoes_bot.club.outcome import outcome
from dominoes_bot.features.moderation import actions
from dominoes_bot.model.seat import Person, Sanction
from dominoes_bot.model.table import Table
from dominoes_bot.store.sanctions import Member
from dominoes_bot.ui.actions import AllResults, History
from dominoes_bot.ui.language import N_, _, all_of
from dominoes_bot.ui.screen import (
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
    lines,
    when,
)

_LABELS = {
    "void": N_("Void"),
    "restore": N_("Restore"),
    "bar": N_("Bar"),
    "unlist": N_("Take off the boards"),
    "readmit": N_("Readmit"),
}
_NOTES = {
    "void": N_("**{moderator}** voided result {what}. Standings and ratings leave it out."),
    "restore": N_("**{moderator}** restored result {what}."),
    "bar": N_("**{moderator}** barred **{what}** from dominoes in this server."),
    "unlist": N_("**{moderator}** took **{what}** off the leaderboards."),
    "readmit": N_("**{moderator}** readmitted **{what}**."),
}
_RULINGS_ON: dict[Sanction | None, list[actions.Ruling]] = {
    None: ["bar", "unlist"],
    Sanction.UNLISTED: ["readmit", "bar"],
    Sanction.BARRED: ["readmit"],
}
_SANCTIONS = {Sanction.BARRED: N_("barred"), Sanction.UNLISTED: N_("off the boards")}


def panel(latest: Sequence[Table]) -> Private:
    text = _(
        "Void or restore a result, or bar or readmit a member. Each decision needs a reason, and is"
        " posted in this channel."
    )
    rows: list[Row] = [
        *_results(latest),
        PersonMenu(_("A member"), actions.ShowMember()),
        [Button(_("Everyone who has played"), actions.Members())],
    ]
    return Private(cards=[Card(text, _("Moderate"))], rows=rows)


def members(found: Sequence[Member], page: int, more: bool) -> Private:
    names = names_of([person for person, _sanction in found])
    options = [
        Option(name, actions.ShowMember(person.user_id), note=_standing(sanction) or "")
        for name, (person, sanction) in zip(names, found, strict=True)
    ]
    buttons = []
    if page or more:
        buttons.append(Button(_("Previous"), actions.Members(page - 1), enabled=page > 0))
        buttons.append(Button(_("Next"), actions.Members(page + 1), enabled=more))
    menus = [Menu(f"{names[0]} … {names[-1]}", options)] if options else []
    text = _("This list includes people who have left the server.")
    return Private(text, rows=[*menus, [*buttons, _back()]])


def member(person: Person, sanction: Sanction | None, latest: Sequence[Table]) -> Private:
    assert person.user_id
    rulings = [actions.Rule(ruling, person.user_id) for ruling in _RULINGS_ON[sanction]]
    text = lines(
        dotted([f"**{written_name(person)}**", _standing(sanction)]),
        _(
            "A barred member cannot start or join a game here, and is on no leaderboard. Someone"
            " taken off the boards returns to them if they use the bot here again."
        ),
    )
    return Private(text, rows=[*_results(latest), [*map(_button, rulings), _back()]])


def all_results(found: Sequence[Table], page: int, more: bool) -> Private:
    listed = lines(*map(_in_words, found)) or _("No results yet of this kind.")
    turns = [
        Button(_("Newer"), AllResults(page - 1), enabled=page > 0),
        Button(_("Older"), AllResults(page + 1), enabled=more),
        Button(_("Your matches"), History()),
    ]
    return Private(cards=[Card(listed, _("Everyone's results"))], rows=[*_results(found), turns])


def result(table: Table) -> Private:
    ruling = actions.Rule("restore" if table.voided else "void", table.id)
    return Private(_in_words(table), rows=[[_button(ruling), _back()]])


def _in_words(table: Table) -> str:
    ended = outcome(table)
    names = seat_names(table)
    winners = all_of(escaped(names[seat]) for seat in ended.winners)
    facts = [
        when(table.times.touched, "f"),
        "–".join(map(str, ended.scores)),
        f"🏆 {winners}" if winners else None,
        _("voided") if table.voided else None,
    ]
    return lines(escaped(numbered(table)), dotted(facts))


def numbered(table: Table) -> str:
    return f"{table.id} ({label(table)})"


def form(action: actions.Rule) -> Form:
    return Form(
        _(_LABELS[action.ruling]), action, [Box(_("The reason, for all to see"), longest=200)]
    )


def note(action: actions.Rule, moderator: Person, on: Table | Person, reason: str) -> Public:
    what = numbered(on) if isinstance(on, Table) else plain_name(on)
    facts = {"moderator": written_name(moderator), "what": escaped(what)}
    return Public(
        lines("⚖️ " + _(_NOTES[action.ruling], **facts), _("Reason: {why}", why=escaped(reason)))
    )


def _results(latest: Sequence[Table]) -> list[Menu]:
    options = [
        Option(numbered(each), actions.ShowResult(each.id), note=_("voided") if each.voided else "")
        for each in latest
    ]
    return [Menu(_("A recent result"), options)] if options else []


def _standing(sanction: Sanction | None) -> str | None:
    return _(_SANCTIONS[sanction]) if sanction else None


def _button(ruling: actions.Rule) -> Button:
    mends = ruling.ruling in ("restore", "readmit")
    return Button(_(_LABELS[ruling.ruling]), ruling, Style.GO if mends else Style.DANGER)


def _back() -> Button:
    return Button(_("Back"), actions.Moderate())
