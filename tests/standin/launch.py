"""Run as a script: `launch.py PORT module:function [ARGUMENT ...]`.

Points discord.py at the stand-in on that port, then calls the function with the arguments' list.
"""

import pkgutil
import sys

import discord
import yarl


async def _at_once(client, shard_id, *, initial=False):
    """The stand-in does not ask for five seconds between shards' logins."""


if __name__ == "__main__":
    port, target, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = _at_once
    sys.exit(pkgutil.resolve_name(target)(arguments))
