"""What calls, contests, kept totals and party checks share: starting, finding and joining."""

from collections.abc import Sequence

from bot.play import records, who
from bot.play.secrecy import Sight, sight
from bot.play.turn import Turn
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupKind, GroupRoll, Record, Veil
from rules.check import Check
from rules.errors import Refusal
from rules.text import quoted

MAX_OPEN = 50
NAMES: dict[GroupKind, str] = {
    "call": "call",
    "contest": "contest",
    "kept": "kept total",
    "party": "party check",
    "hidden": "hidden check",
}


def start(
    turn: Turn,
    kind: GroupKind,
    check: Check,
    entrants: Sequence[Entrant],
    veil: Veil,
    **fields: object,
) -> GroupRoll:
    """A new group roll, not yet stored. Its skill is named properly, with a note if need be."""
    if len(entrants) > who.MAX_ENTRANTS:
        raise who.too_many()
    # Secret ones are counted apart, or a refusal would show that they exist.
    alike = [g for g in all_open(turn) if (g.veil is Veil.HIDDEN) == (veil is Veil.HIDDEN)]
    if kind != "hidden" and len(alike) >= MAX_OPEN:
        raise Refusal(
            f"A table can have {MAX_OPEN} open rolls, and this one has. Close one first; "
            "/table show lists them."
        )
    skill, note = check.SKILLS.find(check.skill) if check.skill or kind != "party" else ("", None)
    turn.change_table()
    return GroupRoll(
        id=turn.new_id(),
        table_id=turn.table_id,
        home_id=turn.home_id if kind == "kept" else turn.table_id,
        scene=turn.table.scene,
        kind=kind,
        starter=turn.person,
        check=check.but(skill=skill),
        veil=veil,
        keepers=() if veil is Veil.OPEN else turn.gms,
        entrants=tuple(entrants),
        notes=(note,) if note else (),
    ).but(**fields)


def open_at_table(turn: Turn, kind: GroupKind) -> list[GroupRoll]:
    found = turn.store.find(GroupRoll, home_id=turn.table_id, status="open")
    return [group for group in found if group.kind == kind]


def all_open(turn: Turn) -> list[GroupRoll]:
    """This table's open rolls, and the kept totals that it shares with its channel."""
    found = turn.store.find(GroupRoll, home_id=turn.table_id, status="open")
    if turn.home_id != turn.table_id:
        shared = turn.store.find(GroupRoll, home_id=turn.home_id, status="open")
        found += [group for group in shared if group.kind == "kept"]
    return found


def is_known(turn: Turn, group: GroupRoll) -> bool:
    return sight(group, turn.viewer(group.table_id)) > Sight.NOTHING


def known_open(turn: Turn) -> list[GroupRoll]:
    return [group for group in all_open(turn) if is_known(turn, group)]


def load(turn: Turn, group_id: str) -> GroupRoll:
    group = turn.store.get(GroupRoll, group_id)
    if group is None:
        raise Refusal(records.GONE)
    if not is_known(turn, group):
        raise Refusal("Only someone who was GM then, and still is, can do that.")
    if group.kind != "kept":
        turn.require_scene(group.scene)
    return group


def load_open(turn: Turn, group_id: str) -> GroupRoll:
    group = load(turn, group_id)
    if group.status != "open":
        raise Refusal(f"That {NAMES[group.kind]} has ended.")
    return group


def title(group: GroupRoll) -> str:
    skill = " against ".join(filter(None, (group.check.skill, group.versus)))
    text = f"{skill} {NAMES[group.kind]}".strip()
    return f"{text} for {quoted(group.check.purpose)}" if group.check.purpose else text


def place_for(group: GroupRoll, actor: Actor) -> Entrant | None:
    """The place that an actor would fill, or `None` if they have rolled or were not asked."""
    for entrant in group.entrants:
        if entrant.actor.key == actor.key:
            return entrant if entrant.awaited else None
    for entrant in group.awaited:
        if entrant.any_character and entrant.actor.user_id == actor.user_id and not actor.npc:
            return entrant
    return None if group.invited_only or _is_full(group) else Entrant(actor=actor)


def _is_full(group: GroupRoll) -> bool:
    return len(group.entrants) >= who.MAX_ENTRANTS


def require_place(group: GroupRoll, actor: Actor) -> Entrant:
    entrant = place_for(group, actor)
    if entrant is None:
        raise no_place(group, actor)
    return entrant


def no_place(group: GroupRoll, actor: Actor) -> Refusal:
    theirs = [e for e in group.entrants if e.actor.user_id == actor.user_id and not e.awaited]
    if not (theirs := [e for e in theirs if e.actor.npc == actor.npc]):
        if _is_full(group) and not group.invited_only:
            return who.too_many()
        return Refusal(f"{actor} was not asked to roll in this {NAMES[group.kind]}.")
    if theirs[0].excused:
        return Refusal(f"{theirs[0].actor} used their one try to help someone else.")
    if group.kind == "kept" and not theirs[0].acting:
        return Refusal(f"{theirs[0].actor} has had their one roll against this kept total.")
    return Refusal(f"{theirs[0].actor} has already rolled in this {NAMES[group.kind]}.")


def check_for(group: GroupRoll, entrant: Entrant) -> Check:
    """What an entrant rolls if they adjust nothing. The starter's options are their side's."""
    check = group.check
    if group.kind in ("contest", "kept") and not entrant.acting:
        own = type(check)(skill=group.versus or "", purpose=check.purpose, role=check.role)
        check = own if group.versus else own.under(check)
    return check if entrant.modifier is None else check.but(modifier=entrant.modifier)


def with_entrant(group: GroupRoll, old: Entrant, new: Entrant | None) -> GroupRoll:
    entrants = list(group.entrants)
    place = entrants.index(old) if old in entrants else len(entrants)
    entrants[place : place + 1] = [new] if new else []
    return group.but(entrants=tuple(entrants))


def with_roll(group: GroupRoll, entrant: Entrant, record: Record) -> GroupRoll:
    return with_entrant(group, entrant, entrant.but(actor=record.actor, record_id=record.id))


def rolls(turn: Turn, group: GroupRoll) -> dict[int, Record]:
    """The rolls that count, by their entrant's position."""
    ids = {n: e.record_id for n, e in enumerate(group.entrants) if e.record_id}
    found = {n: turn.store.get(Record, record_id) for n, record_id in ids.items()}
    return {n: record for n, record in found.items() if record and not record.voided}
