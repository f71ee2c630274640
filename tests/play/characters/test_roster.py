"""Finding who a name means among those at the table, and telling them apart."""

import pytest

from tests.support.fights import HEROES, cast, counter, fight, foe, r


@pytest.fixture
async def t(t):
    t.any_dice()
    return t


async def rolled(t):
    return [row["character"] for row in await t.records(t.gm)]


PLURALS = [
    ("Wolf", "wolves"),
    ("Harpy", "harpies"),
    ("Witch", "witches"),
    ("Guardsman", "guardsmen"),
]


@pytest.mark.parametrize(("name", "plural"), PLURALS)
async def test_a_plural_names_every_copy(t, name, plural):
    await cast(t, "rise")
    await foe(t, "rise", name)
    await t.do(t.gm, "fight", who=f"everyone, {name} x2")
    await t.do(t.gm, "counter", name="HP", value="3", who=plural)
    assert [await counter(t, "HP", f"{name} {number}") for number in (1, 2)] == ["HP 3/8"] * 2
    assert f"{name} 2" in (await t.do(t.gm, "effect add", name="Fog", who=plural)).text
    await t.do(t.gm, "rise hidden", skill="Awareness", dv="5", who=plural)
    assert await rolled(t) == [f"{name} 1", f"{name} 2"]


async def test_a_copy_does_not_take_the_name_of_a_hero(t):
    await t.seat(ann=f"ninja 1: {HEROES['rise']}")
    await foe(t, "rise")
    board = await t.do(t.gm, "fight", who="everyone, ninja x2")
    assert "ninja 2 · unhurt" in board.text and "ninja 3 · unhurt" in board.text
    await r(t, t.ann, "climb 5 as ninja 1")
    assert [row["user_id"] for row in await t.records()] == [str(t.ann.id)]
    assert await counter(t, "HP", "ninja 1") == "HP 12/12"


async def test_a_hero_who_is_named_after_a_copy_is_still_her_owners_to_name(t):
    await fight(t, "rise")
    await t.do(t.cy, "sheet set", game="rise", name="ninja 1", values="HP 30")
    assert "HP 30/30" in (await t.do(t.cy, "counter", name="HP", who="ninja 1")).text
    await r(t, t.cy, "climb 5 as ninja 1")
    assert [row["user_id"] for row in await t.records()] == [str(t.cy.id)]


@pytest.mark.parametrize("name", ["Rinna", "Ogre"])
@pytest.mark.parametrize(
    ("command", "options", "option"),
    [
        ("counter", {"name": "Luck", "value": "3"}, "who"),
        ("effect add", {"name": "Fog", "value": "-1"}, "who"),
        ("fight", {}, "who"),
        ("me", {}, "character"),
    ],
)
async def test_before_any_roll_a_gms_command_is_in_the_seated_characters_game(
    t, command, options, option, name
):
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1")
    reply = await t.do(t.gm, command, **options, **{option: name})
    assert "which game" not in reply.text.lower() or "Rise" in reply.buttons
    if name == "Rinna":
        assert {"Rina", "Rise"} & set(reply.buttons)


def offered(reply):
    return [label for label in (*reply.buttons, *reply.choices) if label != "Cancel"]


async def answer(t, who, asked, label):
    return await (t.pick if label in asked.choices else t.press)(who, asked, label)


@pytest.mark.parametrize("weapons", [1, 25])
async def test_the_gms_attack_button_reaches_each_of_13_foes(t, weapons):
    await cast(t, "rise")
    for number in range(1, weapons):
        await t.do(t.gm, "r", text="attack damage 1d4 as ninja", save=f"dart {chr(96 + number)}")
    board = await t.do(t.gm, "fight", who="everyone, ninja x13")
    asked = await t.press(t.gm, board, "Attack")
    names = {label.partition(":")[0] for label in offered(asked)}
    assert names == {f"ninja {number}" for number in range(1, 14)}
    for label in ("ninja 13", *["knife"] * (weapons > 1), "Rina"):
        await answer(t, t.gm, asked, label)
    assert [(row["character"], row["target"]) for row in await t.records()] == [
        ("ninja 13", "Rina")
    ]


@pytest.mark.parametrize(("who", "text"), [("gm", "attack rina"), ("ann", "axe")])
async def test_a_line_that_leaves_out_the_foe_offers_each_of_13(t, who, text):
    await fight(t, "rise", "everyone, ninja x13")
    asked = await r(t, getattr(t, who), text)
    assert {f"ninja {number}" for number in range(1, 14)} <= set(offered(asked))


async def two_kaels(t):
    await t.seat(bo="Kael: Climb 1, HP 12")
    await t.do(t.gm, "table rules", game="rise")
    await t.do(t.bo, "table join")
    await t.do(t.bo, "table leave")
    await t.press(t.cy, t.latest(), "Kael")
    await t.do(t.bo, "table join")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rise hidden", {"skill": "Climb", "dv": "5"}),
        ("rise call", {"skill": "Climb", "dv": "5", "who": "everyone"}),
        ("fight", {"who": "everyone"}),
        ("counter", {"name": "HP", "value": "5", "who": "everyone"}),
    ],
)
async def test_two_characters_of_one_name_are_each_shown_with_their_player(t, command, options):
    await two_kaels(t)
    reply = await t.do(t.gm, command, **options)
    assert "Kael (Bo)" in reply.text and "Kael (Cy)" in reply.text


async def test_the_name_that_tells_them_apart_can_be_typed_back(t):
    await two_kaels(t)
    await t.do(t.gm, "counter", name="HP", value="5", who="Kael (Cy)")
    assert "HP 5/12" in (await t.do(t.cy, "counter", name="HP")).text
    assert "HP 12/12" in (await t.do(t.bo, "counter", name="HP")).text
