import csv
import io
import json
import zipfile
from datetime import datetime, timedelta

import pytest

from bot.play.core.context import Caller, Context
from bot.play.log.export import export
from bot.store.tables import Table
from rules.errors import Refusal

CLIMB = {"skill": "Climb", "dv": "10"}


async def test_the_export_has_the_published_fields(t):
    await t.do(t.ann, "rise check", 7, **CLIMB, modifier="4", purpose="=1+1")
    await t.do(t.bo, "roll", 2, 3, dice="2d6 − 9 Fire")
    exported = json.loads(await (await t.do(t.ann, "log export")).file.read())
    check, free = exported.pop("records")
    assert exported == {"format": 1} and check.pop("id") != free["id"]
    assert datetime.fromisoformat(check.pop("at")).utcoffset() == timedelta()
    assert check == {
        "earlier": [],
        "game": "rise",
        "type": "check",
        "user_id": str(t.ann.id),
        "character": "Ann",
        "skill": "Climb",
        "purpose": "=1+1",
        "dice": [7],
        "total": 11,
        "difficulty": 10,
        "outcome": "success",
        "hidden": False,
        "voided": False,
        "target": None,
        "verdict": "Success",
    }
    assert (free["game"], free["type"], free["skill"], free["purpose"]) == (
        None,
        "roll",
        None,
        "Fire",
    )
    data = await (await t.do(t.ann, "log export", format="csv")).file.read()
    first, second = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert list(first) == list(free) and first["purpose"] == "'=1+1"
    assert (second["dice"], second["total"], second["hidden"]) == ("2 3", "-4", "false")


async def test_a_log_too_large_to_attach_is_zipped(t):
    t.any_dice()
    for _ in range(12):
        await t.do(t.ann, "rise check", **CLIMB)
    place = Table(table_id=t.channel.id, server_id=t.guild.id)
    caller = Caller(t.ann.id, "Ann", place, False, datetime.now())

    def within(size):
        return t.env.bot.database.read(lambda s: export(Context(s, caller, None), "json", size))

    packed = zipfile.ZipFile(io.BytesIO((await within(2000)).data))
    assert json.loads(packed.read("log.json"))["records"] == await t.records()
    with pytest.raises(Refusal, match="Even zipped"):
        await within(100)
