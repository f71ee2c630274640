"""After random play, forgetting a player leaves their id and names nowhere in the database.

It searches every row of every SQL table, so a new kind of document is covered without being listed.
"""

import json
import re
from itertools import chain

import pytest

from bot.store.erasing import Erasure
from tests.support.depth import some
from tests.walks import settings
from tests.walks.faults import game_state
from tests.walks.player import RandomPlayer
from tests.walks.stage import open_stage
from tests.walks.steps import GM, PLAYERS, THREAD, typed


def naming_the_players(player):
    """What chance seldom reaches: saved checks that name them, and a revealed private roll."""
    game = player.game()
    yield player.new_sheet("Ann", game, "Rina")
    for place, who in enumerate(("@Ann, Kael +2", "Rina and Bo", "Cy")):
        yield typed(GM, f"{game} hidden", skill="Lore", who=who, save=f"trap {place}")
    yield typed(GM, f"{game} call", THREAD, skill="Lore", who="Ann, @Bo", save="aside")
    yield typed("Ann", "sheet delete", name="Rina", game=game)
    yield typed("Bo", "table leave")
    yield typed("Ann", "roll", dice="d6", private=True)
    yield player.tap("Ann", "Reveal")
    yield player.tap("Ann", "Reveal")


def objects_in(database):
    """Every JSON object in every row, however deep, with only its plain values and lists."""

    def walk(value):
        if isinstance(value, list):
            for item in value:
                yield from walk(item)
        elif isinstance(value, dict):
            yield {name: one for name, one in value.items() if not list(walk(one))}
            yield from walk(list(value.values()))

    for rows in game_state(database).values():
        for row in rows:
            for column in row:
                if str(column).startswith("{"):
                    yield from walk(json.loads(column))


def names_of(database, user):
    """A user's name and characters' names, but for any that somebody else has used too."""
    theirs, others = set(), set()
    for one in objects_in(database):
        is_theirs = one.get("user_id") == user and not one.get("npc")
        (theirs if is_theirs else others).update(filter(None, [one.get("name")]))
        others.update(str(one.get(field)) for field in ("scene_name", "purpose"))
    return {name for name in theirs if not any(name in other for other in others)}


def without_what_is_kept(row):
    """Being a GM keeps an id, and so does having been one when a secret check was rolled."""
    text = re.sub(r'"gms":\[.*?\]', "", str(row))
    return re.sub(r'"trusted_gms":\[.*?\]', "", text) if '"check":' in text else text


def traces(database, words):
    state = game_state(database)
    del state["gm_posts"]
    rows = [without_what_is_kept(row) for rows in state.values() for row in rows]
    rows = [row for row in rows if "dms-stopped" not in row]
    return [row for row in rows for word in words if re.search(rf"\b{re.escape(word)}\b", row)]


@pytest.mark.parametrize("seed", [*some([1, 2, 3, 8]), *settings.chosen_seeds()])
async def test_nothing_names_a_forgotten_player(seed):
    async with open_stage(seed) as stage:
        player = RandomPlayer(seed, stage)
        for step in chain(player.steps(60), player.perform(naming_the_players(player))):
            player.learn(step, await stage.play(step))
        for name in PLAYERS:
            user = stage.id_of(name)
            words = {str(user), *names_of(stage.database, user)}
            assert traces(stage.database, words), "there is nothing to forget"
            erasure = Erasure(of="user", subject_id=user)
            await stage.env.bot.eraser.begin(erasure)
            await stage.env.bot.eraser.finish(erasure)
            assert traces(stage.database, words) == []
