"""Messages for a GM who is not typing at the table that they are running."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.replies import Link
from bot.ui.message import CONTENT, Message
from bot.ui.text import clip, length, sentence


def naming_its_table(message: Message, table_id: int) -> Message:
    """Return a reply that says which table it is about, and whose buttons act there."""
    rows = [_acting_at(row, table_id) for row in message.buttons]
    return replace(_with_small_print(message, f"At <#{table_id}>"), buttons=rows)


def _acting_at(row: Row, table_id: int) -> Row:
    if isinstance(row, Menu):
        return replace(row, buttons=[replace(one, table_id=table_id) for one in row.buttons])
    return [replace(one, table_id=table_id) for one in row]


def staying_in_the_dm(message: Message) -> Message:
    """Return a reply that says that it has nothing to do with the table that the DM runs."""
    return _with_small_print(message, "In this DM only. For your table, type it in its channel.")


def naming_its_sender(message: Message, user_id: int) -> Message:
    """Return a public message that says who sent it, as Discord does above a command's reply."""
    return _with_small_print(message, f"Sent by <@{user_id}>")


def receipt(message: Message, posted: Link | None) -> Message:
    """Return what the GM gets for a public message: its text, and the buttons that are a GM's."""
    status = "⚠️ This counts, but Discord would not let me post it at the table:"
    if posted:
        status = f"{sentence([posted])} at the table:"
    buttons = [one for row in message.buttons for one in _buttons_in(row) if one.IS_FOR_THE_GM]
    return Message(f"{status}\n{message.content}", buttons=[buttons], private=True)


def _buttons_in(row: Row) -> Sequence[Button]:
    return row.buttons if isinstance(row, Menu) else row


def _with_small_print(message: Message, words: str) -> Message:
    small_print = f"\n-# {words}"
    return replace(
        message, content=clip(message.content, CONTENT - length(small_print)) + small_print
    )
