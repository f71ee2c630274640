"""The one question about a line, its Edit form, and several rolls in one line."""

import pytest

from tests.support.fights import fight, r


async def rolled(t, *columns):
    return [tuple(row[column] for column in columns) for row in await t.records(t.gm)]


async def test_the_question_shows_what_was_understood_and_what_was_not(t):
    await t.seat(ann="Rina: Climb 4")
    asked = await r(t, t.ann, "climb dv 10 with a 2 penalty")
    assert asked.question == "Climb +4 vs DV 10. I didn't understand “with a 2 penalty”."
    assert asked.buttons == ["Roll without it", "Edit", "Cancel"] and await t.records() == []
    await t.press(t.ann, asked, "Roll without it", 5)
    assert await rolled(t, "total", "difficulty", "purpose") == [(9, 10, "with a 2 penalty")]


async def test_edit_opens_the_line_beside_the_likeliest_clause_and_reads_it_afresh(t):
    await t.seat("dino", ann="Jade: Disable Device 5")
    asked = await r(t, t.ann, "disable device 15 +5 challenge explodes on failing by 10")
    await t.restart()
    form = await t.press(t.ann, asked, "Edit")
    assert form.boxes["text"]["value"].endswith("15 +5 challenge explodes on failing by 10")
    assert "mishap 10" in form.result.modal["components"][0]["description"]
    await t.submit(t.ann, form, text="disable device 15 challenge mishpa 10")
    card = await t.press(t.ann, asked, "mishap", 5)
    assert "10 vs 20 · Failure, with a mishap" in card.text and not asked.buttons


async def test_an_edited_roll_keeps_its_other_options(t):
    asked = await t.do(t.ann, "roll", dice="1d6 km3", purpose="luck", private=True)
    card = await t.fill(t.ann, asked, "Edit", 4, dice="1d6+3")
    assert card.private and "Rolled 7" in card.text and "luck" in card.text


async def test_a_line_with_no_skill_can_be_edited(t):
    await t.seat(ann="Rina: Climb 4")
    asked = await r(t, t.ann, "dc 10")
    assert asked.buttons == ["Edit", "Cancel"]
    assert "Climb 9 vs 10" in (await t.fill(t.ann, asked, "Edit", 5, text="climb dc 10")).text


async def test_an_answer_keeps_the_saved_rolls_name_and_the_roller(t):
    await fight(t, "rise")
    asked = await r(t, t.gm, "ninja 1 knife rina max damage")
    await t.press(t.gm, asked, "Roll without it", 8, 3)
    assert await rolled(t, "character", "target", "purpose") == [
        ("ninja 1", "Rina", "knife, max damage")
    ]


async def test_a_gm_who_names_a_player_after_the_check_is_offered_their_roll(t):
    await t.seat(ann="Sela: Awareness 3")
    await t.press(t.gm, await r(t, t.gm, "awareness 10 Sela"), "Sela rolls", 5)
    assert await rolled(t, "character", "total") == [("Sela", 8)]


async def test_semicolons_part_rolls_of_any_kind(t):
    await fight(t, "rise")
    reply = await r(t, t.ann, 'climb 10 "a; b"; axe ninja 1; 2d6', 5, 8, 3, 1, 2)
    assert len(reply.messages) == 3 and not any(one.ephemeral for one in reply.messages)
    assert await rolled(t, "total", "target") == [(5, None), (9, "ninja 1"), (3, None)]
    assert "up to 5" in (await r(t, t.ann, "; ".join(["climb"] * 6))).refusal


async def test_nothing_is_rolled_until_every_part_is_understood(t):
    await t.seat(ann="Rina: Climb 4")
    asked = await r(t, t.ann, "climb 10; swim to floor 7")
    assert await t.records() == []
    await t.press(t.ann, asked, "Difficulty: 7", 5, 6)
    assert await rolled(t, "skill", "difficulty") == [("Climb", 10), ("Swim", 7)]


async def test_a_later_roll_that_is_refused_or_asked_about_never_undoes_an_earlier_one(t):
    await fight(t, "rise")
    reply = await r(t, t.ann, "awareness 10 for the door; awareness 10 for the door; axe", 1)
    assert reply.text.count("I have not rolled") == 2 and len(await t.records()) == 1
    await t.press(t.ann, reply.messages[-1], "Roll it now")
    assert "ninja 1" in (await t.press(t.ann, reply.messages[-1], "ninja 1", 8, 3)).text


async def test_a_skill_is_preferred_to_a_shorter_saved_roll_and_a_slip_offers_one(t):
    await t.seat(ann="Rina: Climb 4")
    await t.do(t.ann, "r", text="1d4", save="sleight")
    await t.do(t.ann, "r", text="8d6", save="fireball")
    assert "Sleight of Hand" in (await r(t, t.ann, "sleight of hand 10", 5)).text
    assert (await r(t, t.ann, "firebal")).buttons[0] == "fireball"


async def test_a_line_is_understood_before_it_is_saved(t):
    await t.seat(ann="Rina: Climb 4")
    asked = await t.do(t.ann, "r", text="attack 1d10+4", save="maul")
    assert asked.buttons[:2] == ["Save without it", "Damage 1d10+4"]
    assert "damage 1d10+4" in (await t.press(t.ann, asked, "Damage 1d10+4")).text


async def test_the_reply_to_saving_names_a_line_that_works(t):
    await t.seat("dino", ann="Jade: Jump 2")
    await t.do(t.gm, "table rules", game="rise")
    assert "`/r dino leap`" in (await t.do(t.ann, "r", text="dino jump 15", save="leap")).text
    assert "Jump 12 vs 15" in (await r(t, t.ann, "dino leap", 10)).text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bad = blorp 1d 77 77", "Did not save “bad” (I didn't understand “blorp 1d 77 77”)"),
        ("smite = +2 climb", "smite"),
    ],
)
async def test_a_line_in_the_sheets_box_is_read_when_it_is_saved(t, line, said):
    await t.seat(ann="Rina: Climb 4")
    form = await t.do(t.ann, "sheet edit")
    [box] = [name for name, part in form.boxes.items() if "Climb" in (part.get("value") or "")]
    assert said in (await t.submit(t.ann, form, **{box: f"Climb +4\n{line}"})).text
    assert (line in (await t.do(t.ann, "sheet show")).text) == line.startswith("smite")


async def test_dice_and_symbols_alone_make_a_peril(t):
    await t.seat("mello", ann="Rina: Wits 2")
    card = await r(t, t.ann, "7 dice ☪ ☪ ⚔", "moon moon sword rot rot rot rot")
    assert "3 of 3 matched" in card.text


async def test_suggestions_finish_a_clause_of_the_game_or_a_name(t):
    await fight(t, "dino")
    for typed, finished in (("climb 15 mis", "climb 15 mishap 10"), ("attack ka", "attack Kael")):
        assert finished in [one["value"] for one in await t.suggest(t.ann, "r", "text", typed)]


async def test_a_saved_line_may_hold_several_rolls(t):
    await t.seat(ann="Rina: Climb 4")
    await t.do(t.ann, "r", text="1d20+4; 1d6+2", save="maul")
    assert len((await r(t, t.ann, "maul", 9, 3)).messages) == 1
    assert await rolled(t, "total", "purpose") == [(13, "maul"), (5, "maul")]


@pytest.mark.parametrize("word", ["v ", "vs ", "who: ", "skill: "])
async def test_the_longest_line_of_one_keyword_is_answered(t, word):
    await t.seat(ann="Rina: Climb +4")
    reply = await r(t, t.ann, (word * 300)[:600])
    assert reply.private and "Something went wrong" not in reply.text
