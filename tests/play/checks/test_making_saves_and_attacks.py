import pytest

from rules.base.sheet import Sheet
from rules.dino.skills import SKILLS


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Con 1, Climb 0", bo="Kael: Climb 0")
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Level 3, Climb 0, Wis 2")
    return t


@pytest.mark.parametrize(("attack", "face", "winner"), [(12, 1, "Ox"), (-30, 20, "Jade")])
async def test_an_attacks_natural_roll_decides_a_contest(t, attack, face, winner):
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values=f"Attack {attack}")
    await t.do(t.bo, "sheet set", game="dino", name="Ox", values="Reflex 0")
    contest = await t.do(t.ann, "dino opposed", face, skill="Attack", versus="Reflex", who="Ox")
    await t.press(t.bo, contest, "Roll", 3)
    assert ("Jade beat Ox" if winner == "Jade" else "lost to Ox") in contest.text


async def test_a_natural_1_is_a_failure_for_a_mishap(t):
    options = {"skill": "Attack", "modifier": "12", "difficulty": "10", "mishap": 1}
    assert "Missed by 1" in (await t.do(t.ann, "dino check", 1, **options)).text


@pytest.mark.parametrize("lent", ["Level", "Fort", "Attack"])
async def test_only_a_skill_can_be_lent_as_a_stunt(t, lent):
    options = {"skill": "Climb", "stunt": lent, "stunt_modifier": "9"}
    assert "isn't a skill" in (await t.do(t.ann, "dino check", **options)).refusal


async def test_a_save_is_rolled_and_has_no_aid(t):
    await t.do(t.bo, "dino aid", 15, ally=t.ann, skill="Bluff")
    save = await t.do(t.ann, "dino check", 1, skill="Will", difficulty="7")
    assert (await t.records())[-1]["total"] == 3 and "Aid" not in save.buttons
    assert "80.0%" in save.text
    assert "80.0%" in (await t.do(t.ann, "dino odds", skill="Will", difficulty="7")).message.content
    assert "Stunt" not in (await t.do(t.ann, "dino check", 1, skill="Toughness")).buttons


@pytest.mark.parametrize(
    "options",
    [
        {"skill": "Fort", "take": "10"},
        {"skill": "Reflex", "style": True},
        {"skill": "Toughness", "stunt": "Climb"},
        {"skill": "Attack", "take": "20"},
        {"skill": "Attack", "fast": 1},
    ],
)
async def test_what_saves_and_attacks_cannot_do(t, options):
    refusal = (await t.do(t.ann, "dino check", difficulty="10", **options)).refusal
    assert "save" in refusal or "attack" in refusal


async def test_an_attacks_natural_rolls(t):
    miss = await t.do(t.ann, "dino check", 1, skill="Attack", difficulty="10", modifier="12")
    assert "Failure" in miss.text and "95.0%" in miss.text
    await t.press(t.ann, miss, "Conviction", 1)
    assert "Success" in miss.text
    hit = await t.do(t.ann, "dino check", 20, skill="Attack", difficulty="40", style=True)
    assert "Success" in hit.text and "5.0%" in hit.text
    assert "minions" in (await t.do(t.ann, "dino check", skill="Attack", take="10")).text


def test_an_old_sheets_short_names_answer_to_the_saves():
    sheet = Sheet(values={"Fort": 4, "ref": 5, "Dexterity": 1, "Wisdom": 2})
    numbers = [
        sheet.number(name, SKILLS).value
        for name in ("Fortitude", "Reflex", "Initiative", "Resilience")
    ]
    assert numbers == [4, 5, 1, 2]


async def test_skills_own_failures_come_with_the_full_rules(t):
    climb = {"skill": "Climb", "difficulty": "15"}
    for face in (11, 10):
        assert "mishap" not in (await t.do(t.ann, "dino check", face, **climb)).text
    await t.do(t.gm, "table rules", full_rules=True)
    assert "mishap" not in (await t.do(t.ann, "dino check", 11, **climb)).text
    assert "mishap: a fall" in (await t.do(t.ann, "dino check", 10, **climb)).text
    assert "mishap" not in (await t.do(t.ann, "dino check", 1, **climb, mishap=0)).text
    bluff = {"skill": "Bluff", "difficulty": "15", "purpose": "the guard"}
    lie = await t.do(t.ann, "dino check", 1, **bluff)
    assert "Ask the GM" in lie.buttons and "Try again" not in lie.buttons
    assert "permission" in (await t.do(t.ann, "dino check", **bluff)).refusal
