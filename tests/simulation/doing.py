"""The few taps that many errands share. Each does nothing if its moment has passed."""

from tests.simulation.chance import has_short_deals

LONG_GAME_TAPS = 3  # at a time, since other things should happen too


async def play(world, table, taps):
    """Whoever the table waits for taps a move, or else opens their hand."""
    if not (has_short_deals(table.game) or table.game == "daily"):
        taps = min(taps, LONG_GAME_TAPS)
    for _ in range(taps):
        member = world.pick(_awaited(world, table))
        if not member:
            return
        turn = world.facts.open[table.id].turn
        on_offer = (
            (screen, control)
            for screen in world.visible(member)
            for verb in ("move", "next", "focus")
            for control in screen.doing(verb, table.id, turn)
        )
        if move := next(on_offer, None):
            await world.press(member, *move)
        else:
            await world.do(member, "hand", table.id)


def _awaited(world, table):
    live = world.club.live(table.id) if table.id in world.facts.open else None
    users = set(map(live.user_at, live.waiting_for)) if live and live.state else ()
    return [member for member in world.members if member.id in users]


async def dawdle(world, table):
    """The others play on, while one lets the clock run until it costs them their seat."""
    absent = world.pick(world.members_of(table.staying))
    for _ in range(16):
        table = world.facts.open.get(table.id)
        if not (table and table.clock and absent in world.members_of(table.staying)):
            return
        if absent in _awaited(world, table):
            await world.wait(table.clock + 1)
        else:
            await play(world, table, 1)


async def give_up(world, table, member=None):
    member = member or world.pick(world.members_of(table.staying))
    if not (member and table.id in world.facts.open):
        return
    club = -member.id if table.is_online else table.club
    screen = await world.command(member, club, "resign", table.channel)
    if screen and (which := screen.doing("askresign", table.id)):
        screen = await world.press(member, screen, *which)
    await world.confirm(member, screen)


async def carry_on(world, table):
    """Some matches are left under way, for other things to cross."""
    await play(world, table, world.pick([0, 2, 4, 10, 10]))
    if world.chance(0.25):
        await give_up(world, world.facts.open.get(table.id, table))


async def answer(world, table, taps=None):
    """Those who are called to a table mostly accept, and then play."""
    for member in world.members_of({seat.player for seat in table.seats if not seat.ready}):
        if world.chance(0.94):
            await world.do(member, "accept", table.id)
        else:
            await world.confirm(member, await world.do(member, "decline", table.id))
    waiting = world.facts.open.get(table.id)
    if waiting and not waiting.turn and (host := world.pick(world.members_of(waiting.players))):
        await world.do(host, "start", table.id)
    await (carry_on(world, table) if taps is None else play(world, table, taps))


async def rule_on(world, member, club, label):
    moderator = world.moderator(club)
    panel = await world.command(moderator, club, "moderate", member=member)
    await world.tap(moderator, panel, label)


async def bar(world, member, club):
    """Moderators are left alone, so that there is always one to act."""
    if member and not member.moderates and (club, member.id) not in world.model.barred:
        await rule_on(world, member, club, "Bar")
        world.expect((club, member.id) in world.model.barred, "Any member can be barred", member)


async def forget(world, member):
    panel = await world.command(member, world.pick(member.actors), "me")
    await world.confirm(member, await world.tap(member, panel, "Forget me"))
