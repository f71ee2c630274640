"""Random play in one channel changes nothing in a server's others, and shows nothing of them.

The neighbours use the names that the random player does, so any state that is shared collides.
"""

import re
from itertools import chain

import pytest

from bot.play.core.context import Context
from tests.walks import settings
from tests.walks.faults import game_state
from tests.walks.player import RandomPlayer
from tests.walks.stage import open_stage
from tests.walks.steps import GM, STRANGER, THREAD, typed
from tests.walks.values import SKILLS

MARKS = re.compile(r"zebra|\b817\b", re.IGNORECASE)
"""The neighbours put one in everything that is their table's own."""
WITH_NO_GM = 6


async def play_next_door(stage, games):
    """Set up a campaign and a channel with no GM, each with NPCs, a player and secrets."""
    t = stage.table
    hal, dee = t.member("Hal"), t.member("Dee")
    keep, lobby = t.guild.create_text_channel("keep"), t.guild.create_text_channel("lobby")
    t.dice.start("next door")

    def do(user, command, at=keep, **options):
        return user.slash(at, command, **options)

    await do(hal, "table gm")
    for game in games:
        skill = SKILLS[game][0]
        await do(dee, "sheet set", game=game, name="Mira", values=f"{skill} 1, Luck 3")
        await do(hal, "sheet set", game=game, name="Guard", values="Zebra 817", npc=True)
        for at in (keep, lobby):
            await do(hal, "table rules", at, game=game)
            await do(dee, "r", at, text=f"{skill} for the zebra")
            await do(dee, "counter", at, name="Luck", value="-1", refill="short rest")
            await do(hal, "effect add", at, name="Zebra", value="1", who="Mira, Ogre")
            for name in ("Fatigue", "Luck"):
                await do(hal, "counter", at, name=name, value="817", who="Ogre, Guard x2, Guard")
        await do(hal, f"{game} hidden", skill=skill, who="Ogre +1", save="the zebra")


def prying(player):
    """What a member might try on the neighbours' NPCs and player, from here."""
    for game in player.games:
        yield typed(GM, "table rules", game=game)
        for who, place in ((GM, player.places[0]), (STRANGER, THREAD)):
            for name in ("Ogre", "Guard 1", "Mira"):
                yield typed(who, "counter", place, name="Luck", who=name)
                yield typed(who, "counter", place, name="Luck", value="+1", who=name)
            yield typed(who, "r", place, text=f"{SKILLS[game][0]} 30 as Mira")
            yield player.tap(who, "Exert") or player.tap(who, "Conviction")
            yield typed(who, "sheet unset", place, name="Mira", values="Luck", game=game)
            yield typed(who, "table rest", place, length="long")
            yield typed(who, "table show", place)
    yield typed(GM, "table reset")
    yield player.tap(GM, "Reset")


def rows_of_play(stage):
    state = game_state(stage.database)
    del state["memberships"]  # the bot's own, which a restart rewrites
    return set(chain(*state.values()))


async def faults_of_a_walk(seed, length):
    """Return what the walk changed of the neighbours' rows, and what it showed of their marks."""
    async with open_stage(seed) as stage:
        player = RandomPlayer(seed, stage)
        await play_next_door(stage, player.games)
        before = rows_of_play(stage)
        assert sum(bool(MARKS.search(str(row))) for row in before) > 10
        shown = []
        for step in chain(player.steps(length), player.perform(prying(player))):
            outcome = await stage.play(step)
            player.learn(step, outcome)
            sights = await stage.sights(step, outcome)
            shown += [(str(step), line) for line in chain(*sights.values()) if MARKS.search(line)]
        return before - rows_of_play(stage), shown


@pytest.mark.parametrize("seed", [1, 4, WITH_NO_GM, 7, *settings.chosen_seeds()])
async def test_play_in_one_channel_leaves_the_others_alone(seed):
    assert await faults_of_a_walk(seed, 80) == (set(), [])


async def test_the_same_walk_finds_both_faults_if_a_server_is_one_campaign(monkeypatch):
    monkeypatch.setattr(Context, "campaign_id", Context.server_id)
    changed, shown = await faults_of_a_walk(WITH_NO_GM, 0)
    assert any("Ogre" in step for step, _ in shown)
    assert any("counters" in str(row) for row in changed)
