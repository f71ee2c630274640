"""Two games that differ only in their secrets look the same to every player."""

from dataclasses import replace

import pytest

from tests.support.depth import THOROUGH, some
from tests.walks import settings
from tests.walks.comparison import Comparison
from tests.walks.player import FILE_GAME_SEEDS
from tests.walks.scenes import DESK_WORK
from tests.walks.steps import DM, GM, Command, Pick, numbered, script, typed
from tests.walks.twins import Secrets
from tests.walks.values import TRAPS

QUICK_SEEDS = range(6)
QUICK_LENGTH = 50


async def test_a_few_games_keep_their_secrets():
    comparison = Comparison()
    problems = [await comparison.random_game(seed, QUICK_LENGTH) for seed in some(QUICK_SEEDS)]
    if any(problems):
        pytest.fail("\n\n".join(filter(None, problems)), pytrace=False)

    tally = comparison.tally
    assert tally["steps compared"] >= tally["steps played"] / 2, tally
    if not THOROUGH:
        return  # a sample of the games reaches too little of the bot

    assert tally["rolls with other dice"] >= 8, tally
    assert tally["accounts of what was missed"], tally
    assert tally["secret rolls left out"] >= 4, tally
    assert tally["other terms for call"] >= 3, tally
    assert tally["other terms for sheet set"] >= 1, tally
    for deed in DESK_WORK:
        assert tally[f"{deed} from afar left out"] >= 3, (deed, tally)
    for deed in ("call save", "prep run"):
        assert tally[f"other terms for {deed} from afar"] >= 3, (deed, tally)
    reach = comparison.reach
    assert reach.commands_used >= {"r", "me"}
    assert reach.buttons_used >= {"Roll a skill", "Burn", "Next", "Back", "Attack", "Brute 1"}, (
        reach.buttons_used
    )
    assert reach.forms_sent >= {"Judge", "Oppose"}, reach.forms_sent
    assert reach.public_deeds >= {"prep run from afar", "Nudge from afar"}
    assert "Reveal from afar" in reach.deeds - reach.public_deeds, "asked, and never confirmed"


@pytest.mark.parametrize("seed", FILE_GAME_SEEDS)
async def test_a_game_from_a_file_keeps_its_secrets(seed):
    comparison = Comparison()
    if problem := await comparison.random_game(seed, 30):
        pytest.fail(problem, pytrace=False)
    assert comparison.tally["secret rolls left out"] and comparison.tally["rolls with other dice"]


@pytest.mark.parametrize("seed", settings.chosen_seeds())
async def test_a_chosen_game_keeps_its_secrets(seed):
    problem = await Comparison().random_game(seed, settings.chosen_length(200))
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


async def test_what_me_says_has_happened_holds_no_secret():
    sheet = {"game": "rise", "name": "Rina", "values": "Climb +4, HP 12, Armor 5"}
    steps = script(
        (GM, "table gm", {}),
        ("Ann", "sheet set", sheet),
        (GM, "r", {"text": "damage 3 Rina"}),
        (GM, "rise hidden", {"skill": "Awareness", "dv": "8"}),
        (GM, "rise call", {"skill": "Climb", "dv": "8", "visibility": "blind"}),
        (GM, "rise check", {"skill": "Climb", "character": "Rina"}),
        ("Ann", "me", {}),
    )
    comparison = Comparison(AllDiceSecret)
    assert await comparison.scripted_game(0, steps) is None
    assert comparison.tally["accounts of what was missed"] == 1


async def test_a_leak_in_a_random_game_is_found_shortened_and_reported(monkeypatch):
    monkeypatch.setenv("WALK_REPLAYS", "3")
    problem = await Comparison(AllDiceSecret).random_game(0, 5)
    assert problem.startswith("Seed 0, step ")
    assert "a secret shows in" in problem
    assert "WALK_SEEDS=0 WALK_STEPS=5" in problem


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


async def test_a_trace_of_a_saved_check_is_found_when_a_player_looks():
    """With her DMs stopped, what Ann is told shows only in her log."""
    told = {"skill": "Awareness", "dv": "1", "modifier": "9", "reveal": "A trap"}
    steps = numbered(
        typed(GM, "table gm"),
        typed("Ann", "table join"),
        typed("Ann", "privacy dms", setting="stop"),
        typed(GM, "table use", DM, table=Pick(0)),
        typed(GM, "rise hidden", DM, save=TRAPS[0], **told),
        typed(GM, "prep", DM, name=TRAPS[0]),
        typed("Ann", "log show"),
    )
    failure = await Comparison().scripted_game(0, steps)
    assert failure.steps == steps
    assert "as seen by Ann" in failure.problem
    assert "A trap" in failure.problem


async def test_a_post_that_comes_of_private_work_in_a_dm_is_found():
    """The table is chosen in the first run only, so the second run's call stays in the DM."""
    steps = numbered(
        typed(GM, "table gm"),
        typed(GM, "table use", DM, table=Pick(0)),
        typed(GM, "rise call", DM, skill="Climb"),
    )
    failure = await Comparison().scripted_game(0, steps)
    assert "step 3 to everyone" in failure.problem
