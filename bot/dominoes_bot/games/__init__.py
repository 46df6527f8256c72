"""Every game that a table can hold. Each folder has all that the bot knows of its game."""

from dominoes_bot.games import castle_rock, concentration, flash_cards, line, war

KINDS = {
    kind.key: kind
    for kind in (*line.KINDS, war.KIND, castle_rock.KIND, concentration.KIND, flash_cards.KIND)
}
RANKED = {key: kind for key, kind in KINDS.items() if kind.standings}
