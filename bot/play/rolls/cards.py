"""A roll as it is shown: what its viewer may see of it, and the buttons that it offers."""

from dataclasses import dataclass

from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC, Viewer, VisibleRoll, see
from bot.play.rolls import amendable, retries
from bot.store.rolls import Record, UsedHelp
from rules.base.durations import Duration
from rules.base.game import Game
from rules.base.result import SumResult


@dataclass(frozen=True)
class Results(Button):
    """Show a blind roll, or a secret or blind call, to its GM."""

    ID = "results"
    LABEL = "Results"
    IS_FOR_THE_GM = True

    subject_id: str


@dataclass(frozen=True)
class Reveal(Button):
    """Show a secret roll or group roll to the table, after confirming."""

    ID = "reveal"
    LABEL = "Reveal"

    subject_id: str


@dataclass(frozen=True)
class Panel:
    """One roll on a card."""

    roll: VisibleRoll
    helpers: tuple[tuple[VisibleRoll, UsedHelp], ...]
    earlier: tuple[VisibleRoll, ...]
    buttons: tuple[Button, ...]
    game: Game | None


@dataclass(frozen=True)
class Card(Reply):
    """The message for one roll, or for two tasks that were made at once."""

    id: str
    panels: tuple[Panel, ...]
    private: bool
    hides_options: bool = False
    is_copy: bool = False
    """Whether this is a second card for a roll. The first card keeps the buttons."""

    @property
    def time_together(self) -> Duration | None:
        """The time for two tasks at once, if both succeed. The slower sets it."""
        times = []
        for panel in self.panels:
            result = panel.roll.result
            if isinstance(result, SumResult) and result.succeeded and result.time:
                times.append(result.time)
        if len(times) < 2:
            return None
        return max(times, key=lambda time: time.seconds)


def card(ctx: Context, record: Record, viewer: Viewer = PUBLIC) -> Card:
    """Return a roll's card. It is private unless the viewer is `PUBLIC`.

    For a blow, the card shows only the given record. `bot.play.fights.blow_cards` shows the whole
    blow.
    """
    together = () if record.target else record.together_ids
    shown = [ctx.store.get(Record, one) for one in together] or [record]
    panels = tuple(filter(None, (panel(ctx, one, viewer) for one in shown)))
    # A modifier and a taken 10 add up to a blind total, and burned cards are covered dice.
    hides_options = any(one.roll.result is None for one in panels)
    return Card(record.card_id, panels, viewer != PUBLIC, hides_options)


def see_by_id(ctx: Context, record_id: str | None, viewer: Viewer) -> VisibleRoll | None:
    """Load a record, and return what a viewer may know of it. `None` if missing or hidden."""
    record = ctx.store.get(Record, record_id)
    return see(record, viewer) if record else None


def panel(ctx: Context, record: Record | None, viewer: Viewer = PUBLIC) -> Panel | None:
    """Return one roll as a card shows it, if its viewer may know of it."""
    roll = see(record, viewer) if record else None
    if record is None or roll is None:
        return None
    helpers = []
    for used in roll.helps:
        helper = see_by_id(ctx, used.help.record_id, viewer)
        if helper:
            helpers.append((helper, used))
    buttons: list[Button] = [Reveal(record.id)] if roll.shows_a_secret else []
    if viewer == PUBLIC:
        buttons = _buttons(ctx, record, roll)
    earlier = retries.earlier_tries(ctx, record, viewer)
    game = ctx.game(record.game) if record.game else None
    return Panel(roll, tuple(helpers), earlier, tuple(buttons), game)


def _buttons(ctx: Context, record: Record, roll: VisibleRoll) -> list[Button]:
    """Return a public card's buttons. They go by what `roll` shows, so they give nothing away."""
    check = record.check
    if check is None or roll.voided:
        return []
    buttons = retries.buttons_for(ctx, record, check, roll)
    if check.role in ("check", "help") or record.is_observer:
        buttons += amendable.buttons(ctx, record)
    if roll.is_blind:
        buttons.append(Results(record.id))
    return buttons
