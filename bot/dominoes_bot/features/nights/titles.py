"""Who won a night, and who holds its title. Neither is stored, so both follow every void."""

from dominoes_bot.features.nights import league
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Phase, Team
from dominoes_bot.model.seat import Person


def champion(night: Night) -> int | None:
    """Give the winner's seed. If a result that it rested on is void, nobody takes its place."""
    if night.phase is not Phase.FINISHED:
        return None
    crowned = _first_at_the_end(night)
    void_since = set(night.voided) - set(night.void_at_the_end)
    lost_a_win = any(
        each.was_won_by(crowned) for each in night.fixtures if each.ticket in void_since
    )
    is_still_first = league.standings(night)[0].seed == crowned
    return crowned if is_still_first and not lost_a_win else None


def _first_at_the_end(night: Night) -> int:
    return league.standings_without(night, night.void_at_the_end)[0].seed


def _last_played_win(night: Night, seed: int) -> Fixture | None:
    wins = (each for each in reversed(night.fixtures) if each.was_won_by(seed))
    played = (each for each in wins if each.how is Decided.PLAYED and not night.is_void(each))
    return next(played, None)


def had_a_rival(night: Night) -> bool:
    """There is no title for beating computers alone."""
    with_people = [seed for seed in night.field if any(night.entries[seed].members)]
    return len(with_people) > 1


def earned_by(night: Night, seed: int) -> Team:
    """Give those who won an entry's last played win, less anyone barred later that night."""
    win = _last_played_win(night, seed)
    if win is None or win.ticket not in night.sittings:  # computers play each other at no table
        return ()
    sitting = night.sittings[win.ticket]
    return tuple(
        member
        for slot, member in sitting.of(win, seed).items()
        if member is None or (member in sitting.winners and slot not in win.struck)
    )


def holders(night: Night) -> list[Person]:
    seed = champion(night)
    if seed is None or not had_a_rival(night):
        return []
    return [member for member in earned_by(night, seed) if member]


def as_last_seated(night: Night) -> Night:
    """Once a night is won, name those who played each entry's last match, or earned the title."""
    best = champion(night)
    if best is None:
        return night
    earned = earned_by(night, best)
    crowned = earned if any(earned) else night.entries[best].members
    for fixture in night.fixtures:
        night = night.as_seated(fixture)
    return night.with_entry(best, members=crowned)


def places(night: Night) -> list[list[Person]]:
    """List the people in each place, best first. The first is empty if nobody holds the title."""
    first = _first_at_the_end(night)
    others = [each.seed for each in league.standings(night) if each.has_place]
    others = [seed for seed in others if seed != first]  # who keep their places, whatever is voided
    entries = as_last_seated(night).entries
    return [holders(night), *(list(filter(None, entries[seed].members)) for seed in others)]
