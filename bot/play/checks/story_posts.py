"""The message command `Roll`, which rolls each `[[climb 10]]` in a story post as `/r` would.

Every bracket is rehearsed before any die falls, so that a doubt about one holds them all back. A
question about a bracket is the same as one about `/r`: that bracket is the action's option `text`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from bot.play.characters import roster, which_game
from bot.play.checks import line_commands, one_line, typed_lines
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions
from bot.play.core.context import Context, Outbox
from bot.play.core.replies import Link, Notice, Reply
from bot.play.fights import blow_cards
from bot.play.fights.blow_cards import Blow
from bot.play.rolls import cards
from bot.play.rolls.cards import Card
from bot.store.people import Actor, Person
from bot.store.rolls import Record, StoryPost
from rules.base.game import Game
from rules.errors import Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines.reader import MAX_LINE, MAX_ROLLS
from rules.reading.near_names import Likeness
from rules.text import key, quoted, tidy, within

EXAMPLE = "Rina scrambles up the wall. [[climb 10]]"
_BRACKET = re.compile(r"\[\[(?!\[)((?:(?!\[\[).)*?)\]\](?!\])", re.DOTALL)
_ANSWER_FOR_ONE_BRACKET = re.compile(r"\[\[(\d)\]\] (.*)", re.DOTALL)


@dataclass(frozen=True)
class Request:
    """A post, as far as the bot needs to know it."""

    post_id: int
    brackets: str
    """What is in each bracket, with one on each line."""
    author: Person | None = None
    persona: str | None = None
    """The name that a webhook posted under. Such a post has no author."""
    number: int = 0
    """The index of the bracket that was last asked about."""
    text: str | None = None
    """The text of the bracket that was last asked about, with any changes that the answer made."""

    @property
    def lines(self) -> list[str]:
        """What each bracket now says."""
        lines = self.brackets.splitlines()
        if self.text is not None:
            lines[self.number] = tidy(self.text)
        return lines


@dataclass(frozen=True)
class PostRolls(Reply):
    """The one reply to a story post: a link to the post, and the card of each of its rolls."""

    id: str
    link: Link
    cards: Sequence[Card | Blow]
    private: bool = False


def brackets_in(post: str) -> str:
    """Return what a post has in double square brackets, with one bracket on each line."""
    lines = [tidy(line) for line in _BRACKET.findall(post)]
    if _BRACKET.sub("", post).count("[["):
        raise Refusal("That post has a [[ with no ]] after it. Edit it, and try again.", EXAMPLE)
    if len(lines) > MAX_ROLLS:
        raise _too_many()
    return "\n".join(within(line, MAX_LINE, "A bracket") for line in lines if line)


def _too_many() -> Refusal:
    return Refusal(f"I roll at most {MAX_ROLLS} rolls from one post. Move some to another post.")


def roll(ctx: Context, request: Request) -> Reply:
    """Roll a post's brackets, once. If that has been done, link to the result."""
    if done := ctx.store.get(StoryPost, str(request.post_id)):
        link = ctx.link(done.id, "the result")
        return Notice(
            "That post has been rolled, and a post rolls only once. See ", link, ".", private=True
        )
    if request.author and request.author.user_id != ctx.user and not ctx.is_gm:
        raise Refusal(f"Only {request.author} or a GM can roll that post.")
    if not request.lines:
        raise Refusal(
            "That post has nothing to roll. Put a roll in double square brackets.", EXAMPLE
        )

    rolls: list[tuple[Context, Typed]] = []
    for number, line in enumerate(request.lines):
        as_one_line = _about_one_bracket(ctx, request, number)
        try:
            earlier_game = rolls[-1][1].known.game if rolls else None
            for typed in _read(as_one_line, request, line, earlier_game):
                _rehearse(as_one_line, typed)
                rolls.append((as_one_line, typed))
        except questions.FormIsEmpty:
            raise
        except Unsure as doubt:
            doubt.reason = f"[[{line}]] {doubt.reason}"
            return questions.ask(as_one_line, doubt)
        except Refusal as refusal:
            reason = f"I have rolled nothing, because of [[{line}]]. {refusal.reason}"
            raise Refusal(reason, refusal.example) from None
    if len(rolls) > MAX_ROLLS:
        raise _too_many()
    return _roll_all(ctx, request, rolls)


def _about_one_bracket(ctx: Context, request: Request, number: int) -> Context:
    """Return a context whose action has one bracket as its `text`, with that bracket's answers.

    The answers about the other brackets are kept, each marked with its bracket's number.
    """
    answers = {}
    for doubt, answer in ctx.caller.action.answers.items():
        marked = _ANSWER_FOR_ONE_BRACKET.fullmatch(doubt)
        about, doubt = (int(marked[1]), marked[2]) if marked else (request.number, doubt)
        answers[doubt if about == number else f"[[{about}]] {doubt}"] = answer
    lines, action = request.lines, ctx.caller.action
    options = {**action.options, "brackets": "\n".join(lines), "number": number}
    action = replace(action, options={**options, "text": lines[number]}, answers=answers)
    return ctx.with_caller(replace(ctx.caller, action=action))


def _read(ctx: Context, request: Request, text: str, earlier_game: Game | None) -> list[Typed]:
    """Read one bracket, in the game of the post's character and for that character."""
    author = request.author or ctx.person
    as_author = ctx.with_caller(replace(ctx.caller, user=author.user_id or 0, name=str(author)))
    game, line = typed_lines.game_and_line(as_author, text)
    game = game or earlier_game
    if ctx.is_gm and not typed_lines.needs_a_game(line) and request.persona:
        return one_line.rolls_understood(ctx, game, line)  # a narrator needs no sheet for dice
    if request.persona:
        game, played = _character_called(ctx, request.persona, game)
    elif game:
        played = roster.played_by(ctx, author, game.key)
    else:
        return one_line.rolls_understood(ctx, None, line)
    roster.require_may_roll_for(ctx, played)
    return one_line.rolls_understood(ctx, game, line, played)


def _character_called(ctx: Context, persona: str, game: Game | None) -> tuple[Game, Actor]:
    """Find the character behind a webhook's name, which may have a surname or a tag after it."""
    games = [game] if game else which_game.games_at_table(ctx)
    words = persona.split()
    for name in (" ".join(words[:length]) for length in range(len(words), 0, -1)):
        for one in games if key(name) else ():
            found = roster.find(ctx, one.key, name)
            named = [match.actor for match in found.matches if not match.by_user]
            if not named or found.likeness not in (Likeness.EXACT, Likeness.FIRST_NAME):
                continue
            if not (ctx.is_gm or any(actor.user_id == ctx.user for actor in named)):
                raise Refusal(f"Only {named[0]}'s player or a GM can roll that post.")
            allowed = [actor for actor in named if ctx.is_gm or actor.user_id == ctx.user]
            if len(allowed) > 1:
                return one, roster.which(ctx, "Whose post is that?", allowed)
            return one, allowed[0]
    raise Refusal(
        f"That post is by {quoted(persona)}, and I know no character of that name here. "
        "Give them a sheet with /sheet set, or roll with /r."
    )


# Rehearsing


class _DiceWanted(Exception):
    """Raised to stop a rehearsal that has reached its dice or its end with nothing to ask."""


class _NoDice:
    def roll(self, sides: int) -> NoReturn:
        raise _DiceWanted


def _rehearse(ctx: Context, typed: Typed) -> None:
    """Try out a roll up to its first die, to raise any question or refusal. Change nothing."""
    rehearsal = Context(ctx.store, ctx.caller, _NoDice(), Outbox(), ctx.offer)
    with suppress(_DiceWanted), ctx.store.undone_on((_DiceWanted, Refusal)):
        line_commands.run(rehearsal, typed)
        raise _DiceWanted


# Rolling


def _roll_all(ctx: Context, request: Request, rolls: Sequence[tuple[Context, Typed]]) -> PostRolls:
    """Make the rolls. A contest's board, a call or a private result follows as its own message."""
    post_id, card_ids = str(request.post_id), []
    for as_one_line, typed in rolls:
        reply = one_line.roll_another(as_one_line, typed)
        record = ctx.store.get(Record, reply.id) if isinstance(reply, Card | Blow) else None
        if isinstance(reply, Card | Blow) and record and not reply.private:
            ctx.store.put(replace(record, post_id=post_id))
            card_ids.append(reply.id)
        else:
            ctx.outbox.add(reply)
    ctx.register_table()
    post = StoryPost(
        id=post_id,
        table_id=ctx.table_id,
        channel_id=ctx.caller.place.channel_id,
        card_ids=tuple(card_ids),
    )
    for card_id in card_ids:
        ctx.outbox.drop_redraw(card_id)
    return reply_to(ctx, ctx.store.put(post), ping=True)


def reply_to(ctx: Context, post: StoryPost, *, ping: bool = False) -> PostRolls:
    """Return the reply to a post, with its rolls as they now stand."""
    records = filter(None, (ctx.store.get(Record, one) for one in post.card_ids))
    shown = [
        blow_cards.card(ctx, one, ping=ping) if one.target else cards.card(ctx, one)
        for one in records
    ]
    server_id = None if ctx.caller.table.direct else ctx.server_id
    return PostRolls(post.id, Link("this post", server_id, post.channel_id, int(post.id)), shown)
