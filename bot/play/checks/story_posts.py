"""The message command `Roll`, which rolls each `[[climb 10]]` in a story post as `/r` would.

Every bracket is rehearsed before any die falls, so that a doubt about one holds them all back. A
question about a bracket is the same as one about `/r`: that bracket is the action's option `text`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NoReturn

from bot.play.characters import roster
from bot.play.characters.likeness import Likeness
from bot.play.checks import line_commands, one_line, several_rolls, typed_lines
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions, secrecy
from bot.play.core.context import Context, Outbox
from bot.play.core.replies import Line, Link, Notice, Reply
from bot.play.fights import blow_cards
from bot.play.fights.blow_cards import Blow
from bot.play.rolls import cards
from bot.play.rolls.cards import Card
from bot.store.people import Actor, Person
from bot.store.rolls import Record, StoryPost
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines.reader import MAX_LINE, MAX_ROLLS
from rules.text import key, quoted, tidy, within

SKIP = Meaning("Skip this bracket", options={"text": ""})
EXAMPLE = "Rina scrambles up the wall. [[climb 10]]"
_BRACKET = re.compile(r"\[\[(?!\[)((?:(?!\[\[).)*?)\]\](?!\])", re.DOTALL)
_SET_APART = re.compile(r"^>>> .*|^> [^\n]*|~~.+?~~|\|\|.+?\|\|", re.DOTALL | re.MULTILINE)
_ANSWER_FOR_ONE_BRACKET = re.compile(r"\[\[(\d)\]\] (.*)", re.DOTALL)


@dataclass(frozen=True)
class Request:
    """A post, as far as the bot needs to know it."""

    post_id: int
    brackets: str
    """What is in each bracket, with one on each line. A line is empty if it is to be skipped."""
    set_apart: str = ""
    """A digit for the place of each bracket that is quoted, struck through or in a spoiler."""
    author: Person | None = None
    persona: str | None = None
    """The name that a webhook posted under. Such a post has no author."""
    number: int = 0
    """The place of the bracket that was last asked about."""
    text: str | None = None
    """The bracket that was last asked about, with any changes that the answer made."""

    @property
    def lines(self) -> list[str]:
        """What each bracket now says."""
        lines = self.brackets.split("\n")
        if self.text is not None:
            lines[self.number] = tidy(self.text)
        return lines


@dataclass(frozen=True)
class PostRolls(Reply):
    """The one reply to a story post: a link to the post, and the card of each of its rolls."""

    id: str
    link: Link
    cards: Sequence[Card | Blow]
    elsewhere: Sequence[Line]
    """A line for each roll that is shown in another message, such as a call's board."""
    private: bool = False


def read_post(post: str) -> dict[str, str]:
    """Return the `brackets` and `set_apart` of a `Request`, given the text of a post."""
    if "[[" in _BRACKET.sub("", post):
        raise Refusal("That post has a [[ with no ]] after it. Edit it, and try again.", EXAMPLE)
    found = list(_BRACKET.finditer(post))
    if len(found) > MAX_ROLLS:
        raise _too_many()
    lines = [within(_without_markup(one[1]), MAX_LINE, "A bracket") for one in found]
    spans = [range(*one.span()) for one in _SET_APART.finditer(post)]
    places = [at for at, one in enumerate(found) if any(one.start() in span for span in spans)]
    return {"brackets": "\n".join(lines), "set_apart": "".join(map(str, places))}


def _without_markup(bracket: str) -> str:
    line = tidy(bracket).strip("*_~|` ")
    return line.removesuffix("]") if line.count("]") > line.count("[") else line


def _too_many() -> Refusal:
    return Refusal(f"I roll at most {MAX_ROLLS} rolls from one post. Move some to another post.")


def roll(ctx: Context, request: Request) -> Reply:
    """Roll a post's brackets, once. If that has been done, link to the result."""
    if done := ctx.store.get(StoryPost, str(request.post_id)):
        return Notice(
            "That post has been rolled, and a post rolls only once. See ",
            ctx.link(done.id, "the result"),
            ". For another roll, write a new post or use /r.",
            private=True,
        )
    if request.author and request.author.user_id != ctx.user and not ctx.is_gm:
        raise Refusal(f"Only {request.author} or a GM can roll that post.")
    if not any(request.lines):
        raise Refusal(
            "That post has nothing to roll. Put a roll in double square brackets.", EXAMPLE
        )

    rolls: list[tuple[Context, Typed]] = []
    doubts: list[tuple[Context, Unsure]] = []
    for number, line in enumerate(request.lines):
        bracket = _about_one_bracket(ctx, request, number)
        try:
            for typed in _read(bracket, request, number, rolls[-1][1] if rolls else None):
                rolls.append((bracket, typed))
                _rehearse(bracket, typed)
        except questions.FormIsEmpty:
            raise
        except Unsure as doubt:
            doubt.reason = f"[[{line}]] {doubt.reason}"
            doubts.append((bracket, doubt))
        except Refusal as refusal:
            reason = f"I have rolled nothing, because of [[{line}]]. {refusal.reason}"
            raise Refusal(reason, refusal.example) from None
    if len(rolls) > MAX_ROLLS:
        raise _too_many()
    return _ask(doubts, request) if doubts else _roll_all(ctx, request, rolls)


def _ask(doubts: Sequence[tuple[Context, Unsure]], request: Request) -> Reply:
    """Ask about one bracket. The caller settles their own doubts before anyone else is asked."""
    ctx, doubt = min(doubts, key=lambda one: bool(one[1].asked_of))
    if not doubt.asked_of and sum(map(bool, request.lines)) > 1:
        doubt.meanings = [*doubt.meanings, SKIP]
    return questions.ask(ctx, doubt)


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


def _read(ctx: Context, request: Request, number: int, earlier: Typed | None) -> list[Typed]:
    """Read one bracket for the post's character. `earlier` is the roll before it in the post."""
    if not request.lines[number]:
        return []
    if str(number) in request.set_apart:
        question = (
            "That is in a quotation, a spoiler or struck-through text. Roll it for all to see?"
        )
        questions.confirm(ctx, "set apart", question, "Roll it")
    author = request.author or ctx.person
    as_author = ctx.with_caller(replace(ctx.caller, user=author.user_id or 0, name=str(author)))
    game, line = typed_lines.game_and_line(as_author, request.lines[number])
    game = game or (earlier.known.game if earlier else None)
    played = roster.played_by(ctx, author, game.key) if game else None
    names_its_game = line != request.lines[number]
    games = [*filter(None, [game]), *([] if names_its_game else ctx.games.values())]
    if request.persona and (found := _character_called(ctx, request.persona, games)):
        game, played = found
    elif request.persona and not ctx.is_gm:  # a GM's narrator rolls as the GM would
        raise Refusal(
            f"That post is by {quoted(request.persona)}, and I know no character of that name "
            "here. Give them a sheet with /sheet set, or roll with /r."
        )
    if game is None or played is None or played == roster.played_by(ctx, ctx.person, game.key):
        return one_line.rolls_understood(ctx, game, line)
    roster.require_may_roll_for(ctx, played)
    rolls = one_line.rolls_understood(ctx, game, line, played)
    return [replace(typed, roller=typed.roller or str(played)) for typed in rolls]


def _character_called(ctx: Context, persona: str, games: list[Game]) -> tuple[Game, Actor] | None:
    """Find the character behind a webhook's name, which may have a title, a surname or a tag.

    The games are searched in order, and the first that has such a character is returned with it.
    """
    words = persona.split()
    names = [
        " ".join(words[start : start + length])
        for length in range(len(words), 0, -1)
        for start in range(len(words) - length + 1)
    ]
    for one, name in product(games, filter(key, names)):
        found = roster.find(ctx, one.key, name)
        named = [match.actor for match in found.matches if not match.by_user]
        if named and found.likeness in (Likeness.EXACT, Likeness.FIRST_NAME):
            allowed = [actor for actor in named if ctx.is_gm or actor.user_id == ctx.user]
            if not allowed:
                raise Refusal(f"Only the player of {quoted(persona)}, or a GM, can roll that post.")
            return one, roster.which(ctx, "Who rolls?", allowed) if allowed[1:] else allowed[0]
    return None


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
    other_ids: list[str] = []
    for reply, record_ids in several_rolls.make(rolls):
        record = ctx.store.get(Record, reply.id) if isinstance(reply, Card | Blow) else None
        if record and not reply.private:
            card_ids.append(ctx.store.put(replace(record, post_id=post_id)).id)
            ctx.outbox.drop_redraw(record.id)
        else:
            other_ids += record_ids[:1]
            ctx.outbox.add(reply)
    ctx.register_table()
    post = StoryPost(
        id=post_id,
        table_id=ctx.table_id,
        channel_id=ctx.caller.place.channel_id,
        card_ids=tuple(card_ids),
        other_ids=tuple(other_ids),
    )
    return reply_to(ctx, ctx.store.put(post), ping=True)


def reply_to(ctx: Context, post: StoryPost, *, ping: bool = False) -> PostRolls:
    """Return the reply to a post, with its rolls as they now stand."""
    shown = [
        blow_cards.card(ctx, one, ping=ping) if one.target else cards.card(ctx, one)
        for one in _public_records(ctx, post.card_ids)
    ]
    elsewhere: list[Line] = [
        [
            "🎲 ",
            one.actor,
            " rolled ",
            ctx.link(one.shown_on_id or one.group_id or one.id, one.check.skill),
            ".",
        ]
        for one in _public_records(ctx, post.other_ids)
        if one.check
    ]
    server_id = None if ctx.caller.table.direct else ctx.server_id
    link = Link("this post", server_id, post.channel_id, int(post.id))
    return PostRolls(post.id, link, shown, elsewhere)


def _public_records(ctx: Context, record_ids: Sequence[str]) -> list[Record]:
    records = filter(None, (ctx.store.get(Record, one) for one in record_ids))
    return [record for record in records if secrecy.knows_of(record, secrecy.PUBLIC)]
