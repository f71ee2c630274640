"""Drawing the reply to a story post, which holds the cards of up to five rolls."""

from collections.abc import Sequence

import discord

from bot.play.checks.story_posts import PostRolls
from bot.play.core.buttons import Menu, Row
from bot.play.fights.blow_cards import Blow
from bot.play.rolls.cards import Card
from bot.ui import blows, cards
from bot.ui.components import BUTTONS_IN_A_ROW
from bot.ui.message import CONTENT, Message
from bot.ui.text import fit_lines, length, sentence
from rules.frozen import replace

NO_CARD = "The result is in a separate message. If the roll was private, only its roller sees that."


def draw_post_rolls(rolls: PostRolls) -> Message:
    """Draw a link to the post, then each roll's headline, and then each roll's working."""
    heading = f"-# {sentence(['Rolled for ', rolls.link])}"
    parts = [
        blows.draw_blow(one) if isinstance(one, Blow) else cards.draw_card(one)
        for one in rolls.cards
    ]
    texts = [*(part.content for part in parts), *map(sentence, rolls.elsewhere)] or [NO_CARD]
    room = (CONTENT - length(heading)) // len(texts) - 1
    headlines = [fit_lines(text.split("\n"), room) for text in texts]
    embeds = [embed for part in parts for embed in part.embeds]
    return Message(
        "\n".join([heading, *headlines]),
        [_within(embed, cards.ROOM // len(embeds)) for embed in embeds],
        buttons=parts[0].buttons if len(parts) == 1 else _rows(rolls.cards, parts),
        pings=list(dict.fromkeys(user for part in parts for user in part.pings)),
        subject_id=rolls.id,
        also_shows=[card.id for card in rolls.cards],
        is_open=any(part.is_open for part in parts),
    )


def _within(embed: discord.Embed, room: int) -> discord.Embed:
    embed.description = fit_lines((embed.description or "").split("\n"), room)
    return embed


def _rows(shown: Sequence[Card | Blow], parts: Sequence[Message]) -> list[Row]:
    """Give each roll one row, whose buttons say which roll they are for."""
    panels = [one.exchanges[0].blow if isinstance(one, Blow) else one.panels[0] for one in shown]
    names = [str(one.roll.target or one.roll.skill or one.roll.formula) for one in panels]
    if len(set(names)) < len(names):
        names = list(cards.ORDINALS[: len(names)])
    rows: list[Row] = []
    for name, part in zip(names, parts, strict=True):
        buttons = [replace(one, label=f"{one.text} ({name})") for one in part.all_buttons]
        fits = len(buttons) <= BUTTONS_IN_A_ROW
        rows.append(buttons if fits else Menu(f"Buttons ({name})", buttons[: Menu.MOST]))
    return rows
