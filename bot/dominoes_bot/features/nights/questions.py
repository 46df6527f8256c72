"""Asking before a step of a night that cannot be undone, with what it would cost."""

from typing import NamedTuple
from zlib import crc32

from dominoes_bot.chat.views.names import escaped
from dominoes_bot.features.nights import entries, names
from dominoes_bot.features.nights.model import Format, Night, Phase
from dominoes_bot.features.nights.pairing import TABLE
from dominoes_bot.ui.actions import Action
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Button, Private, Style, dotted, lines


class Question(NamedTuple):
    text: str
    yes: str  # a label

    @property
    def stamp(self) -> int:
        """Its button carries this, so that an answer holds only while the words are still true."""
        return crc32(self.text.encode())


def asking(question: Question, yes: Action, back: Action, again: bool) -> Private:
    note = _("Things have changed since I asked.") if again else None
    buttons = [Button(_("Back"), back), Button(question.yes, yes, Style.DANGER)]
    return Private(lines(note, question.text), rows=[[button] for button in buttons])


def withdrawing(night: Night, user_id: int) -> Question | None:
    """Before the draw it costs nothing, so there is no question."""
    seed = night.seed_of(user_id)
    if seed is None or not entries.is_drawn(night, seed):
        return None
    if night.format is Format.KNOCKOUT:
        later = _("In a knockout, a forfeit puts you out for good.")
    else:
        later = _("Your results so far stand. You miss each later match until you tap **Enter**.")
    if _is_under_way(night, seed):
        now = _("Your match under way is still yours to finish. You forfeit any after it.")
    elif _is_to_play(night, seed):
        now = _("You forfeit this match: {match}.", match=_match(night, seed))
    else:
        now = _("You forfeit any match that you have yet to play.")
    still_in = [each for each in night.entries if not each.absent]
    if night.format is Format.MIXER and len(still_in) <= TABLE:
        later = _("That leaves fewer than four, so the mixer ends.")
    partner = _("Your partner is withdrawn with you.") if night.side_size > 1 else None
    return Question(
        lines(_("Withdraw from this night?"), now, _earlier(night, seed), later, partner),
        _("Withdraw"),
    )


def removing(night: Night, number: int) -> Question:
    seed = entries.seed_numbered(night, number)
    if _is_under_way(night, seed):
        now = _("This match ends now, as if they resigned: {match}.", match=_match(night, seed))
    elif _is_to_play(night, seed):
        now = _("They forfeit this match: {match}.", match=_match(night, seed))
    else:
        now = None
    if entries.is_drawn(night, seed):
        later = _("They get no place, and cannot enter again.")
    else:
        later = _("They can enter again.")
    question = _("Remove **{name}** from this night?", name=_name(night, seed))
    return Question(lines(question, now, _earlier(night, seed), later, _announced()), _("Remove"))


def awarding(night: Night, number: int, round_: int) -> Question:
    seed = entries.seed_numbered(night, number)
    fixture = night.match_of(seed, round_)
    assert fixture
    is_under_way = not fixture.how and fixture.ticket in night.sittings
    text = lines(
        _("Award **{name}** this match?", name=_name(night, seed)),
        dotted(
            [names.round_name(night, round_), names.match(night, fixture, names.of_entries(night))]
        ),
        _("Its table closes now, with no result.") if is_under_way else None,
        _("It is a walkover, so it is no win and earns no title."),
        _announced(),
    )
    return Question(text, _("Award them the match"))


def cancelling(night: Night) -> Question:
    if night.phase is Phase.ENTRIES:
        lost = ngettext("{n} entry is lost.", "{n} entries are lost.", len(night.entries))
        repeats = night.schedule is not None and night.schedule.repeat is not None
        series = _("It will not repeat. To miss just this one, move it to the date of the next.")
        text = lines(
            _("Call the night off?"), lost if night.entries else None, series if repeats else None
        )
    else:
        text = lines(
            _("Call the night off?"),
            dotted([names.title(night), names.round_name(night)]),
            _("There will be no champion. Matches under way are played out."),
        )
    return Question(lines(text, _announced()), _("Call it off"))


def _earlier(night: Night, seed: int) -> str | None:
    if any(seed in each.seeds and each not in night.round for each in night.undecided):
        return _("That goes for the matches left from earlier rounds too.")
    return None


def _announced() -> str:
    return _("-# I'll tell the channel that you decided it.")


def _name(night: Night, seed: int) -> str:
    return escaped(names.of_entries(night)[seed])


def _match(night: Night, seed: int) -> str:
    fixture = night.match_of(seed)
    assert fixture
    return names.match(night, fixture, names.of_entries(night))


def _is_to_play(night: Night, seed: int) -> bool:
    fixture = night.match_of(seed)
    return fixture is not None and not fixture.how


def _is_under_way(night: Night, seed: int) -> bool:
    fixture = night.match_of(seed)
    return fixture is not None and not fixture.how and fixture.ticket in night.sittings
