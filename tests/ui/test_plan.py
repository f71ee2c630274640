"""How many trips to Discord a player waits for, and how many requests count towards its limit."""

import pytest

from tests.support.fights import fight

CLIMB = {"skill": "Climb", "dv": "10"}
TRAP = {"skill": "Climb", "dv": "0", "reveal": "A wire"}
OPEN_DM = "POST /users/@me/channels"


@pytest.fixture
async def t(t):
    t.any_dice()
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1", cy="Sable: Climb 0")
    return t


def cost(network):
    return len(network.trips), len(network.counted)


async def test_a_check_after_an_earlier_one(t, network):
    await t.do(t.ann, "rise check", 1, **CLIMB)
    network.start()
    await t.do(t.ann, "rise check", 1, **CLIMB)
    assert cost(network) == (1, 0)


async def test_roll_on_a_call(t, network):
    call = await t.do(t.gm, "rise call", **CLIMB, who="everyone")
    network.start()
    await t.press(t.ann, call, "Roll")
    assert cost(network) == (2, 0) and "1 of 3 rolled" in call.text


async def test_a_typed_answer_to_a_call(t, network):
    call = await t.do(t.gm, "rise call", **CLIMB, who="everyone")
    network.start()
    await t.do(t.ann, "r", text="climb")
    assert cost(network) == (1, 1) and "1 of 3 rolled" in call.text


@pytest.mark.parametrize("line", ["attack ninja 1", "attack ninjas", "damage +30 ninjas"])
async def test_a_blow(t, network, line):
    board = await fight(t, "dino")
    before = board.text
    network.start()
    await t.do(t.ann, "r", text=line)
    assert cost(network) == (1, 1) and board.text != before


async def test_a_heros_save(t, network):
    await fight(t, "dino")
    blow = await t.do(t.gm, "r", 15, text="attack Rina as ninja 1")
    network.start()
    await t.press(t.ann, blow, "Roll", 4)
    assert cost(network) == (2, 1) and "takes a Disabled mark" in blow.text


async def test_next(t, network):
    board = await fight(t, "dino")
    network.start()
    await t.press(t.gm, board, "Next")
    assert cost(network) == (2, 0) and board.buttons == []


async def test_a_hidden_check_that_tells_six_players(t, network):
    for name in ("Di", "Ed", "Flo"):
        await t.do(t.member(name), "table join")
    network.start()
    await t.do(t.gm, "rise hidden", **TRAP)
    assert cost(network) == (4, 12)
    assert max(trip.count(OPEN_DM) for trip in network.trips) == 3

    network.start()
    report = await t.do(t.gm, "rise hidden", **TRAP)
    assert cost(network) == (2, 6) and report.text.count("Told") == 6
    assert network.trips[-1] == ["POST /interactions/{webhook_id}/{webhook_token}/callback"]


async def test_a_suggestion_in_a_dm_with_25_old_threads(t, network):
    for number in range(25):
        thread = await t.thread(name=f"tale {number}")
        await t.do(t.gm, "table round", at=thread)
    t.env.bot.get_guild(t.guild.id)._threads.clear()  # Discord sends no archived thread

    network.start()
    assert len(await t.gm.user.autocomplete("rise hidden", "table", "")) == 25
    assert len(network.trips) == 2

    network.start()
    [found] = await t.gm.user.autocomplete("rise hidden", "table", "tale 17")
    assert found["name"].startswith("#tale 17")
    assert cost(network) == (2, 2)  # the member and that thread, and then the answer


async def test_a_dead_button_takes_itself_off_with_its_own_token(t, network):
    failed = await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.gm, "table scene")
    network.start()
    await t.press_dead(t.ann, failed, "Try again")
    assert cost(network) == (2, 0)
