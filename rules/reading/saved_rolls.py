"""Saved rolls: lines of `/r` that a character keeps under names, such as `axe`."""

import re
from itertools import takewhile

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.lines import attack_words, dice, rule_words, vocabulary
from rules.reading.words import ARTICLES, DIFFICULTY_WORDS, Kind, Line, Word
from rules.text import key, parse_name, quoted, tidy, within

MAX_SAVED_LINE = 200
_AN_ATTACK_AGAIN = re.compile(r"^ attack\b", re.IGNORECASE)
_WITH = rf"\b(?:with|using) (?:(?:{'|'.join(ARTICLES)}) )?"
_PURPOSE_OR_DAMAGE = re.compile(r'\b(?:for|to|damage|dmg)\b|d[0-9]|["“!]|#(?![0-9])', re.IGNORECASE)


def with_roll_saved(sheet: Sheet, game: Game, name: str, line: str) -> Sheet:
    """Return a sheet with a line saved under a name, or refuse either."""
    name, line = parse_name(name), within(tidy(line), MAX_SAVED_LINE, "A saved roll")
    if game.skills.exactly(name) or sheet.value_of(name) is not None:
        raise Refusal(f"{quoted(name)} is a skill, so a saved roll can't be called that.")
    if not _is_free(name, game):
        raise Refusal(
            f"{quoted(name)} means something in a line, so a saved roll can't be called that. "
            "Use plain words, such as axe."
        )
    sheet = sheet.with_saved_roll(name, line)
    for one in sheet.saved_rolls.values():
        if called := _saved_roll_in_front(Line(one), sheet):
            raise Refusal(
                f"{quoted(one)} starts with {quoted(called[0])}: one saved roll can't call another."
            )
    return sheet


def _is_free(name: str, game: Game) -> bool:
    """Say whether a name could start a line without being read as anything else."""
    taken = {
        *(*DIFFICULTY_WORDS, *ARTICLES, "for", *GAMES, *(key(one.title) for one in GAMES.values())),
        *(*rule_words.HELPING_WORDS, *rule_words.CHARACTER_WORDS, *rule_words.EVERYONE),
        *(*rule_words.keywords(game), *game.dialect.STAKES_WORDS),
        *attack_words.ATTACK_WORDS,
        *vocabulary.of_checks(game, ()).weighty,
    }
    words = Line(name).words
    is_plain = bool(words) and words[0].kind is Kind.PLAIN and not dice.starts_with_dice(name)
    has_no_rule = all(word.kind in (Kind.PLAIN, Kind.NUMBER) for word in words)
    return is_plain and has_no_rule and "=" not in name and key(name) not in map(key, taken)


def saved_roll_in(text: str, sheet: Sheet, game: Game) -> tuple[str, str] | None:
    """Return the name of the saved roll that a text uses, and the whole line that results."""
    if not sheet.saved_rolls:
        return None
    line = Line(text)
    return _saved_roll_in_front(line, sheet) or _weapon_in(line, sheet, game)


def _saved_roll_in_front(line: Line, sheet: Sheet) -> tuple[str, str] | None:
    """Find a saved roll that starts a line. Numbers, and the word `roll`, may stand before it."""
    names = {key(name): name for name in sheet.saved_rolls}
    leading = list(takewhile(_may_lead, line.words))
    for start in dict.fromkeys((0, len(leading))):
        for length in range(rule_words.MOST_WORDS_IN_A_NAME, 0, -1):
            words = line.words[start : start + length]
            name = names.get(key(line.span(words))) if words else None
            if name and all(word.kind in (Kind.PLAIN, Kind.NUMBER) for word in words):
                numbers = [line.span([one]) for one in leading[:start] if one.text != "roll"]
                added = _AN_ATTACK_AGAIN.sub("", line.text[words[-1].end :]).strip(" ,")
                return name, ", ".join(filter(None, [sheet.saved_rolls[name], *numbers, added]))
    return None


def _weapon_in(line: Line, sheet: Sheet, game: Game) -> tuple[str, str] | None:
    """Read `I attack ninja 1 with my axe`, or `attack ninja 1 axe`, as `axe ninja 1`."""
    if not attack_words.is_an_attack(line.text, game):
        return None
    texts = [word.text for word in line.words]
    index = next(at for at, text in enumerate(texts) if text in attack_words.ATTACK_WORDS)
    before = list(line.words[:index])
    while before and before[-1].text in rule_words.BEFORE_A_SKILL:
        before.pop()
    after = line.text[line.words[index].end :]
    for name in sorted(saved_attacks(sheet, game), key=len, reverse=True):
        rest = _without_weapon(after, name)
        if rest is not None:
            armed = tidy(f"{line.span(before)} {sheet.saved_rolls[name]}")
            return name, ", ".join(filter(None, [armed, rest]))
    return None


def _without_weapon(text: str, name: str) -> str | None:
    """Return a text less a weapon's name, or `None` if it does not name that weapon.

    After a purpose or damage has begun, as in `1d6 fire`, only `with` makes a name a weapon's.
    """
    pattern = rf"(?P<with>{_WITH})?(?<!\w){re.escape(name)}(?!\w)"
    for found in re.finditer(pattern, text, re.IGNORECASE):
        earlier = text[: found.start()]
        if found["with"] or not _PURPOSE_OR_DAMAGE.search(earlier):
            return tidy(earlier + text[found.end() :]).strip(" ,")
    return None


def saved_attacks(sheet: Sheet, game: Game) -> list[str]:
    """Return the names of a character's weapons: the saved rolls that are attacks."""
    rolls = sheet.saved_rolls.items()
    return [name for name, line in rolls if attack_words.is_an_attack(line, game)]


def _may_lead(word: Word) -> bool:
    return word.kind in (Kind.NUMBER, Kind.SIGNED) or word.text == "roll"
