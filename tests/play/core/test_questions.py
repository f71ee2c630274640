"""An answer works once, and only on the table as it stood when the question was asked."""

import re
import sqlite3
from contextlib import closing

import pytest
from simcord.actors import _component_interaction
from simcord.components import walk_components

from tests.support.fights import cast, counter, fight, r
from tests.support.table import Reply, text_of

QUESTIONS_KEPT = 20
STALE = ["Start again", "Cancel"]


@pytest.fixture
async def t(t):
    t.any_dice()
    return t


async def which_skill(t, who=None, **options):
    asked = await t.do(who or t.ann, "rise check", skill="s", dv="10", **options)
    assert asked.question and "Swim" in asked.buttons
    return asked


async def tap_again(t, who, reply, label):
    """Press a button a second time, whether or not the first press took it off."""
    return await (t.press if label in reply.buttons else t.press_late)(who, reply, label)


async def end_the_fight(t, board):
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")


async def fight_is_on(t):
    return "Turn" in (await t.do(t.ann, "fight")).text


# One tap does the whole command


@pytest.fixture
async def party(t):
    await t.seat(ann="Rina: Stealth 3, Swim 1", bo="Kael: Stealth 1")


async def test_an_answer_runs_the_whole_command_once_even_after_a_restart(t, party):
    asked = await t.do(t.ann, "rise check", skill="s", dv="10", purpose="s", bonus="+1")
    assert "Which one?" in asked.question and await t.records() == []
    await t.restart()
    card = await t.press(t.ann, asked, "Stealth", 6)
    assert "Stealth 10 vs 10" in card.text and not card.private and asked.buttons == []
    assert "has been answered" in (await t.press_late(t.ann, asked, "Swim")).refusal
    assert asked.buttons == []
    assert [record["purpose"] for record in await t.records()] == ["s"]


async def test_one_name_in_a_list_is_mended_and_a_second_doubt_is_asked_next(t, party):
    asked = await t.do(t.gm, "rise call", skill="s", dv="5", who="Kael, Rinna")
    assert not (await t.press(t.gm, asked, "Rina")).messages
    assert "Which one?" in asked.question and "Rina" not in asked.buttons
    call = await t.press(t.gm, asked, "Swim")
    assert "Roll Swim" in call.text and t.pinged(call) == {t.ann.id, t.bo.id}


async def test_a_user_who_was_picked_is_kept(t, party):
    asked = await t.do(t.bo, "rise help", ally=t.ann, skill="s", dv="5")
    assert "Kael helps Rina" in (await t.press(t.bo, asked, "Stealth")).text


async def test_a_command_that_only_reads_is_asked_about_too(t, party):
    asked = await t.do(t.ann, "rise odds", skill="s", dv="10")
    assert "40.0%" in (await t.press(t.ann, asked, "Stealth")).text


async def test_from_a_dm_the_answer_keeps_to_the_table_that_the_command_found(t, party):
    await t.do(t.gm, "table use")
    asked = await t.dm(t.gm, "rise call", skill="s", dv="5")
    other = t.guild.create_text_channel("other")
    await t.do(t.gm, "table gm", at=other)
    await t.do(t.gm, "table use", at=other)
    await t.press(t.gm.user, asked, "Swim")
    assert "Roll Swim" in text_of(t.latest()) and "Swim" not in text_of(t.latest(other))


# Once


async def test_two_taps_on_a_target_are_one_blow(t):
    board = await fight(t, "rise")
    asked = await t.press(t.ann, board, "Attack")
    await t.press(t.ann, asked, "ninja 1", 8, 1)
    second = await tap_again(t, t.ann, asked, "ninja 1")
    assert len(await t.records()) == 1 and await counter(t, "HP", "ninja 1") == "HP 7/8"
    assert second.refusal


async def test_two_taps_on_help_are_one_help_roll(t):
    await t.seat("dino", ann="Rina: Climb 1")
    asked = await t.do(t.bo, "dino aid", ally=t.ann, skill="Climb", modifier="6")
    await t.press(t.bo, asked, "Take 5")
    assert (await tap_again(t, t.bo, asked, "Take 5")).refusal
    assert len(await t.records()) == 1


async def test_the_next_question_takes_the_place_of_the_one_that_was_answered(t):
    await cast(t, "rise")
    await t.do(t.gm, "r", text="attack damage 1d4 as ninja", save="dart")
    board = await t.do(t.gm, "fight", who="everyone, ninja x2")
    await r(t, t.gm, "attack kael damage 1 as ninja 1", 9)
    asked = await t.press(t.gm, board, "Attack")
    assert asked.question and asked.buttons == ["ninja 1", "ninja 2", "Cancel"]
    assert not (await t.press(t.gm, asked, "ninja 2")).messages
    assert {"knife", "dart"} <= set(asked.buttons)
    assert not (await t.press(t.gm, asked, "dart")).messages
    assert asked.question and asked.buttons == ["Rina", "Kael (hurt)", "Several", "Cancel"]
    assert "ninja 2 attacks Rina" in (await t.press(t.gm, asked, "Rina")).text


# When things have changed


async def a_new_scene(t):
    await t.do(t.gm, "table scene")


async def a_fight(t):
    await t.do(t.gm, "fight", who="everyone, ninja")


async def a_call_for_her(t):
    await t.do(t.gm, "rise call", skill="Climb", dv="5", who="Rina")


@pytest.mark.parametrize("change", [a_new_scene, a_fight, a_call_for_her])
async def test_an_answer_from_before_a_change_does_nothing_and_offers_to_start_again(t, change):
    await cast(t, "rise")
    asked = await which_skill(t, purpose="the moat")
    await change(t)
    await t.press(t.ann, asked, "Swim")
    assert await t.records() == [] and asked.buttons == STALE
    await t.press(t.ann, asked, "Start again")
    assert [(row["skill"], row["purpose"]) for row in await t.records()] == [("Swim", "the moat")]


async def test_what_does_not_concern_the_asker_leaves_the_question_standing(t):
    await cast(t, "rise")
    asked = await which_skill(t)
    await r(t, t.bo, "climb 5")
    await t.do(t.gm, "rise call", skill="Climb", dv="5", who="Kael")
    await t.press(t.ann, asked, "Swim")
    assert [row["skill"] for row in await t.records()] == ["Climb", "Swim"]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_target_chosen_for_the_last_fight_is_not_struck_in_this_one(t, by_button):
    board = await fight(t, "rise")
    asked = await (t.press(t.ann, board, "Attack") if by_button else r(t, t.ann, "axe ninja"))
    await end_the_fight(t, board)
    await t.do(t.gm, "fight", who="everyone, ninja x2")
    await t.press(t.ann, asked, "ninja 1")
    assert await t.records() == [] and asked.buttons == STALE


async def test_a_new_scene_that_was_asked_about_before_a_fight_does_not_end_it(t):
    await cast(t, "rise")
    await a_call_for_her(t)
    asked = await t.do(t.gm, "table scene")
    await a_fight(t)
    await t.press(t.gm, asked, "New scene")
    assert await fight_is_on(t) and asked.buttons == STALE
    await t.press(t.gm, asked, "Start again")
    assert "fight" in asked.question and await fight_is_on(t)


async def test_ending_the_last_fight_does_not_end_this_one(t):
    board = await fight(t, "rise")
    asked = await t.press(t.gm, board, "End")
    await end_the_fight(t, board)
    await a_fight(t)
    await t.press(t.gm, asked, "End the fight")
    assert await fight_is_on(t) and asked.buttons == STALE


# Cancel


async def ask_which_skill(t, board):
    return t.ann, await which_skill(t)


async def ask_whom_to_attack(t, board):
    return t.ann, await t.press(t.ann, board, "Attack")


async def ask_whether_to_take_5(t, board):
    return t.bo, await t.do(t.bo, "dino aid", ally=t.ann, skill="Climb", modifier="6")


async def ask_how_to_close(t, board):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="5", who="everyone")
    return t.gm, await t.press(t.gm, call, "Close")


async def ask_about_the_end(t, board):
    return t.gm, await t.press(t.gm, board, "End")


async def ask_about_a_scene(t, board):
    return t.gm, await t.do(t.gm, "table scene")


async def ask_about_a_reset(t, board):
    return t.gm, await t.do(t.gm, "table reset")


async def ask_about_forgetting(t, board):
    return t.ann, await t.do(t.ann, "privacy forget")


@pytest.mark.parametrize(
    "ask",
    [
        ask_which_skill,
        ask_whom_to_attack,
        ask_whether_to_take_5,
        ask_how_to_close,
        ask_about_the_end,
        ask_about_a_scene,
        ask_about_a_reset,
        ask_about_forgetting,
    ],
)
async def test_cancel_backs_out_of_any_question_for_good(t, ask):
    async def the_table():
        return (await t.do(t.gm, "table show")).text, await t.records(t.gm), t.latest().id

    who, asked = await ask(t, await fight(t, "rise"))
    assert asked.question
    first, before = asked.buttons[0], await the_table()
    await t.press(who, asked, "Cancel")
    assert await the_table() == before and asked.buttons == [] and "Nothing" in asked.text
    assert (await t.press_late(who, asked, first)).refusal
    assert await the_table() == before


async def test_cancel_also_backs_out_of_starting_again(t):
    await cast(t, "rise")
    asked = await which_skill(t)
    await a_fight(t)
    await t.press(t.ann, asked, "Swim")
    await t.press(t.ann, asked, "Cancel")
    assert await t.records() == [] and asked.buttons == []


# How many wait


async def test_only_a_users_latest_questions_are_kept(t):
    await cast(t, "rise")
    anothers = await which_skill(t, t.bo)
    asked = [await which_skill(t, purpose=f"moat{number}") for number in range(2 * QUESTIONS_KEPT)]
    with closing(sqlite3.connect(t.url.removeprefix("sqlite:///"))) as database:
        stored = set(re.findall("moat[0-9]+", "\n".join(database.iterdump())))
    assert len(stored) == QUESTIONS_KEPT
    assert (await t.press(t.ann, asked[-QUESTIONS_KEPT - 1], "Swim")).refusal
    await t.press(t.ann, asked[-QUESTIONS_KEPT], "Swim")
    await t.press(t.bo, anothers, "Swim")
    assert [row["character"] for row in await t.records()] == ["Rina", "Kael"]


# Buttons that are gone


def button_on(t, reply, label):
    """The stored message, and one of its buttons."""
    stored = t.env.backend.messages[reply.message.channel_id][reply.message.id]
    [button] = [one for one in walk_components(stored.components) if one.get("label") == label]
    return stored, button


async def send_press(who, stored, custom_id):
    """Send a press with the message as it now is, as Discord does, whatever its buttons are."""
    data = {"custom_id": custom_id, "component_type": 2}
    return Reply(await _component_interaction(who, stored, data), pressed=stored)


async def test_a_second_tap_on_next_is_answered_and_passes_no_turn(t):
    board = await fight(t, "rise")
    stored, button = button_on(t, board, "Next")
    tapped = button["custom_id"]
    await t.press(t.gm, board, "Next")
    assert (await send_press(t.gm, stored, tapped)).refusal
    assert "Round 1 · Turn: ninja 1" in (await t.do(t.ann, "fight")).text


async def test_a_second_tap_on_an_answer_that_has_left_its_message_is_refused(t):
    await cast(t, "rise")
    asked = await which_skill(t)
    stored, button = button_on(t, asked, "Swim")
    tapped = button["custom_id"]
    await t.press(t.ann, asked, "Swim")
    assert (await send_press(t.ann, stored, tapped)).refusal
    assert len(await t.records()) == 1


@pytest.mark.parametrize(
    "custom_id", ["cw:retired", "cw:retired:1:2", "cw:next", "cw:next:1:x", "cw:at:x:next", "cw:at"]
)
async def test_a_button_that_the_bot_does_not_know_is_refused_in_private(t, caplog, custom_id):
    card = await t.do(t.ann, "rise check", 1, skill="Climb", dv="10")
    stored, button = button_on(t, card, "Try again")
    button["custom_id"] = custom_id
    refusal = (await send_press(t.ann, stored, custom_id)).refusal
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    assert "/" in refusal, "it names a command that has live buttons"


async def test_an_answer_does_not_land_on_a_character_chosen_since(t):
    await t.seat(ann="Rina: HP 12, DR 3")
    await t.do(t.ann, "sheet set", game="rise", name="Zed", values="HP 12, DR 3")
    await t.do(t.ann, "sheet use", name="Rina")
    asked = await t.do(t.ann, "counter", name="HP", value="-4")
    await t.do(t.ann, "sheet use", name="Zed")
    await t.press(t.ann, asked, "DR counts")
    assert asked.buttons == STALE
    assert await t.records(t.gm) == []


async def held_attack(t):
    await t.seat(ann="Rina: Accuracy 1, Damage 2", bo="Kael: Armor 1, HP 12")
    t.any_dice()
    for player in (t.ann, t.bo):
        await t.do(player, "table join")
    return await t.do(t.ann, "r", text="rise attack kael")


async def test_someone_who_is_no_longer_a_gm_cannot_accept_an_attack(t):
    await t.do(t.gm, "table gm")
    await t.do(t.gm, "table gm", user=t.cy)
    held = await held_attack(t)
    await t.do(t.gm, "table gm", user=t.cy, remove=True)
    await t.press(t.cy, held, "Accept")
    assert held.buttons == STALE
    assert await t.records(t.gm) == []


async def test_a_question_for_others_stays_public_when_it_starts_again(t):
    held = await held_attack(t)
    await t.do(t.gm, "rise call", skill="Climb", dv="5")
    await t.press(t.bo, held, "Accept")
    again = await t.press(t.bo, held, "Start again")
    assert "Done." not in held.text and not again.private
    assert "Rina attacks Kael" in (await t.press(t.gm, again, "Accept")).text
