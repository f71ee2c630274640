"""`/game`: showing, adding, replacing and removing a server's own games."""

import asyncio

import discord
import pytest

from bot.play.core.context import Outbox
from bot.store.backup import back_up
from bot.store.engine import parse_url
from bot.store.erasing import Erasure
from tests.process.host import contents
from tests.support.fights import board_text, counter, next_turn, r, void
from tests.support.games import DEGREES, SIXES, add, offer, play
from tests.support.sight import another_table
from tests.support.table import Table

pytestmark = pytest.mark.storage
EASIER = DEGREES.replace("margin = 0", "margin = -5")


async def games(t, who=None):
    return [one["value"] for one in await t.suggest(who or t.ann, "sheet set", "game")]


async def remove(t, key="degrees"):
    return await t.press(t.gm, await t.do(t.gm, "game remove", name=key), "Remove")


async def test_a_gm_changes_a_starters_band_and_plays_it(t):
    await t.do(t.gm, "table gm")
    rules, file = (await t.do(t.gm, "game show", name="Moves")).messages
    assert "Partial success: 7 or more" in rules.embeds[0].description and rules.attachments
    text = (await file.attachments[0].read()).decode()
    asked = await offer(t, text.replace("margin = 7", "margin = 6"), filename="mine.txt")
    assert "Partial success: 6 or more" in asked.text and "Miss: 8.3%" in asked.text
    assert asked.private and "mymoves" not in await games(t)
    await t.press(t.gm, asked.messages[-1], "Add")
    assert "6 · Partial success" in (await r(t, t.ann, "mymoves dex 0", 3, 3)).text
    assert "6 · Miss" in (await r(t, t.ann, "moves dex 0", 3, 3)).text


async def test_pasted_text_with_a_mistake_comes_back_in_its_box(t):
    await t.do(t.gm, "table gm")
    typo = DEGREES.replace("outcomes", "outcome")
    refused = await t.submit(t.gm, await t.do(t.gm, "game add"), text=typo)
    assert "Did you mean outcomes?" in refused.question
    form = await t.press(t.gm, refused, "Paste a game file")
    assert form.boxes["text"]["value"] == typo
    asked = await t.submit(t.gm, form, text=DEGREES)
    await t.press(t.gm, asked.messages[-1], "Add")
    assert "degrees" in await games(t)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"degrees"', '"fifth"', "already uses “fifth”"),
        ('"degrees"', '"attack"', "already uses"),
        ('"degrees"', '"d20"', "already uses"),
        ('"Four degrees"', '"Rise"', "Choose a different name"),
        ('"Four degrees"', "“Four”", "curly quotes"),
        ("fight =", "#" * 17000 + "\nfight =", "16,384 bytes"),
    ],
    ids=lambda value: value[:12],
)
async def test_a_refused_file_changes_nothing(t, old, new, says):
    await t.do(t.gm, "table gm")
    before = await games(t)
    assert says in (await offer(t, DEGREES.replace(old, new))).refusal
    assert await games(t) == before


async def test_who_may_add_replace_and_remove(t):
    assert "Only a GM" in (await offer(t, DEGREES)).refusal
    await play(t, DEGREES, "degrees")
    await t.do(t.bo, "table gm", at=t.guild.create_text_channel("other"))
    assert "Only whoever added" in (await offer(t, EASIER, t.bo)).refusal
    assert "Only whoever added" in (await t.do(t.bo, "game remove", name="degrees")).refusal
    assert "is ready" in (await add(t, SIXES, t.bo)).text
    role = t.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    assert "is replaced" in (await add(t, EASIER, t.member("Max", roles=[role]), "Replace")).text
    assert "is removed" in (await remove(t)).text


async def test_a_server_has_at_most_ten(t):
    await t.do(t.gm, "table gm")
    files = [SIXES.replace("ixes", f"ixes{number}") for number in range(11)]
    for text in files[:10]:
        await add(t, text)
    assert "10 games" in (await offer(t, files[10])).refusal
    await remove(t, "sixes0")
    assert "is ready" in (await add(t, files[10])).text


async def test_another_server_never_sees_it(t):
    await play(t, DEGREES, "degrees")
    far = Table(t.env, t.url, t.dice)
    assert "degrees" not in await games(far)
    assert "no game called" in (await far.do(far.gm, "game show", name="degrees")).question
    await play(far, EASIER, "degrees")
    assert "Success" in (await r(far, far.ann, "climb mod 0 dc 15", 12)).text
    assert "Failure" in (await r(t, t.ann, "climb mod 0 dc 15", 12)).text


async def test_replacing_it_changes_no_open_call_and_no_roll(t):
    await play(t, DEGREES, "degrees", ann="Rina: Climb +0", bo="Kael: Climb +0", cy="Mo: Climb +0")
    await t.do(t.gm, "call", check="climb 15", save="wall")
    call = await t.do(t.gm, "call", check="climb 15")
    first = await t.press(t.ann, call, "Roll", 12)
    without_help = "\n".join(line for line in EASIER.splitlines() if not line.startswith("help"))
    await add(t, without_help, button="Replace")
    await t.restart()
    await t.fill(t.ann, first, "Correct", modifier="1")
    assert "13 vs 15 · Failure" in first.text
    assert "12 vs 15 · Failure" in (await r(t, t.bo, "climb", 12)).text
    await t.press(t.bo, call, "Help", 16)
    assert "13 vs 15 · Failure" in (await t.press(t.cy, call, "Roll", 12)).text
    again = await t.do(t.gm, "prep", name="wall")
    assert "12 vs 15 · Success" in (await t.press(t.ann, again, "Roll", 12)).text


async def test_a_saved_check_is_refused_once_its_difficulty_means_something_else(t):
    await play(t, DEGREES, "degrees", ann="Rina: Climb +0")
    await t.do(t.gm, "hidden", check="climb 15", save="wall")
    await add(t, SIXES.replace('"sixes"', '"degrees"'), button="Replace")
    assert "Save it again" in (await t.do(t.gm, "prep", name="wall")).refusal


async def start_a_fight(t):
    await play(t, DEGREES, "degrees", ann="Rina: Attack +5, Damage 1d6, AC 15, HP 20")
    values = "Attack +5, Damage 4, AC 12, HP 9"
    await t.do(t.gm, "sheet set", game="degrees", name="orc", values=values, npc=True)
    await t.do(t.gm, "fight", 15, 5, who="Rina, orc")
    await r(t, t.gm, "attack Rina as orc", 12)
    await r(t, t.gm, "damage 3 Rina")


@pytest.mark.parametrize("fight", ["", 'fight = { health = "Wounds" }'])
async def test_replacing_its_fight_rules_in_mid_fight_loses_nothing(t, fight):
    await start_a_fight(t)
    await add(t, DEGREES.partition("fight =")[0] + fight, button="Replace")
    assert "Turn: orc" in (await next_turn(t)).text and "Rina" in (await t.do(t.ann, "me")).text
    await void(t, -2)
    assert await counter(t, "HP", "Rina") == "HP 17/20"
    assert (await r(t, t.ann, "attack orc")).private


async def test_a_removed_games_call_and_fight_can_be_finished_and_its_sheets_open(t):
    await start_a_fight(t)
    call = await t.do(t.gm, "call", check="attack 10")
    await remove(t)
    await t.restart()
    assert "Success" in (await t.press(t.ann, call, "Roll", 9)).text
    assert "orc loses 5 HP" in (await r(t, t.ann, "attack orc", 9, 5)).text
    assert "orc · hurt" in board_text(t)
    await t.press(t.gm, await t.press(t.gm, await next_turn(t), "End"), "End the fight")
    assert "degrees" not in await games(t)
    assert "Four degrees" in (await t.do(t.ann, "sheet show", name="Rina")).text
    assert {row["game"] for row in await t.records()} == {"degrees"}
    assert "Which game" in (await r(t, t.ann, "climb 10")).question
    for command in ("log show", "table show", "sheet list", "table scene", "sheet export", "me"):
        assert "🚫" not in (await t.do(t.gm, command)).text
    assert "no longer available" in (await t.do(t.gm, "table rules", game="degrees")).refusal
    await add(t, DEGREES)
    assert "Rina" in (await r(t, t.ann, "attack 10", 9)).text


async def test_its_adder_is_forgotten_and_the_game_stays(t):
    await play(t, DEGREES, "degrees")
    await t.press(t.gm, await t.do(t.gm, "privacy forget"), "Forget me")
    assert "degrees" in await games(t)
    assert "Only whoever added" in (await offer(t, EASIER)).refusal


async def test_a_key_does_not_take_over_a_skill_of_the_game_in_play(t):
    await t.seat("rise", ann="Rina: Fate +3")
    assert "Rina · Fate 8 vs 5" in (await r(t, t.ann, "fate 5", 5)).text
    other = another_table(t)
    assert "Fate (4dF)" in (await r(other, other.bo, "fate notice 2", 1, 2, 3, 3)).text


async def test_a_files_text_stays_text(t):
    hostile = DEGREES.replace("Four degrees", "@everyone **x**").replace('"Failure"', '"||a||"')
    await play(t, hostile, "degrees")
    card = await r(t, t.ann, "climb mod 0 dc 15", 12)
    assert r"\|\|a\|\|" in card.message.content and not t.pinged(card)
    rules = (await t.do(t.ann, "game show", name="degrees")).message
    assert "**x**" not in rules.content and "||" not in rules.embeds[0].description


async def test_a_host_can_turn_custom_games_off(t):
    await play(t, DEGREES, "degrees", ann="Rina: Climb +1")
    await t.restart(games=("rise", "fifth"))
    assert await games(t) == ["rise", "fifth"] and "turned off" in (await offer(t, SIXES)).refusal
    assert "Four degrees" in (await t.do(t.ann, "sheet show", name="Rina")).text


async def test_a_host_can_offer_nothing_but_custom_games(t):
    await t.restart(games=("custom",))
    assert "A GM can add one" in (await r(t, t.ann, "climb mod 3")).refusal
    assert "Start here" in (await t.do(t.ann, "help")).text
    await t.do(t.gm, "table gm")
    await add(t, SIXES)
    assert "Success" in (await r(t, t.ann, "climb mod 1", 6)).text


async def test_it_is_in_backups_and_is_erased_with_its_server(t, tmp_path):
    await play(t, DEGREES, "degrees")
    await asyncio.to_thread(back_up, parse_url(t.url), parse_url(f"sqlite:///{tmp_path}/copy.db"))
    assert len(contents(f"sqlite:///{tmp_path / 'copy.db'}")["games"]) == 1
    erasure = Erasure(of="server", subject_id=t.guild.id)
    await t.env.bot.database.write(t.guild.id, lambda store: store.put(erasure))
    await t.env.bot.eraser.finish(erasure, Outbox())
    assert contents(t.url)["games"] == []
