"""Castle Rock, a solitaire."""

from dominoes_engine.pastimes.castle_rock.game import CastleRock, PublicView, hint
from dominoes_engine.pastimes.castle_rock.moves import Action, Foul, Move, Remove
from dominoes_engine.pastimes.castle_rock.solver import solve

__all__ = ["Action", "CastleRock", "Foul", "Move", "PublicView", "Remove", "hint", "solve"]
