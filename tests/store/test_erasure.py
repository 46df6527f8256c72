"""Erasure must know of every table that names a person or a club."""

from dominoes_bot.store.erasure import CLUBS_OWN, PEOPLES_OWN


def tables_with(club, column):
    query = f"""SELECT each.name FROM sqlite_master AS each, pragma_table_info(each.name) AS its
                WHERE each.type = 'table' AND its.name = '{column}'"""
    return {name for (name,) in club.sql(query)}


async def test_every_table_that_names_a_person_is_erased_with_them(club):
    assert tables_with(club, "user_id") == {"players", *PEOPLES_OWN}


async def test_every_table_that_names_a_club_is_erased_with_it(club):
    a_little_at_a_time = {"tables", "players"}
    assert tables_with(club, "server_id") == {*CLUBS_OWN, *a_little_at_a_time}
