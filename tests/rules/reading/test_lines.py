"""The grammar of a line: a word is read as a clause, is a plain purpose, or is asked about."""

import random
import re
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.lines import corrections
from rules.reading.lines.clauses import ATTACK, CHECK, DICE, FILLER, HARM
from rules.reading.lines.matching import Matcher, clauses_of, keywords_of
from tests.support.depth import tries
from tests.support.lines import (
    FOES,
    HEROES,
    grammar_table,
    known_in,
    options_of,
    reading_of,
    unknown_in,
)


def as_options(text):
    return dict(option.split("=") for option in text.split("|") if option)


def test_the_manuals_table_is_the_codes():
    assert grammar_table() in (Path(__file__).parents[3] / "docs/players.md").read_text("utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_every_clauses_example_is_that_clause(game):
    for clause in clauses_of(GAMES[game]):
        matcher = Matcher(clause.example, known_in(game))
        is_its_example = clause in [match.clause for match in matcher.matches_at(0)]
        assert is_its_example or (game != "rise" and clause.example in IN_RISES_WORDS), (
            clause.example
        )


IN_RISES_WORDS = ("climb", "vs awareness", "hard")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("DC 15 climb", "difficulty=15"),
        ("climb -dc 15", "difficulty=15"),
        ("skill=climb dc=15", "difficulty=15"),
        ("make a climb check vs DC 15", "difficulty=15"),
        ("roll for climb", ""),
        ("take ten on climb", "take=ten"),
        ("climb taking 10", "take=10"),
        ("climb 18 take a 10", "difficulty=18|take=10"),
        ("climb 15 +5 challenge mishap 10", "difficulty=15|other_challenges=1|mishap=10"),
        ("climb dc 15 challenge +5", "difficulty=15|other_challenges=1"),
        ("climb 15 with style +5", "difficulty=15|style=true"),
        ("climb dc 10 roll it anyway", "difficulty=10|take=roll"),
        ("climb 15 as a standard action", "difficulty=15|time=standard"),
        ("climb style: no take 10", "style=no|take=10"),
        ("climb 15 mishap of 5", "difficulty=15|mishap=5"),
        ("climb 15 stunting with acrobatics", "difficulty=15|stunt=acrobatics"),
        ("climb 15 takes 10 min", "difficulty=15|time=10 min"),
        ("climb, my modifier is +3, dc 10", "modifier=+3|difficulty=10"),
        ("climb vs Kael’s jump", "versus=jump|opponents=Kael"),
        ("climb vs the guard's jump", "versus=jump|opponents=the guard"),
        ("climb vs ninja 1, 2 and Kael jump", "versus=jump|opponents=ninja 1, ninja 2, Kael"),
        ("aid Kael w climb", "ally=Kael"),
        ("i go over the wall, climb dc 12", "difficulty=12|purpose=i go over the wall"),
        ("climb 15 the sea wall", "difficulty=15|purpose=the sea wall"),
        ("climb 15 challenge", "difficulty=15|other_challenges=1"),
        ("climb 15 2 challenges", "difficulty=15|other_challenges=2"),
        ("climb fast 15", "fast=1|difficulty=15"),
        ("climb 15 for the challenge", "difficulty=15|purpose=the challenge"),
        ("climb 15 for the wall with style", "difficulty=15|style=true|purpose=the wall"),
        ("climb 20 for the wall ➖2", "difficulty=20|bonus=-2|purpose=the wall"),
        ("climb for the 30 ft cliff", "purpose=the 30 ft cliff"),
        ("climb 18 -2 shaken", "difficulty=18|bonus=-2 shaken"),
        ("climb 10 helping Rina Vale", "difficulty=10|ally=Rina Vale"),
        ("climb 15 everybody", "difficulty=15|who=everyone"),
        ("climb 15 who: Kael, Guard x2 +3", "difficulty=15|who=Kael, Guard x2 +3"),
        ('climb "take 20 +5 secret"', "purpose=take 20 +5 secret"),
    ],
)
def test_each_way_of_writing_a_check(line, options):
    assert options_of("dino", line) == {"skill": "climb", **as_options(options)}


@pytest.mark.parametrize(
    ("game", "line", "options"),
    [
        ("rise", "attack ninja 1", "target=ninja 1"),
        ("rise", "I hit the bandit", "target=bandit"),
        ("rise", "roll to attack vs ninja2", "target=ninja2"),
        ("rise", "attack ninja 12", "target=ninja 12"),
        ("rise", "attack +2 flank ninja 1", "target=ninja 1|bonus=+2 flank"),
        ("rise", "attack rina 3 dmg", "target=rina|damage=3"),
        ("rise", "attack rina for 2d6 damage", "target=rina|damage=2d6"),
        ("rise", "attack 14", "difficulty=14"),
        ("rise", "attack 7 damage 1d6+2", "difficulty=7|damage=1d6+2"),
        ("rise", "mental attack on rina", "target=rina|against=mental"),
        ("rise", "attack +1 damage 1d6+2", "bonus=+1|damage=1d6+2"),
        ("rise", "attack rina 2d6 + 1 dmg", "target=rina|damage=2d6+1"),
        ("rise", "attack rina no damage", "target=rina|damage=0"),
        ("rise", "I cast axe at the bandit", "target=bandit|bonus=+1|damage=4"),
        ("rise", "shoot bandit w axe +2 damage", "target=bandit|bonus=+1|damage=4|more_damage=+2"),
        ("dino", "attack bandit shoot", "target=bandit|range=ranged"),
        ("dino", "ranged attack non-lethal", "range=ranged|lethality=non-lethal"),
        ("mello", "attack rina 3 dice", "target=rina|dice=3"),
        ("mello", "attack rina with spirit burn sun", "target=rina|stat=spirit|burn=sun"),
    ],
)
def test_each_way_of_writing_an_attack(game, line, options):
    assert options_of(game, line) == {"skill": "Attack", **as_options(options)}
    assert reading_of(game, line).kind is ATTACK


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("awareness 10 for the attack", CHECK),
        ("sneak attack 10", CHECK),
        ("help rina attack mod 1", CHECK),
        ("fast talk 15", CHECK),
        ("2d6 damage", DICE),
        ("damage 2d6", DICE),
        ("big boom 8d6", DICE),
        ("2d6 damage to Kael", HARM),
        ("took 7", HARM),
        ("heal Kael 1d6+3", HARM),
    ],
)
def test_the_first_deciding_clause_gives_a_line_its_kind(line, kind):
    reading = reading_of("rise", line)
    assert reading.is_whole and reading.kind is kind


@pytest.mark.parametrize(
    ("game", "line", "unknown"),
    [
        ("dino", "climb 15 +5 challenge explodes on failing by 10", "explodes on failing by 10"),
        ("dino", "climb 15 +5 to difficulty", "+5 to difficulty"),
        ("dino", "acrobatics stunt to jump the gap dc 20", "stunt to jump the gap"),
        ("dino", "climb and stealth at once dc 15", "and stealth at once"),
        ("dino", "climb 15 challenge +3", "+3"),
        ("dino", "climb 15 +2 going fast", "+2 going fast"),
        ("dino", "climb 15 to take 10 coins", "to take 10 coins"),
        ("dino", "climb 10 not taking 10", "not taking 10"),
        ("dino", "climb 10 +2 rope can’t take 10", "+2 rope can’t take 10"),
        ("dino", "climb 18 shaken", "shaken"),
        ("dino", "reflex 12 vs trap", "vs trap"),
        ("dino", "persuade the guard to ride", "persuade the guard"),
        ("rise", "climb dv 10 with a 2 penalty", "with a 2 penalty"),
        ("rise", "climb to floor 7", "to floor 7"),
        ("rise", "climb 30 ft", "30 ft"),
        ("rise", "climb 12-5 moving", "12-5 moving"),
        ("rise", "climb the hard way", "the hard way"),
        ("rise", "climb 10 odds", "odds"),
        ("rise", "climb 10 12", "12"),
        ("rise", "climb for the wall 12", "for the wall 12"),
        ("rise", "stealth 10 for the gate not a free action", "for the gate not a free action"),
        ("rise", "stealth for gm eyes only", "for gm eyes only"),
        ("rise", "stealth vs guard +3", "+3"),
        ("dino", "bluff vs sense motive +3", "+3"),
        ("rise", "awareness 10 Kael", "Kael"),
        ("rise", "axe bandit max damage", "max damage"),
        ("rise", "axe ninja 1 brawling", "brawling"),
        ("rise", "axe 2", "2"),
        ("rise", "attack rina 7", "7"),
        ("rise", "attack rina damage 1d6 +2", "+2"),
        ("rise", "attack 1d10+4", "1d10+4"),
        ("rise", "attack ninja 1 +2 from Kael", "Kael"),
        ("rise", "took 4 from the pit", "from the pit"),
        ("mello", "stealth 9 dont burn 1", "dont burn 1"),
        ("mello", "wits moon moon star", "moon moon star"),
    ],
)
def test_what_is_not_understood_is_named_and_can_be_made_the_purpose(game, line, unknown):
    reading = reading_of(game, line)
    assert unknown_in(reading) == [unknown]
    without = reading_of(game, corrections.with_unknown_words_as_purpose(reading))
    assert without.is_whole and unknown.removeprefix("for ") in without.options.pop("purpose")
    assert without.options == reading.options


@pytest.mark.parametrize(
    ("game", "line", "label", "meant"),
    [
        ("rise", "need a 12 on stealth", "Difficulty: 12", 'stealth 12 "need"'),
        ("rise", "climb hadr", "hard", "climb hard"),
        ("rise", "swim avg", "average", "swim average"),
        ("rise", "stealth-2", "stealth -2", "stealth -2"),
        ("rise", "hide in the barn", "Stealth", "Stealth in the barn"),
        ("rise", "climb vs Kael", "They roll Strength", "climb vs Kael Strength"),
        ("rise", "ax bandit", "axe", "axe bandit"),
        ("rise", "axe nijna 1", "ninja 1", "axe ninja 1"),
        ("rise", "axe 2", "ninja 2", "axe ninja 2"),
        ("rise", "punch the bandit", "Attack bandit", 'attack bandit "punch"'),
        ("rise", "attack rina d10+3", "Damage d10+3", "attack rina damage d10+3"),
        ("dino", "climb fast river", "Fast", 'climb fast "river"'),
    ],
)
def test_a_correction_gives_what_was_meant(game, line, label, meant):
    offered = dict(corrections.corrections_for(reading_of(game, line), known_in(game)))
    assert len(offered) <= 3 and options_of(game, offered[label]) == options_of(game, meant)


# For each game, the clauses that a line may be made of. The first is always in it.
SOUND = {
    ("rise", "check"): ["stealth", "hard", "+2 rope", "free action", "mod 3", '"a b"'],
    ("rise", "attack"): ["attack", "ninja 1", "-1 dark", "damage 1d6+2", "vs reflex"],
    ("rise", "dice"): ["2d6+3", "vs 9", "private", "fire"],
    ("rise", "harm"): ["heal", "Kael", "1d6+3"],
    ("dino", "check"): ["stealth", "dc 15", "take 10", "with style", "-1 dark", "the sea wall"],
    ("dino", "attack"): ["axe", "bandit", "ranged", "+2 flanking"],
    ("mello", "check"): ["stealth", "target 9", "burn 1", "+1 luck", "the gate"],
    ("mello", "peril"): ["wits", "moon moon sword", "dice 4", "explode 2"],
}


def strays_of(game):
    rule_words = sorted(
        keywords_of(GAMES[game]) - {"for", "#", "!", "purpose", "is", "it", "use", "+5"}
    )
    skills = [name.lower() for name in GAMES[game].skills.names]
    digits = ["37", "x37", "37ft", "3.7", "1d37", "-b 37", "37%"]
    return [digits, [*rule_words, "penalty", "twice", "odds", "max"], skills, [*HEROES, *FOES]]


@pytest.mark.parametrize(("game", "kind"), SOUND)
def test_a_stray_digit_rule_word_skill_or_name_is_a_clause_or_is_asked_about(game, kind):
    chance, outcomes = random.Random(game + kind), set()
    for _ in range(tries(500)):
        first, *others = SOUND[game, kind]
        pieces = [first, *chance.sample(others, chance.randint(0, len(others)))]
        sound = reading_of(game, " ".join(pieces))
        stray = chance.choice(chance.choice(strays_of(game)))
        words = [word for piece in pieces for word in ([piece] if '"' in piece else piece.split())]
        at = chance.randint(0, len(words))
        line = " ".join([*words[:at], stray, *words[at:]])
        try:
            reading = reading_of(game, line)
        except Refusal:
            continue
        outcomes.add(reading.is_whole)
        if not reading.is_whole or (reading.kind is DICE and stray in ("damage", "dmg")):
            continue
        for option in ("purpose", "bonus", "terms"):
            new = set(reading.options.get(option, "").lower().replace(",", "").split())
            new -= set(sound.options.get(option, "").lower().replace(",", "").split())
            assert not new & set(stray.lower().split()) - set(FILLER), line
        if stray in reading.options.get("difficulty", "") and stray[0].isdigit():
            assert at == 0 or words[at - 1] not in ("the", "sea", "wall", "gate", "fire"), line
    assert outcomes == {True, False}


RULES = (
    *("vs", "dc", "take", "burn", "mod", "for", "the", "hard", "very", "moon", "🌙", "x2", "as"),
    *("check", "#", "!", "-", "+", ",", '"', "(", ")", "plus", "start", "mishap", "help", "Kael"),
    *("style", "fast", "stunt", "who:", "time:", "secret", "1d4", "min", "everyone", "[a]", "axe"),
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
    pieces.insert(chance.choice((0, 0, chance.randint(0, len(pieces)))), "stealth")
    return " ".join(pieces)


@pytest.mark.parametrize("game", GAMES)
def test_no_word_or_number_is_dropped_by_a_reading_or_by_an_answer(game):
    chance, read_at_once = random.Random(game), 0
    for _ in range(tries(500)):
        line = junk_line(chance)
        try:
            reading = reading_of(game, line)
            answers = [one.line for one in corrections.corrections_for(reading, known_in(game))]
            answers.append(corrections.with_unknown_words_as_purpose(reading))
            readings = [reading, *(reading_of(game, answer) for answer in answers)]
        except Refusal:
            continue
        read_at_once += reading.is_whole
        for one in readings:
            for part in re.findall(r"zib|quux|florp|jynx|ñandú|\d\d", line):
                assert part in repr(one.options) or not one.is_whole, (line, one.line.text)
    assert read_at_once > tries(50)
