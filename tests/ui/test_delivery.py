"""When a request to Discord fails, no reply claims what did not happen, and no secret is shown."""

import json
import re
from itertools import count

import discord
import pytest
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.ui.plan import POSTED_APART
from tests.support.sight import another_table
from tests.support.table import text_of

CLIMB = {"skill": "Climb", "dv": "10"}
SECRET = {"skill": "Climb", "dv": "-17"}
POSTING = "POST /channels"
EDITING = "PATCH /channels"


async def seated(t):
    t.any_dice()
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1")
    await t.do(t.gm, "table use")
    return t


@pytest.fixture
async def t(t):
    return await seated(t)


def messages_in(t, channel):
    return [ResponseMessage(t.env, one) for one in t.env.backend.messages[channel.id].values()]


def public(t):
    return [message for message in messages_in(t, t.channel) if not message.ephemeral]


# Each kind of delivery. It is set up, and returns the action whose requests are to fail.


async def a_check(t):
    return t.ann.slash(t.channel, "rise check", **CLIMB)


async def a_private_roll(t):
    return t.ann.slash(t.channel, "roll", dice="1d6", purpose="-17", private=True)


async def a_secret_call(t):
    return t.gm.slash(t.channel, "rise call", **SECRET, visibility="secret-difficulty")


async def a_press_on_a_blind_call(t):
    call = await t.do(t.gm, "rise call", **SECRET, who="Rina", visibility="blind")
    return t.ann.click(call.message, label="Roll")


async def a_hidden_check(t):
    return t.gm.slash(t.channel, "rise hidden", **SECRET, reveal="A wire")


async def a_hidden_check_from_a_dm(t):
    return t.gm.user.slash("rise hidden", **SECRET, reveal="A wire")


async def a_call_from_a_dm(t):
    return t.gm.user.slash("rise call", **SECRET, who="everyone", visibility="blind")


async def a_void_from_a_dm(t):
    await t.do(t.ann, "rise check", 9, **CLIMB, purpose="the wall")
    return t.gm.user.slash("log void", entry="the wall")


async def a_confirmed_reveal_from_a_dm(t):
    report = await t.dm(t.gm, "rise hidden", **CLIMB)
    question = await t.press(t.gm.user, report, "Reveal")
    return t.gm.user.click(question.message, label="Reveal")


async def a_form(t):
    check = await t.do(t.ann, "rise check", **CLIMB)
    return t.ann.click(check.message, label="Correct")


KINDS = (
    a_check,
    a_private_roll,
    a_secret_call,
    a_press_on_a_blind_call,
    a_hidden_check,
    a_hidden_check_from_a_dm,
    a_call_from_a_dm,
    a_void_from_a_dm,
    a_confirmed_reveal_from_a_dm,
    a_form,
)


def untruths(t, kind, result):
    """Yield each thing that the bot has said and that is not so, or has shown and should not."""
    shown = {message.id: text_of(message) for message in public(t)}
    at_the_table = "\n".join(shown.values())
    privately = [one for one in messages_in(t, t.channel) if one.ephemeral]
    said = "\n".join([*map(text_of, privately), *t.dms(t.gm)])
    if re.search("[-−]17|A wire", at_the_table):
        yield "a secret is shown"
    if kind is a_secret_call and result.response and not result.response.ephemeral:
        yield "a secret call is answered in public, so anyone can read its options"
    if POSTED_APART in said and "Roll Climb" not in at_the_table:
        yield "nothing was posted apart"
    for message_id in re.findall(r"\[Posted\]\(\S+/(\d+)\)", said):
        if int(message_id) not in shown:
            yield "a receipt links to nothing"
    for name, player in (("Rina", t.ann), ("Kael", t.bo)):
        if f"Told {name}" in said and not t.dms(player):
            yield f"{name} was not told"
    if "is void" in said and "✅" in at_the_table and "could not update" not in said:
        yield "a void roll still says Success, with no warning"


@pytest.mark.parametrize("status", [403, 500])
@pytest.mark.parametrize("kind", KINDS)
async def test_with_each_request_failing_in_turn(t, network, kind, status):
    for number in count():
        network.start()
        table = await seated(another_table(t))
        action = await kind(table)
        network.start(failing=number, status=status)
        result = await action
        assert list(untruths(table, kind, result)) == [], network.requests[number:]
        if number >= len(network.requests):
            break
    assert number > 0


# Posting again


async def fail_to_post(t, network, action):
    network.start(failing=POSTING, status=403)
    before = t.latest().id
    receipt = await action
    network.start()
    assert t.latest().id == before and "would not let me post" in receipt.text
    return receipt


async def test_a_call_is_posted_again_as_it_now_stands_and_only_once(t, network):
    receipt = await fail_to_post(t, network, t.dm(t.gm, "rise call", **CLIMB, who="everyone"))
    await t.do(t.ann, "r", text="climb")
    await t.restart()
    await t.press(t.gm.user, receipt, "Post again")
    assert "Posted" in receipt.text and "would not" not in receipt.text
    board = t.latest()
    assert "1 of 2 rolled" in text_of(board) and t.pinged(board) == {t.bo.id}
    assert "already" in (await t.press_late(t.gm.user, receipt, "Post again")).refusal
    await t.do(t.bo, "r", text="climb")
    assert "Complete" in text_of(board)


async def test_a_nudge_is_posted_again_with_its_pings(t, network):
    await t.do(t.gm, "rise call", **CLIMB, who="everyone")
    overview = await t.dm(t.gm, "table show")
    [nudge] = [label for label in overview.buttons if label.startswith("Nudge")]
    receipt = await fail_to_post(t, network, t.press(t.gm.user, overview, nudge))
    network.start(failing="/channels|/webhooks")
    await t.press(t.gm.user, receipt, "Post again")
    network.start()
    await t.press(t.gm.user, receipt, "Post again")
    assert text_of(t.latest()).startswith("⏳") and "Discord" not in text_of(t.latest())
    assert t.pinged(t.latest()) == {t.ann.id, t.bo.id}


async def test_a_revealed_check_is_posted_again(t, network):
    report = await t.dm(t.gm, "rise hidden", **CLIMB)
    question = await t.press(t.gm.user, report, "Reveal")
    receipt = await fail_to_post(t, network, t.press(t.gm.user, question, "Reveal"))
    await t.press(t.gm.user, receipt, "Post again")
    assert "Revealed by Gwen" in text_of(t.latest())


async def test_a_post_that_may_have_been_shown_is_not_called_refused(t, network):
    network.start(failing=POSTING, status=500)
    assert "did not confirm" in (await t.dm(t.gm, "table round")).text


async def test_a_card_that_cannot_be_edited_from_a_dm_is_posted_afresh_with_a_warning(t, network):
    card = await t.do(t.ann, "rise check", 9, **CLIMB, purpose="the wall")
    network.start(failing=EDITING, status=403)
    receipt = await t.dm(t.gm, "log void", entry="the wall")
    assert "could not update" in receipt.text and str(card.message.id) in receipt.text
    assert "Void" in text_of(t.latest())


async def test_a_secret_call_that_cannot_be_posted_is_not_said_to_be(t, network):
    network.start(failing=POSTING, status=403)
    call = await t.do(t.gm, "rise call", **SECRET, visibility="blind")
    first, board = call.all
    assert first.ephemeral and "Posted" not in first.content and "Roll Climb" in text_of(board)


# The only copy of a sheet


async def test_a_deleted_sheets_copy_comes_with_the_next_reply_if_its_own_was_lost(t, network):
    network.start(failing=0)
    await t.ann.slash(t.channel, "sheet delete", name="Rina")
    network.start()
    await t.restart()
    refusal, copy = (await t.do(t.ann, "sheet delete", name="Rina")).messages
    assert refusal.content.startswith("🚫") and copy.ephemeral and "Deleted Rina" in copy.content
    assert json.loads(await copy.attachments[0].read())["characters"][0]["values"] == {"Climb": 4}
    assert len((await t.do(t.ann, "sheet list")).messages) == 1


async def test_so_does_the_copy_of_what_an_import_replaced(t, network):
    network.start(failing="/callback")
    await t.ann.slash(t.channel, "sheet import", file=("a.csv", b"name,Swim\nRina,1"), game="rise")
    network.start()
    _, copy = (await t.do(t.ann, "r", text="1d6")).messages
    assert b'"Climb": 4' in await copy.attachments[0].read()


async def test_a_copy_that_never_arrived_is_erased_with_its_owner(t, network):
    question = await t.do(t.ann, "privacy forget")
    network.start(failing=0)
    await t.ann.slash(t.channel, "sheet delete", name="Rina")
    network.start()
    assert not (await t.press(t.ann, question, "Forget me")).messages
    assert len((await t.do(t.ann, "sheet list")).messages) == 1


# A private thread that the bot is not in


@pytest.fixture
async def thread(t, network):
    thread = await t.thread(discord.ChannelType.private_thread)
    await t.do(t.cy, "sheet set", game="rise", name="Sable", values="Climb 2")
    for member in (t.gm, t.ann, t.bo, t.cy):
        await t.env.bot.get_channel(thread.id).add_user(member)
    network.start(failing=" /channels", status=403, code=50001)
    return thread


def saying(t, channel, words):
    return [message for message in messages_in(t, channel) if words in text_of(message)]


async def test_a_calls_newest_board_is_current_and_the_bot_asks_once_to_be_let_in(t, thread):
    call = await t.do(t.gm, "rise call", **CLIMB, who="Rina, Kael, Sable", at=thread)
    await t.do(t.ann, "r", text="climb", at=thread)
    assert "1 of 3 rolled" in text_of(saying(t, thread, "Roll Climb")[-1])
    await t.press(t.bo, call, "Roll")  # on the older board
    _, _, newest = saying(t, thread, "Roll Climb")
    assert "2 of 3 rolled" in text_of(newest)

    await t.press(t.cy, newest, "Roll")
    assert "Complete" in text_of(newest) and len(saying(t, thread, "Roll Climb")) == 3
    assert len(saying(t, thread, "Mention me")) == 1 and not saying(t, thread, "View Channel")


async def test_a_fights_newest_board_shows_a_blow_that_was_pressed_elsewhere(t, thread):
    await t.do(t.gm, "sheet set", game="rise", name="ninja", values="Armor 1, HP 1", npc=True)
    await t.do(t.ann, "r", text="attack mod 20 damage 50", save="axe")
    await t.do(t.ann, "table join")
    board = await t.do(t.gm, "fight", who="Rina, ninja x2", at=thread)
    panel = await t.press(t.ann, board, "Attack")
    await t.press(t.ann, panel, "ninja 2")
    assert "⚫ ninja 2" in text_of(saying(t, thread, "Rise fight")[-1])


# Menus


def menu_id(t, reply):
    rows = t.env.backend.messages[reply.message.channel_id][reply.message.id].components
    [menu] = [one for one in walk_components(rows) if one.get("options")]
    return menu["custom_id"]


async def test_a_menu_is_new_after_each_pick_even_one_that_is_refused(t):
    panel = await t.do(t.ann, "me")
    ids = [menu_id(t, panel)]
    for _ in range(2):
        assert "Climb" in (await t.pick(t.ann, panel, "Climb +4")).text
        ids.append(menu_id(t, panel))
    await t.do(t.ann, "sheet unset", name="Rina", values="Climb")
    assert "no longer on the sheet" in (await t.pick(t.ann, panel, "Climb +4")).refusal
    assert len({*ids, menu_id(t, panel)}) == 4
