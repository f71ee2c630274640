"""Exact chances for symbol dice, without listing the throws.

Only a symbol's first few appearances can change a grade. So the ways in which one face can
fall have a short exponential generating function: a term x^c/c! for each count below its cap,
and e^x minus those terms for "the cap or more". Multiplying the five faces other than Wyld
gives terms x^k e^(jx), each with a score, and m dice fall in a term's way m!/(m-k)! * j^(m-k)
times. Wyld is handled apart, because exploding makes the number of dice depend on it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, factorial, perm

from rules.result import Outcome
from rules.symbols import Symbol

OTHERS = tuple(symbol for symbol in Symbol if symbol is not Symbol.WYLD)

Ladder = list[int | None]
"""The score when a face falls 0, 1, 2… times; the last stands for any more. `None` fails."""


def grade_chances(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int = 0
) -> dict[Outcome, Fraction]:
    """The chance of each grade, with `held` in hand, `dice` to roll and an explode `pool`."""
    wanted, have = Counter(need), Counter(held)
    matched = {s: _matched(wanted[s], have[s]) for s in Symbol}
    half_matched = _chance(matched, _half(need), dice, pool)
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
    missing = Counter(need) - Counter(held)
    return _chance({s: [*[None] * missing[s], 0] for s in Symbol}, 0, dice, pool)


def critical_chance(
    need: Sequence[Symbol], held: Sequence[Symbol], dice: int, pool: int = 0
) -> Fraction:
    wanted, have = Counter(need), Counter(held)
    return _chance({s: _doubled(wanted[s], have[s]) for s in Symbol}, _half(need), dice, pool)


def _half(need: Sequence[Symbol]) -> int:
    return (len(need) + 1) // 2


def _matched(need: int, have: int) -> Ladder:
    return list(range(min(have, need), need + 1))


def _doubled(need: int, have: int) -> Ladder:
    counts = range(min(have, 2 * need), 2 * need + 1)
    return [count - need if count >= need else None for count in counts]


def _chance(ladders: dict[Symbol, Ladder], goal: int, dice: int, pool: int) -> Fraction:
    """The chance that no face fails and that the scores add up to `goal` or more."""
    wyld = ladders[Symbol.WYLD]
    terms, scale = _multiply([ladders[symbol] for symbol in OTHERS], goal)
    # Wyld's score decides how much the other faces must add, so group the throws by it.
    weights: dict[int, Counter[int]] = defaultdict(Counter)
    for wylds, others, weight in _wyld_splits(dice, pool):
        if (score := wyld[min(wylds, len(wyld) - 1)]) is not None:
            weights[max(0, goal - score)][others] += weight
    ways = 0
    for shortfall, by_others in weights.items():
        enough: dict[tuple[int, int], int] = defaultdict(int)
        for (score, j, k), coefficient in terms.items():
            if score >= shortfall:
                enough[j, k] += coefficient
        for m, weight in by_others.items():
            ways += weight * sum(
                c * perm(m, k) * j ** (m - k) for (j, k), c in enough.items() if c and k <= m
            )
    return Fraction(ways, scale * len(Symbol) ** (dice + pool))


def _multiply(ladders: list[Ladder], goal: int) -> tuple[dict[tuple[int, int, int], int], int]:
    """The product's coefficients by (score, j, k), kept whole by the scale returned with them."""
    terms, scale = {(0, 0, 0): 1}, 1
    for *below, top in sorted(ladders, key=len):
        assert top is not None
        unit = factorial(max(0, len(below) - 1))
        factors = [(top, 1, 0, unit)]
        for count, score in enumerate(below):
            factors.append((top, 0, count, -unit // factorial(count)))
            if score is not None:
                factors.append((score, 0, count, unit // factorial(count)))
        product: dict[tuple[int, int, int], int] = defaultdict(int)
        for (score, j, k), coefficient in terms.items():
            for gain, dj, dk, factor in factors:
                total = score + gain
                product[total if total < goal else goal, j + dj, k + dk] += coefficient * factor
        terms, scale = {term: c for term, c in product.items() if c}, scale * unit
    return terms, scale


def _wyld_splits(dice: int, pool: int) -> Iterator[tuple[int, int, int]]:
    """Each (Wylds, other dice, weight), where a throw's chance is its weight ÷ 6^(dice + pool)."""
    if not dice:
        yield 0, 0, len(Symbol) ** pool
        return
    for wylds in range(dice + pool + 1):
        if wylds <= pool:
            # Every Wyld was replaced, so the throw ends on its last die that is not one.
            yield wylds, dice, comb(wylds + dice - 1, wylds) * len(Symbol) ** (pool - wylds)
        else:
            yield wylds, dice + pool - wylds, comb(dice + pool, wylds)
