"""What a night's entrants and matches are called."""

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase

from dominoes_bot.chat.views.names import escaped, names_of
from dominoes_bot.features.nights.model import Decided, Entry, Fixture, Format, Night, Repeat
from dominoes_bot.model.seat import Person
from dominoes_bot.pictures.lettering import drawable
from dominoes_bot.ui.language import N_, _, reader
from dominoes_bot.ui.screen import dotted, when

FORMAT_NAMES: dict[str, str] = {
    Format.KNOCKOUT: N_("Knockout"),
    Format.ROUND_ROBIN: N_("Round robin"),
    Format.SWISS: N_("Swiss rounds"),
    Format.MIXER: N_("Mixer"),
}
REPEAT_NAMES = {
    None: N_("Just once"),
    Repeat.WEEKLY: N_("Every week"),
    Repeat.MONTHLY: N_("Every month"),
}
_LAST_ROUNDS = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))


def of_entries(night: Night, to_draw: bool = False) -> list[str]:
    """Name each entry. In a picture, a user name stands in for one that the font lacks."""
    people = [member for entry in night.entries for member in entry.members if member]
    peoples_names = iter(
        name if not to_draw or drawable(name) else person.username or "?"
        for name, person in zip(names_of(people), people, strict=True)
    )
    # Computers go by letter: A to Z, then AA and so on.
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)

    def name(member: Person | None) -> str:
        return next(peoples_names) if member else _("Bot {number}", number=next(letters))

    return [" + ".join(map(name, entry.members)) for entry in night.entries]


def own(night: Night) -> str:
    if night.name and not reader().nameless:
        return night.name
    return _("League") if night.is_league else _("Club night")


def date(night: Night) -> str:
    assert night.schedule and night.start
    repeat = night.schedule.repeat
    return dotted([when(night.start, "F"), _(REPEAT_NAMES[repeat]) if repeat else None])


def title(night: Night) -> str:
    return dotted([_(FORMAT_NAMES[night.format]), night.setup.kind.view.title(night.setup.options)])


def round_name(night: Night, number: int | None = None) -> str:
    number = number or len(night.rounds)
    to_go = night.length - number
    if night.format is Format.KNOCKOUT and to_go < len(_LAST_ROUNDS):
        return _(_LAST_ROUNDS[to_go])
    return _("Round {number} of {count}", number=number, count=night.length)


def versus(fixture: Fixture, named: Sequence[str]) -> str:
    one, other = _sides(fixture, named)
    return _("{one} v {other}", one=one, other=other)


def _sides(fixture: Fixture, named: Sequence[str]) -> list[str]:
    return [" + ".join(named[seed] for seed in side) for side in fixture.sides]


def at(night: Night, fixture: Fixture, named: Sequence[str], to_draw: bool = False) -> list[str]:
    """Name the sides of a match as they sat, since a substitute comes on only for the next."""
    seated = night.as_seated(fixture)
    if seated is not night:
        named = of_entries(seated, to_draw)
    return _sides(fixture, named)


def match(night: Night, fixture: Fixture, named: Sequence[str]) -> str:
    """Name a match, with its winner in bold and how it went."""
    shown = [escaped(name) for name in at(night, fixture, named)]
    if not shown:
        return _("Nobody went through")
    if fixture.how is Decided.BYE and night.format is Format.MIXER:
        return _("{name} sits this round out", name=shown[0])
    if fixture.how is Decided.BYE:
        return _("{name} has a bye", name=shown[0])
    one, other = (
        f"**{name}**" if seed == fixture.winner and not night.is_void(fixture) else name
        for seed, name in zip(fixture.seeds, shown, strict=False)
    )
    return dotted([_("{one} v {other}", one=one, other=other), _verdict(night, fixture)])


def why_out(entry: Entry) -> str | None:
    if entry.expelled:
        return _("taken out")
    return _("withdrawn") if entry.out else None


def _verdict(night: Night, fixture: Fixture) -> str:
    if night.is_void(fixture):
        return _("result voided")
    if fixture.how is Decided.FORFEIT:
        return _("both forfeit") if fixture.winner is None else _("forfeit")
    if fixture.how is Decided.AWARDED:
        return _("awarded")
    return "–".join(map(str, fixture.scores))
