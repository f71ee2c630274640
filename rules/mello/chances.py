"""Exact chances for symbol dice, without listing the throws.

Only a symbol's first few appearances can change a grade. So the ways in which one face can
fall have a short exponential generating function: a term x^c/c! for each count below its cap,
and e^x minus those terms for "the cap or more". Multiplying the five faces other than Wyld
gives terms x^k e^(jx), each with a score, and m dice fall in a term's way m!/(m-k)! * j^(m-k)
times. Wyld is handled apart, because exploding makes the number of dice depend on it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import comb, factorial, perm

from rules.base.result import Outcome
from rules.base.symbols import Symbol

OTHERS = tuple(symbol for symbol in Symbol if symbol is not Symbol.WYLD)

Ladder = list[int | None]
"""The score when a face falls 0, 1, 2… times; the last stands for any more. `None` fails."""

_Split = tuple[int, int, int]
"""One way for a throw to fall: its Wylds, its other dice, and its weight."""

_Terms = dict[tuple[int, int, int], int]
"""The coefficient of each term x^k e^(jx), by its (score, j, k)."""


def grade_chances(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int = 0
) -> dict[Outcome, Fraction]:
    """Return each grade's chance, with `held` in hand, `dice` to roll and an explode `pool`."""
    half_matched = _half_matched_chance(need, held, dice, pool)
    passes = pass_chance(need, held, dice, pool)
    critical = critical_chance(need, held, dice, pool)
    return {
        Outcome.CRITICAL_SUCCESS: critical,
        Outcome.SUCCESS: passes - critical,
        Outcome.FAILURE: half_matched - passes,
        Outcome.CRITICAL_FAILURE: 1 - half_matched,
    }


def pass_chance(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int = 0
) -> Fraction:
    """Return the chance of matching every symbol in `need`, critically or not."""
    ladders = _ladders(_pass_ladder, need, held)
    return _chance(ladders, 0, dice, pool)


def party_pass_chance(
    need: Sequence[Symbol], held: Sequence[Symbol], rollers: Sequence[tuple[int, int]]
) -> Fraction:
    """Return the chance of a pass when each of `rollers` throws its own (dice, explode pool)."""
    ladders = _ladders(_pass_ladder, need, held)
    most_wylds = len(ladders[Symbol.WYLD]) - 1
    plain_dice = sum(dice for dice, pool in rollers if not pool)
    exploding = [(dice, pool) for dice, pool in rollers if pool]
    weights = Counter({(0, 0): 1})
    for dice, pool in (*exploding, (plain_dice, 0)):
        weights = _with_throw(weights, list(_wyld_splits(dice, pool)), most_wylds)
    splits = [(wylds, other_dice, weight) for (wylds, other_dice), weight in weights.items()]
    return _chance_of_splits(ladders, 0, splits, sum(map(sum, rollers)))


def _with_throw(
    weights: Counter[tuple[int, int]], splits: Sequence[_Split], most_wylds: int
) -> Counter[tuple[int, int]]:
    """Add one throw to the weights of each (Wylds, other dice). Spare Wylds are not counted."""
    combined: Counter[tuple[int, int]] = Counter()
    for (wylds, other_dice), weight in weights.items():
        for more_wylds, more_dice, more_weight in splits:
            counted_wylds = min(wylds + more_wylds, most_wylds)
            combined[counted_wylds, other_dice + more_dice] += weight * more_weight
    return combined


def critical_chance(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int = 0
) -> Fraction:
    """Return the chance of matching every symbol in `need`, and at least half of them twice."""
    ladders = _ladders(_matched_twice_ladder, need, held)
    return _chance(ladders, _half_rounded_up(need), dice, pool)


def _half_matched_chance(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int
) -> Fraction:
    """Return the chance of matching at least half of the symbols in `need`."""
    ladders = _ladders(_matched_ladder, need, held)
    return _chance(ladders, _half_rounded_up(need), dice, pool)


def _half_rounded_up(need: Sequence[Symbol]) -> int:
    return (len(need) + 1) // 2


def _ladders(
    make_ladder: Callable[[int, int], Ladder], need: Sequence[Symbol], held: Sequence[Symbol]
) -> dict[Symbol, Ladder]:
    """Make each face's ladder, from how many of it are needed and how many are held."""
    return {symbol: make_ladder(need.count(symbol), held.count(symbol)) for symbol in Symbol}


def _pass_ladder(needed: int, held: int) -> Ladder:
    """Fail until the face's missing symbols have fallen, and score nothing."""
    missing = max(0, needed - held)
    ladder: Ladder = [None] * missing
    ladder.append(0)
    return ladder


def _matched_ladder(needed: int, held: int) -> Ladder:
    """Score one for each of the face's slots that is matched, and never fail."""
    already_matched = min(held, needed)
    return list(range(already_matched, needed + 1))


def _matched_twice_ladder(needed: int, held: int) -> Ladder:
    """Fail until all of the face's slots are matched, then score one for each matched again."""
    most_that_count = 2 * needed
    ladder: Ladder = []
    for count in range(min(held, most_that_count), most_that_count + 1):
        if count < needed:
            ladder.append(None)
        else:
            ladder.append(count - needed)
    return ladder


def _chance(ladders: dict[Symbol, Ladder], goal: int, dice: int, pool: int) -> Fraction:
    """Return the chance that no face fails and that the scores add up to `goal` or more."""
    return _chance_of_splits(ladders, goal, _wyld_splits(dice, pool), dice + pool)


def _chance_of_splits(
    ladders: dict[Symbol, Ladder], goal: int, splits: Iterable[_Split], most_dice: int
) -> Fraction:
    """Return the same for throws that fall as `splits` say, with weights out of 6^`most_dice`."""
    other_ladders = [ladders[symbol] for symbol in OTHERS]
    terms, scale = _multiply(other_ladders, goal)
    throws = _throws_by_shortfall(ladders[Symbol.WYLD], goal, splits)
    ways = 0
    for shortfall, weight_by_other_dice in throws.items():
        enough = _terms_scoring_at_least(shortfall, terms)
        for other_dice, weight in weight_by_other_dice.items():
            ways += weight * _ways_to_fall(other_dice, enough)
    all_ways = len(Symbol) ** most_dice
    return Fraction(ways, scale * all_ways)


def _throws_by_shortfall(
    wyld: Ladder, goal: int, splits: Iterable[_Split]
) -> dict[int, Counter[int]]:
    """Weigh the throws by the score still to find, and then by the dice that are not Wyld.

    Wyld's score decides how much the other faces must add, so the throws are grouped by it.
    """
    throws: dict[int, Counter[int]] = defaultdict(Counter)
    top_rung = len(wyld) - 1
    for wylds, other_dice, weight in splits:
        score = wyld[min(wylds, top_rung)]
        if score is not None:
            shortfall = max(0, goal - score)
            throws[shortfall][other_dice] += weight
    return throws


def _terms_scoring_at_least(least: int, terms: _Terms) -> dict[tuple[int, int], int]:
    """Add up the coefficients of the terms that score enough, by (j, k)."""
    coefficients: dict[tuple[int, int], int] = defaultdict(int)
    for (score, j, k), coefficient in terms.items():
        if score >= least:
            coefficients[j, k] += coefficient
    return coefficients


def _ways_to_fall(dice: int, coefficients: dict[tuple[int, int], int]) -> int:
    """Count the ways in which `dice` dice, none of them Wyld, fall as these terms describe."""
    ways = 0
    for (j, k), coefficient in coefficients.items():
        if coefficient != 0 and k <= dice:
            ways += coefficient * perm(dice, k) * j ** (dice - k)
    return ways


def _multiply(ladders: list[Ladder], goal: int) -> tuple[_Terms, int]:
    """Multiply the faces' generating functions. Return the terms, and the scale of them.

    Every coefficient is that scale times too large, which keeps it a whole number.
    """
    terms: _Terms = {(0, 0, 0): 1}
    scale = 1
    for ladder in sorted(ladders, key=len):
        face_terms, face_scale = _generating_function(ladder)
        terms = _product(terms, face_terms, goal)
        scale *= face_scale
    return terms, scale


def _generating_function(ladder: Ladder) -> tuple[_Terms, int]:
    """Return one face's terms, and the scale that keeps their coefficients whole."""
    cap = len(ladder) - 1
    top_score = ladder[cap]
    assert top_score is not None
    scale = factorial(max(0, cap - 1))
    terms: _Terms = defaultdict(int)
    # e^x gives every count the top score. Each count below the cap is then moved to its own.
    terms[top_score, 1, 0] = scale
    for count, score in enumerate(ladder[:cap]):
        coefficient = scale // factorial(count)
        terms[top_score, 0, count] -= coefficient
        if score is not None:
            terms[score, 0, count] += coefficient
    return terms, scale


def _product(left: _Terms, right: _Terms, goal: int) -> _Terms:
    """Multiply two sums of terms. Scores past `goal` count as `goal`, which keeps the terms few."""
    product: _Terms = defaultdict(int)
    for (right_score, right_j, right_k), right_coefficient in right.items():
        for (left_score, left_j, left_k), left_coefficient in left.items():
            score = left_score + right_score
            if score > goal:  # quicker than min(), in the innermost loop
                score = goal
            term = (score, left_j + right_j, left_k + right_k)
            product[term] += left_coefficient * right_coefficient
    return {term: coefficient for term, coefficient in product.items() if coefficient != 0}


def _wyld_splits(dice: int, pool: int) -> Iterator[_Split]:
    """Yield each (Wylds, other dice, weight). A throw's chance is its weight ÷ 6^(dice + pool)."""
    faces = len(Symbol)
    if dice == 0:
        yield 0, 0, faces**pool
        return
    most_dice = dice + pool
    for wylds in range(most_dice + 1):
        if wylds <= pool:
            # Every Wyld was replaced, so the throw ends on its last die that is not one.
            orders = comb(wylds + dice - 1, wylds)
            unrolled = pool - wylds
            yield wylds, dice, orders * faces**unrolled
        else:
            # The pool ran out, so every die was rolled.
            yield wylds, most_dice - wylds, comb(most_dice, wylds)
