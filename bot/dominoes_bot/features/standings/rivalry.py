"""How two people have done against each other, and together."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from dominoes_bot.chat.views.names import escaped, names_of, won_and_lost
from dominoes_bot.features.standings import actions
from dominoes_bot.features.standings.model import Meeting, Rivalry, has_points
from dominoes_bot.games import KINDS
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Button, Card, Private, Public, dotted, lines, paragraphs

_LATEST = 5


def shown(rivalry: Rivalry) -> Private:
    one, other = (person.user_id or 0 for person in rivalry.people)
    post = Button(_("Post to channel"), actions.PostRivalry(one, other))
    return Private(cards=[_card(rivalry)], rows=[[post]] if rivalry.meetings else [])


def posted(rivalry: Rivalry) -> Public:
    return Public(cards=[_card(rivalry)])


def _card(rivalry: Rivalry) -> Card:
    names = list(map(escaped, names_of(rivalry.people)))
    # At a bigger table, a match that both won or both lost says nothing of the two.
    duels = [each for each in rivalry.meetings if not each.were_partners and sum(each.won) == 1]
    together = [
        each.won[0] for each in rivalry.meetings if each.were_partners and sum(each.won) != 1
    ]
    as_partners = won_and_lost(together.count(True), together.count(False))
    text = paragraphs(
        lines(*_overall(duels, names)) if duels else _("Neither has beaten the other yet."),
        lines(*_by_game(duels)),
        _("As partners: {record}", record=as_partners) if together else None,
    )
    return Card(text, _("{one} v {other}", one=names[0], other=names[1]))


def _overall(duels: Sequence[Meeting], names: Sequence[str]) -> Iterator[str]:
    yield f"{names[0]} **{_tally(duels)}** {names[1]}"
    winners = [names[each.won.index(True)] for each in duels]
    yield _("Latest winners: {names}", names=", ".join(winners[:_LATEST]))
    run = len(list(takewhile(lambda name: name == winners[0], winners)))
    if run > 1:
        yield ngettext(
            "🔥 {names} has won {count} in a row.",
            "🔥 {names} have won {count} in a row.",
            1,
            names=winners[0],
            count=run,
        )


def _by_game(duels: Sequence[Meeting]) -> Iterator[str]:
    for game in dict.fromkeys(each.game for each in duels):
        played = [each for each in duels if each.game == game]
        one, other = (sum(each.points[n] for each in played) for n in (0, 1))
        points = _("points {one}–{other}", one=one, other=other) if has_points(game) else None
        yield dotted([_(KINDS[game].view.name), f"**{_tally(played)}**", points])


def _tally(duels: Sequence[Meeting]) -> str:
    won = len([each for each in duels if each.won[0]])
    return f"{won}–{len(duels) - won}"
