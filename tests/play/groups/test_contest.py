import re

import pytest

SNEAK = {"skill": "Stealth", "versus": "Awareness"}


@pytest.fixture
async def t(t):
    await t.seat(
        ann="A: Swim 2, Stealth 2, Disguise 5", bo="B: Swim 2, Per 2", cy="C: Swim 2, Per 2"
    )
    return t


async def test_a_race_ranks_everyone_and_shows_its_rerolls(t):
    race = await t.do(t.ann, "rise opposed", 10, skill="Swim", who="B, C")
    await t.press(t.bo, race, "Roll", 10)
    await t.press(t.cy, race, "Roll", 9, 1, 3)
    assert (
        race.text.index("🏆 B · 12") < race.text.index("2. A · 12") < race.text.index("3. C · 11")
    )
    assert "Tie rerolled: A 3, B 5" in race.text and "**B** wins" in race.message.content
    assert [r["outcome"] for r in await t.records()] == ["failure", "success", "failure"]


async def test_nobody_sees_a_total_before_the_contest_is_settled(t):
    race = await t.do(t.ann, "rise opposed", 7, skill="Swim", modifier="870", who="B, C")
    await t.fill(t.bo, race, "Adjust & roll", 7, modifier="870")
    for viewer in (t.ann, t.cy, t.gm):
        replies = [
            await t.do(viewer, command) for command in ("log show", "table show", "log stats")
        ]
        choices = await t.suggest(viewer, "log void", "entry")
        seen = " ".join([race.text, *(r.text for r in replies), *(c["name"] for c in choices)])
        assert not re.search(r"\b87[07]\b", seen) and "no checks to count" in seen
        for record in await t.records(viewer):
            assert (record["dice"], record["total"], record["outcome"]) == ([], None, None)
    await t.press(t.gm, await t.press(t.gm, race, "Close"), "Cancel")
    assert [record["total"] for record in await t.records(t.gm)] == [None, None]


async def test_one_against_many_is_settled_pair_by_pair(t):
    contest = await t.do(t.ann, "rise opposed", 8, **SNEAK, who="B, C")
    await t.press(t.bo, contest, "Roll", 8)
    await t.press(t.cy, contest, "Roll", 7, 1, 2)
    assert "A · 10 · beat C; lost to B" in contest.text and "A 3, B 4" in contest.text


async def test_a_gm_sets_a_side_against_npcs_that_roll_at_once(t):
    contest = await t.do(t.gm, "rise opposed", 1, 9, **SNEAK, side="A, B +3", who="Guard x2 +3")
    await t.press(t.ann, contest, "Roll", 5)
    await t.press(t.bo, contest, "Roll", 10)
    assert "A · 7 · beat Guard 1; lost to Guard 2" in contest.text
    assert "B · 13 · beat them all" in contest.text
    assert "Only the GM" in (await t.do(t.ann, "rise opposed", **SNEAK, side="B")).refusal
    assert "Only the GM" in (await t.do(t.ann, "rise opposed", **SNEAK, who="B -9")).refusal


async def test_a_gm_who_starts_a_race_is_not_in_it(t):
    race = await t.do(t.gm, "rise opposed", 3, 4, skill="Swim", who="Eel +1, Otter +1")
    assert "**Otter** wins" in race.message.content and len(await t.records()) == 2


async def test_an_open_contest_runs_until_it_is_closed(t):
    lonely = await t.do(t.ann, "rise opposed", 5, skill="Swim")
    await t.press(t.ann, lonely, "Close")
    assert "Cancelled" in lonely.text
    race = await t.do(t.ann, "rise opposed", 5, skill="Swim")
    await t.press(t.bo, race, "Roll", 6)
    assert "whoever started" in (await t.press(t.bo, race, "Close")).refusal
    assert "B wins" in (await t.press(t.ann, race, "Close")).text


async def test_help_in_a_contest_counts_by_the_dv_that_the_helper_named(t):
    await t.do(t.cy, "rise help", 5, ally=t.ann, skill="Swim", dv="10")
    race = await t.do(t.ann, "rise opposed", 5, skill="Swim", who="B")
    await t.press(t.bo, race, "Roll", 6)
    assert "🏆 A · 9" in race.text and "+ 2 (help)" in race.text


async def test_a_contest_is_no_way_round_an_information_lock(t):
    read = {"skill": "Social Insight", "purpose": "is he lying"}
    await t.do(t.ann, "rise check", 1, **read)
    assert "one try" in (await t.do(t.ann, "rise opposed", **read, versus="Deception")).refusal


async def test_in_dino_the_actor_wins_a_tie_and_nobody_takes_5_unasked(t):
    contest = await t.do(
        t.ann, "dino opposed", 10, skill="Bluff", versus="Sense Motive", who="Bo", modifier="30"
    )
    await t.fill(t.bo, contest, "Adjust & roll", modifier="30", take="10")
    assert (
        "Ann · 40 · beat Bo" in contest.text
        and "ties go to whoever takes the action" in contest.text
    )


@pytest.mark.parametrize(("face", "won"), [(14, False), (15, True)])
async def test_a_dino_challenge_adds_5_to_the_total_to_meet(t, face, won):
    contest = await t.do(
        t.ann, "dino opposed", face, skill="Bluff", versus="Notice", who="Bo", style=True
    )
    await t.fill(t.bo, contest, "Adjust & roll", 10)
    assert ("beat Bo" in contest.text) == won and "−5 for challenges" in contest.text
    assert ("= 12" in (await t.do(t.ann, "dino check", 10, skill="Perform")).text) == won


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"keep": True}, "purpose"),
        ({"secret": True}, "set keep: True"),
        ({"side": "A"}, "versus"),
        ({"who": "A"}, "needs an opponent"),
    ],
)
async def test_options_that_do_not_go_together_are_refused(t, options, reason):
    assert reason in (await t.do(t.gm, "rise opposed", skill="Swim", **options)).refusal


async def test_being_named_in_a_players_contest_is_no_leave_to_look_again(t):
    await t.do(t.bo, "rise check", 1, skill="Awareness", purpose="door")
    contest = await t.do(t.ann, "rise opposed", 5, **SNEAK, purpose="door", who="B")
    assert "one try" in (await t.press(t.bo, contest, "Roll")).refusal
    refereed = await t.do(t.gm, "rise opposed", 5, **SNEAK, purpose="door", who="B", side="Imp +1")
    assert "Imp lost to B" in (await t.press(t.bo, refereed, "Roll", 9)).text


async def test_a_starters_free_action_does_not_bind_the_other_side(t):
    await t.do(t.bo, "rise check", 1, skill="Awareness", free_action=True)
    contest = await t.do(t.ann, "rise opposed", 9, **SNEAK, who="B, C", free_action=True)
    await t.press(t.bo, contest, "Roll", 1)
    assert "A beat B, but lost to C" in (await t.press(t.cy, contest, "Roll", 10)).text


async def test_style_won_in_a_contest_survives_a_change_to_a_later_check(t):
    contest = await t.do(t.ann, "dino opposed", 20, skill="Bluff", who="Bo", style=True)
    later = await t.do(t.ann, "dino check", 1, skill="Jump")
    await t.fill(t.bo, contest, "Adjust & roll", 1)
    await t.fill(t.ann, later, "Correct", modifier="1")
    assert "= 12" in (await t.do(t.ann, "dino check", 10, skill="Perform")).text
