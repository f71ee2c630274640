"""A character has one home, and only its owner and that campaign have rights over it."""

import json
import re
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store.database import Database
from bot.store.people import Character, Counters
from bot.store.tables import CharacterState
from bot.store.transaction import Transaction
from tests.support.fights import HEROES, cast, counter, fight, foe, r
from tests.support.old_databases import restore
from tests.support.table import buttons_of

DRAGON = "Accuracy 5, Armor 13, HP 87, Climb 2"
CLIMB = {"skill": "Climb", "dv": "5"}
NOT_HERE = "is not part of this"


@pytest.fixture
async def t(t):
    t.any_dice()
    return t


@pytest.fixture
async def away(t):
    """Another channel that plays Rise, and has no GM yet."""
    away = t.guild.create_text_channel("away")
    await t.do(t.cy, "table rules", game="rise", at=away)
    return away


async def name_the_gm(t):
    """Make Gwen the GM of a Rise table, and return the message that has Join."""
    await t.do(t.gm, "table rules", game="rise")
    return await t.do(t.gm, "table gm")


async def insist(t, who, command, /, **options):
    """Type a command, and take the first answer to each question that it asks."""
    reply = asked = await t.do(who, command, **options)
    for _ in range(3):
        if not (asked.messages and asked.private and asked.buttons[-1:] == ["Cancel"]):
            break
        reply = await t.press(who, asked, asked.buttons[0])
        asked = reply if reply.messages else asked
    return reply


async def make_rina(t, at=None):
    await t.do(
        t.ann, "sheet set", game="rise", name="Rina", values="Climb 4, Armor 7, HP 12", at=at
    )


async def rina_at_home(t):
    await name_the_gm(t)
    await make_rina(t)
    await t.do(t.ann, "rise check", **CLIMB)


async def rinas_sheet(t):
    """As her player sees it, with her counters."""
    return (await t.do(t.ann, "sheet show", name="Rina")).text


async def changes_rinas_sheet(t, who, at=None):
    await insist(t, who, "sheet set", game="rise", name="Rina", values="Climb 9", at=at)
    return "Climb +9" in await rinas_sheet(t)


async def harms_rina(t, who, at=None):
    before = await rinas_sheet(t)
    await insist(t, who, "counter", name="HP", value="-1", who="Rina", at=at)
    return await rinas_sheet(t) != before


# Getting a home, and moving


async def check(t, posted, at=None):
    return await t.do(t.ann, "rise check", **CLIMB, at=at)


async def press_join(t, posted, at=None):
    return await t.press(t.ann, posted, "Join")


async def table_join(t, posted, at=None):
    return await t.do(t.ann, "table join", at=at)


async def sheet_use(t, posted, at=None):
    return await t.do(t.ann, "sheet use", name="Rina", at=at)


async def sheet_set(t, posted, at=None):
    return await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Swim 1", at=at)


async def sheet_import(t, posted, at=None):
    file = ("rina.csv", b"name,Climb,HP\nRina,4,12\n")
    return await t.do(t.ann, "sheet import", file=file, game="rise", at=at)


@pytest.mark.parametrize("arrive", [check, press_join, table_join, sheet_use])
async def test_a_first_check_or_joining_under_a_gm_gives_a_character_a_home(t, away, arrive):
    await make_rina(t, at=away)
    await arrive(t, await name_the_gm(t))
    assert await harms_rina(t, t.gm) and await changes_rinas_sheet(t, t.gm)


async def test_claiming_a_character_gives_it_a_home(t, away):
    await name_the_gm(t)
    file = ("party.csv", b"name,Climb,HP\nRina,4,12\n")
    party = await t.do(t.gm, "sheet import", file=file, game="rise", party=True)
    await t.press(t.ann, party, "Rina")
    await check(t, await t.do(t.cy, "table gm", at=away), away)
    assert not await harms_rina(t, t.cy, away)
    assert await changes_rinas_sheet(t, t.gm)


async def test_making_a_sheet_under_a_gm_gives_that_gm_no_right_to_change_it(t):
    await name_the_gm(t)
    await make_rina(t)
    assert not await changes_rinas_sheet(t, t.gm)


async def test_a_character_with_no_home_is_harmed_in_public_and_only_where_it_is_seated(t, away):
    await name_the_gm(t)
    await make_rina(t)
    harmed = await t.do(t.gm, "counter", name="HP", value="-3", who="Rina")
    assert "HP 9/12" in harmed.text and not harmed.private
    assert not await harms_rina(t, t.cy, away)


async def test_a_campaign_with_no_gm_is_nobodys_home(t, away):
    await make_rina(t, at=away)
    await t.do(t.ann, "rise check", **CLIMB, at=away)
    await t.do(t.ann, "table join", at=away)
    await check(t, await name_the_gm(t))
    assert not await harms_rina(t, t.cy, away)
    assert await changes_rinas_sheet(t, t.gm)


@pytest.mark.parametrize("move", [press_join, table_join, sheet_use])
async def test_joining_under_another_gm_moves_the_home_and_says_so(t, away, move):
    await rina_at_home(t)
    moved = await move(t, await t.do(t.cy, "table gm", at=away), away)
    assert not await harms_rina(t, t.gm) and not await changes_rinas_sheet(t, t.gm)
    assert await harms_rina(t, t.cy, away) and await changes_rinas_sheet(t, t.cy, away)
    assert "now belongs" in moved.text


@pytest.mark.parametrize("visit", [check, sheet_set, sheet_import])
async def test_rolling_or_editing_under_another_gm_does_not_move_the_home(t, away, visit):
    await rina_at_home(t)
    reply = await visit(t, await t.do(t.cy, "table gm", at=away), away)
    assert not await harms_rina(t, t.cy, away) and not await changes_rinas_sheet(t, t.cy, away)
    assert await harms_rina(t, t.gm) and "now belongs" not in reply.text


@pytest.mark.parametrize("visit", [table_join, sheet_use])
async def test_joining_where_there_is_no_gm_does_not_move_the_home(t, away, visit):
    await rina_at_home(t)
    reply = await visit(t, None, away)
    assert not await harms_rina(t, t.cy, away)
    assert await harms_rina(t, t.gm) and "now belongs" not in reply.text


async def test_leaving_a_thread_leaves_the_character_in_its_campaign(t, away):
    await name_the_gm(t)
    await make_rina(t, at=away)
    side = await t.thread()
    for at in (t.channel, side):
        await t.do(t.ann, "rise check", **CLIMB, at=at)
    await t.do(t.ann, "table leave", at=side)
    assert await harms_rina(t, t.gm) and await changes_rinas_sheet(t, t.gm)


# What others may do to it


@pytest.mark.parametrize("as_gm", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("counter", {"name": "HP", "value": "0", "who": "Rina"}),
        ("counter", {"name": "HP", "value": "+3", "who": "Rina"}),
        ("table rest", {"length": "long"}),
        ("sheet set", {"game": "rise", "name": "Rina", "values": "Armor 1"}),
        ("sheet unset", {"name": "Rina", "values": "Armor"}),
        ("r", {"text": "rise attack Rina +20 damage 3"}),
        ("r", {"text": "rise took 3 as Rina"}),
    ],
)
async def test_nothing_typed_where_a_hero_was_made_changes_her(t, away, command, options, as_gm):
    await make_rina(t, at=away)
    await t.do(t.ann, "rise check", **CLIMB, at=away)
    await table_join(t, await name_the_gm(t))
    await foe(t, "rise")
    await t.do(t.gm, "fight", who="everyone, ninja")
    await t.do(t.gm, "counter", name="HP", value="5", who="Rina")
    before = await rinas_sheet(t)
    await t.do(t.cy, "table gm" if as_gm else "table join", at=away)
    await insist(t, t.cy, command, **options, at=away)
    assert await rinas_sheet(t) == before and "HP 5/12" in before


async def test_a_scene_that_ends_where_a_hero_only_visited_clears_none_of_her_marks(t, away):
    await cast(t, "dino")
    await t.do(t.cy, "table gm", at=away)
    await t.do(t.cy, "table rules", game="dino", at=away)
    for at in (t.channel, away):
        await t.do(t.ann, "dino check", skill="Climb", at=at)
    await t.do(t.gm, "counter", name="Hurt", value="2", who="Rina")
    await insist(t, t.cy, "table scene", at=away)
    assert await counter(t, "Hurt", "Rina") == "Hurt 2"


async def test_those_who_play_at_her_home_may_heal_her_and_those_she_visits_may_not(t, away):
    await rina_at_home(t)
    await t.do(t.gm, "counter", name="HP", value="5", who="Rina")
    await t.do(t.ann, "rise check", **CLIMB, at=away)
    for who, at in ((t.bo, t.channel), (t.cy, away)):
        await t.do(who, "table join", at=at)
        await t.do(who, "counter", name="HP", value="+2", who="Rina", at=at)
    assert await counter(t, "HP", "Rina") == "HP 7/12"


async def test_her_owner_changes_her_from_anywhere(t, away):
    await rina_at_home(t)
    assert await harms_rina(t, t.ann, away) and await changes_rinas_sheet(t, t.ann, away)


async def attack_on_rina(t, attacker):
    await fight(t, "rise")
    return await insist(t, attacker, "r", text="attack Rina mod 999 damage 9")


@pytest.mark.parametrize("accepter", ["ann", "gm"])
@pytest.mark.parametrize("attacker", ["bo", "cy"])
async def test_a_players_attack_on_a_hero_waits_for_her_player_or_the_gm(t, attacker, accepter):
    waiting = await attack_on_rina(t, getattr(t, attacker))
    assert await counter(t, "DR", "Rina") == "DR 6/6"
    assert waiting.buttons == ["Accept", "Cancel"] and not waiting.private
    assert t.ann.id in t.pinged(waiting)
    await t.press(getattr(t, accepter), waiting, "Accept", 5)
    assert await counter(t, "DR", "Rina") == "DR 0/6"
    assert [row["user_id"] for row in await t.records()] == [str(getattr(t, attacker).id)]


async def test_neither_the_attacker_nor_a_bystander_can_accept_an_attack(t):
    waiting = await attack_on_rina(t, t.cy)
    for who in (t.cy, t.bo):
        assert (await t.press(who, waiting, "Accept")).refusal
    assert await counter(t, "DR", "Rina") == "DR 6/6" and "Accept" in waiting.buttons


@pytest.mark.parametrize(("first", "blows"), [("Accept", 1), ("Cancel", 0)])
async def test_an_attack_cannot_be_accepted_once_it_is_answered(t, first, blows):
    waiting = await attack_on_rina(t, t.cy)
    await t.press(t.ann, waiting, first)
    assert (await t.press_late(t.gm, waiting, "Accept")).refusal
    assert len(await t.records()) == blows


# NPCs with sheets


async def dragon_in_a_fight(t):
    await cast(t, "rise")
    await foe(t, "rise", "Dragon", DRAGON)
    await t.do(t.gm, "fight", who="everyone, Dragon")


async def an_outsider_names_the_gm(t, away):
    await t.do(t.cy, "table gm", at=away)
    await t.do(t.cy, "table gm", user=t.gm, at=away)


async def the_gm_runs_another_campaign(t, away):
    await t.do(t.gm, "table gm", at=away)
    await t.do(t.cy, "table join", at=away)


@pytest.mark.parametrize("set_up", [an_outsider_names_the_gm, the_gm_runs_another_campaign])
@pytest.mark.parametrize("defence", ["", " vs reflex"])
async def test_a_gms_npc_is_no_target_in_another_campaign(t, away, set_up, defence):
    await dragon_in_a_fight(t)
    await set_up(t, away)
    reply = await insist(t, t.cy, "r", text=f"rise attack Dragon +15 damage 200{defence}", at=away)
    assert await counter(t, "HP", "Dragon") == "HP 87/87"
    labels = [label for message in reply.messages for label in buttons_of(message)]
    assert not reply.result.modal and not any("Reflex" in label for label in labels)
    assert not any(row["difficulty"] for row in await t.records(t.cy, at=away))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("counter", {"name": "HP", "who": "Dragon"}),
        ("counter", {"name": "HP", "who": "Dragon", "value": "0"}),
        ("me", {"character": "Dragon"}),
        ("fight", {"who": "Dragon"}),
    ],
)
async def test_naming_its_owner_as_a_fellow_gm_gives_no_hold_on_an_npc(t, away, command, options):
    await dragon_in_a_fight(t)
    await an_outsider_names_the_gm(t, away)
    reply = await insist(t, t.cy, command, **options, at=away)
    seen = reply.text + (await t.do(t.cy, "me", at=away)).text
    assert "HP 87" not in seen and "Armor 13" not in seen
    assert await counter(t, "HP", "Dragon") == "HP 87/87"


@pytest.mark.parametrize("values", [DRAGON, "Str 4"])
@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_guessing_an_npcs_name_gets_the_same_reply_as_a_wrong_guess(t, values, in_a_fight):
    await (fight if in_a_fight else cast)(t, "rise")
    await foe(t, "rise", "Dragon", values)

    async def guess(name):
        t.any_dice()
        reply = await r(t, t.ann, f"axe {name}")
        text = re.sub(f"(?i){name}|[0-9]{{17,20}}", "", reply.text)
        return text, [label.replace(name, "") for label in reply.buttons], t.pinged(reply)

    assert await guess("Dragon") == await guess("Wyvern")


@pytest.mark.parametrize(
    ("command", "options"), [("r", {"text": "climb 5 as Dragon"}), ("fight", {"who": "Dragon"})]
)
async def test_its_owner_brings_an_npc_in_by_rolling_as_it_or_by_a_fight(t, command, options):
    await cast(t, "rise")
    await foe(t, "rise", "Dragon", DRAGON)
    await t.do(t.gm, command, **options)
    await r(t, t.ann, "attack Dragon +9 damage 7", 5)
    assert await counter(t, "HP", "Dragon") == "HP 80/87"


# A new GM


async def rolls_with_no_gm(t):
    await make_rina(t)
    await t.do(t.ann, "rise check", **CLIMB)


async def test_a_new_gm_gains_no_right_to_the_sheet_of_a_hero_who_rolled_before(t):
    await rolls_with_no_gm(t)
    await t.do(t.cy, "table gm")
    assert not await changes_rinas_sheet(t, t.cy)


@pytest.mark.parametrize("named", [(), ("cy",), ("bo", "cy")])
async def test_an_outsider_cannot_erase_the_rolls_that_others_made_before(t, named):
    await rolls_with_no_gm(t)
    for user in named:
        await t.do(getattr(t, named[0]), "table gm", user=getattr(t, user))
    reply = await insist(t, t.cy, "table reset")
    assert len(await t.records()) == 1 and reply.refusal


async def test_a_new_gm_who_manages_channels_can_reset(t):
    await rolls_with_no_gm(t)
    role = t.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    mod = t.member("Mod", roles=[role])
    await t.do(mod, "table gm")
    await insist(t, mod, "table reset")
    assert await t.records() == []


async def test_a_gm_before_whom_nobody_else_had_rolled_can_reset(t):
    await t.do(t.gm, "roll", dice="d6")
    await rina_at_home(t)
    await insist(t, t.gm, "table reset")
    assert await t.records() == []


# What the table is not shown


@pytest.mark.parametrize(("save", "mark"), [(16, "Hurt"), (7, "Wounded"), (2, "Disabled")])
async def test_a_blow_shows_a_foe_only_as_hurt_and_never_its_mark(t, save, mark):
    await fight(t, "dino")
    card = await r(t, t.ann, "attack ninja 1", 12, save)
    assert await counter(t, mark, "ninja 1") == f"{mark} 1"
    seen = card.text + (await t.do(t.ann, "log show")).text + (await t.do(t.ann, "fight")).text
    assert "hurt" in card.text and mark not in seen


@pytest.mark.parametrize(
    ("who", "text"), [("gm", "attack rina burn sword as ninja 1"), ("bo", "attack rina burn sword")]
)
async def test_a_defender_cannot_read_the_burned_cards_in_the_attacks_command(t, who, text):
    await fight(t, "mello", "everyone, ninja x1")
    attack = await r(t, getattr(t, who), text)
    assert attack.result.response.ephemeral
    assert attack.private or "sword" not in attack.text.lower()


PINGING = [
    ("fight", {"who": "{}, ninja"}),
    ("rise call", {"skill": "Climb", "dv": "5", "who": "{}"}),
    ("rise opposed", {"skill": "Climb", "who": "{}, Eel +1"}),
    ("mello party", {"symbols": "sun", "stat": "Body", "who": "{}"}),
]


@pytest.mark.parametrize(("command", "options"), PINGING)
@pytest.mark.parametrize("who", ["everyone", "Rina"])
async def test_a_private_thread_pings_only_the_players_who_are_named(t, command, options, who):
    game = "mello" if command == "mello party" else "rise"
    await t.seat(game, ann=f"Rina: {HEROES[game]}", bo=f"Kael: {HEROES[game]}")
    await foe(t, game)
    for player in (t.ann, t.bo):
        await t.do(player, "table join")
    thread = await t.thread(discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(t.gm)
    reply = await t.do(t.gm, command, **options | {"who": options["who"].format(who)}, at=thread)
    assert t.pinged(reply) - {t.gm.id} == (set() if who == "everyone" else {t.ann.id})


# Campaigns, their threads and their made-up NPCs


@pytest.fixture
async def lobby(t):
    """A channel with no GM, beside a table that is the home of Rina and Kael."""
    await t.seat(ann="Rina: Climb +4, HP 20", bo="Kael: Climb +1, HP 10")
    await t.do(t.gm, "table rules", game="rise")
    for player in (t.ann, t.bo):
        await t.do(player, "table join")
    lobby = t.guild.create_text_channel("lobby")
    await t.do(t.cy, "table rules", game="rise", at=lobby)
    return lobby


def use_counter(t, user, name, whose, value=None, at=None, **options):
    options |= {"value": value} if value else {}
    return t.do(user, "counter", name=name, who=whose, at=at, **options)


async def stands_at(t, name, whose, at=None):
    return (await use_counter(t, t.gm, name, whose, at=at)).text


@pytest.mark.storage
async def test_a_made_up_npc_is_unknown_outside_its_campaign(t, lobby):
    await use_counter(t, t.gm, "HP", "Ogre", "41")
    assert "no counter" in (await use_counter(t, t.cy, "HP", "Ogre", at=lobby)).text
    await use_counter(t, t.cy, "HP", "Ogre", "7", at=lobby)
    assert "HP 41" in await stands_at(t, "HP", "Ogre")
    assert "HP 41" in await stands_at(t, "HP", "Ogre", at=await t.thread())
    assert "HP 7" in await stands_at(t, "HP", "Ogre", at=lobby)


async def test_a_thread_with_its_own_gm_has_its_own_npcs_and_none_of_the_channels_party(t, lobby):
    await use_counter(t, t.gm, "HP", "Ogre", "41")
    await use_counter(t, t.ann, "Fatigue", "Rina", "3")
    side = await t.thread()
    await t.do(t.gm, "table gm", user=t.cy, at=side)
    assert "no counter" in (await use_counter(t, t.cy, "HP", "Ogre", at=side)).text
    assert NOT_HERE in (await use_counter(t, t.cy, "HP", "Rina", "-5", at=side)).refusal
    await t.do(t.cy, "table rest", length="long", at=side)
    assert "Fatigue 3" in await stands_at(t, "Fatigue", "Rina")


async def test_a_fellow_gm_sees_the_campaigns_made_up_npcs(t, lobby):
    await use_counter(t, t.gm, "HP", "Ogre", "41")
    await t.do(t.gm, "table gm", user=t.cy)
    assert "HP 41" in (await t.do(t.cy, "table show")).text
    assert "Ogre" not in (await t.do(t.ann, "table show")).text


@pytest.mark.storage
async def test_a_reset_deletes_made_up_npcs_and_keeps_sheets_counters(t, lobby):
    await use_counter(t, t.gm, "HP", "Ogre", "41")
    await use_counter(t, t.gm, "HP", "Rina", "-5")
    await t.press(t.gm, await t.do(t.gm, "table reset"), "Reset")
    await t.do(t.gm, "table rules", game="rise")
    assert "no counter" in await stands_at(t, "HP", "Ogre")
    assert "15/20" in await stands_at(t, "HP", "Rina")


async def test_walking_into_another_channel_gives_no_right(t, lobby):
    assert NOT_HERE in (await use_counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal
    await t.do(t.ann, "roll", 3, dice="d6", at=lobby)  # which seats her, and does not move Rina
    assert NOT_HERE in (await use_counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal

    climb = {"skill": "Climb", "dv": "10", "character": "Rina", "at": lobby}
    failed = await t.do(t.cy, "rise check", 5, **climb)
    assert NOT_HERE in (await t.press(t.cy, failed, "Exert", 9)).refusal
    assert NOT_HERE in (await use_counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal

    await use_counter(t, t.ann, "Fatigue", "Rina", "3")
    await t.do(t.cy, "table rest", length="long", at=lobby)
    assert "Fatigue 3" in await stands_at(t, "Fatigue", "Rina")


async def test_a_character_with_no_home_comes_into_play_by_rolling_and_goes_by_leaving(t, lobby):
    await t.do(t.ann, "table leave")
    await t.do(t.ann, "rise check", 5, skill="Climb", at=lobby)
    assert "15/20" in (await use_counter(t, t.cy, "HP", "Rina", "-5", at=lobby)).text
    await t.do(t.ann, "table leave", at=lobby)
    assert NOT_HERE in (await use_counter(t, t.cy, "HP", "Rina", "-5", at=lobby)).refusal


async def test_a_roll_in_one_thread_brings_a_character_into_the_whole_campaign(t, lobby):
    await t.do(t.cy, "sheet set", game="rise", name="Mira", values="HP 8", at=lobby)
    await t.do(t.cy, "rise check", 5, skill="Climb", at=await t.thread())
    assert "7/8" in (await use_counter(t, t.gm, "HP", "Mira", "-1")).text


async def test_joining_says_which_character_it_brings(t, lobby):
    await t.do(t.cy, "sheet set", game="rise", name="Mira", values="HP 8", at=lobby)
    assert "takes a seat, as Mira" in (await t.do(t.cy, "table join")).text
    assert "7/8" in (await use_counter(t, t.gm, "HP", "Mira", "-1")).text


async def test_a_fellow_player_may_heal_in_public_and_do_nothing_else(t, lobby):
    await use_counter(t, t.gm, "HP", "Rina", "-9")
    await use_counter(t, t.gm, "Fatigue", "Rina", "3")
    healed = await use_counter(t, t.bo, "HP", "Rina", "+4")
    assert "15/20" in healed.text and not healed.private
    assert "Fatigue 2" in (await use_counter(t, t.bo, "Fatigue", "Rina", "-1")).text
    harmful = (("HP", "-1"), ("HP", "3"), ("HP", "remove"), ("HP", "16/16"), ("Fatigue", "+1"))
    for name, value in (*harmful, ("Debt", "+5")):
        assert "Only the GM" in (await use_counter(t, t.bo, name, "Rina", value)).refusal
    assert "Only the GM" in (await use_counter(t, t.bo, "HP", "Rina", "16", max=16)).refusal
    assert "Join the table" in (await use_counter(t, t.cy, "HP", "Rina", "+1")).refusal


async def test_an_effect_is_taken_off_everyone_whatever_their_game(t, lobby):
    await t.do(t.cy, "sheet set", game="dino", name="Jade")
    for name in ("Rina", "Jade", "Ogre"):
        await t.do(t.gm, "effect add", name="Fog", value="-1", who=name)
    ended = await t.do(t.gm, "effect remove", name="Fog", who="everyone")
    assert "Rina no longer" in ended.text and "Jade no longer" in ended.text
    assert "still on Ogre" in ended.text and "Ogre" not in t.latest().content
    assert "Rina" in t.latest().content


async def test_a_character_chosen_in_a_thread_is_played_in_the_whole_campaign(t, lobby):
    side, apart = await t.thread(), await t.thread(name="apart")
    await t.do(t.gm, "table gm", user=t.bo, at=apart)
    for name, at in (("Vex", apart), ("Mira", side)):
        await t.do(t.cy, "sheet set", game="rise", name=name, values="HP 8", at=at)
        await t.do(t.cy, "sheet use", name=name, at=at)
    assert "7/8" in (await use_counter(t, t.gm, "HP", "Mira", "-1")).text
    assert NOT_HERE in (await use_counter(t, t.gm, "HP", "Vex", "-1")).refusal
    assert NOT_HERE in (await use_counter(t, t.gm, "HP", "Mira", "-1", at=apart)).refusal
    await t.do(t.cy, "table leave", at=side)
    assert NOT_HERE in (await use_counter(t, t.gm, "HP", "Mira", "-1")).refusal


async def test_a_threads_reset_says_truly_whether_made_up_npcs_go(t, lobby):
    side = await t.thread()
    await use_counter(t, t.gm, "HP", "Ogre", "41", at=side)
    asked = await t.do(t.gm, "table reset", at=side)
    assert "channel's data is not affected" in asked.text
    await t.press(t.gm, asked, "Reset")
    assert "HP 41" in await stands_at(t, "HP", "Ogre", at=side)

    await t.do(t.gm, "table gm", user=t.cy, at=side)
    await use_counter(t, t.gm, "HP", "Ogre", "7", at=side)
    asked = await t.do(t.gm, "table reset", at=side)
    assert "NPCs that have no sheet" in asked.text
    await t.press(t.gm, asked, "Reset")
    await t.do(t.gm, "table gm", user=t.cy, at=side)
    assert "no counter" in await stands_at(t, "HP", "Ogre", at=side)


async def test_a_thread_is_told_when_it_becomes_a_separate_campaign(t, lobby):
    side = await t.thread()
    for user, at, is_told in ((t.cy, side, True), (t.bo, side, False), (t.bo, None, False)):
        reply = await t.do(t.gm, "table gm", user=user, at=at)
        assert ("separate campaign" in reply.text) == is_told


# NPCs that have come and gone


async def let_npcs_come_and_go(t, first, last):
    for number in range(first, last):
        crowd = f"Crowd {chr(97 + number)} x20"
        await t.do(t.gm, "rise call", skill="Climb", dv="5", who=f"{crowd} +1")
        await t.do(t.gm, "effect add", name="Fog", value="1", who=crowd, until="this round")
        await t.do(t.gm, "table round")


async def test_no_table_command_reads_more_as_npcs_come_and_go(t, lobby, monkeypatch):
    read = []
    parse = Transaction._parse
    monkeypatch.setattr(Transaction, "_parse", lambda *args: read.append(1) or parse(*args))

    async def documents_read():
        counts = []
        for command, options in (("show", {}), ("round", {}), ("rest", {"length": "long"})):
            read.clear()
            await t.do(t.gm, f"table {command}", **options)
            counts.append(len(read))
        read.clear()
        await t.suggest(t.gm, "effect remove", "name")
        await t.do(t.gm, "table scene")
        return [*counts, len(read)]

    await let_npcs_come_and_go(t, 0, 3)
    with_few = await documents_read()
    await let_npcs_come_and_go(t, 3, 12)
    assert await documents_read() == with_few and min(with_few) > 0


async def test_a_scenes_end_drops_the_npcs_that_carry_nothing(t, lobby):
    await t.do(t.gm, "rise call", skill="Climb", dv="5", who="Rat +1, Bat +1, Ogre +1, Imp +1")
    await t.do(t.gm, "effect add", name="Fog", value="1", who="Bat")
    await t.do(t.gm, "effect add", name="Curse", value="1", who="Imp", until="removed")
    await use_counter(t, t.gm, "HP", "Ogre", "5")
    await t.do(t.gm, "table scene")
    left = await t.env.bot.database.read(lambda store: store.find(CharacterState))
    assert {state.actor.name for state in left} == {"Ogre", "Imp"}


# Moving between a GM's campaigns


async def test_an_npc_leaves_a_fight_for_another_campaign_only_when_its_owner_says_so(t, away):
    await cast(t, "rise")
    await foe(t, "rise", "Dragon", DRAGON)
    await t.do(t.gm, "fight", who="everyone, Dragon")
    await t.do(t.gm, "table gm", at=away)
    asked = await t.do(t.gm, "r", text="climb 10 as dragon", at=away)
    assert asked.private and asked.buttons == ["Move them here", "Cancel"]
    assert "attacks Dragon" in (await r(t, t.ann, "attack dragon")).text
    await t.press(t.gm, asked, "Move them here")
    assert NOT_HERE in (await r(t, t.bo, "attack dragon")).refusal


@pytest.mark.parametrize("had_a_home", [False, True])
async def test_a_board_stops_giving_the_health_of_a_hero_who_has_moved(t, away, had_a_home):
    board = await fight(t, "rise")
    if had_a_home:
        await t.do(t.ann, "sheet use", name="Rina")
    await t.do(t.gm, "table gm", at=away)
    await t.do(t.ann, "table join", at=away)
    assert "Rina · now in another campaign" in board.text
    await t.press(t.ann, board, "Join")
    assert "Rina · HP" in board.text


async def test_a_rest_tells_the_gm_whom_it_leaves_out(t, away):
    await t.seat(ann="Rina: HP 20", bo="Kael: HP 20")
    await t.do(t.gm, "table rules", game="rise")
    await t.do(t.gm, "table gm", at=away)
    for player, place in ((t.ann, None), (t.bo, None), (t.ann, away)):
        await t.do(player, "table join", at=place)
    rest = await t.do(t.gm, "table rest", length="long")
    assert "Rina did not rest" in rest.text and "Kael" not in rest.text


# What format 2 stored


def add_row(database, name, columns, body):
    row = columns | {"body": json.dumps(body)}
    marks = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {name} ({', '.join(row)}) VALUES ({marks})", list(row.values()))


async def test_old_counters_go_to_each_campaign_that_used_their_npc(tmp_path):
    world = restore("format-2", tmp_path / "old.db")
    server, channel, gm = world["guild"], world["channel"], world["people"]["Gwen"]
    forum, post = 77, 78
    with closing(sqlite3.connect(tmp_path / "old.db")) as old, old:
        query = "SELECT body FROM character_states WHERE body LIKE '%\"Fox\"%'"
        fox = json.loads(old.execute(query).fetchone()[0])
        key = fox["actor"]["key"]
        table = {"table_id": post, "parent_id": forum, "server_id": server}
        add_row(old, "tables", table, table)
        in_post = {"table_id": post, "actor_key": key, "user_id": gm}
        add_row(old, "character_states", in_post, fox | {"table_id": post})
        for actor_key in (key, "never used"):
            columns = {"server_id": server, "actor_key": actor_key, "user_id": gm}
            add_row(old, "counters", columns, columns | {"counters": [{"name": "HP", "value": 9}]})

    database = Database(f"sqlite:///{tmp_path}/old.db")
    database.open()
    stored = await database.read(lambda store: store.find(Counters, user_id=gm))
    listed = await database.read(lambda store: store.find(CharacterState, presence="has counters"))
    anns = await database.read(lambda store: store.find(Character, user_id=world["people"]["Ann"]))
    database.close()
    assert {(one.actor_key, one.table_id, one.counters[0].value) for one in stored} == {
        (f"{channel}:{key}", channel, 9),
        (f"{forum}:{key}", forum, 9),
        (f"{channel}:never used", channel, 9),
    }
    assert [state.actor.name for state in listed] == ["Fox", "Fox"]
    assert {character.campaign_id for character in anns} == {channel}
