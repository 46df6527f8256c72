"""How each game looks."""

from dominoes_bot.views.games.face import Face
from dominoes_bot.views.games.line import LineFace
from dominoes_engine.line import GAMES

FACES: dict[str, Face] = {key: LineFace(key) for key in GAMES}
