"""The pretend server, made ready by playing the commands that a real group would."""

from dataclasses import dataclass
from datetime import UTC, datetime

import simcord

from bot.practice.cast import GM, SHEETS, TO_TRY, TO_TRY_IN_SECRET

TABLE = "table"


@dataclass(frozen=True)
class Room:
    """A channel or DM, and the people whose view of it may be shown."""

    title: str
    channel: simcord.ChannelHandle
    viewers: tuple[simcord.MemberActor | simcord.UserHandle, ...]


async def open_inn(env: simcord.Env, address: str) -> dict[str, Room]:
    """The rooms, by the names that follow `address` in a link to them."""
    # The pretend clock starts on a fixed day, which would date every message.
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    assert env.bot.user
    await env.bot.user.edit(username="Checkwright")

    owner = env.create_user(GM)
    inn = env.create_guild("The Practice Inn", owner=owner)
    table = inn.create_text_channel(TABLE, topic=f"DMs: {address}/rooms")
    gm = inn.add_member(owner)
    players = [inn.add_member(env.create_user(name)) for name in SHEETS]

    await _write_sheets(inn.create_text_channel("sheets"), players)
    await _take_seats(table, gm, players)
    await gm.send(table, _greeting(address, [gm, *players]))
    await gm.slash(table, "rise call", skill="Balance", dv="8", purpose="cross the rope bridge")

    # A player comes first, and so is the first viewer: they can press Roll at once.
    rooms = {TABLE: Room(f"#{TABLE}", table, (*players, gm))}
    for member in (gm, *players):
        await _leave_note(env, member, address)
        title = f"{member.name}'s DM{' (the GM)' if member is gm else ''}"
        rooms[member.name.lower()] = Room(title, member.user.dm_channel, (member.user,))
    return rooms


async def _write_sheets(aside: simcord.ChannelHandle, players: list[simcord.MemberActor]) -> None:
    """Sheets belong to the server, so their replies can pile up in a channel that nobody sees."""
    for player in players:
        for game, name, values in SHEETS[player.name]:
            await player.slash(aside, "sheet set", game=game, name=name, values=values)


async def _take_seats(
    table: simcord.ChannelHandle, gm: simcord.MemberActor, players: list[simcord.MemberActor]
) -> None:
    await gm.slash(table, "table gm")
    for player in players:
        await player.slash(table, "table join")
    for message in table.history(viewer=gm):
        await gm.delete(message)


def _greeting(address: str, members: list[simcord.MemberActor]) -> str:
    dms = " · ".join(f"[{member.name}]({address}/{member.name.lower()})" for member in members)
    return "\n".join(
        [
            "**Welcome to the practice table!** I'm the GM. Each player has a character in every "
            "game, and you can be any of us: see *Viewing as*, above.",
            "Type `/`, pick a command, and fill in its options (pasting won't work here):",
            *(f"`{command}`" for command in TO_TRY),
            f"Hidden checks go from my DM to the players'. Open a DM: {dms}",
            "",
            "A rope bridge sways over the gorge. Press **Roll** to cross it.",
        ]
    )


async def _leave_note(env: simcord.Env, member: simcord.MemberActor, address: str) -> None:
    """The page has no list of channels, so a DM needs its own way out."""
    hint = (
        f"Try `{TO_TRY_IN_SECRET}`"
        if member.name == GM
        else "Secrets from the GM's hidden checks arrive here."
    )
    ways_out = f"[Back to #{TABLE}]({address}/) · [Other DMs]({address}/rooms)"
    user = await env.bot.fetch_user(member.id)
    await user.send(f"This is **{member.name}**'s DM at the practice table. {hint}\n{ways_out}")
