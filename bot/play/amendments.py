"""Judging a character's latest check afresh: the `Correct` and `Stunt` buttons."""

from collections.abc import Mapping

from bot.play import actors, attempts, records, standings
from bot.play.turn import Turn
from bot.play.views import Action, Form, Offer
from bot.store.rolls import Record, Veil
from rules.check import TYPED, Check, Input, Marks, Situation
from rules.errors import Refusal

CORRECTIONS_SHOWN = 8
STUNT_INPUTS = (
    Input("skill", "Skill", "The second skill that you bring to it", required=True),
    Input("how", "How", "What your character does"),
    Input("modifier", "That skill's bonus", "Only if it is not on your sheet"),
)


def press_correct(turn: Turn, record_id: str) -> Form:
    record, check = _correctable(turn, record_id)
    hint = f"It was {check.modifier:+}. The dice stay as they fell."
    inputs = (Input("modifier", "Modifier", hint, required=True),)
    return Form(f"Correct {check.skill}", Offer(Action.CORRECT, (record.id,)), inputs)


def correct(turn: Turn, record_id: str, typed: Mapping[str, str]) -> None:
    record, check = _correctable(turn, record_id)
    corrected = check.retyped(modifier=typed.get("modifier", "")).but(source=TYPED)
    if corrected.modifier == check.modifier:
        raise Refusal(f"The modifier is already {check.modifier:+}.")
    if len(record.corrected_from) >= CORRECTIONS_SHOWN:
        raise Refusal(f"A check can be corrected {CORRECTIONS_SHOWN} times. The GM can void it.")
    history = (*record.corrected_from, check.modifier or 0)
    _judge_afresh(turn, record.but(corrected_from=history), corrected)


def press_stunt(turn: Turn, record_id: str) -> Form:
    record, _ = _stuntable(turn, record_id)
    return Form("Stunt", Offer(Action.STUNT, (record.id,)), STUNT_INPUTS)


def stunt(turn: Turn, record_id: str, typed: Mapping[str, str]) -> None:
    record, check = _stuntable(turn, record_id)
    marks = standings.standing(turn, record.actor).marks
    situation = Situation(sheet=actors.sheet_of(turn, record.actor), marks=marks)
    _judge_afresh(turn, record, check.with_stunt(typed, situation))


def replay(turn: Turn, record_ids: tuple[str, ...], marks: Marks) -> None:
    """Enter a character's latest records again, starting from the marks that came before them."""
    for record_id in record_ids:
        record = turn.store.get(Record, record_id)
        if record and record.check and not record.voided:
            rebased = record.but(before=record.before.but(marks=marks))
            attempts.enter(turn, rebased, record.check, standings.standing(turn, record.actor))
            marks = standings.standing(turn, record.actor).marks


def _judge_afresh(turn: Turn, record: Record, check: Check) -> None:
    faces = check.faces_after_change(record.result.dice, turn.dice)
    turn.store.put(record.but(check=check, result=check.judge(faces)))
    first = records.visible(turn, record.card_id)
    replay(turn, record.together or (record.id,), first.before.marks)
    turn.redraw(record.card_id)
    if record.group_id:
        turn.redraw(record.group_id)


def _latest(turn: Turn, record_id: str) -> tuple[Record, Check]:
    record, check = records.own(turn, record_id)
    if record.voided:
        raise Refusal("That roll was voided, so it can't change.")
    if not standings.is_latest(turn, record):
        raise Refusal(
            f"{record.actor} has rolled since, and only a character's latest check can change. "
            "The GM can strike out an older one with /log void."
        )
    if record.ally and all(
        offered.record_id != record.id for offered in standings.standing(turn, record.ally).help
    ):
        raise Refusal(f"{record.ally} has already used this help, so it can't change.")
    return record, check


def _correctable(turn: Turn, record_id: str) -> tuple[Record, Check]:
    record, check = _latest(turn, record_id)
    if record.veil is Veil.DIFFICULTY and record.corrected_from and not turn.is_gm:
        raise Refusal("More corrections would feel out the secret difficulty. Ask the GM to do it.")
    return record, check


def _stuntable(turn: Turn, record_id: str) -> tuple[Record, Check]:
    record, check = _latest(turn, record_id)
    if not check.takes_stunt:
        raise Refusal("A check takes one stunt, and this one has had it.")
    return record, check
