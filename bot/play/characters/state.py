"""What a character carries at a table between checks: effects, waiting help and uses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.play.characters import actors, counters, roster
from bot.play.core.context import Context
from bot.store.fights import Fight, News
from bot.store.people import Actor, Character, Counters
from bot.store.rolls import Record
from bot.store.tables import CharacterState, Table, Use
from rules.base.effects import Effect, Until, in_force
from rules.base.fighting import Rank
from rules.frozen import replace
from rules.reading.sheet_values import MAX_VALUES
from rules.text import key, listed

USES_KEPT = 200
ENDED_EFFECTS_KEPT = 25
"""Spent and replaced effects stay a while, since voiding a roll can bring one back."""
HISTORY_DEPTH = 25


def state_of(ctx: Context, actor: Actor) -> CharacterState:
    """Return a character's state, without whatever has ended since it was stored.

    A new round or scene takes effect here, so that starting one changes a single row.
    """
    table = ctx.table
    state = ctx.store.get(CharacterState, ctx.table_id, actor.key)
    if state is None:
        return CharacterState(
            table_id=ctx.table_id, actor=actor, scene=table.scene, round=table.round
        )
    if (state.scene, state.round) == (table.scene, table.round):
        return state
    scene_has_ended = state.scene != table.scene
    effects = tuple(
        effect
        for effect in state.effects
        if effect.outlasts(scene_has_ended=scene_has_ended, round_now=table.round)
    )
    state = replace(state, scene=table.scene, round=table.round, effects=effects)
    if scene_has_ended:
        return replace(state, uses=(), help=())
    return replace(state, uses=tuple(use for use in state.uses if use.until is not Until.ROUND))


def save(ctx: Context, state: CharacterState) -> None:
    """Store an actor's state. Redraw their fight's board if their public effects have changed."""
    if state.actor.npc:
        has_counters = bool(counters.stored(ctx, state.actor).counters)
        state = replace(state, has_counters=has_counters)
    earlier = ctx.store.get(CharacterState, state.table_id, state.actor.key)
    shown = public_effects(state.actor, state.effects)
    if shown != public_effects(state.actor, earlier.effects if earlier else ()):
        redraw_board(ctx, state.actor)
    ctx.store.put(state)


def public_effects(bearer: Actor, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Return those of someone's effects that are in force, and that the table knows of."""
    return in_force(effect for effect in effects if effect.is_public or not bearer.npc)


def note_in_play(ctx: Context, actor: Actor, game: str) -> None:
    """Make sure that an actor has a state stored here, so that the table lists and rests them."""
    stored = ctx.store.get(CharacterState, ctx.table_id, actor.key)
    has_counters = actor.npc and bool(counters.stored(ctx, actor).counters)
    if stored is None or (stored.game, stored.has_counters) != (game, has_counters):
        ctx.register_table()
        save(ctx, replace(state_of(ctx, actor), actor=actor, game=game))


def fight_with(ctx: Context, actor: Actor) -> Fight | None:
    """Return the fight that an actor is in: at this table, or elsewhere in its campaign."""
    here = ctx.store.get(Fight, ctx.table_id)
    if here and here.fighter_for(actor):
        return here
    table_ids = [table.table_id for table in ctx.campaign_tables]
    ctx.store.preload(Fight, table_id=table_ids)
    elsewhere = filter(None, (ctx.store.get(Fight, table_id) for table_id in table_ids))
    return next((fight for fight in elsewhere if fight.fighter_for(actor)), None)


def redraw_board(ctx: Context, actor: Actor) -> None:
    """Bring up to date the board of any fight that an actor is in."""
    if fight := fight_with(ctx, actor):
        ctx.outbox.redraw(fight.id)


def load(ctx: Context, actors_by_table: Mapping[int, Sequence[Actor]]) -> None:
    """Read the sheets, states and counters of many actors, in one query for each."""
    everyone = [actor for named in actors_by_table.values() for actor in named]
    server, table_ids = [ctx.server_id], {ctx.campaign_id, *actors_by_table}
    ctx.store.preload(Character, server_id=server, key={one.copy_of or one.key for one in everyone})
    ctx.store.preload(CharacterState, table_id=table_ids, actor_key={one.key for one in everyone})
    places = []
    for table_id, named in actors_by_table.items():
        with ctx.visiting(ctx.store.get(Table, table_id) or ctx.own_table) as there:
            places += [counters.place_of(there, actor)[0] for actor in named]
    ctx.store.preload(Counters, server_id=server, actor_key=places)


def everyone_at(ctx: Context, tables: Sequence[Table]) -> dict[int, dict[Actor, str]]:
    """Load each table's party and everyone else in play there.

    Return a map from each table's id to its actors, each with the key of their game.
    """
    roster.load(ctx, tables, ctx.games)
    table_ids = [table.table_id for table in tables]
    ctx.store.preload(CharacterState, table_id=table_ids, presence=["in play", "has counters"])
    found = {}
    for table in tables:
        with ctx.visiting(table) as there:
            by_key = {one.actor.key: (one.actor, one.game) for one in everyones_state(there)}
            for game in ctx.games:
                by_key |= {actor.key: (actor, game) for actor in roster.party(there, game)}
            found[table.table_id] = dict(by_key.values())
    load(ctx, {table_id: list(everyone) for table_id, everyone in found.items()})
    return found


def in_play(ctx: Context) -> list[CharacterState]:
    """Return the state of each player character here, and of each NPC with an effect or help."""
    stored = ctx.store.find(CharacterState, table_id=ctx.table_id, presence="in play")
    return [state_of(ctx, state.actor) for state in stored]


def everyones_state(ctx: Context) -> list[CharacterState]:
    """Return the state of each player character here, and of each NPC that carries anything."""
    stored = ctx.store.find(CharacterState, table_id=ctx.table_id, presence="has counters")
    return in_play(ctx) + [state_of(ctx, state.actor) for state in stored]


def count_rounds_from_one(ctx: Context, *, fight_is_over: bool) -> None:
    """Renumber the current round as round 1.

    An effect that lasts for some rounds keeps the rounds that it has left. With `fight_is_over`,
    such effects end instead, and so do the uses that last for a round.
    """
    passed = ctx.table.round - 1
    for stored in ctx.store.find(CharacterState, table_id=ctx.table_id, presence="in play"):
        state = state_of(ctx, stored.actor)
        effects = [one for one in state.effects if not (one.last_round and fight_is_over)]
        effects = [
            replace(one, last_round=one.last_round and one.last_round - passed) for one in effects
        ]
        uses = tuple(use for use in state.uses if use.until is not Until.ROUND or not fight_is_over)
        if uses or (tuple(effects), uses) != (stored.effects, stored.uses):
            save(ctx, replace(state, round=1, effects=tuple(effects), uses=uses))
    ctx.save_table(replace(ctx.own_table, round=1))


def end_effects(ctx: Context, ended_by: str, turn: Rank | None) -> list[News]:
    """End the effects that have run out as `turn` begins, and return news of them.

    If `turn` is `None`, it is a round that begins. Each ended effect is marked with the id
    `ended_by`, so that `bring_effects_back` can restore it.
    """
    news = []
    for stored in ctx.store.find(CharacterState, table_id=ctx.table_id, presence="in play"):
        if stored.scene != ctx.table.scene:
            continue
        over = [one for one in in_force(stored.effects) if one.has_run_out(ctx.table.round, turn)]
        if over:
            marked = [
                replace(one, spent_by=ended_by) if one in over else one for one in stored.effects
            ]
            ctx.store.put(with_effects(stored, marked))
            save(ctx, state_of(ctx, stored.actor))
            news += news_of_ended(stored.actor, over)
    return news


def news_of_ended(bearer: Actor, ended: Sequence[Effect]) -> list[News]:
    """Say that some effects have ended, in public if the table knew of them."""
    known = public_effects(bearer, ended)
    secret = tuple(effect for effect in ended if effect not in known)
    return [
        News(actor=bearer, text=f"{listed(one.name for one in some)} ended", is_public=is_public)
        for some, is_public in ((known, True), (secret, False))
        if some
    ]


def bring_effects_back(ctx: Context, ended_by: str) -> None:
    """Restore the effects that `end_effects` ended and marked with the id `ended_by`."""
    for stored in ctx.store.find(CharacterState, table_id=ctx.table_id):
        if any(effect.spent_by == ended_by for effect in stored.effects):
            effects = [
                replace(one, spent_by=None) if one.spent_by == ended_by else one
                for one in stored.effects
            ]
            put_effects(ctx, state_of(ctx, stored.actor), effects)


def retire_npcs(ctx: Context, *, scene_has_ended: bool) -> None:
    """Take NPCs whose effects have ended out of play.

    With `scene_has_ended`, also delete the state of each NPC with no effect, help or counter.
    """
    for state in in_play(ctx):
        if state.presence != "in play":
            save(ctx, state)
    if scene_has_ended:
        ctx.store.delete(CharacterState, table_id=ctx.table_id, presence="gone")


def visible_states(ctx: Context) -> list[CharacterState]:
    """Return the state of everyone here whose numbers the caller may see."""
    return [one for one in everyones_state(ctx) if actors.is_known_to_caller(ctx, one.actor)]


def states_that_count(ctx: Context, actor: Actor) -> list[CharacterState]:
    """Return the states whose effects count for a character here.

    In a thread, any state in its channel comes first. The state at this table comes last.
    """
    return [*state_in_channel(ctx, actor), state_of(ctx, actor)]


def state_in_channel(ctx: Context, actor: Actor) -> list[CharacterState]:
    """Return a character's state in this thread's channel, as a list of one or none.

    Its effects stay stored there, and end by the channel's rounds and scenes.
    """
    channel = ctx.channel
    if channel is None or ctx.store.get(CharacterState, channel.table_id, actor.key) is None:
        return []
    with ctx.visiting(channel) as there:
        return [state_of(there, actor)]


def effects_of(ctx: Context, actor: Actor) -> list[Effect]:
    """Return a character's effects here, including spent ones.

    A thread's effects come after its channel's, and so prevail over them.
    """
    return [effect for state in states_that_count(ctx, actor) for effect in state.effects]


def visible_bearers(ctx: Context) -> list[CharacterState]:
    """Return the state of each actor, here or in this thread's channel, whom the caller may see.

    Only actors whose numbers the caller may see are included. An actor with a state in both places
    is given once, with the thread's state.
    """
    states = visible_states(ctx)
    if channel := ctx.channel:
        with ctx.visiting(channel) as there:
            states = [*visible_states(there), *states]
    return list({state.actor.key: state for state in states}.values())


def put_effects(ctx: Context, state: CharacterState, effects: Iterable[Effect]) -> None:
    """Store a state with these effects in place of its own, if they differ."""
    changed = with_effects(state, effects)
    if changed != state:
        save(ctx, changed)


def end_effects_everywhere(ctx: Context, actor: Actor) -> None:
    """End a character's effects at each of this server's tables."""
    for state in ctx.store.find(CharacterState, user_id=actor.user_id, actor_key=actor.key):
        # A user's first character has the same key in every server.
        table = ctx.store.get(Table, state.table_id)
        if state.effects and table and table.server_id == ctx.server_id:
            ctx.store.put(replace(state, effects=()))


def is_latest(ctx: Context, record: Record) -> bool:
    """Say whether a character has made no roll since this one."""
    return record.id in state_of(ctx, record.actor).latest_ids


def rolls_with_skill(ctx: Context, actor: Actor, skill: str) -> Iterator[Record]:
    """Yield a character's recent rolls with a skill, newest first. Voided ones are left out."""
    latest_id = state_of(ctx, actor).latest_by_skill.get(key(skill))
    return rolls_back_from(ctx, latest_id)


def rolls_back_from(ctx: Context, record_id: str | None) -> Iterator[Record]:
    """Yield a roll, and then the same character's earlier rolls with its skill."""
    for _ in range(HISTORY_DEPTH):
        record = ctx.store.get(Record, record_id)
        if record is None:
            return
        if not record.voided:
            yield record
        record_id = record.previous_with_skill_id


def with_latest_of_skill(state: CharacterState, skill: str, record_id: str) -> CharacterState:
    """Return a state with `record_id` as its latest roll with a skill.

    If it then holds too many skills, drop the one that was used longest ago.
    """
    latest = dict(state.latest_by_skill)
    latest.pop(key(skill), None)
    latest[key(skill)] = record_id
    if len(latest) > MAX_VALUES:
        del latest[next(iter(latest))]
    return replace(state, latest_by_skill=latest)


def with_uses(state: CharacterState, uses: Iterable[Use]) -> CharacterState:
    """Return a state with `uses` in place of its own. Only the latest `USES_KEPT` are kept."""
    return replace(state, uses=tuple(uses)[-USES_KEPT:])


def with_effects(state: CharacterState, effects: Iterable[Effect]) -> CharacterState:
    """Return the state with these effects in place of its own, less those that ended long ago."""
    kept = list(effects)
    current = in_force(kept)
    ended = [effect for effect in kept if effect not in current]
    for effect in ended[:-ENDED_EFFECTS_KEPT]:
        kept.remove(effect)
    return replace(state, effects=tuple(kept))
