"""Run as a script: `launch.py ADDRESS module:function [ARGUMENT ...]`.

Points discord.py at the stand-in at that address, then calls the function with the arguments' list.
"""

import pkgutil
import sys

import discord
import yarl


async def _at_once(client, shard_id, *, initial=False):
    """The stand-in does not ask for five seconds between shards' logins."""


if __name__ == "__main__":
    address, target, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"{address}/api/v10"
    gateway = address.replace("http", "ws", 1) + "/gateway"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    discord.Client.before_identify_hook = _at_once
    sys.exit(pkgutil.resolve_name(target)(arguments))
