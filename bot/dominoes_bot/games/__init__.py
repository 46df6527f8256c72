"""Every game that a table can hold. Each folder has all that the bot knows of its game."""

from dominoes_bot.games import castle_rock, concentration, flash_cards, hub, line, war
from dominoes_bot.games.line import daily, lesson
from dominoes_bot.ui.game_view import Group

_ALL = *line.KINDS, *hub.KINDS, war.KIND, castle_rock.KIND, concentration.KIND, flash_cards.KIND

KINDS = {kind.key: kind for group in Group for kind in _ALL if kind.view.billing.group is group}
RANKED = {key: kind for key, kind in KINDS.items() if kind.standings}
DAILY_HAND, GUIDED_HAND = daily.KIND.key, lesson.screen  # which the front door offers by name
