"""Writes this format's fixture, with every kind of state: `python -m tests.support.fixture`."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.store.versions import latest_version
from tests.support.dice import ScriptedDice
from tests.support.games import DEGREES, SIXES, add
from tests.support.table import Table, make_bot

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def play(t):
    """Returns the messages whose buttons a test may press, by name."""
    gm, ann, bo, cy, kept = t.gm, t.ann, t.bo, t.cy, {}
    await t.seat(ann="Rina: Climb 4, Awareness 2, Disguise 5", bo="Kael: Str 1, Per 3")
    await t.do(ann, "sheet set", game="dino", name="Jade", values="Jump 6, Acrobatics 11")
    await t.do(bo, "sheet set", game="mello", name="Brun", values="Body 2", start="moon")
    await t.do(gm, "sheet set", game="rise", name="Ogre", values="Str 7", npc=True)
    await t.do(gm, "table rules", max_helpers=3, wide_interaction=True)
    await t.do(bo, "counter", name="Magic", value="3", max=5, who="Brun")
    disguise = {"skill": "Disguise", "versus": "Awareness", "keep": True}
    kept["disguise"] = await t.do(ann, "rise opposed", 6, **disguise, purpose="the beard")
    await t.do(gm, "rise opposed", 6, **disguise, purpose="spy", secret=True, character="Ogre")
    await t.do(ann, "dino check", skill="Jump", difficulty="5", style=True)
    await t.do(gm, "table scene", name="The wall")
    await t.do(gm, "table round")
    await t.do(gm, "table pressure", on=True)
    await t.do(cy, "table join", at=await t.thread())
    await t.do(cy, "privacy dms", setting="stop")

    await t.do(gm, "rise opposed", 5, 5, 1, 9, skill="Swim", who="Eel x2 +1")
    await t.do(
        gm, "dino opposed", 5, 5, skill="Bluff", versus="Notice", side="Fox +1", who="Hen +1"
    )
    await t.do(bo, "roll", 3, 4, dice="2d6 damage")
    await t.do(bo, "roll", 3, dice="d6", private=True)
    await t.do(gm, "log void", entry=(await t.records(bo))[-2]["id"])
    await t.do(bo, "mello check", 3, 4, skill="Athletics", target="9", burn=1)
    await t.do(bo, "mello peril", "wyld sun", stat="Body", symbols="sun", burn="rot", explode=1)
    both = {"skill": "Jump", "difficulty": "20", "second_skill": "Swim", "second_difficulty": "1"}
    fall = await t.do(ann, "dino simultaneous", 1, 20, **both, mishap=2, time="move")
    await t.fill(ann, fall, "Stunt: Jump", skill="Acrobatics", how="a flip")
    look = await t.do(
        ann, "rise check", 1, skill="Awareness", dv="10", purpose="door", free_action=True
    )
    kept["plea"] = await t.fill(ann, look, "New information", reason="a torch")
    kept["climb"] = await t.do(ann, "rise check", 1, skill="Climb", dv="10", time="10m")
    await t.fill(ann, kept["climb"], "Correct", modifier="5")
    await t.press(bo, kept["climb"], "Help", 9)
    await t.do(gm, "rise hidden", 10, 1, skill="Awareness", dv="10", reveal="A dog stirs")
    kept["hidden"] = await t.do(gm, "rise hidden", 1, 10, skill="Awareness", against="spy")
    for visibility in ("blind", "secret-difficulty"):
        call = await t.do(
            gm, "rise call", skill="Jump", dv="17", who="everyone", visibility=visibility
        )
        kept[visibility] = call.message
        await t.press(bo, kept[visibility], "Roll", 2)
    kept["race"] = await t.do(ann, "rise opposed", 7, skill="Swim", who="Kael")
    kept["party"] = await t.do(
        gm, "mello party", symbols="moon sun", stat="Body", who="Brun, Ann 0"
    )
    await t.press(bo, kept["party"], "Roll", "sun rot")
    kept["take 20"] = await t.do(bo, "dino check", skill="Search", take="20", mishap=1)
    kept |= await play_what_format_2_added(t)
    kept |= await play_what_format_3_added(t)
    kept |= await play_what_format_4_added(t)
    return {name: one if hasattr(one, "id") else one.message for name, one in kept.items()}


async def play_what_format_2_added(t):
    """Cy does most of it, which leaves the others' latest rolls as they are in format 1."""
    gm, cy, kept = t.gm, t.cy, {}
    party = ("party.csv", b"name,Climb,Con,counters\nSable,3,2,Luck 1/2\nTam,2,0,\n")
    kept["roster"] = (await t.do(gm, "sheet import", file=party, game="rise", party=True)).posted[0]
    await t.press(cy, kept["roster"], "Sable")
    await t.do(cy, "effect add", who="Sable", name="Rope", value="+2", on="Climb", until="rest")
    await t.do(cy, "effect add", who="Sable", name="Prayer", value="+1", until="next roll")
    slip = await t.do(cy, "r", 1, text="rise climb 5+7 -1 dark for the mast")
    await t.press(cy, slip, "Exert", 9)
    judged = await t.do(cy, "rise check", 4, skill="Climb", purpose="the rope")
    await t.fill(gm, judged, "Judge", difficulty="5")
    await t.do(cy, "roll", 3, 18, dice="1d20+2[luck] adv vs 15")
    await t.do(cy, "mello roll", "sword rot", dice=2)
    secret = await t.do(cy, "roll", 6, dice="d8", private=True)
    kept["reveal"] = await t.press(cy, secret, "Reveal")
    seen = await t.do(gm, "rise hidden", 2, skill="Stealth", who="Imp +1", purpose="the crate")
    await t.press(gm, await t.press(gm, seen, "Reveal"), "Reveal")
    kept["duel"] = await t.do(cy, "rise opposed", 5, skill="Climb", who="Sable, the guard")
    await t.press(cy, await t.press(cy, kept["duel"], "Close"), "Nudge")
    kept["peril"] = await t.do(gm, "mello call", skill="Body", symbols="moon", who="Brun")
    await t.fill(cy, kept["peril"], "Boost", value="+1", name="Song")
    kept["unjudged"] = await t.do(cy, "rise check", 4, skill="Climb", purpose="the ladder")
    kept["panel"] = await t.do(cy, "me", character="Sable")
    await t.do(gm, "rise hidden", skill="Jump", dv="1", reveal="A pit", save="the pit")
    await t.do(gm, "dino call", skill="Notice", difficulty="9", visibility="blind", save="ambush")
    await t.do(gm, "table rules", game="rise", full_rules=True)
    await t.do(gm, "table use")
    kept["saved"] = await t.do(gm, "prep")
    return kept


async def play_what_format_3_added(t):
    """Di and the GM's NPCs do the rolling, which leaves the others' latest rolls as they are."""
    gm, di, kept = t.gm, t.di, {}
    hero = "Level 4, Trained: Swim, Armor 5, HP 10, Damage 3d1"
    await t.do(di, "sheet set", game="rise", name="Vex", values=hero)
    await t.do(
        gm,
        "sheet set",
        game="rise",
        name="Troll",
        values="Accuracy 0, Armor 5, HP 9, Damage 4",
        npc=True,
    )
    kept["fight"] = await t.do(gm, "fight", who="Vex, Troll x2")
    await t.do(di, "r", 9, 1, 1, 1, text="attack troll 1")
    await t.do(gm, "r", 9, 5, text="attack vex damage 12 as troll 2")
    await t.do(di, "counter", name="HP", value="+1")
    kept["numbers"] = await t.do(di, "r", text="attack troll 2 vs mental")
    kept["doubt"] = await t.do(di, "r", text="swim 30 ft")

    await t.do(di, "sheet set", game="dino", name="Pip", values="Defense 9/10, Toughness 1")
    await t.do(di, "sheet set", game="mello", name="Fen", values="Fight 1, Health 3")
    await t.do(
        gm, "sheet set", game="dino", name="Rex", values="Attack 0, Damage 2, minion", npc=True
    )
    await t.do(gm, "sheet set", game="mello", name="Rat", values="Fight 1, Health 2", npc=True)
    await t.do(gm, "r", 1, 1, text="mello stealth mod 0 as rat")
    await t.do(di, "r", "sword", "sun", text="mello attack rat")
    kept["save"] = await t.do(gm, "r", 15, text="dino attack pip as rex")
    await t.do(gm, "counter", name="Rage", value="2", who="Goon")
    manages = {gm: discord.PermissionOverwrite(manage_channels=True)}
    dice = t.guild.create_text_channel("dice", overwrites=manages)
    await t.press(gm, await t.do(gm, "table link", channel=dice), "Link")
    return kept


async def play_what_format_4_added(t):
    """Ed and the GM do it all, in a game from a file and in the fight that is under way."""
    gm, ed, kept = t.gm, t.ed, {}
    await add(t, DEGREES)
    await add(t, SIXES)
    await t.press(gm, await t.do(gm, "game remove", name="sixes"), "Remove")
    await t.do(ed, "sheet set", game="degrees", name="Oak", values="Lore 3, HP 9, AC 10")
    post = await t.post("Oak", "Oak frowns. [[degrees lore 15]] [[2d6]]")
    kept["post"] = await t.roll_post(ed, post, 2, 3, 4)
    kept["lore"] = await t.do(gm, "call", check="degrees lore 12", who="Oak")
    await t.env.advance_time(60)
    await t.do(gm, "r", text="degrees damage 4 Oak for a thorn")
    await t.do(gm, "counter", name="Luck", value="2", who="Oak")
    await t.do(gm, "call", check="degrees lore 5", save="the runes")

    await t.do(ed, "sheet set", game="rise", name="Ash", values="Accuracy 0, Armor 5, HP 20")
    await t.do(gm, "sheet set", game="rise", name="Wolf", values="Armor 5, HP 9", npc=True)
    await t.do(gm, "fight", who="Ash", allies="Wolf")
    await t.do(ed, "r", 1, text="rise attack trolls damage 1")
    await t.do(ed, "effect add", name="Prone", who="Troll 1")
    await t.do(gm, "fight", remove="Wolf")
    await t.press(gm, await t.do(gm, "fight"), "Next")
    await t.press(gm, t.latest(), "Next")
    kept["fight"] = t.latest()
    await t.press(gm, await t.do(gm, "table show"), "Nudge whoever's turn it is")
    kept["question"] = await t.do(ed, "r", text="degrees lore 5 with 2 books")
    return kept


async def write():
    stem = FIXTURES / f"format-{latest_version()}"
    with TemporaryDirectory() as folder:
        url, dice = f"sqlite:///{folder}/fixture.db", ScriptedDice()
        async with simcord.run(make_bot(url, dice)) as env:
            t = Table(env, url, dice)
            t.di, t.ed = t.member("Di"), t.member("Ed")
            messages = await play(t)
            people = {person.name: person.id for person in (t.gm, t.ann, t.bo, t.cy, t.di, t.ed)}
            world = {
                "guild": t.guild.id,
                "channel": t.channel.id,
                "people": people,
                "messages": {
                    name: {"id": m.id, "flags": m.flags.value, "components": m.components}
                    for name, m in messages.items()
                },
                "records": await t.records(t.gm),
            }
        env.bot.database.close()
        with closing(sqlite3.connect(f"{folder}/fixture.db")) as database:
            dump = "\n".join(database.iterdump())
    # Mode x: a released format's fixture is never rewritten.
    for suffix, text in ((".sql", dump), (".json", json.dumps(world, indent=1))):
        with stem.with_suffix(suffix).open("x", encoding="utf-8") as file:
            file.write(text + "\n")


if __name__ == "__main__":
    asyncio.run(write())
