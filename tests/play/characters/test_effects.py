"""Effects, and RPGmello's own example of play."""

import pytest

from tests.process.host import contents

EVIL_EYE = {"name": "Evil Eye", "value": "+2", "on": "Wits", "who": "Hesho", "until": "next turn"}


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Rina: Wits 3, Spirit 3", bo="Hesho: Wits 5, Body 2")
    await t.do(t.bo, "sheet set", game="mello", name="Hesho", start="☪")
    return t


async def chance(t):
    return (await t.do(t.bo, "mello odds", skill="Wits", symbols="☪☪⚔")).text


async def test_the_example_of_play(t):
    assert "5 dice" in await chance(t) and "32.8%" in await chance(t)
    cast = await t.do(t.ann, "effect add", **EVIL_EYE)
    assert not cast.private and "Hesho gets +2 Evil Eye on Wits" in cast.text
    assert "7 dice" in await chance(t) and "50.0%" in await chance(t)
    call = await t.do(t.gm, "mello call", skill="Wits", symbols="☪☪⚔", who="Hesho")
    peril = await t.press(t.bo, call, "Roll", "☪ ⚔ ☪ 🛡 ⚔ 🛡 ⥁")
    assert "Critical pass" in peril.text and "2 Evil Eye (from Rina)" in peril.text
    assert "50.0%" in peril.text
    assert "ended" not in (await t.do(t.gm, "table round")).text
    assert "7 dice" in await chance(t)
    await t.do(t.bo, "mello check", 3, 4, skill="Stealth", target="9")
    assert (await t.records())[-1]["total"] == 3 + 4 + 7
    assert "Hesho: Evil Eye ended" in (await t.do(t.gm, "table round")).text
    assert "5 dice" in await chance(t)


async def test_the_same_name_replaces_and_counts_on_top_of_a_typed_modifier(t):
    await t.do(t.ann, "effect add", **EVIL_EYE)
    again = await t.do(t.bo, "effect add", name="evil eye", value="-1")
    assert "replaces their +2 Evil Eye" in again.text
    await t.do(t.bo, "mello check", 1, 1, skill="Athletics", modifier="4")
    assert (await t.records())[-1]["total"] == 5


@pytest.mark.parametrize(
    ("until", "ended_by"),
    [
        ("this round", 0),
        ("1 round", 0),
        ("next turn", 1),
        ("two rounds", 1),
        ("9", 2),
        ("scene", 2),
        ("rest", 3),
        ("removed", None),
    ],
)
async def test_when_an_effect_ends(t, until, ended_by):
    await t.do(t.bo, "effect add", name="Luck", value="1", until=until)
    passing = [("table round", {})] * 2 + [("table scene", {}), ("table rest", {"length": "short"})]
    said = [(await t.do(t.gm, command, **options)).text for command, options in passing]
    assert ["Luck ended" in text for text in said] == [n == ended_by for n in range(4)]
    assert ("Luck" in (await t.do(t.ann, "table show")).text) == (ended_by is None)


async def test_a_hidden_check_counts_an_effect_and_uses_up_none(t):
    await t.do(t.bo, "effect add", name="Luck", value="1", until="next roll")
    assert "Luck" in (await t.do(t.gm, "mello hidden", 1, 1, skill="Wits", who="Hesho")).text
    assert "Luck" in (await t.do(t.bo, "mello check", 1, 1, skill="Wits")).text
    assert "Luck" not in (await t.do(t.bo, "mello check", 1, 1, skill="Wits")).text


@pytest.mark.parametrize(
    ("game", "condition", "penalties"),
    [
        ("rise", "Asleep", {"Awareness": -10, "Climb": 0}),
        ("dino", "Shaken", {"Climb": -2, "Will": -2, "Attack": -2}),
        ("dino", "Sickened", {"Climb": -2, "Will": 0, "Attack": -2}),
        ("dino", "Dazzled", {"Notice": -1, "Search": -1, "Attack": -1, "Climb": 0}),
        ("dino", "Blinded", {"Climb": -4, "Stealth": -4, "Reflex": 0, "Notice": 0}),
        ("mello", "Frightened", {"Stealth": -2}),
        ("mello", "Blinded", {"Stealth": 0}),
    ],
)
async def test_conditions_need_no_value(t, game, condition, penalties):
    await t.do(t.gm, "table rules", game=game)
    assert condition in [one["value"] for one in await t.suggest(t.cy, "effect add", "name")]
    await t.do(t.cy, "effect add", name=condition)
    t.any_dice()
    for skill, penalty in penalties.items():
        await t.do(t.cy, f"{game} check", skill=skill, modifier="0")
        record = (await t.records())[-1]
        assert record["total"] - sum(record["dice"]) == penalty, skill


async def test_blinded_and_grappled_take_dice_from_perils_alone(t):
    for condition in ("Blinded", "Grappled"):
        await t.do(t.gm, "effect add", name=condition, who="Hesho")
    assert "2 dice" in await chance(t)
    free = await t.do(t.bo, "mello roll", "sun sun rot moon sword", stat="Wits")
    assert "5 dice" in free.text and "Start" not in free.text
    assert (await t.records())[-1]["outcome"] is None


async def test_who_may_give_and_end_an_effect(t):
    assert "Join the table" in (await t.do(t.cy, "effect add", **EVIL_EYE)).refusal
    for ender in (t.ann, t.bo, t.gm):
        await t.do(t.ann, "effect add", **EVIL_EYE)
        assert "Only its giver" in (await t.do(t.cy, "effect remove", name="evil eye")).refusal
        assert "no longer has" in (await t.do(ender, "effect remove", name="Evil Eye")).text


async def test_what_an_npc_carries_is_the_gms_alone(t):
    await t.do(t.gm, "sheet set", game="mello", name="Bane", values="Fight 4", npc=True)
    assert (await t.do(t.gm, "effect add", name="Rage", value="2", who="Bane")).private
    assert (await t.do(t.gm, "counter", name="Health", value="7", who="Bane")).private
    assert "Rage" in (await t.do(t.gm, "table show")).text
    assert "Bane" not in (await t.do(t.ann, "table show")).text
    assert await t.suggest(t.ann, "effect remove", "name") == []
    public, private = (await t.do(t.gm, "table scene")).messages
    assert "Rage" not in public.content and private.ephemeral and "Rage ended" in private.content


async def test_a_deleted_characters_effects_end(t):
    await t.do(t.ann, "effect add", name="Ward", value="1")
    await t.do(t.ann, "sheet delete", name="Rina")
    assert "Ward" not in (await t.do(t.bo, "table show")).text


@pytest.mark.storage
async def test_they_are_shown_survive_a_restart_and_are_erased_with_their_user(t):
    await t.do(t.ann, "effect add", **EVIL_EYE)
    await t.do(t.ann, "effect add", name="Ward", value="1")
    await t.do(t.ann, "counter", name="Magic", value="3")
    await t.do(t.bo, "mello check", 1, 1, skill="Stealth")
    await t.restart()
    for page in (await t.do(t.bo, "table show"), await t.do(t.bo, "sheet show", name="Rina")):
        assert "+1 Ward" in page.text and "Magic 3" in page.text
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    stored = str(contents(t.url))
    assert "Evil Eye" in stored
    assert not any(trace in stored for trace in ("Rina", "Ward", "Magic", str(t.ann.id)))


async def test_a_skill_of_no_known_stat_is_asked_about_once(t):
    question = await t.do(t.bo, "mello check", skill="Survival")
    assert question.buttons == ["Body", "Wits", "Cancel"]
    assert "2 (Body, sheet)" in (await t.press(t.bo, question, "Body", 1, 1)).text
    await t.do(t.bo, "effect add", name="Vigour", value="1", on="Body")
    assert "Vigour" in (await t.do(t.bo, "mello check", 1, 1, skill="Survival")).text
    await t.do(t.bo, "sheet unset", name="Hesho", values="Survival")
    assert "Which stat" in (await t.do(t.bo, "mello check", skill="Survival")).text


async def test_a_party_checks_chance_counts_the_explode_pool(t):
    await t.do(t.gm, "table rules", full_rules=True)
    await t.do(t.bo, "sheet set", game="mello", name="Hesho", values="Spirit 4")
    assert "26.2%" in (await t.do(t.bo, "mello odds", skill="Wits", symbols="sun sun")).text
    party = await t.do(t.gm, "mello party", symbols="sun sun", stat="Wits", who="Hesho")
    assert "26.2%" in party.text


async def test_a_call_asks_for_the_stat_and_not_for_points(t):
    call = await t.do(t.gm, "mello call", skill="Survival", target="8", who="Hesho")
    question = await t.press(t.bo, call, "Roll")
    assert "2 (Body, sheet)" in (await t.press(t.bo, question, "Body", 1, 1)).text


async def bonus_in(t, game, skill):
    t.any_dice()
    await t.do(t.cy, f"{game} check", skill=skill, modifier="0")
    record = (await t.records())[-1]
    return record["total"] - sum(record["dice"])


@pytest.mark.parametrize(
    ("on", "counts_in"),
    [
        ("Climb, Swim", {"Climb", "Swim"}),
        ("swim and saves", {"Swim", "Will"}),
        ("Climb/Will", {"Climb", "Will"}),
        ("checks", {"Climb", "Swim"}),
        ("all skills", {"Climb", "Swim"}),
        ("saving throws", {"Will"}),
        ("attacks", {"Attack"}),
        ("all rolls", {"Climb", "Swim", "Will", "Attack"}),
    ],
)
async def test_on_takes_a_list_and_kinds_of_roll(t, on, counts_in):
    await t.do(t.gm, "table rules", game="dino")
    await t.do(t.cy, "effect add", name="Luck", value="+2", on=on)
    for skill in ("Climb", "Swim", "Will", "Attack"):
        assert await bonus_in(t, "dino", skill) == (2 if skill in counts_in else 0), skill


@pytest.mark.parametrize(("on", "dice"), [("checks", "5 dice"), ("perils", "7 dice")])
async def test_a_peril_is_no_check(t, on, dice):
    await t.do(t.bo, "effect add", name="Luck", value="+2", on=on)
    assert dice in await chance(t)


@pytest.mark.parametrize("on", ["Craft/ropes", "Craft (ropes, knots)"])
async def test_a_speciality_is_no_list(t, on):
    await t.do(t.gm, "table rules", game="dino")
    await t.do(t.cy, "effect add", name="Luck", value="+2", on=on)
    assert await bonus_in(t, "dino", on) == 2


@pytest.mark.parametrize("on", ["saves", "Fatigue", "juggling", "Swim rolls in the dark"])
async def test_a_scope_that_could_never_count_is_asked_about(t, on):
    await t.do(t.gm, "table rules", game="rise")
    asked = await t.do(t.cy, "effect add", name="Luck", value="+2", on=f"Climb, {on}")
    assert f"“{on}” isn't a skill or roll" in asked.question
    assert "on Climb and checks" in (await t.press(t.cy, asked, "On checks")).text


async def test_a_skill_of_ones_own_can_be_kept_whatever_its_case(t):
    await t.do(t.gm, "table rules", game="rise")
    asked = await t.do(t.cy, "effect add", name="Luck", value="+2", on="juggling")
    await t.press(t.cy, asked, "Keep it")
    assert await bonus_in(t, "rise", "Juggling") == 2


async def test_an_effect_with_no_value_is_only_shown(t):
    assert "only shown" in (await t.do(t.bo, "effect add", name="Prone")).text
    assert "Prone" not in (await t.do(t.bo, "mello check", 1, 1, skill="Wits")).text
    assert "Hesho: Prone, for this scene" in (await t.do(t.ann, "table show")).text
    assert "no longer has Prone." in (await t.do(t.bo, "effect remove", name="prone")).text


@pytest.mark.parametrize(
    ("options", "answer", "given"),
    [
        ({"name": "Frightend"}, "Frightened", "Frightened (everything −2)"),
        ({"name": "Luck +2"}, "Value +2", "+2 Luck on"),
        ({"name": "Luck", "on": "Wits"}, "Add as a label only", "Luck on Wits"),
        ({"name": "Prone", "until": "dawn"}, "rest", "until a rest"),
    ],
)
async def test_a_likely_slip_is_asked_about(t, options, answer, given):
    asked = await t.do(t.bo, "effect add", **options)
    assert asked.question and given in (await t.press(t.bo, asked, answer)).text


async def test_endings_and_lists_are_suggested(t):
    endings = [one["value"] for one in await t.suggest(t.bo, "effect add", "until")]
    assert {"next roll", "removed", "3 rounds"} <= set(endings)
    _, one = await t.suggest(t.bo, "effect add", "on", "Wits, peri")
    assert one["value"] == "Wits, perils"
