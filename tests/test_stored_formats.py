"""What each release stored still opens whole, and its posted buttons still work."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.schema import DOCUMENT_TABLES
from bot.store.versions import latest_version
from tests.standin import BotProcess, Message, StandIn, until
from tests.support.fixture import FIXTURES

FORMATS = sorted(path.stem for path in FIXTURES.glob("*.sql"))


@pytest.fixture(params=FORMATS)
def stored(request, tmp_path):
    path = FIXTURES / request.param
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(path.with_suffix(".sql").read_text(encoding="utf-8"))
    return f"sqlite:///{tmp_path}/old.db", json.loads(path.with_suffix(".json").read_text())


def test_there_is_a_fixture_for_the_current_format():
    assert f"format-{latest_version()}" in FORMATS


async def test_every_kind_of_document_is_there_and_loads(stored):
    database = Database(stored[0])
    database.open()
    for kind in DOCUMENT_TABLES:
        assert await database.read(lambda store, kind=kind: store.find(kind)), kind
    database.close()


async def test_the_table_plays_on(stored, tmp_path):
    url, world = stored
    async with StandIn() as discord:
        channel = discord.guild(id=world["guild"]).channel(id=world["channel"])
        gm, ann, bo, _ = (discord.user(name, id=id) for name, id in world["people"].items())
        posted = {
            name: Message(channel, {"content": "", **body}, id=body["id"])
            for name, body in world["messages"].items()
        }
        for message in posted.values():
            discord.messages.add(message.id, message)

        async def says(exchange, text):
            await until(lambda: text in exchange.text or "🚫" in exchange.text)
            assert text in exchange.text
            return exchange

        def do(who, command, /, **options):
            return discord.slash(who, channel, command, **options)

        def press(who, name, label):
            return discord.press(who, posted[name], label)

        async with await BotProcess.start(discord, tmp_path, DATABASE_URL=url):
            exported = json.loads((await do(gm, "log export")).message.files["log.json"])["records"]
            for old, new in zip(world["records"], exported, strict=True):
                assert old.items() <= new.items()
            await says(do(ann, "table show"), "Scene 2: The wall · round 2 · pressure on")
            await says(do(ann, "log show", who="Rina"), "A dog stirs")
            await says(do(gm, "sheet show", name="Ogre"), "Strength +7")
            await says(do(gm, "rise hidden", skill="Awareness", against="spy"), "repeats")
            look = {"skill": "Awareness", "purpose": "door"}
            await says(do(ann, "rise check", **look), "one try")
            await says(press(gm, "plea", "Allow"), "a torch")
            await says(do(ann, "rise check", **look, free_action=True), "next round")
            await says(press(ann, "climb", "Try again"), "5 (typed) + 2 (help)")
            talk = do(ann, "dino check", skill="Bluff", stunt="Acrobatics")
            await says(talk, "2 (earlier Done With Style) + 2 (Acrobatics stunt)")
            await says(press(bo, "disguise", "Roll"), "against a secret number")
            await says(press(gm, "blind", "Results"), "3 vs 17")
            await says(press(bo, "secret-difficulty", "Roll"), "already rolled")
            await says(press(bo, "race", "Roll"), "wins")
            await says(press(ann, "party", "Roll"), "graded: Pass")
            await says(press(bo, "take 20", "Take 20 anyway"), "with a mishap")
            form = await press(gm, "hidden", "Tell them")
            await says(discord.submit(form, reveal="A spy!"), "Told **Kael**")
