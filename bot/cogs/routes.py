"""The kinds of route from a button to its use case.

Each takes the button's class and a function of that same class, so mypy checks that they match.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.client import Interaction
from bot.cogs import dispatch
from bot.play.core.buttons import Button
from bot.play.core.context import Caller, Context
from bot.play.core.replies import Reply

B = TypeVar("B", bound=Button)
Boxes = Mapping[str, str]


@dataclass(frozen=True)
class Route:
    """What one kind of button does when it is pressed, and when its form is submitted."""

    button: type[Button]
    press: Callable[[Interaction, Caller, Any], Awaitable[None]]
    submit: Callable[[Context, Any, Boxes], Reply | None] | None = None


def writes(
    button: type[B],
    press: Callable[[Context, B], Reply | None],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press may change something."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.write(interaction, press, pressed, caller=caller)

    return Route(button, run, submit)


def reads(
    button: type[B],
    press: Callable[[Context, B], Reply],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press only shows something, such as a form."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed, caller=caller)

    return Route(button, run, submit)


def turns_page(button: type[B], press: Callable[[Context, B], Reply]) -> Route:
    """Route a button whose reply takes the place of the message that holds it."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed, caller=caller, in_place=True)

    return Route(button, run)
