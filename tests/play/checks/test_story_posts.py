"""The message command `Roll`."""

import sqlite3

import pytest

from tests.support.fights import cast, counter, fight, foe, void
from tests.support.table import text_of


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb +4, Swim +1", bo="Kael: Climb +1")
    return t


async def test_each_bracket_is_rolled_in_one_reply_that_links_to_the_post(t):
    post = await t.post(t.ann, "Up [[climb 10]], over [[ swim\n5 ]] and down [[2d6[fire]]].")
    reply = await t.roll_post(t.ann, post, 2, 9, 3, 4)
    assert len(reply.messages) == 1 and not reply.private
    assert f"/{t.channel.id}/{post.id})" in reply.text
    assert "Rina · Climb 6 vs 10 · Failure" in reply.text
    assert "Rina · Swim 10 vs 5 · Success" in reply.text
    assert [record["total"] for record in await t.records()] == [6, 10, 7]


async def test_a_post_rolls_once_even_if_it_is_edited(t):
    post = await t.post(t.ann, "[[climb 10]]")
    first = await t.roll_post(t.ann, post, 2)
    await t.ann.edit(post, "[[climb 5]]")
    for who in (t.ann, t.gm):
        again = await t.roll_post(who, post)
        assert again.private and f"/{first.message.id})" in again.text
    assert len(await t.records()) == 1


async def test_it_is_for_the_author_or_a_gm(t):
    post = await t.post(t.ann, "[[climb 10]]")
    assert "Only Ann or a GM" in (await t.roll_post(t.bo, post)).refusal
    reply = await t.roll_post(t.gm, post, 2)
    assert "Rina · Climb 6 vs 10" in reply.text and "Rolled for them by Gwen" in reply.text


@pytest.mark.parametrize(
    "persona", ["Rina", "rina", "Rina Dawnstar 🌙", "Rina | she/her", "🌙 Lady Rina"]
)
async def test_a_webhooks_post_is_for_whoever_plays_that_character(t, persona):
    await t.do(t.bo, "sheet set", game="rise", name="Sable", values="Climb +0")
    post = await t.post(persona, "[[climb 10]]")
    assert "or a GM, can roll that post" in (await t.roll_post(t.bo, post)).refusal
    assert "Rina · Climb 6 vs 10" in (await t.roll_post(t.ann, post, 2)).text


async def test_a_persona_picks_among_a_players_characters(t):
    await t.do(t.ann, "sheet set", game="rise", name="Mira", values="Climb +0")
    await t.do(t.ann, "sheet use", name="Rina")
    reply = await t.roll_post(t.ann, await t.post("Mira", "[[climb 10]]"), 2)
    assert "Mira · Climb 2 vs 10" in reply.text


async def test_a_persona_that_nobody_plays_is_refused_but_a_narrator_may_roll_dice(t):
    post = await t.post("Narrator", "[[2d6]]")
    assert "no character of that name" in (await t.roll_post(t.ann, post)).refusal
    assert "Rolled 7" in (await t.roll_post(t.gm, post, 3, 4)).text


async def test_nothing_is_rolled_until_every_doubt_is_settled(t):
    post = await t.post(t.ann, "[[swim 5]] [[climb 10 +4]] [[climb 8 +4]] [[swim 5 with 2 fins]]")
    first = await t.roll_post(t.ann, post)
    assert first.question.startswith("\\[\\[climb 10 +4\\]\\]")
    await t.press(t.ann, first, "A bonus on top of that")
    assert "climb 8" in first.text
    await t.press(t.ann, first, "My number, in place of that")
    assert "with 2 fins" in first.text and await t.records() == []
    await t.press(t.ann, first, "Roll without it", 1, 1, 1, 1)
    assert [record["total"] for record in await t.records()] == [2, 9, 5, 2]


async def test_a_refused_bracket_leaves_the_post_to_be_rolled_later(t):
    post = await t.post(t.ann, "[[climb 10]] [[climb 10 as Kael]]")
    assert "I have rolled nothing" in (await t.roll_post(t.ann, post)).refusal
    await t.ann.edit(post, "[[climb 10]]")
    assert "Climb 6 vs 10" in (await t.roll_post(t.ann, post, 2)).text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("No dice today.", "nothing to roll"),
        ("[[ ]]", "nothing to roll"),
        ("[[climb 10] and [[swim 5]]", "with no"),
        ("[[d6]] " * 6, "at most 5"),
        ("[[d6; d6; d6]] " * 2, "at most 5"),
    ],
)
async def test_a_post_that_cannot_be_rolled_says_why(t, text, says):
    assert says in (await t.roll_post(t.ann, await t.post(t.ann, text))).refusal


async def test_the_bots_own_message_is_not_rolled(t):
    card = await t.do(t.ann, "r", 3, text="d6")
    assert "a bot's message" in (await t.roll_post(t.ann, card.message)).refusal


async def test_the_rest_of_the_post_is_never_stored(t):
    post = await t.post(t.ann, "Marmalade skies. [[climb 10 with 2 ropes]]")
    asked = await t.roll_post(t.ann, post)
    for _ in range(2):
        with sqlite3.connect(t.url.removeprefix("sqlite:///")) as database:
            dump = "".join(database.iterdump())
        database.close()
        assert "2 ropes" in dump and "Marmalade" not in dump
        if "Cancel" in asked.buttons:
            await t.press(t.ann, asked, "Roll without it", 2)


async def test_each_rolls_buttons_and_changes_reach_the_one_reply(t):
    reply = await t.roll_post(t.ann, await t.post(t.ann, "[[climb 10]] [[swim 5]]"), 2, 9)
    await t.restart()
    await t.fill(t.ann, reply, "Correct (Swim)", modifier="+3")
    assert "Swim 12 vs 5" in reply.text and "Climb 6 vs 10" in reply.text
    await void(t, 0)
    assert "Void" in reply.text and "Swim 12 vs 5" in reply.text


async def test_a_bracket_answers_a_call_and_a_contest_follows_the_reply(t):
    call = await t.do(t.gm, "call", check="climb 10", who="Rina")
    post = await t.post(t.ann, "[[climb]] [[swim vs Kael versus: swim]]")
    reply = await t.roll_post(t.ann, post, 7, 5)
    assert "Complete" in call.text
    assert "Climb 11 vs 10" in text_of(reply.message)
    assert any("Contest" in text_of(one) for one in reply.messages[1:])


async def test_a_blind_call_stays_blind(t):
    await t.do(t.gm, "call", check="climb 17", who="Rina", visibility="blind")
    reply = await t.roll_post(t.ann, await t.post(t.ann, "[[climb]] [[d4]]"), 9, 1)
    assert not any(secret in text_of(reply.message).split(")", 1)[1] for secret in ("13", "17"))


async def test_five_long_rolls_fit_in_one_message(t):
    bracket = f'[[climb 10 "{"*" * 190}"]] '
    t.any_dice()
    reply = await t.roll_post(t.ann, await t.post(t.ann, bracket * 5))
    assert len(reply.message.embeds) == 5


async def test_a_hero_saves_on_the_reply_to_a_post(t):
    await t.do(t.gm, "table rules", game="dino")
    await fight(t, "dino")
    post = await t.post(t.gm, "[[damage +4 Kael for a spike]] [[2d6]]")
    reply = await t.roll_post(t.gm, post, 1, 2)
    assert t.pinged(reply) == {t.bo.id}
    await t.press(t.bo, reply, "Roll (Kael)", 15)
    assert "Save:" in reply.text and "Rolled 3" in reply.text
    assert await counter(t, "Hurt", "Kael") == "Hurt 1"


async def test_every_roll_of_a_post_can_be_amended_until_the_next_command(t):
    reply = await t.roll_post(t.ann, await t.post(t.ann, "[[climb 10]] [[swim 5]]"), 2, 9)
    await t.press(t.ann, reply, "Exert (Climb)", 9)
    assert "Climb 15 vs 10" in reply.text
    await t.do(t.ann, "r", 5, text="jump 5")
    assert (await t.press(t.ann, reply, "Correct (Swim)")).refusal


@pytest.mark.parametrize("bracket", ["[[*climb 10*]]", "[[||climb 10||]]", "`[[[climb 10]]]`"])
async def test_markup_around_a_roll_is_ignored(t, bracket):
    assert "Climb 6 vs 10" in (await t.roll_post(t.ann, await t.post(t.ann, bracket), 2)).text


@pytest.mark.parametrize("aside", ["> Kael dives [[swim 5]]", "~~[[swim 5]]~~", "[[OOC: brb]]"])
async def test_a_bracket_that_may_be_no_roll_can_be_skipped(t, aside):
    asked = await t.roll_post(t.ann, await t.post(t.ann, f"{aside}\nRina follows. [[climb 10]]"))
    await t.press(t.ann, asked, "Skip this bracket", 2)
    assert [record["skill"] for record in await t.records()] == ["Climb"]


async def test_a_gms_personas_roll_as_their_npc_or_else_as_the_gm(t):
    await fight(t, "rise")
    await foe(t, "rise", "Ogre", "Accuracy 9")
    ogre = await t.roll_post(t.gm, await t.post("Ogre", "[[attack Rina damage 1d6]]"), 1, 2)
    assert "Ogre attacks Rina · 10" in ogre.text
    trap = await t.roll_post(t.gm, await t.post("Narrator", "[[damage 1 Kael]]"))
    assert "Kael takes 1 damage" in trap.text


@pytest.mark.parametrize("in_a_post", [True, False])
async def test_a_private_roll_never_goes_to_whoever_answers_a_question(t, in_a_post):
    await cast(t, "rise")
    if in_a_post:
        await t.roll_post(t.ann, await t.post(t.ann, "[[axe Kael]] [[d100 private]]"))
    else:
        await t.do(t.ann, "r", text="axe Kael; d100 private")
    accepted = await t.press(t.bo, t.latest(), "Accept", 1, 77)
    assert "Rolled 77" not in accepted.text and t.ann.id in t.pinged(accepted)
    assert "Rolled 77" in (await t.do(t.ann, "log show")).text


async def test_a_save_from_a_post_links_to_its_blow(t):
    await t.do(t.gm, "table rules", game="dino")
    await cast(t, "dino")
    blow = await t.do(t.gm, "r", text="damage +4 Rina")
    reply = await t.roll_post(t.ann, await t.post(t.ann, "[[toughness]]"), 20)
    assert "Rina rolled [Toughness]" in text_of(reply.message)
    assert f"/{blow.message.id})" in text_of(reply.message)


async def test_a_persona_brings_its_own_game(t):
    await t.do(t.gm, "table rules", game="rise")
    await t.do(t.cy, "sheet set", game="dino", name="Meg", values="Climb +2")
    assert (
        "Meg · Climb · Rolled 17"
        in (await t.roll_post(t.cy, await t.post("Meg", "[[climb]]"), 15)).text
    )
