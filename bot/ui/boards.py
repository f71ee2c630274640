"""Drawing a group roll: its heading and what to roll. `board_rows` draws who has rolled."""

from collections.abc import Iterator

from bot.play.groups.boards import Board
from bot.play.groups.hidden import Report
from bot.ui import board_rows, results
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import dotted, escape, length, name, percent, sentence
from rules.games import game_of
from rules.symbols import Symbol, in_pictures, unmatched
from rules.text import counted, listed

ROOM_FOR_TIES = 100
ROOM_FOR_SECRETS = 1700


def draw_board(board: Board) -> Message:
    """Draw a board, with less detail if that is what it takes for every verdict to fit."""
    for detail in board_rows.DETAILS:
        terms = list(_terms(board))
        lines = [*terms, *([""] if terms else []), *board_rows.rows(board, detail)]
        if length("\n".join(lines)) < DESCRIPTION - ROOM_FOR_TIES:
            break
    lines += board_rows.ties(board, detail)

    status, outcome = board.status, None
    if board.pool and board.pool.grade:
        outcome = board.pool.grade.outcome
        status = board.check.name_outcome(outcome)
    footer = f"{game_of(board.check).title} {board.kind_name}"
    drawn = embed(
        "", lines or ["Nobody has rolled."], footer=footer, colour=results.COLOURS[outcome]
    )
    purpose = f"*{escape(board.check.purpose)}*" if board.check.purpose else ""
    headline = dotted(f"{results.ICONS[outcome]} {_what_to_roll(board)}", purpose, f"**{status}**")
    below = [" ".join(f"<@{user}>" for user in board.pings), sentence(board.winner)]
    if board.revealed_by:
        below.append(f"🔓 Revealed by {name(board.revealed_by)}")
    return Message(
        content="\n".join(filter(None, [headline, *below])),
        embeds=[drawn],
        buttons=[] if board.is_copy else [board.buttons],
        private=board.private,
        pings=board.pings,
        subject_id=None if board.is_copy else board.id,
    )


def draw_report(report: Report) -> Message:
    """Draw a hidden check for its GM: every result, and then who was told."""
    drawn = draw_board(report.board)
    embeds = list(drawn.embeds)
    if report.dms:
        embeds.append(embed("Secrets sent", _deliveries(report), room=ROOM_FOR_SECRETS))
    content = drawn.content
    if report.has_secret and not report.dms:
        content += "\nNo player succeeded, so nobody was told."
    if report.repeats:
        names = listed(name(actor, 40) for actor in report.repeats)
        content += f"\n⚠️ This repeats a check that gets only one try, for {names}."
    return Message(content, embeds, [report.buttons], private=True)


def _deliveries(report: Report) -> Iterator[str]:
    if any(dm.obstacle for dm in report.dms):
        yield "Those marked ⚠️ could not be reached. They can read it in `/log show`."
    for dm in report.dms:
        who = name(dm.to, 24)
        yield f"⚠️ {who}: {dm.obstacle}" if dm.obstacle else f"✉️ Told {who}"


def _what_to_roll(board: Board) -> str:
    check = board.check
    text = f"{board.heading} **{escape(check.skill) or 'any stat'}**"
    if board.versus:
        return f"{text} against **{escape(board.versus)}**"
    if check.needed_symbols:
        return f"{text} to match {in_pictures(check.needed_symbols)}"
    if check.difficulty is not None:
        difficulty_name = game_of(check).difficulty_name
        return f"{text} vs {difficulty_name} {results.difficulty(check.difficulty_parts())}"
    return text if check.HAS_TOTAL else f"{text} peril"


def _terms(board: Board) -> Iterator[str]:
    if board.pool:
        missing = in_pictures(unmatched(board.check.needed_symbols, _pooled(board)))
        lacking = "Still needed" if board.is_open else "Missing"
        yield f"{lacking} {missing}" if missing else "Every symbol is matched."
        if board.pool.grade:
            yield board.pool.grade.explanation
        chances = board.pool.chances if missing else {}
        for dice, chance in chances.items():
            more_dice = counted(dice, "more die", "more dice")
            yield f"Chance to pass with {more_dice}: **{percent(chance)}**"
    yield from map(escape, board.stakes)
    if board.hint:
        yield sentence(board.hint)
    yield from map(escape, board.notes)


def _pooled(board: Board) -> list[Symbol]:
    pool: list[Symbol] = []
    for row in board.rows:
        if row.roll and row.roll.result and not row.roll.voided:
            pool += row.roll.result.symbols
    return pool
