"""The organiser's panels."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any
from zlib import crc32

from dominoes_bot.chat.views.names import escaped, plain_name
from dominoes_bot.club.calendar import zone_name
from dominoes_bot.features.nights import actions, dates, names
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Phase, Repeat
from dominoes_bot.ui.language import _, day_name, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    Button,
    Menu,
    Option,
    PersonMenu,
    Private,
    Row,
    Style,
    dotted,
    in_rows,
    lines,
    when,
)

_MOST_MENUS = 3
_DAYS_BEFORE = 7  # the chosen one, in the menu of days
_EXTENSIONS = 1, 3, 7  # days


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
    rows += _about_dates(night)
    rows.append([first, Button(_("Call it off"), actions.AskToCancel(night.id), Style.DANGER)])
    text = _("Pick an entrant to award them their match, remove them or bring on a substitute.")
    return Private(lines(f"**{names.title(night)}**", text if options else None), rows=rows)


def _about_dates(night: Night) -> list[Row]:
    if night.phase is Phase.ENTRIES and night.schedule:
        move = Button(_("Change the date"), actions.PickDate.of(night.id, night.schedule))
        return [[move, Button(_("Start now"), actions.StartNight(night.id))]]
    if night.phase is Phase.ENTRIES or not night.is_league:
        return []
    extensions = [
        Option(
            ngettext("By {n} day", "By {n} days", days),
            actions.Extend(night.id, days, int(night.round_ends)),
        )
        for days in _EXTENSIONS
    ]
    return [Menu(_("Extend this round"), extensions)]


def date(night: Night, chosen: actions.PickDate, now: float) -> Private:
    """Choose a date by menus. Picking the last day in its menu brings later ones."""

    def menu(field: str, labels: dict[Any, str]) -> Menu:
        options = [
            Option(label, replace(chosen, **{field: key}), key == getattr(chosen, field))
            for key, label in labels.items()
        ]
        return Menu(options[0].label, options)

    today = dates.local_time(now, night.zone).date()
    first = max(today, chosen.day - timedelta(days=_DAYS_BEFORE))
    days = [first + timedelta(days=n) for n in range(MENU)]
    start = replace(night, schedule=chosen.schedule).start or 0
    label = _("Announce it") if night.phase is Phase.DRAFT else _("Move it")
    rows: list[Row] = [
        menu("day", {day: day_name(day) for day in days}),
        menu("hour", {hour: f"{hour:02}:{chosen.minute:02}" for hour in range(24)}),
        menu(
            "minute", {0: _("On the hour")} | {n: _("{n} minutes past", n=n) for n in (15, 30, 45)}
        ),
        menu("repeat", {key: _(name) for key, name in names.REPEAT_NAMES.items()}),
        [Button(label, actions.SetDate.of(night.id, chosen.schedule), Style.GO)],
    ]
    text = lines(
        dotted([f"**{escaped(names.own(night))}**", names.title(night)]),
        _("It starts {when}, by your own clock.", when=when(start, "F")),
        _("Each month it falls on the same weekday of the same week.")
        if chosen.repeat is Repeat.MONTHLY
        else None,
        _(
            "-# The menus are in the server's time zone, `{zone}`, which a moderator sets under"
            " Seasons in `/dominoes settings`.",
            zone=zone_name(night.zone),
        ),
    )
    return Private(text, rows=rows)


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
    earlier = [
        Option(
            names.round_name(night, number),
            actions.Award(night.id, chosen.number, number),
            note=names.versus(each, named),
        )
        for number in night.open_to_rulings[:-1]
        if (each := night.match_of(seed, number)) and _can_be_awarded(night, each, seed)
    ]
    if earlier:
        rows.append(Menu(_("Award them an earlier match"), earlier[-MENU:]))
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
    return not match.was_won_by(seed)


def _span(options: Sequence[Option]) -> str:
    return f"{options[0].label[:60]} … {options[-1].label[:60]}"


def _back(night: Night) -> Button:
    return Button(_("Back"), actions.Manage(night.id))
