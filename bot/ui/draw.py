"""From any reply, or a refusal, to its message."""

from functools import singledispatch

from bot.play.core.replies import Blocked, Download, Mention, Notice, Reply
from bot.ui import blows, boards, cards, fights, figures, pages, story_posts
from bot.ui.message import CONTENT, Message
from bot.ui.text import code, escape, fit_lines, sentence
from rules.errors import Refusal


@singledispatch
def draw(reply: Reply) -> Message:
    """Draw a reply, with the function that is registered for its class."""
    raise TypeError(f"nothing draws a {type(reply).__name__}")


@draw.register
def _draw_notice(notice: Notice) -> Message:
    pings = [piece.user_id for piece in notice.pieces if isinstance(piece, Mention) and piece.ping]
    return Message(
        fit_lines(sentence(notice.pieces).split("\n"), CONTENT),
        buttons=notice.rows,
        private=notice.private,
        pings=pings,
        subject_id=notice.subject_id,
        news_of=notice.news_of,
    )


@draw.register
def _draw_download(download: Download) -> Message:
    return Message(escape(download.text), private=True).with_file(download)


@draw.register
def _drawn_already(message: Message) -> Message:
    return message


draw.register(cards.draw_card)
draw.register(blows.draw_blow)
draw.register(story_posts.draw_post_rolls)
draw.register(boards.draw_board)
draw.register(boards.draw_report)
draw.register(fights.draw_fight)
draw.register(pages.draw_listing)
draw.register(pages.draw_log)
draw.register(figures.draw_stats)
draw.register(figures.draw_forecast)
draw.register(figures.draw_rules)


def draw_refusal(refusal: Refusal) -> Message:
    """Draw a refusal, which is always private, with its example or its way forward."""
    text = f"🚫 {escape(refusal.reason)}"
    if refusal.example:
        text += f"\nFor example: {code(refusal.example)}"
    buttons = [refusal.button] if isinstance(refusal, Blocked) else []
    return Message(text, buttons=[buttons], private=True, is_refusal=True)
