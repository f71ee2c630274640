"""A loopback stand-in for Discord's REST API and gateway, to run the bot as a real process.

    async with StandIn() as discord:
        channel, ann = discord.guild().channel(), discord.user("Ann")
        async with await BotProcess.start(discord, folder):
            reply = await discord.slash(ann, channel, "rise check", skill="Climb", modifier="2")
            print(reply.text)

It follows Discord's documentation only as far as this bot needs, and checks no size limits.
"""

from tests.standin.exchange import Exchange
from tests.standin.process import BotProcess
from tests.standin.server import StandIn, until
from tests.standin.world import TOKEN, Channel, Guild, Message, User

__all__ = [
    "TOKEN",
    "BotProcess",
    "Channel",
    "Exchange",
    "Guild",
    "Message",
    "StandIn",
    "User",
    "until",
]
