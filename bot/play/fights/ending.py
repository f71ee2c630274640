"""Ending a fight: what is dropped with it, and what is offered afterwards."""

from dataclasses import dataclass

from bot.play.characters import counters, health, history, homes, state
from bot.play.core import questions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, by_name, joined
from bot.play.fights import blows, board, turns
from bot.play.fights.board import EndFight
from bot.play.groups import lifecycle, lookup
from bot.store.fights import Fight
from bot.store.people import Actor, Event
from bot.store.tables import CharacterState
from rules.base.health import ROUND_ENDS, SCENE_ENDS, TURN_COMES, Harm
from rules.text import some_listed


@dataclass(frozen=True)
class Recovery(Button):
    """End the scene of a fight that is over, so that the hurt recover as the game says."""

    ID = "recovery"
    LABEL = "Recovery"
    IS_FOR_THE_GM = True

    scene: int


def press_end(ctx: Context, button: EndFight) -> Notice:
    """End the fight, after confirming. Offer recovery, if the scene's end would bring any."""
    fight = board.load(ctx, button)
    ctx.require_referee("end the fight")
    questions.confirm(ctx, "end the fight", warning(ctx, fight), "End the fight")
    ending = end(ctx, fight)
    heroes = [one.actor for one in fight.fighters if not one.actor.npc]
    if not any(_would_recover(ctx, hero, fight.game) for hero in heroes):
        return Notice(*ending)
    offer = (
        "\nInjured characters recover when the scene ends. The GM can press Recovery to end the "
        "scene now."
    )
    return Notice(*ending, offer, buttons=[Recovery(ctx.table.scene)])


def _would_recover(ctx: Context, hero: Actor, game: str) -> bool:
    theirs = counters.of(ctx, hero, game)
    after, _ = theirs.after_harm(Harm(SCENE_ENDS), ctx.dice)
    return after != theirs or bool(ctx.game(game).fight_rules.check_after_scene(theirs.body()))


def warning(ctx: Context, fight: Fight) -> str:
    """Return the warning shown before a fight ends, naming any owed rolls that will be dropped."""
    sentences = ["This ends the fight. Everyone keeps their wounds."]
    if any(fighter.actor.copy_of for fighter in fight.fighters):
        sentences = [
            "This ends the fight. Numbered copies, such as ninja 1 and ninja 2, are removed. "
            "Everyone else keeps their wounds."
        ]
    if owed := [f"{hero}'s {skill}" for hero, skill in turns.owed_rolls(ctx)]:
        sentences.append(
            f"These rolls haven't been made yet and will be cancelled: {some_listed(owed, 8)}."
        )
    return " ".join(sentences)


def end(ctx: Context, fight: Fight) -> Line:
    """End a fight, and return words that say how everyone stands.

    Drop its numbered NPCs, its count of rounds, and any saves that have yet to be rolled.
    """
    standings: dict[str, list[Actor]] = {}
    for actor in health.fighters(ctx, fight.game):
        if homes.is_in_play(ctx, actor):
            for cause in (ROUND_ENDS, TURN_COMES):
                history.apply(ctx, actor, fight.game, Event(harm=Harm(cause)))
        standings.setdefault(health.as_players_see(ctx, actor, fight.game), []).append(actor)
    lines: list[Line] = [[*by_name(alike), f": {how}"] for how, alike in standings.items()]
    for call in lookup.known_open_of(ctx, blows.Defence):
        owing = [entrant.actor for entrant in call.yet_to_roll]
        lines.append([*by_name(owing), f" no longer needs to roll {call.check.skill}."])
        lifecycle.end(ctx, call, "cancelled")
    state.count_rounds_from_one(ctx, fight_is_over=True)

    stored = ctx.store.get(Fight, ctx.table_id) or fight  # with those whose sheets are deleted
    copies = [
        fighter.actor for fighter in (*stored.fighters, *stored.absent) if fighter.actor.copy_of
    ]
    for of_copy in [counters.stored(ctx, copy) for copy in copies]:
        ctx.store.discard(of_copy)
    for copy in copies:
        ctx.store.delete(CharacterState, table_id=ctx.table_id, actor_key=copy.key)
    ctx.store.put(Fight(id=fight.id, table_id=fight.table_id, game=fight.game, is_over=True))
    ctx.outbox.redraw(fight.id)
    return joined([["⚔️ The fight is over."], *lines])
