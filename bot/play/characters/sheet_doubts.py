"""What `/sheet` asks before it saves a character, a skill or a score that may be a slip."""

from collections.abc import Collection

from bot.play.characters import actors, homes, roster, seats
from bot.play.characters.likeness import Likeness, likeness
from bot.play.characters.sheet_changes import written
from bot.play.core import questions
from bot.play.core.context import Context
from bot.store.people import Actor, Character, Person
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, spellings
from rules.frozen import replace
from rules.reading.sheet_values import modifiers_of_scores, skills_near
from rules.text import key, listed, numbers_in, quoted, signed

MOST_OFFERED = 4


def confirm_new_character(ctx: Context, character: Character) -> None:
    """Ask before making a character whose name may be a slip.

    Ask if the name is near that of one of the caller's own characters. Ask too if it is the name of
    another player here, or of their character.
    """
    name = character.name
    own = ctx.store.find(Character, user_id=ctx.user, server_id=ctx.server_id)
    near = [one.name for one in own if one.game == character.game and _is_near(name, one.name)]
    if near := near[:MOST_OFFERED]:
        question = f"You have no character called {quoted(name)}. "
        question += f"Did you mean {listed(near, 'or')}?"
        meanings = [Meaning(one, options={"name": one}) for one in near]
        questions.confirm(ctx, "new character", question, "New character", *meanings)
    may_mean_a_change = ctx.is_gm and not character.npc
    for game in dict.fromkeys((character.game, *(ctx.games if may_mean_a_change else ()))):
        for player in seats.players(ctx):
            played = roster.played_by(ctx, player, game)
            alike = min(likeness(name, str(played)), likeness(name, str(player)))
            has_a_sheet = actors.character_of(ctx, played) is not None
            is_theirs = alike <= Likeness.FIRST_NAME and (has_a_sheet or game == character.game)
            may_be_a_slip = may_mean_a_change and has_a_sheet and _is_near(name, str(played))
            if player.user_id != ctx.user and (is_theirs or may_be_a_slip):
                _ask_about_a_players_character(ctx, character, player, played, game)


def _ask_about_a_players_character(
    ctx: Context, new: Character, player: Person, played: Actor, game: str
) -> None:
    """Ask before a player's character gets a namesake. A GM may have meant to change its sheet."""
    question = f"{player} plays {played}" if str(played) != str(player) else f"{player} plays"
    question += " at this table."
    theirs = actors.character_of(ctx, played) if ctx.is_gm and not new.npc else None
    meanings = []
    if theirs and homes.may_change_sheet(ctx, theirs):
        label = f"Change {played}" + (f" ({ctx.game(game).title})" if game != new.game else "")
        meanings.append(Meaning(label, options={"name": theirs.name, "game": game}))
    elif theirs:
        question += (
            f" You can edit that sheet once {player} joins this table as that character, with "
            "/table join."
        )
    question += f" Make a separate {new.name} of your own?"
    questions.confirm(ctx, "new character", question, "New character", *meanings)


def _is_near(name: str, other: str) -> bool:
    """Say whether one name may be a slip for another.

    Names with different numbers, such as Guard 1 and Guard 2, never are.
    """
    if numbers_in(name) != numbers_in(other):
        return False
    return min(likeness(name, other), likeness(other, name)) < Likeness.UNKNOWN


def confirm_own_skills(ctx: Context, character: Character, given: Collection[str]) -> None:
    """Ask about each skill that is new to a sheet and may be a slip for a skill in the game."""
    game = ctx.game(character.game)
    for name in given:
        if character.sheet.value_of(name) is not None or not game.is_skill(name):
            continue
        near = [skill for skill in skills_near(name, game.skills) if skill not in given]
        if near:
            question = f"{quoted(name)} is not a skill in {game.title}. "
            question += f"Did you mean {listed(near, 'or')}?"
            doubt = f"own skill {key(name)}"
            questions.confirm(
                ctx, doubt, question, "A skill of my own", *spellings(near), typed=name
            )


def with_scores_settled(ctx: Context, game_key: str, before: Sheet, sheet: Sheet) -> Sheet:
    """Ask about newly given abilities that look like scores, and return the sheet as answered.

    One answer holds for every sheet that a command saves.
    """
    given = {
        name: value for name, value in sheet.values.items() if before.values.get(name) != value
    }
    game = ctx.game(game_key)
    if game.skills.scores:
        return _with_modifiers_settled(ctx, game, given, sheet)
    modifiers = modifiers_of_scores(given, game.skills)
    if not modifiers or game.has_symbols or game.manner != "adds":  # those have no modifiers
        return sheet
    scores = listed(f"{name} {given[name]} ({signed(one)})" for name, one in modifiers.items())
    question = (
        f"These look like ability scores: {scores}. I add a saved number straight to your rolls. "
        "Convert them to modifiers?"
    )
    labels = {"modifiers": "Convert to modifiers", "as typed": "Keep them as typed"}
    if questions.choose(ctx, "scores", question, labels) == "as typed":
        return sheet
    return replace(sheet, values=sheet.values | modifiers)


def _with_modifiers_settled(ctx: Context, game: Game, given: dict[str, int], sheet: Sheet) -> Sheet:
    """Ask whether newly given scores are really modifiers, and return the sheet as answered.

    This is for a game that keeps ability scores. It asks only if all the new ones are low.
    """
    skills = game.skills
    scores = {name: value for name, value in given.items() if skills.is_a_score(name)}
    average = min((score for score, one in skills.scores.items() if one >= 0), default=0)
    modifiers = set(skills.scores.values())
    low = {name: one for name, one in scores.items() if one in modifiers and 2 * one <= average}
    if not low or max(scores.values()) >= average:
        return sheet
    both = listed(f"{name} {written(game, name, value)}" for name, value in low.items())
    question = (
        f"These have no + or -, so I took them as ability scores: {both}. Are they scores or "
        "modifiers?"
    )
    labels = {"modifiers": "They are modifiers", "scores": "They are scores"}
    if questions.choose(ctx, "scores", question, labels) == "scores":
        return sheet
    kept = {name: skills.number_to_keep(name, value) for name, value in low.items()}
    return replace(sheet, values=sheet.values | kept)
