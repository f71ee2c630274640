"""Rights stay where they are given, and a made-up NPC belongs to its campaign."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.people import Counters, Seat
from bot.store.tables import CharacterState
from bot.store.transaction import Transaction
from tests.support.old_databases import restore

NOT_HERE = "is not played here"


@pytest.fixture
async def lobby(t):
    """A channel with no GM, beside a table where Rina and Kael are played."""
    await t.seat(ann="Rina: Climb +4, HP 20", bo="Kael: Climb +1, HP 10")
    await t.do(t.gm, "table rules", game="rise")
    lobby = t.guild.create_text_channel("lobby")
    await t.do(t.cy, "table rules", game="rise", at=lobby)
    return lobby


def counter(t, user, name, whose, value=None, at=None, **options):
    options |= {"value": value} if value else {}
    return t.do(user, "counter", name=name, who=whose, at=at, **options)


async def stands_at(t, name, whose, at=None):
    return (await counter(t, t.gm, name, whose, at=at)).text


@pytest.mark.storage
async def test_a_made_up_npc_is_unknown_outside_its_campaign(t, lobby):
    await counter(t, t.gm, "HP", "Ogre", "41")
    assert "no counter" in (await counter(t, t.cy, "HP", "Ogre", at=lobby)).text
    await counter(t, t.cy, "HP", "Ogre", "7", at=lobby)
    assert "HP 41" in await stands_at(t, "HP", "Ogre")
    assert "HP 41" in await stands_at(t, "HP", "Ogre", at=await t.thread())
    assert "HP 7" in await stands_at(t, "HP", "Ogre", at=lobby)


async def test_a_thread_with_its_own_gm_has_its_own_npcs_and_none_of_the_channels_party(t, lobby):
    await counter(t, t.gm, "HP", "Ogre", "41")
    await counter(t, t.ann, "Fatigue", "Rina", "3")
    side = await t.thread()
    await t.do(t.gm, "table gm", user=t.cy, at=side)
    assert "no counter" in (await counter(t, t.cy, "HP", "Ogre", at=side)).text
    assert NOT_HERE in (await counter(t, t.cy, "HP", "Rina", "-5", at=side)).refusal
    await t.do(t.cy, "table rest", length="long", at=side)
    assert "Fatigue 3" in await stands_at(t, "Fatigue", "Rina")


async def test_a_fellow_gm_sees_the_campaigns_made_up_npcs(t, lobby):
    await counter(t, t.gm, "HP", "Ogre", "41")
    await t.do(t.gm, "table gm", user=t.cy)
    assert "HP 41" in (await t.do(t.cy, "table show")).text
    assert "Ogre" not in (await t.do(t.ann, "table show")).text


@pytest.mark.storage
async def test_a_reset_deletes_made_up_npcs_and_keeps_sheets_counters(t, lobby):
    await counter(t, t.gm, "HP", "Ogre", "41")
    await counter(t, t.gm, "HP", "Rina", "-5")
    await t.press(t.gm, await t.do(t.gm, "table reset"), "Reset")
    await t.do(t.gm, "table rules", game="rise")
    assert "no counter" in await stands_at(t, "HP", "Ogre")
    assert "15/20" in await stands_at(t, "HP", "Rina")


async def test_walking_into_another_channel_gives_no_right(t, lobby):
    assert NOT_HERE in (await counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal
    await t.do(t.ann, "roll", 3, dice="d6", at=lobby)  # which seats her, and not Rina
    assert NOT_HERE in (await counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal

    climb = {"skill": "Climb", "dv": "10", "character": "Rina", "at": lobby}
    failed = await t.do(t.cy, "rise check", 5, **climb)
    assert NOT_HERE in (await t.press(t.cy, failed, "Exert", 9)).refusal
    assert NOT_HERE in (await counter(t, t.cy, "Fatigue", "Rina", "30", at=lobby)).refusal

    await counter(t, t.ann, "Fatigue", "Rina", "3")
    await t.do(t.cy, "table rest", length="long", at=lobby)
    assert "Fatigue 3" in await stands_at(t, "Fatigue", "Rina")


async def test_rolling_brings_a_character_in_and_leaving_takes_them_out(t, lobby):
    await t.do(t.ann, "rise check", 5, skill="Climb", at=lobby)
    assert "15/20" in (await counter(t, t.cy, "HP", "Rina", "-5", at=lobby)).text
    await t.do(t.ann, "table leave", at=lobby)
    assert NOT_HERE in (await counter(t, t.cy, "HP", "Rina", "-5", at=lobby)).refusal


async def test_a_roll_in_one_thread_brings_a_character_into_the_whole_campaign(t, lobby):
    await t.do(t.cy, "sheet set", game="rise", name="Mira", values="HP 8", at=lobby)
    await t.do(t.cy, "rise check", 5, skill="Climb", at=await t.thread())
    assert "7/8" in (await counter(t, t.gm, "HP", "Mira", "-1")).text


async def test_joining_says_which_character_it_brings(t, lobby):
    await t.do(t.cy, "sheet set", game="rise", name="Mira", values="HP 8", at=lobby)
    assert "takes a seat, as Mira" in (await t.do(t.cy, "table join")).text
    assert "7/8" in (await counter(t, t.gm, "HP", "Mira", "-1")).text


async def test_a_fellow_player_may_heal_in_public_and_do_nothing_else(t, lobby):
    await counter(t, t.gm, "HP", "Rina", "-9")
    await counter(t, t.gm, "Fatigue", "Rina", "3")
    healed = await counter(t, t.bo, "HP", "Rina", "+4")
    assert "15/20" in healed.text and not healed.private
    assert "Fatigue 2" in (await counter(t, t.bo, "Fatigue", "Rina", "-1")).text
    harmful = (("HP", "-1"), ("HP", "3"), ("HP", "remove"), ("HP", "16/16"), ("Fatigue", "+1"))
    for name, value in (*harmful, ("Debt", "+5")):
        assert "Only the GM" in (await counter(t, t.bo, name, "Rina", value)).refusal
    assert "Only the GM" in (await counter(t, t.bo, "HP", "Rina", "+1", max=16)).refusal
    assert "Take a seat" in (await counter(t, t.cy, "HP", "Rina", "+1")).refusal


async def test_an_effect_is_taken_off_everyone_whatever_their_game(t, lobby):
    await t.do(t.cy, "sheet set", game="dino", name="Jade")
    for name in ("Rina", "Jade", "Ogre"):
        await t.do(t.gm, "effect add", name="Fog", value="-1", who=name)
    ended = await t.do(t.gm, "effect remove", name="Fog", who="everyone")
    assert "Rina no longer" in ended.text and "Jade no longer" in ended.text
    assert "still on Ogre" in ended.text and "Ogre" not in ended.message.content


# NPCs that have come and gone


async def let_npcs_come_and_go(t, first, last):
    for number in range(first, last):
        crowd = f"Crowd {chr(97 + number)} x20"
        await t.do(t.gm, "rise call", skill="Climb", dv="5", who=f"{crowd} +1")
        await t.do(t.gm, "effect add", name="Fog", value="1", who=crowd, until="this round")
        await counter(t, t.gm, "HP", f"Mob {chr(97 + number)} x20", "5")
        await t.do(t.gm, "table round")


async def test_no_table_command_reads_more_as_npcs_come_and_go(t, lobby, monkeypatch):
    t.any_dice()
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
    t.any_dice()
    await t.do(t.gm, "rise call", skill="Climb", dv="5", who="Rat +1, Bat +1, Ogre +1, Imp +1")
    await t.do(t.gm, "effect add", name="Fog", value="1", who="Bat")
    await t.do(t.gm, "effect add", name="Curse", value="1", who="Imp", until="removed")
    await counter(t, t.gm, "HP", "Ogre", "5")
    await t.do(t.gm, "table scene")
    left = await t.env.bot.database.read(lambda store: store.find(CharacterState))
    assert {state.actor.name for state in left} == {"Ogre", "Imp"}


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
    ann = await database.read(lambda store: store.get(Seat, channel, world["people"]["Ann"]))
    database.close()
    assert {(one.actor_key, one.table_id, one.counters[0].value) for one in stored} == {
        (f"{channel}:{key}", channel, 9),
        (f"{forum}:{key}", forum, 9),
        ("never used", None, 9),
    }
    assert [state.actor.name for state in listed] == ["Fox", "Fox"]
    assert set(ann.brought) == set(ann.active.values())


async def test_counters_that_could_not_be_placed_go_where_their_maker_next_changes_them(t, lobby):
    await counter(t, t.gm, "HP", "Ogre", "41")

    def unplace(store):
        [ogre] = store.find(Counters)
        store.discard(ogre)
        key = ogre.actor_key.partition(":")[2]
        store.put(Counters(**vars(ogre) | {"actor_key": key, "table_id": None}))

    await t.env.bot.database.write(t.guild.id, unplace)
    assert "no counter" in (await counter(t, t.cy, "HP", "Ogre", at=lobby)).text
    assert "HP 40" in (await counter(t, t.gm, "HP", "Ogre", "-1")).text
    assert "no counter" in await stands_at(t, "HP", "Ogre", at=lobby)


async def test_a_character_chosen_in_a_thread_is_played_in_the_whole_campaign(t, lobby):
    side, apart = await t.thread(), await t.thread(name="apart")
    await t.do(t.gm, "table gm", user=t.bo, at=apart)
    await t.do(t.cy, "sheet set", game="rise", name="Vex", values="HP 5", at=apart)
    await t.do(t.cy, "sheet set", game="rise", name="Mira", values="HP 8", at=side)
    assert "7/8" in (await counter(t, t.gm, "HP", "Mira", "-1")).text
    assert NOT_HERE in (await counter(t, t.gm, "HP", "Vex", "-1")).refusal
    assert NOT_HERE in (await counter(t, t.gm, "HP", "Mira", "-1", at=apart)).refusal
    await t.do(t.cy, "table leave", at=side)
    assert NOT_HERE in (await counter(t, t.gm, "HP", "Mira", "-1")).refusal


async def test_so_is_one_that_is_imported_in_a_thread(t, lobby):
    file = ("mira.csv", b"name,HP\nMira,8\n")
    await t.do(t.cy, "sheet import", file=file, game="rise", at=await t.thread())
    assert "7/8" in (await counter(t, t.gm, "HP", "Mira", "-1")).text


async def test_a_threads_reset_says_truly_whether_made_up_npcs_go(t, lobby):
    side = await t.thread()
    await counter(t, t.gm, "HP", "Ogre", "41", at=side)
    asked = await t.do(t.gm, "table reset", at=side)
    assert "channel keeps its own, and made-up NPCs' counters" in asked.text
    await t.press(t.gm, asked, "Reset")
    assert "HP 41" in await stands_at(t, "HP", "Ogre", at=side)

    await t.do(t.gm, "table gm", user=t.cy, at=side)
    await counter(t, t.gm, "HP", "Ogre", "7", at=side)
    asked = await t.do(t.gm, "table reset", at=side)
    assert "made-up NPCs for good" in asked.text
    await t.press(t.gm, asked, "Reset")
    await t.do(t.gm, "table gm", user=t.cy, at=side)
    assert "no counter" in await stands_at(t, "HP", "Ogre", at=side)


async def test_a_thread_is_told_when_it_becomes_a_separate_campaign(t, lobby):
    side = await t.thread()
    for user, at, is_told in ((t.cy, side, True), (t.bo, side, False), (t.bo, None, False)):
        reply = await t.do(t.gm, "table gm", user=user, at=at)
        assert ("separate campaign" in reply.text) == is_told
