"""The pretend server, made ready by playing the commands that a real group would."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord

from bot.practice.cast import COUNTERS, FOES, GM, SHEETS, TO_TRY, TO_TRY_AS_GM, TRAP, WEAPONS

TABLE = "table"


@dataclass(frozen=True)
class Room:
    """A channel or DM, and the people whose view of it may be shown."""

    title: str
    channel: simcord.ChannelHandle
    viewers: tuple[simcord.MemberActor | simcord.UserHandle, ...]


async def open_inn(env: simcord.Env, address: str) -> dict[str, Room]:
    """Set up the server, its people, their sheets and a first call, and return the rooms.

    Each room is under the name that follows `address` in a link to it.
    """
    assert env.bot.user
    await env.bot.user.edit(username="Checkwright")

    owner = env.create_user(GM)
    inn = env.create_guild("The Practice Inn", owner=owner)
    table = inn.create_text_channel(TABLE, topic=f"DMs: {address}/rooms")
    gm = inn.add_member(owner)
    players = [inn.add_member(env.create_user(name)) for name in SHEETS]

    async with _passing_thread(env, table) as thread:
        await _write_sheets(thread, gm, players)
    await _take_seats(table, gm, players)
    await gm.send(table, _greeting(address, [gm, *players]))
    await gm.slash(table, "rise call", skill="Balance", dv="8", purpose="cross the rope bridge")

    # A player comes first, and so is the first viewer: they can press Roll at once.
    rooms = {TABLE: Room(f"#{TABLE}", table, (*players, gm))}
    for member in (gm, *players):
        await _leave_note(env, member, address)
        title = f"{member.name}'s DM"
        if member is gm:
            title += " (the GM)"
        rooms[member.name.lower()] = Room(title, member.user.dm_channel, (member.user,))
    return rooms


@asynccontextmanager
async def _passing_thread(
    env: simcord.Env, channel: simcord.ChannelHandle
) -> AsyncIterator[simcord.ChannelHandle]:
    """Open a thread, and delete it afterwards with all that was said in it."""
    parent = env.bot.get_channel(channel.id)
    assert isinstance(parent, discord.TextChannel)
    thread = await parent.create_thread(name="sheets", type=discord.ChannelType.public_thread)
    await env.settle()
    yield channel.threads[-1]
    await thread.delete()
    await env.settle()


async def _write_sheets(
    thread: simcord.ChannelHandle,
    gm: simcord.MemberActor,
    players: list[simcord.MemberActor],
) -> None:
    """Give each player a character in every game, and the GM a foe.

    Those that are made in a thread are played in its channel's campaign.
    """
    for player in players:
        for game, name, values in SHEETS[player.name]:
            await player.slash(thread, "sheet set", game=game, name=name, values=values)
            if game in COUNTERS:
                counter, value = COUNTERS[game]
                await player.slash(thread, "counter", name=counter, value=value, who=name)
            await _save_weapons(thread, player, game, name)
    for game, name, values in FOES:
        await gm.slash(thread, "sheet set", game=game, name=name, values=values, npc=True)
        await _save_weapons(thread, gm, game, name)


async def _save_weapons(
    channel: simcord.ChannelHandle, owner: simcord.MemberActor, game: str, character: str
) -> None:
    for weapon, line in WEAPONS.get(character, {}).items():
        await owner.slash(channel, "r", text=f"{game} {line} as {character}", save=weapon)


async def _take_seats(
    table: simcord.ChannelHandle, gm: simcord.MemberActor, players: list[simcord.MemberActor]
) -> None:
    """Seat everyone and save the GM's trap, then clear the replies out of the channel."""
    await gm.slash(table, "table gm")
    await gm.slash(table, "rise hidden", **TRAP)
    for player in players:
        await player.slash(table, "table join")
    for message in table.history(viewer=gm):
        await gm.delete(message)


def _greeting(address: str, members: list[simcord.MemberActor]) -> str:
    """Return the welcome, which must fit a phone's screen with the first call under it."""
    links = [f"[{member.name}]({address}/{member.name.lower()})" for member in members]
    dm_links = " · ".join(links)
    return "\n".join(
        [
            "**Welcome!** I'm the GM. Type below:",
            *_as_lines(TO_TRY),
            "Or press **Roll** to cross the bridge.",
            "Use the *Viewing as* menu above to choose who you are playing.",
            f"Open a DM: {dm_links}",
        ]
    )


def _as_lines(to_try: dict[str, str]) -> list[str]:
    return [f"`{command}` {effect}" for command, effect in to_try.items()]


async def _leave_note(env: simcord.Env, member: simcord.MemberActor, address: str) -> None:
    """Send a member a DM with links to the other rooms.

    The page has no list of channels, so a DM needs its own way out.
    """
    if member.name == GM:
        hint = "\n".join(["Try these, in order:", *_as_lines(TO_TRY_AS_GM)])
    else:
        hint = "Secrets from the GM's hidden checks arrive here."
    ways_out = f"[Back to #{TABLE}]({address}/) · [Other DMs]({address}/rooms)"
    user = await env.bot.fetch_user(member.id)
    await user.send(f"This is **{member.name}**'s DM at the practice table. {hint}\n{ways_out}")
