"""Every game that a table can hold. Each folder has all that the bot knows of its game."""

from dominoes_bot.games import castle_rock, concentration, flash_cards, hub, line, war
from dominoes_bot.games.hub import lessons as hub_lessons
from dominoes_bot.games.line import daily
from dominoes_bot.games.line import lessons as line_lessons
from dominoes_bot.ui.game_view import Group

_ALL = (
    *line.KINDS,
    daily.KIND,
    *hub.KINDS,
    war.KIND,
    castle_rock.KIND,
    concentration.KIND,
    flash_cards.KIND,
)

# Every game by its key, in the order in which menus list them: a group at a time.
KINDS = {kind.key: kind for group in Group for kind in _ALL if kind.view.billing.group is group}
# The games that are played for wins and ratings.
RANKED = {key: kind for key, kind in KINDS.items() if kind.standings}

# The front door offers this one by name.
DAILY_HAND = daily.KIND.key

# The guided hands, by the games that they teach. Any other game gets that of Draw.
LESSONS = line_lessons.LESSONS | hub_lessons.LESSONS
