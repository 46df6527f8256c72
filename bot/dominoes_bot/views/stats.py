"""A person's statistics."""

from functools import partial

from dominoes_bot.club.results import PEOPLE
from dominoes_bot.club.standings import Stats
from dominoes_bot.games import KINDS
from dominoes_bot.pictures.rating_chart import draw_ratings
from dominoes_bot.ui import actions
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
from dominoes_bot.views.ladder import progress
from dominoes_bot.views.names import LEVEL_NAMES, escaped, names_of
from dominoes_bot.views.standings import (
    against_name,
    legend_for,
    shown_rating,
    streaks,
    won_and_lost,
)


def stats(figures: Stats, own: bool, company: bool) -> Private:
    if not (card := _card(figures, own)):
        name = escaped(names_of([figures.person])[0])
        return Private(_("**{name}** has not finished a match here yet.", name=name))
    post = Button(_("Post to channel"), actions.PostStats(figures.person.user_id or 0))
    return Private(cards=[card], rows=[[post]] if company else ())


def posted(figures: Stats) -> Public:
    return Public(cards=[_card(figures, own=True) or Card(_("No results yet of this kind."))])


def _card(figures: Stats, own: bool) -> Card | None:
    partner = figures.best_partner
    name, *partners = names_of([figures.person, *([partner.person] if partner else [])])
    pastimes = [
        f"{_(KINDS[game].view.name)} × {count}"
        for game, count in figures.finished.items()
        if KINDS[game].bests
    ]
    if not (figures.records or figures.assisted_wins or figures.titles or pastimes):
        return None
    records = [
        lines(
            f"{against_name(against)} · **{won_and_lost(record.wins, record.losses)}**",
            streaks(record) if record.wins else None,
        )
        for against in (PEOPLE, *LEVEL_NAMES)
        if (record := figures.records.get(against))
    ]
    biggest = max((record.best_hand for record in figures.records.values()), default=0)
    helped = figures.assisted_wins
    facts = [
        ngettext("🏆 {n} night won", "🏆 {n} nights won", figures.titles)
        if figures.titles
        else None,
        ngettext("{n} win with help", "{n} wins with help", helped) if helped else None,
        _("Biggest hand: {points}", points=biggest) if biggest else None,
        _("Also played: {games}", games=dotted(pastimes)) if pastimes else None,
    ]
    if not own:
        theirs, yours = figures.head_to_head
        facts.append(_("Head to head: you {yours}, them {theirs}", yours=yours, theirs=theirs))
    if partner:
        who, record_together = escaped(partners[0]), won_and_lost(partner.wins, partner.losses)
        facts.append(_("Best partner: {name} ({record})", name=who, record=record_together))
    ratings = [
        f"{_(KINDS[game].view.name)} · **{shown_rating(each)}**"
        for game, each in figures.ratings.items()
    ]
    text = paragraphs(
        lines(f"**{escaped(name)}**", *records),
        progress(figures.climb),
        lines(*facts),
        lines(*ratings, legend_for(figures.ratings.values())),
    )
    if not (ratings or figures.climb.latest):
        return Card(text)
    curve = figures.curve if ratings else figures.climb.curve
    alt = _(
        "Rating in {game}: from {first} to {last}, at best {best}.",
        game=_(KINDS[next(iter(figures.ratings))].view.name) if ratings else _("the ladder"),
        first=curve[0],
        last=curve[-1],
        best=max(curve),
    )
    return illustrated(text, partial(draw_ratings, curve), alt)
