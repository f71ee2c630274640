"""Cutting a typed list or a pasted stat block into names, each with the text of its value."""

import re
from typing import NamedTuple

from rules.base.skills import SkillList
from rules.errors import Refusal
from rules.reading.shorthands import read_shorthand
from rules.reading.words import with_plain_signs
from rules.text import key, quoted, tidy

EXAMPLE = "Stealth +4"  # a skill that every game has
MOST_LINES_JOINED = 4
MOST_LINES_IN_A_SHORTHAND = 3
TRAINED = "Trained"
"""The name of the pair whose value is a list of trained skills."""
TABLE_RULE = re.compile(r"^(?:\||[-: ]++\|)[-:| ]*+\r?$", re.MULTILINE)
"""The `|---|---|` line under a Markdown table's header."""

_LABELS = "skills|abilities|ability scores|attributes|stats|saves|saving throws|defen[sc]es"
# A label heads a part of a block. It ends with a colon, or else starts a line or follows a value.
_LABEL = re.compile(rf"\b(?:{_LABELS})\**\s?:\**|(?:^|(?<=\d ))(?:{_LABELS})$", re.IGNORECASE)
_LEADING_LABEL = re.compile(rf"^[\W_]*(?:{_LABELS})[\W_]* ", re.IGNORECASE)
_TRAINED_LABEL = re.compile(
    r"(?:^(?:[-*] )?|(?:(?<=\d )|(?<=\d[.)] ))(?=trained.))"
    r"[*_]?trained(?: in| skills?)?(?:[*_:= ]++|$)(?![+-]?\d|[^()]*\))",
    re.IGNORECASE,
)
_NEXT_LABEL = rf"\b(?:{_LABELS}|trained)\** ?:| \**[^\W\d]{{1,20}}\**:[^,;\n]{{0,30}}\d"
# Such a list runs to the end of its line. A command's option has no lines, so a label ends it too.
_ASIDE = re.compile(
    r"\b(?P<label>feats|traits|features|special|gear|equipment|languages|notes)\** ?:\**+ *+"
    rf"(?P<list>[^\W\d].*?)(?=[;|]|$|{_NEXT_LABEL})",
    re.IGNORECASE | re.MULTILINE,
)

_BRACKETS = r"\([^()]{0,200}\)"
_ENTRY = re.compile(rf"(?:{_BRACKETS}|(?<=\d),(?=\d)|[^,;，；、|•\n\r\t])+")
_WORD = re.compile(rf"{_BRACKETS}[.*†‡]*|\d+ (?:ft|feet)\b\.?|[^\s(]+|\(")
_NUMBER = re.compile(r"[+-]?\.?\d")
_NO_VALUE = re.compile(r"-+\.?|n/a", re.IGNORECASE)
_LONE_DASH = re.compile(r"(?<=[^\d\s:=-]) ?- (?=\d+\b)")
_BEFORE_A_VALUE = re.compile(r" - (?=[+-]\d)|[:=][ :=]{0,4}(?=[+\d-])")
_JOINED_TO_NAME = re.compile(r"(?P<name>.*?[^\d+-])(?P<value>[+-]?\d+[.*†‡]*)")
_MARKUP = re.compile(r"\*{2,}|_{2,}|`+|^ *(?:#{1,3}|>) |^ *[-=~—–]{3,} *\r?$", re.MULTILINE)
_ORDINAL_LEVEL = re.compile(r"\b(\d+)(?:st|nd|rd|th)[- ]level\b(?![^,;\n]*[:\d])", re.IGNORECASE)
_LONE_DIE = re.compile(r"\b((?:damage|dmg)[ :=]{1,3})(?=d\d)", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"or(?: .*)?|and|plus|/", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|&) (?![^()]*\))", re.IGNORECASE)
_SPEED = r".*(?:speeds?|spd|move|movement)"
_WAY_TO_MOVE = "(?:climb|swim|fly|burrow)"
# Speeds go up in fives. A small number with no unit is more likely to be a skill's.
_DISTANCE = r"(?:\d+ ?(?:ft|feet|m|'|’)(?!\w).*|[1-9]\d?[05]\.?)"


class Pair(NamedTuple):
    """A name and the text of its value. The value is empty if none was given."""

    name: str
    value: str

    def followed_by(self, text: str, separator: str = " ") -> "Pair":
        """Return the pair with more text at the end of its value."""
        return Pair(self.name, f"{self.value}{separator}{text}" if self.value else text)


def split_entries(typed: str) -> list[str]:
    """Split a list at its commas, bars and line ends, except those inside brackets."""
    entries = map(tidy, _ENTRY.findall(typed))
    return [entry for entry in entries if entry]


def pairs_in(typed: str, skills: SkillList) -> list[Pair]:
    """Return each name in the text with its value. Refuse a number that belongs to no name.

    A list of feats or gear is one value, so that no skill it mentions is taken for the sheet's.
    So is a list of trained skills.
    """
    lines = _lines_in(typed, skills)
    printed = [line for line in lines if read_shorthand(line, "", skills.shorthands)]
    text = "\n".join(line for line in lines if line not in printed)
    text = re.sub("[−－] (?=[0-9])", "-", text)  # unlike a dash, these are surely a minus
    text = re.sub(r"[^\t\n]+", lambda cell: with_plain_signs(cell[0]), text)
    text = _ORDINAL_LEVEL.sub(r"; Level \1", text)
    text = _LONE_DIE.sub(r"\g<1>1", text)  # or else the 8 of `d8` would be a value
    asides = [Pair(aside["label"], aside["list"].strip()) for aside in _ASIDE.finditer(text)]
    pairs = []
    for entry in split_entries(_with_columns_paired(_ASIDE.sub(";", text), skills)):
        labelled = entry if _NUMBER.match(entry) else _TRAINED_LABEL.sub(f";{TRAINED};", entry)
        for piece in split_entries(_LABEL.sub(";", labelled)):
            pairs += _pairs_in_entry(piece, skills)

    joined: list[Pair] = []
    for pair in reversed(pairs):  # a name takes its number before a list can take the name
        while joined and (whole := _as_one(pair, joined[0], skills)):
            pair, joined = whole, joined[1:]
        joined.insert(0, pair)
    for pair in joined:
        _check_it_has_a_name(pair, skills)
    return [*joined, *(Pair(line, "") for line in printed), *asides]


def _as_one(first: Pair, second: Pair, skills: SkillList) -> Pair | None:
    """Return two neighbouring pairs as one, if the second only carries on the first."""
    second_text = f"{second.name} {second.value}"
    if not (first.value or second.name):  # a copied table has each cell on a line of its own
        return Pair(first.name, second.value)
    if not first.value and skills.exactly(f"{first.name} {second.name}"):  # a wrapped name
        return Pair(f"{first.name} {second.name}", second.value)
    if first.name == TRAINED and not (second.value or _is_value(first.value)):
        return first.followed_by(second.name, ", ")
    if first == (TRAINED, ""):  # it only heads skills that have numbers
        return second
    if _ALTERNATIVE.fullmatch(second.name):  # as in `Damage +6 or +3`
        return first.followed_by(second_text)
    is_a_speed = re.fullmatch(f"{_WAY_TO_MOVE} {_DISTANCE}", second_text.lower())
    if is_a_speed and re.fullmatch(f"{_SPEED}[*_: ]*", first.name.lower()):
        return first.followed_by(second_text, ", ")
    return None


def _check_it_has_a_name(pair: Pair, skills: SkillList) -> None:
    """Refuse a stray number, and the parts of a total, as in `Notice/+6/4 ranks, +2 Wis`."""
    has_a_bonus = re.search(r"[+-]\d", re.sub(_BRACKETS, "", pair.name))
    if has_a_bonus and not pair.value and skills.named_within(pair.name):
        raise _unreadable(pair.name)
    if pair.value and pair.name in ("", "ranks"):
        raise _unreadable(f"{pair.value} {pair.name}")


def after_trained_label(entry: str) -> str | None:
    """Return the `Climb` of `Trained: Climb`, or `None` if the entry has no such start."""
    label = _TRAINED_LABEL.match(entry)
    return entry[label.end() :] if label else None


def trained_in(name: str, cell: str, skills: SkillList) -> list[str]:
    """Return the skills in a `Trained` list, or nothing if a name and its value are no such list.

    Commas, `and` or mere spaces may part the skills.
    """
    entries = split_entries(cell) if after_trained_label(name) == "" else []
    if any(_is_value(word) for one in entries for word in _words(with_plain_signs(one), skills)):
        return []
    items: list[str] = []
    for item in (part.strip(" .*_") for entry in entries for part in _AND.split(entry) if part):
        named = [] if "(" in item else skills.named_within(item)
        is_only_skills = len(named) > 1 and len(key("".join(named))) == len(key(item))
        items += named if is_only_skills else [item]
    return items


def whole_lines(typed: str, skills: SkillList) -> list[str]:
    """Split a block into lines that can be read separately. A line that runs on keeps the next."""
    lines: list[str] = []
    for line in _lines_in(typed, skills):
        if lines and _runs_on(lines[-1], line, skills):
            lines[-1] += f"\n{line}"
        else:
            lines.append(line)
    return lines


def _runs_on(first: str, second: str, skills: SkillList) -> bool:
    """Tell whether two lines say together what they don't say apart, as `Climb` and `+4` do."""
    if first.count("\n") + 1 == MOST_LINES_JOINED:
        return False
    try:
        together = pairs_in(f"{first}\n{second}", skills)
    except Refusal:
        return False
    try:
        apart = pairs_in(first, skills) + pairs_in(second, skills)
    except Refusal:
        return True
    return sorted(together) != sorted(apart)


def _lines_in(typed: str, skills: SkillList) -> list[str]:
    """Split a text into lines with balanced brackets. A shorthand of several lines becomes one."""
    text = _MARKUP.sub("", TABLE_RULE.sub("", typed))
    text = re.sub(_BRACKETS, lambda brackets: tidy(brackets[0]), text)
    lines: list[str] = []
    for line in filter(None, map(str.rstrip, text.splitlines())):
        unclosed = line.count("(") - line.count(")")
        lines.append(line + ")" * unclosed if unclosed > 0 else line.removesuffix(")" * -unclosed))
        latest = lines[-MOST_LINES_IN_A_SHORTHAND:]
        alone = [read_shorthand(one, "", skills.shorthands) for one in latest]
        together = read_shorthand(" ".join(latest), "", skills.shorthands)
        if together and together.saved_rolls and not any(alone):
            lines[-MOST_LINES_IN_A_SHORTHAND:] = [" ".join(latest)]
    return lines


def _with_columns_paired(text: str, skills: SkillList) -> str:
    """Rewrite a line of names over a line of values, as `Str Dex` over `+1 +2`, as one list."""
    lines: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        values = _columns(line)
        is_all_values = len(values) > 1 and all(map(_is_value, values))
        names = _columns(lines[-1]) if lines and is_all_values else []
        if len(names) == len(values) and any(map(skills.exactly, names)):
            lines[-1] = "; ".join(map(" ".join, zip(names, values, strict=True)))
        else:
            lines.append(line)
    return "\n".join(lines)


def _columns(line: str) -> list[str]:
    """Split a line at its bars or tabs, or else at its spaces. `14 (+2)` stays in one piece."""
    if "|" in line or "\t" in line:
        return [cell.strip() for cell in re.split(r"[|\t]", line.strip().strip("|"))]
    return re.split(r" (?!\()", tidy(line))


def _pairs_in_entry(entry: str, skills: SkillList) -> list[Pair]:
    """Pair up the words of `Climb +4 (3 ranks) Swim 2`, or of `+4 Climb +2 Swim`."""
    if _LONE_DASH.search(re.sub(_BRACKETS, "()", entry)):
        raise Refusal(
            f"I can't tell whether the dash in {quoted(entry)} is a minus. Write a negative "
            "number with no space, and remove any other dash.",
            "Climb -4, Swim 2",
        )
    words = _words(re.sub(r"^[-*] (?=\D)", "", entry), skills)
    if words and _NUMBER.match(words[0]) and not all(word[0] == "(" for word in words[1:]):
        numbers_first = re.split(f" (?={_NUMBER.pattern})(?![^()]*\\))", " ".join(words))
        if not all(" " in one for one in numbers_first):
            raise _unreadable(entry)
        halves = [one.removesuffix(".").split(" ", 1) for one in numbers_first]
        return [_named(name, value, skills) for value, name in halves]

    pairs: list[Pair] = []
    name: list[str] = []
    for word in words:
        if pairs and not name and (word[0] == "(" or _is_value(word)):
            if word[0] != "(" and not re.fullmatch(r"\d+d\d+", pairs[-1].value):  # `2d6 +3`
                raise _unreadable(entry)
            pairs[-1] = pairs[-1].followed_by(word)
        elif _is_value(word):
            pairs.append(_named(" ".join(name), word, skills))
            name = []
        else:
            name.append(word)
    if name and pairs:  # words after the last value qualify it, as in `Climb 4 ranks`
        pairs[-1] = pairs[-1].followed_by(" ".join(name))
    return pairs or [_named(" ".join(name), "", skills)]


def _named(name: str, value: str, skills: SkillList) -> Pair:
    """Make a pair without any label before its name, as in `Attributes Str` or `and Swim`."""
    if speed := re.fullmatch(f"({_SPEED})[: ]+({_WAY_TO_MOVE})", name, re.IGNORECASE):
        return Pair(speed[1], f"{speed[2]} {value}")  # `Speed: swim 40` is no skill
    name = name.removeprefix("and ").strip("*_") or name
    label, _, rest = name.rpartition(":")
    if label and skills.exactly(rest) and not skills.exactly(label):
        return Pair(rest.strip(), value)
    return Pair(_LEADING_LABEL.sub("", name), value)


def _words(entry: str, skills: SkillList) -> list[str]:
    """Split an entry into words, values and brackets. `Str3` and `Climb:+4` become two each.

    The 1 of `Slot1 4` stays in its name, since a value follows it.
    """
    spaced = re.sub(r"(?<![\d-])([+-]) (?=\d)", r" \1", _BEFORE_A_VALUE.sub(" ", entry))
    words = _WORD.findall(spaced)
    parted = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        joined = None if _is_value(word) else _JOINED_TO_NAME.fullmatch(word)
        is_signed = joined and joined["value"][0] in "+-"
        ends_a_pair = not following or (is_signed and not _is_value(following))
        if joined and (ends_a_pair or skills.exactly(joined["name"])):
            parted += [joined["name"], joined["value"]]
        else:
            parted.append(word)
    return parted


def _is_value(word: str) -> bool:
    return bool(_NUMBER.match(word) or _NO_VALUE.fullmatch(word))


def _unreadable(entry: str) -> Refusal:
    return Refusal(f"I can't read {quoted(entry)}. Give each skill one whole number.", EXAMPLE)
