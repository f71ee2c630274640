"""Drawing the rows of a board: each entrant, their roll, and how any ties were broken."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.play.core.secrecy import VisibleRoll
from bot.play.groups.board_parts import Board, Row
from bot.ui import results, sums, symbols
from bot.ui.text import FULL_NAME, clip, dotted, escape, name
from rules.base.contest import Decision
from rules.base.result import Result, SymbolResult
from rules.base.sum_check import SumCheck
from rules.text import listed, signed


class Detail(NamedTuple):
    """How much a row may say."""

    name_width: int
    working: bool


DETAILS = (Detail(FULL_NAME, True), Detail(40, True), Detail(40, False), Detail(16, False))
"""From the fullest to the briefest."""


def rows(board: Board, detail: Detail) -> Iterator[str]:
    """Yield a row for each entrant: in order of rank after a race, or else side by side."""
    ranked = board.decision.order if board.decision else ()
    for position in ranked:
        assert board.decision
        rank = 1 + min(map(ranked.index, board.decision.level_with(position)))
        yield _row(board, position, detail, mark="🏆" if rank == 1 else f"**{rank}.**")
    unranked = [position for position in range(len(board.rows)) if position not in ranked]
    if not board.versus:
        for position in unranked:
            yield _row(board, position, detail)
        return
    for skill, acting in ((board.check.skill, True), (board.versus, False)):
        yield f"__{escape(skill)}__"
        for position in unranked:
            if board.rows[position].entrant.acting == acting:
                yield _row(board, position, detail)


def _row(board: Board, position: int, detail: Detail, mark: str | None = None) -> str:
    row = board.rows[position]
    who = name(row.entrant.actor, detail.name_width)
    if row.entrant.actor.made_up and not row.entrant.npcs_to_come:
        who += " (new NPC)"
    roll = row.roll
    if roll is None:
        return _without_a_roll(board, row, who)
    result = roll.result
    if roll.type == "party" and isinstance(result, SymbolResult) and not roll.voided:
        return _contribution(board, who, roll, result, detail)

    score = results.score(roll)
    if row.handicap:
        score += f" {signed(-row.handicap)} for challenges"
    verdict = ""
    if board.decision and not roll.voided:
        verdict = _bouts(board, board.decision, position, detail)
    elif result is None and not (roll.is_blind or roll.voided):
        verdict = "rolled"  # that totals are covered need not be said on every row
    elif results.standing_verdict(roll) or roll.voided or not score:
        verdict = results.verdict(roll)
    if roll.modifiers and result is None:
        verdict += ", and corrected"
    attempt = f"attempt {roll.attempt}" if row.entrant.record_id != roll.id else ""
    line = dotted(f"{mark or results.icon(roll)} {who}", score, verdict, attempt)
    # An NPC's roll has no card of its own to explain it.
    if result and detail.working and (board.shows_working or roll.actor.npc):
        line += f"\n↳ {dotted(*_explanation(board, roll, result))}"
    return line


def _without_a_roll(board: Board, row: Row, who: str) -> str:
    if row.entrant.excused:
        return f"🤝 {who} · helped instead"
    if row.entrant.record_id:
        return f"➖ {who} · their roll was erased by /table reset in the thread where they made it"
    if row.entrant.npcs_to_come > 1:
        who += f" ×{row.entrant.npcs_to_come}"
    if board.is_open and row.entrant.npcs_to_come:
        return f"⏳ {who} · waiting for the GM"
    if board.is_open and row.entrant.has_yet_to_roll:
        return dotted(
            f"⏳ {who}", "yet to roll", *(f"✨ {escape(one.gain)}" for one in row.boosts[:3])
        )
    return f"➖ {who} · did not roll"


def _explanation(board: Board, roll: VisibleRoll, result: Result) -> Iterator[str]:
    if isinstance(result, SymbolResult):
        yield from (symbols.dice_row(result), symbols.dice_pool(result))
    else:
        yield from sums.briefly(result)
    if roll.type == "opposed":
        yield from map(escape, (*result.notes, *result.spoilers))
    if roll.type == "opposed" and roll.earlier:
        yield from map(escape, roll.notes)
    if roll.modifiers:
        yield f"✏️ corrected: {sums.corrections(roll)}"
    if roll.rolled_by and board.names_roller:
        yield escape(f"rolled by {roll.rolled_by}")


def _contribution(
    board: Board, who: str, roll: VisibleRoll, result: SymbolResult, detail: Detail
) -> str:
    extras = []
    if detail.working:
        extras.append(symbols.dice_pool(result))
    if board.check.skill and roll.skill != board.check.skill:
        extras.append(f"rolled {clip(escape(roll.skill or ''), detail.name_width)} instead")
    if detail.working:
        extras += map(escape, result.notes)
        if roll.rolled_by:
            extras.append(f"rolled by {name(roll.rolled_by, 24)}")
    dice = symbols.dice_row(result) if detail.working else symbols.counts(result.symbols)
    line = f"🎲 {who} · {dice}"
    return f"{line}\n↳ {dotted(*extras)}" if extras else line


def _bouts(board: Board, decision: Decision, position: int, detail: Detail) -> str:
    by_verb = {verb: some for verb, some in decision.opponents_of(position).items() if some}
    opponents = sum(map(len, by_verb.values()))
    if opponents > 1 and len(by_verb) == 1:
        return f"{next(iter(by_verb))} them all"
    if opponents > 1 and not detail.working:
        return f"beat {len(decision.beaten_by(position))} of {opponents}"
    return "; ".join(
        f"{verb} {listed(_name_at(board, other, detail) for other in some)}"
        for verb, some in by_verb.items()
    )


def ties(board: Board, detail: Detail) -> Iterator[str]:
    """Yield a line for each tie in a settled contest."""
    if board.decision is None or not isinstance(board.check, SumCheck):
        return
    for tie in board.decision.ties:
        rerolls = [
            f"{_name_at(board, position, detail)} {escape(board.check.describe_score(score))}"
            for position, score in tie.scores.items()
        ]
        yield f"🔁 Tie rerolled: {', '.join(rerolls)}"
    for bout in board.decision.bouts:
        if bout.level:
            winner = _name_at(board, bout.winner, detail)
            loser = _name_at(board, bout.loser, detail)
            yield (
                f"⚖️ {winner} tied with {loser}, and wins because ties go to whoever takes the "
                "action."
            )


def _name_at(board: Board, position: int, detail: Detail) -> str:
    return name(board.rows[position].entrant.actor, detail.name_width)
