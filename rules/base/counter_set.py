"""All of one character's counters, and what a change, a rest or a harm makes of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace  # which, unlike our own, does not copy `held`
from functools import cached_property
from typing import Self

from rules.base.conditions import NEVER_MENDS, Borne, brought_by
from rules.base.counters import (
    MAX_COUNTERS,
    RESTS_THAT_REFILL,
    Counter,
    CounterChange,
    Pool,
    Rest,
    Tally,
    started_from,
)
from rules.base.dice import Dice
from rules.base.effects import Effect
from rules.base.game import Game
from rules.base.health import Body, Harm
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.reading.numbers import MAX_AMOUNT, MAX_NUMBER
from rules.text import key


@dataclass(frozen=True, kw_only=True)
class CounterSet:
    """One character's counters. The game's own start from the sheet, until they are changed."""

    game: Game
    sheet: Sheet
    house_rules: Mapping[str, bool]
    is_npc: bool
    changed: tuple[Counter, ...]
    """The counters that the sheet alone would not give. Only these are stored."""

    # Reading them

    @cached_property
    def held(self) -> dict[str, Counter]:
        """Every counter that the character has, by its name's key, with the game's own first."""
        games_own = {key(name): counter for name, counter in self._games_own.items()}
        others = [one for one in self.changed if key(one.name) not in games_own]
        return games_own | {key(one.name): one.on_sheet(self.sheet) for one in others}

    @cached_property
    def _games_own(self) -> dict[str, Counter]:
        """Those of the game's own counters that the character has, by name."""
        found = {}
        for rule in self.game.all_counters:
            own = self._stored(rule.NAME)
            own = own and own.on_sheet(self.sheet)
            is_held = own or rule.is_held_unasked(self.house_rules)
            start = rule.start(self.sheet) if is_held else None
            if own and start and own.most is None:
                own = replace(own, most=start.most)
            if counter := own or start:
                found[rule] = counter
        by_name = {rule.NAME: counter for rule, counter in found.items()}
        return {rule.NAME: rule.limited(counter, by_name) for rule, counter in found.items()}

    @property
    def values(self) -> dict[str, int]:
        """The value of each counter that the character has, by its name."""
        return {counter.name: counter.value for counter in self.held.values()}

    def find(self, name: str) -> Counter | None:
        """Return the counter of that name, or else the one that the sheet would start."""
        if held := self.held.get(key(name)):
            return held
        rule = self.game.counter_rule(name)
        return rule.start(self.sheet) if rule else started_from(self.sheet, name)

    def describe(self, counter: Counter) -> str:
        """Write a counter with what it means, as in `Fatigue 6 (−2 to checks)`."""
        rule = self.game.counter_rule(counter.name)
        remark = rule.remark(self._games_own, self.sheet) if rule else ""
        return f"{counter} ({remark})" if remark else str(counter)

    def worth_showing(self) -> list[str]:
        """Describe the counters, leaving out those such as Fatigue 0 that say nothing."""
        shown = [one for one in self.held.values() if one.value or self._stored(one.name)]
        return [self.describe(counter) for counter in shown]

    def changes_since(self, before: "CounterSet") -> list[str]:
        """Describe each counter that has changed, as in `HP 10 → 4`. One not held counts as 0."""
        old, new = before.values, self.values
        moves = {name: (old.get(name, 0), new.get(name, 0)) for name in new | old}
        return [f"{name} {was} → {now}" for name, (was, now) in moves.items() if was != now]

    def ends(self, counter: Counter) -> tuple[int, int]:
        """Return the least and the most that a counter can hold."""
        rule = self.game.counter_rule(counter.name)
        least, most = (rule.LEAST, MAX_NUMBER) if rule else (-MAX_AMOUNT, MAX_AMOUNT)
        return least, most if counter.most is None else counter.most

    def body(self, effects: tuple[Effect, ...] = ()) -> Body:
        """Return the character with what these effects, and their own wounds, do to them."""
        body = Body(sheet=self.sheet, counters=self._games_own, is_npc=self.is_npc)
        named = [(self.game.condition(one.name), one) for one in effects if one.only_shown]
        borne = [Borne(condition, effect) for condition, effect in named if condition]
        borne += map(Borne.as_a_wound, self.game.fight_rules.wounds(body))
        conditions = tuple(one.condition for one in borne)
        return replace(body, effects=(*effects, *brought_by(borne)), conditions=conditions)

    def _stored(self, name: str) -> Counter | None:
        return next((one for one in self.changed if key(one.name) == key(name)), None)

    # Changing them

    def with_change(self, change: CounterChange) -> Self:
        """Return the counters after a change. A value stops at its counter's ends."""
        name = change.counter
        if change.action == "remove":
            return self._without(name)
        counter, most = self.find(name), change.most
        is_a_pool = isinstance(self.game.counter_rule(name), Pool)
        if is_a_pool and change.action == "set" and not (most or (counter and counter.most)):
            most = max(0, change.amount) or None  # with no maximum, nothing could heal it
        counter = counter or Counter(name=name, value=most or 0)
        if most is not None:
            counter = replace(counter, most=most, follows_sheet=False)
        if change.refill:
            counter = replace(counter, refill=change.refill)
            if change.refill != "never" and self._rested_value(counter) is None:
                reason = f"{counter.name} needs a maximum before a rest can refill it."
                raise Refusal(reason, "max: 4")
        value = change.amount + (counter.value if change.action == "add" else 0)
        return self._with(replace(counter, value=value), has_new_most=most is not None)

    def after_harm(self, harm: Harm, dice: Dice) -> tuple[Self, tuple[str, ...]]:
        """Return the counters as the game's rule leaves them, and what the table is to hear."""
        if harm.is_plain:
            return self.with_change(CounterChange(counter=harm.cause, amount=harm.amount)), ()
        before = self.body()
        if before.has(NEVER_MENDS) and not isinstance(self.game.counter_rule(harm.cause), Tally):
            return self, ()
        after, remarks = self.game.fight_rules.suffer(before, harm, dice)
        counters = self
        for name, counter in after.counters.items():
            if counter.value == before.value(name):
                continue
            if counter.value <= 0 and isinstance(self.game.counter_rule(name), Tally):
                counters = counters._without(name)
            else:
                counters = counters._with(counter)
        return counters, remarks

    def after_rest(self, length: Rest) -> Self:
        """Return the counters with those refilled that this rest refills."""
        if self.body().has(NEVER_MENDS):
            return self
        counters = self
        for name in reversed(self.held):  # wounds mend first, since they may limit a pool
            counter = counters.held[name]
            rule = self.game.counter_rule(counter.name)
            rests = rule.RESET_BY if rule else ()
            if counter.refill:
                rests = RESTS_THAT_REFILL[counter.refill]
            value = self._rested_value(counter)
            if change := rule and rule.change_in_rest():
                value = counter.value + change
            if (
                length in rests
                and value not in (None, counter.value)
                and self._stored(counter.name)
            ):
                counters = counters._with(replace(counter, value=value or 0))
        return counters

    def is_healed_by(self, counter: Counter, value: int) -> bool:
        """Say whether going to a value takes a counter the way that a rest would, or leaves it."""
        rested = self._rested_value(counter)
        if rested is None:
            return False
        if counter.most is None:
            return rested <= value <= counter.value
        return value >= counter.value

    def _rested_value(self, counter: Counter) -> int | None:
        """Return what a rest leaves in a counter. One such as Fatigue is cleared, not filled."""
        rule = self.game.counter_rule(counter.name)
        start = rule.start(self.sheet) if rule else None
        return start.value if start and start.most is None else counter.most

    def _with(self, counter: Counter, *, has_new_most: bool = False) -> Self:
        least, most = self.ends(counter)
        value = max(least, min(counter.value, most))
        highest_rolls = sorted(counter.rolls, reverse=True)[:value]
        counter = replace(counter, value=value, rolls=tuple(highest_rolls))
        if rule := self.game.counter_rule(counter.name):
            # A maximum that comes from a rule is not stored, so that it follows the sheet.
            stored = counter if has_new_most else self._stored(counter.name)
            counter = replace(counter, name=rule.NAME, most=stored.most if stored else None)
        by_key = {key(one.name): one for one in (*self.changed, counter)}
        if len(by_key) > MAX_COUNTERS:
            raise Refusal(f"A character has at most {MAX_COUNTERS} counters.", "value: remove")
        return replace(self, changed=tuple(by_key.values()))

    def _without(self, name: str) -> Self:
        others = tuple(one for one in self.changed if key(one.name) != key(name))
        return replace(self, changed=others)
