"""A check's line: any order gives the same check, and nothing in it is dropped or mistaken."""

import random
import re

import pytest

from rules.errors import Refusal, Unsure
from rules.games import GAMES
from rules.reading.lines.checks import read_check
from rules.reading.lines.rule_words import Known

OWN = ("Stealth", "Acrobatics", "Fast Talk", "Knowledge (arcana)")
NAMES = ("Kael", "Rina Vale")


def read(game, line):
    return read_check(line, Known(GAMES[game], GAMES.values(), OWN, NAMES))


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
        ("climb 15 +5 challenge mishap 10", "difficulty=15|other_challenges=1|mishap=10"),
        ("climb the tower t20", "take=20|purpose=the tower"),
        ("climb dc 10 roll it anyway", "difficulty=10|take=roll"),
        ("climb 10 don’t take 5", "difficulty=10|take=roll"),
        ("climb 10 without taking 5", "difficulty=10|take=roll"),
        ("climb 15 fast task full round", "difficulty=15|fast=1|time=full round"),
        ("climb 15 as a standard action", "difficulty=15|time=standard"),
        ("climb style: no take 10", "style=no|take=10"),
        ("climb 15 mishap of 5", "difficulty=15|mishap=5"),
        ("climb 15 stunt with acrobatics", "difficulty=15|stunt=acrobatics"),
        ("climb 15 using sense motive as a stunt", "difficulty=15|stunt=sense motive"),
        ("climb 15 takes 10 min", "difficulty=15|time=10 min"),
        ("climb vs Kael’s jump", "versus=jump|who=Kael"),
        ("climb vs the guard's jump", "versus=jump|who=the guard"),
        ("aid Kael with climb", "ally=Kael"),
        ("i go over the wall, climb dc 12", "difficulty=12|purpose=i go over the wall"),
        ("climb 15 challenge", "difficulty=15|other_challenges=1"),
        ("climb 15 2 challenges", "difficulty=15|other_challenges=2"),
        ("climb fast 15", "fast=1|difficulty=15"),
        ("climb 15 for the challenge", "difficulty=15|purpose=the challenge"),
        ("climb 15 for the wall with style", "difficulty=15|style=true|purpose=the wall"),
        ("climb 20 for the wall ➖2", "difficulty=20|bonus=-2|purpose=the wall"),
        ("climb the 30 ft cliff", "purpose=the 30 ft cliff"),
        ("climb 15 as a merchant", "difficulty=15|purpose=as a merchant"),
        ("climb 10 helping Rina Vale", "difficulty=10|ally=Rina Vale"),
        ("climb vs Kael jump", "versus=jump|who=Kael"),
        ("climb 15 vs the wind", "difficulty=15|purpose=vs the wind"),
        ("climb 15 everyone", "difficulty=15|who=everyone"),
        ("climb 15 who: Kael, Guard x2 +3", "difficulty=15|who=Kael, Guard x2 +3"),
        ('climb "take 20 +5 secret"', "purpose=take 20 +5 secret"),
    ],
)
def test_each_way_of_saying_it(line, options):
    expected = dict(option.split("=") for option in options.split("|") if option)
    assert read("dino", line) == {"skill": "climb", **expected}


@pytest.mark.parametrize("words", ["start moon", "start with moon", "starting with a moon"])
def test_a_peril_starts_with_a_symbol(words):
    options = read("mello", f"wits moon sun {words}")
    request = GAMES["mello"].dialect.request(options)
    assert (request.start, request.purpose) == (("moon",), None)


@pytest.mark.parametrize("words", ["gm only", "to gm", "to the GM only", "for gm eyes only"])
def test_a_check_for_the_gm_alone_is_never_rolled_in_the_open_unasked(words):
    with pytest.raises(Refusal, match="Everyone sees a check"):
        read("rise", f"stealth {words}")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("dino", "not taking 10"),
        ("dino", "can’t take 10"),
        ("dino", "no fast task"),
        ("rise", "not a free action"),
        ("mello", "dont burn 1"),
    ],
)
@pytest.mark.parametrize("before", ["stealth 10", "stealth 10 +2 rope", "stealth 10 for the gate"])
def test_a_rule_that_is_denied_is_not_applied(game, before, words):
    with pytest.raises(Refusal, match=f"I can't place “{words}”. Leave out"):
        read(game, f"{before} {words}")


def test_a_rule_after_as_a_is_no_purpose():
    with pytest.raises(Refusal, match="stunt acrobatics"):
        read("dino", "jump 20 climb as a stunt")


def test_a_named_peril_takes_extra_dice():
    dialect = GAMES["mello"].dialect
    named = dialect.request(read("mello", "wits peril moon sword +2 dice"))
    assert named == dialect.request(read("mello", "wits moon sword +2"))


def test_a_skill_on_the_sheet_may_hold_a_rules_word():
    assert read("dino", "fast talk 15") == {"skill": "fast talk", "difficulty": "15"}


@pytest.mark.parametrize(
    ("game", "line", "label", "options"),
    [
        ("dino", "climb 30 ft cliff", "For “30 ft cliff”", {"purpose": "30 ft cliff"}),
        ("dino", "climb 10 min", "It takes 10 min", {"time": "10 min"}),
        ("dino", "climb fast river", "Fast, as a rule", {"fast": "1", "purpose": "river"}),
        ("dino", "climb +2 style", "The +2 is for “style”", {"bonus": "+2 [style]"}),
        ("dino", "climb goblin 2", "For “goblin 2”", {"purpose": "goblin 2"}),
        ("dino", "climb using dex", "Climb (Dexterity)", {"skill": "Climb (Dexterity)"}),
        ("dino", "climb vs Kael", "Strength", {"who": "Kael", "versus": "Strength"}),
        ("dino", "rope climb", "Climb", {"purpose": "rope"}),
        ("rise", "climb hadr", "Hard", {"difficulty": "hard"}),
        ("rise", "climb vs hrd", "Hard", {"difficulty": "hard"}),
        ("rise", "climb 12-5 moving", "Against 12 -5", {"difficulty": "12", "bonus": "-5 moving"}),
        (
            "rise",
            "stealth vs guard +3",
            "Theirs",
            {"skill": "stealth", "who": "guard +3", "versus": "Awareness"},
        ),
    ],
)
def test_what_is_in_doubt_is_asked_about(game, line, label, options):
    with pytest.raises(Unsure) as asked:
        read(game, line)
    [meant] = [one.spelling for one in asked.value.meanings if one.label == label]
    assert read(game, meant) == {"skill": "climb", **options}


RULES = (
    *("vs", "dc", "take", "burn", "mod", "for", "the", "hard", "very", "moon", "🌙", "x2", "as"),
    *("check", "#", "!", "-", "+", ",", '"', "(", ")", "plus", "start", "mishap", "help", "Kael"),
    *("style", "fast", "stunt", "who:", "time:", "secret", "1d4", "min", "everyone", "[a]", ";"),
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


@pytest.mark.parametrize("game", ["rise", "dino", "mello"])
def test_no_word_or_number_is_dropped_by_a_reading_or_by_an_answer(game):
    chance = random.Random(game)
    lines = [(line, line) for line in (junk_line(chance) for _ in range(1000))]
    read_at_once = 0
    for line, first_typed in lines:
        try:
            kept = repr(read(game, line))
        except Unsure as doubt:
            spellings = {one.spelling for one in doubt.meanings}
            if line == first_typed == doubt.typed and "is no skill" not in doubt.reason:
                lines += [(one, line) for one in spellings - {None, line}]
        except Refusal:
            continue
        else:
            read_at_once += line == first_typed
            for part in re.findall(r"zib|quux|florp|jynx|ñandú|\d\d", first_typed):
                assert part in kept, (first_typed, line)
    assert read_at_once > 200


STRAYS = ("37", "-b 37", "-h", "--adv", "adv", "37 ft", "km37", "x=37", "secret", "reroll", "1d37")
SOUND = {
    "rise": ["stealth", "hard", "+2 rope", "free action", "for the wall"],
    "dino": ["stealth", "dc 15", "take 10", "with style", "-1 dark", "mishap 5", "for the wall"],
    "mello": ["stealth", "9", "burn 1", "+1 luck", "for the wall"],
}


@pytest.mark.parametrize("game", SOUND)
def test_a_stray_put_anywhere_is_kept_or_named_and_is_never_the_difficulty(game):
    pieces = SOUND[game]
    sound = read(game, " ".join(pieces))
    for stray in STRAYS:
        for index in range(len(pieces) + 1):
            line = " ".join([*pieces[:index], stray, *pieces[index:]])
            try:
                options = read(game, line)
            except Refusal as refusal:
                named = re.findall("“(.*?)”", refusal.reason)
                assert any(word in one for word in stray.split() for one in named), line
            else:
                assert options["difficulty"] == sound["difficulty"], line
                assert stray in options["purpose"] and stray[0] != "-", line
