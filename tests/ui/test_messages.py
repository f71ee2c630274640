"""What each message says at a glance, and which buttons it keeps."""

import re

import pytest

from tests.support.table import text_of

CLIMB = {"skill": "Climb", "dv": "10"}
OTHER_GAMES_WORDS = {
    "rise": "pressure|stunt|mishap|conviction|explo|peril|dino|mello",
    "dino": r"\bDV\b|fatigue|free action|explo|peril|\brise\b|mello",
    "mello": r"\bDV\b|fatigue|free action|pressure|stunt|mishap|conviction|helper|\brise\b|dino",
}


@pytest.fixture
async def rise(t):
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1", cy="Sable: Climb 0")


async def void_last(t):
    await t.do(t.gm, "log void", entry=(await t.records())[-1]["id"])


async def test_a_plain_check_is_a_line_and_its_working(t, rise):
    check = await t.do(t.ann, "rise check", 7, **CLIMB, purpose="the wall")
    assert check.message.content == "✅ **Rina** · Climb 11 vs 10 · **Success**"
    [embed] = check.message.embeds
    assert embed.title is None and len(embed.description.splitlines()) == 2
    assert check.text.count("Success") == 1


async def test_a_call_says_what_to_roll_and_follows_each_latest_result(t, rise):
    call = await t.do(t.gm, "rise call", **CLIMB, purpose="the cliff", who="everyone")
    assert call.text.startswith("🎲 Roll Climb vs DV 10 (Hard) · the cliff · 0 of 3 rolled")
    failed = await t.press(t.ann, call, "Roll", 1)
    retry = await t.press(t.ann, failed, "Try again", 2)
    await t.press(t.ann, retry, "Exert", 9)
    assert "✅ Rina · 15 vs 10 · Success · attempt 2" in call.text and "❌" not in call.text
    await t.press(t.bo, call, "Roll", 9)
    ending = await t.press(t.cy, call, "Roll", 1)
    assert "Rina and Kael passed; Sable failed." in ending.text


async def test_a_calls_row_goes_back_when_a_retry_is_voided(t, rise):
    call = await t.do(t.gm, "rise call", **CLIMB, purpose="the cliff", who="Rina")
    await t.press(t.ann, call, "Roll", 1)
    await t.do(t.ann, "r", 2, text="climb 10 for the cliff")
    await t.do(t.ann, "r", 9, text="climb 10 for the cliff")
    assert "Rina · 13 vs 10 · Success · attempt 3" in call.text
    await void_last(t)
    assert "Rina · 6 vs 10 · Failure · attempt 2" in call.text


async def test_the_end_of_a_blind_call_names_nobody(t, rise):
    call = await t.do(t.gm, "rise call", **CLIMB, who="Rina", visibility="blind")
    assert not re.search("passed|failed", (await t.press(t.ann, call, "Roll", 9)).text)


async def test_the_end_of_a_contest_says_who_beat_whom(t, rise):
    sides = {"side": "Imp +0, Hag +0", "who": "Ox +0, Elk +0, Yak +0"}
    contest = await t.do(
        t.gm, "rise opposed", 10, 5, 1, 2, 8, skill="Stealth", versus="Awareness", **sides
    )
    assert "Imp beat everyone; Hag beat Ox and Elk, but lost to Yak" in text_of(contest.message)


async def test_an_open_contest_says_once_that_totals_are_covered(t, rise):
    sides = {"side": "Rina", "who": "Ox +0, Elk +0"}
    contest = await t.do(t.gm, "rise opposed", 1, 2, skill="Climb", versus="Climb", **sides)
    assert contest.text.count("hidden") == 1 and contest.text.count(" · rolled") == 2


async def test_a_helper_is_told_what_helping_takes(t, rise):
    failed = await t.do(t.ann, "rise check", 1, **CLIMB)
    assert "Helping takes as long as the task." in (await t.press(t.bo, failed, "Help", 9)).text


async def test_a_perils_odds_count_dice_and_not_a_bonus(t):
    await t.seat("mello", ann="Sana: Wits 5")
    odds = await t.do(t.ann, "mello odds", symbols="moon", skill="Wits")
    assert "Sana with 5 dice (Wits, sheet)." in odds.text


async def test_a_peril_shows_its_symbols_in_order_above_its_dice(t):
    cards = {"burn": "sun", "start": "shield", "explode": 1}
    peril = await t.do(
        t.ann, "mello peril", "wyld 🔄 moon", stat="Wits", symbols="sword 🌀 sun", dice=3, **cards
    )
    assert "Wits peril, 2 of 3 matched" in peril.message.content
    rows = "Need ⚔️ 🌀 ☀️ · Missing ⚔️\nRolled ☘️ 🌀 · Bonus 🌙 · Burned ☀️ · Start 🛡️"
    assert rows in peril.text and "🔄" not in peril.text


async def test_a_party_check_ends_by_naming_those_who_share_its_grade(t):
    await t.seat("mello", ann="Sana: Body 1", bo="Brun: Body 1")
    party = await t.do(t.gm, "mello party", symbols="sun moon", stat="Body", who="everyone")
    line = await t.do(t.ann, "mello contribute", "sun")
    assert not line.private and line.text.endswith("Still needed: 🌙")
    assert "Pass, for Sana and Brun" in (await t.press(t.bo, party, "Roll", "moon")).text


async def test_a_party_check_that_is_open_to_all_says_how_it_ends(t):
    await t.seat("mello", ann="Sana: Body 1")
    party = await t.do(t.gm, "mello party", symbols="sun", stat="Body")
    await t.press(t.ann, party, "Roll", "sun")
    assert (
        "Every symbol is matched.\nWhen everyone has rolled, "
        "press Close to see how well the party did." in party.text
    )
    await t.press(t.gm, party, "Close")
    assert "Pass" in party.text and "Close" not in party.text


async def test_a_hopeless_check_gives_the_best_total(t, rise):
    check = await t.do(t.ann, "r", 7, text="climb 20")
    assert "the best total is 14" in check.text and "Chance" not in check.text


@pytest.mark.parametrize("take", ["5", "10", "20"])
async def test_trying_again_after_a_taken_number_rolls(t, take):
    search = {"skill": "Search", "modifier": "0", "difficulty": "21", "take": take}
    failed = await t.do(t.ann, "dino check", **search)
    assert "12 (d20)" in (await t.press(t.ann, failed, "Try again", 12)).text


async def test_dead_buttons_go_when_one_is_pressed_and_come_back_after_a_void(t, rise):
    first = await t.do(t.ann, "rise check", 1, **CLIMB)
    offered = first.buttons
    second = await t.press(t.ann, first, "Try again", 2)
    assert first.buttons == second.buttons == offered
    assert "rolled since" in await t.press_dead(t.ann, first, "Exert")
    assert first.buttons == []
    await void_last(t)
    assert first.buttons == offered and second.buttons == []
    await t.do(t.ann, "r", 1, text="swim 5")
    await t.press_dead(t.ann, first, "Exert")
    assert first.buttons == ["Try again", "Help"]


async def test_a_button_stays_if_it_refuses_only_its_presser(t, rise):
    failed = await t.do(t.ann, "rise check", 1, **CLIMB)
    assert "Rina's check" in (await t.press(t.bo, failed, "Exert")).refusal
    assert "Exert" in failed.buttons


async def test_a_contests_button_goes_once_no_entrant_can_use_it(t, rise):
    contest = await t.do(t.ann, "rise opposed", 1, skill="Climb", who="Kael")
    await t.press(t.bo, contest, "Roll", 9)
    await t.do(t.ann, "r", 1, text="climb")
    assert (await t.press(t.ann, contest, "Correct")).refusal and "Correct" in contest.buttons
    await t.do(t.bo, "r", 1, text="climb")
    assert await t.press_dead(t.ann, contest, "Correct")


async def test_a_dead_button_on_any_other_message_goes_too(t, rise):
    look = await t.do(t.ann, "r", 1, text="awareness 5 for the door")
    plea = await t.fill(t.ann, look, "New information", reason="A torch")
    await t.do(t.gm, "table scene")
    assert "scene that has ended" in await t.press_dead(t.gm, plea, "Allow")
    assert plea.buttons == ["Deny"] and "A torch" in plea.text


async def test_the_log_marks_scenes_cancelled_rolls_and_secrets(t, rise):
    contest = await t.do(t.ann, "rise opposed", 1, skill="Climb", who="Kael")
    await t.press(t.gm, await t.press(t.gm, contest, "Close"), "Cancel the contest")
    await t.do(t.gm, "table scene", name="The docks")
    call = await t.do(t.gm, "rise call", **CLIMB, visibility="blind")
    await t.press(t.ann, call, "Roll", 1)
    for_the_gm, for_a_player = [(await t.do(one, "log show")).text for one in (t.gm, t.bo)]
    order = "Scene 2: The docks.*🔒 blind.*Scene 1.*the contest was cancelled"
    assert re.search(order, for_the_gm, re.DOTALL)
    assert "Scene 2: The docks" in for_a_player and "🔒 blind" not in for_a_player


@pytest.mark.parametrize("game", OTHER_GAMES_WORDS)
async def test_a_table_hears_nothing_of_other_games(t, game):
    t.any_dice()
    replies = [await t.do(t.gm, "table rules", game=game), await t.do(t.gm, "table gm")]
    replies.append(await t.do(t.ann, "sheet show"))
    await t.do(t.ann, "sheet set", game=game, name="Rina", values="Stealth 2")
    for text in ("stealth 9", "stealth 9 9", "+"):
        replies.append(await t.do(t.ann, "r", text=text))
    for command in ("me", "sheet show", "table show", "table rules", "log show"):
        replies.append(await t.do(t.ann, command))
    replies += [await t.do(t.gm, command) for command in ("table round", "table scene")]
    replies.append(await t.do(t.gm, "table rest", length="long"))
    replies.append(await t.do(t.ann, "effect add", name="Luck"))
    for reply in replies:
        assert reply.message.content
        assert not re.search(OTHER_GAMES_WORDS[game], reply.text, re.IGNORECASE), reply.text
        assert not re.search(r"awaited|\bleave\b|slots|on its terms", reply.text)


async def test_help_starts_with_the_short_commands_in_the_tables_game(t):
    await t.do(t.gm, "table rules", game="mello")
    page = (await t.do(t.ann, "help")).text
    assert re.findall(r"`/(\w+)", page)[:4] == ["r", "r", "r", "me"]
    assert "/r text: wits moon" in page and "Topics: start, mello" in page and "Rise" not in page
