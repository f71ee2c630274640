"""Striking out a mistaken roll."""

from bot.play import amendments, groups, log, records, settling, standings, suggestions, tasks
from bot.play.secrecy import PUBLIC, see
from bot.play.turn import Turn
from bot.play.views import Notice
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Help
from rules.check import Check
from rules.errors import Refusal


def void(turn: Turn, entry: str) -> Notice:
    turn.require_referee("void a roll")
    record = _find(turn, entry)
    if record.voided:
        raise Refusal("That roll is already void.")
    latest = standings.is_latest(turn, record)
    record = turn.store.put(record.but(voided=True))
    if latest and record.check:
        _give_back(turn, record, record.check)
    if group := turn.store.get(GroupRoll, record.group_id or record.anchor or ""):
        _withdraw(turn, group, record, latest)
    turn.redraw(record.card_id)
    what = turn.link(record.card_id, record.check.skill if record.check else "free")
    back = " What it used up or locked is back." if latest else ""
    if record.ally:
        back += " If a check has used this help, that result stands."
    secret = see(record, PUBLIC) is None
    return Notice(record.actor, "'s ", what, f" roll is void.{back}", private=secret)


def _find(turn: Turn, entry: str) -> Record:
    record = turn.store.get(Record, suggestions.as_id(entry))
    if record and record.table_id == turn.table_id and see(record, turn.viewer()):
        return record
    recent = suggestions.entries(turn, log.SEARCH_DEPTH)
    return records.visible(turn, suggestions.pick(entry, recent, "entry"))


def _give_back(turn: Turn, record: Record, check: Check) -> None:
    standing = standings.standing(turn, record.actor)
    before = records.visible(turn, record.card_id).before
    others = tuple(one for one in standing.latest if one != record.id)
    free = tasks.free_action_key(check) if check.is_free_action else None
    free = free if record.round == standing.round else None
    helps = (Help(**used.model_dump(include=set(Help.model_fields))) for used in record.helps)
    standing = standings.with_history(standing, check.skill, record.before.skill).but(
        latest=others or before.latest,
        marks=before.marks,
        free_actions=tuple(used for used in standing.free_actions if used != free),
        help=(*helps, *standing.help),
    )
    turn.store.put(standing)
    if (task := tasks.task_of(turn, record)) and task.last == record.id:
        turn.store.discard(task)
        if task.ruling == "close":
            turn.store.put((record.before.task or task).but(ruling="close"))
        elif record.before.task:
            turn.store.put(record.before.task)
    amendments.replay(turn, others, before.marks)


def _withdraw(turn: Turn, group: GroupRoll, record: Record, latest: bool) -> None:
    """Give an entrant their place back, unless that would be a second go at known totals."""
    excused = record.ally and latest
    for entrant in group.entrants:
        if entrant.record_id == record.id or (
            excused and entrant.excused and entrant.actor.key == record.actor.key
        ):
            break
    else:
        return
    reopens = latest and group.status == "complete" and group.kind in ("call", "party")
    if group.kind == "kept" and entrant.acting and group.status == "open":
        settling.end(turn, group, "cancelled")
        return
    if group.decision:
        group = group.but(notes=("A roll here was voided after this result was settled.",))
    if (latest and group.status == "open") or reopens:
        waits = group.invited_only or entrant.acting
        place = entrant.but(record_id=None, excused=False) if waits else None
        group = groups.with_entrant(group, entrant, place).but(status="open")
    if group.kind == "party":
        settling.grade_party(turn, group)
    settling.save(turn, group)
