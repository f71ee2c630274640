"""From any view, or a refusal, to its message."""

from functools import singledispatch

from bot.play.views import Blocked, Download, Mention, Notice, View
from bot.ui import boards, cards, pages
from bot.ui.message import Message
from bot.ui.text import code, escape, sentence
from rules.errors import Refusal


@singledispatch
def draw(view: View) -> Message:
    raise TypeError(f"nothing draws a {type(view).__name__}")


@draw.register
def _notice(notice: Notice) -> Message:
    pings = [piece.user_id for piece in notice.pieces if isinstance(piece, Mention) and piece.ping]
    return Message(
        sentence(notice.pieces), buttons=[notice.offers], private=notice.private, pings=pings
    )


@draw.register
def _download(download: Download) -> Message:
    return Message(escape(download.text), file=(download.filename, download.data), private=True)


draw.register(cards.draw_card)
draw.register(boards.draw_board)
draw.register(boards.draw_report)
draw.register(pages.draw_listing)
draw.register(pages.draw_log)
draw.register(pages.draw_stats)
draw.register(pages.draw_forecast)


def draw_refusal(refusal: Refusal) -> Message:
    example = f"\nFor example: {code(refusal.example)}" if refusal.example else ""
    buttons = [[refusal.offer]] if isinstance(refusal, Blocked) else []
    return Message(f"🚫 {escape(refusal.reason)}{example}", buttons=buttons, private=True)
