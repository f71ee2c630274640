"""Every message that the bot has sent, wherever it went, and how each has changed."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import simcord

from tests.walks.controls import controls_of
from tests.walks.steps import DM, EVERYONE, Address
from tests.walks.wording import lines_of, lines_of_file


@dataclass
class Post:
    """One message, which stays live as the bot edits it."""

    address: Address
    place: str
    cause: str
    """Whose step made it."""
    stored: object
    """simcord's own record of the message."""
    message: simcord.ResponseMessage
    last_seen: tuple = ()
    rows_with: dict = field(default_factory=dict)
    """For each label that it has ever had, the last rows of buttons that held it."""

    @property
    def controls(self):
        """The buttons and menus that it has now."""
        return controls_of(self.stored.components)

    def has_changed(self):
        """Whether it differs from when this was last asked."""
        stored = self.stored
        now = (stored.content, stored.embeds, stored.components, stored.attachments)
        if now == self.last_seen:
            return False
        self.last_seen = deepcopy(now)
        for label in self.controls:
            self.rows_with[label] = self.message.components
        return True

    async def lines(self):
        """All that a reader gets from it."""
        lines = [f"in the {self.place}"]
        lines += lines_of("text", self.stored.content)
        lines += lines_of("embed", self.stored.embeds)
        lines += lines_of("button", self.stored.components)
        lines += lines_of("pings", self.stored.ping_user_ids)
        if self.stored.attachments:
            for file in self.message.attachments:
                lines += lines_of_file(file.filename, await file.read())
        return lines


class Screen:
    """Reads the channels and not just the replies, since a step can post or edit anywhere."""

    def __init__(self, env, channels, names):
        """`channels` gives each channel's id a place and an audience; `names` names users' ids."""
        self._env = env
        self._channels = channels
        self._names = names
        self._posts_by_id = {}
        self._made = Counter()
        self.posts = {}

    def watch(self, channel_id, place):
        """Read another channel or thread from now on."""
        self._channels[channel_id] = (place, EVERYONE)

    def refresh(self, step):
        """The posts that `step` made or edited."""
        changed = []
        for channel_id, (place, readers) in self._channels.items():
            for stored in self._env.backend.messages.get(channel_id, {}).values():
                if stored.id not in self._posts_by_id:
                    audience = self._audience(stored, place, readers)
                    address = Address(step.number, audience, self._made[step.number, audience])
                    self._made[step.number, audience] += 1
                    self._add(address, place, step.who, stored)
                post = self._posts_by_id[stored.id]
                if post.has_changed():
                    changed.append(post)
        return changed

    def _add(self, address, place, cause, stored):
        post = Post(address, place, cause, stored, simcord.ResponseMessage(self._env, stored))
        self._posts_by_id[stored.id] = post
        self.posts[address] = post

    def _audience(self, stored, place, readers):
        if place == DM:
            return readers
        if stored.is_ephemeral:
            return self._names[stored.interaction_metadata["user"]["id"]]
        return EVERYONE
