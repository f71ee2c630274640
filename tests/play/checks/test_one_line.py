"""`/r`: any roll from one line."""

import random

import pytest

from tests.support.sight import another_table
from tests.support.table import text_of

SHEETS = {
    "rise": "Climb 4, Stealth 3, Sleight of Hand 2",
    "dino": "Search 6, Stealth 1, Sense Motive 2",
    "mello": "Wits 4, Body 3, Stealth 2",
}


async def seated(t, *games):
    await t.seat()
    for game in games:
        await t.do(t.ann, "sheet set", game=game, name="Rina", values=SHEETS[game])


async def r(t, text, *faces):
    return await t.do(t.ann, "r", *faces, text=text)


async def reading(t, text):
    first, *_ = await t.suggest(t.ann, "r", "text", text)
    assert first["value"] == text
    return first["name"].removeprefix(f"{text} ➜ ")


async def test_a_check_from_the_sheet(t):
    await seated(t, "rise")
    assert (await r(t, "climb", 7)).text.startswith("🎲 Rina · Climb · Rolled 11\n")
    for text in ("climb 10", "climb hard", "climb vs 10", "climb dc10", "CLIMB vs Hard"):
        check = await r(t, text, 7)
        assert check.text.startswith("✅ Rina · Climb 11 vs 10 · Success\n") and not check.private


async def test_a_difficulty_and_a_purpose_take_one_command_with_one_field(t):
    await seated(t, "rise")
    for text in ("climb 10 for the sea wall", "climb 10 the sea wall", "climb the sea wall 10"):
        await r(t, text, 7)
    rolled = [(one["total"], one["difficulty"], one["purpose"]) for one in await t.records()]
    assert rolled == [(11, 10, "the sea wall")] * 3


async def test_signed_numbers_are_bonuses_with_labels(t):
    await seated(t, "rise")
    check = await r(t, "stealth 12 -5 moving +2 dark", 9)
    assert "9 (d10) + 3 (Stealth, sheet) − 5 (moving) + 2 (dark) = 9 vs DV 12" in check.text


async def test_taking_10(t):
    await seated(t, "dino")
    check = await r(t, "search 20 take 10")
    assert "Search 16 vs 20 · Failure" in check.text and not check.private


async def test_a_peril(t):
    await seated(t, "mello")
    peril = await r(t, "wits moon moon sword", "moon rot sword moon")
    assert "Wits peril, 3 of 3 matched · Pass" in peril.text
    burned = await r(t, "wits 🌙🌙⚔️ burn moon", "rot sword moon")
    assert "Need 🌙 🌙 ⚔️\nRolled 🌀 ⚔️ 🌙 · Burned 🌙" in burned.text


async def test_a_peril_is_not_rolled_as_a_new_skill_of_another_game(t):
    await seated(t, "rise")
    for text in ("wits moon moon sword", "wits 2 moons", "body 🌙⚔️"):
        assert "Start the line with mello" in (await r(t, text)).refusal
    assert "Rolled 7" in (await r(t, "sword dance", 7)).text


async def test_dice_roll_as_roll_does_and_need_no_game(t):
    full = await t.do(t.ann, "roll", 3, 4, dice="2d6+3 fire")
    assert (await r(t, "2d6+3 fire", 3, 4)).text == full.text and "Rolled 10" in full.text


async def test_the_order_in_which_the_game_is_chosen(t):
    async def game_of(text):
        await r(t, text)
        return (await t.records())[-1]["game"]

    t.any_dice()
    await seated(t, "dino")
    assert await game_of("stealth 9") == "dino"  # her only sheet
    await t.do(t.bo, "mello check", skill="Wits")
    await t.do(t.gm, "rise hidden", skill="Awareness", dv="5")
    assert await game_of("stealth 9") == "mello"  # the latest public check
    await t.do(t.gm, "table rules", game="rise")
    assert await game_of("stealth 9") == "rise"
    assert await game_of("Dino stealth 9") == "dino"
    assert await game_of("stealth 9") == "rise"


async def test_three_buttons_ask_for_a_game_that_nothing_tells(t):
    await seated(t, "rise", "dino")
    question = await r(t, "stealth 9 for the gate")
    assert question.private and question.buttons == ["Rise", "Dino-Pirates", "RPGmello"]
    check = await t.press(t.ann, question, "Dino-Pirates", 15)
    assert "Stealth 16 vs 9" in check.text and "the gate" in check.text and not check.private
    assert "(d20)" in (await r(t, "stealth 9", 15)).text


async def test_a_line_answers_an_open_call(t):
    await seated(t, "rise")
    call = await t.do(t.gm, "rise call", skill="Climb", dv="12", who="Rina")
    assert await reading(t, "climb +1 rope") == "[Climb +4 +1 rope, in the Climb call]"
    await r(t, "climb +1 rope", 7)
    assert "Rina · 12 vs 12 · Success" in call.text


@pytest.mark.parametrize("visibility", ["open", "secret-difficulty"])
async def test_a_stat_alone_answers_a_call_for_a_peril(t, visibility):
    async def call():
        terms = {"symbols": "moon sword", "who": "Rina", "visibility": visibility}
        return await t.do(t.gm, "mello call", skill="Wits", **terms)

    await seated(t, "mello")
    assert "Only a peril burns symbols" in (await r(t, "wits burn moon")).refusal
    first = await call()
    assert await reading(t, "wits") == "[Wits peril, 4 dice, in the Wits call]"
    assert "Burned 🌙" in (await r(t, "wits burn moon", "sword rot rot")).text
    second = await call()
    await t.pick(t.ann, await t.do(t.ann, "me"), "Wits +4", "moon sword rot rot")
    assert "Complete" in first.text and "Complete" in second.text
    assert "2d6" in (await r(t, "wits", 3, 4)).text


READINGS = {
    "rise cl hard -1 wet for the wall": "Climb +4 −1 wet vs DV 10, for “the wall”",
    "rise swim": "Swim +0 (not on a sheet)",
    "rise climb against the wind": "Climb +4, for “against the wind”",
    "rise climb 10 +2 vs undead": "Climb +4 +2 vs undead vs DV 10",
    "dino search 20 take 10": "Search +6 vs Difficulty 20 (taking 10)",
    "dino search 20 take the map": "Search +6 vs Difficulty 20, for “take the map”",
    "mello wits moon sword burn moon": "Wits peril, 4 dice for 1 Moon, 1 Sword (burning 1 Moon)",
    "rise climb v 10 (+2 rope) the wall": "Climb +4 +2 rope vs DV 10, for “the wall”",
    "rise climb the wall (DC 10)": "Climb +4 vs DV 10, for “the wall”",
    "rise climb the wall dc=10.": "Climb +4 vs DV 10, for “the wall”",
    "rise climb 5+2 the wall -1": "Climb +4 −1 bonus vs DV 7, for “the wall”",
    "rise climb 10 purpose: wall": "Climb +4 vs DV 10, for “wall”",
    "dino search 20 secret door": "Search +6 vs Difficulty 20, for “secret door”",
    "mello wits moon for luck": "Wits peril, 4 dice for 1 Moon, for “luck”",
    "/r text: Rise: climb 10": "Climb +4 vs DV 10",
    "Dino-Pirates search 20": "Search +6 vs Difficulty 20",
    "rpgmello stealth 9": "Stealth +2 vs target 9",
    "2d6+3 fire": "Roll 2d6+3, for “fire”",
    "climb": "I will ask which game this is for",
}


async def test_the_first_suggestion_shows_how_the_line_is_read(t):
    await seated(t, *SHEETS)
    for text, expected in READINGS.items():
        assert await reading(t, text) == f"[{expected}]"
    assert (await reading(t, "rise climb 10 12")).startswith("[⚠️ I can't place “12”")
    assert await t.records() == []


async def test_a_suggestion_rolls_the_same_whether_its_label_or_its_value_is_sent(t):
    await seated(t, "rise")
    typed, completed = await t.suggest(t.ann, "r", "text", "cli")
    assert (typed["value"], completed["value"]) == ("cli", "Climb")
    [choice] = await t.suggest(t.ann, "r", "text", "climb 10 for the [old] wall")
    assert (await r(t, choice["name"], 7)).text == (await r(t, choice["value"], 7)).text


async def test_no_suggestion_would_send_less_than_the_whole_line(t):
    await seated(t, "rise")
    assert await t.suggest(t.ann, "r", "text", f"climb 10 for {'a long way ' * 9}") == []


UNPLACED = {
    "rise climb 10 12": "12",
    "rise climb 10 hard": "hard",
    "rise climb 10.5": "10.5",
    "rise climb 10 +1d4": "+1d4",
    "rise climb 10 -5moving": "-5moving",
    "rise climb 10 + rope": "+ rope",
    "rise climb 10 +2 B-52": "B-52",
    "rise climb +2 hard": "hard",
    "rise climb hadr": "hadr",
    "rise climb vs hrd": "vs hrd",
    "rise climb dv": "dv",
    "rise climb take 10": "take 10",
    "rise climb 10 adv": "adv",
    "rise climb 10 with advantage": "with advantage",
    "rise climb 10 free action": "free action",
    "rise climb 10 for": "for",
    "dino search 20 take ten": "take ten",
    "dino search 20 taking 10": "taking 10",
    "dino search 20 fast": "fast",
    "mello wits moon swrod": "swrod",
    "mello wits moon burn mon": "burn mon",
    "mello wits moon burn": "burn",
    "mello wits moon +1 sun": "sun",
    "mello wits moon moon star": "star",
    "rise stealth 12-5 moving": "12-5 moving",
    "rise climb 10 moving -5 dark -1": "moving",
    "rise climb 10 bonus 2": "bonus 2",
    "rise climb 10 private": "private",
    "rise climb 10 character: Borin": "character:",
    "rise climb 10 for the wall time: 10 min": "time:",
    "rise climb ten": "ten",
    "rise dex climb 10": "climb",
    "rise stealth vs the guard": "vs the guard",
    "dino search hard": "hard",
    "dino search 20 style": "style",
    "dino search 20 stunt climb": "stunt climb",
}


async def test_what_has_no_place_is_refused_by_name(t):
    await seated(t, *SHEETS)
    for text, part in UNPLACED.items():
        assert f"I can't place “{part}”" in (await r(t, text)).refusal, text
    assert await t.records() == []


async def test_sums_with_labels_show_in_the_working_of_any_command(t):
    await seated(t, "rise")
    sums = {"dv": "5+2 wet", "bonus": "-5 moving, -1 dark"}
    check = await t.do(t.ann, "rise check", 9, skill="Climb", **sums)
    assert "− 5 (moving) − 1 (dark) = 7 vs DV 7 (Average 5, +2 for wet)" in check.text
    call = await t.do(t.gm, "dino call", skill="Jump", difficulty="10+5 gale", bonus="+1 sail")
    assert "Difficulty 15 (base 10, +5 for gale)" in call.text and "gets +1 sail" in call.text
    answer = await t.fill(t.bo, call, "Adjust & roll", 9, modifier="0", bonus="wet -2")
    assert "− 2 (wet) + 1 (sail) = 8 vs Difficulty 15 (base 10, +5 for gale)" in answer.text


async def test_and_joins_two_bonuses_and_or_does_not(t):
    await seated(t, "rise")
    assert "+ 2 (rope) − 1 (dark)" in (await r(t, "climb +2 rope and -1 dark", 9)).text
    assert "“+2 or”" in (await t.do(t.ann, "rise check", skill="Climb", bonus="+2 or +3")).refusal


async def test_a_secret_difficultys_labels_stay_secret(t):
    await seated(t, "rise")
    secret = {"dv": "5+2 trapped", "visibility": "secret-difficulty"}
    call = await t.do(t.gm, "rise call", skill="Climb", **secret)
    await t.press(t.ann, call, "Roll", 1)
    await t.do(t.ann, "log show")
    assert "trapped" not in "".join(map(text_of, t.channel.history(viewer=t.ann)))
    assert "trapped" in (await t.press(t.gm, call, "Results")).text


def generated_check(chance, game):
    """The same check as a line, and as a full command with its options."""
    skill = chance.choice([value[:-2] for value in SHEETS[game].split(", ")])
    command, options, pieces = f"{game} check", {"skill": skill}, []
    stakes = ""
    if game == "mello" and skill != "Stealth":
        stakes = " ".join(chance.choices(["moon", "sun", "⚔️", "🌀", "2 shields"], k=3))
        command, options = "mello peril", {"stat": skill, "symbols": stakes}
        if chance.random() < 0.5:
            options["burn"] = chance.choice(["moon", "sun"])
            pieces.append(f"burn {options['burn']}")
    elif chance.random() < 0.85:
        difficulty = chance.choice(["7", "12", "5+4", *(["very hard"] if game == "rise" else [])])
        options[{"rise": "dv", "dino": "difficulty", "mello": "target"}[game]] = difficulty
        stakes = chance.choice(["", "vs ", "dc "]) + difficulty
    if game == "dino" and chance.random() < 0.4:
        options["take"] = chance.choice(["10", "roll"])
        pieces.append(f"take {options['take']}")
    if command == "mello check" and chance.random() < 0.5:
        options["burn"] = chance.randint(1, 2)
        pieces.append(f"burn {options['burn']}")
    bonuses = chance.sample(["+2", "-1 dark", "+1 old rope"], chance.randint(0, 2))
    if bonuses:
        options["bonus"] = ", ".join(bonuses)
        pieces.append(" ".join(bonuses))
    if chance.random() < 0.6:
        options["purpose"] = chance.choice(["the sea wall", "Mira's 2nd key", "luck"])
        pieces.append(f"for {options['purpose']}")
    chance.shuffle(pieces)
    return " ".join([skill.lower(), stakes, *pieces]), command, options


@pytest.mark.parametrize("game", SHEETS)
async def test_generated_checks_give_the_same_record_as_the_full_command(t, game):
    other = another_table(t)
    await seated(t, game)
    await seated(other, game)
    chance = random.Random(game)
    for seed in range(25):
        line, command, options = generated_check(chance, game)
        t.any_dice(seed)
        short = await r(t, line)
        t.any_dice(seed)
        full = await other.do(other.ann, command, **options)
        assert (short.text, short.buttons) == (full.text, full.buttons), line

    unlike = dict.fromkeys(("id", "at", "user_id"))
    records = [record | unlike for record in await t.records()]
    assert records == [record | unlike for record in await other.records()] and len(records) >= 20
