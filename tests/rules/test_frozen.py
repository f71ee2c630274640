import dataclasses

import pytest

from rules.frozen import replace
from rules.rise.check import RiseCheck


def test_it_copies_as_the_standard_one_does():
    check = RiseCheck(skill="Climb", difficulty=10)
    assert replace(check, bonus=2) == dataclasses.replace(check, bonus=2) != check


def test_a_field_that_does_not_exist_is_refused():
    with pytest.raises(TypeError, match="bonsu"):
        replace(RiseCheck(), bonsu=2)
