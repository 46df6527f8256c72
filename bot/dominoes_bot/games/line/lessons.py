"""The guided hands of the line games."""

from dominoes_bot.games.hand_by_hand.lesson import Lesson, Step
from dominoes_bot.games.line.view import LineView
from dominoes_bot.ui.language import N_
from dominoes_engine.line import GAMES, Match

_DRAW_STEPS = (
    Step(
        N_(
            "Match a number on one of your tiles to an end of the line. First to run out"
            " wins.\n**1. Shed heavy tiles early**: the dots left in your hand are what you"
            " lose by. Play your heaviest tile that fits."
        ),
        "play 6|5 right",
        ("play 5|2 right",),
    ),
    Step(
        N_("**2. Shed doubles early**: only one number takes them. Play yours while you can."),
        "play 2|2 right",
    ),
    Step(
        N_(
            "**3. Keep showing the number you hold most of**, so that you can always answer. You"
            " have three 2s: leave a 2 open."
        ),
        "play 6|2 left",
        ("play 4|3 right",),
    ),
    Step(N_("Better still, show it at both ends. Make both ends 2s."), "play 3|2 right"),
    Step(
        N_(
            "**4. Remember what made them draw**, and show it again. Dotty drew on 6s and 2s, so"
            " has none. Leave a 6 and a 2."
        ),
        "play 6|0 left",
    ),
    Step(
        N_(
            "**5. Count, and block when you are lighter.** You hold the last 2. Make both"
            " ends 2s, and Dotty must draw the whole pile."
        ),
        "play 2|1 left",
    ),
)


DRAW = Lesson(
    LineView("draw"),
    Match(GAMES["draw"]),
    hands=("6|5 6|2 6|0 3|2 3|0 2|2 2|1", "6|6 5|5 5|2 5|0 4|3 4|1 3|3"),
    first_draws="4|2 2|0 6|1",
    steps=_DRAW_STEPS,
    ending=N_("🎓 **Nobody can play, and you have fewer dots, so you win.** To remember:"),
)

PARTNERS = Lesson(
    LineView("partners"),
    Match(GAMES["partners"], 4),
    hands=(
        "6|5 4|2 4|3 3|1 3|3 3|2 3|0",
        "6|4 1|0 5|4 5|0 4|4 4|0 1|1",
        "6|6 6|3 6|1 6|0 5|1 2|2 2|0",
        "6|2 4|1 5|3 5|5 5|2 2|1 0|0",
    ),
    opening=("play 6|6", "play 6|2 right"),
    steps=(
        Step(
            N_(
                "You and Bones are partners, and win together.\n**1. Respect the lead**: Bones"
                " led 6s, so leave the 6 open. Play your heaviest tile on the 2."
            ),
            "play 4|2 right",
            ("play 6|4 left", "play 4|1 right"),
        ),
        Step(
            N_("**2. Cover what your partner passed on.** Bones has no 4, so take the 4 away."),
            "play 4|3 left",
            ("play 1|0 right", "play 6|0 right", "play 5|3 left"),
        ),
        Step(
            N_(
                "**3. Give your partner their number.** Bones has shown 6s again. Make both ends"
                " 6s."
            ),
            "play 6|5 left",
            ("play 6|3 left",),
        ),
        Step(
            N_(
                "**4. Show your own long number.** You have four 3s. Keep both the 3 and the 6"
                " open."
            ),
            "play 3|3 left",
        ),
    ),
    ending=N_("🎓 **That is how it is played.** To remember:"),
)

ALL_FIVES = Lesson(
    LineView("all-fives"),
    Match(GAMES["all-fives"]),
    hands=("5|0 3|0 3|3 5|3 6|2 6|1 2|0", "5|5 5|2 4|2 4|1 6|4 4|0 1|1"),
    steps=(
        Step(
            N_(
                "When the ends add up to 5, 10 or 15, you score that at once.\n**1. Add up the"
                " ends.** The double five counts 10. Keep the total at 10."
            ),
            "play 5|0 right",
            ("play 5|2 left",),
        ),
        Step(
            N_(
                "**2. A covered double stops counting.** The ends are 2 and 0. Make them add up"
                " to 5."
            ),
            "play 3|0 right",
            ("play 4|2 left",),
        ),
        Step(
            N_("**3. A double at an end counts both halves.** The ends are 4 and 3. Make 10."),
            "play 3|3 right",
            ("play 4|1 left",),
        ),
        Step(
            N_(
                "**4. The first double has two more ends.** The total is 7. Add 3 there to make 10."
            ),
            "play 5|3 bottom",
        ),
    ),
    ending=N_("🎓 **That is how it is played.** To remember:"),
)

LESSONS = {
    "draw": DRAW,
    "all-fives": ALL_FIVES,
    **{key: PARTNERS for key, rules in GAMES.items() if rules.partners},
}
