"""The odds of games from files: worked values, and generated games against two other methods."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import icepool
import pytest

from rules.errors import Refusal
from rules.from_file import judging
from rules.from_file.reading import read_game
from rules.games import GAMES
from tests.support.dice import ScriptedDice
from tests.support.games import DEGREES, SIXES, check_in


def chances(check):
    return list(check.odds().sections["Each outcome"].values())


def percents(*numbers):
    return " ".join(f"{number}/100" for number in numbers)


@pytest.mark.parametrize(
    ("game", "number", "difficulty", "fields", "expected"),
    [
        ("fifth", 5, 15, {}, "0 11/20 9/20"),
        ("fifth", 5, 15, {"advantage": True}, "0 319/400 81/400"),
        ("fifth", 5, 15, {"disadvantage": True}, "0 121/400 279/400"),
        ("fifth", 5, 15, {"advantage": True, "disadvantage": True}, "0 11/20 9/20"),
        ("fifth", 5, 30, {"skill": "Attack"}, "1/20 0 19/20"),
        (DEGREES, 7, 15, {}, "3/20 1/2 3/10 1/20"),
        (DEGREES, 0, 25, {}, "0 1/20 1/5 3/4"),
        ("moves", 1, None, {}, "5/18 4/9 5/18"),
        ("forged", 2, None, {}, "1/36 5/18 4/9 1/4"),
        ("forged", 0, None, {}, "0 1/36 2/9 3/4"),
        ("fate", 2, 2, {}, "5/81 26/81 19/81 31/81"),
        ("percentile", 49, None, {}, percents(1, 8, 15, 25, 46, 5)),
        ("percentile", 50, None, {}, percents(1, 9, 15, 25, 49, 1)),
        ("percentile", 99, "Hard", {}, percents(1, 8, 15, 25, 46, 5)),
        (SIXES, 3, 1, {}, "91/216 125/216"),
        (SIXES, 6, 2, {}, "12281/46656 34375/46656"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_worked_values(game, number, difficulty, fields, expected):
    game = game if game in GAMES else read_game(game)
    check = check_in(game, number, difficulty, **fields)
    assert chances(check) == list(map(Fraction, expected.split()))


@pytest.mark.parametrize("name", ["fifth", "moves", "forged", "fate", "percentile"])
def test_each_starter_passes_as_a_new_file_would(name):
    assert read_game(GAMES[name].text).key == name


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {as_toml(one)}" for name, one in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def a_file(chance):
    """A small game that may well have an outcome which no roll reaches."""
    number, sides = chance.choice(["adds", "pool", "under"]), chance.choice([3, 4, 6])
    roll = {"dice": f"{chance.randint(1, 2)}d{sides}", "number": number, "advantage": True}
    if number == "pool":
        roll |= {"dice": f"d{sides}", "read": chance.choice(["highest", "count"])}
        roll |= {"hits": [sides, 1]} if roll["read"] == "count" else {}
        roll |= chance.choice([{}, {"empty": "one die"}, {"empty": "lower of two"}])
    if number != "under" and chance.random() < 0.5:
        roll["difficulty"] = "target"
    margins = sorted(chance.sample(range(-1, 6), chance.randint(1, 3)), reverse=True)
    rows = [{"margin": margin} for margin in margins]
    if number == "under" and chance.random() < 0.5:
        rows = [{"share": "1/3"}, {"share": "1/2"}, {"margin": 0}]
    rows = [{}] * chance.randint(0, 1) + rows + [{}] * chance.randint(1, 2)
    outcomes = [{"name": f"O{at}", "wins": at < 2, **row} for at, row in enumerate(rows)]
    specials = []
    for _ in range(chance.randint(0, 3)):
        low = chance.randint(1, sides)
        tests = [
            {"natural": [low, low + chance.randint(0, 1)]},
            {"showing": {"face": chance.choice([1, sides]), "dice": chance.randint(1, 2)}},
            {"natural": [low, low], "number_at_most": 2},
        ]
        effects = [{"becomes": outcomes[0]["name"]}, {"becomes": outcomes[-1]["name"]}]
        effects.append({"shift": chance.choice([-1, 1])})
        specials.append(chance.choice(tests) | chance.choice(effects))
    keys = {"format": 1, "key": "made", "name": "Made", "roll": roll, "outcomes": outcomes}
    return keys | {"specials": specials}


def text_of(file):
    return "\n".join(f"{name} = {as_toml(value)}" for name, value in file.items())


def by_the_manual(file, dice, number, difficulty):
    """The place of a roll's outcome, worked out from docs/games.md and none of the bot's code."""
    roll, rows = file["roll"], file["outcomes"]
    is_empty = roll["number"] == "pool" and number <= 0
    counted = sorted(dice)[:1] if is_empty else dice
    natural = sum(counted)
    if roll["number"] == "pool":
        hits = len([die for die in counted if die in roll.get("hits", ())])
        natural = hits if roll["read"] == "count" else max(counted, default=0)
    margin = {"adds": natural + number, "pool": natural, "under": number - natural}[roll["number"]]
    met = {}
    for at, row in enumerate(rows):
        if "margin" in row:
            met[at] = margin - (difficulty or 0) >= row["margin"]
        if "share" in row:
            met[at] = natural <= number * Fraction(row["share"])
    place = next((at for at in met if met[at]), max(met) + 1)
    for special in file["specials"]:
        low, high = special.get("natural", (-99, 99))
        showing = special.get("showing")
        shows = not showing or (not is_empty and dice.count(showing["face"]) >= showing["dice"])
        if low <= natural <= high and shows and number <= special.get("number_at_most", 99):
            if "becomes" in special:
                return int(special["becomes"][1:])
            return sorted([0, place - special["shift"], len(rows) - 1])[1]
    return place


def dice_for(file, number):
    count, _, sides = file["roll"]["dice"].partition("d")
    if file["roll"]["number"] == "pool":
        empty = {None: 0, "one die": 1, "lower of two": 2}[file["roll"].get("empty")]
        count = number if number > 0 else empty
    return int(count), int(sides)


def accepted_files(how_many):
    chance = random.Random(28)
    while how_many:
        file = a_file(chance)
        try:
            game = read_game(text_of(file))
        except Refusal:
            continue
        how_many -= 1
        difficulty = chance.randint(0, 4) if "difficulty" in file["roll"] else None
        yield (
            file,
            game,
            chance.randint(0, 9 if file["roll"]["number"] == "under" else 3),
            difficulty,
        )


def test_generated_games_agree_with_icepool():
    for file, game, number, difficulty in accepted_files(150):
        count, sides = dice_for(file, number)
        once = icepool.map(
            lambda *dice, terms=(file, number, difficulty): by_the_manual(
                terms[0], dice, *terms[1:]
            ),
            *[icepool.d(sides)] * count,
        )
        both = {"": once, "advantage": icepool.lowest(once, once)}
        both["disadvantage"] = icepool.highest(once, once)
        for edge, die in both.items():
            check = check_in(game, number, difficulty, **({edge: True} if edge else {}))
            expected = [die.probability(place) for place in range(len(file["outcomes"]))]
            assert chances(check) == expected, (text_of(file), number, difficulty, edge)


def test_generated_games_agree_with_the_verdicts_of_every_scripted_roll():
    for file, game, number, difficulty in accepted_files(60):
        count, sides = dice_for(file, number)
        edge = {"advantage": True} if count == 1 else {"disadvantage": sides**count <= 16}
        check = check_in(game, number, difficulty, **edge)
        falls = list(product(range(1, sides + 1), repeat=count * (1 + abs(check.edge))))
        words = Counter(check.judge(check.roll(ScriptedDice(*one))).verdict.word for one in falls)
        shares = [Fraction(words[row["name"]], len(falls)) for row in file["outcomes"]]
        assert chances(check) == shares, (text_of(file), number, difficulty)


def test_an_outcome_is_refused_exactly_when_brute_force_never_gets_it():
    chance, verdicts = random.Random(4), Counter()
    for _ in range(120):
        file = a_file(chance)
        is_a_pool = file["roll"]["number"] == "pool"
        if file["roll"].get("read") == "count":
            continue  # which needs larger pools than brute force can go through
        got = set()
        for number in range(5) if is_a_pool else range(-14, 40):
            count, sides = dice_for(file, number)
            for dice in combinations_with_replacement(range(1, sides + 1), count):
                for difficulty in range(-22, 55) if "difficulty" in file["roll"] else [None]:
                    got.add(by_the_manual(file, dice, number, difficulty))
            if len(got) == len(file["outcomes"]):
                break
        try:
            read_game(text_of(file))
            refusal = ""
        except Refusal as error:
            refusal = error.reason
        if "can never apply" not in refusal:
            is_out_of_reach = len(got) < len(file["outcomes"])
            assert ("no roll can reach" in refusal) == is_out_of_reach, text_of(file)
            verdicts[is_out_of_reach] += 1
    assert min(verdicts[True], verdicts[False]) >= 10, verdicts


def test_the_largest_pool_has_odds_that_add_up():
    assert sum(chances(check_in("forged", judging.MAX_POOL))) == 1
