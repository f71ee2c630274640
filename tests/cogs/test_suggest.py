import pytest

from bot.play.core.suggestions import Suggestion, pick


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Sailing 2", bo="Kael")
    return t


async def values(t, who, command, option, typed=""):
    return [choice["value"] for choice in await t.suggest(who, command, option, typed)]


async def test_skills_start_with_the_sheets_own_and_follow_the_game(t):
    assert (await values(t, t.ann, "rise check", "skill"))[:2] == ["Sailing", "Awareness"]
    assert await values(t, t.ann, "dino check", "stunt", "acr") == ["acr", "Acrobatics"]
    assert await values(t, t.ann, "mello peril", "stat") == ["Fight", "Body", "Wits", "Spirit"]


async def test_a_dv_is_offered_with_its_meaning_and_either_form_is_accepted(t):
    hard, very = await t.suggest(t.ann, "rise check", "dv", "hard")
    assert hard["name"].startswith("Hard (10): ")
    for typed in very.values():
        assert "DV 15" in (await t.do(t.ann, "rise check", 1, skill="Climb", dv=typed)).text
    assert (await values(t, t.ann, "rise check", "dv", "5"))[0] == "5"


async def test_a_player_is_offered_their_own_characters_and_a_gm_everyones(t):
    assert await values(t, t.ann, "rise check", "character") == ["Rina"]
    assert await values(t, t.gm, "rise check", "character") == ["Rina", "Kael"]


async def test_who_completes_the_last_name_in_the_list(t):
    assert await values(t, t.gm, "rise call", "who") == ["everyone", "Rina", "Kael"]
    assert (await values(t, t.gm, "rise call", "who", "Rina +4, k"))[1:] == ["Rina +4, Kael"]
    in_dm = await t.gm.user.autocomplete("rise hidden", "who", "ri")
    assert [choice["value"] for choice in in_dm] == ["ri", "Rina"]


@pytest.mark.parametrize(
    ("command", "option", "typed", "offered"),
    [
        ("rise call", "who", "Guard", ["Guard", "Guard captain"]),
        ("rise check", "character", "Guard", ["Guard", "Guard captain"]),
        ("sheet show", "name", "Guard", ["Guard", "Guard captain"]),
        ("rise call", "who", "Raptor +4", ["Raptor +4", "Raptor 4"]),
        ("rise call", "who", "raptor 4", ["Raptor 4"]),
        ("effect add", "name", "Strength", ["Strength", "Blinded"]),
    ],
)
async def test_what_was_typed_comes_first(t, command, option, typed, offered):
    await t.do(t.ann, "dino check", 10, skill="Climb")
    for name in ("Guard captain", "Raptor 4"):
        for game in ("rise", "dino"):
            await t.do(t.gm, "sheet set", game=game, name=name, npc=True)
    assert (await values(t, t.gm, command, option, typed))[:2] == offered


async def test_typed_text_is_not_offered_for_what_is_picked_by_id(t):
    await t.do(t.gm, "rise call", skill="Climb", save="the wall")
    [saved] = await t.suggest(t.gm, "prep", "name", "wal")
    assert saved["name"].startswith("the wall #")
    assert await values(t, t.gm, "table use", "table", "this") == ["dm"]


def test_a_word_is_not_matched_against_the_letters_of_an_id():
    offered = [Suggestion("00facade", "Rina: Climb", ()), Suggestion("00123456", "The facade", ())]
    assert pick("faca", offered, "task") == "00123456"
    assert pick("#facade", offered, "task") == "00facade"
