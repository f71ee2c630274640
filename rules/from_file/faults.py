"""What makes a well-formed game file unplayable: a limit passed, or keys that don't fit together.

The limits keep a game's rules to one message, and its slowest odds well under a second.
"""

import re
from collections.abc import Collection, Iterable, Sequence

from rules.base.fighting import ATTACK, DAMAGE
from rules.errors import Refusal
from rules.from_file import reach
from rules.from_file.format import GameFile, Roll, Special
from rules.reading.numbers import MAX_HELPERS, MAX_NUMBER
from rules.reading.sheet_values import MAX_VALUES, RESERVED
from rules.text import key, listed, quoted, tidy

MOST_OUTCOMES = 10
MOST_SPECIALS = 10
MOST_RUNGS = 20
MOST_STEPS = 40
MOST_DICE = 10
HIGHEST_SUM = 120
MOST_SIDES_IN_A_POOL = 20
MOST_FACES_TESTED = 2
MOST_DICE_SHOWING = 5
LONGEST_NAME = 32
LONGEST_NOTE = 150
LONGEST_CREDIT = 300

EXAMPLES = {
    "format": "format = 1",
    "key": 'key = "degrees"',
    "name": 'name = "Four degrees"',
    "roll": 'roll = { dice = "1d20", number = "adds", difficulty = "target" }',
    "roll.read": 'roll = { dice = "d6", number = "pool", read = "highest" }',
    "roll.hits": 'roll = { dice = "d6", number = "pool", read = "count", hits = [5, 6] }',
    "roll.usual": 'roll = { dice = "2d6", number = "adds", difficulty = "target", usual = 8 }',
    "outcomes": 'outcomes = [{ name = "Success", margin = 0, wins = true }, { name = "Failure" }]',
    "outcomes.share": '{ name = "Hard success", share = "1/2", wins = true }',
    "specials": "specials = [{ natural = [20, 20], shift = 1 }]",
    "specials.showing": '{ showing = { face = 6, dice = 2 }, becomes = "Critical" }',
    "ladder": 'ladder = { Easy = 10, "Very hard" = 20 }',
    "ladder.scales": 'ladder = { Regular = 1, Hard = "1/2" }',
    "sheet": 'sheet = { attributes = ["Might", "Wits"], skills = { Might = ["Climb"] } }',
    "sheet.modifier": "modifier = { 1 = -1, 9 = 0, 13 = 1 }",
    "sheet.trained": "trained = { 1 = 2, 5 = 3 }",
    "help": "help = { adds = 1, most = 2 }",
    "help.by_outcome": "help = { difficulty = 10, by_outcome = { Success = 2 } }",
    "help.difficulty": "help = { difficulty = 10, by_outcome = { Success = 2 } }",
    "retry": 'retry = "ask"',
    "contest": 'contest = { tie = "stands" }',
    "fight": 'fight = { health = "HP", defence = "AC", initiative = "Dexterity" }',
    "credit": 'credit = "Our own house rules"',
}
Path = Sequence[int | str]
"""The keys that lead to a place in a file, with the index of any row."""

_DICE = re.compile(r"(?:[1-9]\d?)?d(?:[2-9]|[1-9]\d|100|f|%)", re.IGNORECASE | re.ASCII)
_SHARE = re.compile(r"[1-9]\d?(?:/[1-9]\d?)?", re.ASCII)
_KEY = re.compile("[a-z][a-z0-9]{1,15}")


def fault(path: Path, problem: str, example: str | None = None) -> Refusal:
    """Return the refusal for a problem at one place in a file, with an example for that place."""
    keys = [tidy(one)[:LONGEST_NAME] for one in path if isinstance(one, str)]
    rows = [f" (row {one + 1})" for one in path[:2] if isinstance(one, int)]
    where = f"“{'.'.join(keys)}”{''.join(rows)}" if keys else "the top level"
    usual = EXAMPLES.get(".".join(keys[:2])) or EXAMPLES.get("".join(keys[:1]), EXAMPLES["key"])
    return Refusal(f"In that file, {where} {problem}", EXAMPLES.get(example or "", usual))


def require_none(file: GameFile) -> None:
    """Refuse a file for its first fault. Each test relies on those before it."""
    _require(bool(_KEY.fullmatch(file.key)), ["key"], "must be 2 to 16 small letters or digits.")
    _require_names([file.name], ["name"])
    _require_text(file.credit, LONGEST_CREDIT, ["credit"])
    _require_a_roll(file.roll)
    _require_a_ladder(file)
    _require_outcomes(file)
    _require_at_most(MOST_SPECIALS, file.specials, ["specials"])
    for row, special in enumerate(file.specials):
        _require_a_special(file, special, ["specials", row])
    faces = {special.showing.face for special in file.specials if special.showing}
    _require_at_most(MOST_FACES_TESTED, faces, ["specials", "showing"], "different faces")
    _require_help(file)
    _require_a_sheet(file)
    _require_a_fight(file)
    _require_every_outcome_in_reach(file)


def _require(is_so: object, path: Path, problem: str, example: str | None = None) -> None:
    if not is_so:
        raise fault(path, problem, example)


def _require_at_most(most: int, items: Collection[object], path: Path, what: str = "rows") -> None:
    _require(len(items) <= most, path, f"can have at most {most} {what}, and has {len(items)}.")


def _require_numbers(numbers: Iterable[object], path: Path) -> None:
    is_small = all(abs(one) <= MAX_NUMBER for one in numbers if isinstance(one, int))
    _require(is_small, path, f"can only have numbers from −{MAX_NUMBER} to {MAX_NUMBER}.")


def _require_text(text: str, longest: int, path: Path) -> None:
    _require(len(text) <= longest, path, f"is too long. It can have {longest} characters.")
    _require(text == tidy(text), path, f"has a line break or a spare space in {quoted(text)}.")


def _require_names(names: Sequence[str], path: Path) -> None:
    for number, name in enumerate(names):
        _require_text(name, LONGEST_NAME, path)
        _require(any(map(str.isalnum, name)), path, "needs a letter or a digit in each name.")
        _require(key(name) not in map(key, names[:number]), path, f"has {quoted(name)} twice.")


def _require_one_of(name: str, names: Collection[str], path: Path, what: str) -> None:
    choices = f"Use {listed(list(names)[:MOST_OUTCOMES], 'or')}." if names else "It has none."
    _require(name in names, path, f"has {quoted(name)}, which is not {what}. {choices}")


def _require_a_roll(roll: Roll) -> None:
    path = ["roll", "dice"]
    _require(_DICE.fullmatch(roll.dice), path, "must be dice alone, such as 1d20, 2d6 or 4dF.")
    throw = roll.throw
    if roll.number == "pool":
        is_one_die = throw.count == 1 and throw.values[0] == 1
        limit = f"must be one die for a pool, from d2 to d{MOST_SIDES_IN_A_POOL}."
        _require(is_one_die and throw.sides <= MOST_SIDES_IN_A_POOL, path, limit, "roll.read")
        _require(roll.read, ["roll", "read"], 'must be "highest" or "count" for a pool.')
        is_counted = roll.read == "count"
        hits = ["roll", "hits"]
        _require(bool(roll.hits) == is_counted, hits, 'and read = "count" must be used together.')
        _require(set(roll.hits) <= set(throw.values), hits, f"can only list faces of a {throw}.")
    else:
        limit = f"can be at most {MOST_DICE} dice, which add up to at most {HIGHEST_SUM}."
        _require(throw.count <= MOST_DICE and throw.highest <= HIGHEST_SUM, path, limit)
        only_for_pools = 'can have read, hits or empty only with number = "pool".'
        _require(not (roll.read or roll.hits or roll.empty), ["roll"], only_for_pools, "roll.read")
    if roll.difficulty == ("target" if roll.number == "under" else "scales"):
        raise fault(
            ["roll", "difficulty"],
            'must match “number”. Use "scales" with number = "under", and "target" with any '
            "other. If your roll-under game has fixed adjustments such as −4, players type those "
            "as a bonus.",
        )


def _require_a_ladder(file: GameFile) -> None:
    kind, ladder = file.roll.difficulty, file.ladder
    _require_at_most(MOST_RUNGS, ladder, ["ladder"], "names")
    _require_names(list(ladder), ["ladder"])
    _require(all(name[0].isalpha() for name in ladder), ["ladder"], "needs names, not numbers.")
    if ladder and not kind and file.roll.number == "under":
        problem = (
            'needs difficulty = "scales" in “roll”. Each ladder entry then multiplies the number '
            "you must roll under. For fixed adjustments such as −4, remove the ladder and have "
            "players type them as bonuses."
        )
        raise fault(["ladder"], problem, "ladder.scales")
    _require(kind or not ladder, ["ladder"], 'needs difficulty = "target" in “roll”.', "roll")
    if kind == "scales":
        are_shares = ladder and all(_SHARE.fullmatch(str(one)) for one in ladder.values())
        problem = 'must give each name a multiplier, such as 2 or "1/2".'
        _require(are_shares, ["ladder"], problem, "ladder.scales")
    else:
        are_numbers = all(isinstance(one, int) for one in ladder.values())
        _require(are_numbers, ["ladder"], "must give each name a whole number, with no quotes.")
        _require_numbers(ladder.values(), ["ladder"])
    _require_a_difficulty(file, file.roll.usual, ["roll", "usual"])


def _require_a_difficulty(file: GameFile, given: int | str | None, path: Path) -> None:
    if given is None:
        return
    _require(file.roll.difficulty, path, "needs a difficulty in “roll”.", "roll.usual")
    _require_numbers([given], path)
    if isinstance(given, str) or file.roll.difficulty == "scales":
        _require_one_of(str(given), file.ladder, path, "a name on the ladder")


def _require_outcomes(file: GameFile) -> None:
    _require_at_most(MOST_OUTCOMES, file.outcomes, ["outcomes"])
    _require_names([band.name for band in file.outcomes], ["outcomes", "name"])
    for row, band in enumerate(file.outcomes):
        _require_text(band.note, LONGEST_NOTE, ["outcomes", row, "note"])
        _require_numbers([band.margin], ["outcomes", row, "margin"])
        if band.share is not None:
            path: Path = ["outcomes", row, "share"]
            _require(file.roll.number == "under", path, 'is only for number = "under".')
            _require(band.margin is None, path, "can't be in the same row as a margin.")
            _require(_SHARE.fullmatch(str(band.share)), path, 'must be a fraction, such as "1/5".')
    for row, band in enumerate(file.outcomes):
        is_shadowed = any(band.is_no_easier_than(above) for above in file.outcomes[:row])
        problem = (
            f"is {quoted(band.name)}, which no roll can reach, since a row above it is as easy. "
            "List the best outcome first, with thresholds that get easier row by row."
        )
        _require(not is_shadowed, ["outcomes", row], problem)
    has_a_threshold = any(band.has_a_threshold for band in file.outcomes)
    _require(has_a_threshold, ["outcomes"], "needs a margin or a share in at least one row.")
    problem = "must end with a catch-all outcome that has no “margin” or “share”."
    _require(not file.outcomes[-1].has_a_threshold, ["outcomes"], problem)
    wins = [band.wins for band in file.outcomes]
    _require(any(wins), ["outcomes"], "needs wins = true in at least one row.")
    _require(wins[0], ["outcomes"], "must have the best outcome first, with wins = true.")


def _require_a_special(file: GameFile, special: Special, path: Path) -> None:
    tests = (special.natural, special.showing, special.number_at_most, special.on)
    problem = "needs at least one condition: “natural”, “showing”, “number_at_most” or “on”."
    _require(any(test is not None for test in tests), path, problem)
    _require(bool(special.becomes) != bool(special.shift), path, "needs either becomes or shift.")
    _require_numbers([special.shift, special.number_at_most, *(special.natural or ())], path)
    if special.becomes:
        names = [band.name for band in file.outcomes]
        _require_one_of(special.becomes, names, [*path, "becomes"], "an outcome")
    if showing := special.showing:
        limit = f"can ask for 1 to {MOST_DICE_SHOWING} dice."
        _require(1 <= showing.dice <= MOST_DICE_SHOWING, [*path, "showing"], limit)


def _require_help(file: GameFile) -> None:
    if (help := file.help) is None:
        return
    ways = [way for way in (help.adds, help.advantage, help.by_outcome) if way]
    _require(len(ways) == 1, ["help"], "needs exactly one of adds, advantage and by_outcome.")
    _require_numbers([help.adds, *help.by_outcome.values()], ["help"])
    is_in_range = help.most is None or 1 <= help.most <= MAX_HELPERS
    _require(is_in_range, ["help", "most"], f"must be from 1 to {MAX_HELPERS}.")
    names = [band.name for band in file.outcomes]
    for name in help.by_outcome:
        _require_one_of(name, names, ["help", "by_outcome"], "an outcome")
    path = ["help", "difficulty"]
    _require_a_difficulty(file, help.difficulty, path)
    _require(
        help.by_outcome or help.difficulty is None,
        path,
        "can be used only together with “by_outcome”.",
    )
    if help.by_outcome and file.roll.difficulty == "target" and file.roll.usual is None:
        _require(help.difficulty is not None, path, "is missing, and the helper's roll needs one.")


def _names_on_the_sheet(file: GameFile) -> list[str]:
    attributes, skills = file.sheet.attributes, file.sheet.skills
    if not isinstance(skills, dict):
        return [*attributes, *skills]
    unlisted = [name for name in skills if name not in attributes]
    return [*attributes, *unlisted, *(name for names in skills.values() for name in names)]


def _require_a_sheet(file: GameFile) -> None:
    sheet, names = file.sheet, _names_on_the_sheet(file)
    _require_at_most(MAX_VALUES, names, ["sheet"], "attributes and skills")
    _require_names_for_a_sheet(names, ["sheet"])
    if isinstance(sheet.skills, dict) and sheet.attributes:
        for name in sheet.skills:
            _require_one_of(name, sheet.attributes, ["sheet", "skills"], "an attribute")
    for name, steps in (("modifier", sheet.modifier), ("trained", sheet.trained)):
        _require_at_most(MOST_STEPS, steps, ["sheet", name], "steps")
        _require_numbers([*steps, *steps.values()], ["sheet", name])
        _require(min(steps, default=0) >= 0, ["sheet", name], "can't start at a number below 0.")
    has_attributes = sheet.attributes or (sheet.skills and isinstance(sheet.skills, dict))
    _require(
        has_attributes or not sheet.modifier, ["sheet", "modifier"], "needs attributes.", "sheet"
    )
    _require(sheet.skills or not sheet.trained, ["sheet", "trained"], "needs skills.", "sheet")


def _require_names_for_a_sheet(names: Sequence[str], path: Path) -> None:
    """Refuse a name that `/sheet set` could not tell from the numbers and commas around it."""
    _require_names(names, path)
    for name in names:
        is_plain = name[0].isalpha() and not re.search(r"[\d,;:=+|`]| -|- ", name)
        _require(is_plain, path, f"has {quoted(name)}. Keep digits and signs out of such a name.")
        _require(
            key(name) not in RESERVED,
            path,
            f"uses {quoted(name)}, which is a reserved word in character sheet files. Pick "
            "another name.",
        )


def _require_a_fight(file: GameFile) -> None:
    if (fight := file.fight) is None:
        return
    names = [name for name in (fight.health, fight.defence, fight.initiative) if name is not None]
    _require_names_for_a_sheet(names, ["fight"])
    is_free = {key(ATTACK), key(DAMAGE)}.isdisjoint(map(key, names))
    _require(is_free, ["fight"], "can't use Attack or Damage as a name.")
    problem = (
        'works only with difficulty = "target". Remove it. Fights will still have turns, damage '
        "and healing, and attacks will be rolled as checks."
    )
    _require(not fight.defence or file.roll.difficulty == "target", ["fight", "defence"], problem)
    problem = (
        "applies only to attacks, which need “defence”. Add “defence”, or remove this setting."
    )
    _require(fight.defence or not fight.critical, ["fight", "critical"], problem)


def _require_every_outcome_in_reach(file: GameFile) -> None:
    for row, special in enumerate(file.specials):
        problem = f"can never apply, since {file.roll.dice} can't fall that way."
        _require(reach.can_apply(file, special), ["specials", row], problem)
    for row in reach.outcomes_out_of_reach(file):
        name = file.outcomes[row].name
        for number, special in enumerate(file.specials):
            problem = (
                f"should give {quoted(name)}, but can never trigger. Either its conditions "
                "conflict, or an earlier special rule always matches first. “showing” never "
                "matches when the pool has no dice."
            )
            _require(special.becomes != name, ["specials", number], problem)
        raise fault(
            ["outcomes", row],
            f"is {quoted(name)}, which no roll can reach. List outcomes from best to worst. Each "
            "“margin” or “share” must be easier than the one above it, and possible on the dice. "
            "After those rows, put one catch-all outcome with neither. Any other outcome with "
            "neither needs a special rule that gives it.",
        )
