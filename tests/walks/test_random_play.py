"""Whatever people do, the bot answers within Discord's limits, and a refusal changes nothing."""

import pytest

from tests.support.depth import THOROUGH, some
from tests.walks import faults, settings
from tests.walks.player import FILE_GAME_SEEDS
from tests.walks.reach import Reach
from tests.walks.scenes import DESK_WORK
from tests.walks.values import FROM_FILES
from tests.walks.walk import walk

QUICK_SEEDS = range(8)
QUICK_LENGTH = 90
POSTED_FROM_THE_DESK = {"prep run", "Nudge", "Reveal", "sheet import"}


async def test_a_few_walks_reach_most_of_the_bot_and_find_no_fault():
    reach = Reach()
    for seed in some(QUICK_SEEDS):
        problem = await walk(seed, QUICK_LENGTH, reach)
        if problem:
            pytest.fail(problem, pytrace=False)
    if not THOROUGH:
        return  # a sample of the walks reaches too little of the bot

    in_these_games = {name for name in reach.commands if name.split()[0] not in FROM_FILES}
    commands_missed = in_these_games - reach.commands_used
    assert len(commands_missed) <= 0.2 * len(in_these_games), commands_missed
    buttons_missed = reach.buttons - reach.buttons_used
    assert len(buttons_missed) <= 0.5 * len(reach.buttons), buttons_missed
    assert len(reach.buttons_used) >= 15, reach.buttons_used
    assert reach.commands_used >= {"r", "me"}
    assert reach.buttons_used >= {"Roll a skill", "Burn", "Undo", "Next", "Attack", "Link"}, (
        reach.buttons_used
    )
    assert reach.forms_sent >= {"Judge", "Oppose"}, reach.forms_sent
    assert reach.deeds >= {f"{deed} from afar" for deed in DESK_WORK}
    assert reach.public_deeds >= {f"{deed} from afar" for deed in POSTED_FROM_THE_DESK}
    assert reach.public_deeds >= {"Reveal", "Mira"}, "a reveal at the table, and a claim"
    assert all(reach.events.values()), reach.events
    assert reach.events["refusal"] < reach.events["step"] / 2


@pytest.mark.parametrize("seed", FILE_GAME_SEEDS)
async def test_a_walk_in_a_game_from_a_file_finds_no_fault(seed):
    reach = Reach()
    if problem := await walk(seed, 40, reach):
        pytest.fail(problem, pytrace=False)
    assert reach.deeds >= {"call", "hidden", "opposed", "Roll", "Reveal"}


@pytest.mark.parametrize("seed", settings.chosen_seeds())
async def test_a_chosen_walk_finds_no_fault(seed):
    problem = await walk(seed, settings.chosen_length(300), Reach())
    if problem:
        pytest.fail(problem, pytrace=False)


async def test_a_refusal_that_writes_is_found_and_reported(monkeypatch):
    """Each look at the database finds a new row, so the first refusal seems to have written it."""
    monkeypatch.setenv("WALK_REPLAYS", "0")
    monkeypatch.setattr(faults, "game_state", lambda database: {"questions": {(object(),)}})
    problem = await walk(0, 0, Reach())
    assert problem.startswith("Seed 0, step ")
    assert "a refusal changed the table questions" in problem
    assert "1. Gwen in the channel: /table gm" in problem
