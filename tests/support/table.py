"""A server with a GM and three players, playing through the real bot in simcord."""

import json
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot import Settings, create_bot
from bot.store.database import Database
from bot.ui.plan import OPTIONS_HIDDEN, POSTED_APART
from tests.support.dice import ScriptedDice
from tests.support.limits import assert_fits, units

WELCOME = "You have joined this channel's game"


def make_bot(url, dice, **settings):
    settings = {"rate_limit": 0} | settings
    return create_bot(Settings(_env_file=None, database_url=url, **settings), dice=dice)


def migrate(url):
    database = Database(url)
    database.open()
    database.close()


def new_sqlite(path):
    """The URL of a new database that has its tables. Copying is far cheaper than migrating."""
    path.touch(mode=0o600, exist_ok=False)
    path.write_bytes(_migrated_sqlite())
    return f"sqlite:///{path}"


@cache
def _migrated_sqlite():
    with TemporaryDirectory() as folder:
        path = Path(folder, "template.db")
        migrate(f"sqlite:///{path}")
        return path.read_bytes()


def text_of(message):
    """What a message says, without the markup that only styles it."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    text = "\n".join(filter(None, parts))
    return re.sub(r"(?<!\\)(\*|__)", "", text).replace("\u00a0", " ")


def _controls_of(message, kind):
    rows = getattr(message, "message", message).components
    return [control for row in rows for control in row.children if isinstance(control, kind)]


def buttons_of(message):
    return [button.label for button in _controls_of(message, discord.Button)]


def menus_of(message):
    return _controls_of(message, discord.SelectMenu)


def _has_label(rows, label):
    return any(control.get("label") == label for control in walk_components(rows))


class Reply:
    """The messages that one command or press created. They stay live as the bot edits them."""

    def __init__(self, result, pressed=None, posted=()):
        assert result.acknowledged
        self.result = result
        sent = [result.response, *result.followups]
        self.all = [m for m in sent if m and (pressed is None or m.id != pressed.id)]
        self.posted = [m for m in posted if m.id not in {one.id for one in sent if one}]
        self.all = sorted(self.all + self.posted, key=lambda message: message.id)
        for message in filter(None, sent + self.posted):
            assert_fits(message)
        asides = (WELCOME, POSTED_APART, OPTIONS_HIDDEN)
        self.messages = [m for m in self.all if not m.content.startswith(asides)]

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def buttons(self):
        return buttons_of(self.message)

    @property
    def choices(self):
        """The labels in its menus."""
        return [option.label for menu in menus_of(self.message) for option in menu.options]

    @property
    def boxes(self):
        """The boxes of the form that it opened, in order, by name."""
        parts = walk_components(self.result.modal["components"])
        return {part["custom_id"]: part for part in parts if part.get("custom_id")}

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)

    @property
    def refusal(self):
        """The reason, or a failure if this was not a private refusal."""
        assert self.message.content.startswith("🚫") and self.private, self.text
        return self.text

    @property
    def question(self):
        """What was asked, or a failure if this was not a private question that can be cancelled."""
        assert self.private and self.buttons[-1] == "Cancel", self.text
        return self.text

    @property
    def file(self):
        return self.message.attachments[0]


class Table:
    def __init__(self, env, url, dice: ScriptedDice):
        self.env, self.url, self.dice = env, url, dice
        self.guild = env.create_guild("The Inn")
        self.channel = self.guild.create_text_channel("game")
        self.gm, self.ann, self.bo, self.cy = map(self.member, ("Gwen", "Ann", "Bo", "Cy"))
        self._rows_shown = defaultdict(list)

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def any_dice(self, seed=1):
        self.dice.spare = random.Random(seed)

    async def do(self, who, command, /, *faces, at=None, **options):
        """`who` types a command, and the dice fall as `faces`."""
        at = at or self.channel
        return await self._act(faces, who.slash(at, command, **options), at=at)

    async def dm(self, who, command, /, *faces, **options):
        """The same, in `who`'s DM with the bot."""
        return await self._act(faces, who.user.slash(command, **options))

    async def post(self, who, text, *, at=None):
        """A story post. If `who` is a name, a webhook posts under it, as Tupperbox does."""
        at = at or self.channel
        if isinstance(who, str):
            return await self.guild.create_webhook(at).send(text, username=who)
        return await who.send(at, text)

    async def roll_post(self, who, post, *faces, at=None):
        """`who` picks Roll from a post's Apps menu."""
        at = at or self.channel
        return await self._act(faces, who.context_menu(at, "Roll", post), at=at)

    def latest(self, at=None):
        """The newest message that everyone in a channel can see."""
        stored = self.env.backend.messages[(at or self.channel).id].values()
        messages = [ResponseMessage(self.env, one) for one in stored]
        return [message for message in messages if not message.ephemeral][-1]

    async def press(self, who, target, label, *faces):
        message = getattr(target, "message", target) if isinstance(target, Reply) else target
        return await self._act(faces, who.click(message, label=label), message)

    async def press_dead(self, who, reply, label):
        """Press a button that no longer works, and return its refusal once it has gone."""
        refusal = (await self.press(who, reply, label)).refusal
        assert label not in reply.buttons
        return refusal

    async def press_late(self, who, target, label, *faces):
        """Press a button that has been removed, as on a phone that has not seen the edit."""
        message = target.message if isinstance(target, Reply) else target
        assert label not in buttons_of(message), f"{label} is still on the message"
        stored = self.env.backend.messages[message.channel_id][message.id]
        *_, stale = (rows for rows in self._rows_shown[message.id] if _has_label(rows, label))
        current, stored.components = stored.components, stale
        reply = await self.press(who, message, label, *faces)
        if stored.components is stale:
            stored.components = current
        return reply

    async def pick(self, who, reply, label, *faces):
        """Choose from whichever of a message's menus has this label."""
        [(menu, option)] = [
            (menu, option)
            for menu in menus_of(reply.message)
            for option in menu.options
            if option.label == label
        ]
        choosing = who.select(reply.message, [option.value], custom_id=menu.custom_id)
        return await self._act(faces, choosing, reply.message)

    async def submit(self, who, form, *faces, **values):
        assert form.result.modal, form.text
        return await self._act(faces, who.submit_modal(form.result, values), form.pressed)

    async def fill(self, who, target, label, *faces, **values):
        """Press a button that opens a form, and submit it."""
        return await self.submit(who, await self.press(who, target, label), *faces, **values)

    async def suggest(self, who, command, option, typed="", /, *, at=None, **filled):
        choices = await who.autocomplete(at or self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < units(c["name"]) <= 100 and units(c["value"]) <= 100 for c in choices)
        return choices

    async def records(self, who=None, *, at=None):
        export = await self.do(who or self.ann, "log export", at=at)
        return json.loads(await export.file.read())["records"]

    async def seat(self, game="rise", **sheets):
        """Name the GM, and give players characters: `ann="Rina: Climb +4"`."""
        await self.do(self.gm, "table gm")
        for player, sheet in sheets.items():
            name, _, values = sheet.partition(": ")
            options = {"values": values} if values else {}
            await self.do(getattr(self, player), "sheet set", game=game, name=name, **options)

    async def thread(self, kind=discord.ChannelType.public_thread, name="side"):
        await self.env.bot.get_channel(self.channel.id).create_thread(name=name, type=kind)
        await self.env.settle()
        return self.channel.threads[-1]

    async def forum_post(self):
        forum = self.guild.create_forum_channel("tales")
        await self.env.bot.get_channel(forum.id).create_thread(name="A tale", content="Begin")
        await self.env.settle()
        return forum.threads[-1]

    async def restart(self, **settings):
        old = self.env.bot
        await self.env.restart_bot(make_bot(self.url, self.dice, **settings))
        old.database.close()

    def dms(self, who):
        return [text_of(message) for message in who.user.dm_channel.history()]

    def pinged(self, reply):
        """Whom a reply or a message notifies, which is not everyone that it mentions."""
        stored = self.env.backend.messages
        messages = getattr(reply, "messages", [reply])
        return {user for one in messages for user in stored[one.channel_id][one.id].ping_user_ids}

    async def _act(self, faces, action, pressed=None, at=None):
        self._note_buttons()
        self.dice.script(*faces)
        started = self.env.backend.snowflake()
        result = await action
        reply = Reply(result, pressed, self._posted_since(started, at) if at else ())
        reply.pressed = pressed
        assert not self.dice.left, f"scripted dice were not rolled: {reply.text}"
        return reply

    def _note_buttons(self):
        for messages in self.env.backend.messages.values():
            for stored in messages.values():
                shown = self._rows_shown[stored.id]
                if not shown or shown[-1] is not stored.components:
                    shown.append(stored.components)

    def _posted_since(self, snowflake, channel):
        stored = self.env.backend.messages.get(channel.id, {}).values()
        return [ResponseMessage(self.env, one) for one in stored if one.id > snowflake]
