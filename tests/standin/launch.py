"""Run as a script: `launch.py ADDRESS module:function [ARGUMENT ...]`.

Points discord.py at the stand-in at that address, then calls the function with the arguments' list.

With BRISK_START set, no garbage is collected until the function's module is imported. That makes a
start cheaper than a real one, so the benchmarks leave it unset.
"""

import gc
import os
import pkgutil
import sys


async def _at_once(client, shard_id, *, initial=False):
    """The stand-in does not ask for five seconds between shards' logins."""


def point_discord_at(address):
    import discord
    import yarl

    discord.http.Route.BASE = f"{address}/api/v10"
    gateway = address.replace("http", "ws", 1) + "/gateway"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    discord.Client.before_identify_hook = _at_once


if __name__ == "__main__":
    address, target, *arguments = sys.argv[1:]
    is_brisk = "BRISK_START" in os.environ
    if is_brisk:
        gc.disable()
    point_discord_at(address)
    function = pkgutil.resolve_name(target)
    if is_brisk:
        gc.freeze()
        gc.enable()
    sys.exit(function(arguments))
