import random

import pytest


async def test_rise_odds_use_the_sheet_and_show_helpers(t):
    await t.seat(ann="Rina: Climb 2")
    reply = await t.do(t.ann, "rise odds", dv="Hard", skill="Climb", helpers="+0, -1")
    assert reply.private and await t.records() == []
    assert reply.message.content == "**30.0%** to succeed"
    assert "Exact odds: d10 +2 against DV 10" in reply.text
    for row in ("Failure: 70.0%", "Helper 1 (+0): 42.0%", "Helper 2 (−1): 46.0%", "Rina at +2"):
        assert row in reply.text


async def test_dino_odds_show_taking_and_the_cost_of_challenges(t):
    text = (await t.do(t.ann, "dino odds", difficulty="15", modifier="6", mishap=5)).text
    for row in (
        "Roll: 60.0%",
        "Take 5: 0.0%",
        "Take 10: 100.0%",
        "1 challenge (20): 35.0%",
        "Roll: 20.0%",
    ):
        assert row in text


async def test_figures_that_the_text_leaves_out_are_in_the_alt_text(t):
    reply = await t.do(t.ann, "rise odds", dv="10", modifier="2", helpers="+0, -1, +0, +0, +0")
    assert "Helper 2" not in reply.text
    assert "Helper 2 (−1) 46.0%" in reply.file.description


async def test_mello_odds_for_a_check(t):
    text = (await t.do(t.ann, "mello odds", target="9", modifier="2")).text
    assert "As it is: 58.3%" in text and "Burning 1 card: 72.2%" in text


async def test_peril_odds_show_each_grade_and_the_best_burn(t):
    peril = {"symbols": "☪☪⚔", "dice": 7, "start": "☪", "hand": "rot sword moon"}
    text = (await t.do(t.ann, "mello odds", **peril)).text
    for row in (
        "Critical pass: 11.6%",
        "Pass: 38.4%",
        "Failure: 44.1%",
        "Critical failure: 5.9%",
    ):
        assert row in text
    assert text.startswith("50.0% to pass, or 100.0% with a burn\n")
    assert "1 Moon: 66.5%\n1 Sword, 1 Moon: 100.0%\n" in text and "Rot" not in text


@pytest.mark.parametrize(
    ("symbols", "dice", "hand", "advice"),
    [
        ("sun", 3, "sun rot", "Best burn: 1 Sun. Burning more gains nothing."),
        ("sun moon", 3, "sun", "Best burn: 1 Sun. That is all you can burn."),
        ("sun", 1, "sun sun", "Best burn: 1 Sun. That is all you can burn."),
        (
            "sun",
            3,
            "sun sun",
            "Best burn: 1 Sun. Burning more gains nothing but a likelier critical pass.",
        ),
        ("sun", 3, "rot moon", "No burn helps you pass. Keep your cards."),
        ("3 suns", 2, "sun sun", "No burn helps you pass. Keep your cards."),
        ("sun", 0, "sun", "No burn helps: there is no die for a card to replace."),
    ],
)
async def test_the_best_burn_says_where_to_stop(t, symbols, dice, hand, advice):
    reply = await t.do(t.ann, "mello odds", symbols=symbols, dice=dice, hand=hand)
    assert reply.message.content.splitlines()[1] == advice


async def test_a_certain_pass_may_still_gain_from_a_burn(t):
    reply = await t.do(t.ann, "mello odds", symbols="sun", start="sun", dice=2, hand="sun")
    assert "No burn helps you pass, though one can make a critical pass" in reply.message.content


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("4", "No burn helps: it is certain already."),
        ("5", "Burning 1 card makes it certain. Burning more gains nothing."),
        ("14", "Burning 10 cards makes it certain. Burning more gains nothing."),
        ("15", "You must burn 1 card to have any chance."),
        ("45", "No burn helps: it is out of reach."),
    ],
)
async def test_a_skill_check_says_where_to_stop_burning(t, target, advice):
    reply = await t.do(t.ann, "mello odds", target=target, modifier="2")
    assert reply.message.content.splitlines()[1] == advice


async def test_odds_with_nothing_to_go_on_are_refused(t):
    assert "target" in (await t.do(t.ann, "mello odds")).refusal
    assert "Name the stat" in (await t.do(t.ann, "mello odds", symbols="sun")).refusal
    assert "dice: 4" in (await t.do(t.ann, "mello odds", symbols="sun", skill="Wits")).refusal


async def test_odds_agree_with_the_roll_that_follows(t):
    talk = {"skill": "Diplomacy", "difficulty": "20", "modifier": "0", "purpose": "the toll"}
    await t.do(t.ann, "dino check", skill="Jump", difficulty="0", modifier="0", style=True)
    await t.do(t.bo, "dino aid", 15, ally=t.ann, skill="Bluff", purpose="the toll")
    vague = await t.do(t.ann, "dino odds", skill="Diplomacy", difficulty="20")
    assert (
        "15.0%" in vague.message.content
        and "help only applies to a roll for “the toll”" in vague.text
    )
    odds = await t.do(t.ann, "dino odds", **talk)
    assert "25.0%" in odds.message.content and "+2 (aid), +2 (earlier Done With Style)" in odds.text
    assert "Chance was 25.0%" in (await t.do(t.ann, "dino check", 1, **talk)).text


async def test_odds_lead_with_a_5_that_would_be_taken(t):
    odds = await t.do(t.ann, "dino odds", difficulty="10", modifier="5")
    assert "**100.0%** to succeed, by taking 5" in odds.message.content


async def test_more_helpers_add_nothing_to_help_that_waits(t):
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Climb", dv="10")
    odds = await t.do(t.ann, "rise odds", skill="Climb", dv="10", modifier="0", helpers="+9")
    assert odds.text.count("30.0%") == 3 and "50.0%" not in odds.text


async def test_mello_odds_take_a_bonus(t):
    peril = {"symbols": "☪☪⚔", "dice": 5, "start": "☪"}
    assert "50.0%" in (await t.do(t.ann, "mello odds", **peril, bonus="+2")).message.content
    assert "2d6 +3" in (await t.do(t.ann, "mello odds", target="9", modifier="1", bonus="2")).text


@pytest.mark.parametrize("seed", range(12))
async def test_in_any_situation_the_odds_are_the_chance_on_the_roll_that_follows(t, seed):
    pick = random.Random(seed)
    game = ("rise", "dino", "mello")[seed % 3]
    skill = pick.choice(
        {"rise": ["Climb"], "dino": ["Attack", "Will", "Perform"], "mello": ["Wits"]}[game]
    )
    t.any_dice(seed)
    await t.seat(game, ann=f"Rina: {skill} {pick.randint(3, 6)}, Spirit 3")
    await t.do(t.gm, "table rules", full_rules=True, game=game)
    for name in "ABC":
        effect = {"value": str(pick.randint(-1, 2)), "on": pick.choice((skill, "all", "Stealth"))}
        await t.do(t.ann, "effect add", name=name, **effect, until="next roll")
    await t.do(t.ann, "counter", name="Fatigue", value=str(pick.randint(0, 6)))
    await t.do(t.ann, "counter", name="Explosions", value=str(pick.randint(1, 3)))
    terms = {"rise": {"dv": "9"}, "dino": {"difficulty": "22"}, "mello": {"symbols": "sun wyld"}}[
        game
    ]
    odds = await t.do(t.ann, f"{game} odds", skill=skill, **terms)
    if game == "mello":
        roll = await t.do(t.ann, "mello peril", stat=skill, **terms)
    else:
        roll = await t.do(t.ann, f"{game} check", skill=skill, **terms)
    assert f"Chance was {odds.message.content.split('**')[1]}" in roll.text
