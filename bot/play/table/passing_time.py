"""What a round, a scene and a rest have in common: they mend some wounds, and the table is told."""

from collections.abc import Iterable, Sequence

from bot.play.characters import actors, health, history, homes
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, joined
from bot.store.fights import News
from bot.store.people import Actor, Event
from bot.store.tables import CharacterState


def news_of(actor: Actor, text: str) -> News:
    """Return news of a character's counters or effects. An NPC's is not for the players."""
    return News(actor=actor, text=text, is_public=not actor.npc)


def mend(ctx: Context, states: Iterable[CharacterState], event: Event) -> list[News]:
    """Apply the end of a round or a scene to everyone's health, and say whose that changed."""
    news = []
    for actor, game in ((one.actor, one.game) for one in states if one.game):
        if ctx.game(game).fighting and homes.is_in_play(ctx, actor):
            before, after, _ = history.apply(ctx, actor, game, event)
            if health.describe_for_players(after) != health.describe_for_players(before):
                news.append(news_of(actor, health.describe_for_players(after)))
    return news


def announce(ctx: Context, heading: Line, news: Sequence[News]) -> Notice:
    """Return the public news under a heading, and tell the caller privately of their own NPCs."""
    tell_of_own_npcs(ctx, news)
    return Notice(*joined([heading, *public_lines(news)]))


def tell_of_own_npcs(ctx: Context, news: Sequence[News]) -> None:
    """Send the caller, in private, the secret news of the NPCs that they are a keeper of."""
    own = [one for one in news if not one.is_public and actors.is_known_to_caller(ctx, one.actor)]
    if own:
        ctx.outbox.add(Notice(*joined(map(_line, own)), private=True))


def public_lines(news: Sequence[News]) -> list[Line]:
    """Return a line for each piece of news that the table may hear."""
    return [_line(one) for one in news if one.is_public]


def _line(news: News) -> Line:
    return [news.actor, f": {news.text}."]
