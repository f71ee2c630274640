"""Checks, help, contests, sheets and fights in games from files."""

import pytest

from tests.support.fights import board_text, counter, r, void
from tests.support.games import DEGREES, SIXES, offer, play

FIFTH = "Rina: Str 8, Dex 15, Level 5, Trained: Stealth, Dex save"


@pytest.mark.parametrize(
    ("line", "faces", "says"),
    [
        ("fifth stealth mod 5 hard", [15], "15 (d20) + 5 (typed) = 20 vs difficulty 20 (Hard)"),
        ("fifth stealth mod 5 dc 15 adv", [3, 12], "12 (d20: 12, ~~3~~) + 5 (typed) = 17"),
        ("fifth stealth mod 5 dc 15 dis", [3, 12], "8 vs 15 · Failure"),
        ("fifth stealth mod 5 dc 15 adv dis", [3], "cancel out"),
        ("fifth stealth mod 0 dc 25", [20], "Failure"),
        ("moves dex 1", [4, 3], "8 · Partial success"),
        ("fate fight mod 2 vs +2", [1, 2, 3, 2], "0 (4dF: − 0 + 0) + 2 (typed) = 2 vs difficulty"),
        ("fate fight mod 2 good", [3, 3, 3, 3], "6 vs 3 · Success with style"),
        ("forged prowl 3", [6, 2, 6], "6 · Critical\n🎲 6 ~~2~~ 6 → 6 · Dice: 3 (typed)"),
        ("forged prowl 0", [6, 6], "Full success"),
        ("forged prowl 0", [6, 3], "3 · Failure"),
        ("percentile stealth 60", [42], "42 under 60 · Success"),
        ("percentile library lore 60", [97], "97 over 60 · Failure"),
        ("percentile stealth 60 hard", [42], "Skill: 60 (typed) → 30 (Hard: ×1/2)"),
        ("percentile stealth 40", [97], "Fumble"),
    ],
)
async def test_a_card_shows_its_working_in_its_own_manner(t, line, faces, says):
    assert says in (await r(t, t.ann, line, *faces)).text


async def test_the_export_has_each_outcomes_own_name(t):
    await r(t, t.ann, "percentile stealth 60", 12)
    await r(t, t.ann, "rise climb 5", 5)
    rows = [(one["outcome"], one["verdict"], one["difficulty"]) for one in await t.records()]
    assert rows == [("success", "Extreme success", 60), ("success", "Success", 5)]


async def test_what_a_game_has_no_rule_for_is_asked_about(t):
    await play(t, None, "percentile", ann="Rina: Stealth 60")
    assert "no target numbers" in (await r(t, t.ann, "stealth dc 15")).question
    assert "no advantage" in (await r(t, t.ann, "stealth adv")).question
    assert "no rating for Swim" in (await r(t, t.ann, 'skill: "Swim"')).refusal
    asked = await r(t, t.ann, "d100 vs 60")
    assert "97 over 60 · Failure" in (await t.press(t.ann, asked, "A check, under 60", 97)).text
    assert "rolling under the target" in (await t.do(t.ann, "roll", dice="d100 vs 60")).question


async def test_a_percentile_skill_has_no_sign(t):
    await play(t, None, "percentile", ann="Rina: Stealth 60, Magic 45, HP 11")
    assert "Magic 45, Stealth 60" in (await t.do(t.ann, "sheet show")).text
    assert (await t.do(t.ann, "me")).choices == ["Magic 45", "Stealth 60"]


async def test_scores_training_and_saves(t):
    await play(t, None, "fifth", ann=FIFTH, bo="Kael: Dex +2, Wis 16 (+3)")
    assert "Strength 8 (−1), Dexterity 15 (+2)" in (await t.do(t.ann, "sheet show")).text
    assert "Dexterity 14 (+2), Wisdom 16 (+3)" in (await t.do(t.bo, "sheet show")).text
    for line, total in {"stealth": 15, "dex save": 15, "dex": 12, "athletics": 9}.items():
        assert f"Rolled {total}" in (await r(t, t.ann, line, 10)).text
    assert "Rolled 7" in (await r(t, t.ann, "1d8+dex", 5)).text


async def test_scores_outlast_the_form_and_a_file(t):
    await play(t, None, "fifth", ann=FIFTH)
    form = await t.do(t.ann, "sheet edit")
    text = form.boxes["values"]["value"].replace("Dexterity 15", "Dexterity 16")
    assert "Dexterity 16 (+3)" in (await t.submit(t.ann, form, values=text)).text
    file = await (await t.do(t.ann, "sheet export")).file.read()
    await t.do(t.bo, "sheet import", file=("rina.csv", file.replace(b"Rina", b"Twin")))
    shown = await t.do(t.bo, "sheet show", name="Twin")
    assert "Strength 8 (−1), Dexterity 16 (+3)" in shown.text


async def test_low_scores_may_be_modifiers(t):
    asked = await t.do(t.ann, "sheet set", game="fifth", name="Rina", values="Str 3, Dex -1")
    saved = await t.press(t.ann, asked, "They are modifiers")
    assert "Strength 16 (+3), Dexterity 8 (−1)" in saved.text


async def test_a_number_given_for_a_call_is_saved_as_a_score(t):
    await play(t, None, "fifth", ann="Rina: Str 8")
    call = await t.do(t.gm, "call", check="wis 10")
    assert "13 vs 10" in (await t.fill(t.ann, call, "Roll", 10, modifier="3")).text
    assert "Wisdom 16 (+3)" in (await t.do(t.ann, "sheet show")).text


async def test_help_that_gives_advantage_needs_no_roll(t):
    await play(t, None, "fifth", ann=FIFTH, bo="Kael: Dex 10")
    call = await t.do(t.gm, "call", check="stealth 15", who="Rina")
    assert "No roll needed" in (await t.press(t.bo, call, "Help")).text
    card = await t.press(t.ann, call, "Roll", 2, 11)
    assert "16 vs 15 · Success" in card.text and "Kael helped: advantage" in card.text


async def test_a_calls_disadvantage_is_for_everyone_and_cancels_their_own(t):
    await play(t, None, "fifth", ann=FIFTH, bo="Kael: Dex 10")
    call = await t.do(t.gm, "call", check="stealth 15 dis")
    assert "Everyone rolls with disadvantage" in call.text
    assert "7 vs 15" in (await t.press(t.ann, call, "Roll", 2, 11)).text
    assert "cancel out" in (await r(t, t.bo, "stealth adv", 9)).text


async def test_one_helper_adds_a_die_and_a_second_is_refused(t):
    await play(t, None, "forged", ann="Rina: Prowl 1", bo="Kael: Sway 1", cy="Mo: Hunt 1")
    await r(t, t.bo, "help Rina prowl")
    assert "1 helper" in (await r(t, t.cy, "help Rina prowl")).refusal
    assert "Kael helped: +1" in (await r(t, t.ann, "prowl", 2, 5)).text


async def test_helpers_who_roll_add_up_and_can_hinder(t):
    await play(t, DEGREES, "degrees", ann="Rina: Climb +0", bo="Kael: Climb +9", cy="Mo: Climb +0")
    call = await t.do(t.gm, "call", check="climb 12", who="Rina")
    assert "25 vs 15" in (await t.press(t.bo, call, "Help", 16)).text
    await t.press(t.cy, call, "Help", 2)
    card = await t.press(t.ann, call, "Roll", 11)
    assert (
        "12 vs 12" in card.text
        and "Kael helped (25): +2\n🤝 Mo got in the way (2): −1" in card.text
    )


async def test_a_retry_needs_permission_where_the_file_says_to_ask(t):
    await play(t, SIXES, "sixes", ann="Rina: Climb 2")
    card = await r(t, t.ann, "climb", 5, 1)
    assert "0 vs 1 · Failure" in card.text and card.buttons == ["Ask the GM", "Judge"]


async def test_a_tie_stands(t):
    await play(t, None, "fifth", ann="Rina: Dex 10", bo="Kael: Wis 10")
    contest = await r(t, t.ann, "stealth vs Kael, vs perception", 11)
    assert "Rina tied with Kael" in (await t.press(t.bo, contest, "Roll", 11)).text
    race = await r(t, t.ann, "dex vs Kael, vs dex", 11)
    assert "Rina and Kael tie" in (await t.fill(t.bo, race, "Roll", 11, modifier="0")).text
    assert {row["outcome"] for row in await t.records()} == {None}


async def test_a_roll_under_is_contested_by_outcome_and_a_tie_is_rolled_again(t):
    await play(t, None, "percentile", ann="Rina: Stealth 60", bo="Kael: Listen 80")
    contest = await r(t, t.ann, "stealth vs Kael, vs listen", 59)
    await t.press(t.bo, contest, "Roll", 41, 20, 70)
    assert "Rina beat Kael" in contest.text
    assert "Tie rerolled: Rina Hard success, Kael Success" in contest.text


async def test_a_tie_that_can_never_be_broken_ends(t):
    await play(t, SIXES, "sixes", ann="Rina: Climb 0", bo="Kael: Climb 0")
    contest = await r(t, t.ann, "climb vs Kael, vs climb")
    assert "Rina and Kael tie" in (await t.press(t.bo, contest, "Roll")).text


async def test_a_fight_with_a_critical_that_doubles_the_dice(t):
    await play(t, None, "fifth", ann="Rina: Dex 14, Attack +5, Damage 1d8+3, AC 15, HP 20")
    values = "Dex 12, Attack +4, Damage 1d6, AC 30, HP 30"
    await t.do(t.gm, "sheet set", game="fifth", name="orc", values=values, npc=True)
    assert "▶️ 12 · Rina" in (await t.do(t.gm, "fight", 10, 10, who="everyone, orc")).text
    blow = await r(t, t.ann, "attack orc", 20, 4, 6)
    assert "Critical hit" in blow.text and "orc loses 13 HP" in blow.text and "30" not in blow.text
    assert "Failure" in (await r(t, t.gm, "attack Rina mod 30 as orc", 1)).text
    await r(t, t.gm, "attack Rina as orc", 11, 6)
    await r(t, t.ann, "heal 2")
    assert "Rina · HP 16/20" in board_text(t)
    await void(t, -2)
    assert await counter(t, "HP", "Rina") == "HP 20/20"


async def test_a_critical_that_doubles_the_total(t):
    await play(t, DEGREES, "degrees", ann="Rina: Attack +5, Damage 1d8+3, AC 15, HP 20")
    await t.do(t.gm, "sheet set", game="degrees", name="orc", values="AC 10, HP 30", npc=True)
    await t.do(t.gm, "fight", 10, 5, who="everyone, orc")
    assert "orc loses 14 HP" in (await r(t, t.ann, "attack orc", 15, 4)).text


async def test_a_fight_with_no_defence_has_turns_damage_and_healing(t):
    await play(t, 'fight = { health = "Stress" }\n' + SIXES, "sixes", ann="Rina: Stress 9")
    await t.do(t.gm, "sheet set", game="sixes", name="orc", values="Stress 3", npc=True)
    assert "Attack" not in (await t.do(t.gm, "fight", who="everyone, orc")).buttons
    assert "orc loses 5 Stress · down" in (await r(t, t.ann, "damage 5 orc")).text
    await t.do(t.ann, "counter", name="stress", value="-2")
    assert "Rina · Stress 7/9" in board_text(t)


async def test_a_game_with_no_fight_says_so(t):
    await play(t, None, "fate", ann="Rina: Fight +2")
    assert "no rules for fights" in (await t.do(t.gm, "fight", who="everyone")).refusal


async def test_counters_and_saved_dice_need_no_game_and_outlast_choosing_one(t):
    assert "Torches 3" in (await t.do(t.ann, "counter", name="Torches", value="3")).text
    assert "Saved" in (await t.do(t.ann, "r", text="2d6+1", save="fireball")).text
    assert "Rolled 8" in (await r(t, t.ann, "fireball", 3, 4)).text
    await play(t, None, "fifth", ann=FIFTH)
    assert "Torches 2" in (await t.do(t.ann, "counter", name="torches", value="-1")).text
    assert "Rolled 10" in (await r(t, t.ann, "fireball +2", 3, 4)).text
    file = await (await t.do(t.ann, "sheet export")).file.read()
    assert "🚫" not in (await t.do(t.ann, "sheet import", file=("all.csv", file))).text


@pytest.mark.parametrize(
    ("line", "total"),
    [("Wisdom (Perception) dc 15", 14), ("wis (perception) 15", 14), ("dex saving throw 15", 15)],
)
async def test_the_usual_ways_to_name_a_trained_roll(t, line, total):
    sheet = "Rina: Dex 14, Wis 12, Level 5, Trained: Perception, Dex save"
    await play(t, None, "fifth", ann=sheet)
    assert f"{total} vs 15" in (await t.do(t.ann, "r", 10, text=line)).text


async def test_help_that_is_no_clue_is_shown_against_a_secret_difficulty(t):
    await play(t, None, "fifth", ann="Rina: Dex 14", bo="Kael: Dex 10")
    call = await t.do(t.gm, "call", check="stealth 17", visibility="secret-difficulty")
    await t.do(t.bo, "r", text="help Rina")
    card = await t.do(t.ann, "r", 3, 19, text="stealth")
    assert "Kael helped: advantage" in card.text
    assert "before help" not in card.text
    assert "17" not in card.text + call.text


@pytest.mark.parametrize("name", ["MIXED SUCCESS WITH CONSEQUENCE", "Échec", "Провал"])
async def test_any_outcomes_name_can_be_charted(t, name):
    await play(t, DEGREES.replace('"Failure"', f'"{name}"'), "degrees")
    assert name in (await t.do(t.ann, "odds", check="+2 vs 12")).text
    assert name in (await t.do(t.ann, "game show", name="degrees")).text


async def test_a_replacement_that_changes_health_warns_of_fights(t):
    await play(t, DEGREES, "degrees")
    assert "⚠️" not in (await offer(t, DEGREES.replace("-9", "-8"))).text
    asked = await offer(t, DEGREES.replace('"HP"', '"Wounds"'))
    assert "Damage will come off Wounds. Characters keep their HP" in asked.text


async def test_a_score_and_a_modifier_that_disagree_are_refused(t):
    await play(t, None, "fifth")
    refused = await t.do(t.ann, "sheet set", game="fifth", name="Rina", values="Dex 16 (+5)")
    assert "Dexterity 16 means a modifier of +3" in refused.text
