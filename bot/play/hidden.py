"""Checks that a GM makes in secret. They read a table's state and change none of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from bot.play import attempts, boards, groups, seats, settling, standings, suggestions, who
from bot.play.turn import Turn
from bot.play.views import Action, Form, Offer, View
from bot.store.ids import digest
from bot.store.people import Actor, Setting
from bot.store.rolls import Entrant, GroupRoll, Record, Veil
from bot.store.tables import Glance
from rules.check import Check, Input, Marks
from rules.errors import Refusal
from rules.model import Model
from rules.text import key, parse_reveal


class HiddenOptions(Model):
    who: str = "everyone"
    reveal: Annotated[str | None, AfterValidator(lambda text: parse_reveal(text or ""))] = None
    against: str | None = None


@dataclass(frozen=True)
class Letter:
    """A secret for one player, and why it can't be sent if it can't."""

    id: str
    to: Actor
    text: str
    table_id: int
    dm_channel: int | None
    obstacle: str | None


@dataclass(frozen=True)
class Report(View):
    board: boards.Board
    table_id: int
    repeats: tuple[Actor, ...]
    letters: tuple[Letter, ...]
    offers: tuple[Offer, ...]


def check_secretly(turn: Turn, check: Check, options: HiddenOptions) -> Report:
    turn.require_gm("make a hidden check")
    kept = _kept(turn, check, options.against) if options.against else None
    if kept:
        check = check.but(role="opposed", purpose=kept.check.purpose)
    elif options.reveal and check.needed is None and check.log_type == "check":
        raise Refusal("Nobody can succeed without a difficulty, so give one along with reveal.")
    entrants = who.entrants(turn, check.GAME, options.who, numbered=check.modifier is not None)
    if kept:
        entrants = [e for e in entrants if e.actor.key != kept.entrants[0].actor.key]
        if not entrants:
            raise Refusal("Nobody rolls against their own kept total. Name an observer in who.")
    group = groups.start(turn, "hidden", check, entrants, Veil.HIDDEN, status="complete")
    repeats = []
    for entrant in entrants:
        record = roll(turn, group, entrant)
        if kept:
            record = settling.meet(turn, kept, record)
        if _is_repeat(turn, record, kept):
            repeats.append(record.actor)
        group = groups.with_roll(group, entrant, record)
    return _report(turn, turn.store.put(group), options.reveal, tuple(repeats))


def roll(turn: Turn, group: GroupRoll, entrant: Entrant) -> Record:
    check = groups.check_for(group, entrant)
    try:
        # With no marks, it uses up nothing that a player could miss.
        check, _ = attempts.fill_in(turn, entrant.actor, check, Veil.HIDDEN, Marks(), absent=True)
    except Refusal as refusal:
        raise Refusal(f"For {entrant.actor}: {refusal.reason}", "who: Rina 4") from None
    result = check.judge(check.roll(turn.dice))
    fields = {"check": check, "result": result, "group_id": group.id, "keepers": group.keepers}
    return turn.store.put(attempts.new_record(turn, entrant.actor, Veil.HIDDEN, **fields))


def press_tell(turn: Turn, group_id: str) -> Form:
    _untold(turn, group_id)
    hint = "Each player who succeeded gets this by DM"
    inputs = (Input("reveal", "What do they learn?", hint, required=True, long=True),)
    return Form("Tell them", Offer(Action.TELL, (group_id,)), inputs)


def tell(turn: Turn, group_id: str, typed: Mapping[str, str]) -> Report:
    group = _untold(turn, group_id)
    if not (text := HiddenOptions.typed(**typed).reveal):
        raise Refusal("Write what they learn.")
    return _report(turn, group, text, ())


def _kept(turn: Turn, check: Check, typed: str) -> GroupRoll:
    if check.difficulty is not None:
        raise Refusal("The kept total is the difficulty, so leave that option out.")
    chosen = suggestions.pick(typed, suggestions.kept_totals(turn, check.GAME), "kept total")
    return groups.load_open(turn, chosen)


def _is_repeat(turn: Turn, record: Record, kept: GroupRoll | None) -> bool:
    """Whether this character has had their one try already, in secret or in the open."""
    actor, check = record.actor, record.check
    if kept:
        glance = Glance(id=digest(kept.id, actor.key), table_id=kept.table_id, scene=0)
        openly = any(e.actor.key == actor.key and e.record_id for e in kept.entrants)
    elif check and check.is_information:
        glance_id = digest(turn.table_id, actor.key, key(check.skill))
        glance = Glance(id=glance_id, table_id=turn.table_id, scene=record.scene)
        openly = bool(standings.history(standings.standing(turn, actor), check.skill).looks)
    else:
        return False
    secretly = turn.store.get(Glance, glance.id) == glance
    turn.store.put(glance)
    return openly or secretly


def _to_tell(turn: Turn, group: GroupRoll) -> list[Record]:
    rolled = groups.rolls(turn, group).values()
    return [
        r for r in rolled if r.result.succeeded and r.user_id and not r.actor.npc and not r.told
    ]


def _untold(turn: Turn, group_id: str) -> GroupRoll:
    group = groups.load(turn, group_id)
    if not _to_tell(turn, group):
        raise Refusal("Everyone who succeeded has been told.")
    return group


def _report(turn: Turn, group: GroupRoll, text: str | None, repeats: tuple[Actor, ...]) -> Report:
    due, letters = _to_tell(turn, group), {}
    for record in due if text else ():
        turn.store.put(record.but(told=text))
        letters[record.user_id] = _letter(turn, record, text or "")
    offers = (Offer(Action.TELL, (group.id,)),) if due and not text else ()
    board = boards.board(turn, group, turn.viewer())
    return Report(board, turn.table_id, repeats, tuple(letters.values()), offers)


def _letter(turn: Turn, record: Record, text: str) -> Letter:
    user, obstacle = record.user_id or 0, None
    if not seats.seat(turn, user).seated:
        obstacle = "has no seat here"
    elif turn.store.get(Setting, user, seats.DMS_STOPPED):
        obstacle = "has stopped DMs"
    channel = turn.store.get(Setting, user, seats.DM_CHANNEL)
    known = int(channel.value) if channel else None
    return Letter(record.id, record.actor, text, turn.table_id, known, obstacle)
