"""Saved checks: `save` and `/prep`."""

import pytest

from bot.store.prep import SavedCheck
from rules.frozen import replace
from rules.text import digest, key
from tests.support.sight import everything_seen

TRAP = {"skill": "Awareness", "dv": "10", "reveal": "A wire", "purpose": "the hall"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Awareness 2, Climb 4")
    return t


async def test_saving_rolls_and_posts_nothing_and_running_can_be_repeated(t):
    saved = await t.do(t.gm, "rise hidden", **TRAP, save="Trap")
    assert saved.private and await t.records(t.gm) == []
    await t.do(t.bo, "table join")
    await t.do(t.gm, "table scene")
    await t.restart()
    first = await t.press(t.gm, saved, "Run", 9, 1)
    assert first.private and "Told Rina" in first.text and "Bo · 1 vs 10" in first.text
    assert "repeats" in (await t.do(t.gm, "prep", 1, 1, name="trap")).text
    assert not any("the hall" in one.content for one in t.channel.history(viewer=t.ann))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rise call", {"skill": "Climb", "dv": "5+2 wet", "bonus": "-1 dark", "who": "Rina"}),
        ("rise call", {"skill": "Climb", "dv": "9", "visibility": "blind", "purpose": "up"}),
        ("dino call", {"skill": "Jump", "difficulty": "15", "mishap": 5, "time": "10m"}),
        ("mello call", {"skill": "Wits", "symbols": "moon sun"}),
    ],
)
async def test_a_saved_call_is_the_call_that_was_typed(t, command, options):
    await t.do(t.gm, command, **options, save="The ambush")
    typed = await t.do(t.gm, command, **options)
    text, buttons = typed.text, typed.buttons
    run = await t.do(t.gm, "prep", name="the ambush")
    assert run.text == f"{text}\nThat was your saved check `The ambush`."
    assert run.buttons == buttons
    # Discord shows the options of a command whose reply is public.
    assert run.result.response.ephemeral


async def test_a_repeat_warns_only_when_the_purpose_matches(t):
    t.any_dice()
    await t.do(t.gm, "rise hidden", **TRAP)
    other = await t.do(t.gm, "rise hidden", **TRAP | {"purpose": "the cellar"})
    assert "repeats" not in other.text and "the cellar" in other.text
    assert "repeats" in (await t.do(t.gm, "rise hidden", **TRAP | {"purpose": "The Hall"})).text


async def test_replacing_and_deleting_give_the_text_back(t):
    await t.do(t.gm, "rise hidden", **TRAP, save="trap")
    again = await t.do(t.gm, "rise hidden", **TRAP | {"reveal": "A pit"}, save="TRAP")
    assert "It replaces" in again.text and "A wire" in again.text
    listing = await t.do(t.gm, "prep")
    assert "A pit" in (await t.press(t.gm, listing, "Delete")).text
    assert "no saved checks" in listing.text
    assert "has been deleted" in (await t.press(t.gm, again, "Run")).refusal


async def test_saving_warns_of_a_name_that_is_not_here_yet(t):
    saved = await t.do(t.gm, "rise hidden", **TRAP, who="Sable", save="trap")
    assert "If you ran it now" in saved.text and "Sable" in saved.text
    assert "Sable" in (await t.press(t.gm, saved, "Run")).refusal
    await t.do(t.cy, "sheet set", game="rise", name="Sable")
    assert "Told Sable" in (await t.press(t.gm, saved, "Run", 10)).text


async def test_a_hundred_long_ones_are_paged_and_no_more_are_taken(t):
    def save(number):
        long = {"reveal": "*🐉" * 700, "purpose": "_🐉" * 100, "save": f"{number:03}" + "🐉" * 61}
        return t.do(t.gm, "rise hidden", **TRAP | long)

    for number in range(100):
        await save(number)
    assert "100 checks" in (await save(100)).refusal
    assert "It replaces" in (await save(7)).text
    page = await t.do(t.gm, "prep")
    seen = set(page.buttons)
    while "Next" in page.buttons:
        await t.press(t.gm, page, "Next")
        seen |= set(page.buttons)
    assert sum(label.startswith("Run") for label in seen) == 100


async def test_only_its_gm_sees_one(t):
    await t.do(t.gm, "table gm", user=t.cy)
    await t.do(t.gm, "rise hidden", **TRAP, save="trap")
    assert "no saved checks" in (await t.do(t.cy, "prep")).text
    assert "Only the GM" in (await t.do(t.ann, "prep", name="trap")).refusal
    assert "Only the GM" in (await t.do(t.ann, "rise call", skill="Climb", save="mine")).refusal
    for other in (t.cy, t.ann):
        assert await t.suggest(other, "prep", "name") == []
    assert "trap" not in await everything_seen(t, t.ann)
    assert "trap" in (await t.do(t.gm, "prep", at=await t.thread())).text


@pytest.mark.parametrize(
    ("command", "button"), [("privacy forget", "Forget me"), ("table reset", "Reset")]
)
async def test_they_are_erased_with_their_gm_or_their_table(t, command, button):
    await t.do(t.gm, "rise hidden", **TRAP, save="trap")
    await t.press(t.gm, await t.do(t.gm, command), button)
    await t.do(t.gm, "table gm")
    assert "no saved checks" in (await t.do(t.gm, "prep")).text


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("rise hidden", {"modifier": "3"}, "modifier +3"),
        ("rise call", {"time": "10m"}, "Takes 10 min"),
        ("rise call", {"max_helpers": 2}, "at most 2 helpers"),
        ("rise call", {"free_action": True}, "free action"),
        ("dino call", {"difficulty": "9", "mishap": 5}, "failing by 5"),
    ],
)
async def test_each_option_is_shown_and_given_back(t, command, options, words):
    assert words in (await t.do(t.gm, command, skill="Climb", **options, save="wall")).text
    assert words in (await t.press(t.gm, await t.do(t.gm, "prep"), "Delete")).text


async def test_a_standing_roll_is_named_and_a_missing_one_is_warned_of(t):
    early = await t.do(t.gm, "rise hidden", skill="Awareness", against="the duke", save="spy")
    assert "If you ran it now" in early.text
    kept = {"skill": "Disguise", "versus": "Awareness", "modifier": "5", "purpose": "the duke"}
    await t.do(t.gm, "rise opposed", 5, **kept, keep=True, secret=True)
    (choice,) = await t.suggest(t.gm, "rise hidden", "against")
    saved = await t.do(t.gm, "rise hidden", skill="Awareness", against=choice["value"], save="b")
    assert "against “the duke”" in saved.text and "If you ran" not in saved.text


async def test_a_threads_own_stands_in_for_its_channels_and_a_dm_can_reach_it(t):
    thread = await t.thread()
    await t.do(t.gm, "rise hidden", **TRAP, save="trap")
    await t.do(t.gm, "rise hidden", **TRAP | {"reveal": "A pit"}, save="trap", at=thread)
    await t.dm(t.gm, "table use", table="side")
    await t.dm(t.gm, "prep", 10, name="trap")
    assert t.dms(t.ann)[-1].endswith("A pit")
    assert "A wire" in (await t.do(t.gm, "prep")).text


async def test_only_an_exact_name_is_run_and_the_report_names_it(t):
    await t.do(t.gm, "rise hidden", **TRAP, save="Room 11")
    for typed in ("room 1", "Room 1.1", "rom 11", "cellar"):
        asked = await t.do(t.gm, "prep", name=typed)
        assert asked.question and asked.buttons == ["Run: Room 11", "Cancel"]
    assert await t.records(t.gm) == [] and t.dms(t.ann) == []
    assert "`Room 11`" in (await t.press(t.gm, asked, "Run: Room 11", 9)).text
    (choice,) = await t.suggest(t.gm, "prep", "name")
    for typed in ("room11", choice["name"], choice["value"]):
        assert "`Room 11`" in (await t.do(t.gm, "prep", 9, name=typed)).text


async def test_names_that_differ_in_a_digits_place_differ(t):
    await t.do(t.gm, "rise hidden", **TRAP, save="Room 11")
    other = await t.do(t.gm, "rise hidden", **TRAP | {"reveal": "A pit"}, save="Room 1.1")
    assert "It replaces" not in other.text
    for name, secret in (("room 1.1", "A pit"), ("room 11", "A wire")):
        await t.do(t.gm, "prep", 9, name=name)
        assert t.dms(t.ann)[-1].endswith(secret)


async def test_one_whose_id_was_made_without_its_numbers_is_found_and_replaced(t):
    await t.do(t.gm, "rise hidden", **TRAP, save="Room 1.1")

    def store_under_the_older_id(store):
        (saved,) = store.find(SavedCheck, user_id=t.gm.id, table_id=t.channel.id)
        store.discard(saved)
        store.put(replace(saved, id=digest(t.channel.id, t.gm.id, key(saved.name))))

    await t.env.bot.database.write(t.guild.id, store_under_the_older_id)
    assert "Told Rina" in (await t.do(t.gm, "prep", 9, name="room 1.1")).text
    assert "It replaces" not in (await t.do(t.gm, "rise hidden", **TRAP, save="Room 11")).text
    assert "It replaces" in (await t.do(t.gm, "rise hidden", **TRAP, save="Room 1.1")).text
    assert (await t.do(t.gm, "prep")).buttons.count("Delete") == 2
