"""Telling the channel what was decided about a night, and by whom."""

from dominoes_bot.chat.views.names import escaped, written_name
from dominoes_bot.features.nights import entries, names
from dominoes_bot.features.nights.model import Night
from dominoes_bot.model.seat import Person
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Public, when


def removed(by: Person, before: Night, number: int) -> Public:
    name = escaped(names.of_entries(before)[entries.seed_numbered(before, number)])
    return Public(_("**{by}** removed **{name}** from the night.", by=written_name(by), name=name))


def awarded(by: Person, before: Night, number: int, round_: int) -> Public:
    named = names.of_entries(before)
    seed = entries.seed_numbered(before, number)
    fixture = before.match_of(seed, round_)
    assert fixture
    rival = names.at(before, fixture, named)[1 - fixture.side_of(seed)]
    return Public(
        _(
            "**{by}** awarded **{name}** the match against {rival}.",
            by=written_name(by),
            name=escaped(named[seed]),
            rival=escaped(rival),
        )
    )


def substituted(by: Person, before: Night, number: int, slot: int, substitute: Person) -> Public:
    replaced = before.entries[entries.seed_numbered(before, number)].members[slot]
    return Public(
        _(
            "**{by}** brought on **{substitute}** for **{name}**, from their next match.",
            by=written_name(by),
            substitute=written_name(substitute),
            name=written_name(replaced) if replaced else _("Bot"),
        )
    )


def paused(by: Person) -> Public:
    return Public(_("**{by}** paused the night.", by=written_name(by)))


def resumed(by: Person) -> Public:
    return Public(_("**{by}** resumed the night.", by=written_name(by)))


def cancelled(by: Person) -> Public:
    return Public(_("**{by}** called the night off.", by=written_name(by)))


def moved(by: Person, night: Night) -> Public:
    return Public(
        _(
            "**{by}** moved **{name}** to {when}.",
            by=written_name(by),
            name=escaped(names.own(night)),
            when=names.date(night),
        )
    )


def extended(by: Person, night: Night) -> Public:
    until = when(night.round_ends, "F")
    return Public(_("**{by}** extended the round to {when}.", by=written_name(by), when=until))
