"""The `Burn` button: a private panel for choosing cards to burn, one tap each, and then rolling.

The cards chosen so far are in the buttons' ids, so nothing is stored until the roll.
`rules.mello.peril` says what a burned card does.
"""

from dataclasses import dataclass
from fractions import Fraction

from bot.play.core import secrecy
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Blocked, Chance, Line, Notice, Reply, joined
from bot.play.groups import answering
from bot.play.groups.answering import AdjustAndRoll
from bot.play.groups.lookup import GroupButton
from bot.play.mello import party
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.rolls import GroupRoll
from rules.base.symbols import PICTURES, Symbol, in_pictures
from rules.frozen import replace
from rules.mello.peril import Peril
from rules.text import counted

SYMBOLS = tuple(Symbol)
SYMBOLS_IN_A_ROW = 3


class Burn(GroupButton):
    """Open the panel for choosing cards to burn."""

    ID = "burn"
    LABEL = "Burn"


@dataclass(frozen=True)
class BurnChoice(GroupButton):
    """A button that shows the panel for burning cards, with a stat and some cards chosen.

    Each digit of `cards` is an index in `SYMBOLS`.
    """

    ID = "cards"

    stat: str
    cards: str


class BurnAndRoll(BurnChoice):
    """The button that rolls with the stat and the cards chosen on the panel for burning cards."""

    ID = "burnroll"
    LABEL = "Roll"
    STYLE = "primary"


def press_burn(ctx: Context, button: Burn) -> Notice:
    """Open the panel for choosing cards to burn, with none chosen yet."""
    return choose(ctx, BurnChoice(button.group_id, stat="", cards=""))


def choose(ctx: Context, choice: BurnChoice) -> Notice:
    """Show the panel for burning cards, with the choices so far.

    If the roll names no stat, ask for one first.
    """
    group, actor, check = _entry_with_choices(ctx, choice)
    if not check.skill:
        stats = [
            replace(choice, stat=stat, label=stat)
            for stat in ctx.game(check.game).skills.attributes
        ]
        return Notice("Which stat do you roll?", private=True, buttons=stats)
    if not answering.has_number(ctx, actor, check):
        reason = (
            f"I don't have {actor}'s {check.skill}. Enter their points and the cards you are "
            "burning in this form."
        )
        raise Blocked(reason, AdjustAndRoll(group.id))
    filled, _ = situations.fill_in(
        ctx, actor, check, group.visibility, boosts=group.boosts_for(actor), was_asked_for=True
    )
    dice_left = filled.dice - len(filled.burned)  # allies' cards take dice too
    lines: list[Line] = [[actor, f" · {check.skill} · {counted(dice_left, 'die', 'dice')} to roll"]]
    need = secrecy.check_as_players_know_it(check, group.visibility).symbols
    if need:
        lines.append([f"Need {in_pictures(need)}"])
    cards = _chosen_cards(choice)
    if cards:
        lines.append([f"Burning {in_pictures(cards)}"])
    if not dice_left:
        lines.append(["No die is left for a card to replace."])
    elif not cards:
        lines.append(["Tap each card that you burn. Each replaces a die."])
    chance = _chance_to_pass(ctx, group, actor, filled)
    if chance is not None:
        lines.append(["Chance to pass: ", Chance(chance)])
    if chance == 0:
        lines.append(["There are too few dice to match every symbol."])
    rows = _symbol_rows(choice) if dice_left else []
    return Notice(*joined(lines), private=True, rows=[*rows, _roll_and_undo(choice)])


def roll(ctx: Context, button: BurnAndRoll) -> Reply | None:
    """Roll with the chosen cards, and put the panel away."""
    group, actor, check = _entry_with_choices(ctx, button)
    ctx.outbox.replacement = Notice("Rolled.", private=True)
    return answering.enter(ctx, group, actor, check)


def _entry_with_choices(ctx: Context, choice: BurnChoice) -> tuple[GroupRoll, Actor, Peril]:
    group, actor, check = answering.callers_entry(ctx, choice.group_id)
    assert isinstance(check, Peril)
    return (
        group,
        actor,
        replace(check, skill=choice.stat or check.skill, burn=_chosen_cards(choice)),
    )


def _chosen_cards(choice: BurnChoice) -> tuple[Symbol, ...]:
    return tuple(SYMBOLS[int(digit)] for digit in choice.cards)


def _chance_to_pass(ctx: Context, group: GroupRoll, actor: Actor, peril: Peril) -> Fraction | None:
    """Return the roller's chance to pass, or the whole party's in a party check.

    Return `None` for a secret call, a free roll, or a party whose number of dice is not known.
    """
    if not secrecy.is_public(group.visibility) or peril.role == "free":
        return None
    if peril.role != "party":
        return peril.pass_chance()
    chances = party.chances(ctx, group, about_to_roll=(actor, peril))
    # Several chances are only samples, for when someone's number of dice is not known.
    return next(iter(chances.values())) if len(chances) == 1 else None


def _symbol_rows(choice: BurnChoice) -> list[list[Button]]:
    buttons: list[Button] = [
        replace(choice, cards=f"{choice.cards}{digit}", label=one.title(), emoji=PICTURES[one])
        for digit, one in enumerate(SYMBOLS)
    ]
    return [buttons[:SYMBOLS_IN_A_ROW], buttons[SYMBOLS_IN_A_ROW:]]


def _roll_and_undo(choice: BurnChoice) -> list[Button]:
    row: list[Button] = [BurnAndRoll(choice.group_id, choice.stat, choice.cards)]
    if choice.cards:
        row.append(replace(choice, cards=choice.cards[:-1], label="Undo", emoji=None))
    return row
