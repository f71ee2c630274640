"""What can be typed for a check in a game from a file: its options, and its clauses in `/r`."""

from typing import Annotated, Any

from pydantic import PlainValidator

from rules.base.request import BONUS_BOX, CheckRequest
from rules.boxes import Box
from rules.errors import Refusal
from rules.from_file.check import FileCheck
from rules.from_file.format import Mechanics
from rules.reading.lines.clauses import CHECK, DIFFICULTY, ROLL, VERSUS, Clause, Dialect
from rules.reading.numbers import parse_difficulty
from rules.reading.sums import Sum, parse_sum
from rules.text import key, listed, quoted

ADVANTAGE = (
    Clause("advantage", "adv/advantage", "adv", "Roll twice, and keep the better"),
    Clause("disadvantage", "dis/disadv/disadvantage", "dis", "Roll twice, and keep the worse"),
)
LADDER = Clause(
    "difficulty",
    f"[{VERSUS}] [{DIFFICULTY}] NAMED_DIFFICULTY",
    "hard",
    "A difficulty by its name",
    ROLL,
)
SIGNED_TARGET = Clause(
    "difficulty", f"{VERSUS} SIGNED", "vs +2", "The number that you need to meet", CHECK
)
BARE_NUMBER = Clause(
    "modifier",
    "[under] NUMBER [dice/die]",
    "60",
    "Your skill rating or dice count, in place of your sheet's (only in games without target "
    "numbers)",
)
_NUMBER_BOXES = {
    "adds": Box("modifier", "Modifier", "Such as +3"),
    "pool": Box("modifier", "Dice", "How many, such as 3"),
    "under": Box("modifier", "Skill", "The number to roll under, such as 60"),
}


def request_for(game: Mechanics) -> type[CheckRequest[FileCheck]]:
    """Return the class of request for one game's checks. It knows that game's ladder."""
    boxes = [_NUMBER_BOXES[game.roll.number], BONUS_BOX]
    if game.roll.advantage:
        boxes.append(Box("edge", "Advantage", "adv, dis, or leave it empty"))
    scales = game.roll.difficulty == "scales"
    example = listed(list(game.ladder)[:3], "or") if scales else "15"

    class FileRequest(CheckRequest[FileCheck]):
        FORM = tuple(boxes)
        JUDGE_FORM = (Box("difficulty", "Difficulty", f"Such as {example}"),)

        difficulty: Annotated[Sum, PlainValidator(lambda text: _read(game, text))] | None = None
        advantage: bool = False
        disadvantage: bool = False
        edge: Annotated[str, PlainValidator(_read_edge)] | None = None

        def blank_check(self) -> FileCheck:
            return FileCheck(mechanics=game).blank()

        def typed_values(self) -> dict[str, Any]:
            values = super().typed_values()
            if edge := values.pop("edge", None):
                values[edge] = True
            return values

    return FileRequest


def _read_edge(typed: str) -> str:
    """Return the field of a check that a form's `adv` or `dis` sets."""
    for clause in ADVANTAGE:
        if key(typed) in clause.words:
            return clause.option
    raise Refusal(f"I didn't understand {quoted(typed)}. Write adv or dis, or leave the box empty.")


def _rung_called(game: Mechanics, typed: str | int) -> str | None:
    return next((name for name in game.ladder if key(name) == key(str(typed))), None)


def _read(game: Mechanics, typed: str | int) -> Sum:
    """Read a difficulty. Where the ladder scales the character's number, only its names will do."""

    def one_number(text: str | int) -> int:
        named = game.as_difficulty(_rung_called(game, text))
        if named is None and game.roll.difficulty != "target":
            names = listed(game.ladder, "or")
            advice = f"Give {names}." if names else "This game has none."
            raise Refusal(f"{quoted(str(text))} is not a difficulty. {advice}")
        return parse_difficulty(text) if named is None else named

    if game.roll.difficulty == "target":
        return parse_sum(typed, "difficulty", one_number)
    return Sum(one_number(typed))


def dialect_for(game: Mechanics, request: type[CheckRequest[FileCheck]], example: str) -> Dialect:
    """Return what one game adds to a line of `/r`."""
    has_targets = game.roll.difficulty == "target"
    clauses = [SIGNED_TARGET if has_targets else BARE_NUMBER]
    clauses += [LADDER] if game.ladder else []
    clauses += ADVANTAGE if game.roll.advantage else ()
    advice = {word: "" for clause in ADVANTAGE if clause in clauses for word in clause.words}
    if not has_targets:
        names = f" Its difficulties are {listed(game.ladder)}." if game.ladder else ""
        advice |= dict.fromkeys(DIFFICULTY.split("/"), f"This game has no target numbers.{names}")
    return Dialect(
        example=example,
        request=lambda options: request.typed(**options),
        clauses=tuple(clauses),
        slots={
            "NAMED_DIFFICULTY": lambda text: (
                "," not in text and _rung_called(game, text) is not None
            )
        },
        advice=advice,
        opposed_by={},
        has_targets=has_targets,
        in_calls=("advantage", "disadvantage"),
    )
