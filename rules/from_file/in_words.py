"""A game file's rules in plain sentences, so that its author can see what the bot made of it."""

from collections.abc import Iterator

from rules.from_file.format import Band, GameFile, Special
from rules.text import counted, listed, signed, some_listed

NAMES_SHOWN = 24


def rules_in_words(file: GameFile) -> dict[str, list[str]]:
    """Return the rules as lines, under headings. A heading with nothing to say is left out."""
    sections = {
        "The roll": [" ".join(_roll(file))],
        "Outcomes, best first": [_outcome(file, band) for band in file.outcomes],
        "Special rules (only the first match applies)": [
            _special(file, one) for one in file.specials
        ],
        "Sheets": list(_sheet(file)),
        "At the table": list(_at_the_table(file)),
        "Credit": [file.credit] if file.credit else [],
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def _roll(file: GameFile) -> Iterator[str]:
    roll = file.roll
    if roll.number == "adds":
        yield f"Roll {roll.throw} and add your modifier."
    elif roll.number == "under":
        yield f"Roll {roll.throw}, and aim for your number or less."
    else:
        hits = listed(map(str, roll.hits), "or")
        read = f"count those that show {hits}" if roll.hits else "take the highest"
        yield f"Roll one {roll.throw} for each point in your skill, and {read}."
    if roll.empty:
        dice = "one" if roll.empty == "one die" else "two and take the lower"
        yield f"With no dice, roll {dice}."
    if roll.difficulty == "target":
        yield "The GM gives a difficulty to meet."
    if roll.difficulty == "scales":
        way = "to the nearest" if roll.round == "nearest" else roll.round
        yield (
            f"Multiply your skill rating by the difficulty, rounded {way}, to get the number to "
            "roll under."
        )
    if file.ladder:
        times = "×" if roll.difficulty == "scales" else ""
        rungs = listed(f"{name} ({times}{value})" for name, value in file.ladder.items())
        yield f"The named difficulties are {rungs}."
    if roll.usual is not None:
        yield f"If none is given, it is {roll.usual}."
    if roll.advantage:
        yield "With adv or dis, roll twice and keep the better or the worse."


def _outcome(file: GameFile, band: Band) -> str:
    last_threshold = max(at for at, one in enumerate(file.outcomes) if one.has_a_threshold)
    if band.has_a_threshold:
        when = _threshold(file, band)
    elif band is file.outcomes[last_threshold + 1]:
        when = "any other roll"
    else:
        when = "only by a special rule"
    counts_as = f"{'a critical' if band.critical else 'a'} {'success' if band.wins else 'failure'}"
    return f"{band.name}: {when}. It counts as {counts_as}. {band.note}".strip()


def _threshold(file: GameFile, band: Band) -> str:
    margin = band.margin or 0
    if file.roll.number == "under":
        share = "" if str(band.share or 1) == "1" else f"{band.share} of "
        more = f" {signed(-margin)}" if margin else ""
        return f"at most {share}your number{more}"
    if file.roll.difficulty:
        return f"at least the difficulty {signed(margin)}" if margin else "at least the difficulty"
    return f"{margin} or more"


def _special(file: GameFile, special: Special) -> str:
    tests = ["it is an attack"] if special.on else []
    if special.natural:
        low, high = special.natural
        read = {
            None: "the dice alone give",
            "highest": "the highest die is",
            "count": "the hits are",
        }
        tests.append(f"{read[file.roll.read]} {low if low == high else f'{low} to {high}'}")
    if showing := special.showing:
        tests.append(f"{showing.face} is on at least {counted(showing.dice, 'die', 'dice')}")
    if special.number_at_most is not None:
        tests.append(f"your number is at most {special.number_at_most}")
    steps = f"{counted(abs(special.shift), 'step')} {'better' if special.shift > 0 else 'worse'}"
    return f"If {listed(tests)}, the outcome is {special.becomes or steps}."


def _sheet(file: GameFile) -> Iterator[str]:
    sheet = file.sheet
    by_attribute = sheet.skills if isinstance(sheet.skills, dict) else {}
    skills = [name for names in by_attribute.values() for name in names] or list(sheet.skills)
    attributes = list(dict.fromkeys([*sheet.attributes, *by_attribute]))
    if attributes:
        yield f"Attributes: {some_listed(attributes, NAMES_SHOWN)}."
    if skills:
        with_attributes = [
            f"{name} ({attribute[:3]})"
            for attribute, names in by_attribute.items()
            for name in names
        ]
        yield f"Skills: {some_listed(with_attributes or skills, NAMES_SHOWN)}."
    if by_attribute:
        yield (
            "If a skill is on your sheet, you use its rating without adding the attribute. "
            "Otherwise you use its attribute."
        )
    if not (attributes or skills):
        yield "Any name on a character's sheet is a skill."
    if sheet.modifier:
        yield f"{attributes[0]} 15 is a score, and {attributes[0]} +2 is a modifier."
        steps = (f"{signed(modifier)} from {score}" for score, modifier in sheet.modifier.items())
        yield f"A score gives {some_listed(list(steps), 8)}."
    if sheet.trained:
        steps = (f"{signed(bonus)} from Level {level}" for level, bonus in sheet.trained.items())
        yield f"A trained skill adds {some_listed(list(steps), 6)}."


def _at_the_table(file: GameFile) -> Iterator[str]:
    if help := file.help:
        gift = "gives advantage" if help.advantage else f"gives {signed(help.adds)}"
        if help.by_outcome:
            against = "" if help.difficulty is None else f" against {help.difficulty}"
            worth = listed(f"{signed(one)} for {name}" for name, one in help.by_outcome.items())
            gift = f"rolls{against}, and gives {worth}"
        most = f" At most {counted(help.most, 'helper')} can help." if help.most else ""
        yield f"A helper {gift}.{most}"
    if file.retry == "ask":
        yield "Trying again after a failure needs the GM's permission."
    by = "total" if file.roll.number == "adds" else "outcome"
    tie = "is rolled again" if file.contest.tie == "reroll" else "stands"
    yield f"The better {by} wins a contest, and a tie {tie}."
    if fight := file.fight:
        order = (
            f"{fight.initiative} is rolled for initiative"
            if fight.initiative
            else "sides take turns"
        )
        yield f"In a fight, {order}, and damage comes off {fight.health}."
        if fight.defence:
            doubles = {None: "", "double dice": "damage dice", "double total": "damage"}[
                fight.critical
            ]
            critical = f" A critical success doubles the {doubles}." if doubles else ""
            yield f"An attack rolls Attack against {fight.defence}.{critical}"
