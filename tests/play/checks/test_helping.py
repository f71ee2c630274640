"""Help in Rise and aid in Dino-Pirates, through the bot."""

CLIMB = {"skill": "Climb", "dv": "10"}


async def test_helpers_give_two_between_them_and_one_attempt_uses_it_up(t):
    dee = t.member("Dee")
    for helper, face, modifier in ((t.bo, 4, "0"), (t.cy, 5, "0"), (dee, 10, "2")):
        await t.do(helper, "rise help", face, ally=t.ann, modifier=modifier, **CLIMB)
    assert "Cy for Ann: [Climb]" in (await t.do(t.ann, "table show")).text
    helped = await t.do(t.ann, "rise check", 7, **CLIMB)
    assert "= 9" in helped.text and "Bo fell short" in helped.text
    assert "= 7" in (await t.press(t.ann, helped, "Try again", 7)).text


async def test_naming_a_low_dv_gains_nothing(t):
    await t.do(t.bo, "rise help", 6, ally=t.ann, **CLIMB)
    assert "= 5" in (await t.do(t.ann, "rise check", 5, skill="Climb", dv="15")).text


async def test_help_waits_for_its_skill_its_purpose_and_a_dv(t):
    offer = await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb", purpose="the mast")
    assert "next Climb check for “the mast” that has a DV" in offer.text
    for other in (
        {"skill": "Swim", "dv": "10", "purpose": "the mast"},
        CLIMB,
        {"skill": "Climb", "purpose": "the mast"},
    ):
        assert "= 5" in (await t.do(t.ann, "rise check", 5, **other)).text
    assert "= 7" in (await t.do(t.ann, "rise check", 5, **CLIMB, purpose="The mast")).text


async def test_help_takes_its_dv_from_the_last_failed_task_or_an_open_call(t):
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="12")
    await t.do(t.gm, "rise call", skill="Swim", dv="20", who=t.ann.mention)
    await t.do(t.bo, "rise help", 7, ally=t.ann, skill="Climb")
    await t.do(t.bo, "rise help", 7, ally=t.ann, skill="Swim")
    helps = [(r["type"], r["difficulty"], r["outcome"]) for r in (await t.records())[1:]]
    assert helps == [("help", 7, "success"), ("help", 15, "failure")]


async def test_a_user_helps_once_for_each_attempt_and_never_themselves(t):
    await t.seat(bo="Kael")
    await t.do(t.bo, "sheet set", game="rise", name="Tam")
    failed = await t.do(t.ann, "rise check", 1, **CLIMB)
    assert "themselves" in (await t.press(t.ann, failed, "Help")).refusal
    await t.press(t.bo, failed, "Help", 1)
    again = await t.do(t.bo, "rise help", ally=t.ann, character="Kael", **CLIMB)
    assert "once for each attempt" in again.refusal
    assert "own" in (await t.do(t.bo, "rise help", ally=t.bo, character="Kael", **CLIMB)).refusal
    await t.press(t.bo, await t.press(t.ann, failed, "Try again", 1), "Help", 1)


async def test_a_gms_npcs_help_separately_up_to_the_limit(t):
    await t.seat()
    await t.do(t.gm, "table rules", max_helpers=2)
    npc = {"ally": t.ann, "modifier": "1", **CLIMB}
    await t.do(t.gm, "rise help", 5, character="Porter", **npc)
    assert "once" in (await t.do(t.gm, "rise help", character="Porter", **npc)).refusal
    await t.do(t.gm, "rise help", 5, character="Guide", **npc)
    assert "can have 2 helpers" in (await t.do(t.bo, "rise help", ally=t.ann, **CLIMB)).refusal


async def test_a_helper_is_bound_by_the_retry_and_free_action_rules(t):
    look = {"skill": "Awareness", "dv": "10", "purpose": "traps"}
    await t.do(t.bo, "rise help", 5, ally=t.ann, **look)
    assert "one try" in (await t.do(t.bo, "rise check", **look)).refusal
    assert "one try" in (await t.do(t.bo, "rise help", ally=t.cy, **look)).refusal
    await t.do(t.bo, "rise check", 5, **CLIMB, free_action=True)
    helping = await t.do(t.bo, "rise help", ally=t.ann, **CLIMB, free_action=True)
    assert "next round" in helping.refusal


async def test_helping_leaves_the_helpers_own_attempt_alone(t):
    own = await t.do(t.bo, "rise check", 1, **CLIMB, purpose="wall")
    await t.do(t.bo, "rise help", 9, ally=t.ann, **CLIMB, purpose="wall")
    assert "Attempt 2" in (await t.press(t.bo, own, "Try again", 1)).text


async def test_help_can_be_corrected_until_it_is_used(t):
    offer = await t.do(t.bo, "rise help", 2, ally=t.ann, **CLIMB)
    await t.fill(t.bo, offer, "Correct", modifier="3")
    assert "= 7" in (await t.do(t.ann, "rise check", 5, **CLIMB)).text
    assert "already used" in (await t.press(t.bo, offer, "Correct")).refusal


async def test_aid_adds_up_and_may_use_another_skill(t):
    await t.do(t.bo, "dino aid", 12, ally=t.ann, skill="Bluff")
    await t.do(t.cy, "dino aid", 20, ally=t.ann, skill="Jump", modifier="5", take="roll")
    reply = await t.do(t.ann, "dino check", 10, skill="Climb", difficulty="15")
    assert "+ 5 (aid)" in reply.text and "Success" in reply.message.content


async def test_aid_can_wait_for_one_skill(t):
    await t.do(t.bo, "dino aid", 12, ally=t.ann, skill="Bluff", for_skill="ste")
    assert "aid" not in (await t.do(t.ann, "dino check", 10, skill="Climb")).text
    assert "+ 2 (aid)" in (await t.do(t.ann, "dino check", 10, skill="Stealth")).text


async def test_a_helper_may_not_take_10_and_chooses_between_5_and_the_die(t):
    aid = {"ally": t.ann, "skill": "Climb", "modifier": "6"}
    assert "may not take 10" in (await t.do(t.bo, "dino aid", **aid, take="10")).refusal
    choice = await t.do(t.bo, "dino aid", **aid)
    assert choice.private and choice.buttons == ["Take 5", "Roll", "Cancel"]
    assert await t.records() == []
    taken = await t.press(t.bo, choice, "Take 5")
    assert "Worth +2" in taken.text and not taken.private and choice.buttons == []
    assert "Worth +3" in (await t.press(t.cy, await t.do(t.cy, "dino aid", **aid), "Roll", 15)).text


async def test_the_aid_button_helps_the_next_attempt(t):
    failed = await t.do(t.ann, "dino check", 3, skill="Climb", difficulty="15")
    await t.press(t.bo, failed, "Aid", 10)
    assert "= 15" in (await t.press(t.ann, failed, "Try again", 13)).text


async def test_a_purpose_finds_its_failed_task_after_other_checks(t):
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="15", purpose="wall")
    await t.do(t.ann, "rise check", 9, skill="Climb", dv="5", purpose="ladder")
    offer = await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb", purpose="wall")
    assert "vs DV 10" in offer.text


async def test_a_helper_counts_once_even_when_a_void_gives_their_aid_back(t):
    await t.do(t.bo, "dino aid", 12, ally=t.ann, skill="Climb")
    failed = await t.do(t.ann, "dino check", 1, skill="Climb", difficulty="20")
    await t.press(t.bo, failed, "Aid", 12)
    await t.do(t.gm, "log void", entry=(await t.records())[1]["id"])
    assert "+ 2 (aid)" in (await t.do(t.ann, "dino check", 1, skill="Climb")).text
