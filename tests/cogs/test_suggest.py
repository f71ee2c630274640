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
    assert await values(t, t.ann, "dino check", "stunt", "acr") == ["Acrobatics"]
    assert await values(t, t.ann, "mello peril", "stat") == ["Fight", "Body", "Wits", "Spirit"]


async def test_a_dv_is_offered_with_its_meaning_and_either_form_is_accepted(t):
    hard, very = await t.suggest(t.ann, "rise check", "dv", "hard")
    assert hard["name"].startswith("Hard (10): ")
    for typed in very.values():
        assert "DV 15" in (await t.do(t.ann, "rise check", 1, skill="Climb", dv=typed)).text
    assert await values(t, t.ann, "rise check", "dv", "5") == []


async def test_a_player_is_offered_their_own_characters_and_a_gm_everyones(t):
    assert await values(t, t.ann, "rise check", "character") == ["Rina"]
    assert await values(t, t.gm, "rise check", "character") == ["Rina", "Kael"]


async def test_who_completes_the_last_name_in_the_list(t):
    assert await values(t, t.gm, "rise call", "who") == ["everyone", "Rina", "Kael"]
    assert await values(t, t.gm, "rise call", "who", "Rina +4, k") == ["Rina +4, Kael"]
    in_dm = await t.gm.user.autocomplete("rise hidden", "who", "ri")
    assert [choice["value"] for choice in in_dm] == ["Rina"]


def test_a_word_is_not_matched_against_the_letters_of_an_id():
    offered = [Suggestion("00facade", "Rina: Climb", ()), Suggestion("00123456", "The facade", ())]
    assert pick("faca", offered, "task") == "00123456"
    assert pick("#facade", offered, "task") == "00facade"
