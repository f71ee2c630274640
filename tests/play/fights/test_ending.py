"""What belongs to one fight stays with it, and goes when it ends."""

import re

import pytest

from tests.support.fights import cast, counter, fight, r
from tests.support.table import buttons_of, text_of


async def end(t, board):
    await t.press(t.gm, await t.press(t.gm, board, "End"), "End the fight")


async def board_now(t, at=None):
    return (await t.do(t.ann, "fight", at=at)).text


def with_roll(reply):
    return next(message for message in reply.messages if "Roll" in buttons_of(message))


# Copies


async def a_ninja_is_down_in(t, thread):
    await t.do(t.gm, "fight", who="ninja x2", at=thread)
    await t.do(t.gm, "counter", name="HP", value="0", who="ninja 1", at=thread)
    assert "ninja 1 · down" in await board_now(t, thread)


@pytest.mark.parametrize("remove", [False, True])
async def test_naming_or_removing_a_threads_gm_changes_no_copys_health(t, remove):
    await cast(t, "rise")
    thread = await t.thread()
    if remove:
        await t.do(t.gm, "table gm", user=t.cy, at=thread)
    await a_ninja_is_down_in(t, thread)
    for user in (t.cy, t.gm) if remove else (t.cy,):
        assert not (await t.do(t.gm, "table gm", user=user, remove=remove, at=thread)).private
    assert "ninja 1 · down" in await board_now(t, thread)
    assert "ninja 1 · unhurt" in (await t.do(t.gm, "fight", who="ninja x2")).text


async def test_naming_a_threads_gm_changes_no_heros_health(t):
    await cast(t, "rise")
    thread = await t.thread()
    await t.do(t.gm, "fight", who="everyone, ninja", at=thread)
    await t.do(t.gm, "r", 9, text="attack rina damage 9 as ninja", at=thread)
    await t.do(t.gm, "table gm", user=t.cy, at=thread)
    assert "Rina · HP 9/12, DR 0/6" in await board_now(t, thread)


async def test_resetting_a_thread_leaves_no_copy_down_for_the_next_fight(t):
    await cast(t, "rise")
    thread = await t.thread()
    await a_ninja_is_down_in(t, thread)
    await t.press(t.gm, await t.do(t.gm, "table reset", at=thread), "Reset")
    assert "ninja 1 · unhurt" in (await t.do(t.gm, "fight", who="ninja x2")).text


async def test_each_fight_numbers_its_own_copies(t):
    await cast(t, "rise")
    for number in range(6):
        thread = await t.thread(name=f"side {number}")
        board = await t.do(t.gm, "fight", who="ninja x24", at=thread)
        assert re.findall(r"ninja ([0-9]+) · unhurt", board.text) == list(map(str, range(1, 25)))


async def test_copies_of_one_name_in_two_fights_share_nothing(t):
    board = await fight(t, "rise")
    thread = await t.thread()
    await t.do(t.gm, "effect add", name="Enraged", value="2", who="ninja 1")
    await a_ninja_is_down_in(t, thread)
    assert await counter(t, "HP", "ninja 1") == "HP 8/8"
    assert "Enraged" not in (await t.do(t.gm, "me", character="ninja 1", at=thread)).text
    await end(t, board)
    assert "ninja 1 · down" in await board_now(t, thread)


@pytest.mark.parametrize("hurt_before", ["ninja", "ninja x2"])
async def test_copies_start_unhurt(t, hurt_before):
    await cast(t, "rise")
    await t.do(t.gm, "counter", name="HP", value="1", who=hurt_before)
    board = await t.do(t.gm, "fight", who="everyone, ninja x2")
    assert "ninja 1 · unhurt" in board.text and "ninja 2 · unhurt" in board.text


async def test_copies_go_with_their_fight_and_so_does_all_that_they_carried(t):
    board = await fight(t, "rise")
    await t.do(t.gm, "counter", name="Arrows", value="7", who="ninja 1")
    await t.do(t.gm, "effect add", name="Cursed", value="-1", who="ninja 1", until="removed")
    await end(t, board)
    assert "ninja 1" not in (await t.do(t.gm, "table show")).text
    await t.do(t.gm, "fight", who="everyone, ninja x2")
    panel = await t.do(t.gm, "me", character="ninja 1")
    assert "HP 8/8" in panel.text and "Arrows" not in panel.text and "Cursed" not in panel.text


# The next fight


async def test_the_next_fight_starts_at_round_1(t):
    await fight(t, "rise")
    for _ in range(3):
        board = await t.do(t.gm, "table round")
    await end(t, board)
    assert "Round 1 " in (await t.do(t.gm, "fight", who="everyone, ninja")).text


@pytest.mark.parametrize("until", ["this round", "next turn", "3 rounds"])
async def test_effects_that_last_for_rounds_do_not_reach_the_next_fight(t, until):
    board = await fight(t, "rise")
    await t.do(t.ann, "effect add", name="Braced", value="1", until=until)
    await t.do(t.ann, "effect add", name="Blessed", value="1", until="rest")
    await end(t, board)
    board = await t.do(t.gm, "fight", who="everyone, ninja")
    assert "Blessed" in board.text and "Braced" not in board.text


@pytest.mark.parametrize("typed", [False, True])
async def test_a_save_that_was_owed_in_the_last_fight_wounds_nobody(t, typed):
    board = await fight(t, "dino")
    save = with_roll(await r(t, t.gm, "attack rina as ninja 1", 15))
    await end(t, board)
    await t.do(t.gm, "fight", 15, 10, 2, who="everyone, ninja x2")
    t.any_dice()
    if typed:
        await r(t, t.ann, "toughness", 4)
    else:
        await (t.press if "Roll" in buttons_of(save) else t.press_late)(t.ann, save, "Roll")
    assert "Rina · unhurt" in await board_now(t)


# While it lasts


async def test_leaving_and_joining_again_keeps_the_save_that_is_owed(t):
    board = await fight(t, "dino")
    await r(t, t.gm, "attack rina as ninja 1", 15)
    t.any_dice()
    await t.do(t.ann, "table leave")
    await t.press(t.ann, board, "Join")
    await r(t, t.ann, "toughness", 4)
    assert await counter(t, "Disabled", "Rina") == "Disabled 1"


async def test_leaving_and_joining_again_keeps_the_initiative(t):
    board = await fight(t, "dino")
    t.any_dice()
    await t.do(t.bo, "table leave")
    await t.press(t.bo, board, "Join")
    assert [row["character"] for row in await t.records()].count("Kael") == 1
    assert "13 · Kael" in await board_now(t)


async def test_a_dying_npc_that_holds_on_gets_no_turn_which_would_show_it_alive(t):
    board = await fight(t, "dino", "everyone, ninja x1")
    await t.do(t.gm, "counter", name="Dying", value="1", who="ninja 1")
    kaels_turn = await t.press(t.gm, board, "Next")
    turn = await t.press(t.gm, kaels_turn, "Next", 14)
    assert await counter(t, "Dying", "ninja 1") == "Dying 1"
    assert "Round 2 · Turn: Rina" in turn.text


async def test_a_turn_is_posted_again_as_the_fight_now_stands(t, network):
    await cast(t, "rise")
    await t.do(t.gm, "table use")
    started = await t.dm(t.gm, "fight", who="everyone, ninja x2")
    network.start(failing="POST /channels", status=403)
    receipt = await t.press(t.gm.user, started, "Next")
    network.start()
    new_round = await t.do(t.gm, "table round")
    await t.press(t.gm.user, receipt, "Post again")
    assert t.latest().id > new_round.all[-1].id
    assert "Round 2 · Turn: Rina and Kael" in text_of(t.latest())
