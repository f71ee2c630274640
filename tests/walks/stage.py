"""A server with the real bot in it, which plays steps and reports what came of each."""

import json
import re
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.actors import _component_interaction

from bot.practice.brisk import BriskEnv
from tests.support.table import Table, make_bot, new_sqlite
from tests.walks import controls, file_games
from tests.walks.dice import StepDice
from tests.walks.screen import Screen
from tests.walks.steps import (
    ANNEX,
    CHANNEL,
    DM,
    EVERYONE,
    GM,
    MODERATOR,
    ONLOOKER,
    PEOPLE,
    ROLE,
    STRANGER,
    THREAD,
    Command,
    Mention,
    NewThread,
    Pick,
    Press,
    Restart,
    SecondPress,
    Submit,
    Typing,
    Upload,
    spelled_out,
)
from tests.walks.wording import lines_of, lines_of_suggestions, without_ids

MENTION = re.compile(f"@({'|'.join(PEOPLE)})")


class Impossible(Exception):
    """A step can't be taken, since what it uses is not there in this run."""


@dataclass
class Outcome:
    """What came of one step."""

    result: simcord.InteractionResult | None = None
    posts: list = field(default_factory=list)
    """The messages that were made or edited."""
    suggestions: dict = field(default_factory=dict)
    """The choices that were offered, by the person and the option."""
    refused: bool = False
    dice_rolled: int = 0
    pressed_id: str | None = None
    """The id of the button that was pressed, or that a menu's choice stands for."""
    was_stale: bool = False
    """Whether the button had already been removed."""
    from_afar: bool = False
    """Whether the GM's DM got a reply that names a table, as one does that reached it."""

    @property
    def form(self):
        """The form that was opened, if any."""
        return self.result and self.result.modal

    @property
    def accepted(self):
        """Whether the bot was asked to do something, and did not refuse."""
        return self.result is not None and not self.refused


@asynccontextmanager
async def open_stage(seed):
    """A stage with a new bot and a new database. `seed` decides its dice."""
    with TemporaryDirectory() as folder:
        database = Path(folder, "walk.db")
        url = new_sqlite(database)
        dice = StepDice()
        env = BriskEnv(make_bot(url, dice), settle_timeout=30)
        await env.start()
        try:
            table = Table(env, url, dice)
            yield Stage(seed, table, await table.thread(), database)
        finally:
            await env.shutdown()
            await env.bot.close()


class Stage:
    """A channel, a thread in it, a second channel, and everybody's DMs."""

    def __init__(self, seed, table, thread, database):
        self.seed = seed
        self.env = table.env
        self.database = database
        self.open_forms = {}
        """For each step whose form is yet to be sent: who has it, where, and simcord's result."""
        self.table = table
        self._places = {CHANNEL: table.channel, THREAD: thread}
        role = table.guild.create_role(ROLE, permissions=discord.Permissions(manage_channels=True))
        self._members = _cast(table, role)
        self._mentionable = self._members | self._places | {ROLE: role}
        self._steps_that_rolled = set()
        self._latest_press = None
        self._names = {}
        channels = {}
        for place, channel in self._places.items():
            self._names[str(channel.id)] = place
            channels[channel.id] = (place, EVERYONE)
        for name, member in self._members.items():
            self._names[str(member.id)] = name
            if name != ONLOOKER:
                channels[member.user.dm_channel.id] = (DM, name)
        self.screen = Screen(self.env, channels, self._names)
        self.add_channel(ANNEX, managers=(GM, STRANGER))

    def add_channel(self, place, managers):
        """Make another channel, in which some people have Manage Channels."""
        manages = discord.PermissionOverwrite(manage_channels=True)
        overwrites = {self._members[name]: manages for name in managers}
        self._add_place(place, self.table.guild.create_text_channel(place, overwrites=overwrites))

    def id_of(self, name):
        """The Discord id of a person, a channel or a thread."""
        return self._mentionable[name].id

    def commands(self):
        """The bot's slash commands, by their full names."""
        found = {}
        for command in self.env.bot.tree.walk_commands():
            if isinstance(command, discord.app_commands.Command):
                found[command.qualified_name] = command
        return dict(sorted((found | file_games.commands_like(found)).items()))

    async def play(self, step, *, other_dice=False):
        """Take a step. One that can't be taken in this run has an empty outcome."""
        outcome = Outcome()
        self.table.dice.start(f"{self.seed} {step.number} {other_dice}")
        try:
            outcome.result = await self._take(step, outcome)
        except Impossible:
            return outcome
        outcome.posts = self.screen.refresh(step)
        for post in outcome.posts:
            if post.address.audience == step.who and post.message.content.startswith("🚫"):
                outcome.refused = True
        outcome.from_afar = step.who == GM and any(map(self._names_a_table, outcome.posts))
        outcome.dice_rolled = self.table.dice.rolled
        if outcome.dice_rolled:
            self._steps_that_rolled.add(step.number)
        return outcome

    async def sights(self, step, outcome):
        """What a step showed, as lines by who saw them and what they were on."""
        seen = {}
        for post in outcome.posts:
            seen[post.address.audience, str(post.address)] = await post.lines()
        for (who, option), choices in outcome.suggestions.items():
            seen[who, f"suggestions for {option}"] = lines_of_suggestions(choices)
        if outcome.form:
            seen[step.who, "form"] = lines_of("form", outcome.form)
        if _shows_its_options(step, outcome):
            seen[EVERYONE, "the command's options"] = [spelled_out(step.options)]
        for key, lines in seen.items():
            seen[key] = without_ids("\n".join(lines), self._names).splitlines()
        return seen

    async def public_log(self, place):
        """The records of a table's export, as the onlooker gets them."""
        result = await self._members[ONLOOKER].slash(self._places[place], "log export")
        file = result.response.attachments[0]
        records = json.loads(await file.read())["records"]
        # No step made this message, so no step must be credited with it.
        del self.env.backend.messages[result.response.channel_id][result.response.id]
        return records

    async def restart(self, make):
        """Stop the bot, and start the one that `make(url, dice)` gives on the same database."""
        await self.env.bot.close()
        await self.env.restart_bot(make(self.table.url, self.table.dice))

    def _add_place(self, place, channel):
        self._places[place] = self._mentionable[place] = channel
        self._names[str(channel.id)] = place
        self.screen.watch(channel.id, place)

    def _names_a_table(self, post):
        mentions = [f"<#{channel.id}>" for channel in self._places.values()]
        is_to_gm = (post.place, post.address.audience) == (DM, GM)
        return is_to_gm and any(mention in post.stored.content for mention in mentions)

    async def _take(self, step, outcome):
        match step:
            case Command():
                return await self._command(file_games.as_sent(step), outcome)
            case Press():
                return await self._press(step, outcome)
            case SecondPress():
                return await self._press_again(step)
            case NewThread():
                await self._start_thread(step)
            case Submit():
                return await self._submit(step)
            case Typing():
                await self._suggest(step.who, step, step.option, step.text, outcome)
            case Restart():
                await self.restart(make_bot)
        return None

    async def _command(self, step, outcome):
        if step.needs is not None and step.needs not in self._steps_that_rolled:
            raise Impossible
        if step.place == DM and any(Mention(one) in step.options.values() for one in self._places):
            raise Impossible  # a DM has no channels to pick from
        options = {}
        for name, value in step.options.items():
            if isinstance(value, Pick):
                offered = await self._suggest(value.offered_to or step.who, step, name, "", outcome)
                options[name] = value.among(offered or [{"value": "nothing"}])
            else:
                options[name] = self._as_sent(value)
        member = self._members[step.who]
        if step.place == DM:
            result = await member.user.slash(step.name, **options)
        elif _goes_in_a_post(step, options):
            result = await self._roll_in_a_post(member, self._places[step.place], options["text"])
        else:
            result = await member.slash(self._places[step.place], step.name, **options)
        return self._keeping_form(step, step.place, result)

    async def _roll_in_a_post(self, member, channel, line):
        post = await member.send(channel, f"So it goes. [[{line}]]")
        result = await member.context_menu(channel, "Roll", post)
        self._names[str(post.id)] = "a story post"
        del self.env.backend.messages[channel.id][post.id]  # which the bot did not post
        return result

    async def _suggest(self, who, step, option, text, outcome):
        member = self._members[who]
        if step.place == DM and who == step.who:
            choices = await member.user.autocomplete(step.name, option, text)
        else:  # nobody else's DM reaches a table
            channel = self._places.get(step.place, self._places[CHANNEL])
            choices = await member.autocomplete(channel, step.name, option, text)
        outcome.suggestions[who, option] = choices
        return choices

    async def _press(self, step, outcome):
        post = self.screen.posts.get(step.message)
        if post is None or step.label not in post.rows_with:
            raise Impossible
        actor = self._actor(step.who, post.place)
        outcome.was_stale = step.label not in post.controls
        with _still_showing(post, step.label):
            control = post.controls[step.label]
            custom_id = control["custom_id"]
            sent = {"custom_id": custom_id, "component_type": control["type"]}
            if control["type"] == controls.BUTTON:
                result = await actor.click(post.message, custom_id=custom_id)
            else:
                chosen = sent["values"] = self._chosen(control, step.choice)
                result = await actor.select(post.message, chosen, custom_id=custom_id)
        self._latest_press = (post, sent)
        outcome.pressed_id = sent.get("values", [custom_id])[0]
        return self._keeping_form(step, post.place, result)

    async def _press_again(self, step):
        """The press arrives with its message as that is now, which simcord's `click` can't do."""
        post, sent = self._latest_press
        return await _component_interaction(self._actor(step.who, post.place), post.stored, sent)

    async def _start_thread(self, step):
        kinds = discord.ChannelType
        kind = kinds.private_thread if step.private else kinds.public_thread
        parent = self._places[step.place]
        thread = await self.env.bot.get_channel(parent.id).create_thread(name=step.name, type=kind)
        for member in self._members.values():
            await thread.add_user(discord.Object(member.id))
        await self.env.settle()
        self._add_place(step.name, parent.threads[-1])

    async def _submit(self, step):
        if step.form not in self.open_forms:
            raise Impossible
        _, place, shown = self.open_forms.pop(step.form)
        values = {}
        for label, box in controls.boxes_of(shown.modal).items():
            if label in step.answers:
                values[box["custom_id"]] = self._answer(box, step.answers[label])
            elif box.get("value"):
                values[box["custom_id"]] = box["value"]
            elif box.get("required"):
                raise Impossible
        return await self._actor(step.who, place).submit_modal(shown, values)

    def _keeping_form(self, step, place, result):
        if result.modal:
            self.open_forms[step.number] = (step.who, place, result)
        return result

    def _actor(self, who, place):
        member = self._members[who]
        return member.user if place == DM else member

    def _answer(self, box, value):
        if box["type"] == controls.RADIO_GROUP:
            return value.among(box["options"])
        if isinstance(value, Pick):
            return self._chosen(box, value)
        if isinstance(value, str):
            return self._as_sent(value)[: box.get("max_length")]
        return self._as_sent(value)

    def _chosen(self, menu, pick):
        """As few values as a menu allows. One with no options lists users, roles or channels."""
        kinds = {controls.ROLE_MENU: [ROLE], controls.CHANNEL_MENU: [CHANNEL]}
        names = kinds.get(menu["type"], PEOPLE)
        offered = menu.get("options") or [{"value": self._mentionable[name]} for name in names]
        count = menu.get("min_values") or 1
        return [Pick(pick.position + extra).among(offered) for extra in range(count)]

    def _as_sent(self, value):
        match value:
            case Mention():
                return self._mentionable[value.name]
            case Upload():
                return ("party.csv", value.text.encode())
            case str():
                return MENTION.sub(lambda match: f"<@{self._members[match[1]].id}>", value)
        return value


def _cast(table, role):
    """Everybody, by name. The moderator has `role`."""
    members = [table.gm, table.ann, table.bo, table.cy]
    members.append(table.member(MODERATOR, roles=[role]))
    members.append(table.member(STRANGER))
    members.append(table.member(ONLOOKER))
    return {member.name: member for member in members}


@contextmanager
def _still_showing(post, label):
    """Put a removed button back for one press, as on a phone that has not caught up."""
    if label in post.controls:
        yield
        return
    current = post.stored.components
    stale = post.stored.components = post.rows_with[label]
    yield
    if post.stored.components is stale:
        post.stored.components = current


def _shows_its_options(step, outcome):
    """Discord lets anyone read the options of a command that got a public reply."""
    if not isinstance(step, Command) or step.place == DM or outcome.result is None:
        return False
    reply = outcome.result.response
    return reply is not None and not reply.ephemeral


def _goes_in_a_post(step, options):
    """One in four of the players' lines is rolled from a story post."""
    is_a_line = step.name == "r" and list(options) == ["text"] and len(options["text"]) < 1000
    return is_a_line and step.who != GM and step.number % 4 == 0
