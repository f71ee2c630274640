"""Rolling help for an ally, by command or by button."""

from bot.play import (
    actors,
    attempts,
    cards,
    checks,
    groups,
    prompts,
    records,
    seats,
    settling,
    standings,
    tasks,
    waiting_help,
    who,
)
from bot.play.attempts import Terms
from bot.play.requests import HelpRequest
from bot.play.secrecy import PUBLIC, see
from bot.play.turn import Turn
from bot.play.views import Action, Notice, Offer, View
from bot.store.people import Actor, Person
from bot.store.rolls import GroupRoll, Record, Veil
from bot.store.tables import Help, Task
from rules.check import Check
from rules.errors import Refusal
from rules.game import Helping
from rules.games import GAMES
from rules.text import counted, quoted


def typed_help(
    turn: Turn, check: Check, ally: Person, for_skill: str | None, character: str | None
) -> View:
    """Whatever the helper left out comes from the ally's open call or last failed task."""
    rules = _rules(check)
    helper = actors.choose(turn, check.GAME, character, has_number=check.modifier is not None)
    helped = actors.active(turn, ally, check.GAME)
    if for_skill := check.skill if rules.same_skill else for_skill:
        known = {**actors.sheet_of(turn, helper).values, **actors.sheet_of(turn, helped).values}
        for_skill = check.SKILLS.find(for_skill, known).name
    request = HelpRequest(
        actor=helper, check=check, ally=helped, for_skill=for_skill, for_purpose=check.purpose
    )
    wanted = Help(record_id="", skill=for_skill, purpose=check.purpose)
    basis = check
    if found := _open_call(turn, helped, check.GAME, wanted):
        call, helped = found
        basis, request = call.check, request.but(ally=helped, call_id=call.id)
    elif (failed := _last_failure(turn, helped, check, wanted)) and failed.check:
        basis, request = failed.check, request.but(failed_id=failed.id)
    typed = {name: getattr(check, name) for name in check.model_fields_set}
    return give(turn, request.but(check=rules.as_helper(basis).but(**typed)))


def press_help(turn: Turn, subject_id: str, ally_key: str | None = None) -> View:
    if turn.store.get(GroupRoll, subject_id) is None:
        record, check = records.in_scene(turn, subject_id)
        checks.retryable(turn, record.id)
        return give(turn, _for_button(turn, check, record.actor).but(failed_id=record.id))
    call = groups.load_open(turn, subject_id)
    allies = [a for a in _yet_to_answer(turn, call) if ally_key in (None, a.key)]
    if not allies:
        raise Refusal(
            "Nobody that you could help is still to roll. Help comes before the roll, and is "
            "never for your own characters."
        )
    if len(allies) > 1:
        offers = (Offer(Action.HELP, (call.id, ally.key), str(ally)) for ally in allies)
        return Notice("Whom do you help?", private=True, offers=tuple(offers))
    if ally_key:
        turn.replace(Notice("You help ", allies[0], ".", private=True))
    return give(turn, _for_button(turn, call.check, allies[0]).but(call_id=call.id))


def give(turn: Turn, request: HelpRequest) -> View:
    call = groups.load_open(turn, request.call_id) if request.call_id else None
    terms = Terms(call.veil, call.id, max_helpers=call.max_helpers) if call else Terms()
    if request.failed_id:
        failed, _ = records.in_scene(turn, request.failed_id)
        terms = Terms.after(turn, failed)
        if (task := tasks.task_of(turn, failed)) and task.blocked == "close":
            tasks.require_unblocked(task)
    offered = Help(
        record_id="",
        skill=request.for_skill,
        purpose=request.for_purpose,
        # On any other check, this help's worth would give a secret away.
        anchor=None if terms.veil is Veil.OPEN else terms.anchor,
    )
    _require_room(turn, request, offered, terms.helper_limit(turn))
    attempt = attempts.prepare(turn, request.actor, request.check, terms)
    if question := attempt.check.question():
        return prompts.ask_roller(turn, question, request)
    notes = (*attempt.notes, _waits_for(offered, attempt.check))
    record = attempts.make(turn, attempt, ally=request.ally, notes=notes)
    ally = standings.standing(turn, request.ally)
    still = [one for one, _ in waiting_help.waiting(turn, ally)]
    turn.store.put(ally.but(help=(*still, offered.but(record_id=record.id))))
    if call and (attempt.check.is_information or attempt.check.is_free_action):
        _excuse(turn, call, record)
    return cards.card(turn, record)


def _rules(check: Check) -> Helping:
    game = GAMES[check.GAME]
    if game.helping is None:
        raise Refusal(f"{game.title} has no rule for helping.")
    return game.helping


def _for_button(turn: Turn, check: Check, ally: Actor) -> HelpRequest:
    return HelpRequest(
        actor=actors.active(turn, turn.person, check.GAME),
        check=_rules(check).as_helper(check),
        ally=actors.today(turn, ally),
        for_skill=check.skill,
        for_purpose=check.purpose,
    )


def _yet_to_answer(turn: Turn, call: GroupRoll) -> list[Actor]:
    allies = [entrant.actor for entrant in call.awaited]
    if not call.invited_only:
        playing = (actors.active(turn, player, call.check.GAME) for player in seats.players(turn))
        allies = [actor for actor in playing if groups.place_for(call, actor)]
    return [ally for ally in allies if ally.user_id != turn.user][: who.MAX_ENTRANTS]


def _is_wanted(wanted: Help, check: Check) -> bool:
    target = Help(record_id="", skill=check.skill, purpose=check.purpose or "")
    return waiting_help.overlap(wanted, target)


def _open_call(turn: Turn, ally: Actor, game: str, wanted: Help) -> tuple[GroupRoll, Actor] | None:
    for call in groups.open_at_table(turn, "call"):
        if game == call.check.GAME and _is_wanted(wanted, call.check):
            named = [e.actor for e in call.awaited if e.actor.user_id == ally.user_id]
            if groups.place_for(call, ally) or named:
                return call, ally if groups.place_for(call, ally) else named[0]
    return None


def _last_failure(turn: Turn, ally: Actor, check: Check, wanted: Help) -> Record | None:
    failed_id = standings.history(standings.standing(turn, ally), wanted.skill or "").failed
    named = tasks.task_id(turn, ally, check.but(skill=wanted.skill or ""), None)
    if wanted.purpose and (task := turn.store.get(Task, named)):
        failed_id = task.last
    record = turn.store.get(Record, failed_id) if failed_id else None
    if not (record and (seen := see(record, PUBLIC)) and seen.result and seen.result.failed):
        return None
    if record.voided or not (record.check and _is_wanted(wanted, record.check)):
        return None
    task = tasks.task_of(turn, record)
    return None if task and task.blocked in ("close", "information") else record


def _require_room(turn: Turn, request: HelpRequest, offered: Help, limit: int | None) -> None:
    helper, ally = request.actor, request.ally
    if helper.key == ally.key or (helper.user_id == ally.user_id and not helper.npc):
        raise Refusal("Nobody can help themselves, or another of their own characters.")
    waiting = waiting_help.waiting(turn, standings.standing(turn, ally))
    rivals = [
        record.actor
        for one, record in waiting
        if waiting_help.overlap(one, offered) and one.anchor in (None, offered.anchor)
    ]
    for rival in rivals:
        if waiting_help.same_helper(rival, helper):
            raise Refusal(
                f"{rival} has already rolled help for {ally}'s next attempt. "
                "Each helper rolls once for each attempt."
            )
    if limit is not None and len(rivals) >= limit:
        raise Refusal(f"The GM allows {counted(limit, 'helper')} on one attempt, and no more.")
    if len(waiting) >= who.MAX_ENTRANTS:
        raise Refusal(f"At most {who.MAX_ENTRANTS} rolls of help can wait for one character.")


def _waits_for(offered: Help, check: Check) -> str:
    text = " ".join(filter(None, ("This goes to their next", offered.skill, "check")))
    if offered.purpose:
        text += f" for {quoted(offered.purpose)}"
    if offered.anchor:
        return f"{text} on this call."
    return f"{text}." if check.needed is not None else f"{text} that has a DV, to be judged by it."


def _excuse(turn: Turn, call: GroupRoll, record: Record) -> None:
    """Helping used up the helper's one try, so the call must not wait for them."""
    entrant = groups.place_for(call, record.actor)
    if entrant and entrant in call.entrants:
        excused = entrant.but(actor=record.actor, excused=True)
        settling.save(turn, groups.with_entrant(call, entrant, excused))
