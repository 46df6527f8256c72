"""The guided hand of Mexican Train."""

from dominoes_bot.games.hand_by_hand.lesson import Lesson, Step
from dominoes_bot.games.hub.view import HubView
from dominoes_bot.ui.language import N_
from dominoes_engine.hub import Match

MEXICAN_TRAIN = Lesson(
    HubView("mexican-train"),
    Match.start("mexican-train", {"set": 9, "hand_size": 7}, 2),
    hands=("9|4 7|4 7|7 7|2 9|1 9|8 6|5", "9|6 5|0 3|0 2|2 3|3 1|1 5|5"),
    first_draws="2|1",
    steps=(
        Step(
            N_(
                "Everyone builds a train out from the 9. Dots left in your hand count against"
                " you.\n**1. Plan your longest chain.** Yours runs 9, 4, 7, 7, 2. Start it."
            ),
            "play 9|4 train0",
        ),
        Step(
            N_(
                "**2. Save your chain, and shed the rest.** The Mexican train is everyone's. Put"
                " your heaviest spare tile on it."
            ),
            "play 9|8 mexican",
        ),
        Step(
            N_(
                "**3. Use a marked train.** Dotty had to pass, so anyone may play on that train."
                " Shed a tile there."
            ),
            "play 6|5 train1",
            ("play 5|0 train1",),
        ),
        Step(N_("No spare tile fits now, so go on with your chain."), "play 7|4 train0"),
        Step(
            N_(
                "**4. Lay a double when you can cover it.** You go again at once, so you shed"
                " two tiles."
            ),
            "play 7|7 train0",
        ),
        Step(N_("Now cover it."), "play 7|2 train0"),
    ),
    ending=N_("🎓 **That is how it is played.** To remember:"),
)

LESSONS = {"mexican-train": MEXICAN_TRAIN}
