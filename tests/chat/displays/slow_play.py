"""People who wait for their ping before every move, and what that costs of the global limit."""

from tests.members import labels, moves

PINGED_AFTER = 46  # seconds


def under_the_global_limit(club):
    by_token = "/interactions", "/webhooks"
    return [each for each in club.env.http_requests if not each.path.startswith(by_token)]


async def play_slowly(club, people, hand_of, most_moves):
    """Play until the match ends or that many moves are made, and count the moves."""
    made = 0
    while made < most_moves and "Rematch" not in labels(hand_of(people[0])):
        mover = next((each for each in people if moves(hand_of(each))), None)
        if mover is None:
            await club.wait(21)  # for the next hand
            continue
        await club.wait(PINGED_AFTER)
        (ping,) = [each for each in mover.sees() if club.is_ping(each)]
        assert club.pinged(ping) == [mover.id] and not ping.flags.ephemeral
        await mover.tap(hand_of(mover), moves(hand_of(mover))[0])
        if any(label.startswith("On ") for label in labels(hand_of(mover))):
            await mover.tap(hand_of(mover), moves(hand_of(mover))[0])
        made += 1
    return made
