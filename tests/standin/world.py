"""Users, servers, channels and messages, and the JSON that Discord describes them with."""

import itertools
import time
from dataclasses import dataclass, field

TOKEN = "stand-in.bot-token.0123456789"
APPLICATION_ID = 900_000_000_000_000_001
EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2020-01-01T00:00:00+00:00"
EPHEMERAL = 64
VIEW_CHANNEL = 1 << 10
# View Channel, Send Messages, Embed Links, Attach Files and Use Application Commands.
PERMISSIONS = str(VIEW_CHANNEL | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31)

_serial = itertools.count()


def snowflake():
    return (time.time_ns() // 1_000_000 - EPOCH_MS) << 22 | next(_serial) % 2**22


class ApiError(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass(eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False
    dms_open: bool = True

    def __post_init__(self):
        self.dm = Channel("dm", recipient=self)

    def json(self):
        names = {"username": self.name, "discriminator": "0"}
        return {"id": str(self.id), **names, "avatar": None, "bot": self.bot}

    def member_json(self):
        rights = {"roles": [], "permissions": PERMISSIONS}
        return {"user": self.json(), **rights, "joined_at": LONG_AGO, "flags": 0}


@dataclass(eq=False)
class Channel:
    name: str
    guild: "Guild | None" = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    visible_to_bot: bool = True
    type: int = 0

    def as_the_bot_caches_it(self):
        """Discord gives a channel that the bot can't view a false name and false permissions."""
        if self.visible_to_bot:
            return self.json()
        denial = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
        false = {"name": "withheld", "flags": 1 << 17, "permission_overwrites": [denial]}
        return self.json() | false

    def json(self):
        if self.guild is None:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        place = {"guild_id": str(self.guild.id), "position": 0, "permission_overwrites": []}
        return {"id": str(self.id), "type": self.type, "name": self.name, **place}


@dataclass(eq=False)
class Guild:
    name: str
    id: int
    directory: dict
    """Every channel that the stand-in knows, by id."""
    channels: list = field(default_factory=list)
    departed: set = field(default_factory=set)
    """Every user is a member, until put here."""

    def channel(self, name="game", id=None, **traits):
        channel = Channel(name, self, id=id or snowflake(), **traits)
        self.directory[channel.id] = channel
        self.channels.append(channel)
        return channel

    def json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": PERMISSIONS}
        return {"id": str(self.id), "name": self.name, "owner_id": "1", "roles": [everyone]}


@dataclass(eq=False)
class Attachment:
    filename: str
    data: bytes
    url: str
    id: int

    def json(self):
        where = {"url": self.url, "proxy_url": self.url}
        return {"id": str(self.id), "filename": self.filename, "size": len(self.data), **where}


BOT = User("Checkwright", APPLICATION_ID, bot=True)


@dataclass(eq=False)
class Message:
    """It stays live as the bot edits it."""

    channel: Channel
    body: dict
    files: dict = field(default_factory=dict)
    id: int = field(default_factory=snowflake)
    deleted: bool = False

    def __post_init__(self):
        # Only a new message notifies anyone. An edit never does.
        allowed = (self.body.get("allowed_mentions") or {}).get("users", ())
        self.pinged = {int(user) for user in allowed if f"<@{user}>" in self.body["content"]}

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self):
        embeds = self.body.get("embeds") or ()
        parts = [embed.get(part) for embed in embeds for part in ("title", "description")]
        return "\n".join(filter(None, (self.body.get("content"), *parts)))

    @property
    def buttons(self):
        """Each button's custom id, by its label."""
        rows = self.body.get("components") or ()
        return {
            one["label"]: one["custom_id"]
            for row in rows
            for one in row["components"]
            if "label" in one
        }

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.json(),
            "timestamp": LONG_AGO,
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": self.body.get("flags", 0),
        }


class Recent(dict):
    """Forgets its oldest entries, so that a long benchmark runs in constant memory."""

    def __init__(self, limit):
        self.limit = limit

    def add(self, key, value):
        if len(self) >= 2 * self.limit:
            for old in list(itertools.islice(self, self.limit)):
                del self[old]
        self[key] = value
        return value
