"""The stand-in itself: its people and places, and what they can do."""

import asyncio
from collections import Counter

from aiohttp import web

from tests.standin import exchange as kinds
from tests.standin import rest
from tests.standin.exchange import Exchange, command_data, form_data
from tests.standin.faults import Fault
from tests.standin.gateway import Gateway
from tests.standin.world import Attachment, Guild, Recent, User, snowflake


class StandIn:
    """Keeps at least the last `keep` messages and interactions, and at most twice as many.

    A first response later than `deadline` seconds is refused, as Discord refuses it.
    With an `ssl.SSLContext` as `tls`, it serves HTTPS.
    """

    def __init__(self, *, shards=1, keep=2000, deadline=3.0, tls=None):
        self.deadline = deadline
        self._tls = tls
        self.users, self.guilds, self.channels = {}, {}, {}
        self.messages, self.exchanges = Recent(keep), Recent(keep)
        self.gateway = Gateway(self.guilds, shards)
        self.commands, self.faults, self.attachments = [], [], {}
        self.interactions_endpoint = None
        self.calls = Counter()
        """How often each function of `rest` was asked for, by its name."""

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        rest.add_routes(app, self)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/attachments/{id}", self._serve_attachment)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        secure = "s" if self._tls else ""
        self.address = f"http{secure}://127.0.0.1:{self.port}"
        self.gateway.url = f"ws{secure}://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        for fault in self.faults:
            fault.release()
        await self._runner.cleanup()

    def user(self, name, id=None):
        user = User(name, id or snowflake())
        self.users[user.id], self.channels[user.dm.id] = user, user.dm
        return user

    def guild(self, name="The Inn", *, shard=0, id=None):
        """A bot that is already connected hears of it only through `gateway.announce`."""
        if id is None:
            id = snowflake()
            id -= ((id >> 22) - shard) % self.gateway.shard_count << 22
        self.guilds[id] = Guild(name, id, self.channels)
        return self.guilds[id]

    def attach(self, filename, data):
        """A file to give as a command's option."""
        id = snowflake()
        url = f"http://127.0.0.1:{self.port}/attachments/{id}"
        self.attachments[id] = Attachment(filename, data, url, id)
        return self.attachments[id]

    async def _serve_attachment(self, request):
        return web.Response(body=self.attachments[int(request.match_info["id"])].data)

    def remove_bot(self, guild, *, outage=False):
        """Take a server off the bot's list, or with `outage` only make it unavailable."""
        self.gateway.dispatch(
            guild, "GUILD_DELETE", {"id": str(guild.id)} | ({"unavailable": True} if outage else {})
        )
        if not outage:
            del self.guilds[guild.id]

    def slash(self, user, channel, command, /, **options):
        """Sends at once. Await the result for the first response. For a DM, pass `user.dm`."""
        return self.deliver(Exchange(kinds.COMMAND, user, channel, command_data(command, options)))

    def suggest(self, user, channel, command, focused, /, **options):
        data = command_data(command, {focused: ""} | options, focused)
        return self.deliver(Exchange(kinds.AUTOCOMPLETE, user, channel, data))

    def press(self, user, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return self.deliver(Exchange(kinds.PRESS, user, message.channel, data, message))

    def submit(self, opened, /, **values):
        """Fill in the form that answered the exchange `opened`."""
        assert opened.response_type == kinds.FORM, opened.text
        data = form_data(opened.response, values)
        return self.deliver(
            Exchange(kinds.SUBMIT, opened.user, opened.channel, data, opened.pressed)
        )

    def deliver(self, exchange):
        """Call this on an exchange that was already sent, to deliver it twice."""
        self.exchanges.add(exchange.token, exchange)
        self.gateway.dispatch(exchange.channel.guild, "INTERACTION_CREATE", exchange.json())
        return exchange

    def history(self, channel):
        return [m for m in self.messages.values() if m.channel is channel and not m.deleted]

    def fail(self, call, status, code=0, *, times=1, after=False):
        """Answer calls that match `call`, such as "POST /interactions", with an error."""
        self.faults.append(Fault(call, status, code, times, after))
        return self.faults[-1]

    def hold(self, call, *, times=1):
        """Keep matching calls waiting until the result's `release`."""
        return self.fail(call, None, times=times)


async def until(condition, patience=kinds.PATIENCE_SECONDS):
    """Wait for `condition()` to be true, and return its value."""
    async with asyncio.timeout(patience):
        while not (value := condition()):  # noqa: ASYNC110 (it may watch a file or a database)
            await asyncio.sleep(0.01)
    return value
