"""Drawing a group roll: its heading and what to roll. `board_rows` draws who has rolled."""

from collections.abc import Iterator

from bot.play.groups.board_parts import Board
from bot.play.groups.hidden import Report
from bot.ui import board_rows, sums
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import dotted, escape, length, name, sentence
from bot.ui.tones import colour_of, icon_of
from rules.base.sum_check import SumCheck
from rules.text import listed

ROOM_FOR_TIES = 100
ROOM_FOR_SECRETS = 1700


def draw_board(board: Board) -> Message:
    """Draw a board, with less detail if that is what it takes for every verdict to fit."""
    terms = [*map(sentence, board.terms), *map(escape, board.notes)]
    for detail in board_rows.DETAILS:
        lines = [*terms, *([""] if terms else []), *board_rows.rows(board, detail)]
        if length("\n".join(lines)) < DESCRIPTION - ROOM_FOR_TIES:
            break
    lines += board_rows.ties(board, detail)

    drawn = embed(
        "", lines or ["Nobody has rolled."], footer=board.footer, colour=colour_of(board.verdict)
    )
    purpose = f"*{escape(board.check.purpose)}*" if board.check.purpose else ""
    headline = dotted(
        f"{icon_of(board.verdict)} {_what_to_roll(board)}", purpose, f"**{board.status}**"
    )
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
        is_open=board.is_open,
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
        yield "I couldn't DM the players marked ⚠️. They can read the secret with `/log show`."
    for dm in report.dms:
        who = name(dm.to, 24)
        yield f"⚠️ {who}: {dm.obstacle}" if dm.obstacle else f"✉️ Told {who}"


def _what_to_roll(board: Board) -> str:
    check = board.check
    text = f"{board.heading} **{escape(check.skill) or 'any stat'}**"
    if board.versus:
        return f"{text} against **{escape(board.versus)}**"
    if check.role == "free":
        return text
    if isinstance(check, SumCheck) and (parts := check.difficulty_parts()):
        return f"{text} {check.AGAINST} {check.GOAL_NAME} {sums.difficulty(parts)}"
    if check.goal:
        return f"{text} {check.AGAINST} {escape(check.goal)}"
    return text if isinstance(check, SumCheck) else f"{text} {check.log_type}"
