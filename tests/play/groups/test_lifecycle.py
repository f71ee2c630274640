import pytest

from tests.support.table import text_of

SWIM = {"skill": "Swim", "who": "Rina, Kael, Cy"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Swim 0, Awareness 0", bo="Kael: Swim 0", cy="Cy: Swim 0")
    return t


async def test_a_party_check_stays_open_for_those_who_have_yet_to_choose_a_stat(t):
    party = await t.do(t.gm, "mello party", symbols="sun", who="Ann, Bo 1")
    question = await t.press(t.gm, party, "Close")
    await t.press(t.gm, question, "Roll for them", "rot")
    assert "rolled for 1 of 2" in question.text and "Choose your stat" in question.text
    assert "1 of 2 rolled" in party.text and question.buttons == ["Close"]
    done = await t.do(t.gm, "mello contribute", "sun", character="Ann", stat="Wits", dice=1)
    assert "graded: Pass" in done.text


async def test_only_a_gm_rolls_for_others(t):
    race = await t.do(t.ann, "rise opposed", 5, skill="Swim", who="Kael")
    offered = ["Nudge", "Settle now", "Cancel the contest", "Cancel"]
    assert (await t.press(t.ann, race, "Close")).buttons == offered
    await t.do(t.gm, "table gm", remove=True)
    offered_with_no_gm = await t.press(t.ann, race, "Close")
    await t.do(t.gm, "table gm")
    await t.press(t.ann, offered_with_no_gm, "Roll for them")
    await t.press(t.ann, offered_with_no_gm, "Start again")
    assert offered_with_no_gm.buttons == offered and len(await t.records()) == 1


async def test_open_rolls_stop_waiting_for_someone_who_leaves(t):
    thread = await t.thread()
    call = await t.do(t.gm, "rise call", skill="Swim", dv="5", who="Rina, Kael")
    aside = await t.do(t.gm, "rise call", skill="Swim", who="Kael", at=thread)
    await t.press(t.ann, call, "Roll", 5)
    left = await t.do(t.bo, "table leave")
    assert "is complete" in left.text and t.gm.id in t.pinged(left) and "Complete" in call.text
    assert "Cancelled" in aside.text and "is cancelled" in text_of(thread.history()[-1])


async def test_a_contest_is_settled_when_the_last_one_it_waits_for_is_forgotten(t):
    race = await t.do(t.gm, "rise opposed", **SWIM)
    await t.press(t.ann, race, "Roll", 5)
    await t.press(t.bo, race, "Roll", 4)
    await t.press(t.cy.user, await t.dm(t.cy, "privacy forget"), "Forget me")
    assert "Rina wins" in race.text and "Rina wins" in text_of(t.channel.history()[-1])


async def test_settling_a_contest_brings_back_nothing_of_a_forgotten_entrant(t):
    sides = {"skill": "Awareness", "versus": "Swim", "who": "Rina", "purpose": "the door"}
    contest = await t.do(t.bo, "rise opposed", 5, **sides)
    await t.press(t.bo, await t.do(t.bo, "privacy forget"), "Forget me")
    await t.press(t.ann, contest, "Roll", 1)
    assert "Someone" not in (await t.do(t.ann, "table show")).text


async def test_options_for_a_roll_that_the_gm_does_not_make_are_refused(t):
    assert "bonus has no effect" in (await t.do(t.gm, "rise opposed", **SWIM, bonus="2")).refusal
    both = await t.do(t.gm, "rise opposed", skill="Swim", character="Rina", who="Rina +3, Kael")
    assert "is making the check" in both.refusal
