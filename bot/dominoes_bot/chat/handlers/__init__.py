"""The commands and buttons of tables themselves. A handler parses, calls one use case and shows."""

from dominoes_bot.chat.handlers import door, history, opening, over_days, playing, seating, settings

ROUTES = (
    door.routes,
    opening.routes,
    seating.routes,
    playing.routes,
    over_days.routes,
    history.routes,
    settings.routes,
)
