"""What the buttons of a scorepad do."""

from dominoes_bot.ui.actions import Action


class AtPad(Action):
    pad: int


class AddMembers(AtPad, verb="padpeople"):
    group: int
    entered: tuple[int, ...] = ()


class AddGuests(AtPad, verb="padguests"):
    group: int
    entered: tuple[str, ...] = ()  # with none, it asks


class PickGame(AtPad, verb="padgame"):
    game: str


class ClearPlayers(AtPad, verb="padclear"): ...


class Begin(AtPad, verb="padbegin"): ...


class AsShown(AtPad):
    """It holds only for the score that was on the message, so that a double tap is harmless."""

    version: int


class ScoreHand(AsShown, verb="padhand"):
    winner: int  # a side, or NOBODY


class HandTyped(ScoreHand, verb="padtyped"):
    entered: tuple[str, ...] = ()


class UndoHand(AsShown, verb="padundo"): ...


class Confirm(AsShown, verb="padconfirm"): ...


NOBODY = -1
