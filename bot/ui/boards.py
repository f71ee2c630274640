"""Drawing a call, contest, kept total, party check or hidden check."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.play.boards import Board, Row
from bot.play.groups import NAMES
from bot.play.hidden import Report
from bot.play.secrecy import Seen
from bot.store.rolls import Veil
from bot.ui import results
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import FULL_NAME, clip, escape, length, name, percent, sentence
from rules.contest import Decision
from rules.games import GAMES
from rules.mello.odds import GRADES
from rules.mello.peril import Peril
from rules.numbers import signed
from rules.symbols import Symbol
from rules.text import counted, listed


class Detail(NamedTuple):
    name_width: int
    working: bool


# Tried in turn until every entrant's verdict fits.
DETAILS = (Detail(FULL_NAME, True), Detail(40, True), Detail(40, False), Detail(16, False))
SECRECY = {
    Veil.DIFFICULTY: "The difficulty is secret.",
    Veil.BLIND: "Blind: only the GM sees the results.",
}


def draw_board(board: Board) -> Message:
    for detail in DETAILS:
        lines = [*_terms(board), "", *_rows(board, detail)]
        if length("\n".join(lines)) < DESCRIPTION - 100:
            break
    lines += _ties(board, board.decision, detail) if board.decision else ()
    graded = board.tally and board.status in ("complete", "closed")
    grade = board.tally.grade if board.tally and graded else None
    icon, colour = results.LOOKS[grade]
    status = GRADES[grade] if grade else _status(board)
    skill = " against ".join(escape(skill) for skill in (board.skill, board.versus) if skill)
    what = " ".join(filter(None, (skill and f"**{skill}**", NAMES[board.kind])))
    winner = f" · {sentence(board.winner)}" if board.winner else ""
    mentions = "".join(f" <@{user}>" for user in board.pings)
    drawn = embed(
        f"{icon} {NAMES[board.kind].capitalize()}: {status}",
        lines,
        footer=GAMES[board.game].title,
        colour=colour,
    )
    return Message(
        content=f"{name(board.starter)} · {what} · **{status}**{winner}{mentions}",
        embeds=[drawn],
        buttons=[board.offers],
        private=board.private,
        pings=board.pings,
        subject_id=board.id,
    )


def draw_report(report: Report) -> Message:
    """A hidden check, for its GM: every result, then who was told."""
    drawn = draw_board(report.board)
    lines = []
    for letter in report.letters:
        who = name(letter.to, 24)
        lines.append(f"⚠️ {who}: {letter.obstacle}" if letter.obstacle else f"✉️ Told {who}")
    if any(letter.obstacle for letter in report.letters):
        lines.insert(0, "Those marked ⚠️ could not be reached. They can read it in `/log show`.")
    embeds = [*drawn.embeds, *([embed("Secrets sent", lines, room=1700)] if lines else [])]
    content = f"Hidden **{escape(report.board.skill)}** check in <#{report.table_id}>."
    if report.repeats:
        names = listed(name(actor, 40) for actor in report.repeats)
        content += f"\n⚠️ This repeats a check that gets only one try, for {names}."
    return Message(content, embeds, [report.offers], private=True)


def _status(board: Board) -> str:
    rolled = sum(row.seen is not None and not row.seen.voided for row in board.rows)
    if board.kind == "hidden":
        return counted(rolled, "roll")
    if board.status != "open":
        return "Settled" if board.decision else board.status.capitalize()
    if board.kind == "kept":
        return "Standing"
    asked = sum(not row.entrant.excused for row in board.rows)
    return f"{rolled} of {asked} rolled" if board.invited_only else f"Open to all, {rolled} rolled"


def _terms(board: Board) -> Iterator[str]:
    check = board.terms
    if board.purpose:
        yield f"*{escape(board.purpose)}*"
    skill = f"**{escape(board.skill)}**"
    if isinstance(check, Peril) and board.tally:
        yield f"Roll {skill if board.skill else 'any stat'}, and pool your symbols."
        pool = [s for row in board.rows if (seen := _counted(row)) for s in _symbols(seen)]
        yield from results.slots(check.symbols, pool, final=board.status != "open")
        if board.status in ("complete", "closed"):
            yield str(board.tally)
    elif isinstance(check, Peril):
        yield f"A {skill} peril: match {results.symbols(check.symbols)}"
    elif check and check.difficulty is not None:
        target = GAMES[board.game].difficulty_name
        yield f"{skill} against {target} {results.difficulty(check.obstacles())}"
    elif not board.versus:
        yield skill
    if check and board.kind == "call":
        yield from map(escape, check.describe_stakes())
    for dice, chance in board.outlook.items():
        yield f"Chance to pass with {counted(dice, 'more die', 'more dice')}: **{percent(chance)}**"
    if board.kind == "call" and board.veil in SECRECY:
        yield SECRECY[board.veil]
    elif board.kind == "contest" and board.status == "open":
        yield "Totals stay covered until it ends."
    elif board.kind == "kept" and board.status == "open":
        secret = "Only GMs know of it. Roll for observers with a hidden check's `against` option."
        yield (
            secret
            if board.veil is Veil.HIDDEN
            else "When you meet it, press Roll. You get one try."
        )
    yield from map(escape, board.notes)


def _counted(row: Row) -> Seen | None:
    return row.seen if row.seen and not row.seen.voided else None


def _symbols(seen: Seen) -> tuple[Symbol, ...]:
    return seen.result.symbols if seen.result else ()


def _rows(board: Board, detail: Detail) -> Iterator[str]:
    decision = board.decision or Decision()
    for place, n in enumerate(decision.order, 1):
        yield _row(board, n, detail, mark="🏆" if place == 1 else f"**{place}.**")
    rest = [n for n in range(len(board.rows)) if n not in decision.order]
    if not board.versus:
        yield from (_row(board, n, detail) for n in rest)
        return
    for skill, acting in ((board.skill, True), (board.versus, False)):
        yield f"__{escape(skill)}__"
        yield from (_row(board, n, detail) for n in rest if board.rows[n].entrant.acting == acting)


def _row(board: Board, n: int, detail: Detail, mark: str | None = None) -> str:
    row = board.rows[n]
    who, seen = name(row.entrant.actor, detail.name_width), row.seen
    if seen is None:
        if row.entrant.excused:
            return f"🤝 {who} · helped instead"
        if row.entrant.record_id:
            return f"➖ {who} · rolled in a thread that was reset"
        return f"⏳ {who} · awaited" if board.status == "open" else f"➖ {who} · did not roll"
    if board.kind == "party" and not seen.voided:
        return _contribution(board, who, seen, detail)
    score = results.score(seen) + (
        f" {signed(-row.handicap)} for challenges" if row.handicap else ""
    )
    verdict = results.verdict(seen) if results.outcome(seen) or not score or seen.voided else ""
    if board.decision and not seen.voided:
        verdict = _bouts(board, board.decision, n, detail)
    line = " · ".join(filter(None, (f"{mark or results.icon(seen)} {who}", score, verdict)))
    # A call's answers have cards of their own. Other rolls are explained only here.
    explained = board.kind != "call" or board.private or seen.actor.npc
    if detail.working and explained and seen.result:
        result = seen.result
        line += f"\n↳ {results.dice_pool(result) if result.hand else results.working(result.parts)}"
        line += "".join(f" · {escape(note)}" for note in _remarks(board, seen))
    return line


def _remarks(board: Board, seen: Seen) -> Iterator[str]:
    if seen.result and seen.type == "opposed":
        yield from (*seen.result.notes, *seen.result.spoilers)
    if seen.rolled_by and board.kind != "hidden":
        yield f"rolled by {seen.rolled_by}"


def _contribution(board: Board, who: str, seen: Seen, detail: Detail) -> str:
    hand = seen.result and seen.result.hand
    line = f"🎲 {who} · {results.symbols(_symbols(seen), words=detail.working)}"
    if not (hand and seen.result):
        return line
    extras = [results.dice_pool(seen.result)] if detail.working else []
    if board.skill and seen.skill != board.skill:
        extras.append(f"rolled {clip(escape(seen.skill or ''), detail.name_width)} instead")
    if hand.burned:
        extras.append(f"burned {results.symbols(hand.burned, words=detail.working)}")
    if hand.start and detail.working:
        extras.append(f"started with {results.symbols(hand.start)}")
    if detail.working:
        extras += map(escape, seen.result.notes)
        extras += [f"rolled by {name(seen.rolled_by, 24)}"] if seen.rolled_by else []
    return f"{line}\n↳ {' · '.join(extras)}" if extras else line


def _bouts(board: Board, decision: Decision, n: int, detail: Detail) -> str:
    beaten = [bout.loser for bout in decision.bouts if bout.winner == n]
    lost_to = [bout.winner for bout in decision.bouts if bout.loser == n]
    if beaten and lost_to and not detail.working:
        return f"beat {len(beaten)} of {len(beaten + lost_to)}"
    if len(beaten + lost_to) > 1 and not (beaten and lost_to):
        return "beat them all" if beaten else "lost to them all"
    names = [name(row.entrant.actor, detail.name_width) for row in board.rows]
    return "; ".join(
        f"{verb} {listed(names[other] for other in others)}"
        for verb, others in (("beat", beaten), ("lost to", lost_to))
        if others
    )


def _ties(board: Board, decision: Decision, detail: Detail) -> Iterator[str]:
    def who(n: int) -> str:
        return name(board.rows[n].entrant.actor, detail.name_width)

    for tie in decision.ties:
        rolls = ", ".join(f"{who(n)} {results.number(score)}" for n, score in tie.scores.items())
        yield f"🔁 Tie rerolled: {rolls}"
    for bout in decision.bouts:
        if bout.level:
            yield f"⚖️ {who(bout.winner)} tied with {who(bout.loser)}; the one acting wins."
