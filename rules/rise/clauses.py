"""What Rise adds to a line of `/r`, as in `climb hard` and `attack Rina vs reflex`."""

from rules.reading.lines.clauses import (
    ATTACK,
    CHECK,
    DIFFICULTY,
    HARM,
    TASK_SLOTS,
    VERSUS,
    Clause,
    Dialect,
)
from rules.rise.dv import NAMED_DVS
from rules.rise.request import RiseRequest
from rules.text import key


def _is_a_named_dv(text: str) -> bool:
    is_only_letters = text.replace(" ", "").replace("-", "").isalpha()
    return is_only_letters and key(text) in [key(named.name) for named in NAMED_DVS]


CLAUSES = (
    Clause(
        "difficulty",
        f"[vs/versus/against] [{DIFFICULTY}] NAMED_DV",
        "very hard",
        "A DV by its name",
        CHECK,
    ),
    Clause(
        "free_action",
        "[as] [a] free action, free-action/free_action [YES_OR_NO]",
        "free action",
        "Make the check as a free action",
        CHECK,
    ),
    Clause("time", "time/takes TIME", "time 10 min", "How long the task normally takes", CHECK),
    Clause(
        "kind",
        "kind {information/action}",
        "kind information",
        "Whether the check seeks information, which gets one try",
        CHECK,
    ),
    Clause(
        "against",
        f"[{VERSUS}] {{armor/armour/fortitude/fort/reflex/ref/mental/ment}}",
        "vs reflex",
        "The defence that an attack is against",
        ATTACK,
    ),
    Clause(
        "subdual",
        "subdual/subdue/nonlethal/non-lethal",
        "subdual",
        "Half damage, and fatigue in place of a vital wound",
        ATTACK | HARM,
    ),
    Clause("damage", "no damage/dmg", "no damage", "An attack that deals no damage", ATTACK, "0"),
)

DIALECT = Dialect(
    example="climb 10 +2 rope for the sea wall",
    request=lambda options: RiseRequest.typed(**options),
    clauses=CLAUSES,
    slots={"NAMED_DV": _is_a_named_dv, **TASK_SLOTS},
    advice=dict.fromkeys(
        ("trained", "untrained"),
        "Training comes from your sheet. To roll with another number, add one such as mod 0.",
    ),
    opposed_by={
        **dict.fromkeys(("Stealth", "Disguise", "Sleight of Hand"), "Awareness"),
        "Deception": "Social Insight",
    },
)
