"""People in different servers, who meet only online."""

from tests.members import Member, labels


def strangers(club, count):
    """Each is in a server of their own."""
    people = []
    for name in ("Olga", "Pete", "Quin", "Rosa", "Saul")[:count]:
        server = club.env.create_guild(f"Server of {name}")
        actor = server.add_member(club.env.create_user(name))
        people.append(Member(club, actor, server.create_text_channel("general")))
    return people


def latest(person, label):
    """Give the newest message in their DM that has this button, or None."""
    return next((each for each in reversed(person.dm.sees()) if label in labels(each)), None)


async def tap(person, label):
    return await person.dm.tap(latest(person, label), label)


def hand(person):
    return latest(person, "More")


async def search(club, people, game="draw"):
    await club.env.settle()
    for person in people:
        await person.slash("online", game=game)


async def seat(club, people, game="draw"):
    await search(club, people, game)
    for person in people:
        await tap(person, "Ready")
