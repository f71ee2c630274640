"""Pasted blocks and saved rolls, in the box of `/sheet edit` and wherever a sheet goes."""

import json

import pytest

AXE = "axe = attack +1 damage 1d6+2"


@pytest.fixture
async def t(t):
    await t.seat("dino", ann="Rina: Climb 4")
    return t


async def paste(t, text):
    return await t.submit(t.ann, await t.do(t.ann, "sheet edit"), values=text)


async def stored(t, who=None):
    reply = await t.do(who or t.ann, "sheet export", format="json")
    return json.loads(await reply.file.read())["characters"][0]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Dex: 16 (3), Con 10 (0), Str 3 (16)", {"Dexterity": 3, "Constitution": 0, "Strength": 3}),
        ("Speed: swim 40 ft.", {}),
        ("Movement swim 40, fly 20", {}),
        ("Speed 30,\nswim 20", {}),
        ("Damage: +6 (horn), or +3 (hoof)", {"Damage": 6}),
        ("Damage: +6 (horn) or +3 (hoof) or tail +2", {"Damage": 6}),
        ("Attack Bonus: +2 +1 base, +1 Dex", {"Attack": 2}),
        ("Initiative: +6 (+2 Dex, +4 feat\nWill: +1 (+1 Wis))", {"Initiative": 6, "Will": 1}),
        ("Defense +5", {"Defense": 15}),
        ("Defense Dodge/Parry: 17", {"Defense": 17}),
        ("Attack: +4 (+2 Dex) or +6 grapple", {"Attack": 4}),
        ("Sailing +3, Speed 30 ft.", {"Sailing": 3}),
        ("Level 3 Pirate, Sailing 4†", {"Level": 3, "Sailing": 4}),
        ("Swim +2, Attacks: Dagger +5", {"Swim": 2}),
        ("Gold 1500 (in the bank)", {"Gold": 1500}),
        ("Defense Dodge/Parry: 17/-- (14 base, +3 Dex)", {"Dodge": 17}),
        ("Defense Dodge/Parry: +4/+6", {"Dodge": 14, "Parry": 16}),
        ("Type: 6th level Animal", {"Level": 6}),
        ("XP 1200, gold 1500", {"XP": 1200, "Gold": 1500}),
        ("Attack Bonus: +5 (+3 base, +2 Dex) (+6 with horn)", {"Attack": 5}),
        ("Attack 2\nAttack Bonus 5", {"Attack": 2, "Attack Bonus": 5}),
        ("Fortitude: -- ()", {}),
        ("-----\nSwim +2\n=====", {"Swim": 2}),
        ("Old Tom, Level 3 Pirate", {"Level": 3}),
        ("Old Tom, a 3rd-level pirate", {"Level": 3}),
        ("**Attacks:** Dagger +5\n## *Luck* 2", {"Luck": 2}),
        ("Str Dex\n+1 +2\nSwim\n3", {"Strength": 1, "Dexterity": 2, "Swim": 3}),
        ("Sleight of\nHand +7 (4 ranks,\n+2 Dex,\n+1 feat)", {"Sleight of Hand": 7}),
        ("Swim = 2\nLuck=1", {"Swim": 2, "Luck": 1}),
    ],
)
async def test_a_block_gives_its_values_and_no_others(t, text, values):
    await paste(t, f"Notice +4\n{text}")
    assert (await stored(t))["values"] == {"Notice": 4, **values}


@pytest.mark.parametrize(
    "lines",
    [
        ["Attacks: Dagger +5"],
        ["Speeds Land 20 ft., Swim 40 ft. Space 5 ft. Reach 5 ft."],
        ["WR Physical 9, Energy 6", "VR Physical 20, Energy 17"],
        ["primary: intelligence"],
        ["Knowledge (nature) 5: It lives in caves."],
        ["Swim - 4"],
        ["Search +6, 4 ranks, +2 Int"],
    ],
)
async def test_a_line_that_cannot_be_read_is_left_out_and_listed(t, lines):
    reply = await paste(t, "\n".join(["Notice +4", *lines]))
    assert all(f"“{line}”" in reply.text for line in lines)
    assert (await stored(t))["values"] == {"Notice": 4}


async def test_a_skill_on_a_line_that_is_left_out_keeps_its_old_value(t):
    await paste(t, "Climb 4, Fort 2, Sea legs 1, HP 9, Swim 3")
    reply = await paste(t, "Notice 1\nClimb 5.5, sea legs 2\nFort: --\nhit points lots 2 3")
    assert "Kept the old Climb +4" in reply.text and "Removed Swim +3." in reply.text
    kept = {"Climb": 4, "Fortitude": 2, "Sea legs": 1, "HP": 9}
    assert (await stored(t))["values"] == {"Notice": 1, **kept}


async def test_the_sheet_leads_and_many_notes_make_few_lines(t):
    prose = [f"Rumour {letter}: nobody knows" for letter in "abcdefghijklmnopqrst"]
    reply = await paste(t, "\n".join(["Str 3, Dex 1", "Swim 1 (+2), Ride 2 (+3)", *prose]))
    sheet, notes = reply.text.split("\nNotes\n")
    assert "Ride +3, Swim +2" in sheet and len(notes.splitlines()) <= 6
    assert "8 more" in notes


async def test_saved_rolls_are_added_changed_shown_and_removed(t):
    assert "Added the saved roll axe" in (await paste(t, f"Climb +4\n{AXE}")).text
    form = await t.do(t.ann, "sheet edit")
    assert form.boxes["values"]["value"] == f"Climb +4\n{AXE}"
    reply = await paste(t, "Climb +4\naxe = attack +2\nfall=2d6\nswim = climb +1")
    assert "Changed axe from" in reply.text and "Did not save “swim”" in reply.text
    assert (
        "saved roll"
        in (await t.do(t.ann, "sheet set", game="dino", name="Rina", values="Fall 2")).refusal
    )
    await t.do(t.ann, "sheet unset", name="Rina", values="Climb, AXE")
    assert "Saved rolls\nfall = 2d6\n" in (await t.do(t.ann, "sheet show")).text


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_saved_rolls_travel_in_exports(t, file_format):
    await paste(t, f'Climb +4\n{AXE}\nstats = d20 "a; +1, Climb +2"; d6')
    export = await t.do(t.ann, "sheet export", format=file_format)
    await t.do(t.bo, "sheet import", file=("sheets", await export.file.read()))
    assert await stored(t, t.bo) == await stored(t)
    assert len((await stored(t))["saved_rolls"]) == 2


async def test_an_import_keeps_saved_rolls_unless_it_has_some_and_copies_bring_them_back(t):
    await paste(t, f"Climb +4\n{AXE}")
    await t.do(t.ann, "sheet import", game="dino", file=("p", b"name,Swim\nRina,1"))
    other = b"name,Swim,Saved roll: fall,saved roll: climb\nRina,1,2d6,d20"
    replaced = await t.do(t.ann, "sheet import", game="dino", file=("p", other))
    assert "Did not save “climb”" in replaced.text
    assert (await stored(t))["saved_rolls"] == {"fall": "2d6"}
    await t.do(t.ann, "sheet import", file=("p", await replaced.file.read()))
    deleted = await t.do(t.ann, "sheet delete", name="Rina")
    await t.do(t.ann, "sheet import", file=("p", await deleted.file.read()))
    assert AXE in (await t.do(t.ann, "sheet show")).text


async def test_a_claim_brings_saved_rolls_and_the_players_own_outlast_an_update(t):
    async def bring(text):
        return await t.do(t.gm, "sheet import", game="dino", party=True, file=("p", text))

    await bring(b"name,Swim,saved roll: fall\nTam,1,2d6")
    await t.press(t.bo, await bring(b"name,Swim\nTam,2"), "Tam")
    assert (await stored(t, t.bo))["saved_rolls"] == {"fall": "2d6"}
    await t.submit(t.bo, await t.do(t.bo, "sheet edit"), values=f"Swim +2\n{AXE}")
    await bring(b"name,Swim\nTam,3")
    assert list((await stored(t, t.bo))["saved_rolls"]) == ["axe"]


async def test_a_defense_that_is_changed_in_the_box_gains_no_base(t):
    await paste(t, "Defense 15")
    shown = (await t.do(t.ann, "sheet edit")).boxes["values"]["value"]
    await paste(t, shown.replace("15", "16"))
    assert (await stored(t))["values"] == {"Defense": 16}


CREATURE = """Type: 6th level Animal
Speed: 50 ft., swim 20 ft.
Abilities: Str +4, Dex +2, Con --
Skills: None
Combat:
Attack Bonus: +6 (+4 base, +2 Dex) or +8 grapple
Damage: +8 (talons) or +4 (bite, plus poison)
Defense Dodge/Parry: +6/-- (+4 base, +2 Dex)
Saving Throws:
Toughness: +5 (+3 size, +2 natural)"""
MONSTER = """Cave Hound Level 4 Skirmisher
HP 18 | DR 2
Defenses AD 6 Fort 5 Ref 4 Ment 3
Strike: Claw +1 (1d6+1 slashing)
Bite
The hound makes a +2 strike vs. Armor.
Hit: The target takes 1d8 damage."""


async def paste_a_foe(t, game, block):
    form = await t.do(t.gm, "sheet edit", game=game, npc=True)
    await t.submit(t.gm, form, name="Beast", values=block)
    return await stored(t, t.gm)


async def test_a_printed_creature_fights_with_no_question(t):
    beast = await paste_a_foe(t, "dino", CREATURE)
    numbers = {"Level": 6, "Strength": 4, "Dexterity": 2, "Attack": 6, "Damage": 8}
    assert beast["values"] == numbers | {"Dodge": 16, "Toughness": 5}
    assert beast["saved_rolls"] == {"talons": "attack damage +8", "bite": "attack damage +4"}
    await paste(t, "Attack 2, Damage 1, Defense 12")
    await t.do(t.ann, "table join")
    bite = await t.do(t.gm, "r", 6, text="dino bite rina as beast")
    assert "Toughness vs 19" in bite.text
    t.any_dice()
    assert "Rina attacks Beast" in (await t.do(t.ann, "r", text="attack beast")).text


async def test_a_printed_monsters_strike_has_its_accuracy_in_all(t):
    beast = await paste_a_foe(t, "rise", MONSTER)
    defences = {"Armor": 6, "Fort": 5, "Ref": 4, "Ment": 3}
    assert beast["values"] == {"Level": 4, "HP": 18, "DR": 2, **defences}
    assert set(beast["saved_rolls"]) == {"claw", "bite"}
    await t.do(t.gm, "r", 5, 3, text="rise bite as beast")
    assert (await t.records(t.gm))[-1]["total"] == 7


async def test_printed_damage_leaves_a_roll_that_says_more(t):
    await paste(t, "Climb 4\ncutlass = attack +2 damage +5")
    reply = await paste(t, "Climb 4\ncutlass = attack +2 damage +5\nDamage +4 (cutlass)")
    assert "Did not save" in reply.text
    assert (await stored(t))["saved_rolls"] == {"cutlass": "attack +2 damage +5"}
