"""A channel that Discord hides from the bot is known by its flag, whatever it is called."""

import discord
import pytest
from simcord.backend.serializers import channel_payload

BOT_CANNOT_VIEW = "View Channel permission"


async def deny_everyone(t, channel, event="CHANNEL_UPDATE", **told):
    """Tell the bot that nobody may view a channel, which is false if the flag says so."""
    backend = t.env.backend
    view = discord.Permissions(view_channel=True).value
    denial = {"id": str(t.guild.id), "type": 0, "allow": "0", "deny": str(view)}
    payload = channel_payload(backend, backend.get_channel(channel.id))
    backend.emit(event, payload | {"permission_overwrites": [denial]} | told)
    await t.env.settle()


@pytest.mark.parametrize("event", ["CHANNEL_CREATE", "CHANNEL_UPDATE"])
async def test_a_refusal_in_a_dm_blames_the_bot_only_while_the_flag_is_set(t, event):
    await t.seat(ann="Rina")
    await t.do(t.gm, "table use")
    await deny_everyone(t, t.channel, event, flags=1 << 17)
    assert BOT_CANNOT_VIEW in (await t.dm(t.gm, "table round")).refusal
    await deny_everyone(t, t.channel, flags=0, name="___hidden___")
    assert "You can no longer see" in (await t.dm(t.gm, "table round")).refusal


async def test_a_link_to_a_hidden_channel_blames_the_bot(t):
    await t.seat()
    pit = t.guild.create_text_channel("dice")
    await deny_everyone(t, pit, flags=1 << 17)
    assert BOT_CANNOT_VIEW in (await t.do(t.gm, "table link", channel=pit)).refusal


async def test_a_channel_that_only_has_the_name_of_a_hidden_one_is_offered_by_it(t):
    await t.do(t.gm, "table gm", at=t.guild.create_text_channel("___hidden___"))
    [table] = await t.gm.user.autocomplete("rise hidden", "table", "")
    assert table["name"].startswith("#___hidden___")
