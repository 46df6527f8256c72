"""How each game looks."""

from dominoes_bot.model.catalog import KINDS
from dominoes_bot.views.games.castle_rock import CastleRockFace
from dominoes_bot.views.games.concentration import ConcentrationFace
from dominoes_bot.views.games.face import Face
from dominoes_bot.views.games.flash_cards import FlashCardsFace
from dominoes_bot.views.games.line import LineFace
from dominoes_bot.views.games.war import WarFace
from dominoes_engine.line import GAMES

PASTIMES: dict[str, Face] = {
    "war": WarFace(),
    "castle-rock": CastleRockFace(),
    "concentration": ConcentrationFace(),
    "math": FlashCardsFace(),
}
FACES: dict[str, Face] = {key: LineFace(key) for key in GAMES} | PASTIMES

# The games that `challenge`, `vs-bot` and `table` start, and that have standings.
RANKED_NAMES = {key: face.name for key, face in FACES.items() if KINDS[key].ranked}
