"""Who may decide what at a night, and what is asked first."""

from tests.features.nights.evening import Evening, name
from tests.features.nights.test_nights import calls, confirm, entered, night
from tests.members import labels, moves, text

AWARD = "Award them the match"


def announced(club, words):
    return any(words in text(each) for each in club.public())


async def test_a_barred_organiser_runs_nothing_and_an_entrant_starts_instead(club):
    evening = Evening(club, await entered(club, 3))
    entrant = next(iter(evening.people.values()))
    await evening.bar(club.cy)
    for label in ("Start", "Manage"):
        assert "barred you" in text(await club.cy.tap(night(club), label))
    assert "organiser" in text(await club.ana.tap(night(club), "Start"))
    assert "organiser" in text(await entrant.tap(night(club), "Manage"))
    await entrant.tap(night(club), "Start")
    assert calls(club)


async def test_an_entrant_starts_a_night_whose_organiser_has_been_forgotten(club):
    entrant, *_ = (await entered(club, 3)).values()
    await club.run(club.forget(club.cy))
    assert "anyone who has entered can press Start" in text(night(club))
    await entrant.tap(night(club), "Start")
    assert calls(club)


async def test_an_entrant_resumes_a_night_whose_organiser_paused_it_and_went(club):
    evening = await Evening.begun(club, 3)
    ((entrant, _),) = evening.matches
    await club.cy.tap(await club.cy.tap(night(club), "Manage"), "Pause")
    await club.run(club.forget(club.cy))
    await entrant.tap(night(club), "Resume")
    assert calls(club) and announced(club, f"**{name(entrant)}** resumed")


async def test_half_of_a_pair_cannot_bring_a_barred_partner_back(club):
    evening = await Evening.begun(club, 6, game="partners", format="round-robin")
    ((cheat, _, partner, _),) = evening.matches
    await evening.bar(cheat)
    assert "partner has left" in text(await partner.tap(night(club), "Enter"))

    panel = await evening.manage(cheat)
    slot = 0 if name(cheat) in panel.components[0].children[0].placeholder else 1
    await club.cy.name(panel, club.ana, menu=1 - slot)
    assert "partner has left" in text(await club.ana.tap(night(club), "Enter"))
    await club.cy.name(await evening.manage(cheat), partner, menu=slot)
    assert "in already" in text(await partner.tap(night(club), "Enter"))


async def test_a_bar_on_half_of_a_pair_ends_its_match(club):
    evening = await Evening.begun(club, 6, game="partners")
    ((cheat, rival, partner, _),) = evening.matches
    number = await evening.deal(partner)
    await evening.bar(cheat)
    assert (await club.stored(number)).over
    assert rival in evening.matches[0] and partner not in evening.matches[0]


async def test_someone_who_is_readmitted_can_enter_a_league_again(club):
    evening = await Evening.begun(club, 4, format="round-robin")
    member = evening.matches[0][0]
    await evening.bar(member)
    await evening.bar(member, "Readmit")
    assert "You are in." in text(await member.tap(night(club), "Enter"))


async def test_a_playing_organiser_decides_nothing_about_others_but_a_moderator_may(club):
    evening = await Evening.begun(club, 3, also=[club.cy])
    one, other = next(match for match in evening.matches if club.cy not in match)
    panel = await evening.manage(one)
    for refusal in (
        await club.cy.tap(panel, "Remove"),
        await club.cy.tap(panel, AWARD),
        await club.cy.name(panel, club.ana),
    ):
        assert "a moderator must decide" in text(refusal)
    await confirm(club.mod, await evening.manage(one, club.mod), AWARD)
    assert announced(club, f"**Mod** awarded **{name(one)}** the match against {name(other)}")


async def test_a_playing_moderator_decides_only_about_other_matches(club):
    evening = await Evening.begun(club, 3, also=[club.mod])
    (rival,) = set(evening.match_of(club.mod)) - {club.mod}
    stranger, _ = next(match for match in evening.matches if club.mod not in match)
    own = await evening.manage(rival, club.mod)
    assert "You are in that match" in text(await club.mod.tap(own, "Remove"))
    await confirm(club.mod, await evening.manage(stranger, club.mod), "Remove")
    assert announced(club, f"**Mod** removed **{name(stranger)}**")


async def test_an_organiser_cannot_take_a_players_place_or_overturn_a_result(club):
    evening = await Evening.begun(club, 4)
    (winner, loser), _ = evening.matches
    before = await evening.manage(loser)
    await evening.win(winner)
    assert "stands unless" in text(await club.cy.tap(before, AWARD))
    assert "only for someone" in text(await club.cy.name(await evening.manage(winner), club.cy))


async def test_a_substitution_is_announced_and_an_old_panel_replaces_nobody_else(club):
    evening = await Evening.begun(club, 3)
    ((player, _),) = evening.matches
    old = await evening.manage(player)
    await club.cy.name(await evening.manage(player), club.ana)
    assert announced(club, f"**Cy** brought on **Ana** for **{name(player)}**")
    assert "has changed" in text(await club.cy.name(old, club.ben))


async def test_a_removal_is_asked_again_if_its_cost_changes_and_then_ends_the_match(club):
    evening = await Evening.begun(club, 3)
    ((player, rival),) = evening.matches
    question = await club.cy.tap(await evening.manage(player), "Remove")
    assert "They forfeit this match" in text(question)
    await evening.deal(player)
    question = await club.cy.tap(question, "Remove")
    assert "This match ends now" in text(question) and moves(player.hand)
    await club.cy.tap(question, "Remove")
    assert not moves(player.hand) and rival in evening.matches[0]


async def test_removing_a_computer_ends_its_match_too(club):
    evening = await Evening.begun(club, 1)
    ((alone,),) = evening.matches
    club.dealer.rigged = None
    await alone.tap(evening.call_of(alone), "Accept")
    number = club.table.id
    panel = await club.cy.tap(night(club), "Manage")
    rival = text(await alone.tap(night(club), "Standings")).split(" v ")[1][:5]
    await confirm(club.cy, await club.cy.pick(panel, rival), "Remove")
    assert (await club.stored(number)).over and "**P0** is tonight's champion" in evening.card


async def test_calling_off_a_sign_up_does_not_call_off_the_night_that_it_became(club):
    await entered(club, 3)
    question = await club.cy.tap(await club.cy.tap(night(club), "Manage"), "Call it off")
    assert "3 entries are lost" in text(question)
    await club.cy.tap(night(club), "Start")
    question = await club.cy.tap(question, "Call it off")
    assert "no champion" in text(question) and calls(club)
    await club.cy.tap(question, "Call it off")
    assert announced(club, "**Cy** called the night off") and not calls(club)


async def test_forfeit_asks_first_and_its_answer_cannot_give_up_a_match_since_dealt(club):
    evening = await Evening.begun(club, 3)
    ((player, _),) = evening.matches
    assert "someone else" in text(await club.ana.tap(evening.call_of(player), "Forfeit"))
    question = await player.tap(evening.call_of(player), "Forfeit")
    assert "out of a knockout for good" in text(question)
    await evening.deal(player)
    await player.tap(question, "Forfeit")
    assert moves(player.hand)


async def test_withdrawing_asks_first(club):
    evening = await Evening.begun(club, 4)
    player = evening.matches[0][0]
    question = await player.tap(await player.tap(night(club), "Standings"), "Withdraw")
    assert "You forfeit this match" in text(question) and len(calls(club)) == 2
    assert labels(question) == ["Back", "Withdraw"]
    await player.tap(question, "Withdraw")
    assert len(calls(club)) == 1


async def test_a_servers_hands_rule_reaches_a_night_unless_the_organiser_chooses(club):
    await club.mod.slash("settings", hands=2)
    assert "2 hands" in text(await club.cy.slash("night"))
    await confirm(club.cy, await club.cy.tap(night(club), "Manage"), "Call it off")
    assert "3 hands" in text(await club.cy.slash("night", hands=3))
