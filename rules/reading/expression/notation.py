"""Reading the dice that start a text. `lines.dice` deals with the words after them."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import NUMBER_WORDS, parse_number
from rules.reading.words import fold
from rules.text import quoted, tidy, within

MAX_DICE = 1000
"""The most dice in a whole roll, counting its repeats, rerolls and explosions."""
MAX_SIDES = 10_000

COUNT = "|".join(["[0-9]+", *(word for word in NUMBER_WORDS if word != "a")])
HIGH = "highest|higher|high|best|top"
LOW = "lowest|lower|low|worst|bottom"
_DICE = re.compile(r"(?P<count>[0-9]*) ?.(?P<sides>[0-9]+|%|f)(?P<explodes>!?)")
MAX_LENGTH = 200
MAX_REPEATS = 20
MAX_DEPTH = 10
"""How deeply brackets may be nested."""
EXAMPLES = "2d6+3, d%, 4d6kh3, 1d20+5 adv or 1d10! fire damage"

_PICKED = f"(?:{HIGH}|{LOW})(?: ?(?:{COUNT}))?|(?:{COUNT})(?: (?:{HIGH}|{LOW}))?"
_GRAMMAR = rf"""
    roll: [REPEATS] sum
    sum: product added*
    added: SIGN product        -> signed
    ?product: factor (TIMES factor)*
    ?factor: labelled
        | SIGN labelled        -> signed
    ?labelled: term LABEL?
    !term: DICE rule*          -> dice
        | NUMBER               -> number
        | "(" sum ")"          -> brackets
    ?rule: SELECTION | REROLL | LEAST | SUCCESS

    // The "!" of an explosion touches its dice. After a space, "!" starts the purpose.
    // `2 d6` is 2d6, but `d20+5 d8` may be two rolls.
    DICE.2: /(?:[0-9]+|(?<![-+0-9])[0-9]+ )?[dwкд](?:[0-9]+|%|f(?![a-z])|f(?=[kd][hl]))!?/
    REPEATS.2: /[0-9]+ ?(?:#|x(?= ?[0-9]*d))/
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    LABEL: /\[ ?[^\[\] ][^\[\]]*\]/
    SELECTION: /(?:keep|drop) ?(?:the )?(?:{_PICKED})/
        | /[kd][hl](?: ?[0-9]+)?|k ?[0-9]+|(?<=[0-9!])d[0-9]+/
    REROLL: /r[or]?(?:<=?)?[0-9]+/
    LEAST: /min?[0-9]+/
    SUCCESS: /t[0-9]+/
    %ignore " "
"""
_PARSER = Lark(_GRAMMAR, start="roll", parser="lalr")
# The dice end at a space, at the end, or at a mark that can only begin a purpose.
_POSSIBLE_END = re.compile(r" |$|\(|#(?!\d)|[,:;] ")
_STARTS_A_TERM = re.compile(r"\(|\d+[dwкд]")

Node = Tree[Any]
"""Part of a roll. Its leaves are groups of dice, numbers, signs, brackets and labels."""


@dataclass(frozen=True, kw_only=True, eq=False)
class DiceGroup:
    """Dice of one size that are rolled together."""

    text: str
    """The dice and their rules in the standard spelling, such as `4d6kh3`."""
    count: int
    sides: int
    explodes: bool
    is_fudge: bool
    """Whether these are Fudge dice, whose three faces count as −1, 0 and +1."""
    rerolled_faces: range = range(0)
    rerolls_once: bool = False
    least: int | None = None
    """The least that a die counts as, if set. A lower face is raised to this."""
    selection: str = ""
    """`kh` or `kl` to keep the highest or lowest dice, and `dh` or `dl` to drop them."""
    selected: int = 0
    """How many dice are kept or dropped."""
    success_from: int | None = None
    """If set, the group is worth how many of its dice reach this."""

    def __str__(self) -> str:
        return self.text


def read_group(dice: Token, *rules: Token) -> DiceGroup:
    """Read the tokens that the grammar found for some dice, and for the rules that follow them."""
    written = _DICE.fullmatch(dice)
    assert written, "the grammar allows nothing else"
    sides = {"%": "100", "f": "3"}.get(written["sides"], written["sides"])
    group = DiceGroup(
        text=f"{written['count']}d{written['sides'].upper()}{written['explodes']}",
        count=parse_number(written["count"] or 1, "number of dice", 1, MAX_DICE),
        sides=parse_number(sides, "number of sides", 1, MAX_SIDES),
        explodes=bool(written["explodes"]),
        is_fudge=written["sides"] == "f",
    )
    if group.explodes and group.sides == 1:
        raise Refusal("A one-sided die would explode for ever.", "1d6!")
    if group.explodes and group.is_fudge:
        raise Refusal("Fudge dice don't explode.", "4dF+2")
    if len({rule.type for rule in rules}) < len(rules):
        reason = f"{group} has two modifiers of the same kind, such as two keeps or two rerolls."
        raise Refusal(f"{reason} Remove one.", "4d6r1kh3")
    for rule in rules:
        group = _selecting(group, rule) if rule.type == "SELECTION" else _with_rule(group, rule)
    return group


def _with_rule(group: DiceGroup, rule: Token) -> DiceGroup:
    """Return the group with a rule that names a face, such as `mi2`, `t8` or `ro<3`."""
    if group.is_fudge:
        raise Refusal(f"You can't use “{rule}” with Fudge dice.", "4dF+2")
    face = parse_number(re.sub("[^0-9]", "", rule), f"face in “{rule}”", 1, group.sides)
    if rule.type == "LEAST":
        return replace(group, text=f"{group}mi{face}", least=face)
    if rule.type == "SUCCESS":
        return replace(group, text=f"{group}t{face}", success_from=face)
    faces = range(face, face + 1)
    if "<" in rule:
        faces = range(1, face + 1 if "=" in rule else face)
    only_once = rule.startswith("ro")
    if not faces or (len(faces) == group.sides and not only_once):
        reason = f"“{rule}” would either never or always reroll {group}. Change the reroll number."
        raise Refusal(reason, "2d6r1")
    return replace(group, text=f"{group}{rule}", rerolled_faces=faces, rerolls_once=only_once)


def _selecting(group: DiceGroup, rule: str) -> DiceGroup:
    """Return the group with a rule that keeps or drops dice, such as `kh3` or `drop lowest`.

    Unless it says high or low, the highest are kept or the lowest dropped. The default count is 1.
    """
    written = re.search(COUNT, rule)
    typed_count = NUMBER_WORDS.get(written[0], written[0]) if written else 1
    if rule.startswith("k"):
        selection = "kl" if re.search(f"^kl|{LOW}", rule) else "kh"
        count = parse_number(typed_count, "number of dice kept", 1, group.count)
    elif group.count == 1:
        raise Refusal(f"Dropping a die from {group} would leave none.", "4d6dl1")
    else:
        selection = "dh" if re.search(f"^dh|{HIGH}", rule) else "dl"
        count = parse_number(typed_count, "number of dice dropped", 1, group.count - 1)
    return replace(group, text=f"{group}{selection}{count}", selection=selection, selected=count)


@dataclass(frozen=True, kw_only=True)
class Expression:
    """A whole free roll, and any words that followed it."""

    tree: Node
    """The sum that is rolled. Its children are its terms."""
    repeats: int = 1
    target: int | None = None
    purpose: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def pieces(self) -> list[object]:
        """The leaves of the tree, from left to right."""
        return list(self.tree.scan_values(lambda _leaf: True))

    @property
    def groups(self) -> list[DiceGroup]:
        """The groups of dice, from left to right."""
        return [piece for piece in self.pieces if isinstance(piece, DiceGroup)]

    @property
    def text(self) -> str:
        """The roll in its standard spelling, which shows how it was understood."""
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        target = "" if self.target is None else f" vs {self.target}"
        return repeats + "".join(map(str, self.pieces)) + target


def parse_expression(typed: str) -> Expression:
    """Read the dice that start a text. Its `purpose` is all that follows them, as it was typed."""
    text = within(tidy(typed), MAX_LENGTH, "A roll")
    roll, end = _longest_roll(text)
    typed_repeats, tree = roll.children
    for node in tree.iter_subtrees():
        _read_leaves(node, text)
    repeats = parse_number(
        (typed_repeats or "1").rstrip(" #x"), "number of repeats", 1, MAX_REPEATS
    )
    expression = Expression(tree=tree, repeats=repeats, purpose=text[end:].strip() or None)
    if not expression.groups:
        raise _refuse_unreadable(text, end)
    if repeats * sum(group.count for group in expression.groups) > MAX_DICE:
        raise Refusal(f"One roll can have at most {MAX_DICE:,} dice.")
    depths = accumulate((piece == "(") - (piece == ")") for piece in expression.pieces)
    if max(depths) > MAX_DEPTH:
        raise Refusal(f"Brackets can go at most {MAX_DEPTH} deep.", "(2d6+3)*2")
    return expression


def _read_leaves(node: Node, typed: str) -> None:
    """Replace a node's tokens with the dice, number or label that they stand for."""
    leaves: list[Any] = node.children
    if node.data == "dice":
        node.children = [read_group(*leaves)]
    elif node.data == "number":
        node.children = [parse_number(leaves[0], "modifier")]
    elif node.data == "labelled":
        label = typed[leaves[1].start_pos + 1 : leaves[1].end_pos - 1]
        leaves[1] = f"[{label.strip()}]"


def with_advantage(expression: Expression, word: str) -> Expression:
    """Return a roll whose one d20, or only die, is rolled twice. `word` is `adv` or `dis`.

    Dice that do so already, as in `2d20kh1 adv`, stay as they are.
    """
    dice = [group for group in expression.groups if group.sides == 20] or expression.groups
    keeping, dropping = ("kh", "dl") if word == "adv" else ("kl", "dh")
    if all(group.selection in (keeping, dropping) for group in dice):
        return expression
    die = dice[0]
    if len(dice) > 1 or die.count > 1 or die.explodes or die.selection:
        raise Refusal(
            f"I can't tell which die “{word}” is for: it needs one plain d20, or a single die. "
            "Say which dice to keep instead.",
            "1d20+5 adv, 2d20kh1 or 3d6kl2",
        )
    doubled = f"2d{die.text.partition('d')[2]}{keeping}1"
    pieces = [doubled if piece is die else str(piece) for piece in expression.pieces]
    return parse_expression(f"{expression.repeats}#{''.join(pieces)}")


def _longest_roll(text: str) -> tuple[Any, int]:
    """Parse the longest start of the text that the grammar accepts. Return its tree and its end."""
    folded = fold(text)
    ends = [found.start() for found in _POSSIBLE_END.finditer(folded)]
    failures: list[int] = []
    for end in reversed(ends):
        if failures and end > failures[-1]:
            continue  # it would fail at the same offset
        without_labels = re.sub(r"\[[^\]]*\]", "", folded[:end])
        if failures and without_labels.count("(") > without_labels.count(")"):
            continue
        try:
            return _PARSER.parse(folded[:end]), end
        except UnexpectedInput as error:
            is_cut_short = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            failures.append(end if is_cut_short else error.pos_in_stream or 0)
    raise _refuse_unreadable(text, failures[0])


def _refuse_unreadable(text: str, offset: int) -> Refusal:
    """Return the refusal for text that does not start with a roll.

    `offset` is how far the grammar could follow the text.
    """
    rest = text[offset:].strip()
    if offset == 0 or not rest:
        reason = f"I can't read {quoted(text)} as dice. Start with dice, such as 2d6."
        advice = "Put a number or dice after every + or -, and close every bracket."
        return Refusal(f"{reason} {advice}", EXAMPLES)
    reason = f"I can't read {quoted(rest)} in {quoted(text)}."
    if fold(text[:offset]).strip().isdecimal() and _STARTS_A_TERM.match(fold(rest)):
        advice = "To repeat a roll, write 3#1d20. To multiply, write 1d20*3."
        return Refusal(f"{reason} {advice}", "6#4d6 or 2*(1d6+1)")
    return Refusal(f"{reason} For all the dice notation, see /help topic: log.", EXAMPLES)
