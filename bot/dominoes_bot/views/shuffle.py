"""What a person needs to check a table's shuffle."""

from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private, lines, paragraphs
from dominoes_engine.shuffle import Shuffle


def proof(table: Table, following: Shuffle) -> Private:
    assert table.sealed
    revealed = _("Secret: `{secret}`", secret=table.sealed.secret) if table.over else None
    text = paragraphs(
        _(
            "**Nobody picks the tiles.** I chose a secret before the first deal, and this seal"
            " holds me to it. Each deal follows from the secret and the last tap before it."
        ),
        lines(_("Seal: `{seal}`", seal=table.sealed.seal), revealed),
        _(
            "The secret comes with the result. Download the match from `/dominoes history`, and"
            " `dominoes-bot replay` checks every deal."
        ),
        _("-# The next match that you start will have the seal `{seal}`", seal=following.seal),
    )
    return Private(text)
