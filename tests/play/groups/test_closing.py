"""Closing a roll that still waits for someone, and rolling for others."""

import pytest

CLIMB = {"skill": "Climb", "dv": "10"}
DISGUISE = {"skill": "Disguise", "versus": "Awareness", "purpose": "the beard", "keep": True}


@pytest.fixture
async def t(t):
    t.any_dice()
    return t


async def half_rolled(t, kind, who):
    """An open roll for the gate, in which Rina has rolled and Kael has not."""
    game, command, options = {
        "call": ("rise", "rise call", CLIMB),
        "contest": ("rise", "rise opposed", {"skill": "Climb"}),
        "party check": ("mello", "mello party", {"symbols": "sun moon", "stat": "Body"}),
    }[kind]
    await t.seat(game, ann="Rina: Climb 4, Body 2", bo="Kael: Climb 1, Body 3")
    board = await t.do(
        t.gm, command, **options, purpose="the gate", **({"who": who} if who else {})
    )
    await t.press(t.ann, board, "Roll")
    return board


async def by_button(t, board):
    return await t.press(t.gm, board, "Close")


async def by_command(t, board):
    (task, *_) = [
        choice
        for choice in await t.suggest(t.gm, "table task", "task", "gate", action="close")
        if "Rina" not in choice["name"]
    ]
    return await t.do(t.gm, "table task", task=task["value"], action="close")


async def rolled(t):
    return [row["character"] for row in await t.records(t.gm)]


KINDS = [
    ("call", None),
    ("call", "Rina, Kael"),
    ("party check", None),
    ("party check", "everyone"),
    ("contest", "Rina, Kael"),
]
each_kind = pytest.mark.parametrize(("kind", "who"), KINDS)


@each_kind
@pytest.mark.parametrize("close", [by_button, by_command])
async def test_closing_an_unfinished_roll_asks_first(t, kind, who, close):
    board = await half_rolled(t, kind, who)
    asked = await close(t, board)
    assert "Roll" in board.buttons and "Kael" in asked.question
    assert asked.buttons == ["Nudge", "Roll for them", "Settle now", f"Cancel the {kind}", "Cancel"]


@each_kind
@pytest.mark.parametrize("close", [by_button, by_command])
async def test_roll_for_them_rolls_for_the_stragglers_and_ends_it(t, kind, who, close):
    board = await half_rolled(t, kind, who)
    await t.press(t.gm, await close(t, board), "Roll for them")
    assert await rolled(t) == ["Rina", "Kael"] and "Roll" not in board.buttons


@each_kind
async def test_settle_now_ends_it_without_them(t, kind, who):
    board = await half_rolled(t, kind, who)
    await t.press(t.gm, await by_button(t, board), "Settle now")
    assert await rolled(t) == ["Rina"] and "Roll" not in board.buttons


@each_kind
async def test_cancel_backs_out_and_the_roll_goes_on(t, kind, who):
    board = await half_rolled(t, kind, who)
    await t.press(t.gm, await by_button(t, board), "Cancel")
    assert "Cancelled" not in board.text
    await t.press(t.bo, board, "Roll")
    assert await rolled(t) == ["Rina", "Kael"]


@each_kind
async def test_cancelling_the_roll_is_a_button_of_its_own(t, kind, who):
    board = await half_rolled(t, kind, who)
    await t.press(t.gm, await by_button(t, board), f"Cancel the {kind}")
    assert "Cancelled" in board.text and "Roll" not in board.buttons


async def test_a_call_that_every_seated_player_has_answered_closes_unasked(t):
    board = await half_rolled(t, "call", None)
    await t.press(t.bo, board, "Roll")
    assert not (await by_button(t, board)).private and "Roll" not in board.buttons


async def claim_tam(t):
    file = ("party.csv", b"name,Climb\nTam,7\n")
    await t.press(t.bo, await t.do(t.gm, "sheet import", file=file, game="rise", party=True), "Tam")


async def make_tam(t):
    await t.do(t.bo, "sheet set", game="rise", name="Tam", values="Climb 7")


@pytest.mark.parametrize("change", [claim_tam, make_tam])
async def test_roll_for_them_rolls_the_character_that_the_player_has_now(t, change):
    board = await half_rolled(t, "call", "everyone")
    await change(t)
    await t.press(t.gm, await by_button(t, board), "Roll for them", 5)
    latest = (await t.records())[-1]
    assert (latest["character"], latest["total"]) == ("Tam", 12)


# A GM's roll against a standing roll


async def a_disguise(t):
    await t.seat(ann="Rina: Disguise 5")
    for name, values in (("Guard", "Awareness 2"), ("Captain", "Awareness 6")):
        await t.do(t.gm, "sheet set", game="rise", name=name, values=values, npc=True)
    return await t.do(t.ann, "rise opposed", 6, **DISGUISE)


async def observers(t):
    return [(row["character"], row["total"]) for row in (await t.records(t.gm))[1:]]


async def test_a_gms_roll_on_a_standing_roll_asks_which_npc_is_looking(t):
    kept = await a_disguise(t)
    for name in ("Guard", "Captain"):
        asked = await t.press(t.gm, kept, "Roll")
        assert not asked.result.modal
        assert asked.question and {name, "Another NPC"} <= set(asked.buttons)
        await t.press(t.gm, asked, name, 2)
    assert await observers(t) == [("Guard", 4), ("Captain", 8)]


async def test_another_npc_is_named_in_a_form(t):
    kept = await a_disguise(t)
    asked = await t.press(t.gm, kept, "Roll")
    assert not asked.result.modal
    await t.fill(t.gm, asked, "Another NPC", 2, name="Cook", number="+3")
    assert await observers(t) == [("Cook", 5)]
