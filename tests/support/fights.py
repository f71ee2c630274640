"""Fights that are ready to play, and bodies for testing their rules without a table."""

from simcord.results import ResponseMessage

from rules.base.check import Situation
from rules.base.counter_set import CounterSet
from rules.base.counters import Counter
from rules.base.health import Body
from rules.base.sheet import Sheet
from tests.support.table import buttons_of, text_of

HEROES = {
    "rise": "Accuracy 1, Armor 7, Reflex 4, HP 12, DR 6",
    "dino": "Attack +6, Damage +3, Defense 16, Toughness +2, Con 1, Dex 3, Level 3",
    "mello": "Fight 4, Spirit 2, Health 5",
}
FOES = {
    "rise": "Accuracy 2, Armor 7, Mental 2, HP 8, DR 2",
    "dino": "Attack +4, Damage +6, Defense 13, Toughness +1, Dex 4",
    "mello": "Fight 3, Health 3",
}


async def foe(t, game, name="ninja", values=None):
    await t.do(t.gm, "sheet set", game=game, name=name, values=values or FOES[game], npc=True)


async def cast(t, game, foes=None):
    """Ann plays Rina and Bo plays Kael. The GM has a ninja. In Rise, each has a weapon."""
    await t.seat(game, ann=f"Rina: {HEROES[game]}", bo=f"Kael: {HEROES[game]}")
    await foe(t, game, values=foes)
    if game == "rise":
        await t.do(t.ann, "r", text="attack damage 1d6+2", save="axe")
        await t.do(t.bo, "r", text="attack damage 1d8", save="spear")
        await t.do(t.gm, "r", text="attack damage 1d6 as ninja", save="knife")


async def fight(t, game, who="everyone, ninja x2", foes=None):
    """Start a fight with that cast. In Dino-Pirates the order is Rina, Kael, and the ninjas."""
    await cast(t, game, foes)
    initiative = (15, 10, 2) if game == "dino" else ()
    return await t.do(t.gm, "fight", *initiative, who=who)


async def r(t, who, text, *faces):
    return await t.do(who, "r", *faces, text=text)


async def counter(t, name, who):
    """The GM's reading of a counter, such as `HP 4/12`."""
    return (await t.do(t.gm, "counter", name=name, who=who)).text.partition(": ")[2]


async def void(t, index=-1):
    records = await t.records(t.gm)
    return await t.do(t.gm, "log void", entry=records[index]["id"])


def body(*, npc=False, sheet=None, **counters):
    """Each counter is a number, or its value and its most."""
    held = {}
    for name, given in counters.items():
        value, most = given if isinstance(given, tuple) else (given, None)
        name = name.replace("_", " ")
        held[name] = Counter(name=name, value=value, most=most)
    return Body(sheet=Sheet(values=sheet or {}), counters=held, is_npc=npc)


def played(attack, dice):
    """An attack after its dice, and its result."""
    faces = attack.roll(dice)
    attack = attack.with_more_dice(faces, dice)
    return attack, attack.judge(faces)


def counters(**values):
    return body(**values).counters


def bearing(game, *conditions, sheet=None, npc=False, **values):
    """Someone with these conditions, and with whatever their counters bring."""
    held = tuple(counters(**values).values())
    theirs = CounterSet(
        game=game, sheet=Sheet(values=sheet or {}), house_rules={}, is_npc=npc, changed=held
    )
    return theirs.body(tuple(game.effect_of(game.condition(name)) for name in conditions))


def situation_of(someone):
    return Situation(sheet=someone.sheet, effects=someone.effects, counters=someone.counters)


def live_board(t):
    """The newest message that has the fight's buttons."""
    messages = [
        ResponseMessage(t.env, one) for one in t.env.backend.messages[t.channel.id].values()
    ]
    return [one for one in messages if not one.ephemeral and "End" in buttons_of(one)][-1]


def board_text(t):
    return text_of(live_board(t))


async def next_turn(t, *faces):
    return await t.press(t.gm, live_board(t), "Next", *faces)
