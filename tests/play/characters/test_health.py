"""Every change to health goes through the game's rule, and is made once."""

import pytest

from tests.support.fights import cast, counter, foe, r, void
from tests.support.table import text_of


@pytest.fixture
async def t(t):
    t.any_dice()
    return t


async def rina(t):
    """Her HP, DR and vital wounds."""
    shown = [await counter(t, name, "Rina") for name in ("HP", "DR", "Vital wounds")]
    values = [
        text.partition(" (")[0].split()[-1].partition("/")[0].replace("−", "-") for text in shown
    ]
    return tuple(map(int, values))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("from_a_thread", [False, True])
async def test_a_long_rest_removes_one_wound_however_many_threads_were_used(
    t, threads, from_a_thread
):
    await cast(t, "rise")
    await r(t, t.ann, "climb 5")
    for number in range(threads):
        thread = await t.thread(name=f"side {number}")
        await t.do(t.ann, "r", text="climb 5", at=thread)
    await t.do(t.gm, "counter", name="Vital wounds", value="2", who="Rina")
    rest = await t.do(t.gm, "table rest", length="long", at=thread if from_a_thread else None)
    assert await counter(t, "Vital wounds", "Rina") == "Vital wounds 1"
    assert rest.text.count("2 → 1") == 1


# Damage resistance


@pytest.mark.parametrize("who", ["ann", "gm"])
@pytest.mark.parametrize(
    ("answer", "left"),
    [("DR counts", (4, 0, 0)), ("Straight to HP", (-2, 6, 1)), ("Cancel", (12, 6, 0))],
)
async def test_taking_off_hp_asks_whether_dr_counts(t, who, answer, left):
    await cast(t, "rise")
    asked = await t.do(getattr(t, who), "counter", name="hp", value="-14", who="Rina")
    assert await rina(t) == (12, 6, 0)
    assert asked.question and asked.buttons == ["DR counts", "Straight to HP", "Cancel"]
    await t.press(getattr(t, who), asked, answer)
    assert await rina(t) == left


async def test_going_below_0_is_a_wound_when_dr_counts_too(t):
    await cast(t, "rise")
    await t.press(t.ann, await t.do(t.ann, "counter", name="hp", value="-20"), "DR counts")
    assert await rina(t) == (-2, 0, 1)


async def test_with_no_dr_left_nothing_is_asked(t):
    await cast(t, "rise")
    await t.do(t.ann, "counter", name="DR", value="0")
    assert not (await t.do(t.ann, "counter", name="hp", value="-14")).private
    assert await rina(t) == (-2, 0, 1)


async def test_took_is_damage_at_once(t):
    await cast(t, "rise")
    assert not (await r(t, t.ann, "took 14")).private
    assert await rina(t) == (4, 0, 0)


@pytest.mark.parametrize("who", ["ann", "gm"])
async def test_a_bare_number_from_her_player_or_gm_overrules_the_rule(t, who):
    await cast(t, "rise")
    await t.do(getattr(t, who), "counter", name="hp", value="3", who="Rina")
    assert await rina(t) == (3, 6, 0)


async def test_a_friend_heals_by_a_signed_number_and_never_by_a_bare_one(t):
    await cast(t, "rise")
    await t.do(t.ann, "counter", name="hp", value="3")
    assert (await t.do(t.bo, "counter", name="hp", value="9", who="Rina")).refusal
    await t.do(t.bo, "counter", name="hp", value="+2", who="Rina")
    assert await rina(t) == (5, 6, 0)


async def test_signed_changes_are_in_the_log_and_can_be_voided(t):
    await cast(t, "mello")
    await t.do(t.gm, "counter", name="Health", value="-3", who="Rina")
    await t.do(t.bo, "counter", name="Health", value="+1", who="Rina")
    entries = [(row["type"], row["target"]) for row in await t.records()]
    assert entries == [("damage", "Rina"), ("healing", "Rina")]
    await void(t, 1)
    assert await counter(t, "Health", "Rina") == "Health 2/5"
    await void(t, 0)
    assert await counter(t, "Health", "Rina") == "Health 5/5"


# A maximum


POOLS = [("rise", "HP"), ("mello", "Health")]


@pytest.mark.parametrize(("game", "name"), POOLS)
async def test_health_that_no_sheet_gives_starts_full_so_that_it_can_be_healed(t, game, name):
    await t.seat(game, ann="Rina: Climb 1", bo="Kael: Climb 1")
    assert f"{name} 20/20" in (await t.do(t.ann, "counter", name=name, value="20")).text
    await t.do(t.ann, "counter", name=name, value="-9")
    await t.do(t.bo, "counter", name=name, value="+2", who="Rina")
    assert await counter(t, name, "Rina") == f"{name} 13/20"
    await t.do(t.gm, "table rest", length="long")
    assert await counter(t, name, "Rina") == f"{name} 20/20"


@pytest.mark.parametrize(("game", "name"), POOLS)
@pytest.mark.parametrize("value", ["20", "20/20"])
async def test_the_maximum_of_such_health_follows_a_later_sheet(t, game, name, value):
    await t.seat(game, ann="Rina: Climb 1")
    await t.do(t.ann, "counter", name=name, value=value)
    for most in (25, 30):
        await t.do(t.ann, "sheet set", game=game, name="Rina", values=f"{name} {most}")
        assert (await counter(t, name, "Rina")).endswith(f"/{most}")


# Other names for health


@pytest.mark.parametrize(
    ("game", "typed", "own"),
    [
        ("mello", "hp", "Health"),
        ("mello", "hit points", "Health"),
        ("mello", "helth", "Health"),
        ("rise", "health", "HP"),
        ("rise", "hpp", "HP"),
        ("rise", "temp hp", "HP"),
    ],
)
async def test_another_name_for_health_is_the_games_own_or_a_question(t, game, typed, own):
    await t.seat(game, ann=f"Rina: {own} 9")
    reply = await t.do(t.ann, "counter", name=typed, value="-2")
    if reply.private:
        assert reply.question and "Start a new counter" in reply.buttons
        await t.press(t.ann, reply, own)
    assert await counter(t, own, "Rina") == f"{own} 7/9"


async def test_a_new_counter_can_still_be_started_under_such_a_name(t):
    await t.seat(ann="Rina: HP 9")
    asked = await t.do(t.ann, "counter", name="temp hp", value="4")
    await t.press(t.ann, asked, "Start a new counter")
    assert "temp hp 3" in (await t.do(t.ann, "counter", name="temp hp", value="-1")).text
    assert await counter(t, "HP", "Rina") == "HP 9/9"


# What is kept, and shown again


async def test_a_corrected_attack_is_saved_as_accuracy(t):
    await t.seat(ann="Rina: HP 12")
    await foe(t, "rise")
    await t.do(t.gm, "fight", who="everyone, ninja")
    card = await r(t, t.ann, "attack ninja mod 0 damage 1", 2)
    await t.press(t.ann, await t.fill(t.ann, card, "Correct", modifier="4"), "Save to sheet")
    sheet = (await t.do(t.ann, "sheet show")).text
    assert "Accuracy" in sheet and "Attack" not in sheet
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Accuracy 6")
    await r(t, t.ann, "attack ninja damage 1", 2)
    assert [row["total"] for row in await t.records()] == [6, 8]


@pytest.mark.parametrize("value", ["4", "-1"])
async def test_a_counter_is_posted_again_as_it_now_stands(t, network, value):
    await cast(t, "mello")
    await t.do(t.gm, "table use")
    network.start(failing="POST /channels", status=403)
    receipt = await t.dm(t.gm, "counter", name="Health", value=value, who="Rina")
    network.start()
    changed = await t.do(t.ann, "counter", name="Health", value="2")
    await t.press(t.gm.user, receipt, "Post again")
    assert t.latest().id > changed.message.id and "Health 2/5" in text_of(t.latest())


@pytest.mark.parametrize("option", [{"max": 12}, {"refill": "long rest"}])
async def test_harm_cannot_skip_the_rules_by_coming_with_another_option(t, option):
    await t.seat(ann="Rina: HP 12")
    reply = await t.do(t.ann, "counter", name="HP", value="-20", **option)
    assert "in a separate /counter command" in reply.refusal
    assert "HP 12/12" in (await t.do(t.ann, "counter", name="HP")).text


@pytest.mark.parametrize(("line", "faces"), [("took 5.", ()), ("took 2d6", (2, 3))])
async def test_harm_in_words_takes_a_full_stop_or_dice(t, line, faces):
    await t.seat(ann="Rina: HP 12")
    assert "HP 7/12" in (await t.do(t.ann, "r", *faces, text=f"rise {line}")).text


async def test_harm_with_more_words_asks_before_it_drops_them(t):
    await t.seat(ann="Rina: HP 12")
    asked = await t.do(t.ann, "r", text="rise took 5 from the trap")
    assert "“from the trap”" in asked.text
    assert "HP 7/12" in (await t.press(t.ann, asked, "Roll without it")).text


async def test_healing_says_how_much_was_really_gained(t):
    await t.seat(ann="Rina: HP 12")
    await t.do(t.ann, "counter", name="HP", value="11")
    assert "gains 1 HP" in (await t.do(t.ann, "counter", name="HP", value="+100")).text
    assert "keeps the same HP" in (await t.do(t.ann, "r", text="rise heal 3")).text
