"""What is done in one channel changes nothing in a server's others, and shows nothing of them.

In the first walk, play is random, and the neighbours use the names that the random player does, so
any state that is shared collides. In the second, two campaigns share a GM, and outsiders aim at one
of them. It is played twice, with the NPCs' names guessed rightly and wrongly.
"""

import re
from dataclasses import dataclass, field
from itertools import chain, islice

import pytest

from bot.play.core.context import Context
from tests.support.depth import some
from tests.walks import settings
from tests.walks.comparison import first_difference, players_view
from tests.walks.faults import game_state
from tests.walks.outsiders import GUESSED, HERO, HOME, NEIGHBOUR, UNGUESSED, Outsiders
from tests.walks.player import RandomPlayer
from tests.walks.stage import open_stage
from tests.walks.steps import GM, STRANGER, THREAD, listing, typed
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


@pytest.mark.parametrize("seed", [*some([1, 4]), WITH_NO_GM, *settings.chosen_seeds()])
async def test_play_in_one_channel_leaves_the_others_alone(seed):
    assert await faults_of_a_walk(seed, 80) == (set(), [])


async def test_the_same_walk_finds_both_faults_if_a_server_is_one_campaign(monkeypatch):
    monkeypatch.setattr(Context, "campaign_id", Context.server_id)
    changed, shown = await faults_of_a_walk(WITH_NO_GM, 0)
    assert any("Ogre" in step for step, _ in shown)
    assert any("counters" in str(row) for row in changed)


@dataclass
class Prying:
    """What came of the outsiders' walk."""

    views: dict = field(default_factory=dict)
    """What each step showed to anyone but the GM, by the step's number."""
    steps: list = field(default_factory=list)
    changes: list = field(default_factory=list)
    """The steps that changed the campaign, each with the rows as they had been."""


def rows_at_home(stage):
    """The rows that name the campaign, and every sheet and counter but the neighbour's."""
    state = game_state(stage.database)
    home, neighbour = str(stage.id_of(HOME)), str(stage.id_of(NEIGHBOUR))
    carried = {row for row in state["characters"] | state["counters"] if neighbour not in str(row)}
    assert any(HERO in str(row) for row in state["fights"]), "the fight did not start"
    return carried | {row for row in chain(*state.values()) if home in str(row)}


async def pry(seed, npcs, most_steps=None):
    """Play the outsiders' walk against a campaign that has these NPCs."""
    prying = Prying()
    async with open_stage(seed) as stage:
        outsiders = Outsiders(seed, stage, npcs)
        for step in outsiders.perform(outsiders.opening()):
            outsiders.learn(step, await stage.play(step))
        intact = rows_at_home(stage)
        for step in islice(outsiders.perform(outsiders.prying()), most_steps):
            outcome = await stage.play(step)
            outsiders.learn(step, outcome)
            prying.steps.append(step)
            prying.views[step.number] = await players_view(stage, step, outcome)
            if changed := intact - rows_of_play(stage):
                prying.changes.append((str(step), changed))
                intact -= changed
    return prying


def first_leak(right, wrong):
    """The steps up to the first that tells right guesses from wrong ones, and how, or None."""
    for played, step in enumerate(right.steps, start=1):
        if difference := first_difference(right.views[step.number], wrong.views[step.number]):
            return f"{listing(right.steps[:played])}\n{difference}"
    return None


@pytest.mark.parametrize("seed", [*some([0, 1, 2]), *settings.chosen_seeds()])
async def test_outsiders_change_nothing_in_a_campaign_and_learn_nothing_of_its_npcs(seed):
    right = await pry(seed, GUESSED)
    if right.changes:
        changes = "\n".join(f"{step}\n    changed {rows}" for step, rows in right.changes)
        pytest.fail(f"{listing(right.steps)}\n\n{changes}", pytrace=False)
    if leak := first_leak(right, await pry(seed, UNGUESSED)):
        pytest.fail(leak, pytrace=False)


async def test_the_outsiders_do_both_if_a_server_is_one_campaign(monkeypatch):
    monkeypatch.setattr(Context, "campaign_id", Context.server_id)
    right = await pry(0, GUESSED, most_steps=60)
    assert right.changes
    assert first_leak(right, await pry(0, UNGUESSED, most_steps=60))
