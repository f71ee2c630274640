"""The REST routes that the bot uses."""

import json
import time

from aiohttp import web

from tests.standin import exchange as kinds
from tests.standin.world import APPLICATION_ID, BOT, EPHEMERAL, TOKEN, ApiError, Message, snowflake

PREFIX = "/api/v10"
ROUTES = []


def route(call):
    def register(handler):
        ROUTES.append((*call.split(), handler))
        return handler

    return register


def add_routes(app, discord):
    for method, path, handler in ROUTES:
        app.router.add_route(method, PREFIX + path, _endpoint(discord, handler, "{token}" in path))


def _endpoint(discord, handler, by_interaction):
    async def serve(request):
        call = f"{request.method} {request.path.removeprefix(PREFIX)}"
        ids = {k: int(v) if v.isdigit() else v for k, v in request.match_info.items()}
        try:
            body = await _body(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        discord.calls[handler.__name__] += 1
        try:
            if not by_interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise ApiError(401)
            if fault := next((one for one in discord.faults if one.claims(call)), None):
                return _json(await fault.apply(lambda: handler(discord, body, **ids)))
            return _json(handler(discord, body, **ids))
        except ApiError as error:
            problem = {"code": error.code, "message": "Refused", "retry_after": 0.05}
            return _json(problem, error.status)

    return serve


async def _body(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}")
    form = await request.post()
    files = {}
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files[part.filename] = part.file.read()
    return json.loads(form["payload_json"]) | {"files": files}


def _json(value, status=200):
    # discord.py wants no charset here, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _known(things, key, code):
    if key not in things:
        raise ApiError(404, code)
    return things[key]


def _visible(discord, channel_id):
    channel = _known(discord.channels, channel_id, 10003)
    if not channel.visible_to_bot:
        raise ApiError(403, 50001)
    return channel


def _create(discord, channel, body, files=None):
    body["content"] = body.get("content") or ""
    message = Message(channel, body, files or body.pop("files", {}))
    return discord.messages.add(message.id, message)


def _edit(message, body):
    if message is None or message.deleted:
        raise ApiError(404, 10008)
    message.files |= body.pop("files", {})
    body.pop("flags", None)  # who can see a message never changes
    message.body |= body
    return message.json()


def _acknowledged(discord, token):
    exchange = _known(discord.exchanges, token, 10015)
    if not exchange.answered:
        raise ApiError(404, 10015)
    return exchange


@route("POST /interactions/{id}/{token}/callback")
def respond(discord, body, id, token):
    exchange, kind, data = _known(discord.exchanges, token, 10062), body["type"], body.get("data")
    if exchange.answered:
        raise ApiError(400, 40060)
    if time.perf_counter() - exchange.sent_at > discord.deadline:
        raise ApiError(404, 10062)
    about, resource = {"id": str(id), "type": exchange.kind}, {"type": kind}
    if kind in (kinds.MESSAGE, kinds.THINKING):
        exchange.original = _create(discord, exchange.channel, data or {}, body.get("files"))
        exchange.messages.append(exchange.original)
        about["response_message_id"] = str(exchange.original.id)
        if kind == kinds.MESSAGE:
            resource["message"] = exchange.original.json()
    elif kind in (kinds.UPDATE, kinds.DEFERRED_UPDATE):
        if kind == kinds.UPDATE:
            resource["message"] = _edit(exchange.pressed, data)
        exchange.original = exchange.pressed
    exchange.answer(kind, data)
    return {"interaction": about, "resource": resource}


@route("PATCH /webhooks/{application}/{token}/messages/@original")
def edit_original(discord, body, application, token):
    return _edit(_acknowledged(discord, token).original, body)


@route("POST /webhooks/{application}/{token}")
def follow_up(discord, body, application, token):
    exchange = _acknowledged(discord, token)
    exchange.messages.append(_create(discord, exchange.channel, body))
    return exchange.messages[-1].json()


@route("POST /channels/{channel}/messages")
def post(discord, body, channel):
    channel = _visible(discord, channel)
    if channel.recipient and not channel.recipient.dms_open:
        raise ApiError(403, 50007)
    if body.get("enforce_nonce"):
        for earlier in discord.history(channel):
            if earlier.body.get("nonce") == body["nonce"]:
                return earlier.json()
    return _create(discord, channel, body | {"flags": body.get("flags", 0) & ~EPHEMERAL}).json()


@route("PATCH /channels/{channel}/messages/{message}")
def edit(discord, body, channel, message):
    _visible(discord, channel)
    found = discord.messages.get(message)
    return _edit(found if found and not found.private else None, body)


@route("POST /users/@me/channels")
def open_dm(discord, body):
    return _known(discord.users, int(body["recipient_id"]), 10013).dm.json()


@route("GET /channels/{channel}")
def get_channel(discord, body, channel):
    return _visible(discord, channel).json()


@route("GET /guilds/{guild}")
def get_guild(discord, body, guild):
    return _known(discord.guilds, guild, 10004).json()


@route("GET /guilds/{guild}/members/{user}")
def get_member(discord, body, guild, user):
    member = _known({BOT.id: BOT} | discord.users, user, 10007)
    if member in _known(discord.guilds, guild, 10004).departed:
        raise ApiError(404, 10007)
    return member.member_json()


@route("GET /users/@me")
def log_in(discord, body):
    return BOT.json()


@route("GET /oauth2/applications/@me")
def get_application(discord, body):
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": BOT.json(),
        "verify_key": "",
        "interactions_endpoint_url": discord.interactions_endpoint,
    }


@route("GET /gateway/bot")
def get_gateway(discord, body):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    gateway = discord.gateway
    return {"url": gateway.url, "shards": gateway.shard_count, "session_start_limit": limit}


@route("PUT /applications/{application}/commands")
def register_commands(discord, body, application):
    added = {"application_id": str(application), "description": ""}  # as a message command has
    discord.commands = [added | command | {"id": str(snowflake())} for command in body]
    return discord.commands


@route("GET /applications/{application}/commands")
def get_commands(discord, body, application):
    return discord.commands


@route("GET /webhooks/{application}/{token}/messages/@original")
def get_original(discord, body, application, token):
    return _acknowledged(discord, token).original.json()
