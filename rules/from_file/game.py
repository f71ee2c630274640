"""Making a playable `Game` of a game file."""

from dataclasses import dataclass
from functools import partial

from rules.base.amendments import Amendment, Correction, Judging
from rules.base.check import C, Check, Modifier
from rules.base.damage import DAMAGE_SHORTHAND
from rules.base.effects import A_CHECK
from rules.base.fighting import ATTACK, DEFENCES, INITIATIVE
from rules.base.game import Game
from rules.base.result import Odds
from rules.base.skills import SkillList, Worth, step_for
from rules.base.unrolled import LARGE_AMOUNTS, LEVEL, value_key
from rules.errors import Refusal
from rules.from_file import judging
from rules.from_file.check import FileCheck
from rules.from_file.fighting import FileAttack, FileFighting
from rules.from_file.format import GameFile, Steps
from rules.from_file.helping import FileHelping
from rules.from_file.requests import dialect_for, request_for
from rules.frozen import replace
from rules.text import signed

_NEVER_SKILLS = (LEVEL, "HP", "Health", "Damage", *LARGE_AMOUNTS)


@dataclass(frozen=True, kw_only=True, eq=False)
class FileGame(Game):
    """A game from a file."""

    file: GameFile
    text: str
    """The file as it was written."""

    def as_it_was_for(self, check: Check) -> Game:
        """Return this game with the rules that a check was made under."""
        assert isinstance(check, FileCheck)
        if check.mechanics == self.file.mechanics:
            return self
        return game_from(replace(self.file, **vars(check.mechanics)), self.text)

    def up_to_date(self, check: C) -> C:
        """Give a saved check the game's present rules, unless its difficulty has lost its sense."""
        assert isinstance(check, FileCheck)
        old, new = check.mechanics, self.file.mechanics
        has_other_rungs = new.roll.difficulty == "scales" and list(old.ladder) != list(new.ladder)
        is_another_roll = (old.roll.number, old.roll.difficulty, old.roll.advantage) != (
            new.roll.number,
            new.roll.difficulty,
            new.roll.advantage,
        )
        if has_other_rungs or is_another_roll:
            raise Refusal(
                f"The rules of {self.title} have changed too much since you saved that check. "
                "Save it again."
            )
        return replace(check, mechanics=new)

    def is_skill(self, name: str) -> bool:
        """In a game that lists no skills, every name is one, apart from a few such as HP."""
        if self.skills.exactly(name):
            return True
        others = (*_NEVER_SKILLS, *self.other_numbers)
        has_no_list = not (self.file.sheet.skills or self.file.sheet.attributes)
        return value_key(name) not in map(value_key, others) and (
            has_no_list or super().is_skill(name)
        )


def game_from(file: GameFile, text: str) -> FileGame:
    """Return the game that a file describes. The file has no faults."""
    mechanics, fight = file.mechanics, file.fight
    request, skills = request_for(mechanics), _skills_of(file)
    amendments: list[Amendment] = [Correction()]
    if file.roll.difficulty:
        amendments.append(Judging({FileCheck: request, FileAttack: request}))
    kinds_of_roll: dict[str, tuple[str, ...]] = {"checks": (A_CHECK,)}
    if fight and fight.defence:
        kinds_of_roll |= {"attacks": (ATTACK,), "defences": (DEFENCES,)}

    typical = typical_check(file)
    one_word_skills = [name for name in skills.names if name.isalpha() and name != INITIATIVE]
    skill = one_word_skills[0] if one_word_skills else "Stealth"
    number = typical.total_modifier
    call = f"{skill.lower()} {typical.total_difficulty or ''}".strip()
    is_a_score = skills.is_a_score(skill)
    return FileGame(
        key=file.key,
        title=file.name,
        full_title=file.name,
        file=file,
        text=text,
        skills=skills,
        checks={FileCheck: request},
        odds=_odds,
        dialect=dialect_for(
            mechanics, request, call if typical.goal else f"{skill.lower()} {number}"
        ),
        sheet_example=f"{skill} {signed(number) if skills.are_signed or is_a_score else number}",
        call_example=call,
        amendments=tuple(amendments),
        helping=FileHelping(file.help) if file.help else None,
        fighting=FileFighting(mechanics, fight, request) if fight else None,
        kinds_of_roll=kinds_of_roll,
        other_numbers=tuple(filter(None, [fight.health, fight.defence])) if fight else (),
        ties=file.contest.tie,
        manner=file.roll.number,
    )


def _odds(check: Check) -> Odds:
    assert isinstance(check, FileCheck)
    return check.odds()


def typical_check(file: GameFile) -> FileCheck:
    """Return an everyday check of a game, for its examples and the chart of its odds."""
    roll, check = file.roll, FileCheck(mechanics=file.mechanics).blank()
    middle = (roll.throw.highest + 1) // 2
    number = {"adds": 2, "pool": 3, "under": middle}[roll.number]
    check = replace(check, modifier=Modifier(number))
    if roll.difficulty != "target" or check.difficulty is not None:
        return check
    falls = judging.every_fall(file, number)
    average = sum(fall.natural * ways for fall, ways in falls.items()) / sum(falls.values())
    target = round(average) + (number if roll.number == "adds" else 0)
    rungs = [int(value) for value in file.ladder.values()] or [target]
    return replace(check, difficulty=min(rungs, key=lambda rung: abs(rung - target)))


def _skills_of(file: GameFile) -> SkillList:
    sheet, fight = file.sheet, file.fight
    by_attribute: dict[str, tuple[str, ...]] = dict.fromkeys(sheet.attributes, ())
    unattached: list[str] = []
    if isinstance(sheet.skills, dict):
        by_attribute |= sheet.skills
    else:
        unattached += sheet.skills
    listed = [*unattached, *(name for names in by_attribute.values() for name in names)]
    short_forms, stand_ins = {}, {}
    for name in listed:
        first_word, _, others = name.partition(" ")
        if first_word in by_attribute and others:
            for start in (first_word, first_word[:3]):  # as in `Dex save` or `Dex saving throw`
                short_forms[f"{start} {others}"] = name
                short_forms[f"{start} {others.replace('save', 'saving throw')}"] = name
    if fight and fight.initiative:
        short_forms["init"] = INITIATIVE
        unattached += [INITIATIVE] if INITIATIVE not in (*listed, *by_attribute) else []
        stand_ins = {INITIATIVE: fight.initiative} if fight.initiative != INITIATIVE else {}
    has_attacks = fight is not None and fight.defence is not None
    return SkillList(
        by_attribute,
        unattached,
        short_forms=short_forms,
        training=partial(_trained_worth, sheet.trained) if sheet.trained else None,
        shorthands=[DAMAGE_SHORTHAND] if has_attacks else (),
        stand_ins=stand_ins,
        scores=sheet.modifier,
        are_signed=file.roll.number == "adds",
    )


def _trained_worth(
    steps: Steps, level: int | None, attribute: str | None, modifier: int | None
) -> Worth:
    """Add the bonus for a character's Level to the modifier of the skill's attribute."""
    assumed = []
    if level is None:
        level = min(steps)
        assumed.append(f"Level {level}")
    bonus = step_for(steps, level)
    working = f"{bonus} for Level {level}"
    if modifier is not None:
        working += f" {signed(modifier)[0]} {abs(modifier)} {attribute}"
    elif attribute:
        assumed.append(f"{attribute} +0")
    return Worth(bonus + (modifier or 0), working, tuple(assumed))
