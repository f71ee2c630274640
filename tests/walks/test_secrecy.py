"""Two games that differ only in their secrets look the same to every player."""

from dataclasses import replace

import pytest

from tests.walks import settings
from tests.walks.comparison import Comparison
from tests.walks.steps import GM, Command, script
from tests.walks.twins import Secrets

QUICK_SEEDS = range(6)
QUICK_LENGTH = 90


async def test_a_few_games_keep_their_secrets():
    comparison = Comparison()
    problems = [await comparison.random_game(seed, QUICK_LENGTH) for seed in QUICK_SEEDS]
    if any(problems):
        pytest.fail("\n\n".join(filter(None, problems)), pytrace=False)

    tally = comparison.tally
    assert tally["steps compared"] >= tally["steps played"] / 2, tally
    assert tally["rolls with other dice"] >= 8, tally
    assert tally["secret rolls left out"] >= 4, tally
    assert tally["other terms for call"] >= 4, tally
    assert tally["other terms for set"] >= 1, tally
    reach = comparison.reach
    assert reach.commands_used >= {"r", "me"}
    assert reach.buttons_used >= {"Roll a skill", "Burn"}, reach.buttons_used
    assert reach.forms_sent >= {"Judge", "Oppose"}, reach.forms_sent


@pytest.mark.parametrize("seed", settings.chosen_seeds())
async def test_a_chosen_game_keeps_its_secrets(seed):
    problem = await Comparison().random_game(seed, settings.chosen_length(QUICK_LENGTH))
    if problem:
        pytest.fail(problem, pytrace=False)


class AllDiceSecret(Secrets):
    """Changes the dice of every roll, so one that is open seems to be a leak."""

    def has_secret_dice(self, number):
        return True


class OtherNames(Secrets):
    """Has Bo ask about another character, so his private refusal seems to show a secret."""

    def twin(self, step):
        if isinstance(step, Command) and step.who == "Bo":
            return replace(step, options=step.options | {"name": "Mira"})
        return step


async def test_blind_covered_and_private_dice_stay_out_of_the_log():
    """Random games learn from the export which dice are secret, so the export is checked here."""
    steps = script(
        (GM, "table gm", {}),
        (GM, "rise call", {"skill": "Climb", "dv": "8", "visibility": "blind"}),
        ("Ann", "rise check", {"skill": "Climb"}),
        ("Ann", "rise opposed", {"skill": "Swim", "who": "@Bo"}),
        ("Ann", "rise opposed", {"skill": "Disguise", "keep": True, "purpose": "the beard"}),
        (GM, "roll", {"dice": "1d1000", "private": True}),
        ("Bo", "log export", {}),
    )
    comparison = Comparison(AllDiceSecret)
    assert await comparison.scripted_game(0, steps) is None
    assert comparison.tally["steps compared"] == len(steps)


async def test_a_leak_in_a_random_game_is_found_shortened_and_reported(monkeypatch):
    monkeypatch.setenv("WALK_REPLAYS", "3")
    for seed in QUICK_SEEDS:  # a short game may happen to have no open roll
        if problem := await Comparison(AllDiceSecret).random_game(seed, 30):
            break
    assert problem.startswith(f"Seed {seed}, step ")
    assert "a secret shows in" in problem
    assert f"WALK_SEEDS={seed} WALK_STEPS=30" in problem


async def test_a_leak_in_a_private_reply_is_found():
    steps = script(("Bo", "sheet show", {"name": "Kael"}))
    failure = await Comparison(OtherNames).scripted_game(0, steps)
    assert "as seen by Bo" in failure.problem


async def test_a_leak_by_dm_is_found():
    told = {"skill": "Awareness", "dv": "1", "modifier": "9", "reveal": "A trap"}
    steps = script((GM, "table gm", {}), ("Ann", "table join", {}), (GM, "rise hidden", told))
    failure = await Comparison().scripted_game(0, steps)
    assert "in the DM" in failure.problem
    assert "A trap" in failure.problem
