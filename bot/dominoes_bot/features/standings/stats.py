"""A person's statistics."""

from functools import partial

from dominoes_bot.chat.views.door import nothing_yet
from dominoes_bot.chat.views.ladder import progress
from dominoes_bot.chat.views.names import (
    LEVEL_NAMES,
    escaped,
    names_of,
    provisional_legend,
    won_and_lost,
    written_name,
)
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.features.standings import actions
from dominoes_bot.features.standings.leaderboard import (
    against_name,
    shown_rating,
    streaks,
)
from dominoes_bot.features.standings.model import Stats
from dominoes_bot.games import KINDS
from dominoes_bot.pictures.chart import draw_chart
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Private,
    Public,
    dotted,
    illustrated,
    lines,
    paragraphs,
)


def stats(figures: Stats, asker_id: int, company: bool) -> Private:
    if not _has_played(figures):
        name = written_name(figures.person)
        return nothing_yet(_("**{name}** has not finished a match here yet.", name=name))
    user_id = figures.person.user_id or 0
    is_own = user_id == asker_id
    buttons = [Button(_("Post to channel"), actions.PostStats(user_id))] if company else []
    if not is_own and any(figures.head_to_head):
        buttons.append(Button(_("Our rivalry"), actions.ShowRivalry(asker_id, user_id)))
    return Private(cards=[_card(figures, is_own)], rows=[buttons] if buttons else ())


def posted(figures: Stats) -> Public:
    if not _has_played(figures):
        return Public(cards=[Card(_("No results yet of this kind."))])
    return Public(cards=[_card(figures, own=True)])


def _has_played(figures: Stats) -> bool:
    return bool(figures.records or figures.assisted_wins or figures.honours or _pastimes(figures))


def _card(figures: Stats, own: bool) -> Card:
    people = [figures.person]
    if figures.best_partner:
        people.append(figures.best_partner.person)
    names = list(map(escaped, names_of(people)))
    ratings = [
        f"{_(KINDS[game].view.name)} · **{shown_rating(rating)}**"
        for game, rating in figures.ratings.items()
    ]
    text = paragraphs(
        lines(f"**{names[0]}**", *_records(figures)),
        progress(figures.climb),
        lines(*_facts(figures, own, partner_name=names[-1])),
        lines(*ratings, provisional_legend() if _has_a_provisional_rating(figures) else None),
    )
    if figures.ratings:
        most_played = next(iter(figures.ratings))
        return _with_chart(text, figures.curve, _(KINDS[most_played].view.name))
    if figures.climb.latest:
        return _with_chart(text, figures.climb.curve, _("the ladder"))
    return Card(text)


def _has_a_provisional_rating(figures: Stats) -> bool:
    ratings = [figures.climb.latest, *figures.ratings.values()]
    return any(rating and rating.provisional for rating in ratings)


def _records(figures: Stats) -> list[str]:
    shown = []
    for against in (PEOPLE, *LEVEL_NAMES):
        if record := figures.records.get(against):
            shown.append(
                f"{against_name(against)} · **{won_and_lost(record.wins, record.losses)}**"
            )
            if record.wins:
                shown.append(streaks(record))
    return shown


def _facts(figures: Stats, own: bool, partner_name: str) -> list[str]:
    facts = [honour() for honour in figures.honours]
    if figures.assisted_wins:
        facts.append(ngettext("{n} win with help", "{n} wins with help", figures.assisted_wins))
    if biggest := max((record.best_hand for record in figures.records.values()), default=0):
        facts.append(_("Biggest hand: {points}", points=biggest))
    if pastimes := _pastimes(figures):
        facts.append(_("Also played: {games}", games=dotted(pastimes)))
    if not own:
        theirs, yours = figures.head_to_head
        facts.append(_("Head to head: you {yours}, them {theirs}", yours=yours, theirs=theirs))
    if partner := figures.best_partner:
        together = won_and_lost(partner.wins, partner.losses)
        facts.append(_("Best partner: {name} ({record})", name=partner_name, record=together))
    return facts


def _pastimes(figures: Stats) -> list[str]:
    return [
        f"{_(KINDS[game].view.name)} × {count}"
        for game, count in figures.finished.items()
        if KINDS[game].bests
    ]


def _with_chart(text: str, curve: tuple[int, ...], game: str) -> Card:
    alt = _(
        "Rating in {game}: from {first} to {last}, at best {best}.",
        game=game,
        first=curve[0],
        last=curve[-1],
        best=max(curve),
    )
    return illustrated(text, partial(draw_chart, curve), alt)
