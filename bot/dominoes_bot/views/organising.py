"""The organiser's panels."""

from dominoes_bot.model.night import Decided, Night, Phase
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    MENU,
    Button,
    Menu,
    Option,
    PersonMenu,
    Private,
    Row,
    Style,
    in_rows,
    lines,
)
from dominoes_bot.views import entrants
from dominoes_bot.views.names import escaped, names_of

_MENUS = 4


def panel(night: Night) -> Private:
    named = sorted(
        zip(entrants.names(night), night.entries, strict=True), key=lambda e: e[0].casefold()
    )
    options = [
        Option(name, actions.ManageEntry(night.id, entry.number), note=_("withdrawn") * entry.out)
        for name, entry in named[-_MENUS * MENU :]
    ]
    rows: list[Row] = [
        Menu(
            f"{part[0].label[:60]} … {part[-1].label[:60]}"
            if len(options) > MENU
            else _("An entrant"),
            part,
        )
        for part in in_rows(options, MENU)
    ]
    if night.phase is Phase.ENTRIES:
        first = Button(_("Add a computer"), actions.Organise(night.id, "computer"))
    elif night.phase is Phase.PAUSED:
        first = Button(_("Resume"), actions.Organise(night.id, "resume"), Style.GO)
    else:
        first = Button(_("Pause"), actions.Organise(night.id, "pause"))
    rows.append([first, Button(_("Call it off"), actions.AskToCancel(night.id), Style.DANGER)])
    text = _("Pick an entrant to award them their match, remove them or bring on a substitute.")
    return Private(lines(f"**{entrants.title(night)}**", text if options else None), rows=rows)


def entry(night: Night, seed: int) -> Private:
    named, chosen = entrants.names(night), night.entries[seed]
    rows: list[Row] = [
        PersonMenu(
            _("A substitute for {name}", name=names_of([member])[0] if member else _("Bot")),
            actions.Substitute(night.id, chosen.number, slot),
        )
        for slot, member in enumerate(chosen.members)
    ]
    buttons = (
        []
        if chosen.removed
        else [Button(_("Remove"), actions.Remove(night.id, chosen.number), Style.DANGER)]
    )
    match = next((f for f in night.round if seed in f.seeds and f.how is not Decided.BYE), None)
    if match and match.winner != seed:
        award = actions.Award(night.id, chosen.number, len(night.rounds))
        buttons.insert(0, Button(_("Award them the match"), award, Style.MAIN))
    text = lines(f"**{escaped(named[seed])}**", entrants.match(match, named) if match else None)
    return Private(text, rows=[*rows, [*buttons, _back(night)]])


def cancelling(night: Night) -> Private:
    text = _("Call the night off? There will be no champion. Matches under way are played out.")
    call_off = Button(_("Call it off"), actions.Organise(night.id, "cancel"), Style.DANGER)
    return Private(text, rows=[[_back(night)], [call_off]])


def _back(night: Night) -> Button:
    return Button(_("Back"), actions.Manage(night.id))
