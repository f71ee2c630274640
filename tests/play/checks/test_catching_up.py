"""What `/me` says is owed and has happened, the harm in the log, and nudging a turn."""

from tests.support.fights import cast, fight, r, void


async def lines_of_me(t, who):
    return (await t.do(who, "me")).text.splitlines()


async def test_it_starts_with_the_turn_and_the_rolls_that_are_owed(t):
    board = await fight(t, "dino")
    await t.do(t.gm, "call", check="notice 10", who="Rina")
    await r(t, t.gm, "damage +4 Rina")
    turn, call, save, *_ = await lines_of_me(t, t.ann)
    assert "Your turn" in turn and f"/{board.message.id})" in turn
    assert "Notice call" in call and "Toughness" in save
    assert "Your turn" not in (await t.do(t.bo, "me")).text


async def test_it_says_why_health_has_changed(t):
    await cast(t, "rise")
    await r(t, t.gm, "damage 1 Rina for an old splinter")
    await r(t, t.ann, "climb 5", 5)
    assert "last acted" not in (await t.do(t.ann, "me")).text
    stab = await r(t, t.gm, "knife Rina as ninja", 6, 6)
    await r(t, t.gm, "knife Rina as ninja", 1)
    await r(t, t.gm, "damage 9 Kael")
    await t.env.advance_time(60)
    await t.do(t.gm, "counter", name="HP", value="4", who="Rina")
    heading, hit, miss, by_hand, *_ = await lines_of_me(t, t.ann)
    assert heading == "Since Rina last acted:"
    assert f"/{stab.message.id})" in hit and "takes 6 damage · HP 11/12" in hit
    assert "Miss" in miss
    assert "HP 11 → 4" in by_hand


async def test_harm_in_a_thread_and_a_rest_are_told_without_their_story(t):
    await cast(t, "rise")
    await t.do(t.gm, "r", text="damage 8 Rina for the traitor's dagger", at=await t.thread())
    await t.env.advance_time(60)
    await t.do(t.gm, "table rest", length="long")
    _, elsewhere, rest, *_ = await lines_of_me(t, t.ann)
    assert "another channel or thread" in elsewhere and "HP 12 → 10" in elsewhere
    assert "traitor" not in elsewhere
    assert "A rest" in rest and "HP 10 → 12" in rest


async def test_hidden_and_voided_entries_are_left_out(t):
    await cast(t, "rise")
    await t.do(t.gm, "hidden", 9, 9, check="awareness 5")
    await r(t, t.gm, "damage 8 Rina")
    await void(t)
    assert "last acted" not in (await t.do(t.ann, "me")).text
    assert "last acted" not in (await t.do(t.gm, "me", character="Rina")).text


async def test_only_the_latest_are_listed(t):
    await cast(t, "rise")
    for _ in range(8):
        await r(t, t.gm, "damage 1 Rina")
    assert "2 earlier" in (await lines_of_me(t, t.ann))[1]


async def test_the_log_gives_each_blows_harm(t):
    await cast(t, "rise")
    await r(t, t.gm, "damage 8 Rina")
    assert "Rina takes 8 damage · HP 10/12" in (await t.do(t.bo, "log show")).text


async def test_a_turn_is_nudged_at_most_once_in_ten_minutes(t):
    board = await fight(t, "dino")
    page = await t.do(t.gm, "table show")
    assert "Nudge whoever's turn it is" not in (await t.do(t.bo, "table show")).buttons
    assert t.pinged(await t.press(t.gm, page, "Nudge whoever's turn it is")) == {t.ann.id}
    assert "just been nudged" in (await t.press(t.gm, page, "Nudge whoever's turn it is")).refusal
    await t.press(t.ann, board, "Next")
    assert t.pinged(await t.press(t.gm, page, "Nudge whoever's turn it is")) == {t.bo.id}


async def test_plain_dice_count_as_acting_and_a_voided_roll_does_not(t):
    await cast(t, "rise")
    await r(t, t.gm, "damage 8 Rina")
    await r(t, t.ann, "d6", 3)
    assert "last acted" not in (await t.do(t.ann, "me")).text
    await void(t)
    assert "takes 8 damage" in (await t.do(t.ann, "me")).text
