"""Drawing a fight's board."""

from bot.play.fights.board import FightBoard, FighterRow
from bot.play.fights.places import MAX_FIGHTERS
from bot.ui.message import CONTENT, DESCRIPTION, Message, embed
from bot.ui.sums import number
from bot.ui.text import clip, dotted, escape, fit_lines, length, name, sentence

ICONS = {"unhurt": "🟢", "hurt": "🟠", "down": "⚫"}
NAME_WIDTH = 48
LEAST_ROOM_FOR_A_ROW = DESCRIPTION // MAX_FIGHTERS - 1


def draw_fight(board: FightBoard) -> Message:
    """Draw a board. Its rows are cut short only if that is what it takes for all to fit."""
    rows = [_row(row) for row in board.rows]
    if length("\n".join(rows)) > DESCRIPTION:
        rows = [clip(row, LEAST_ROOM_FOR_A_ROW) for row in rows]
    has_initiative = any(row.initiative is not None for row in board.rows)
    footer = dotted(f"{board.game_title} fight", "By initiative" if has_initiative else None)
    return Message(
        content=fit_lines(sentence(board.heading).split("\n"), CONTENT),
        embeds=[embed("", rows, footer=footer)] if rows else [],
        buttons=[board.buttons],
        private=board.private,
        pings=board.pings,
        subject_id=board.id,
        is_open=bool(board.buttons),
    )


def _row(row: FighterRow) -> str:
    initiative = "" if row.initiative is None else f"{number(row.initiative)} · "
    marker = ICONS[row.state]
    if row.is_up:
        marker = "✅" if row.has_acted else "▶️"
    effects = f"✨ {escape(', '.join(row.effects))}" if row.effects else None
    owes = f"⏳ owes {escape(', '.join(row.owes))}" if row.owes else None
    who = f"{marker} {initiative}{name(row.actor, NAME_WIDTH)}"
    return dotted(who, owes, escape(row.standing), effects)
