"""`/r`: any roll from one line."""

import random

import pytest

from tests.support.reference import command_tree, leaves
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
    for text in ("climb 10 for the sea wall", "climb 10 the sea wall", "climb the sea wall, 10"):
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
        assert (await r(t, text)).buttons[0] == "In RPGmello"
    asked = await r(t, "sword dance")
    assert "Rolled 7" in (await t.press(t.ann, asked, "Roll “sword dance” as a skill", 7)).text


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
    assert await game_of("stealth 9") == "dino"  # whatever others roll
    await r(t, "mello stealth 9")
    assert await game_of("stealth 9") == "mello"  # her own latest
    await t.do(t.gm, "table rules", game="rise")
    assert await game_of("stealth 9") == "rise"
    assert await game_of("Dino stealth 9") == "dino"
    assert await game_of("stealth 9") == "rise"


async def test_buttons_ask_for_a_game_that_nothing_tells(t):
    await seated(t, "rise", "dino")
    t.channel = t.guild.create_text_channel("new")
    question = await r(t, "stealth 9 for the gate")
    assert question.question and question.buttons[:4] == [
        "Rise",
        "Dino-Pirates",
        "RPGmello",
        "Fifth (d20)",
    ]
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
    "rise climb 10; swim 5": "Climb +4 vs DV 10; Swim +0 (not on a sheet) vs DV 5",
    "dino search 20 take 10": "Search +6 vs Difficulty 20 (taking 10)",
    "mello wits moon sword burn moon": "Wits peril, 4 dice for 1 Moon, 1 Sword (burning 1 Moon)",
    "rise climb v 10 (+2 rope) the wall": "Climb +4 +2 rope vs DV 10, for “the wall”",
    "rise climb the wall (DC 10)": "Climb +4 vs DV 10, for “the wall”",
    "rise climb the wall dc=10.": "Climb +4 vs DV 10, for “the wall”",
    "rise climb 5+2 the wall -1": "Climb +4 −1 bonus vs DV 7, for “the wall”",
    "rise climb 10 purpose: wall": "Climb +4 vs DV 10, for “wall”",
    "dino search 20 for a secret door": "Search +6 vs Difficulty 20, for “a secret door”",
    "mello wits moon for luck": "Wits peril, 4 dice for 1 Moon, for “luck”",
    "/r text: Rise: climb 10": "Climb +4 vs DV 10",
    "Dino-Pirates search 20": "Search +6 vs Difficulty 20",
    "rpgmello stealth 9": "Stealth +2 vs target 9",
    "2d6+3 fire": "Roll 2d6+3, for “fire”",
    "climb": "I will ask which game this is for",
}


async def test_the_first_suggestion_shows_how_the_line_is_read(t):
    await seated(t, *SHEETS)
    t.channel = t.guild.create_text_channel("new")
    for text, expected in READINGS.items():
        assert await reading(t, text) == f"[{expected}]"
    assert (await reading(t, "rise climb 10 12")).startswith(
        "[I will ask: I didn't understand “12”"
    )
    assert (await reading(t, "rise climb 30 ft")).startswith("[I will ask: ")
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


NOT_ROLLED = {
    "rise climb 10 12": "“12”",
    "rise climb 10 hard": "“hard”",
    "rise climb 10.5": "“10.5”",
    "rise climb 10 +1d4": "“+1d4”",
    "rise climb dv": "“dv”",
    "rise climb take 10": "“take 10”",
    "rise climb 10 with advantage": "has no advantage",
    "rise climb 10 for": "“for”",
    "rise climb 10 bonus 2": "“bonus 2”",
    "rise climb 10 private": "/hidden",
    "rise climb 10 exert": "press Exert",
    "rise climb 10 odds": "/odds",
    "rise climb 10 character: Borin": "“Borin”",
    "rise climb everyone": "/call",
    "dino climb -rr 3": "“-rr 3”",
    "dino climb 18 --adv": "has no advantage",
    "dino stealth dis": "has no advantage",
    "dino climb 18 shaken": "/effect add name: Shaken",
    "rise climb desperate exertion dv 14": "press Exert",
    "rise climb untrained dv 5": "mod 0",
    "mello athletics 8 boosted": "press Boost",
    "dino climb 18 reroll": "press Conviction",
    "dino search hard": "“hard”",
    "dino search take 7": "take 5, 10 or 20",
    "dino ability=str": "“ability=",
    "dino help": "“help”",
    "mello wits moon burn": "burn”",
    "mello athletics vs Guard": "RPGmello has no contests",
    "mello party check body 3 swords 2 shields": "/mello party",
}


async def test_what_may_be_a_rule_is_named_in_private_and_nothing_is_rolled(t):
    await seated(t, *SHEETS)
    for text, said in NOT_ROLLED.items():
        reply = await r(t, text)
        assert reply.private and said in reply.text, text
    assert await t.records() == []


async def test_an_answer_keeps_to_the_game_that_the_line_was_read_in(t):
    await seated(t, "dino")
    asked = await r(t, "search 20 secret door")
    await t.do(t.gm, "table rules", game="rise")
    card = await t.press(t.ann, asked, "Roll without it", 14)
    assert "Search 20 vs 20" in card.text and "secret door" in card.text


async def test_the_games_own_example_sets_off_the_bomb(t):
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Disable Device +5")
    card = await r(t, "disable device 15 +5 challenge mishap 10", 5)
    assert "10 vs 20 · Failure, with a mishap" in card.text


async def test_a_speciality_on_the_sheet_is_found_by_its_skills_start(t):
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Knowledge (arcana) 8, Int 1")
    assert "8 (Knowledge (arcana), sheet)" in (await r(t, "know arcana 15", 9)).text


async def test_a_reading_that_was_half_deleted_is_still_taken_off(t):
    await seated(t, "rise")
    assert "Climb 13 vs 20" in (await r(t, "climb 20 ➜ [Climb +4 vs D", 9)).text


async def test_as_rolls_for_another_character(t):
    await t.do(t.ann, "sheet set", game="rise", name="Vic", values="Climb -3, Fast Talk 2")
    await seated(t, "rise")
    assert "Vic · Climb 6 vs 10" in (await r(t, "climb 10 as Vic", 9)).text
    assert "Vic · Fast Talk" in (await r(t, "fast talk as vic", 9)).text
    assert "Only the GM" in (await t.do(t.bo, "r", text="climb as Rina")).refusal
    assert "Guard · Climb" in (await t.do(t.gm, "r", 9, text="climb character: Guard mod 3")).text


async def test_help_goes_to_the_allys_latest_failed_or_called_check(t):
    await seated(t, "rise")
    await t.do(t.bo, "sheet set", game="rise", name="Kael", values="Climb 1, Swim 2")
    assert "Add the skill" in (await r(t, "help Kael")).refusal
    await t.do(t.bo, "r", 1, text="climb 10 for the wall")
    card = await r(t, "help kael", 1)
    assert "Rina helps Kael · Climb 5 vs 5" in card.text and "the wall" in card.text
    await t.do(t.gm, "r", text="swim 12 who: Kael")
    assert "Rina helps Kael · Swim 7 vs 7" in (await r(t, f"aid {t.bo.mention}", 7)).text


async def test_vs_someone_starts_a_contest(t):
    await seated(t, "rise")
    await t.do(t.bo, "sheet set", game="rise", name="Kael", values="Climb 1")
    contest = await r(t, "stealth vs the guard", 5)
    assert "Stealth against Awareness" in contest.text and "Oppose" in contest.buttons
    asked = await r(t, "climb vs Kael")
    race = await t.press(t.ann, asked, "They roll Climb", 5)
    assert "Contest: Climb ·" in race.text and t.pinged(race) == {t.bo.id}


async def test_everyone_from_a_gm_is_a_call(t):
    await seated(t, "rise")
    call = await t.do(t.gm, "r", text="rise climb 10 +1 rope everyone for the wall")
    assert "Roll Climb vs DV 10 (Hard) · the wall" in call.text and t.pinged(call) == {t.ann.id}
    assert "modifier “3”" in (await t.do(t.gm, "r", text="climb everyone mod 3")).refusal


async def test_a_stat_answers_a_party_check_and_its_dice_are_symbol_dice(t):
    await seated(t, "mello")
    assert "Rolled ⚔️ ⚔️" in (await r(t, "fight dice 2", "sword sword")).text
    for stat in ({"stat": "Body"}, {}):
        party = await t.do(t.gm, "mello party", symbols="sun", who="Rina", **stat)
        await r(t, "body", "sun rot rot")
        assert "· Pass" in party.text


async def test_symbols_that_are_said_twice_count_once(t):
    await seated(t, "mello")
    peril = await r(t, "wits two Moons and one Sword ( ☪ ☪ ⚔ )", "moon rot sword moon")
    assert "3 of 3 matched" in peril.text
    differing = await t.do(t.ann, "mello peril", stat="Wits", symbols="two moons (☪)")
    assert "don't match" in differing.refusal


async def test_a_number_that_is_never_rolled_is_offered_to_its_counter(t):
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="hp 22")
    asked = await r(t, "hp -5")
    assert "17/22" in (await t.press(t.ann, asked, "Change hp: -5")).text
    assert await t.records() == []


# Saved rolls


async def save(t, text, name):
    return await t.do(t.ann, "r", text=text, save=name)


async def test_a_saved_roll_rolls_nothing_until_it_is_named_and_takes_more_words(t):
    await seated(t, "dino")
    assert (await save(t, "1d6+search", "Big axe")).private and await t.records() == []
    await save(t, "attack +1 damage +2", "axe")
    await t.restart()
    assert "1d6+6[Search]+2 · Rolled 11" in (await r(t, "big axe +2", 3)).text.replace("\\", "")
    hit = await r(t, "axe 14", 13)
    assert "Attack 14 vs 14" in hit.text and "save against 17" in hit.text
    assert "goblin 2" in (await r(t, 'axe "goblin 2"', 13)).text
    assert "Damage" not in (await r(t, "axe 14", 2)).text
    assert (await t.suggest(t.ann, "r", "text", "ax"))[1]["value"] == "axe"
    panel = await t.do(t.ann, "me")
    assert "Rolled 9" in (await t.pick(t.ann, panel, "Big axe: 1d6+search", 3)).text


@pytest.mark.parametrize("name", ["Climb", "take", "dc", "d6", "secret", "rise", "+2"])
async def test_a_name_that_means_something_is_refused(t, name):
    await seated(t, "dino")
    refusal = (await save(t, "2d6", name)).refusal
    assert ("is a skill" if name == "Climb" else "is a keyword") in refusal


async def test_a_saved_roll_is_readable_calls_no_other_and_gives_back_what_it_replaces(t):
    await seated(t, "dino")
    assert "“-rr 2”" in (await save(t, "search -rr 2", "look")).question
    await save(t, "2d6", "axe")
    assert "can't include another" in (await save(t, "axe +1", "chop")).refusal
    assert "It was `2d6`" in (await save(t, "2d8", "AXE")).text


async def test_a_character_has_at_most_25(t):
    await seated(t, "dino")
    for number in range(25):
        await save(t, "2d6", f"blade {number}")
    assert "at most 25" in (await save(t, "2d6", "axe")).refusal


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


# By its name in the full command, each option's values, with the game's own words for each.
SHARED = {
    "modifier": {"3": ["mod 3", "modifier: +3"]},
    "bonus": {"+1 old rope": ["+1 old rope"], "+2 luck, -1 dark": ["+2 luck -1 dark"]},
    "purpose": {"the sea wall": ["for the sea wall", '"the sea wall"', "purpose: the sea wall"]},
    "character": {"Rina": ["as Rina", "character:Rina"]},
}
TIME = {"10 min": ["time: 10 min", "time 10 min"]}
SPELLINGS = {
    "rise check": SHARED
    | {
        "skill": {"Climb": ["climb"], "Sleight of Hand": ["sleight of hand"]},
        "dv": {"12": ["dv 12", "dc=12", "vs 12"], "very hard": ["vs very hard", "dv: very hard"]},
        "kind": {"information": ["kind: information"]},
        "free_action": {True: ["free action", "as a free action", "free_action: true"]},
        "time": TIME,
    },
    "dino check": SHARED
    | {
        "skill": {"Search": ["search"], "Sense Motive": ["sense motive"]},
        "difficulty": {"15": ["dc 15", "-dc 15", "difficulty: 15"]},
        "take": {"10": ["take 10", "taking 10", "take ten"], "roll": ["take: roll"]},
        "other_challenges": {1: ["with a challenge", "+5 challenge"], 2: ["2 challenges"]},
        "fast": {1: ["fast 1", "fast: 1", "fast task"]},
        "style": {True: ["with style", "done with style", "style: yes"]},
        "mishap": {5: ["mishap 5"]},
        "time": TIME,
        "stunt": {"Stealth": ["stunt stealth", "stunt: stealth"]},
        "stunt_modifier": {"6": ["stunt_modifier: +6"]},
    },
    "mello check": SHARED
    | {
        "skill": {"Stealth": ["stealth"]},
        "target": {"9": ["target 9", "vs 9"]},
        "burn": {2: ["burn 2", "burning 2 cards"]},
    },
    "mello peril": {name: SHARED[name] for name in ("bonus", "purpose", "character")}
    | {
        "stat": {"Wits": ["wits", "stat: wits"]},
        "symbols": {"moon moon sun": ["vs 2 moons 1 sun", "symbols: 🌙🌙☀️"]},
        "dice": {5: ["dice 5", "dice: 5"]},
        "burn": {"moon": ["burn moon"]},
        "start": {"sun": ["start sun"]},
        "explode": {2: ["explode 2"]},
    },
}


async def test_every_option_of_every_check_has_a_spelling():
    commands = dict(leaves(await command_tree()))
    for command, spellings in SPELLINGS.items():
        assert {option["name"] for option in commands[command]["options"]} == spellings.keys()


def generated_check(chance, command):
    """The same check as a line, with its parts in any order, and as the command's options."""
    options, pieces = {}, []
    for name, values in SPELLINGS[command].items():
        if name in ("skill", "stat", "symbols") or chance.random() < 0.5:
            if name == "stunt_modifier" and "stunt" not in options:
                continue
            options[name] = chance.choice(list(values))
            pieces.append(chance.choice(values[options[name]]))
    chance.shuffle(pieces)
    return " ".join(pieces), options


@pytest.mark.parametrize("command", SPELLINGS)
async def test_generated_checks_give_the_same_record_as_the_full_command(t, command):
    game = command.split()[0]
    other = another_table(t)
    await seated(t, game)
    await seated(other, game)
    chance = random.Random(command)
    for seed in range(40):
        line, options = generated_check(chance, command)
        t.any_dice(seed)
        short = await r(t, line)
        t.any_dice(seed)
        full = await other.do(other.ann, command, **options)
        assert (short.text, short.buttons) == (full.text, full.buttons), line

    unlike = dict.fromkeys(("id", "at", "user_id"))
    records = [record | unlike for record in await t.records()]
    assert records == [record | unlike for record in await other.records()] and len(records) >= 15


async def test_a_dm_says_that_a_servers_sheets_stay_there(t):
    await seated(t, "rise")
    assert "only work in the server" in (await t.dm(t.ann, "r", 9, text="rise climb 10")).text


@pytest.mark.parametrize(
    ("game", "text", "answer", "same_as"),
    [
        ("mello", "peril body sword shield", None, "body sword shield"),
        ("mello", "body peril sword shield", None, "body sword shield"),
        ("mello", "wits dice", None, "wits dice 4"),
        ("mello", "stealth 2 moons", None, "stealth moon moon"),
        ("mello", "stealth wild boar", "Symbols: wild", 'stealth symbols: wyld, "boar"'),
        ("rise", "swim diff 10", None, "swim 10"),
        ("rise", "stealth-2", "stealth -2", "stealth -2"),
        ("rise", "sneak past the dogs", "Stealth", "stealth past the dogs"),
        ("dino", "spot", "Notice", "notice"),
        ("dino", "reflex 12 half damage", "Roll without it", 'reflex 12 "half damage"'),
    ],
)
async def test_a_line_as_players_type_it_rolls_what_its_plain_form_does(
    t, game, text, answer, same_as
):
    await seated(t, game)
    t.any_dice()
    reply = await r(t, text)
    if answer:
        assert await t.records() == []
        await t.press(t.ann, reply, answer)
    await t.do(t.gm, "table scene")
    await r(t, same_as)
    typed, plain = await t.records()
    terms = ("kind", "skill", "difficulty", "symbols", "purpose", "modifier", "bonus")
    assert [typed.get(term) for term in terms] == [plain.get(term) for term in terms]


async def test_the_word_peril_makes_a_peril(t):
    await seated(t, "mello")
    t.any_dice()
    assert "2d6" in (await r(t, "wits")).text
    assert "2d6" not in (await r(t, "wits peril")).text


async def test_a_change_before_a_kept_number_is_not_rolled(t):
    await seated(t, "dino")
    await t.do(t.ann, "sheet set", game="dino", name="Rina", values="hp 20")
    changed = await t.press(t.ann, await r(t, "-5 hp"), "Change hp: -5")
    assert "15" in changed.text and await t.records() == []


async def test_a_saved_roll_is_found_after_a_number_or_the_word_roll(t):
    await seated(t, "dino")
    await t.do(t.ann, "r", text="attack damage +2", save="axe")
    for text in ("axe 14", "14 axe", "roll axe 14"):
        assert await reading(t, text) == await reading(t, "axe 14")
    assert "14" in await reading(t, "14 axe")


@pytest.mark.parametrize(
    ("game", "text", "same_as"),
    [
        ("mello", "body peril: sword, sword, wyld", "body sword sword wyld"),
        ("mello", "wits need moon moon sun", "wits moon moon sun"),
        ("mello", "4 symbol dice", "4 dice"),
        ("rise", "6x 4d6kh3", "6#4d6kh3"),
    ],
)
async def test_everyday_wordings_are_read_as_meant(t, game, text, same_as):
    await seated(t, game)
    read = await reading(t, text)
    assert read == await reading(t, same_as) and "I will ask" not in read and "⚠️" not in read


@pytest.mark.parametrize(
    ("game", "name", "text", "left"),
    [("rise", "HP", "took 4 damage", "HP 1/9"), ("mello", "Health", "heal 1", "Health 6/9")],
)
async def test_words_of_harm_or_healing_act_at_once(t, game, name, text, left):
    await t.seat(game, ann=f"Rina: {name} 9")
    await t.do(t.ann, "counter", name=name, value="5")
    assert left in (await r(t, text)).text


async def test_another_games_word_for_health_leads_to_this_games(t):
    await t.seat("mello", ann="Rina: Health 5")
    asked = await r(t, "hp -2")
    await t.press(t.ann, asked, asked.buttons[0])
    assert asked.buttons[0] == "Health"
    assert "Health 3/5" in (await t.press(t.ann, asked, "Health")).text


async def test_a_bonus_that_repeats_the_sheets_number_is_pointed_out(t):
    await t.seat(ann="Rina: Climb +4")
    for answer, total in (("A bonus on top of that", 13), ("My number, in place of that", 9)):
        asked = await r(t, "climb+4 dv1")
        assert f"Climb {total} vs 1" in (await t.press(t.ann, asked, answer, 5)).text
    assert "on top of" not in (await r(t, "climb +4 rope dv10", 5)).text


@pytest.mark.storage
async def test_a_refused_roll_leaves_those_around_it_standing(t):
    await t.seat(ann="Rina: Climb +4")
    reply = await t.do(t.ann, "r", 2, 3, text="climb 10; help Rina; swim 5")
    assert "I have not rolled" in reply.text
    assert [record["skill"] for record in await t.records()] == ["Climb", "Swim"]
