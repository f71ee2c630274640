"""What Dino-Pirates adds to a line of `/r`, as in `search 20 take 10` and `climb 15 with style`."""

from rules.dino.request import request_from
from rules.reading.lines.clauses import ATTACK, CHECK, HARM, RANGE, TASK_SLOTS, Clause, Dialect

CLAUSES = (
    Clause(
        "take",
        "take/taking [a] NUMBER, take/taking {five/ten/twenty}, take: {roll}",
        "take 10",
        "Take 5, 10 or 20 in place of the die",
    ),
    Clause(
        "take",
        "roll [it] anyway",
        "roll anyway",
        "Roll the die, even if taking 5 would succeed",
        value="roll",
    ),
    Clause(
        "other_challenges",
        "[+5] [with] [a] challenge [+5], {1/2/3/4} challenge/challenges, other_challenges NUMBER",
        "2 challenges",
        "Add 5 to the Difficulty for each challenge",
        value="1",
        stands_for_a_number=True,
    ),
    Clause(
        "style",
        "[+5] [done] [with] style [+5], style: YES_OR_NO",
        "with style",
        "The challenge Done With Style",
        stands_for_a_number=True,
    ),
    Clause(
        "fast",
        "[+5] fast [task] [+5], fast [task] {0/1/2/3}",
        "fast task",
        "The challenge Fast Task, to save time",
        value="1",
        stands_for_a_number=True,
    ),
    Clause(
        "mishap",
        "mishap [of/on] NUMBER",
        "mishap 10",
        "Failing by this much brings a mishap",
    ),
    Clause(
        "time",
        "time/takes TIME, [as] [a] {standard/move} action, {full-round} [action]",
        "time 10 min",
        "How long the task normally takes",
        CHECK,
    ),
    Clause(
        "stunt",
        "stunt/stunting [with] SKILL, stunt: WORDS",
        "stunt acrobatics",
        "Add a fifth of a second skill",
    ),
    Clause(
        "stunt_modifier",
        "stunt_modifier NUMBER/SIGNED",
        "stunt_modifier 6",
        "That second skill's bonus, in place of your sheet's",
    ),
    Clause(
        "pressure",
        "[under] pressure",
        "under pressure",
        "Nobody takes 10 on this check or call",
        CHECK,
    ),
    *RANGE,
    Clause(
        "lethality",
        "{lethal/nonlethal/non-lethal}, non lethal",
        "nonlethal",
        "Which kind of mark an attack or damage leaves",
        ATTACK | HARM,
        "nonlethal",
    ),
    Clause(
        "threat",
        "crit/crits/critical/threat [on] NUMBER",
        "crit 19-20",
        "The weapon's threat range, in place of 20",
        ATTACK,
    ),
    Clause(
        "critical_damage",
        "crit/crits/critical SIGNED",
        "crit +4",
        "The extra damage of a critical hit, in place of +3",
        ATTACK,
    ),
)

DIALECT = Dialect(
    example="search 20 take 10 for the map",
    request=request_from,
    clauses=CLAUSES,
    slots=TASK_SLOTS,
    opposed_by={
        **dict.fromkeys(("Stealth", "Disguise", "Sleight of Hand"), "Notice"),
        "Bluff": "Sense Motive",
    },
)
