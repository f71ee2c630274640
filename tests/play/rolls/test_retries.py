import pytest

LOOK = {"skill": "Awareness", "dv": "10", "purpose": "Find the door"}
CLIMB = {"skill": "Climb", "dv": "10"}


async def test_an_action_is_retried_until_it_succeeds_and_each_button_works_once(t):
    first = await t.do(t.ann, "rise check", 2, **CLIMB)
    assert first.buttons == ["Try again", "Help", "Exert", "Correct", "Judge"]
    assert "Ann's check" in (await t.press(t.bo, first, "Try again")).refusal
    second = await t.press(t.ann, first, "Try again", 10)
    assert "Attempt 2" in second.text and second.buttons == ["Correct", "Judge"]
    assert "tried again since" in await t.press_dead(t.ann, first, "Try again")


async def test_a_purpose_makes_typed_checks_one_task(t):
    await t.do(t.ann, "rise check", 2, **CLIMB, purpose="The wall!")
    assert "Attempt 2" in (await t.do(t.ann, "rise check", 10, **CLIMB, purpose="the  wall")).text
    afresh = await t.do(t.ann, "rise check", 2, **CLIMB, purpose="the wall")
    assert "Failure" in afresh.text and "Attempt" not in afresh.text


async def test_information_gets_one_try_whatever_its_result(t):
    await t.do(t.ann, "rise check", 10, **LOOK)
    again = await t.do(t.ann, "rise check", **LOOK | {"purpose": "find the DOOR."})
    assert "one try" in again.refusal and again.buttons == ["New information"]
    await t.do(t.bo, "rise check", 3, **LOOK)


async def test_checks_with_no_purpose_do_not_block_each_other_but_list_the_earlier_ones(t):
    await t.do(t.ann, "rise check", 3, **LOOK)
    await t.do(t.ann, "rise check", 10, skill="Awareness", dv="10")
    third = await t.do(t.ann, "rise check", 3, skill="Awareness")
    assert "Earlier this scene: “Find the door” (failure); no purpose (success)" in third.text


async def test_new_information_with_no_gm_is_allowed_at_once_for_one_try(t):
    look = await t.do(t.ann, "rise check", 3, **LOOK)
    allowed = await t.fill(t.ann, look, "New information", reason="I lit a torch")
    assert "I lit a torch" in allowed.text and not allowed.private
    assert "Attempt 2" in (await t.press(t.ann, allowed, "Try again", 4)).text
    assert "one try" in (await t.do(t.ann, "rise check", **LOOK)).refusal


async def test_the_gm_allows_or_denies_new_information(t):
    await t.seat()
    look = await t.do(t.ann, "rise check", 3, **LOOK)
    plea = await t.fill(t.ann, look, "New information", reason="I squint")
    assert plea.buttons == ["Allow", "Deny"] and t.pinged(plea) == {t.gm.id}
    assert "Only the GM" in (await t.press(t.ann, plea, "Allow")).refusal
    await t.press(t.gm, plea, "Deny")
    assert "Denied by Gwen" in plea.text and plea.buttons == []
    refused = await t.do(t.ann, "rise check", **LOOK)
    plea = await t.fill(t.ann, refused, "New information", reason="I have a map")
    assert t.pinged(await t.press(t.gm, plea, "Allow")) == {t.ann.id}
    assert "Attempt 2" in (await t.do(t.ann, "rise check", 9, **LOOK)).text


async def test_the_gm_closes_and_reopens_a_task(t):
    await t.seat()
    failed = await t.do(t.ann, "rise check", 2, **CLIMB, purpose="the rope")
    [choice] = await t.suggest(t.gm, "table task", "task", "rope")
    assert "Only the GM" in (await t.do(t.ann, "table task", task="rope", action="close")).refusal
    await t.do(t.gm, "table task", task=choice["name"], action="close")
    assert "closed" in await t.press_dead(t.ann, failed, "Try again")
    assert "closed" in (await t.press_late(t.bo, failed, "Help")).refusal
    assert "closed by the GM" in (await t.do(t.bo, "table show")).text
    await t.do(t.gm, "table task", task=choice["value"], action="allow")
    await t.press(t.ann, failed, "Try again", 5)


async def test_making_or_renaming_a_sheet_lifts_no_lock(t):
    await t.do(t.ann, "rise check", 3, **LOOK)
    await t.do(t.ann, "sheet set", game="rise", name="Rina")
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Nira")
    assert "one try" in (await t.do(t.ann, "rise check", **LOOK)).refusal


async def test_the_gm_answers_the_request_that_they_pressed(t):
    await t.do(t.gm, "table gm")
    look = await t.do(t.ann, "rise check", 1, skill="Awareness", dv="10", purpose="the door")
    torch, ladder, key = [
        await t.fill(t.ann, look, "New information", reason=reason)
        for reason in ("a torch", "a ladder", "a key")
    ]
    assert "yet to answer" in (await t.fill(t.ann, look, "New information", reason="a key")).refusal
    await t.press(t.gm, ladder, "Deny")
    allowed = await t.press(t.gm, torch, "Allow")
    assert "a torch" in allowed.text and "“a torch” Allowed" in torch.text
    assert "“a ladder” Denied" in ladder.text
    assert "already been answered" in (await t.press(t.gm, key, "Allow")).refusal


@pytest.mark.parametrize("skill", ["Will", "Attack"])
async def test_a_failed_save_or_attack_stands(t, skill):
    await t.seat("dino", ann="Rina: Will 2, Attack 2")
    terms = {"skill": skill, "difficulty": "15", "purpose": "the idol"}
    call = await t.do(t.gm, "dino call", **terms, who="Rina")
    failed = await t.press(t.ann, call, "Roll", 3)
    assert not {"Try again", "Aid"} & set(failed.buttons)
    assert "Attempt" not in (await t.do(t.ann, "dino check", 19, **terms)).text
    assert "Rina · 5 vs 15 · Failure" in call.text


@pytest.mark.parametrize(
    ("player", "label"), [("ann", "Try again"), ("bo", "Help"), ("ann", "Exert")]
)
async def test_nothing_is_rolled_for_a_deleted_character(t, player, label):
    await t.seat(ann="Rina: Climb 2")
    failed = await t.do(t.ann, "rise check", 2, **CLIMB)
    await t.do(t.ann, "sheet delete", name="Rina")
    assert "has been deleted" in await t.press_dead(getattr(t, player), failed, label)
    await t.do(t.ann, "rise check", 2, **CLIMB)


async def test_a_deleted_npc_is_not_tried_again_but_a_made_up_one_is(t):
    await t.seat()
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 1", npc=True)
    ogre = await t.do(t.gm, "rise check", 2, **CLIMB, character="Ogre")
    imp = await t.do(t.gm, "rise check", 2, **CLIMB, character="Imp", modifier="1")
    await t.do(t.gm, "sheet delete", name="Ogre")
    assert "has been deleted" in (await t.press(t.gm, ogre, "Try again")).refusal
    await t.press(t.gm, imp, "Try again", 3)


@pytest.mark.parametrize(("first", "second"), [("cliff", "the cliff"), ("the cliff", "cliff")])
async def test_an_article_does_not_make_another_purpose(t, first, second):
    await t.seat(ann="Rina: Climb 0, Awareness 0, Jump 0", bo="Kael: Climb 0")
    await t.do(t.bo, "rise help", 9, ally=t.ann, **CLIMB, purpose=first)
    assert "+ 2 (help)" in (await t.do(t.ann, "rise check", 2, **CLIMB, purpose=second)).text
    retry = await t.do(t.ann, "rise check", 2, **CLIMB, purpose=first)
    assert "Attempt 2" in retry.text
    assert "Attempt 3" in (await t.press(t.ann, retry, "Try again", 2)).text

    await t.do(t.ann, "rise check", 2, **LOOK | {"purpose": first})
    assert "one try" in (await t.do(t.ann, "rise check", **LOOK | {"purpose": second})).refusal
    hidden = await t.do(t.gm, "rise hidden", 2, **LOOK | {"purpose": second}, who="Rina")
    assert "repeats" in hidden.text

    free = {"skill": "Swim", "free_action": True}
    await t.do(t.ann, "rise check", 2, **free, purpose=first)
    assert "next round" in (await t.do(t.ann, "rise check", **free, purpose=second)).refusal

    call = await t.do(t.gm, "rise call", skill="Jump", dv="5", purpose=first, who="Rina")
    await t.do(t.ann, "rise check", 6, skill="Jump", purpose=second)
    assert "Rina · 6 vs 5" in call.text


async def test_a_word_that_only_starts_like_an_article_is_another_purpose(t):
    await t.do(t.ann, "rise check", 2, **LOOK | {"purpose": "away"})
    await t.do(t.ann, "rise check", 2, **LOOK | {"purpose": "way"})
