"""What the bot says has happened to a group roll is what has happened."""

import pytest

SWIM = {"skill": "Swim", "who": "Rina, Kael, Cy"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Swim 0, Awareness 0", bo="Kael: Swim 0", cy="Cy: Swim 0")
    return t


async def void(t, character):
    standing = [r for r in await t.records(t.gm) if not r["voided"]]
    record = [r for r in standing if r["character"] == character][-1]
    return await t.do(t.gm, "log void", entry=record["id"])


async def settled_race(t, *faces):
    race = await t.do(t.gm, "rise opposed", **SWIM)
    await t.press(t.ann, race, "Roll", faces[0])
    await t.press(t.bo, race, "Roll", faces[1])
    await t.press(t.cy, race, "Roll", *faces[2:])
    return race


async def test_voiding_in_a_closed_call_reopens_it_for_that_character_alone(t):
    call = await t.do(t.gm, "rise call", **SWIM, dv="5")
    await t.press(t.ann, call, "Roll", 1)
    await t.press(t.gm, await t.press(t.gm, call, "Close"), "Settle now")
    assert "can roll again" in (await void(t, "Rina")).text
    assert "closed without Kael" in (await t.press(t.bo, call, "Roll")).refusal
    assert "Success" in (await t.press(t.ann, call, "Roll", 9)).text
    assert "Complete" in call.text and "Kael · did not roll" in call.text


async def test_voiding_in_a_closed_party_check_lets_them_roll_and_grades_it_again(t):
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Wits")
    await t.fill(t.ann, party, "Roll", "rot", points="1")
    await t.press(t.gm, await t.press(t.gm, party, "Close"), "Settle now")
    await void(t, "Ann")
    assert "graded: Pass" in (await t.press(t.ann, party, "Roll", "sun")).text


async def test_voiding_says_so_when_there_is_no_second_roll(t):
    call = await t.do(t.gm, "rise call", **SWIM, dv="5")
    await t.press(t.ann, call, "Roll", 1)
    await t.press(t.gm, await t.press(t.gm, call, "Close"), "Cancel the call")
    assert "no other roll in the call" in (await void(t, "Rina")).text


async def test_a_settled_contest_is_decided_again_without_a_voided_roll(t):
    race = await settled_race(t, 9, 4, 4, *(2, 6))
    assert "Cy wins" in (await void(t, "Rina")).text
    assert "Cy wins" in race.text and "Tie rerolled: Kael 2, Cy 6" in race.text
    outcomes = {r["character"]: r["outcome"] for r in await t.records() if not r["voided"]}
    assert outcomes == {"Kael": "failure", "Cy": "success"}
    assert "cancelled" in (await void(t, "Kael")).text
    assert (await t.records())[-1]["outcome"] is None


async def test_an_entry_is_corrected_under_cover(t):
    race = await t.do(t.gm, "rise opposed", skill="Swim", who="Rina, Kael")
    await t.press(t.ann, race, "Roll", 3)
    assert "no roll in this contest" in (await t.press(t.bo, race, "Correct")).refusal
    for modifier in ("+40", "+4"):
        assert (await t.fill(t.ann, race, "Correct", modifier=modifier)).private
    assert "+4" not in race.text
    await t.press(t.bo, race, "Roll", 6)
    assert "Rina wins" in race.text and "+0 → +40 → +4" in race.text


async def test_correcting_a_settled_contest_announces_a_new_result_and_keeps_old_rerolls(t):
    race = await settled_race(t, 1, 4, 4, *(2, 6))
    assert not (await t.fill(t.ann, race, "Correct", modifier="+1")).messages
    assert "Rina wins" in (await t.fill(t.ann, race, "Correct", modifier="+9")).text
    assert "Tie rerolled: Kael 2, Cy 6" in race.text


async def test_correcting_there_and_back_buys_no_new_reroll(t):
    race = await settled_race(t, 1, 4, 4, *(2, 6))
    for modifier in ("-1", "0"):
        await t.fill(t.bo, race, "Correct", modifier=modifier)
    assert "Cy wins" in race.text and "Tie rerolled: Kael 2, Cy 6" in race.text


async def test_voiding_does_not_make_a_call_wait_for_someone_who_has_left(t):
    call = await t.do(t.gm, "rise call", skill="Swim", who="Kael")
    await t.press(t.bo, call, "Roll", 1)
    await t.do(t.bo, "table leave")
    assert "no other roll" in (await void(t, "Kael")).text and "Complete" in call.text


async def test_a_gm_picks_whose_entry_takes_a_stunt_and_style_follows_the_new_verdict(t):
    sides = {"skill": "Bluff", "versus": "Notice", "who": "Hen +0"}
    contest = await t.do(
        t.gm, "dino opposed", 9, 5, **sides, character="Ann", modifier="0", style=True
    )
    assert "Ann lost to Hen" in contest.text
    whose = await t.press(t.gm, contest, "Stunt")
    assert whose.buttons == ["Ann", "Hen"]
    await t.fill(t.gm, whose, "Ann", skill="Jump", modifier="5")
    assert "Ann beat Hen" in contest.text
    assert "earlier Done With Style" in (await t.do(t.ann, "dino check", 1, skill="Perform")).text


async def test_a_standing_roll_is_corrected_until_it_is_met_and_so_is_an_observer_once(t):
    beard = {"skill": "Disguise", "versus": "Awareness", "purpose": "the beard", "keep": True}
    kept = await t.do(t.bo, "rise opposed", 5, **beard, modifier="0")
    await t.fill(t.bo, kept, "Correct", modifier="2")
    assert "and corrected" in kept.text
    look = await t.press(t.ann, kept, "Roll", 6)
    assert "Failure" in look.text
    assert "can't change any more" in (await t.press(t.bo, kept, "Correct")).refusal
    await t.fill(t.ann, look, "Correct", modifier="2")
    assert "Success" in look.text
    assert "could reveal" in (await t.press(t.ann, look, "Correct")).refusal
