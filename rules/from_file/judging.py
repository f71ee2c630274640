"""From dice to an outcome, and the exact chance of each outcome. Both use `outcome_of`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.from_file.format import Mechanics, Roll, Showing, Special

MAX_POOL = 30
_DICE_OF_AN_EMPTY_POOL = {None: 0, "one die": 1, "lower of two": 2}


class Fall(NamedTuple):
    """All that matters about how some dice fell."""

    natural: int
    """Their sum, or a pool's highest die or count of hits."""
    showing: frozenset[Showing] = frozenset()
    """The `showing` tests that they pass."""


class Terms(NamedTuple):
    """What a roll is judged by, besides its dice."""

    number: int
    """The character's number, with every bonus and after any scaling."""
    difficulty: int = 0
    is_an_attack: bool = False


def dice_to_roll(roll: Roll, number: int) -> int:
    """Return how many dice a character with this number rolls, before any advantage."""
    if roll.number != "pool":
        return roll.throw.count
    return number if number > 0 else _DICE_OF_AN_EMPTY_POOL[roll.empty]


def fall_of(game: Mechanics, values: Sequence[int], number: int) -> Fall:
    """Read the values of some dice. An empty pool goes by its lower die, and shows no faces."""
    is_empty = game.roll.number == "pool" and number <= 0
    natural = 0
    for value in sorted(values)[:1] if is_empty else values:
        natural = _with_die(game.roll, natural, value)
    passed = [test for test in _showing_tests(game) if values.count(test.face) >= test.dice]
    return Fall(natural, frozenset(() if is_empty else passed))


def _with_die(roll: Roll, natural: int, value: int) -> int:
    """Return what some dice come to with one more."""
    if roll.number != "pool":
        return natural + value
    return max(natural, value) if roll.read == "highest" else natural + (value in roll.hits)


def _showing_tests(game: Mechanics) -> tuple[Showing, ...]:
    return tuple(special.showing for special in game.specials if special.showing)


def result_of(roll: Roll, fall: Fall, number: int) -> int:
    """Return a roll's result, which includes the character's number only where that adds."""
    return fall.natural + number if roll.number == "adds" else fall.natural


def margin_of(roll: Roll, fall: Fall, terms: Terms) -> int:
    """Return how far a roll is above its difficulty, or under its number."""
    if roll.number == "under":
        return terms.number - fall.natural
    return result_of(roll, fall, terms.number) - terms.difficulty


def outcome_of(game: Mechanics, fall: Fall, terms: Terms) -> int:
    """Return the place in `outcomes` that a roll gets. The best is 0."""
    place = place_by_threshold(game, fall, terms)
    special = special_for(game, fall, terms)
    if special is None:
        return place
    if special.becomes:
        return [band.name for band in game.outcomes].index(special.becomes)
    return max(0, min(place - special.shift, len(game.outcomes) - 1))


def place_by_threshold(game: Mechanics, fall: Fall, terms: Terms) -> int:
    """Return the first outcome whose threshold a roll meets, or else the one after the last."""
    margin = margin_of(game.roll, fall, terms)
    otherwise = 0
    for place, band in enumerate(game.outcomes):
        if band.margin is not None and margin >= band.margin:
            return place
        if band.share is not None and fall.natural <= game.roll.part_of(terms.number, band.share):
            return place
        if band.has_a_threshold:
            otherwise = place + 1
    return otherwise


def special_for(game: Mechanics, fall: Fall, terms: Terms) -> Special | None:
    """Return the first special whose tests a roll passes. The difficulty has no part in that."""
    return next((one for one in game.specials if fits(one, fall, terms)), None)


def fits(special: Special, fall: Fall, terms: Terms) -> bool:
    """Say whether a roll passes every test of a special."""
    if special.natural and not special.natural[0] <= fall.natural <= special.natural[1]:
        return False
    if special.showing and special.showing not in fall.showing:
        return False
    if special.number_at_most is not None and terms.number > special.number_at_most:
        return False
    return special.on is None or terms.is_an_attack


# The odds


def chances(game: Mechanics, terms: Terms, edge: int = 0) -> list[Fraction]:
    """Return each outcome's chance. An `edge` of 1 is advantage, and of −1 disadvantage."""
    ways = [0] * len(game.outcomes)
    for fall, count in every_fall(game, terms.number).items():
        ways[outcome_of(game, fall, terms)] += count
    once = [Fraction(count, sum(ways)) for count in ways]
    if not edge:
        return once
    # Of two rolls, one is kept if the other is as bad or worse. Disadvantage turns that round.
    beaten = [sum(once[at + 1 :] if edge > 0 else once[:at]) for at in range(len(once))]
    return [own * own + 2 * own * other for own, other in zip(once, beaten, strict=True)]


def every_fall(game: Mechanics, number: int) -> Mapping[Fall, int]:
    """Return each fall that a character with this number can get, with its count of ways."""
    if game.roll.number == "pool" and number <= 0:
        rolls: Iterable[list[int]] = [[]]
        for _ in range(dice_to_roll(game.roll, number)):
            rolls = [[*others, value] for others in rolls for value in game.roll.throw.values]
        return Counter(fall_of(game, values, number) for values in rolls)
    return _falls(game.roll, _showing_tests(game), dice_to_roll(game.roll, number))


@lru_cache(maxsize=256)
def _falls(roll: Roll, tests: tuple[Showing, ...], dice: int) -> Mapping[Fall, int]:
    """Count the ways that some dice have of making each fall."""
    faces = tuple(dict.fromkeys(test.face for test in tests))
    most = max((test.dice for test in tests), default=0)
    falls: Counter[Fall] = Counter()
    for (natural, shown), count in _ways(roll, faces, most, dice).items():
        passed = frozenset(test for test in tests if shown[faces.index(test.face)] >= test.dice)
        falls[Fall(natural, passed)] += count
    return falls


@lru_cache(maxsize=256)
def _ways(
    roll: Roll, faces: tuple[int, ...], most: int, dice: int
) -> Mapping[tuple[int, tuple[int, ...]], int]:
    """Count how some dice can fall, by adding one die to each way that the others can.

    A key is what the dice come to, and how many show each of `faces`, counted up to `most`.
    """
    if not dice:
        return {(0, (0,) * len(faces)): 1}
    ways: Counter[tuple[int, tuple[int, ...]]] = Counter()
    values = roll.throw.values
    for (natural, shown), count in _ways(roll, faces, most, dice - 1).items():
        for value in values:
            now = shown
            if value in faces:
                pairs = zip(faces, shown, strict=True)
                now = tuple(min(times + (face == value), most) for face, times in pairs)
            ways[_with_die(roll, natural, value), now] += count
    return ways
