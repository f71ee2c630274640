"""Starting a fight, coming into it, and ending it."""

import pytest

from tests.support.fights import board_text, cast, counter, fight, foe, live_board, r
from tests.support.table import text_of


async def test_the_board_lists_everyone_and_pings_those_who_are_up(t):
    board = await fight(t, "rise", "everyone, ninja x3")
    assert board.buttons == ["Next", "Attack", "Join", "End"]
    assert "Round 1 · Turn: Rina and Kael" in board.text and t.pinged(board) == {t.ann.id, t.bo.id}
    assert "Rina · HP 12/12, DR 6/6" in board.text and "ninja 3 · unhurt" in board.text


async def test_it_is_the_gms_though_a_player_may_look_at_the_board(t):
    await cast(t, "rise")
    assert "Only the GM" in (await t.do(t.ann, "fight", who="everyone")).refusal
    assert "No fight is on" in (await t.do(t.gm, "fight")).refusal
    board = await t.do(t.gm, "fight", who="Rina, ninja")
    assert (await t.do(t.ann, "fight")).private
    assert "Only the GM" in (await t.press(t.ann, board, "End")).refusal


async def test_posting_the_board_again_makes_that_one_the_board(t):
    await fight(t, "rise")
    again = await t.do(t.gm, "fight")
    await r(t, t.ann, "axe ninja 1", 9, 1)
    assert "ninja 1 · hurt" in again.text and not t.pinged(again)


async def test_adding_goes_on_numbering_and_says_who_is_in_already(t):
    await fight(t, "rise")
    more = await t.do(t.gm, "fight", who="2 ninjas, Rina")
    assert "ninja 4" in more.text and "Rina: in the fight already" in more.text
    assert "ninja x2" in (await t.do(t.gm, "fight", who="ninja")).refusal


async def test_a_player_joins_once(t):
    board = await fight(t, "rise", "Rina, ninja")
    assert "Kael joins" in (await t.press(t.bo, board, "Join")).text and "Kael · HP" in board.text
    assert "already" in (await t.press(t.bo, board, "Join")).refusal
    assert "for players" in (await t.press(t.gm, board, "Join")).refusal


async def test_a_name_with_no_sheet_is_asked_about(t):
    await cast(t, "rise")
    asked = await t.do(t.gm, "fight", who="everyone, nimja x2")
    assert asked.buttons == ["ninja", "New NPC: nimja", "Cancel"]
    assert "ninja 2" in (await t.press(t.gm, asked, "ninja")).text


async def test_initiative_orders_the_board_and_copies_share_a_roll(t):
    await cast(t, "dino")
    board = await t.do(t.gm, "fight", 12, 2, 11, who="everyone, ninja x2")
    rows = board.text.splitlines()[1:5]
    assert [row.split(" ", 1)[1].rpartition(" · ")[0] for row in rows] == [
        *("15 · ninja 1", "15 · ninja 2", "15 · Rina", "5 · Kael")
    ]


async def test_a_number_is_an_initiative_bonus_where_there_is_initiative(t):
    await cast(t, "dino")
    assert "19 · ninja" in (await t.do(t.gm, "fight", 10, who="ninja +9")).text
    await foe(t, "rise", "orc")
    refused = await t.do(t.gm, "fight", who="orc 3", at=t.guild.create_text_channel("other"))
    assert "no initiative" in refused.refusal


@pytest.mark.parametrize(
    ("who", "reason"),
    [
        ("ninja 3", "x3"),
        ("ninja 1, ninja 2", "x3"),
        ("ninja, ninja", "listed twice"),
    ],
)
async def test_a_list_that_may_mean_several_of_an_npc_never_brings_in_one(t, who, reason):
    await cast(t, "dino")
    assert reason in (await t.do(t.gm, "fight", who=who)).refusal


@pytest.mark.parametrize(
    "who", ["Everyone and 2 ninjas", "party vs ninja x2", "rina and kael vs. two ninjas"]
)
async def test_the_sides_need_no_comma_between_them(t, who):
    await cast(t, "rise")
    board = await t.do(t.gm, "fight", who=who)
    assert "Turn: Rina and Kael" in board.text and "ninja 2 · unhurt" in board.text


async def test_the_board_holds_25_with_the_longest_names_and_effects_and_no_more(t):
    await t.seat("dino", ann="_🎲" * 32)
    t.any_dice()
    await foe(t, "dino", "*" + "a_" * 30)
    for number in range(20):
        await t.do(t.ann, "effect add", name=f"{number}" + "_" * 60, value="1")
    board = await t.do(t.gm, "fight", who="everyone, " + "*" + "a_" * 30 + " x24")
    assert len(board.message.embeds[0].description.splitlines()) == 25
    assert "at most 25" in (await t.press(t.bo, board, "Join")).refusal


@pytest.mark.parametrize("who", ["ninja", "ninjas", "ninja 1, NINJA2"])
async def test_the_names_on_the_board_can_be_typed_back(t, who):
    await fight(t, "rise")
    asked = await t.do(t.gm, "counter", name="HP", value="-1", who=who)
    changed = await t.press(t.gm, asked, "Straight to HP")
    assert changed.text.count("HP 7/8") == 2
    assert "ninja 2 gets" in (await t.do(t.gm, "effect add", name="Prone", who=who)).text
    t.any_dice()
    assert "ninja 2" in (await t.do(t.gm, "rise hidden", skill="Awareness", dv="5", who=who)).text
    assert "HP 7/8" in (await t.do(t.gm, "me", character="ninja 2")).text
    assert "ninja 1 · Climb" in (await r(t, t.gm, "climb 5 as ninja 1")).text
    assert (await r(t, t.gm, "climb 5 as ninja")).buttons[:2] == ["ninja 1", "ninja 2"]


async def test_a_player_can_neither_read_nor_change_a_foe(t):
    await fight(t, "rise")
    for command, options in (
        ("counter", {"name": "HP", "who": "ninja 1"}),
        ("counter", {"name": "HP", "who": "ninjas", "value": "0"}),
        ("me", {"character": "ninja 1"}),
        ("r", {"text": "attack kael as ninja 1"}),
    ):
        assert "Only the GM" in (await t.do(t.ann, command, **options)).refusal


async def test_the_gm_sees_the_foes_numbers_in_me(t):
    await fight(t, "rise")
    await r(t, t.ann, "axe ninja 1", 9, 3)
    panel = await t.do(t.gm, "me")
    assert (
        "ninja 1: hurt, HP 5/8, DR 0/2" in panel.text and "ninja: Armor 7, Mental 2" in panel.text
    )
    assert "ninja" not in (await t.do(t.ann, "me")).text


async def test_the_board_follows_a_heros_effects_and_counters_and_hides_a_foes(t):
    board = await fight(t, "rise")
    await t.do(t.ann, "effect add", name="Blessed", value="1")
    asked = await t.do(t.ann, "counter", name="hit points", value="-3")
    await t.press(t.ann, asked, "Straight to HP")
    await t.do(t.gm, "effect add", name="Enraged", value="2", who="ninja 1")
    assert "Rina · HP 9/12, DR 6/6 · ✨" in board.text and "+1 Blessed" in board.text
    assert "Enraged" not in board.text
    await t.do(t.gm, "table rest", length="short")
    assert "Rina · HP 12/12" in board.text


async def test_the_board_follows_a_sheet_that_is_changed_renamed_or_deleted(t):
    board = await fight(t, "rise")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="HP 30")
    assert "Rina · HP 30/30" in board.text
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Wren")
    assert "Wren · HP 30/30" in board.text
    await t.do(t.bo, "sheet delete", name="Kael")
    assert "Kael" not in board.text
    await t.do(t.gm, "sheet delete", name="ninja")
    assert "ninja" not in board.text


@pytest.mark.parametrize("by_scene", [False, True])
async def test_ending_asks_says_how_all_stand_and_drops_the_copies(t, by_scene):
    await cast(t, "rise")
    await foe(t, "rise", "Ogre")
    board = await t.do(t.gm, "fight", who="everyone, ninja x2, Ogre")
    for target in ("ninja 1", "ogre"):
        await r(t, t.ann, f"axe {target}", 9, 3)
    asked = await (t.do(t.gm, "table scene") if by_scene else t.press(t.gm, board, "End"))
    assert "ends the fight" in asked.question
    ended = await t.press(t.gm, asked, asked.buttons[0])
    assert "ninja 1 and Ogre: hurt" in ended.text and "ninja 2: unhurt" in ended.text
    assert "over" in board.text and not board.buttons
    assert "over" in (await t.press_late(t.gm, board, "Next")).refusal
    await t.do(t.gm, "fight", who="ninja x1, Ogre")
    assert (await counter(t, "HP", "ninja 1"), await counter(t, "HP", "Ogre")) == (
        "HP 8/8",
        "HP 5/8",
    )


@pytest.mark.storage
async def test_a_fight_is_run_from_a_dm_across_restarts(t):
    await cast(t, "rise")
    await t.do(t.gm, "table use")
    receipt = await t.dm(t.gm, "fight", who="everyone, ninja x2")
    await t.restart()
    turn = await t.press(t.gm.user, receipt, "Next")
    assert "Turn: ninja 1 and ninja 2" in text_of(t.latest())
    panel = await t.press(t.gm.user, turn, "Attack")
    await t.restart()
    await t.press(t.gm.user, panel, "ninja 1")
    await t.press(t.gm.user, panel, "Rina", 9, 4)
    await t.dm(t.gm, "r", 9, 4, text="knife rina as ninja 2")
    assert "HP 10/12, DR 0/6" in board_text(t)


async def test_a_leaver_a_deleted_character_and_a_forgotten_player_are_taken_out(t):
    board = await fight(t, "rise")
    await t.press(t.cy, board, "Join")
    await r(t, t.gm, "knife rina as ninja 1", 9, 4)
    await t.do(t.cy, "table leave")
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    await t.do(t.bo, "sheet delete", name="Kael")
    assert [row["target"] for row in await t.records(t.gm)] == [None]
    assert "Turn: ninja 1 and ninja 2" in (await t.press(t.gm, board, "Next")).text
    assert not any(name in board.text for name in ("Rina", "Kael", "Cy"))


async def test_a_reset_erases_the_fight(t):
    board = await fight(t, "rise")
    await t.press(t.gm, await t.do(t.gm, "table reset"), "Reset")
    assert "over" in (await t.press(t.gm, board, "Next")).refusal


async def test_a_foes_sheet_tells_which_game_the_fight_is_in(t):
    await cast(t, "rise")
    await foe(t, "mello", "bandit")
    assert "RPGmello fight" in (await t.do(t.gm, "fight", who="everyone, 2 bandits")).text


async def test_everyone_leaves_out_a_character_whom_their_player_has_not_brought_here(t):
    await cast(t, "rise")
    far = t.guild.create_text_channel("far")
    await t.do(t.gm, "table gm", at=far)
    await t.do(t.cy, "sheet set", game="rise", name="Sable", at=far)
    await t.do(t.cy, "table join", at=far)
    await t.do(t.cy, "roll", 1, dice="d6")
    board = await t.do(t.gm, "fight", who="everyone, ninja")
    assert "bring Sable in" in board.text and "Sable" not in board_text(t)
    await t.press(t.cy, live_board(t), "Join")
    assert "Sable" in board_text(t)


async def test_a_second_gm_runs_the_firsts_foes_and_only_their_owner_opens_their_sheet(t):
    await fight(t, "rise")
    await t.do(t.gm, "table gm", user=t.cy)
    assert "ninja 3" in (await t.do(t.cy, "fight", who="ninja x1")).text
    assert "ninja 3: unhurt, HP 8/8" in (await t.do(t.cy, "me")).text
    assert "Armor 7" in (await t.do(t.gm, "sheet show", name="ninja 2")).text
    assert "no character" in (await t.do(t.ann, "sheet show", name="ninja 2")).refusal
