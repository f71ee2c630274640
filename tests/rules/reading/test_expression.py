"""The notation of `/roll`: what is rolled, what is a purpose, and what is refused."""

import random

import pytest

from rules.base.result import Outcome
from rules.errors import Refusal
from rules.reading.expression.rolling import roll_expression
from rules.reading.lines import corrections
from rules.reading.lines.dice import expression_of
from rules.reading.lines.matching import Known
from tests.support.depth import tries
from tests.support.dice import ScriptedDice
from tests.support.lines import dice_reading, unknown_in


def parse_expression(typed):
    reading = dice_reading(typed)
    if not reading.is_whole:
        raise Refusal(f"not understood: {unknown_in(reading)}")
    return expression_of(reading.options)


def rolled(typed, *faces):
    return roll_expression(parse_expression(typed), ScriptedDice(*faces))


def refusal(typed):
    with pytest.raises(Refusal) as raised:
        roll_expression(parse_expression(typed), ScriptedDice(seed=1))
    return raised.value


@pytest.mark.parametrize(
    ("typed", "faces", "total", "text"),
    [
        ("3d3 - 10", [1, 2, 3], -4, "3d3-10"),
        ("1D20−2", [10], 8, "1d20-2"),
        ("d%", [100], 100, "d%"),
        ("２ｄ６", [1, 2], 3, "2d6"),
        ("2W6+1Д4+к8", [1, 2, 3, 4], 10, "2d6+1d4+d8"),
        ("1d10!", [10, 10, 3], 23, "1d10!"),
        ("2d6!dl1", [6, 2, 4], 10, "2d6!dl1"),
        ("4d6kh3", [1, 5, 3, 6], 14, "4d6kh3"),
        ("4d6 k 3 + 1", [1, 5, 3, 6], 15, "4d6kh3+1"),
        ("4d6 keep 3 lowest", [1, 5, 3, 6], 9, "4d6kl3"),
        ("4d6 keep the best two", [1, 5, 3, 6], 11, "4d6kh2"),
        ("4d6 drop lowest", [1, 5, 3, 6], 14, "4d6dl1"),
        ("4d6 drop 2", [1, 5, 3, 6], 11, "4d6dl2"),
        ("4d6dh", [1, 5, 3, 6], 9, "4d6dh1"),
        ("d20adv+5", [3, 17], 22, "2d20kh1+5"),
        ("d20adv+d4", [3, 17, 2], 19, "2d20kh1+d4"),
        ("(d20 adv)*2", [3, 17], 34, "(2d20kh1)*2"),
        ("adv(d20) + 2", [3, 17], 19, "(2d20kh1)+2"),
        ("adv 5+d20", [3, 17], 22, "5+2d20kh1"),
        ("d20+5dv15adv", [3, 17], 22, "2d20kh1+5 vs 15"),
        ("dF adv", [1, 3], 1, "2dFkh1"),
        ("1d8 + 2 d6", [1, 2, 3], 6, "1d8+2d6"),
        ("dis d20", [3, 17], 3, "2d20kl1"),
        ("1d6 adv", [2, 5], 5, "2d6kh1"),
        ("1d4+1d20 with disadvantage", [2, 17, 3], 5, "1d4+2d20kl1"),
        ("2d4kh1+1d20 adv", [1, 2, 3, 17], 19, "2d4kh1+2d20kh1"),
        ("1d20 vs 15 adv", [3, 17], 17, "2d20kh1 vs 15"),
        ("1+2d6*2", [3, 4], 15, "1+2d6*2"),
        ("(1 + 2d6) × 2", [3, 4], 16, "(1+2d6)*2"),
        ("2d6/2*2", [3, 4], 6, "2d6/2*2"),
        ("(1d6-8)/2", [1], -4, "(1d6-8)/2"),
        ("1d6 - -1", [4], 5, "1d6--1"),
        ("1d20 ➕️ 5", [10], 15, "1d20+5"),
        ("1d8 [Cold iron] + 3[Str]", [5], 8, "1d8[Cold iron]+3[Str]"),
        ("1d20 vs DR 15", [3], 3, "1d20 vs 15"),
        ("1d20 vs: +15", [3], 3, "1d20 vs 15"),
        ("2 # 1d6+1", [3, 4], 9, "2#1d6+1"),
        ("1d20+5 dc 15", [3], 8, "1d20+5 vs 15"),
        ("1d20 AC=15", [3], 3, "1d20 vs 15"),
        ("2d6+1 v9", [3, 4], 8, "2d6+1 vs 9"),
        ("1d20 against 15", [3], 3, "1d20 vs 15"),
        ("4d6d1", [1, 3, 4, 5], 12, "4d6dl1"),
        ("2d6r1", [1, 5, 1, 4], 9, "2d6r1"),
        ("2d6 ro<3+4", [1, 5, 2], 11, "2d6ro<3+4"),
        ("2d6r<=2", [2, 3, 6], 9, "2d6r<=2"),
        ("4d6r1kh3", [1, 2, 3, 4, 6], 13, "4d6r1kh3"),
        ("1d20mi10+3", [2], 13, "1d20mi10+3"),
        ("1d20mi10", [11], 11, "1d20mi10"),
        ("6d10t8", [1, 3, 8, 9, 7, 2], 2, "6d10t8"),
        ("2d10!t8", [10, 3, 8], 2, "2d10!t8"),
        ("4df+2", [1, 2, 3, 3], 3, "4dF+2"),
        ("2d6 plus 3", [1, 2], 6, "2d6+3"),
        ("1d20 más 2", [1], 3, "1d20+2"),
        ("1d20 (+2)", [1], 3, "1d20+2"),
    ],
)
def test_notation(typed, faces, total, text):
    expression = parse_expression(typed)
    result = rolled(typed, *faces)
    assert (result.dice, result.total) == (tuple(faces), total)
    assert (expression.text, expression.purpose) == (text, None)
    assert rolled(text, *faces) == result


@pytest.mark.parametrize(
    "words",
    [
        *("Perception", "damage", "fire damage", "(stealth)", "disarm", "two-handed axe"),
        *("take the high road", "low kick", "round up the cattle"),
        *("Straße", "ダメージ", "at <@123>", "<:fire:123>"),
    ],
)
def test_ordinary_words_are_the_purpose(words):
    expression = parse_expression(f"1d20+5 {words}")
    assert (expression.text, expression.purpose) == ("1d20+5", words)


@pytest.mark.parametrize("marker", [" ! ", " !", " # ", "#", " - ", " — ", ", ", ": "])
def test_a_marker_sets_the_purpose_apart(marker):
    expression = parse_expression(f"2d6{marker}Fire")
    assert (expression.text, expression.purpose) == ("2d6", "Fire")


@pytest.mark.parametrize(
    ("typed", "text", "purpose"),
    [
        ("1d20 stealth -2", "1d20-2", "stealth"),
        ("1d20 # stealth − 2", "1d20-2", "stealth"),
        ("1d20 stealth, adv", "2d20kh1", "stealth"),
        ("2d6 fire + 1d4 cold", "2d6+1d4[cold]", "fire"),
        ("1d20 stealth vs 15", "1d20 vs 15", "stealth"),
        ('1d20 "room 2-3 adv"', "1d20", "room 2-3 adv"),
        ("1d20 for the secret door", "1d20", "the secret door"),
        ('"room adv" 1d20', "1d20", "room adv"),
        ("8d6 # Fireball DC 15", "8d6", "Fireball DC 15"),
        ("1d20+5 dc 15 adv stealth", "2d20kh1+5 vs 15", "stealth"),
        ("2d6 fire + 1d4 [cold]", "2d6+1d4[cold]", "fire"),
    ],
)
def test_a_rule_may_come_after_other_words(typed, text, purpose):
    expression = parse_expression(typed)
    assert (expression.text, expression.purpose) == (text, purpose)


@pytest.mark.parametrize(
    "typed",
    [
        *("2d20+5 kh1", "2d6 reroll ones", "5d10 t7f1", "3d10 f1t7", "5d10 >= 7", "1d10 e10"),
        *("5d6 km3", "2d6 rg6", "2d6 !", "1d20 x3", "8d6 halved", "1d20 - 5ft", "1d6+1.5", "1d6²"),
        *("1d20 -dex", "1d20 (+dex)", "1d20+str", "1d20 [adv]", "2d20 adv", "2d20kh1 dis"),
        *("1d20+1d20 adv", "1d20 adv dis", "2d20 take higher", "2d20 best", "4d6 - L"),
        *("5d10 hits on 7+", "2d6 · 2", "2d6 х2", "8d6/2 rounded up", "2d6 less 1", "2d6 [r1]"),
        *("1d20[+1d4]", "4d6 drop lowest 3 times", "4d6 drop lowest two times", "1d20 negative 2"),
        *("6 4d6", "2(1d6+1)", "1d20 -b 2", "1d20 --adv", "1d20 2nd attack", "1d20 take 10"),
        *("1d6r<7", "1d6r<1", "4dFr1", "2d6r1r2", "1d20 ability=str", "2d6 target 2"),
        *("8d6 fireball dc 15", "1d8+3 slashing dr 5", "d20 adv+str", "d20+5 d8+3", "d20+5 ea"),
        *("d20adv5", "d100 vs 60 *2"),
    ],
)
def test_what_may_be_a_rule_is_never_rolled_as_a_purpose_unasked(typed):
    assert refusal(typed).reason


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("1d20 4", [("1d20", "4"), ("1d20+4", None), ("1d20 vs 4", None)]),
        ("3d6 drop 2 floors", [("3d6dl2", "floors")]),
        ("1d20 stealth adv", [("1d20", "stealth adv"), ("2d20kh1", "stealth")]),
        ("4d6 without lowest", [("4d6", "without lowest")]),
    ],
)
def test_what_may_be_a_rule_or_a_purpose_is_asked_about(typed, meanings):
    reading = dice_reading(typed)
    lines = [one.line for one in corrections.corrections_for(reading, Known())]
    answers = map(parse_expression, [corrections.with_unknown_words_as_purpose(reading), *lines])
    assert not reading.is_whole and [(one.text, one.purpose) for one in answers] == meanings


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, "can't read") for typed in ("", "20", "fire", "2d6+", "(2d6", "2d6)", "--d6")),
        ("1001d6", "1,000"),
        ("600d6+600d6", "1,000"),
        ("600d6*(600d6)", "1,000"),
        ("11#100d6", "1,000"),
        ("999d6+1d20 adv", "1,000"),
        ("1000d2!", "exploded"),
        ("20#40d2!", "exploded"),
        ("21#d6", "repeats"),
        ("0#d6", "repeats"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("(" * 99 + "d6" + ")" * 99, "10 deep"),
        ("d6*999*999*999*999", "1,000,000,000"),
        ("d6/(d1-1)", "zero"),
        ("d6+1000", "999"),
        ("d6 vs 1000", "999"),
        ("d10001", "10,000"),
        ("0d6", "from 1"),
        ("2d6kh3", "kept"),
        ("2d6dl2", "dropped"),
        ("1d6dl", "none"),
        ("d1!", "for ever"),
        ("d6 " + "a" * 200, "200"),
        ("adv4 " * 1200, "200"),
    ],
)
def test_unclear_or_oversized_dice_are_refused(typed, reason):
    assert reason in refusal(typed).reason


@pytest.mark.parametrize("label", ["stealth -2", "+1 sword", "plus 3", "stealth adv", "reroll 1"])
def test_a_label_that_holds_a_rule_says_that_it_changes_nothing(label):
    result = rolled(f"1d20 [{label}]", 10)
    assert result.total == 10
    assert result.notes == (f"“{label}” is only a label, and changes nothing.",)
    assert rolled("1d20 [stealth]", 10).notes == ()


def test_meeting_the_target_succeeds():
    assert rolled("1d20+5 vs DC 15", 10).outcome is Outcome.SUCCESS
    assert rolled("1d20+5 vs. 15", 9).outcome is Outcome.FAILURE
    repeats = rolled("2#1d20 vs 10", 9, 10).repeats
    assert [repeat.verdict.outcome for repeat in repeats] == [Outcome.FAILURE, Outcome.SUCCESS]


def made_up_dice(chance, faces):
    """Return a group of dice as text, and its value. Its faces are added to `faces`."""
    count = chance.randint(2, 4)
    sides = chance.choice((4, 6, 20))
    explodes = chance.random() < 0.3
    fallen = []
    for _ in range(count):
        fallen.append(chance.randint(1, sides))
        while explodes and fallen[-1] == sides:
            fallen.append(chance.randint(1, sides))
    faces += fallen
    rising = sorted(fallen)
    n = chance.randint(1, count - 1)
    selections = {
        "": rising,
        f"k{n}": rising[-n:],
        f" kl{n}": rising[:n],
        f"dl{n}": rising[n:],
        f" drop highest {n}": rising[:-n],
    }
    selection = chance.choice(list(selections))
    text = f"{count}{chance.choice('dDwк')}{sides}{'!' * explodes}{selection}"
    return text + chance.choice(("", "[fire]")), sum(selections[selection])


def made_up_sum(chance, faces, depth=0):
    """Return a roll as text, and the same arithmetic in Python with each group's value put in."""
    text = python = ""
    for place in range(chance.randint(1, 3)):
        operator = chance.choice("+-*/") if place else ""
        sign = chance.choice(("", "", "-"))
        if depth < 2 and chance.random() < 0.25:
            inner_text, inner_python = made_up_sum(chance, faces, depth + 1)
            term, value = f"({inner_text})", f"({inner_python})"
        elif place == 0 or chance.random() < 0.5:
            term, value = made_up_dice(chance, faces)
        else:
            term = value = chance.randint(0, 9)
        space = chance.choice(("", " "))
        text += f"{space}{operator}{space}{sign}{term}"
        python += f"{operator.replace('/', '//')}{sign}{value}"
    return text, python


@pytest.mark.parametrize("seed", range(tries(4)))
def test_generated_rolls_agree_with_pythons_arithmetic(seed):
    chance = random.Random(seed)
    for _ in range(150):
        faces = []
        text, python = made_up_sum(chance, faces)
        if len(text) > 200:
            continue
        try:
            total = eval(python)
        except ZeroDivisionError:
            with pytest.raises(Refusal, match="zero"):
                rolled(text, *faces)
            continue
        result = rolled(text, *faces)
        assert (result.dice, result.total) == (tuple(faces), total), text


SCRAPS = [
    *"0123456789   +-*/()[]#!%.,:dkwкx²İßー➕🎲\ufe0f",
    *("2d6", "1d20", " adv", " dis", " vs ", "kh", "dl", " keep ", " drop ", "lowest", "two"),
    *(" fire", " plus ", "[a]", "<@1>", "999"),
]


@pytest.mark.parametrize("seed", range(tries(4)))
def test_generated_text_gives_a_value_or_a_refusal(seed):
    chance = random.Random(seed)
    for _ in range(1000):
        start = chance.choice(("", "1d20", "4d6 "))
        text = start + "".join(chance.choices(SCRAPS, k=chance.randint(0, 7)))
        try:
            expression = parse_expression(text)
            result = roll_expression(expression, ScriptedDice(seed=1))
        except Refusal:
            continue
        assert 0 < len(result.dice) <= 1000, text
        assert sum(throw.count for throw in result.throws) == len(result.dice), text
