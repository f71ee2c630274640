"""A typed check answers an open roll only if that is what was meant, and drops nothing unsaid."""

import pytest

from tests.support.table import text_of

LADDER = {"skill": "Climb", "dv": "5", "purpose": "the ladder"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, Swim 1, Awareness 2", bo="Kael: Climb 0, Swim 0")
    return t


async def test_a_check_with_another_purpose_is_its_own(t):
    call = await t.do(t.gm, "rise call", **LADDER)
    own = await t.do(t.ann, "rise check", 5, skill="Climb", dv="20", purpose="the cliff")
    assert "Failure" in own.text and "the cliff" in own.text and "0 rolled" in call.text


@pytest.mark.parametrize(
    ("answer", "dv", "rolled"), [("Roll for the call", 5, 1), ("Another check", 20, 0)]
)
async def test_a_check_with_only_another_difficulty_asks_which_is_meant(t, answer, dv, rolled):
    call = await t.do(t.gm, "rise call", **LADDER)
    question = await t.do(t.ann, "rise check", skill="Climb", dv="20")
    assert question.private
    check = await t.press(t.ann, question, answer, 5)
    assert f"vs DV {dv} " in check.text and f"{rolled} rolled" in call.text
    assert ("I ignored the DV" in check.text) == bool(rolled)


async def test_a_purpose_is_asked_about_when_the_call_has_none(t):
    await t.do(t.gm, "rise call", skill="Climb", dv="5", who="Rina")
    assert "Another check" in (await t.do(t.ann, "rise check", skill="Climb", purpose="x")).buttons


async def test_typed_help_keeps_to_the_difficulty_of_the_task_that_it_shows(t):
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="15", purpose="the wall")
    helped = await t.do(t.bo, "rise help", 4, ally=t.ann, skill="Climb", dv="6")
    assert "Failure" in helped.text and "I ignored the DV" in helped.text


async def test_the_question_is_the_same_whether_a_secret_difficulty_is_guessed_or_not(t):
    await t.do(t.gm, "rise call", **LADDER, visibility="secret-difficulty")
    right, wrong = [await t.do(t.ann, "rise check", skill="Climb", dv=dv) for dv in ("5", "6")]
    assert (right.text, right.buttons) == (wrong.text, wrong.buttons)


async def test_the_call_whose_difficulty_was_typed_is_the_one_answered(t):
    await t.do(t.gm, "rise call", skill="Climb", dv="5")
    hard = await t.do(t.gm, "rise call", skill="Climb", dv="10")
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="Hard")
    assert "1 rolled" in hard.text


async def test_terms_that_give_way_to_the_calls_are_named(t):
    await t.do(t.gm, "rise call", **LADDER, time="1h")
    answer = await t.do(t.ann, "rise check", 1, skill="Climb", time="1m", free_action=True)
    assert "I ignored the free action and time" in answer.text
    plain = await t.do(t.bo, "rise check", 1, skill="Climb", time="60 min", kind="action")
    assert "The call sets" not in plain.text


async def test_typing_the_skill_of_a_contest_enters_it_and_keeps_the_total_covered(t):
    race = await t.do(t.gm, "rise opposed", skill="Swim", who="Rina, Kael")
    entry = await t.do(t.ann, "rise check", 7, skill="swim", bonus="+2")
    assert entry.private and "your roll in the" in entry.text and "1 of 2 rolled" in race.text
    last = await t.do(t.bo, "rise check", 1, skill="Swim")
    assert "Rina · 10" in race.text and "Rina wins" in last.text
    assert [record["type"] for record in await t.records()] == ["opposed"] * 2


async def test_a_contest_that_is_open_to_all_asks_before_it_takes_a_check(t):
    race = await t.do(t.ann, "rise opposed", 5, skill="Swim")
    question = await t.do(t.bo, "rise check", skill="Swim")
    await t.press(t.bo, question, "Roll for the contest", 1)
    assert "2 rolled" in race.text


async def test_typed_help_goes_to_the_task_that_it_shows(t):
    wall = await t.do(t.ann, "rise check", 1, skill="Climb", dv="10", purpose="the wall")
    helped = await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb")
    assert "next Climb check for “the wall”" in helped.text
    tree = await t.do(t.ann, "rise check", 1, skill="Climb", dv="10", purpose="the tree")
    assert "(help)" not in tree.text
    assert "2 (help)" in (await t.press(t.ann, wall, "Try again", 1)).text


async def test_typed_aid_for_a_call_is_not_spent_on_another_check(t):
    call = await t.do(t.gm, "dino call", skill="Climb", difficulty="20", who="Ann")
    await t.do(t.bo, "dino aid", 15, ally=t.ann, skill="Jump")
    assert "(aid)" not in (await t.do(t.ann, "dino check", 1, skill="Notice")).text
    assert "2 (aid)" in (await t.fill(t.ann, call, "Roll", 1, modifier="0")).text


async def test_typed_help_keeps_to_the_calls_terms(t):
    call = await t.do(
        t.gm, "rise call", skill="Awareness", dv="15", who="everyone", free_action=True
    )
    loose = {"dv": "5", "kind": "action", "free_action": False}
    helped = await t.do(t.bo, "rise help", 3, ally=t.ann, skill="Awareness", **loose)
    assert "vs DV 10" in helped.text and "A free action" in helped.text
    assert "I ignored the DV, kind and free action" in helped.text
    assert "Kael · helped instead" in call.text


@pytest.mark.parametrize(
    ("command", "faces", "options"),
    [
        ("dino opposed", (), {"purpose": "a beard", "keep": True, "take": "10", "modifier": "+7"}),
        ("dino opposed", (3, 4), {"who": "Guard +3", "modifier": "1"}),
        ("dino check", (), {"character": "Ogre", "take": "10", "modifier": "+7"}),
    ],
)
async def test_options_that_hold_a_secret_get_no_public_reply(t, command, faces, options):
    await t.do(t.gm, "dino call", skill="Disguise", difficulty="9", visibility="blind")
    if command == "dino check":
        await t.do(t.gm, "dino call", skill="Bluff", who="Ann", visibility="blind")
        options = options | {"character": "Ann"}
    reply = await t.do(t.gm, command, *faces, skill="Bluff", **options)
    assert all(one.ephemeral for one in (reply.result.response, *reply.result.followups))
    assert "Bluff" in text_of(reply.posted[0]) and not reply.posted[0].ephemeral
