"""Help that has been rolled, and the check that uses it up."""

from bot.play.turn import Turn
from bot.store.people import Actor
from bot.store.rolls import Record, UsedHelp
from bot.store.tables import Help, Standing
from rules.check import Check
from rules.games import GAMES
from rules.text import key


def waiting(turn: Turn, ally: Standing) -> list[tuple[Help, Record]]:
    rolls = ((offered, turn.store.get(Record, offered.record_id)) for offered in ally.help)
    return [(offered, record) for offered, record in rolls if record and not record.voided]


def overlap(one: Help, other: Help) -> bool:
    """Whether one check could use both."""
    pairs = ((one.skill, other.skill), (one.purpose, other.purpose), (one.anchor, other.anchor))
    return all(a is None or b is None or key(a) == key(b) for a, b in pairs)


def same_helper(one: Actor, other: Actor) -> bool:
    """All of a user's characters are one helper. A GM's NPCs are one each."""
    return one.key == other.key or (one.user_id == other.user_id and not (one.npc or other.npc))


def usable(
    turn: Turn, ally: Standing, check: Check, anchor: str, limit: int | None
) -> tuple[UsedHelp, ...]:
    """The help that this check would use up, and what each helper is worth to it."""
    helping = GAMES[check.GAME].helping
    if helping is None or check.role == "help":
        return ()
    this = Help(record_id="", skill=check.skill, purpose=check.purpose or "", anchor=anchor)
    used: list[UsedHelp] = []
    helpers: list[Actor] = []
    for offered, record in waiting(turn, ally):
        worth = helping.worth(record.result, check) if overlap(offered, this) else None
        if worth is not None and not any(same_helper(record.actor, one) for one in helpers):
            helpers.append(record.actor)
            over = limit is not None and len(used) >= limit
            used.append(UsedHelp(**dict(offered), worth=0 if over else worth, over_limit=over))
    return tuple(used)


def bonus(check: Check, used: tuple[UsedHelp, ...]) -> int:
    helping = GAMES[check.GAME].helping
    return helping.combine([one.worth for one in used]) if helping else 0
