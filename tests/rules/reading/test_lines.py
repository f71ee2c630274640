"""A line of junk is refused, or else every word of it is somewhere in the request."""

import random
import re

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.lines.reading import read_line

RULES = (
    *("vs", "dc", "take", "burn", "mod", "for", "the", "hard", "very", "moon", "🌙", "x2"),
    *("check", "#", "!", "-", "+", ",", '"', "(", ")", "plus", "start", "mishap"),
)
JUNK = ("{word}", "{word},", "({word})", '"{word}"', "#{word}", "{word}{number}", "{number}{word}")
NUMBERS = ("{number}", "+{number}", "-{number}", "dc{number}", "{number},", "{word}+{number}")


def junk_line(chance):
    """Each made-up word and number is unlike the others, so that it can be looked for."""
    words = chance.sample(["zib", "quux", "florp", "jynx", "ñandú"], 5)
    numbers = chance.sample(range(31, 90), 5)
    pieces = []
    for word, number in zip(words[: chance.randint(1, 5)], numbers, strict=False):
        shape = chance.choice(chance.choice((RULES, JUNK, NUMBERS)))
        pieces.append(shape.format(word=word, number=number))
    return " ".join(["stealth", *pieces])


@pytest.mark.parametrize("game", ["rise", "dino", "mello"])
def test_no_word_or_number_is_dropped(game):
    chance = random.Random(game)
    read = 0
    for _ in range(1500):
        line = junk_line(chance)
        try:
            request = read_line(line, GAMES[game].dialect, GAMES[game].skills, ["Stealth"])
        except Refusal:
            continue
        read += 1
        kept = repr(request.typed_values())
        for part in re.findall(r"zib|quux|florp|jynx|ñandú|\d\d", line):
            assert part in kept, line
    assert read > 300
