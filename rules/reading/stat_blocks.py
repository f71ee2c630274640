"""Cutting a typed list or a pasted stat block into names, each with the text of its value."""

import re
from collections.abc import Iterable, Iterator

from rules.base.skills import SkillList
from rules.errors import Refusal
from rules.reading.shorthands import read_shorthand
from rules.text import quoted, tidy

EXAMPLE = "Stealth +4"  # a skill that every game has
MOST_LINES_JOINED = 4
MOST_LINES_IN_A_SHORTHAND = 3
TRAINED = "Trained"
"""The name of the pair whose value is a list of trained skills."""

_LABELS = "skills|abilities|ability scores|attributes|stats|saves|saving throws|defen[sc]es"
# A label heads a part of a block. It ends with a colon, or else starts a line or follows a value.
_LABEL = re.compile(rf"\b(?:{_LABELS})\**\s?:\**|(?:^|(?<=\d ))(?:{_LABELS})$", re.IGNORECASE)
_LEADING_LABEL = re.compile(rf"^[\W_]*(?:{_LABELS})[\W_]* ", re.IGNORECASE)
_NEXT_LABEL = rf"\b(?:{_LABELS}|trained)\** ?:| \**[^\W\d]{{1,20}}\**:[^,;\n]{{0,30}}\d"
# Such a list runs to the end of its line. A command's option has no lines, so a label ends it too.
_ASIDE = re.compile(
    r"\b(?P<label>feats|traits|features|special|gear|equipment|languages|notes)\** ?:\**+ *+"
    rf"(?P<list>[^\W\d].*?)(?=[;|\r]|$|{_NEXT_LABEL})",
    re.IGNORECASE | re.MULTILINE,
)

_BRACKETS = r"\([^()]{0,200}\)"
_COMMA_IN_A_NUMBER = r"(?<=\d),(?=\d)"
_ENTRY = re.compile(rf"(?:{_BRACKETS}|{_COMMA_IN_A_NUMBER}|[^,;，；、|•\n\r\t])+")
_WORD = re.compile(rf"{_BRACKETS}[.*†‡]*|\d+ (?:ft|feet)\b\.?|[^\s(]+|\(")

_BULLETS = ("-", "–", "—", "*")
_SIGN = r"[+＋\-−–—－]"
# After kana, the long vowel that Japanese keyboards type for a minus is part of a word.
_RARE_MINUS = re.compile(r"(?:[\u2010-\u2012―˗➖﹣⁻₋]\ufe0f?|(?<![ぁ-ヿ])ー)(?= ?\d)")
_STARTS_A_NUMBER = re.compile(rf"{_SIGN}?\.?\d")
_NO_VALUE = re.compile(r"[\-−–—－]+\.?|n/a", re.IGNORECASE)
_DASH_BEFORE_SIGN = re.compile(rf" [\-–—] (?={_SIGN}\d)")
_LONE_DASH = re.compile(r"(?<=[^\d\s:=\-–—]) ?[\-–—] (?=\d+\b)")
_SPACED_FRACTION = re.compile(r"(?<=\d) / (?=\d)")
_TABLE_RULE = re.compile(r"^(?:\||[-: ]++\|)[-:| ]*+\r?$", re.MULTILINE)
_MARKUP = re.compile(r"\*{2,}|_{2,}|`+|^ *(?:#{1,3}|>) |^ *[-=~—–]{3,} *\r?$", re.MULTILINE)
_ORDINAL_LEVEL = re.compile(r"\b(\d+)(?:st|nd|rd|th)[- ]level\b(?![^,;\n]*[:\d])", re.IGNORECASE)
# These go on with the value before them: `+6 (horn) or +3 (hoof)`.
_ALTERNATIVE = re.compile(r"or(?: .*)?|and|plus", re.IGNORECASE)
_WORDS_FOR_SPEED = ("speed", "speeds", "spd", "move", "movement")
_WAYS_TO_MOVE = ("climb", "swim", "fly", "burrow")
# Speeds go up in fives. A small number with no unit is more likely to be a skill's.
_DISTANCE = re.compile(r"\d+ ?(?:ft|feet|m|'|’)(?!\w).*|[1-9]\d?[05]\.?")
_SPACE_AFTER_SIGN = re.compile(rf"(?<![\d\-−–—])({_SIGN}) (?=\d)")
_JOINED_BY_PUNCTUATION = re.compile(rf"[:=：][ :=]{{0,4}}(?={_SIGN}|\d)")
_JOINED_TO_NAME = re.compile(rf"(?P<name>.*?[^\d+＋\-−–—－])(?P<value>{_SIGN}?\d+[.*†‡]*)")
_LONE_DIE = re.compile(r"\b((?:damage|dmg)[ :=]{1,3})(?=d\d)", re.IGNORECASE)
_BULLET = re.compile(r"^[-–—*] ")
_TRAINED_LABEL = re.compile(
    r"(?:(?P<before>[^\W\d].*\d[.)]?) (?=trained.))?"
    r"[*_]?trained(?: in| skills?)?(?:[*_:= ]+|$)(?P<first>.*)",
    re.IGNORECASE,
)

Pair = tuple[str, str]
"""A name and the text of its value. The value is empty if none was given."""


def split_entries(typed: str) -> list[str]:
    """Split a list at its commas, bars and line ends, except those inside brackets."""
    entries = map(tidy, _ENTRY.findall(typed))
    return [entry for entry in entries if entry]


def pairs_in(typed: str, skills: SkillList) -> list[Pair]:
    """Return each name in the text with its value. Refuse a number that belongs to no name.

    A list of feats or gear is one value, so that no skill it mentions is taken for the sheet's.
    So is a list of trained skills.
    """
    lines = _lines_in(_RARE_MINUS.sub("-", typed), skills)
    printed = [(line, "") for line in lines if _is_a_shorthand(line, skills)]
    text = "\n".join(line for line in lines if (line, "") not in printed)
    text = _ORDINAL_LEVEL.sub(r"; Level \1", text)
    text = _LONE_DIE.sub(r"\g<1>1", text)  # or else the 8 of `d8` would be a value
    asides = [(aside["label"], aside["list"].strip()) for aside in _ASIDE.finditer(text)]
    text = _with_columns_paired(_ASIDE.sub(";", text), skills)
    pairs: list[Pair] = []
    entries, trained = _split_off_trained(list(_without_labels(split_entries(text))), skills)
    for entry in entries:
        _check_dashes(entry)
        words = _words(entry, skills)
        if not words:
            continue
        if _is_lone_value(words) and pairs and not pairs[-1][1]:
            # A table that was copied puts each name and each value on a line of its own.
            name, _ = pairs.pop()
            pairs.append((name, " ".join(words)))
        elif _STARTS_A_NUMBER.match(words[0]):
            pairs += _numbers_first(words, entry)
        else:
            pairs += _names_first(words, entry)
    for name, value in pairs:
        _check_not_a_breakdown(name, value, skills)
    pairs = _with_alternatives_together(map(_speed_under_its_label, pairs))
    named = [(_without_label(name, skills), value) for name, value in pairs]
    return _with_speeds_together(_with_names_unwrapped(named, skills)) + printed + trained + asides


def after_trained_label(entry: str) -> str | None:
    """Return the `Climb` of `Trained: Climb`, or `None` if the entry has no such start."""
    label = _TRAINED_LABEL.fullmatch(entry)
    return label["first"] if label and not label["before"] else None


def has_a_value(entry: str, skills: SkillList) -> bool:
    """Say whether an entry has a number outside its brackets, or a dash in place of one."""
    return any(map(_is_value, _words(entry, skills)))


def _split_off_trained(entries: list[str], skills: SkillList) -> tuple[list[str], list[Pair]]:
    """Return the other entries, and a pair for each list of trained skills.

    Such a list ends at the first entry that has a number.
    """
    entries = [entry.strip() for entry in entries if entry.strip()]
    others = []
    lists: list[list[str]] = []
    is_in_a_list = False
    for entry, following in zip(entries, [*entries[1:], ""], strict=False):
        item = _BULLET.sub("", entry)
        label = _TRAINED_LABEL.fullmatch(item)
        if label:
            item = label["first"]
        may_be_listed = label is not None or is_in_a_list
        is_in_a_list = may_be_listed and _has_no_number(item, following, skills)
        if not is_in_a_list:
            others.append(entry)
        elif label is None:
            lists[-1].append(item)
        else:
            others.append(label["before"] or "")
            lists.append([item])
    return others, [(TRAINED, ", ".join(filter(None, items))) for items in lists]


def _has_no_number(item: str, following: str, skills: SkillList) -> bool:
    """Tell whether a name has no number, in its own entry or alone in the next."""
    is_number_next = _is_lone_value(_words(following, skills))
    closes_brackets = item.count(")") > item.count("(")  # as in `Climb +7 (+3 trained bonus)`
    return not (is_number_next or closes_brackets or has_a_value(item, skills))


def _is_lone_value(words: list[str]) -> bool:
    return bool(words) and _is_value(words[0]) and all(word.startswith("(") for word in words[1:])


def whole_lines(typed: str, skills: SkillList) -> list[str]:
    """Split a block into lines that can be read separately. A line that runs on keeps the next."""
    lines: list[str] = []
    for line in _lines_in(typed, skills):
        if lines and _runs_on(lines[-1], line, skills):
            lines[-1] += f"\n{line}"
        else:
            lines.append(line)
    return lines


def _lines_in(typed: str, skills: SkillList) -> list[str]:
    """Split a text into lines with balanced brackets. A shorthand of several lines becomes one."""
    text = re.sub(_BRACKETS, lambda brackets: tidy(brackets[0]), _without_markup(typed))
    lines: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        lines.append(_balanced(line))
        latest = lines[-MOST_LINES_IN_A_SHORTHAND:]
        has_no_line_of_its_own = not any(_is_a_shorthand(one, skills) for one in latest)
        together = read_shorthand(" ".join(latest), "", skills.shorthands)
        if together and together.saved_rolls and has_no_line_of_its_own:
            lines[-MOST_LINES_IN_A_SHORTHAND:] = [" ".join(latest)]
    return lines


def _balanced(line: str) -> str:
    """Close a bracket that a line leaves open, or drop a spare one from its end."""
    unclosed = line.count("(") - line.count(")")
    if unclosed > 0:
        return line.rstrip() + ")" * unclosed
    return line.rstrip().removesuffix(")" * -unclosed) if unclosed else line


def _is_a_shorthand(line: str, skills: SkillList) -> bool:
    return read_shorthand(line, "", skills.shorthands) is not None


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


def _without_markup(text: str) -> str:
    """Take out Markdown's emphasis, headings and ruled lines."""
    return _MARKUP.sub("", without_table_rules(text))


def without_table_rules(text: str) -> str:
    """Blank the `|---|---|` line under a Markdown table's header."""
    return _TABLE_RULE.sub("", text)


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


def _with_names_unwrapped(pairs: list[Pair], skills: SkillList) -> list[Pair]:
    """Join a skill that the end of a line cut in two, as `Sleight of` and `Hand +3`."""
    joined: list[Pair] = []
    for name, value in pairs:
        last_name, last_value = joined[-1] if joined else ("", "")
        whole_name = f"{last_name} {name}"
        if last_name and not last_value and skills.exactly(whole_name):
            joined[-1] = (whole_name, value)
        else:
            joined.append((name, value))
    return joined


def _check_not_a_breakdown(name: str, value: str, skills: SkillList) -> None:
    """Refuse `Notice/+6/4 ranks, +2 Wis`, since the parts of a total are no values."""
    has_a_bonus = re.search(rf"{_SIGN}\d", re.sub(_BRACKETS, "", name))
    if has_a_bonus and not value and skills.named_within(name):
        raise _unreadable(name)
    if name == "ranks" and value:
        raise _unreadable(f"{value} {name}")


def _with_alternatives_together(pairs: Iterable[Pair]) -> list[Pair]:
    """Keep the `or +3` of `Damage +6 or +3` in that value, since it is no skill."""
    joined: list[Pair] = []
    for name, value in pairs:
        if joined and _ALTERNATIVE.fullmatch(name):
            last_name, last_value = joined.pop()
            joined.append((last_name, f"{last_value} {name} {value}"))
        else:
            joined.append((name, value))
    return joined


def _speed_under_its_label(pair: Pair) -> Pair:
    """Read `Speed: swim 40` as a Speed, and not as Swim."""
    name, value = pair
    label, _, way = name.replace(":", " ").rpartition(" ")
    if way.lower() in _WAYS_TO_MOVE and label.lower().strip().endswith(_WORDS_FOR_SPEED):
        return label.strip(), f"{way} {value}"
    return pair


def _with_speeds_together(pairs: list[Pair]) -> list[Pair]:
    """Keep the `climb 20 ft.` that follows a Speed in that value, since it is no skill."""
    joined: list[Pair] = []
    for name, value in pairs:
        last_name, last_value = joined[-1] if joined else ("", "")
        is_a_speed = name.lower() in _WAYS_TO_MOVE and _DISTANCE.fullmatch(value)
        if is_a_speed and last_name.lower().strip("*_: ").endswith(_WORDS_FOR_SPEED):
            joined[-1] = (last_name, f"{last_value}, {name} {value}")
        else:
            joined.append((name, value))
    return joined


def _without_labels(entries: list[str]) -> Iterator[str]:
    for entry in entries:
        yield from _LABEL.split(entry)


def _without_label(name: str, skills: SkillList) -> str:
    """Drop a label from before a name: `Attributes Str`, `Trained: Climb` or `and Swim`."""
    name = name.removeprefix("and ").strip("*_") or name
    label, _, rest = name.rpartition(":")
    if label and skills.exactly(rest) and not skills.exactly(label):
        return rest.strip()
    return _LEADING_LABEL.sub("", name)


def _check_dashes(entry: str) -> None:
    """Refuse `Climb - 4`, which some write for +4 and others for −4."""
    if _LONE_DASH.search(re.sub(_BRACKETS, "()", entry)):
        raise Refusal(
            f"I can't tell whether the dash in {quoted(entry)} is a minus. Write a negative "
            "number with no space, and remove any other dash.",
            "Climb -4, Swim 2",
        )


def _words(entry: str, skills: SkillList) -> list[str]:
    """Split an entry into words, values and brackets. `Str3` and `Climb:+4` become two each."""
    spaced = _JOINED_BY_PUNCTUATION.sub(" ", _DASH_BEFORE_SIGN.sub(" ", entry))
    spaced = _SPACED_FRACTION.sub("/", spaced)
    words = _WORD.findall(_SPACE_AFTER_SIGN.sub(r" \1", spaced))
    parted = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        joined = _JOINED_TO_NAME.fullmatch(word)
        if joined is None or _is_value(word):
            parted.append(word)
        elif skills.exactly(joined["name"]) or _ends_with_its_value(joined, following):
            parted += [joined["name"], joined["value"]]
        else:
            parted.append(word)
    return parted


def _ends_with_its_value(joined: re.Match[str], following: str) -> bool:
    """Say whether the number that ends a word is its value, as in `Luck3` or `Luck+3 Fate+1`.

    It may instead be part of the name, as in `Slot1 4`.
    """
    is_signed = not joined["value"][0].isdigit()
    return not following or (is_signed and not _is_value(following))


def _is_value(word: str) -> bool:
    return bool(_STARTS_A_NUMBER.match(word) or _NO_VALUE.fullmatch(word))


def _names_first(words: list[str], entry: str) -> list[Pair]:
    """Pair up words in which each name comes before its value: `Climb +4 (3 ranks) Swim 2`."""
    pairs: list[Pair] = []
    name: list[str] = []
    for word in words:
        if word in _BULLETS and not (name or pairs):
            continue
        if pairs and not name and (word.startswith("(") or _adds_to_dice(pairs[-1][1], word)):
            last_name, last_value = pairs.pop()
            pairs.append((last_name, f"{last_value} {word}"))
        elif not _is_value(word):
            name.append(word)
        elif name:
            pairs.append((" ".join(name), word))
            name = []
        else:
            raise _unreadable(entry)
    if name and pairs:
        # Words after the last value qualify it, as in `Climb 4 ranks`.
        last_name, last_value = pairs.pop()
        pairs.append((last_name, " ".join((last_value, *name))))
    elif name:
        pairs.append((" ".join(name), ""))
    return pairs


def _adds_to_dice(value: str, word: str) -> bool:
    """Tell whether a word is the `+3` of `2d6 +3`."""
    return bool(re.fullmatch(r"\d+d\d+", value) and _STARTS_A_NUMBER.match(word))


def _numbers_first(words: list[str], entry: str) -> list[Pair]:
    """Pair up words in which each value comes before its name: `+4 Climb +2 Swim`."""
    groups: list[list[str]] = []
    for word in words:
        if _STARTS_A_NUMBER.match(word):
            groups.append([])
        groups[-1].append(word)
    if any(len(group) == 1 for group in groups):
        raise _unreadable(entry)
    return [(" ".join(name).removesuffix("."), value) for value, *name in groups]


def _unreadable(entry: str) -> Refusal:
    return Refusal(f"I can't read {quoted(entry)}. Give each skill one whole number.", EXAMPLE)
