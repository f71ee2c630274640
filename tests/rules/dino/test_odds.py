from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dino.odds import dino_odds
from rules.dino.request import DinoRequest
from tests.support.checks import ready_check


def ready(situation=None, **typed):
    return ready_check(DinoRequest, situation, **{"skill": "Climb"} | typed)


@given(st.integers(-5, 15), st.integers(0, 35), st.integers(1, 12))
def test_odds_agree_with_judging_every_face(modifier, difficulty, mishap):
    check = ready(modifier=modifier, difficulty=difficulty, mishap=mishap)
    success, challenged, mishaps = dino_odds(check).sections.values()
    for challenges, chance in enumerate([success["Roll"], *challenged.values()]):
        results = [replace(check, other_challenges=challenges).judge((f,)) for f in range(1, 21)]
        assert chance == Fraction(sum(result.succeeded for result in results), 20)
        assert list(mishaps.values())[challenges] == Fraction(sum(r.mishap for r in results), 20)
    for taken in ("5", "10", "20"):
        assert success[f"Take {taken}"] == replace(check, take=taken).judge(()).succeeded


@pytest.mark.parametrize(("modifier", "chance"), [(9, Fraction(3, 4)), (10, 1)])
def test_the_odds_are_certain_once_5_is_enough(modifier, chance):
    assert dino_odds(ready(modifier=modifier, difficulty=15)).chance == chance


def test_taking_20_is_sure_to_bring_the_mishap():
    assert dino_odds(ready(difficulty=15, mishap=5)).sections["Mishap"]["Take 20"] == 1
