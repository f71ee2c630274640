"""`/roll` through the real bot."""

import pytest

from bot.play.checks.free_rolls import CROWD
from bot.store.people import Seat

ROLLED = [
    ("1d20+5 adv", [3, 17], "2d20kh1+5 · Rolled 22"),
    ("1d20+5 dis", [17, 3], "2d20kl1+5 · Rolled 8"),
    ("2d20 kh", [3, 17], "Rolled 17"),
    ("2d20 kh1", [3, 17], "Rolled 17"),
    ("2d20 keep highest", [3, 17], "Rolled 17"),
    ("4d6 dl", [1, 4, 5, 6], "Rolled 15"),
    ("4d6dl1", [1, 4, 5, 6], "Rolled 15"),
    ("4d6k3", [1, 4, 5, 6], "Rolled 15"),
    ("2d6!kh1", [6, 2, 4], "= 6"),
    ("1d8 [slashing] - 1", [5], "🎲 5 (1d8 slashing) − 1"),
    ("2d6 ÷ 2", [4, 4], "🎲 4 (8 (2d6: 4, 4) ÷ 2)"),
    ("2d6 * 2", [3, 4], "= 14"),
    ("1d20 ー2", [10], "= 8"),
    ("1d20 ➕ 5", [10], "= 15"),
    ("1d6 + -1", [4], "= 3"),
    ("1w6", [4], "= 4"),
    ("1к20+3", [10], "= 13"),
    ("1 d6", [4], "= 4"),
    ("2d6 ! fire", [3, 4], "\nfire\n🎲 7 (2d6: 3, 4) = 7"),
    ("1d20+5 (stealth)", [10], "\n(stealth)\n🎲 10 (1d20) + 5 = 15"),
    ("1d20+5 - stealth", [10], "\nstealth\n🎲 10 (1d20) + 5 = 15"),
    ("1d20+5 # 2nd attack", [10], "\n2nd attack\n🎲 10 (1d20) + 5 = 15"),
    ("6d10t8", [1, 3, 8, 9, 5, 2], "🎲 2 (6d10t8 successes: ~~1~~, ~~3~~, 8, 9, ~~5~~, ~~2~~)"),
    ("4d6d1", [1, 3, 4, 5], "12 (4d6dl1: ~~1~~, 3, 4, 5)"),
    ("1d20mi10", [2], "10 (1d20mi10: ~~2~~ 10)"),
    ("4dF", [1, 2, 3, 3], "1 (4dF: −1, 0, +1, +1)"),
    ("3#1d20+4", [9, 20, 10], "Rolled 13, 24 and 14"),
    ("-d20+5", [17], "🎲 −17 (d20) + 5 = −12\nA − before a die subtracts it. For disadv"),
    ("+d20+5", [3], "🎲 3 (d20) + 5 = 8\nA + before a die only adds it. For advantage"),
]
REFUSED = [
    ("1d10 e10", "“e10”"),
    ("5d10 t7f1", "“t7f1”"),
    ("1d6 ie", "“ie”"),
    ("5d6 km3", "“km3”"),
]


async def test_dice_as_people_write_them(t):
    for typed, faces, shown in ROLLED:
        assert shown in (await t.do(t.ann, "roll", *faces, dice=typed)).text


async def test_a_rule_is_never_taken_for_the_purpose(t):
    for typed, said in REFUSED:
        assert said in (await t.do(t.ann, "roll", dice=typed)).question
        assert said in (await t.do(t.ann, "roll", dice=typed, purpose="sneak")).question


async def test_the_purpose_option_erases_nothing(t):
    await t.do(t.ann, "roll", 3, 17, dice="1d20 adv", purpose="attack")
    await t.do(t.ann, "roll", 3, 17, dice="1d20 adv dagger", purpose="attack +1")
    kept = [(record["total"], record["purpose"]) for record in await t.records()]
    assert kept == [(17, "attack"), (17, "attack +1: dagger")]


async def test_a_target_gives_a_verdict(t):
    once = await t.do(t.ann, "roll", 10, dice="1d20+5 vs 15")
    assert once.text.startswith("✅ Ann · 1d20+5 vs 15 · Rolled 15: Success")
    assert "= 15 vs 15" in once.text
    twice = await t.do(t.ann, "roll", 9, 20, dice="2#1d20+4 vs 15")
    assert "❌ 13 vs 15 · 9 (1d20) + 4\n✅ 24 vs 15" in twice.text
    await t.restart()
    log = (await t.do(t.bo, "log show")).text
    assert "Rolled 13 and 24: 1 of 2 succeeded" in log and "Rolled 15: Success" in log
    first, second = await t.records()
    assert (first["difficulty"], first["outcome"]) == (15, "success")
    assert (second["total"], second["outcome"]) == (37, None)


async def test_a_label_stays_text(t):
    reply = await t.do(t.ann, "roll", 4, dice="(1d6[||a|| @everyone])[__b__]*2")
    for text in (reply.message.content, reply.message.embeds[0].description):
        assert "||" not in text and "__" not in text and "@everyone" not in text


@pytest.mark.parametrize(
    "typed",
    [
        "20#" + "+".join(["2d10000"] * 22) + " vs 5",
        "20#50d10000*999[" + "_" * 180 + "]",
        "+".join(["21d99"] * 33),
    ],
    ids=["repeats", "label", "groups"],
)
async def test_the_largest_rolls_fit_with_every_line(t, typed):
    t.any_dice()
    reply = await t.do(t.ann, "roll", dice=typed, purpose="_" * 200)
    assert "🚫" not in reply.text and "more." not in reply.text
    assert "Rolled" in (await t.do(t.ann, "log show")).text


async def test_help_says_where_the_randomness_comes_from(t):
    assert "secure random source" in (await t.do(t.ann, "help", topic="log")).text


async def test_several_rolls_share_a_card_and_each_has_its_own_record(t):
    card = await t.do(t.ann, "roll", 9, 3, dice="1d20+4 ac 14; 1d6+2 damage")
    assert "Rolled 13: Failure" in card.text and "Rolled 5" in card.text and len(card.messages) == 1
    kept = [(record["total"], record["purpose"]) for record in await t.records()]
    assert kept == [(13, None), (5, "damage")]
    asked = await t.do(t.ann, "roll", dice="1d20; 1d6 4")
    assert "1d6+4 · Rolled 7" in (await t.press(t.ann, asked, "+4", 9, 3)).text


@pytest.mark.parametrize(
    "line", ["d20 secret", "d20 the vault, private", "hidden d20", "d20; d6; d6 secret"]
)
async def test_a_word_makes_a_roll_private(t, line):
    t.any_dice()
    assert (await t.do(t.ann, "r", text=line)).private
    assert await t.records(t.bo) == [] and await t.records()


async def test_a_number_comes_from_the_sheet(t):
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Str 3, Dex -1, Luck 2")
    card = await t.do(t.ann, "roll", 5, dice="1d8+str + climb-dex+luck axe")
    assert "5 (1d8) + 3 (Strength) + 3 (Strength) + 1 (Dexterity) + 2 (luck) = 14" in card.text
    assert "“wis”" in (await t.do(t.ann, "r", text="1d8+wis")).refusal


async def test_plain_dice_give_no_seat_in_a_crowd_but_joining_does(t):
    for number in range(CROWD):
        await t.do(t.member(f"Visitor {number}"), "roll", 3, dice="d6")
    assert "3" in (await t.do(t.ann, "roll", 3, dice="d6")).text
    await t.do(t.bo, "table join")
    seated = await t.env.bot.database.read(lambda store: store.find(Seat, table_id=t.channel.id))
    assert [seat.name for seat in seated[CROWD - 1 :]] == [f"Visitor {CROWD - 1}", "Bo"]
