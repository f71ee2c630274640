"""`/call`, `/hidden` and `/odds` give what each game's own commands give."""

import pytest

from tests.support.games import play
from tests.support.sight import another_table
from tests.support.table import text_of

SHEETS = {"rise": "Climb +4", "dino": "Climb +4", "mello": "Wits 3"}
TERMS = [
    (
        "rise",
        "climb hard +1 for the wall",
        {"skill": "Climb", "dv": "Hard", "bonus": "+1", "purpose": "the wall"},
    ),
    ("dino", "climb 15", {"skill": "Climb", "difficulty": "15"}),
    ("mello", "wits 9", {"skill": "Wits", "target": "9"}),
    ("mello", "wits moon sword", {"skill": "Wits", "symbols": "moon sword"}),
]
ONLY_IN_CALLS = [
    (
        "dino",
        "climb 15 under pressure mishap 5",
        {"skill": "Climb", "difficulty": "15", "pressure": True, "mishap": 5},
    ),
    (
        "rise",
        "climb 5 free action time 10 min",
        {"skill": "Climb", "dv": "5", "free_action": True, "time": "10 min"},
    ),
]


@pytest.mark.parametrize(
    ("verb", "game", "line", "options"),
    [
        *((verb, *terms) for verb in ("call", "hidden", "odds") for terms in TERMS),
        *(("call", *terms) for terms in ONLY_IN_CALLS),
    ],
)
async def test_it_is_the_games_own_command(t, verb, game, line, options):
    seen = []
    for table, name, typed in (
        (t, verb, {"check": line}),
        (another_table(t), f"{game} {verb}", options),
    ):
        table.any_dice()
        await table.seat(game, ann=f"Rina: {SHEETS[game]}")
        reply = await table.do(table.ann if verb == "odds" else table.gm, name, **typed)
        seen.append((reply.text, reply.buttons, reply.private))
    assert seen[0] == seen[1] and "🚫" not in seen[0][0]


async def test_a_call_takes_who_from_its_line_and_its_option(t):
    await t.seat("rise", ann="Rina: Climb +4", bo="Kael: Climb +1", cy="Mo: Climb +1")
    call = await t.do(t.gm, "call", check="Rina climb 10", who="Kael", visibility="blind")
    assert t.pinged(call) == {t.ann.id, t.bo.id} and "10" not in call.text


async def test_a_line_in_doubt_is_asked_about_in_private_and_keeps_its_options(t):
    await t.seat("rise", ann="Rina: Climb +4")
    asked = await t.do(t.gm, "call", check="climb 10 30 ft", visibility="secret-difficulty")
    call = await t.press(t.gm, asked, "Roll without it")
    assert "The difficulty is secret" in text_of(t.latest()) and "DV 10" not in call.text


async def test_what_only_a_roller_chooses_is_refused(t):
    await t.seat("dino", ann="Rina: Climb +4")
    assert "can't use the take" in (await t.do(t.gm, "call", check="climb 15 take 10")).refusal
    assert "Add the difficulty" in (await t.do(t.ann, "odds", check="climb")).refusal
    assert "Only the GM" in (await t.do(t.ann, "hidden", check="climb 15")).refusal


async def test_it_asks_which_game_when_nothing_tells(t):
    asked = await t.do(t.ann, "odds", check="mod 5 dc 15")
    assert "55.0% to succeed" in (await t.press(t.ann, asked, "Fifth (d20)")).text


async def test_a_hidden_check_from_a_dm_knows_the_partys_own_skills(t):
    await play(t, None, "percentile", ann="Rina: Spot Hidden 60", bo="Kael: Spot Hidden 30")
    report = await t.dm(t.gm, "hidden", 25, 25, check="spot hidden hard", reveal="A wire.")
    assert "25 under 30" in report.text and "25 over 15" in report.text
    assert "A wire." in t.dms(t.ann)[0] and not t.dms(t.bo)


async def test_a_saved_hidden_check_runs_later(t):
    await play(t, None, "forged", ann="Rina: Survey 2")
    await t.do(t.gm, "hidden", check="survey", save="trap")
    assert "Partial success" in (await t.do(t.gm, "prep", 4, 1, name="trap")).text


async def test_a_check_is_read_back_as_it_is_typed(t):
    await t.seat("rise", ann="Rina: Climb +4")
    (first, *_) = await t.suggest(t.gm, "call", "check", "climb hard")
    assert first["name"] == "climb hard ➜ [climb vs DV 10]"


@pytest.mark.parametrize("word", ["blind", "blindly", "secret", "secret-difficulty"])
@pytest.mark.parametrize(
    ("command", "option", "who"), [("call", "check", ""), ("r", "text", "everyone, ")]
)
async def test_a_word_for_secrecy_in_a_call_offers_secrecy_first(t, word, command, option, who):
    await play(t, None, "fifth", ann="Rina: Wis 12")
    asked = await t.do(t.gm, command, **{option: f"{who}perception 17 {word}"})
    assert asked.private
    assert asked.buttons[:2] == ["Make it a blind call", "Keep the difficulty secret"]
    posted = await t.press(t.gm, asked, "Make it a blind call")
    assert "Perception" in posted.text
    assert "17" not in posted.text


@pytest.mark.parametrize(
    ("command", "line", "useless"),
    [
        ("odds", "2d6", "Roll 2d6"),
        ("call", "2d6", "Damage 2d6"),
        ("hidden", "insight vs Rina", "They roll Insight"),
        ("hidden", "insight 12 blind", "Make it a blind call"),
    ],
)
async def test_only_corrections_that_the_command_takes_are_offered(t, command, line, useless):
    await play(t, None, "fifth", ann="Rina: Wis 12")
    asked = await t.do(t.gm, command, check=line)
    assert "Edit" in asked.buttons
    assert useless not in asked.buttons


async def test_a_heros_skill_is_not_taken_for_a_games_key(t):
    await play(t, None, "percentile", ann="Rina: Fate 50%, Spot Hidden 60 %")
    call = await t.do(t.gm, "call", check="fate")
    assert "Roll Fate" in call.text
    assert "60" in (await t.do(t.ann, "r", 30, text="spot hidden")).text
