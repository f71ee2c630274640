"""The road that every check takes: `prepare` may refuse and writes nothing; `make` rolls."""

from dataclasses import dataclass

from bot.play import actors, seats, standings, tasks, waiting_help
from bot.play.secrecy import verdict_is_public
from bot.play.turn import Turn
from bot.store.people import Actor
from bot.store.rolls import Before, GroupRoll, Record, UsedHelp, Veil
from bot.store.tables import SkillHistory, Standing, Table, Task
from rules.check import UNKNOWN, Check, Marks, Situation

LOOKS_KEPT = 4


@dataclass(frozen=True)
class Terms:
    """What a check inherits from the call that it answers or the attempt that it follows."""

    veil: Veil = Veil.OPEN
    anchor: str | None = None
    group_id: str | None = None
    max_helpers: int | None = None
    invited: bool = False
    """Being asked to roll for a purpose is leave to try it again, whatever came before."""

    @classmethod
    def of(cls, group: GroupRoll) -> "Terms":
        invited = group.check.purpose is not None
        return cls(group.veil, group.id, group.id, group.max_helpers, invited)

    @classmethod
    def after(cls, turn: Turn, record: Record) -> "Terms":
        call = turn.store.get(GroupRoll, record.anchor) if record.anchor else None
        return cls(record.veil, record.anchor, max_helpers=call.max_helpers if call else None)

    def helper_limit(self, turn: Turn) -> int | None:
        return turn.table.max_helpers if self.max_helpers is None else self.max_helpers


@dataclass(frozen=True)
class Attempt:
    id: str
    actor: Actor
    check: Check
    terms: Terms
    notes: tuple[str, ...]
    helps: tuple[UsedHelp, ...]
    task: Task | None


def fill_in(
    turn: Turn, actor: Actor, check: Check, veil: Veil, marks: Marks, *, absent: bool
) -> tuple[Check, tuple[str, ...]]:
    """A check with its skill named properly and its numbers found, and notes on both."""
    sheet, standing, table = (
        actors.sheet_of(turn, actor),
        standings.standing(turn, actor),
        turn.table,
    )
    skill, note = check.SKILLS.find(check.skill, sheet.values)
    situation = Situation(
        sheet=sheet,
        marks=marks,
        remembered=standings.history(standing, skill).modifier if absent else None,
        pressure=table.pressure,
        wide_interaction=bool(table.wide_interaction),
        blind=veil is Veil.BLIND,
    )
    check = check.but(skill=skill, difficulty_known=veil is Veil.OPEN).at_table(situation)
    return check, (note,) if note else ()


def prepare(
    turn: Turn,
    actor: Actor,
    check: Check,
    terms: Terms,
    *,
    absent: bool = False,
    marks: Marks | None = None,
) -> Attempt:
    """With `absent`, the player is not there to be asked for a missing number."""
    record_id, standing = turn.new_id(), standings.standing(turn, actor)
    check, notes = fill_in(turn, actor, check, terms.veil, marks or standing.marks, absent=absent)
    anchor = terms.anchor or record_id
    task = None
    if check.purpose or terms.anchor:
        task = turn.store.get(Task, tasks.task_id(turn, actor, check, anchor))
    tasks.require_free_action(standing, actor, check)
    invited = task and terms.invited and task.anchor != anchor
    # A mishap stops its victim's own attempts, and not their help with someone else's.
    if not invited and not (task and check.role == "help" and task.blocked == "mishap"):
        tasks.require_unblocked(task and task.but(actor=actor))
    helps = waiting_help.usable(turn, standing, check, anchor, terms.helper_limit(turn))
    if helps:
        check = check.but(help=waiting_help.bonus(check, helps))
    return Attempt(record_id, actor, check, terms, notes, helps, task)


def make(turn: Turn, attempt: Attempt, **extras: object) -> Record:
    """Roll, log the result, and use up what the check uses."""
    actor, check, terms, task = attempt.actor, attempt.check, attempt.terms, attempt.task
    if actors.is_caller(turn, actor):
        seats.sit(turn)
    elif actor.user_id != turn.user:
        seats.note_name(turn, turn.person)
    standing = standings.standing(turn, actor)
    record = new_record(
        turn,
        actor,
        terms.veil,
        id=attempt.id,
        check=check,
        result=check.judge(check.roll(turn.dice)),
        anchor=terms.anchor or attempt.id,
        group_id=terms.group_id,
        attempt=task.attempts + 1 if task and not task.done and tasks.is_tracked(check) else 1,
        helps=attempt.helps,
        before=Before(
            task=task,
            marks=standing.marks,
            skill=standings.history(standing, check.skill),
            latest=standing.latest,
        ),
        **{"notes": attempt.notes} | extras,
    )
    used = {one.record_id for one in attempt.helps}
    standing = tasks.with_free_action(standing, check).but(
        actor=actor,
        latest=record.together or (record.id,),
        help=tuple(offered for offered in standing.help if offered.record_id not in used),
    )
    return enter(turn, record, check, standing)


def new_record(turn: Turn, actor: Actor, veil: Veil, **fields: object) -> Record:
    table = turn.table
    if turn.store.get(Table, turn.table_id) is None:
        turn.change_table()
    known = {
        "id": turn.new_id(),
        "table_id": turn.table_id,
        "at": turn.caller.at,
        "scene": table.scene,
        "round": table.round,
        "actor": actor,
        "rolled_by": None if actor.user_id == turn.user else turn.person,
        "veil": veil,
        "keepers": () if veil is Veil.OPEN else turn.gms,
    }
    return Record.model_validate(known | fields)


def enter(turn: Turn, record: Record, check: Check, standing: Standing) -> Record:
    """Store a character's latest record with all that follows from its verdict."""
    was = record.before.skill
    seen_to_fail = record.result.failed and verdict_is_public(record)
    history = SkillHistory(
        modifier=was.modifier if check.source == UNKNOWN else check.modifier,
        looks=(*was.looks, record.id)[-LOOKS_KEPT:] if check.is_information else was.looks,
        failed=(record.id if seen_to_fail else None) if check.role == "check" else was.failed,
    )
    marks = check.earn(record.result, check.spend(record.before.marks))
    turn.store.put(standings.with_history(standing, check.skill, history).but(marks=marks))
    tasks.note_attempt(turn, record, check)
    return turn.store.put(record)
