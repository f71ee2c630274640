"""What each release stored still opens whole, and its posted buttons work or say what does."""

import json
import sqlite3
import tomllib
from contextlib import closing, suppress

import pytest

from bot.store.database import Database
from bot.store.erasing import Erasure, Membership
from bot.store.fights import Fight
from bot.store.games import ServerGame
from bot.store.people import Character, Counters, UnsentCopy
from bot.store.prep import PartySheet, SavedCheck
from bot.store.questions import Question
from bot.store.rolls import Audience, Record, StoryPost
from bot.store.schema import DOCUMENT_TABLES
from bot.store.tables import ChannelLink
from bot.store.versions import latest_version
from tests.standin import BotProcess, Message, StandIn, until
from tests.standin.process import ROOT
from tests.support.fixture import FIXTURES
from tests.support.old_databases import add_rolls, restore

FORMATS = sorted(path.stem for path in FIXTURES.glob("*.sql"))
NEW_IN = {
    "format-2": {Counters, PartySheet, SavedCheck},
    "format-3": {ChannelLink, Fight, Question},
    "format-4": {ServerGame, StoryPost},
}

NO_LONGER_KNOWN = "/me and /table show have live buttons"


class OldTable:
    """A fixture's table, with its people and its posted messages, on the stand-in."""

    def __init__(self, discord, world):
        self.discord, self.world = discord, world
        self.channel = discord.guild(id=world["guild"]).channel(id=world["channel"])
        people = [discord.user(name, id=id) for name, id in world["people"].items()]
        self.gm, self.ann, self.bo, self.cy, *newcomers = people
        self.di, self.ed, *_ = *newcomers, None, None
        self.posted = {
            name: Message(self.channel, {"content": "", **body}, id=body["id"])
            for name, body in world["messages"].items()
        }
        for message in self.posted.values():
            discord.messages.add(message.id, message)

    def do(self, who, command, /, **options):
        return self.discord.slash(who, self.channel, command, **options)

    def press(self, who, name, label):
        return self.discord.press(who, self.posted[name], label)

    async def press_a_stale_question(self, who, name, label):
        """Format 4 keeps a question that is out of date. An upgrade to it has dropped most."""
        pressed = self.press(who, name, label)
        if self.ed:
            await until(lambda: "Start again" in self.posted[name].buttons)
        else:
            await says(pressed, NO_LONGER_KNOWN)

    async def records(self):
        export = await self.do(self.gm, "log export")
        return json.loads(export.message.files["log.json"])["records"]

    async def void_latest(self, character):
        standing = [r for r in await self.records() if not (r["voided"] or r["hidden"])]
        latest = [record for record in standing if record["character"] == character][-1]
        before = len(self.discord.history(self.channel))
        await self.do(self.gm, "log void", entry=latest["id"])
        await until(
            lambda: any(
                "is back" in one.text for one in self.discord.history(self.channel)[before:]
            )
        )


async def says(exchange, text):
    with suppress(TimeoutError):
        await until(lambda: text in exchange.text or "🚫" in exchange.text)
    assert text in exchange.text
    return exchange


@pytest.fixture(params=FORMATS)
def stored(request, tmp_path):
    return f"sqlite:///{tmp_path}/old.db", restore(request.param, tmp_path / "old.db")


@pytest.fixture
async def old(stored, tmp_path):
    url, world = stored
    async with StandIn(deadline=60) as discord:
        table = OldTable(discord, world)
        async with await BotProcess.start(discord, tmp_path, DATABASE_URL=url):
            yield table


def test_there_is_a_fixture_for_each_released_format():
    """A version that is still in development may go on changing its format."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    released = int(latest_version()) - (".dev" in project["version"])
    assert [f"format-{number + 1}" for number in range(released)] == FORMATS


async def test_every_kind_of_document_is_there_and_loads(stored, request):
    database = Database(stored[0])
    database.open()
    absent = {Erasure, Membership, UnsentCopy}  # which come and go unasked
    for later in FORMATS[FORMATS.index(request.node.callspec.params["stored"]) + 1 :]:
        absent |= NEW_IN[later]
    for kind in DOCUMENT_TABLES.keys() - absent:
        assert await database.read(lambda store, kind=kind: store.find(kind)), kind
    database.close()


async def test_the_table_plays_on(old):
    gm, ann, bo, do, press = old.gm, old.ann, old.bo, old.do, old.press
    for then, now in zip(old.world["records"], await old.records(), strict=True):
        assert then.items() <= now.items()
    await says(do(ann, "table show"), "Scene 2: The wall · round 2 · pressure on")
    await says(do(ann, "log show", who="Rina"), "A dog stirs")
    await says(do(gm, "sheet show", name="Ogre"), "Strength +7")
    await says(do(gm, "rise hidden", skill="Awareness", against="spy"), "repeats")
    look = {"skill": "Awareness", "purpose": "door"}
    await says(do(ann, "rise check", **look), "one try")
    if "Correct" in old.posted["climb"].buttons and "Judge" not in old.posted["climb"].buttons:
        await says(press(gm, "plea", "Allow"), NO_LONGER_KNOWN)
        await says(press(gm, "climb", "Correct"), NO_LONGER_KNOWN)
    else:
        await says(press(gm, "plea", "Allow"), "a torch")
    if not old.ed:  # in later formats, the fight has brought a new round since
        await says(do(ann, "rise check", **look, free_action=True), "next round")
    await says(press(ann, "climb", "Try again"), "5 (typed) + 2 (help)")
    talk = do(ann, "dino check", skill="Bluff", stunt="Acrobatics")
    await says(talk, "2 (earlier Done With Style) + 2 (Acrobatics stunt)")
    await says(press(bo, "disguise", "Roll"), "vs a secret number")
    await says(press(gm, "blind", "Results"), "3 vs 17")
    await says(press(bo, "secret-difficulty", "Roll"), "already rolled")
    await says(press(bo, "race", "Roll"), "wins")
    await says(press(ann, "party", "Roll"), "graded: Pass")
    await old.press_a_stale_question(bo, "take 20", "Take 20 anyway")
    form = await press(gm, "hidden", "Tell them")
    await says(old.discord.submit(form, reveal="A spy!"), "Told **Kael**")


@pytest.mark.parametrize("stored", FORMATS[1:], indirect=True)
async def test_what_format_2_added_plays_on(old):
    gm, bo, cy, do, press = old.gm, old.bo, old.cy, old.do, old.press
    sheet = await says(do(cy, "sheet show", name="Sable"), "Luck 1/2")
    assert "Rope" in sheet.text and "Fatigue 2" in sheet.text and "Prayer" not in sheet.text
    await says(do(bo, "log show", who="Imp"), "revealed by")
    assert any(record["earlier"] for record in await old.records())
    await old.discord.submit(await press(gm, "unjudged", "Judge"), difficulty="1")
    await until(lambda: "Success" in old.posted["unjudged"].text)
    await says(press(cy, "panel", "+1 Luck"), "Luck 2/2")
    await old.press_a_stale_question(cy, "reveal", "Reveal")
    await says(press(bo, "peril", "Roll"), "Song")
    await old.discord.submit(await press(gm, "duel", "Oppose"), number="-99")
    await until(lambda: "Settled" in old.posted["duel"].text)
    await says(press(gm, "saved", "Run: the pit"), "Told")
    asked = await says(old.discord.slash(gm, gm.dm, "prep", name="ambush"), "for Dino-Pirates")
    await says(old.discord.press(gm, asked.message, "Do it at this table"), "Notice")
    await says(press(bo, "roster", "Tam"), "You now play")


async def test_an_old_roll_can_be_corrected(old):
    await old.void_latest("Rina")  # her entry in the race, which came after the climb
    await until(lambda: {"Correct", "Judge"} <= set(old.posted["climb"].buttons))
    form = await old.press(old.ann, "climb", "Correct")
    await old.discord.submit(form, modifier="9")
    await until(lambda: "+4 → +5 → +9" in old.posted["climb"].text)
    assert "Success" in old.posted["climb"].text


async def test_voiding_old_rolls_gives_back_what_they_used_and_locked(old):
    for _ in ("the race", "the climb", "the look at the door"):
        await old.void_latest("Rina")
    look = {"skill": "Awareness", "purpose": "door", "free_action": True}
    await says(old.do(old.ann, "rise check", **look), "A free action: once a round")
    await old.discord.submit(await old.press(old.ann, "race", "Roll"), modifier="1")
    races = [r for r in await old.records() if r["character"] == "Rina" and r["skill"] == "Swim"]
    assert [race["voided"] for race in races] == [True, False]

    for _ in ("the swim", "the jump with its stunt", "the jump with style"):
        await old.void_latest("Jade")
    talk = await says(old.do(old.ann, "dino check", skill="Bluff", stunt="Acrobatics"), "Bluff")
    assert "3 (Acrobatics stunt)" in talk.text and "Done With Style" not in talk.text


async def test_an_upgrade_says_how_far_it_has_got_and_survives_being_killed(tmp_path):
    path = tmp_path / "old.db"
    world = restore("format-1", path)
    add_rolls(path, 20_000, tables=50)
    before = dump(path)
    async with StandIn(deadline=60) as discord:
        settings = {"DATABASE_URL": f"sqlite:///{path}"}
        async with await BotProcess.spawn(discord, tmp_path, "run", **settings) as killed:
            await until(lambda: "Upgraded 5,000 of 20,0" in killed.log)
        assert dump(path) == before
        async with await BotProcess.start(discord, tmp_path, **settings):
            assert len(await OldTable(discord, world).records()) == len(world["records"])


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


async def test_each_rolls_columns_are_what_its_document_gives(stored):
    database = Database(stored[0])
    database.open()
    records = await database.read(lambda store: store.find(Record))
    for audience in Audience:
        ids = await database.read(lambda store, one=audience: store.ids(Record, "id", audience=one))
        assert ids and ids == {record.id for record in records if record.audience is audience}
    database.close()


@pytest.mark.parametrize("stored", FORMATS[2:], indirect=True)
async def test_what_format_3_added_plays_on(old):
    gm, di, do, press = old.gm, old.di, old.do, old.press
    await says(do(di, "sheet show", name="Vex"), "Swim")
    await says(do(gm, "me"), "hurt, HP 6/9")
    await says(do(gm, "counter", name="Rage", who="Goon"), "Rage 2")
    if not old.ed:  # these are format 3's own questions
        await says(press(di, "doubt", "Against 30"), "vs 30")
        await says(press(gm, "numbers", "Give Mental"), NO_LONGER_KNOWN)
    attack = await says(do(di, "r", text="attack troll 2 vs mental"), "I posted this separately")
    history = old.discord.history(attack.message.channel)
    *_, asked = [message for message in history if "Troll 2's Mental" in message.buttons]
    form = await old.discord.press(gm, asked, "Troll 2's Mental")
    await says(old.discord.submit(form, Mental="-99"), "damage · down")
    save = press(di, "save", "Roll")
    await until(lambda: "Toughness" in save.text or "Save:" in old.posted["save"].text)
    blow, *_ = [record for record in old.world["records"] if record["target"] == "Vex"]
    await do(gm, "log void", entry=blow["id"])
    await until(lambda: "HP 10/10" in old.posted["fight"].text)
    await says(press(gm, "fight", "Attack"), "Who attacks?")
    await says(press(gm, "fight", "Next"), "Turn:")


@pytest.mark.parametrize("name", FORMATS[1:])
async def test_an_upgrade_loses_no_counter(name, tmp_path):
    def values(counters):
        return sorted((one["name"], one["value"], one.get("maximum")) for one in counters)

    path = tmp_path / "old.db"
    restore(name, path)
    before = [values(one.get("counters", ())) for one in bodies(path, "counters")]
    database = Database(f"sqlite:///{path}")
    database.open()
    database.close()
    after = [values(one.get("counters", ())) for one in bodies(path, "counters")]
    assert any(before) and sorted(after, key=repr) == sorted(before, key=repr)


def bodies(path, table):
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute(f"SELECT * FROM {table}").fetchall()
    return [json.loads(column) for row in rows for column in row if str(column).startswith("{")]


@pytest.mark.parametrize("stored", ["format-3"], indirect=True)
async def test_an_upgrade_gives_a_home_only_to_those_who_have_played(stored):
    url, world = stored
    database = Database(url)
    database.open()
    characters = await database.read(lambda store: store.find(Character))
    database.close()
    homes = {character.name: character.campaign_id for character in characters}
    assert {homes[name] for name in ("Rina", "Vex", "Ogre")} == {world["channel"]}
    assert homes["Troll"] is None  # only its copies have played, and they are their fight's


@pytest.mark.parametrize("stored", FORMATS[3:], indirect=True)
async def test_what_format_4_added_plays_on(old):
    gm, ed, do, press = old.gm, old.ed, old.do, old.press
    panel = await says(do(ed, "me", character="Oak"), "a thorn")
    assert "Luck 0 → 2" in panel.text and "HP 5/9" in panel.text
    await old.discord.submit(await press(ed, "post", "Correct (Lore)"), modifier="13")
    await until(lambda: "Lore 15 vs 15" in old.posted["post"].text)
    assert "Rolled 7" in old.posted["post"].text
    press(ed, "question", "Roll without it")
    await until(lambda: "your answer to that" in old.posted["question"].text)  # the open call
    await says(press(ed, "lore", "Roll"), "vs 12")
    await says(do(gm, "game show", name="sixes"), "Sixes")
    await says(do(gm, "prep"), "the runes")
    await says(press(gm, "fight", "Back"), "Turn:")
