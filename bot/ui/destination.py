"""Where an interaction's messages go, and what they must say when that is not at its table."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.context import Caller
from bot.play.core.replies import Link
from bot.play.table.shared_messages import PostAgain
from bot.store.tables import Table
from bot.ui.message import CONTENT, Message, embed
from bot.ui.text import clip, length, sentence
from rules.frozen import replace

WARNING = 0xE67E22


@dataclass(frozen=True)
class Destination:
    """All that delivery needs to know of where an interaction came from, and what it is for."""

    table: Table
    """The table that was asked for, before any link is followed. Replies go to its channel."""
    user: int
    is_away: bool = False
    """It was not typed at its table, so what is public must be posted there."""
    is_in_a_dm: bool = False
    stays_in_dm: bool = False
    """It is for the DM itself, although its user has chosen a table for that DM."""
    is_a_press: bool = False
    is_a_pick: bool = False
    """It is a press that came from a menu."""
    can_post: bool = True
    """Whether the bot may post at the table, other than as an answer."""
    can_edit: bool = True
    """Whether it may edit its older messages there."""
    in_private_thread: bool = False

    @classmethod
    def of(
        cls, interaction: discord.Interaction, caller: Caller, *, stays_in_dm: bool = False
    ) -> "Destination":
        """Work it out, for a caller whose table has been found."""
        is_in_a_dm = interaction.guild_id is None
        can_post, can_edit = caller.why_not_post is None, True
        if not (is_in_a_dm or caller.is_away):
            rights = interaction.app_permissions
            can_post = allows_posting(rights, in_thread=caller.table.parent_id is not None)
            can_edit = rights.view_channel
        return cls(
            caller.table,
            caller.user,
            is_away=caller.is_away,
            is_in_a_dm=is_in_a_dm,
            stays_in_dm=stays_in_dm,
            is_a_press=interaction.message is not None,
            is_a_pick="values" in (interaction.data or ()),
            can_post=can_post,
            can_edit=can_edit,
            in_private_thread=caller.in_private_thread,
        )

    def for_the_caller(self, message: Message) -> Message:
        """Return an answer that says which table it is about, where that is not plain."""
        if self.stays_in_dm:
            words = (
                "This applies only in this DM. To use it in your game, run the command in the "
                "game's channel."
            )
            return _with_small_print(message, words)
        if self.is_away:
            return self._from_afar(_with_small_print(message, f"At <#{self.table.channel_id}>"))
        return message

    def for_the_table(self, message: Message) -> Message:
        """Return a post that says who sent it from afar, as Discord does above an answer."""
        return _with_small_print(message, f"Sent by <@{self.user}>") if self.is_away else message

    def receipt(self, message: Message, message_id: int) -> Message:
        """Return what a GM who is away gets for a post: a link, all of it, and a GM's buttons."""
        link = Link("Posted", self.table.server_id, self.table.channel_id, message_id)
        text = f"{sentence([link])} at the table:\n{message.content}"
        return self.for_the_caller(Message(text, message.embeds, [_gms_buttons(message)]))

    def unposted(self, message: Message, *, was_refused: bool) -> Message:
        """Return what they get if the post failed: the message itself, under a warning.

        `Post again` takes it from there, so nothing need be stored.
        """
        cause = "would not let me post it" if was_refused else "did not confirm that I posted it"
        text = f"⚠️ I recorded this, but Discord {cause} in <#{self.table.channel_id}>."
        if not was_refused:
            text += " Look there before you post it again."
        again = PostAgain(bool(message.pings), message.news_of or message.subject_id)
        embeds = [embed("", [text], colour=WARNING), *message.embeds]
        return self._from_afar(Message(message.content, embeds, [[again, *_gms_buttons(message)]]))

    def _from_afar(self, message: Message) -> Message:
        """Make its buttons act at the table. In a DM it is an ordinary message, which stays."""
        rows = [_acting_at(row, self.table.table_id) for row in message.buttons]
        private = message.is_refusal or not self.is_in_a_dm
        return replace(message, buttons=rows, private=private, subject_id=None)


def to_post_again(unposted: discord.Message, button: PostAgain) -> Message:
    """Return the message that `Destination.unposted` put under its warning."""
    pings = unposted.raw_mentions if button.pings else []
    return Message(unposted.content, unposted.embeds[1:], pings=pings)


def allows_writing(rights: discord.Permissions, *, in_thread: bool) -> bool:
    """Say whether these permissions let someone write a message."""
    may_send = rights.send_messages_in_threads if in_thread else rights.send_messages
    return rights.view_channel and may_send


def allows_posting(rights: discord.Permissions, *, in_thread: bool) -> bool:
    """Say whether they let the bot post an embed that is not an answer to anyone."""
    return allows_writing(rights, in_thread=in_thread) and rights.embed_links


def _acting_at(row: Row, table_id: int) -> Row:
    if isinstance(row, Menu):
        return replace(row, buttons=[replace(one, table_id=table_id) for one in row.buttons])
    return [replace(one, table_id=table_id) for one in row]


def _gms_buttons(message: Message) -> Sequence[Button]:
    return [button for button in message.all_buttons if button.IS_FOR_THE_GM]


def _with_small_print(message: Message, words: str) -> Message:
    small_print = f"\n-# {words}"
    content = clip(message.content, CONTENT - length(small_print)) + small_print
    return replace(message, content=content)
