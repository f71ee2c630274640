"""The question about a line that is not wholly understood, or whose bonus may be a total."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.play.characters import counters, which_game
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.rolls import situations
from rules.base.check import Check
from rules.boxes import Box
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import NO_GAME
from rules.reading.lines import corrections
from rules.reading.lines.clauses import CHECK
from rules.reading.lines.matching import Known
from rules.reading.lines.reader import MAX_LINE, Reading, read
from rules.reading.words import Kind
from rules.text import key, listed, quoted, signed

WORDS_IN_A_COUNTER = 3
LEAST_NUMBER_IN_DOUBT = 2


def not_understood(typed: Typed) -> str:
    """Say which words of a line are not understood."""
    reading = typed.reading
    unknown = [quoted(reading.line.span(run)) for run in reading.unknown]
    if not unknown:
        return "I didn't find a skill to roll."
    return f"I didn't understand {listed(unknown, 'or')}."


def _can_be_rolled(reading: Reading) -> bool:
    """Say whether `/r` could roll a line. Only a call, which says who rolls, can be secret."""
    return bool(reading.options.get("who")) or not reading.options.get("visibility")


def question_about(
    ctx: Context,
    typed: Typed,
    understood: str,
    option: str,
    whole_text: Callable[[str], str],
    is_of_use: Callable[[Reading], bool] = _can_be_rolled,
) -> Unsure:
    """Return the question about a line that is not wholly understood, with corrections to pick.

    `whole_text` takes a corrected line and returns the whole text for the command's `option`. Only
    the corrections that pass `is_of_use` are offered.
    """
    reading, known = typed.reading, typed.known
    game = None if option == "dice" or known.game is NO_GAME else known.game
    game_word = f"{game.key} " if game else ""

    def rolling(label: str, line: str, game_word: str = game_word) -> Meaning:
        text = game_word + whole_text(typed.as_it_would_be_typed(line))
        return Meaning(label, options={option: text}, command=command)

    command = None if ctx.caller.action.command else "r"
    meanings = []
    without = corrections.with_unknown_words_as_purpose(reading)
    if understood and read(without, known, reading.kind).is_whole:
        verb = "Save" if ctx.caller.action.options.get("save") else "Roll"
        meanings.append(rolling(f"{verb} without it", without))
    offered = [rolling(*one) for one in corrections.corrections_for(reading, known, is_of_use)]
    if not reading.says_what_to_roll:
        elsewhere = [rolling(label, typed.line, word) for label, word in _other_games(ctx, typed)]
        own = [rolling(*one) for one in corrections.as_a_new_skill(reading)]
        likelier = [*_counter_meant(ctx, typed), *offered[:1], *elsewhere, *offered[1:]]
        offered = likelier[: corrections.MOST_CORRECTIONS - len(own)] + own
    meanings += offered[: corrections.MOST_CORRECTIONS]
    # A slip on the first button must not show the table what a GM asked to keep secret.
    meanings.sort(key=lambda meaning: meaning.label not in corrections.SECRET_CALLS)

    clause = corrections.likeliest_clause(reading, known)
    hint = f"{clause.meaning}. For example: {clause.example}"
    text = whole_text(typed.as_it_would_be_typed(typed.line))
    box = Box(option, "Your line", hint, required=True, filled=game_word + text, most=MAX_LINE)
    meanings.append(Meaning("Edit", boxes=(box,), command=command))

    advice = corrections.advice_on(reading, known)
    sentences = [understood and f"{understood}.", not_understood(typed), advice]
    return Unsure(" ".join(filter(None, sentences)), meanings)


def _other_games(ctx: Context, typed: Typed) -> Iterator[tuple[str, str]]:
    """Yield a button label and a line prefix for each other game that has the line's skill."""
    for other in which_game.games_to_guess(ctx):
        with suppress(Refusal):
            reading = read(typed.line, Known(other), CHECK)
            has_the_skill = other.skills.exactly(reading.options.get("skill", ""))
            if other is not typed.game and reading.is_whole and has_the_skill:
                yield f"In {other.title}", f"{other.key} "


def _counter_meant(ctx: Context, typed: Typed) -> Iterator[Meaning]:
    """Yield a choice that runs `/counter`, if a line such as `hp -5` seems to mean a counter."""
    assert typed.actor
    game, line = typed.game, typed.reading.line
    held = counters.of(ctx, typed.actor, game.key).held
    numbers = [word for word in line.words if word.kind is not Kind.PLAIN]
    words = [word for word in line.words if word.kind is Kind.PLAIN]
    name, value = line.span(words), line.span(numbers)
    if len(words) > WORDS_IN_A_COUNTER or (value and value in name):
        return
    if name and (key(name) in held or not game.is_skill(name)):
        who = str(typed.actor) if typed.actor.name else None
        label = f"Change {name}: {value}" if value else f"Show {name}"
        yield Meaning(
            label, command="counter", options={"name": name, "value": value or None, "who": who}
        )


def with_bonus_settled(ctx: Context, typed: Typed, check: Check) -> Typed:
    """Ask whether a bonus is meant to replace the sheet's number, and return the line as answered.

    Most dice bots would take it as the roller's whole modifier. The question is asked only if the
    bonus has no label, and is at least as large as the number on the sheet.
    """
    assert typed.actor
    options = dict(typed.reading.options)
    terms = options.get("bonus", "").split(", ")
    as_typed = typed.line.replace(" ", "").lower()
    saved = typed.known.sheet.saved_rolls.get(typed.reading.saved_as or "", "").replace(" ", "")
    bare = [one for one in terms if one[1:].isdecimal() and one in as_typed and one not in saved]
    if not bare or "bonus" in as_typed or options.keys() & {"modifier", "dice"}:
        return typed
    situation = situations.situation_of(ctx, typed.actor, check.game)
    skill = ctx.game(check.game).skills.find(check.skill, situation.sheet.values).name
    own = replace(check, skill=skill).in_situation(situation).modifier
    if own is None or not LEAST_NUMBER_IN_DOUBT <= own.value <= int(bare[0]):
        return typed
    question = (
        f"{typed.actor}'s sheet already has {own.entry} {signed(own.value)}. How should I use the "
        f"{bare[0]} that you typed?"
    )
    labels = {"bonus": "A bonus on top of that", "modifier": "My number, in place of that"}
    if questions.choose(ctx, question, question, labels) == "bonus":
        return typed
    terms.remove(bare[0])
    options |= {"modifier": bare[0], "bonus": ", ".join(terms)}
    given = {name: text for name, text in options.items() if text}
    return replace(typed, reading=replace(typed.reading, options=given))
