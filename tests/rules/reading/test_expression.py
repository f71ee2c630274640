"""The notation of `/roll`: what is rolled, what is a purpose, and what is refused."""

import random

import pytest

from rules.base.result import Outcome
from rules.errors import Refusal
from rules.reading.expression import parse_expression, roll_expression
from tests.support.dice import ScriptedDice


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
        *("Perception", "damage to goblin 2", "2nd attack", "(stealth)", "disarm", "keep watch"),
        *("drop kick", "vs goblin", "half on save", "two-handed axe", "exploding barrel", "#3"),
        *("take the high road", "low kick", "round up the cattle", "against 3 goblins"),
        *("Straße", "ダメージ", "リーダー2", "at <@123> 2", "<:fire:123>", "fireball DC 15"),
    ],
)
def test_ordinary_words_are_the_purpose(words):
    expression = parse_expression(f"1d20+5 {words}")
    assert (expression.text, expression.purpose) == ("1d20+5", words)


@pytest.mark.parametrize("marker", [" ! ", " !", " # ", "#", " - ", " — ", ", ", ": "])
def test_a_marker_sets_the_purpose_apart(marker):
    expression = parse_expression(f"2d6{marker}Fire")
    assert (expression.text, expression.purpose) == ("2d6", "Fire")


@pytest.mark.parametrize("words", ["with disadvantage", "Dis", "stealth at disadvantage"])
def test_advantage_that_the_dice_already_have_is_only_a_purpose(words):
    expression = parse_expression(f"2d20kl1 {words}")
    assert (expression.text, expression.purpose) == ("2d20kl1", words)


@pytest.mark.parametrize(
    ("typed", "piece", "spelling"),
    [
        ("1d20 stealth -2", "-2", "1d20-2 stealth"),
        ("1d20 # stealth − 2", "− 2", "1d20-2 stealth"),
        ("1d20 (+2)", "+2", "1d20+2"),
        ("2d6 plus 3", "plus 3", "2d6+3"),
        ("2d6 1d8", "1d8", "2d6+1d8"),
        ("2d6 fire + 1d4", "+ 1d4", "2d6+1d4 fire"),
        ("1d20 stealth adv", "adv", "1d20 adv stealth"),
        ("1d20 stealth vs 15", "vs 15", "1d20 vs 15 stealth"),
        ("2d20+5 kh1", "kh1", "4d6kh3+2"),
        ("4d6d1", "d1", "4d6kh3+2"),
        ("2d6 r1", "r1", "2d6"),
        ("2d6r1", "r1", "2d6"),
        ("4d6 r1k3", "r1k3", "2d6"),
        ("2d6 reroll ones", "reroll ones", "2d6"),
        ("5d10 t7f1", "t7f1", "5d10"),
        ("5d10 >= 7", ">= 7", "5d10"),
        ("1d10 e10", "e10", "1d10!"),
        ("2d6 !", "!", "1d10!"),
        ("1d20 x3", "x3", "2d6*2"),
        ("8d6 halved", "halved", "8d6/2"),
        ("1d20 4", "4", "1d20+4"),
        ("1d20 - 5ft", "5ft", "1d20+4"),
        ("1d6+1.5", ".5", "1d20+4"),
        ("1d6²", "²", "1d20+4"),
        ("1d20 -dex", "-dex", "(2d6+3)*2"),
        ("1d20 (+dex)", "+dex", "(2d6+3)*2"),
        ("1d20 [adv]", "adv", "1d20+2 adv"),
        ("2d20 adv", "adv", "1d20+5 adv"),
        ("2d20kh1 dis", "dis", "1d20+5 adv"),
        ("1d20+1d20 adv", "adv", "1d20+5 adv"),
        ("1d20 adv dis", "dis", "1d20+5 adv"),
        ("1d20 disadvantaged", "disadvantaged", "1d20+5 adv"),
        ("1к20 с помехой", "помехой", "1d20+5 adv"),
        ("1d20 no advantage", "no advantage", "1d20+5 adv"),
        ("1d20 against 15", "against 15", "1d20+5 vs 15"),
        ("2d20 take higher", "take higher", "4d6kh3+2"),
        ("4d6 without lowest", "without lowest", "4d6kh3+2"),
        ("2d20 best", "best", "4d6kh3+2"),
        ("4d6 - L", "L", "4d6kh3+2"),
        ("5d10 hits on 7+", "7+", "5d10"),
        ("2d6 · 2", "· 2", "2d6*2"),
        ("2d6 х2", "х2", "2d6*2"),
        ("8d6/2 rounded up", "rounded up", "(8d6+1)/2"),
        ("2d6 less 1", "less 1", "2d6+3"),
        ("2d6 [r1]", "r1", "1d20+2 adv"),
        ("1d20[+1d4]", "+1d4", "1d20+2 adv"),
        ("4d6 drop lowest 3 times", "3 times", "3#4d6 drop lowest"),
        ("4d6 drop lowest two times", "two times", "3#4d6 drop lowest"),
        ("1d20 negative 2", "negative 2", "1d20-2"),
        ("1d20 más 2", "más 2", "1d20+2"),
        ("1d20 bonus 2 stealth", "bonus 2", "2d6+3"),
        ("6 4d6", "4d6", "6#4d6"),
        ("2(1d6+1)", "(1d6+1)", "6#4d6"),
        ("1d20+str", "str", "1d20+3[Str]"),
        ("3d6 drop 2 floors", "drop 2 floors", "4d6 keep 3 # strength"),
        ("3d6 keep one eye open", "keep one eye", "4d6 keep 3 # strength"),
        ("2d20 keep high ground", "keep high ground", "4d6 keep 3 # strength"),
    ],
)
def test_what_looks_like_a_rule_is_named_with_a_spelling_that_works(typed, piece, spelling):
    refused = refusal(typed)
    assert f"“{piece}”" in refused.reason
    assert refused.example.startswith(spelling)
    assert parse_expression(spelling)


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


@pytest.mark.parametrize("seed", range(4))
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


@pytest.mark.parametrize("seed", range(4))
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
