"""A check's line, such as `stealth 12 -5 moving for the gate`. Its parts come in any order."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from rules.base.fighting import ATTACK
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines import leftovers, vocabulary
from rules.reading.lines.attack_words import AttackFinder, finder_for
from rules.reading.lines.check_leftovers import CheckLeftovers
from rules.reading.lines.leftovers import Leftover
from rules.reading.lines.rule_words import (
    BEFORE_A_SKILL,
    HELPING_WORDS,
    LEAST_LIKELY_DIFFICULTY,
    Known,
    Rule,
    keywords,
)
from rules.reading.words import ARTICLES, Kind, Line, Word, in_quotes
from rules.text import key, quoted, within

MAX_LINE = 600
NEW_SKILL = "new skill"
"""The doubt about a first word that is no skill."""
ATTACK_EXAMPLE = "/r attack ninja 1 +2 flanking"
SKILLS_OFFERED = 6
PERCENT_ALIKE = 55
AFTER_A_SKILL = ("check", "roll", "test", "save")
ALIKE_IN_MEANING = (
    ("sneak", "hide", "Stealth"),
    ("spot", "listen", "look", "Notice", "Awareness", "Perception"),
    ("lie", "deceive", "decieve", "Bluff", "Deception"),
    ("persuade", "convince", "Diplomacy", "Persuasion"),
    ("Insight", "Sense Motive", "Social Insight"),
    ("lockpick", "Devices", "Disable Device", "Disarm"),
    ("Search", "Investigate", "investigation", "Deduction"),
)
"""What other games, and everyday speech, call the same skill. They are only ever offered."""
_DENIAL = re.compile(r"no|not|never|without|cannot|(?:do|ca|wo|is)n\W?t")
_MINUS_AFTER_A_NAME = re.compile(r"([^\W\d]{2,})(-[0-9]+)")


class UnknownSkill(Unsure):
    """A line whose skill is neither the game's nor the sheet's."""

    has_a_synonym = False
    """Whether its first meaning is this game's word for what was typed."""


def read_check(text: str, known: Known) -> dict[str, str]:
    """Return the text that a line gives to each option.

    Beside a check's own, there may be `ally`, `who`, `versus` and `visibility`. An
    attack has `attack`, and may have `target`, `damage` and its game's own.
    """
    line = Line(within(text, MAX_LINE, "A line"), keywords(known.game))
    return _CheckReader(line, known).read()


class _CheckReader:
    """Goes through a line once, and then settles what was left over."""

    def __init__(self, line: Line, known: Known) -> None:
        self._line, self._words = line, line.words
        self._known, self._dialect = known, known.game.dialect
        self._find = finder_for(line, known)
        self._vocabulary = vocabulary.of_checks(known.game, known.games)
        if isinstance(self._find, AttackFinder):
            self._vocabulary = replace(self._vocabulary, example=ATTACK_EXAMPLE)
        self._at = 0
        self._options = {"skill": ATTACK} if isinstance(self._find, AttackFinder) else {}
        self._leftovers: list[Leftover] = []
        self._skill_words: Sequence[Word] = ()
        self._unknown_skill: Sequence[Word] = ()
        self._opponents: Sequence[Word] = ()

    def read(self) -> dict[str, str]:
        while self._at < len(self._words):
            steps = (self._own_skill, self._rule, self._bonus, self._stakes, self._skill)
            if not any(step() for step in steps):
                self._leftover()
        if self._unknown_skill and not (
            "modifier" in self._options or self._known.takes_a_new_skill
        ):
            raise self._ask_about_skill()
        left = CheckLeftovers(
            self._line, self._known, self._find, self._vocabulary, self._options, self._skill_words
        )
        purposes = [left.as_purpose(leftover) for leftover in self._leftovers]
        if any(purposes):
            self._options["purpose"] = ", ".join(filter(None, purposes))
        if self._opponents:
            self._settle_opposing_skill(left.slips(self._opponents[-1]))
            self._ask_whose_number()
        return self._options

    def _take(self, length: int) -> Sequence[Word]:
        self._at += length
        return self._words[self._at - length : self._at]

    def _set(self, option: str, value: str, words: Sequence[Word]) -> None:
        if option == "bonus" and option in self._options:
            value = f"{self._options[option]}, {value}"
        elif option == "damage" and option in self._options and value[0] in "+-":
            value = self._options[option] + value
        elif option in self._options:
            earlier = f"The {option.replace('_', ' ')} is already {quoted(self._options[option])}."
            raise self._refusal(words, earlier)
        self._options[option] = value

    def _refusal(self, words: Sequence[Word], advice: str) -> Refusal:
        reason = f"I can't place {quoted(self._line.span(words))}. {advice}"
        return Refusal(reason, self._vocabulary.example)

    def _question(self, words: Sequence[Word], question: str, spellings: dict[str, str]) -> Unsure:
        """Ask about some words. `spellings` has what stands for them, by each answer's label."""
        meanings = [
            Meaning(label, self._line.respelt(words, one)) for label, one in spellings.items()
        ]
        return Unsure(
            f"I can't place {quoted(self._line.span(words))}. {question}", meanings, self._line.text
        )

    @property
    def _has_skill(self) -> bool:
        return "skill" in self._options

    @property
    def _has_stakes(self) -> bool:
        return "difficulty" in self._options or self._dialect.STAKES_OPTION in self._options

    # The skill

    def _own_skill(self) -> bool:
        """Take a name on the sheet that a rule would otherwise take, such as Fast Talk."""
        length = 0 if self._has_skill else self._find.own_skill_at(self._at)
        rule = self._find.rule_at(self._at)
        if not length or (rule and rule.length > length):
            return False
        if length == 1 and not rule:
            length = max(length, self._find.skill_at(self._at, self._skill_run()))
        self._take_skill(length)
        return True

    def _skill(self) -> bool:
        word = self._words[self._at]
        if self._has_skill or word.kind not in (Kind.PLAIN, Kind.ODD) or word.text in ("purpose",):
            return False
        if (word.is_named and word.text in ("skill", "stat")) or self._leads_to_a_skill():
            self._take(1)
            return True
        if touching := _MINUS_AFTER_A_NAME.fullmatch(word.text):
            apart = " ".join(touching.groups())
            raise self._question([word], "A minus needs a space before it.", {apart: apart})
        run = self._skill_run()
        if word.kind is Kind.ODD or not run or word.text in ARTICLES or self._is_a_rules_word(word):
            return False
        if word.text in BEFORE_A_SKILL and self._skill_comes_later():
            return False  # it starts a purpose, as in `i creep past, stealth 12`
        length = self._find.skill_at(self._at, run)
        if not length:
            self._unknown_skill = self._words[self._at : self._at + run]
        self._take_skill(length or run)
        return True

    def _is_a_rules_word(self, word: Word) -> bool:
        """Say whether a word that starts a line is not to be stretched to a skill, as `dis` is."""
        is_an_option = word.is_named and not self._find.skill_at(self._at, 1)
        means_something = self._vocabulary.weighty.get(word.text) or word.text in HELPING_WORDS
        is_short_for_one = word.text == "dis" and self._at == 0 and not self._skill_comes_later()
        return is_an_option or (bool(means_something) and not is_short_for_one)

    def _skill_comes_later(self) -> bool:
        return any(map(self._find.exact_skill_at, range(self._at + 1, len(self._words))))

    def _leads_to_a_skill(self) -> bool:
        """Say whether only words such as `roll for` stand between here and a skill."""
        for index in range(self._at, len(self._words)):
            if self._words[index].text not in BEFORE_A_SKILL:
                if index == self._at or self._words[index].kind is not Kind.PLAIN:
                    return False
                is_surely_filler = self._words[self._at].text in ("roll", "check")
                return is_surely_filler or self._find.exact_skill_at(index) > 0
        return False

    def _skill_run(self) -> int:
        """Return how many of the coming words could belong to a skill's name."""
        run = self._find.plain_run(self._at)
        for length in range(1, run):
            word = self._words[self._at + length]
            if word.text in AFTER_A_SKILL or self._find.stakes_at(self._at + length):
                return length
            if self._find.rule_at(self._at + length) or word.text in self._vocabulary.weighty:
                return length
        bracketed = [
            word for word in self._words[self._at :][:6] if self._line.span([word]).endswith(")")
        ]
        if run and bracketed and "(" in self._find.text(self._at, run):  # `Knowledge (area 51)`
            return max(run, self._words.index(bracketed[0]) - self._at + 1)
        return run

    def _take_skill(self, length: int) -> None:
        self._options["skill"] = self._find.text(self._at, length)
        self._skill_words = self._take(length)
        if self._words[self._at :] and self._words[self._at].text in AFTER_A_SKILL:
            self._take(1)

    def _ask_about_skill(self) -> Unsure:
        """Offer any skill that the unknown words hold, the nearest to them, and rolling at +0."""
        words, line, skills = self._unknown_skill, self._line, self._known.game.skills
        typed, start = line.span(words), self._words.index(words[0])
        meanings = []
        for index in range(1, len(words)):
            if length := self._find.exact_skill_at(start + index):
                skill = self._find.text(start + index, length)
                taken = slice(index, index + length)
                label = skills.exactly(skill) or skill
                meanings.append(leftovers.rule_meaning(line, Leftover(words), taken, label, skill))
        nearest = process.extract(
            words[0].text,
            list(dict.fromkeys([*self._known.skills, *skills.names])),
            scorer=fuzz.ratio,
            processor=key,
            score_cutoff=PERCENT_ALIKE,
        )
        alike = [one for one in ALIKE_IN_MEANING if words[0].text in map(str.lower, one)]
        synonyms = [name for names in alike for name in names if name in skills.names]
        own = filter(self._known.game.is_skill, self._known.skills)
        skills_first = sorted(own, key=lambda name: name in skills.attributes)
        likely = list(dict.fromkeys([*synonyms, *(name for name, *_ in nearest), *skills_first]))
        for name in () if meanings else likely[:SKILLS_OFFERED]:
            meanings.append(Meaning(name, line.respelt(words[:1], name)))
        meanings.append(Meaning(f"Roll {quoted(typed)} at +0", settles=NEW_SKILL))
        title = self._known.game.title
        doubt = UnknownSkill(
            f"{quoted(typed)} is no skill in {title} or on your sheet.", meanings, line.text
        )
        doubt.has_a_synonym = bool(synonyms)
        return doubt

    # Rules, bonuses and stakes

    def _rule(self) -> bool:
        rule = self._find.rule_at(self._at)
        if rule is None or not (rule.is_firm or self._stands_alone(self._at, rule)):
            return False
        self._refuse_if_denied(rule)
        words = self._take(rule.length)
        if words[0].text == "v" and self._dialect.names_stakes(very := f"very {rule.value}"):
            spellings = {very.capitalize(): very, f"Against {rule.value}": f"vs {rule.value}"}
            raise self._question(words, "Which do you mean?", spellings)
        if rule.option == "opponents":
            self._take_opponents(words)
        else:
            self._set(rule.option, rule.value, words)
        return True

    def _refuse_if_denied(self, rule: Rule) -> None:
        """Refuse `not taking 10` and `not a free action`, which would set what they deny."""
        before = [word for word in self._words[: self._at] if word.text not in ARTICLES]
        if not before or before[-1].is_closed:
            return
        is_an_options_value = len(before) > 1 and before[-2].is_named  # as in `style: no`
        if _DENIAL.fullmatch(before[-1].text) and not is_an_options_value:
            words = self._words[self._words.index(before[-1]) : self._at + rule.length]
            raise self._refusal(words, "Leave out a rule that does not apply.")

    def _stands_alone(self, index: int, rule: Rule) -> bool:
        """Say whether a rule's words are not the start of a phrase, as they are in `fast river`."""
        end = index + rule.length
        if rule.option == "opponents" or self._words[end - 1].is_closed:
            return True
        starts_something = self._find.rule_at(end) or self._find.stakes_at(end)
        is_before_the_skill = not self._has_skill and self._find.exact_skill_at(end)
        return bool(starts_something or is_before_the_skill or not self._find.plain_run(end))

    def _bonus(self) -> bool:
        word = self._words[self._at]
        following = self._words[self._at + 1 : self._at + 2]
        if word.text == "bonus" and following and following[0].kind is Kind.SIGNED:
            self._take(1)
            return True
        if word.kind is not Kind.SIGNED:
            return False
        self._take(1)
        label = () if word.is_closed else self._take(self._label_length())
        rule = None if self._words[self._at - 1].is_closed else self._find.rule_at(self._at)
        if rule and rule.is_a_likely_label and (not label or rule.length == 1):
            self._ask_if_a_rule_is_a_label(
                word, label, self._words[self._at : self._at + rule.length]
            )
        if label and self._label_may_be_a_rule(label):
            self._ask_about_label(word, label)
        self._set("bonus", f"{word.text} {self._line.span(label)}".strip(), [word])
        return True

    def _label_length(self) -> int:
        run = self._find.plain_run(self._at)
        if run > 2 and self._words[self._at].text == "to":
            return 0  # it starts a purpose, as in `+1 to get past the gate`
        may_be_stakes = not (self._has_stakes or self._find.has_a_number)
        for length in range(run):
            index = self._at + length
            rule = self._find.rule_at(index)
            is_the_skill = not self._has_skill and self._find.exact_skill_at(index)
            is_the_stakes = may_be_stakes and self._find.stakes_at(index) >= run - length
            is_named = self._words[index].is_named
            if (
                is_the_skill
                or is_the_stakes
                or is_named
                or (rule and self._stands_alone(index, rule))
            ):
                return length
        return run

    def _label_may_be_a_rule(self, label: Sequence[Word]) -> bool:
        """A condition's name is a likely label, and so is a rule's word that does not end it."""
        last = label[-1].text
        if last.startswith("["):
            return False
        is_more_symbols = "difficulty" not in self._options and self._dialect.names_stakes(last)
        is_a_condition = self._known.game.condition(last) is not None
        means_something = last in self._vocabulary.weighty and not is_a_condition
        return means_something or (is_more_symbols and self._has_stakes)

    def _ask_about_label(self, number: Word, label: Sequence[Word]) -> None:
        text = self._line.span(label)
        spellings = {f"The {number.text} is for {quoted(text)}": f"{number.text} [{text}]"}
        advice = self._vocabulary.advice(label[-1].text)
        raise self._question([number, *label], advice or "Is it a label?", spellings)

    def _ask_if_a_rule_is_a_label(
        self, number: Word, label: Sequence[Word], rule: Sequence[Word]
    ) -> None:
        """Ask about `+2 fast`, or `+2 swimming fast`."""
        whole, bonus = self._line.span([*label, *rule]), self._line.span([number, *label])
        spellings = {
            f"The {number.text} is for {quoted(whole)}": f"{number.text} [{whole}]",
            f"{bonus}, and {self._line.span(rule)} as well": f"{bonus}, {self._line.span(rule)}",
        }
        raise self._question([number, *label, *rule], "Is it a label?", spellings)

    def _stakes(self) -> bool:
        word = self._words[self._at]
        length = 0 if self._has_stakes else self._find.stakes_at(self._at)
        if length and not (self._find.has_a_number and not self._has_skill):
            self._ask_if_ordinary_words(length)
            self._set(
                self._dialect.STAKES_OPTION, self._find.text(self._at, length), self._take(length)
            )
            return True
        if word.kind is not Kind.NUMBER or self._has_stakes or self._find.measure_at(self._at):
            return False
        self._set("difficulty", word.text, self._take(1))
        if not word.text.isdecimal() and not word.is_closed:
            self._require_no_label_after_sum(word)
        return True

    def _ask_if_ordinary_words(self, length: int) -> None:
        """Ask about stakes that may as well start a purpose, as in `throwing dagger at him`."""
        text, option = self._find.text(self._at, length), self._dialect.STAKES_OPTION
        if not self._dialect.may_be_a_purpose(text, self._options.get("skill")):
            return
        start = self._at + (self._words[self._at].kind is Kind.NUMBER)
        words = self._words[self._at : max(self._at + length, start + self._find.plain_run(start))]
        number, purpose = words[: start - self._at], self._line.span(words[start - self._at :])
        rest = self._line.span(words[length:])
        spellings = {
            f"For {quoted(purpose)}": f"{self._line.span(number)} {in_quotes(purpose)}",
            f"{option.capitalize()}: {text}": f"{option}: {text}, {rest and in_quotes(rest)}",
        }
        raise self._question(words, f"Is that what it is for, or the {option}?", spellings)

    def _require_no_label_after_sum(self, number: Word) -> None:
        """Ask about `12-5 moving`, whose −5 may be meant for the roll."""
        rule = self._find.rule_at(self._at)
        has_label = self._find.plain_run(self._at) and self._words[self._at].text not in ARTICLES
        if (has_label and self._has_skill and not rule) or (rule and rule.is_a_likely_label):
            first = number.text.replace("-", "+").partition("+")[0]
            apart = f"{first} {number.text.removeprefix(first)}"
            spellings = {f"Against {number.text}": f"{number.text},", f"Against {apart}": apart}
            raise self._question([number], "Is all of that the difficulty?", spellings)

    # Contests

    def _take_opponents(self, words: Sequence[Word]) -> None:
        """Take those whom it is against, and a skill of theirs at the end or just after."""
        start = self._words.index(words[1])
        if self._has_skill or self._skill_comes_later():
            self._take(self._find.exact_skill_at(self._at) if self._has_skill else 0)
        end = self._at
        for index in range(start, end):
            if self._find.exact_skill_at(index) >= end - index:
                if self._has_skill:
                    self._set("versus", self._find.text(index, end - index), words)
                else:
                    self._at = index
                end = index
                break
        if end > start:
            self._set("who", self._find.name(start, end - start), words)
        self._opponents = self._words[start - 1 : self._at]

    def _ask_whose_number(self) -> None:
        """Ask about a bare bonus straight after the opponents, as in `vs the guard +3`."""
        last = self._opponents[-1]
        index = self._words.index(last) + 1
        number = self._words[index] if index < len(self._words) else None
        if number is None or number.kind is not Kind.SIGNED or last.is_closed:
            return
        if "who" not in self._options or (not number.is_closed and self._find.plain_run(index + 1)):
            return
        theirs = f"who: {self._options['who']} {number.text}"
        if not any(word.text == "versus" and word.is_named for word in self._words):
            theirs += f" versus: {self._options.get('versus')}"
        mine = f"{self._line.span(self._opponents)}, {number.text}"
        question = f"Whose is the {number.text}?"
        raise self._question([*self._opponents, number], question, {"Mine": mine, "Theirs": theirs})

    def _settle_opposing_skill(self, slips: list[Meaning]) -> None:
        """Fill in the skill that the others roll, or ask which that is."""
        if "versus" in self._options or not self._has_skill:
            return
        skills, usual = self._known.game.skills, self._dialect.OPPOSED_BY or {}
        skill = skills.find(self._options["skill"], self._known.skills).name
        if skill in usual:
            self._options["versus"] = usual[skill]
            return
        typed = self._line.span(self._opponents)
        opposing_it = [one for one, against in usual.items() if against == skill]
        attribute = filter(None, [skills.attribute(skill)])
        offered = dict.fromkeys([*opposing_it, skill, *usual.values(), *attribute])
        meanings = [Meaning(name, f"{self._line.text}, versus: {name}") for name in offered]
        meanings = [*slips, *meanings]
        meanings.append(leftovers.purpose_meaning(self._line, Leftover(self._opponents)))
        raise Unsure(f"For {quoted(typed)}, which skill do they roll?", meanings, self._line.text)

    # What is left over

    def _leftover(self) -> None:
        """Set aside the words up to the next rule, less a difficulty that ends them."""
        first = self._words[self._at]
        is_marked = first.kind is Kind.MARK or first.text == "for" or first.text == "purpose"
        mark = self._take(1)[0] if is_marked else None
        length = self._leftover_length(is_marked)
        if mark and not length:
            raise self._refusal([mark], "Say what it is for.")
        words = self._words[self._at : self._at + length]
        if len(words) > 1 and not mark and self._ends_in_the_difficulty(words):
            length -= 1
        self._leftovers.append(Leftover(self._take(length), mark))

    def _leftover_length(self, is_marked: bool) -> int:
        for index, word in enumerate(self._words[self._at :], self._at):
            length = index - self._at
            if word.kind is Kind.QUOTED:
                return length or 1
            if not (length or is_marked):
                continue
            rule = self._find.rule_at(index)
            follows_a_comma = self._words[index - 1].is_closed
            if rule and self._words[index - 1].text == "to" and self._runs_on(index + rule.length):
                continue  # as in `to take 10 coins`
            if word.kind is Kind.SIGNED or (rule and (rule.is_firm or follows_a_comma)):
                return length
            if word.is_named and word.text in ("purpose", "bonus", "skill", "stat"):
                return length
            if length and not self._has_skill and self._find.exact_skill_at(index):
                return length
            is_a_number = word.kind is Kind.NUMBER or self._find.stakes_at(index)
            if follows_a_comma and is_a_number and not self._has_stakes:
                return length
        return len(self._words) - self._at

    def _runs_on(self, index: int) -> bool:
        """Say whether more ordinary words follow straight on from the word before this one."""
        is_open = not self._words[index - 1].is_closed
        return is_open and bool(self._find.plain_run(index)) and not self._find.rule_at(index)

    def _ends_in_the_difficulty(self, words: Sequence[Word]) -> bool:
        """As in `climb the wall 10`, but not in `climb -b 10` or `attack goblin 2`."""
        *others, last = words
        if last.kind is not Kind.NUMBER or self._has_stakes:
            return False
        is_small = last.text.isdecimal() and int(last.text[:9]) < LEAST_LIKELY_DIFFICULTY
        is_a_value = others[-1].kind is not Kind.PLAIN or self._vocabulary.advice(others[-1].text)
        comes_later = any(
            rule.option == "difficulty"
            for rule in filter(None, map(self._find.rule_at, range(self._at, len(self._words))))
        )
        return not (is_small or is_a_value or others[-1].is_named or comes_later)
