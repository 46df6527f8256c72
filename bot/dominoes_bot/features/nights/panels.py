"""The organiser's panels."""

from collections.abc import Sequence
from zlib import crc32

from dominoes_bot.chat.views.names import escaped, plain_name
from dominoes_bot.features.nights import actions, names
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Phase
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

_MOST_MENUS = 4


def panel(night: Night) -> Private:
    options = [
        Option(name, actions.ManageEntry(night.id, entry.number), note=names.why_out(entry) or "")
        for name, entry in zip(names.of_entries(night), night.entries, strict=True)
    ]
    options.sort(key=lambda option: option.label.casefold())
    parts = in_rows(options[-_MOST_MENUS * MENU :], MENU)
    rows: list[Row] = [
        Menu(_span(part) if len(parts) > 1 else _("An entrant"), part) for part in parts
    ]
    if night.phase is Phase.ENTRIES:
        first = Button(_("Add a computer"), actions.Organise(night.id, "computer"))
    elif night.phase is Phase.PAUSED:
        first = Button(_("Resume"), actions.Organise(night.id, "resume"), Style.GO)
    else:
        first = Button(_("Pause"), actions.Organise(night.id, "pause"))
    rows.append([first, Button(_("Call it off"), actions.AskToCancel(night.id), Style.DANGER)])
    text = _("Pick an entrant to award them their match, remove them or bring on a substitute.")
    return Private(lines(f"**{names.title(night)}**", text if options else None), rows=rows)


def entry(night: Night, seed: int) -> Private:
    named = names.of_entries(night)
    chosen = night.entries[seed]
    rows: list[Row] = [
        PersonMenu(
            _("A substitute for {name}", name=plain_name(member) if member else _("Bot")),
            actions.Substitute(night.id, chosen.number, slot, stamp(night, seed)),
        )
        for slot, member in enumerate(chosen.members)
    ]
    match = night.match_of(seed)
    buttons = []
    if match and _can_be_awarded(night, match, seed):
        award = actions.Award(night.id, chosen.number, len(night.rounds))
        buttons.append(Button(_("Award them the match"), award, Style.MAIN))
    if not chosen.removed:
        buttons.append(Button(_("Remove"), actions.Remove(night.id, chosen.number), Style.DANGER))
    text = lines(
        f"**{escaped(named[seed])}**",
        names.match(night, match, named) if match else None,
        _("-# A substitute plays from the next match on. I'll tell the channel who chose them."),
    )
    return Private(text, rows=[*rows, [*buttons, _back(night)]])


def stamp(night: Night, seed: int) -> int:
    """Sum up who is in an entry and in which round, so that an old panel replaces nobody else."""
    members = [member.user_id if member else 0 for member in night.entries[seed].members]
    return crc32(f"{members} {len(night.rounds)}".encode())


def _can_be_awarded(night: Night, match: Fixture, seed: int) -> bool:
    if match.how is Decided.PLAYED:
        return night.is_void(match)
    return match.winner != seed


def _span(options: Sequence[Option]) -> str:
    return f"{options[0].label[:60]} … {options[-1].label[:60]}"


def _back(night: Night) -> Button:
    return Button(_("Back"), actions.Manage(night.id))
