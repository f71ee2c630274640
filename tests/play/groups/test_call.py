import pytest

from tests.support.table import buttons_of, text_of

CLIMB = {"skill": "Climb", "dv": "10"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, Awareness 2", bo="Kael: Str 1, Awareness 0")
    return t


async def test_players_answer_with_one_press_and_the_gm_is_pinged_at_the_end(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who="everyone")
    assert t.pinged(call) == {t.ann.id, t.bo.id}
    assert call.buttons == ["Roll", "Adjust & roll", "Help", "Close"]
    answer = await t.press(t.ann, call, "Roll", 2)
    assert answer.buttons == ["Try again", "Help", "Exert", "Correct", "Judge"]
    assert not answer.private
    assert "Rina · 6 vs 10 · Failure" in call.text and "Kael · yet to roll" in call.text
    assert "already rolled" in (await t.press(t.ann, call, "Roll")).refusal
    assert "not asked" in (await t.press(t.cy, call, "Roll")).refusal
    assert t.pinged(await t.press(t.bo, call, "Roll", 9)) == {t.gm.id}
    assert "Complete" in call.text and call.buttons == []
    assert "Attempt 2" in (await t.press(t.ann, answer, "Try again", 9)).text


async def test_only_the_gm_calls(t):
    assert "Only the GM" in (await t.do(t.ann, "rise call", **CLIMB)).refusal


async def test_a_typed_check_is_the_one_answer_on_the_calls_terms(t):
    call = await t.do(t.gm, "rise call", **CLIMB, purpose="the cliff", time="1h")
    answer = await t.do(t.ann, "rise check", 10, skill="clim", dv="10", bonus="1")
    assert "15 vs DV 10" in answer.text and "Takes 30 min" in answer.text
    assert "Rina · 15 vs 10" in call.text
    assert "vs DV 2" in (await t.do(t.ann, "rise check", 1, skill="Climb", dv="2")).text
    assert "1 rolled" in call.text


async def test_a_player_with_no_sheet_is_asked_for_their_number_once(t):
    call = await t.do(t.gm, "rise call", **CLIMB)
    form = await t.press(t.cy, call, "Roll")
    await t.restart()
    assert "= 8" in (await t.submit(t.cy, form, 5, modifier="＋3")).text
    again = await t.do(t.gm, "rise call", **CLIMB)
    assert "3 (Climb, sheet)" in (await t.press(t.cy, again, "Roll", 5)).text


async def test_changing_character_buys_no_second_press(t):
    call = await t.do(t.gm, "rise call", **CLIMB)
    await t.press(t.ann, call, "Roll", 1)
    await t.do(t.ann, "sheet set", game="rise", name="Tam", values="Climb 9")
    assert "already rolled" in (await t.press(t.ann, call, "Roll")).refusal


async def test_adjusting_changes_the_roll_and_not_the_sheet(t):
    call = await t.do(t.gm, "rise call", **CLIMB)
    assert "whole number" in (await t.fill(t.ann, call, "Adjust & roll", bonus="lots")).refusal
    answer = await t.fill(t.ann, call, "Adjust & roll", 5, modifier="1", bonus="-2")
    assert "= 4" in answer.text and "Climb +4" in (await t.do(t.ann, "sheet show")).text


async def test_adjusting_a_dino_call(t):
    terms = {"skill": "Jump", "difficulty": "10", "time": "full-round", "pressure": True}
    call = await t.do(t.gm, "dino call", **terms)
    assert "calm" in (await t.fill(t.ann, call, "Adjust & roll", take="10")).refusal
    boxes = {"modifier": "9", "standard_challenges": "fast x2, style", "other_challenges": "1"}
    answer = await t.fill(t.ann, call, "Adjust & roll", 20, **boxes)
    assert "29 vs Difficulty 30" in answer.text and "a move action" in answer.text


async def test_mello_calls_for_a_check_or_a_peril(t):
    check = await t.do(t.gm, "mello call", skill="Stealth", target="9")
    assert "= 9" in (await t.fill(t.ann, check, "Adjust & roll", 2, 3, points="3", burn="1")).text
    peril = await t.do(t.gm, "mello call", skill="Wits", symbols="moon sword")
    answer = await t.fill(t.ann, peril, "Adjust & roll", "sword", points="2", burn="moon")
    assert "Pass" in answer.message.content
    await t.do(t.bo, "mello peril", "sun", stat="Wits", symbols="sword moon", dice=1)
    assert "Bo · 0 of 2 matched · Critical failure" in peril.text
    both = await t.do(t.gm, "mello call", skill="Wits", target="9", symbols="sun")
    assert "not both" in both.refusal


async def test_help_asks_whom_and_keeps_to_the_calls_limit(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who="Rina, Kael", max_helpers=1)
    whom = await t.press(t.cy, call, "Help")
    assert whom.private and whom.buttons == ["Rina", "Kael"]
    assert "Cy helps Rina" in (await t.press(t.cy, whom, "Rina", 5)).text
    assert "can have 1 helper" in (await t.press(t.bo, call, "Help")).refusal
    assert "+ 2 (help)" in (await t.press(t.ann, call, "Roll", 5)).text


async def test_helping_on_an_information_call_is_the_helpers_one_try(t):
    call = await t.do(t.gm, "rise call", skill="Awareness", dv="10", who="everyone")
    await t.press(t.bo, call, "Help", 5)
    assert "one try" in (await t.press(t.bo, call, "Roll")).refusal
    await t.press(t.ann, call, "Roll", 5)
    assert "Complete" in call.text and "Kael · helped instead" in call.text


async def test_a_call_is_the_gms_leave_to_try_again(t):
    look = {"skill": "Awareness", "dv": "10", "purpose": "the door"}
    await t.do(t.ann, "rise check", 1, **look)
    call = await t.do(t.gm, "rise call", **look)
    assert "Attempt 2" in (await t.press(t.ann, call, "Roll", 1)).text
    assert "one try" in (await t.do(t.ann, "rise check", **look)).refusal


@pytest.mark.parametrize(
    ("label", "faces", "shown"),
    [
        ("Roll for them", [9], "Kael · 10 vs 10"),
        ("Settle now", [], "Kael · did not roll"),
        ("Cancel the call", [], "Cancelled"),
    ],
)
async def test_closing_with_someone_awaited(t, label, faces, shown):
    call = await t.do(t.gm, "rise call", **CLIMB, who="Rina, Kael")
    await t.press(t.ann, call, "Roll", 9)
    assert "Only the GM" in (await t.press(t.ann, call, "Close")).refusal
    choice = await t.press(t.gm, call, "Close")
    assert "waiting for Kael" in choice.text and choice.private
    closed = await t.press(t.gm, choice, label, *faces)
    assert shown in call.text and call.buttons == []
    assert ("Rolled for them by Gwen" in closed.text) == bool(faces)


async def test_who_takes_mentions_names_counts_and_numbers(t):
    await t.do(t.gm, "sheet set", game="rise", name="Ogre, Big", values="Climb 7", npc=True)
    names = f"{t.cy.mention}, bo, RINA +1, Guard x2 −1, Ogre, Big x2, Captain+6"
    call = await t.do(t.gm, "rise call", 5, 5, 5, 5, 5, **CLIMB, who=names)
    assert t.pinged(call) == {t.ann.id, t.bo.id, t.cy.id}
    totals = [(r["character"], r["total"]) for r in await t.records()]
    assert totals == [
        ("Guard 1", 4),
        ("Guard 2", 4),
        ("Ogre, Big 1", 12),
        ("Ogre, Big 2", 12),
        ("Captain", 11),
    ]
    assert "= 6" in (await t.press(t.ann, call, "Roll", 5)).text


@pytest.mark.parametrize(
    ("who", "reason"),
    [
        ("<@&123456789012345678>", "role"),
        ("Zed", "I know Rina and Kael"),
        ("Rina x2", "only one"),
        ("Imp x13 +1, Orc x13 +1", "25"),
        ("Imp +1, Imp +2", "twice"),
        (" , ", "who takes part"),
    ],
)
async def test_a_bad_who_is_refused(t, who, reason):
    assert reason in (await t.do(t.gm, "rise call", **CLIMB, who=who)).refusal


async def test_a_roll_counts_when_the_calls_message_is_gone(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who="Rina, Kael")
    await (
        t.env.bot.get_partial_messageable(t.channel.id)
        .get_partial_message(call.message.id)
        .delete()
    )
    assert "vs DV 10" in (await t.do(t.ann, "rise check", 5, skill="Climb")).text
    asked = await t.do(t.gm, "table task", task="climb call", action="close")
    assert "waiting for Kael" in asked.question
    await t.press(t.gm, asked, "Settle now")
    assert "Open rolls" not in (await t.do(t.gm, "table show")).text


async def test_a_press_updates_the_call_where_the_bot_cannot_edit_messages(t):
    call = await t.do(t.gm, "rise call", **CLIMB)
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await t.press(t.ann, call, "Roll", 5)
    assert "Rina · 9 vs 10" in call.text


async def test_a_secret_calls_options_are_not_on_a_public_reply(t):
    reply = await t.do(t.gm, "rise call", **CLIMB, visibility="secret-difficulty")
    (board,) = reply.posted
    assert reply.result.response.ephemeral and not board.ephemeral
    assert "Roll" in buttons_of(board) and "secret" in text_of(board)


async def test_a_typed_answer_cannot_reopen_a_task_by_naming_it(t):
    await t.do(t.ann, "rise check", 1, **CLIMB, purpose="wall")
    await t.do(t.gm, "table task", task="wall", action="close")
    call = await t.do(t.gm, "rise call", **CLIMB)
    question = await t.do(t.ann, "rise check", **CLIMB, purpose="wall")
    assert "closed" in (await t.press(t.ann, question, "Roll for the call")).refusal
    question = await t.do(t.ann, "rise check", **CLIMB, purpose="tree")
    await t.press(t.ann, question, "Roll for the call", 1)
    assert "Rina · 5 vs 10 · Failure" in call.text


async def test_a_second_character_does_not_answer_an_open_call_again(t):
    call = await t.do(t.gm, "rise call", **CLIMB)
    await t.press(t.ann, call, "Roll", 1)
    await t.do(t.ann, "sheet set", game="rise", name="Tam")
    await t.do(t.ann, "rise check", 10, skill="Climb")
    assert "Tam" not in call.text


async def test_helping_on_a_free_action_call_excuses_the_helper(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who="everyone", free_action=True)
    await t.press(t.bo, call, "Help", 5)
    assert "Kael · helped instead" in call.text


async def test_a_retry_keeps_the_number_that_an_absent_player_last_rolled(t):
    await t.do(t.cy, "rise check", 1, skill="Climb", modifier="7")
    call = await t.do(t.gm, "rise call", **CLIMB, who="Cy")
    rolled = await t.press(t.gm, await t.press(t.gm, call, "Close"), "Roll for them", 1)
    assert "7 (last rolled)" in (await t.press(t.cy, rolled, "Try again", 1)).text


async def test_a_change_to_a_blind_roll_is_shown(t):
    call = await t.do(t.gm, "dino call", skill="Jump", difficulty="15", visibility="blind")
    answer = await t.fill(t.ann, call.message, "Roll", 1, modifier="2")
    await t.fill(t.ann, answer, "Correct", modifier="40")
    await t.fill(t.ann, answer, "Stunt", skill="Bluff", modifier="5")
    assert "+2 → +40" in answer.text and "Stunt: Bluff +5" in answer.text


async def test_help_for_a_cancelled_secret_call_does_not_block_later_help(t):
    call = (await t.do(t.gm, "rise call", **CLIMB, visibility="blind")).message
    await t.press(t.bo, call, "Help", 9)
    await t.press(t.gm, await t.press(t.gm, call, "Close"), "Cancel the call")
    failed = await t.do(t.ann, "rise check", 1, **CLIMB)
    assert "help" not in failed.text and "Success" in (await t.press(t.bo, failed, "Help", 9)).text
