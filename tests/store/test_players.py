"""What is remembered of a person between their moves."""

from tests.members import moves, text


async def test_a_choice_made_between_two_moves_holds_for_the_second(club):
    first, second = await club.duel()
    await first.move()
    await club.bot.store.players.prefer(second.id, text_mode=True)
    answer = await second.tap(second.hand, moves(second.hand)[0])
    assert not answer.attachments and "Your tiles" in text(answer)


async def test_nothing_is_remembered_of_someone_who_is_erased(club):
    await club.ana.slash("stats")
    assert club.bot.store.players.lately(club.ana.id)
    await club.forget(club.ana)
    assert not club.bot.store.players.lately(club.ana.id)
