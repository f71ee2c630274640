"""Run as a script: `launch.py ADDRESS module:function [ARGUMENT ...]`.

Points discord.py at the stand-in at that address, then calls the function with the arguments' list.
"""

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


def main(address, target, *arguments):
    point_discord_at(address)
    sys.exit(pkgutil.resolve_name(target)(list(arguments)))


def main_in_a_fork(arguments, folder, env, output):
    """Do as the script would, in a process that was forked with the bot already imported."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    log = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
        stream.reconfigure(write_through=True, line_buffering=True)
    main(*arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
