"""A GM's desk: which rolls reach the table, and what is asked before anything is sent."""

import pytest

from tests.support.table import text_of

GO_ON = "Do it at this table"
SECRET = {"skill": "Notice", "difficulty": "1", "modifier": "+0", "reveal": "A raptor"}
FOR_ANOTHER_GAME = (
    ("dino hidden", SECRET),
    ("dino hidden", SECRET | {"table": "game"}),
    ("dino hidden", SECRET | {"save": "raptor"}),
    ("dino call", {"skill": "Jump", "difficulty": "5"}),
    ("dino opposed", {"skill": "Swim", "who": "Eel +1, Shark +2"}),
    ("dino check", {"skill": "Jump", "modifier": "+2", "character": "Raptor"}),
    ("mello party", {"symbols": "moon", "stat": "Body"}),
    ("r", {"text": "dino jump modifier: +2 character: Raptor"}),
    ("sheet set", {"game": "dino", "name": "Raptor", "values": "Jump 1", "npc": True}),
)


@pytest.fixture
async def t(t):
    t.any_dice()
    await t.seat(ann="Rina: Climb 4")
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 7", npc=True)
    await t.dm(t.gm, "table use", table=str(t.channel.id))
    return t


@pytest.mark.parametrize(("command", "options"), FOR_ANOTHER_GAME)
async def test_a_command_for_another_game_asks_first_and_sends_nothing(t, command, options):
    await t.do(t.ann, "rise check", skill="Climb")
    before = t.latest().id
    asked = await t.dm(t.gm, command, **options)
    assert "plays Rise" in asked.text and asked.buttons == [GO_ON, "Cancel"]
    assert t.latest().id == before and t.dms(t.ann) == []
    assert len(await t.records(t.gm)) == 1
    done = await t.press(t.gm.user, asked, GO_ON)
    assert f"<#{t.channel.id}>" in done.text
    assert "🚫" not in done.text and "plays Rise" not in done.text


async def test_the_players_sheets_tell_the_game_before_any_check(t):
    asked = await t.dm(t.gm, "dino hidden", **SECRET)
    await t.press(t.gm.user, asked, "Cancel")
    assert t.dms(t.ann) == []
    await t.do(t.gm, "table rules", game="dino")
    await t.dm(t.gm, "dino hidden", **SECRET)
    assert "A raptor" in t.dms(t.ann)[-1]


async def test_a_saved_check_of_another_game_asks_only_from_the_dm(t):
    await t.do(t.gm, "dino hidden", **SECRET, save="raptor")
    by_name = await t.dm(t.gm, "prep", name="raptor")
    by_button = await t.press(t.gm.user, await t.dm(t.gm, "prep"), "Run: raptor")
    assert t.dms(t.ann) == []
    for asked in (by_name, by_button):
        await t.press(t.gm.user, asked, GO_ON)
    await t.do(t.gm, "prep", name="raptor")
    assert len(t.dms(t.ann)) == 3


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("rise opposed", {"skill": "Swim", "who": "Rina, Eel +5"}, "Contest"),
        ("rise check", {"skill": "Climb", "character": "Ogre"}, "Ogre"),
        ("rise check", {"skill": "Climb", "character": "Guard", "modifier": "+3"}, "Guard"),
        ("r", {"text": "climb 10 as Ogre"}, "Ogre"),
        ("r", {"text": "climb modifier: +3 character: Guard"}, "Guard"),
        ("r", {"text": "stealth vs Rina awareness as Ogre"}, "Contest"),
        ("table pressure", {"on": True}, "ressure"),
    ],
)
async def test_these_reach_the_table(t, command, options, words):
    before = t.latest().id
    receipt = await t.dm(t.gm, command, **options)
    assert t.latest().id != before, receipt.text
    assert words in text_of(t.latest()) and str(t.latest().id) in receipt.text


async def test_a_player_is_unseated_from_the_dm(t):
    await t.dm(t.gm, "table leave", user=t.ann.user)
    assert "Rina" not in (await t.do(t.gm, "table show")).text


async def test_an_npcs_card_works_at_the_table_and_its_line_is_read_there(t):
    reading, *_ = await t.gm.user.autocomplete("r", "text", "climb 10 as Ogre")
    assert "+7" in reading["name"]
    await t.dm(t.gm, "r", 1, text="climb 10 as Ogre")
    assert "Success" in (await t.press(t.gm, t.latest(), "Try again", 9)).text


async def test_the_gms_own_rolls_stay_in_the_dm(t):
    await t.dm(t.gm, "table use", table="dm")
    await t.dm(t.gm, "sheet set", game="rise", name="Mira", values="Climb 2")
    await t.dm(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 1", npc=True)
    await t.dm(t.gm, "table use", table=str(t.channel.id))
    before = t.latest().id
    for text in ("climb 10", "climb 10 as Mira", "2d6 as damage", "climb 10 for posing as a guard"):
        assert "only in this DM" in (await t.dm(t.gm, "r", text=text)).text, text
    for command, options in (("rise check", {"character": "Mira"}), ("dino check", {})):
        assert "only in this DM" in (await t.dm(t.gm, command, skill="Climb", **options)).text
    assert t.latest().id == before
    await t.dm(t.gm, "rise check", skill="Climb", character="Ogre")
    assert t.latest().id != before


@pytest.mark.parametrize("who", ["<@{}>", "rina +2", "Ann", "Annex +1"])
async def test_forgetting_a_player_deletes_a_question_that_names_them(t, who):
    asked = await t.dm(t.gm, "dino call", skill="Jump", who=who.format(t.ann.id))
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    answered = await t.press(t.gm.user, asked, "Cancel")
    assert ("has been answered" in answered.text) == (who != "Annex +1")
