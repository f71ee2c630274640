"""Writes this format's fixture, with every kind of state: `python -m tests.support.fixture`."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.store.versions import latest_version
from tests.support.dice import ScriptedDice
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
    return {name: one if hasattr(one, "id") else one.message for name, one in kept.items()}


async def write():
    stem = FIXTURES / f"format-{latest_version()}"
    with TemporaryDirectory() as folder:
        url, dice = f"sqlite:///{folder}/fixture.db", ScriptedDice()
        async with simcord.run(make_bot(url, dice)) as env:
            t = Table(env, url, dice)
            messages = await play(t)
            people = {person.name: person.id for person in (t.gm, t.ann, t.bo, t.cy)}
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
