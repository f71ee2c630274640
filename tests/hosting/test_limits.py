"""Past a limit, a command is refused at once, and the limit is named."""

import pytest

from bot.hosting.limits import Throttle

PERIL = {"stat": "Wits", "symbols": "sun", "dice": 3}
PAST_THE_LIMIT = [
    ("rise check", {"skill": "Climb", "modifier": "1000"}, "999"),
    ("rise check", {"skill": "Climb", "bonus": "-1000"}, "999"),
    ("rise check", {"skill": "Climb", "dv": "1000"}, "999"),
    ("dino check", {"skill": "Climb", "difficulty": "dc 1000"}, "999"),
    ("dino check", {"skill": "Climb", "mishap": -1}, "from 0"),
    ("dino check", {"skill": "Climb", "fast": -1}, "from 0"),
    ("rise check", {"skill": "x" * 65}, "64"),
    ("rise check", {"skill": "Climb", "character": "x" * 65, "modifier": "1"}, "64"),
    ("sheet set", {"game": "rise", "name": "x" * 65}, "64"),
    ("table scene", {"name": "x" * 65}, "64"),
    ("rise check", {"skill": "Climb", "purpose": "x" * 201}, "200"),
    ("roll", {"dice": "d6", "purpose": "x" * 201}, "200"),
    ("rise hidden", {"skill": "Climb", "dv": "5", "reveal": "x" * 1501}, "1,500"),
    ("mello peril", PERIL | {"dice": 31}, "30 dice"),
    ("mello peril", PERIL | {"symbols": "13 suns"}, "12 symbols"),
    ("mello peril", PERIL | {"explode": 21}, "20"),
    ("mello odds", {"symbols": "sun", "dice": 3, "hand": "11 suns"}, "10 cards"),
    ("mello party", {"symbols": "25 suns"}, "24 symbols"),
    ("rise call", {"skill": "Climb", "who": "Imp x26 +1"}, "25"),
    ("rise opposed", {"skill": "Climb", "who": "Imp x25 +1", "modifier": "1"}, "25"),
    ("sheet import", {"file": ("big.csv", b"x" * (256 * 1024 + 1))}, "256 KiB"),
    ("roll", {"dice": "1001d6"}, "1,000"),
    ("roll", {"dice": "d10001"}, "10,000"),
]


async def test_each_limit_is_named(t):
    await t.seat()
    for command, options, limit in PAST_THE_LIMIT:
        assert limit in (await t.do(t.gm, command, **options)).refusal, command
    assert await t.records(t.gm) == []


async def test_an_open_call_takes_25_entrants(t):
    t.any_dice()
    call = await t.do(t.gm, "rise call", skill="Climb", dv="5")
    for n in range(25):
        await t.do(t.member(f"p{n}"), "rise check", skill="Climb")
    assert "25 rolled" in call.text and "25" in (await t.press(t.ann, call, "Roll")).refusal
    assert "DV" not in (await t.do(t.ann, "rise check", skill="Climb")).text


async def test_a_table_holds_50_open_rolls_and_secret_ones_take_no_place(t):
    await t.seat()
    await t.do(t.gm, "rise opposed", 1, skill="Disguise", keep=True, secret=True, purpose="spy")
    for _ in range(50):
        assert not (await t.do(t.gm, "rise call", skill="Climb")).private
    assert "50 pending rolls" in (await t.do(t.gm, "mello party", symbols="sun")).refusal
    assert (await t.do(t.gm, "table show")).buttons == ["Next"]


async def test_one_user_may_send_60_commands_in_10_seconds(t):
    await t.restart(rate_limit=60)
    for _ in range(60):
        assert "Start here" in (await t.do(t.ann, "help")).text
    assert "60 commands in 10 seconds" in (await t.do(t.ann, "roll", dice="d6")).refusal
    await t.do(t.bo, "roll", 1, dice="d6")
    await t.env.advance_time(10)
    await t.do(t.ann, "roll", 1, dice="d6")


@pytest.mark.parametrize(("limit", "admitted"), [(2, [0, 6, 11, 17]), (0, [0, 6, 9, 11, 12, 17])])
def test_the_throttle_counts_over_a_sliding_window(limit, admitted):
    throttle = Throttle(limit)
    assert [now for now in (0, 6, 9, 11, 12, 17) if throttle.admits(1, now)] == admitted
