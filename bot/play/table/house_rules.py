"""House rules: the limit on helpers, and the rules that each game lets a table switch on."""

from bot.play.characters import which_game
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from rules.base.request import Request
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import MAX_HELPERS, HelperLimit

ANY_GAME = "any"
ANY_GAME_LABEL = "Each player's own"


class HouseRulesRequest(Request):
    """The options of `/table rules`."""

    max_helpers: HelperLimit | None = None
    game: str | None = None
    """A game's key, or `ANY_GAME` to leave the game open."""
    switches: dict[str, bool | None]
    """Whether to turn each house rule on or off, by its key. `None` leaves a rule as it is."""


def set_or_show(ctx: Context, request: HouseRulesRequest) -> Notice:
    """Change the rules that were given and announce them all. With none given, show them."""
    switched = {rule: is_on for rule, is_on in request.switches.items() if is_on is not None}
    if not switched and request.max_helpers is None and request.game is None:
        return Notice("House rules. ", describe(ctx), private=True)
    ctx.require_referee("change the house rules")
    table = ctx.own_table
    if request.max_helpers is not None:
        table = replace(table, max_helpers=request.max_helpers)
    if request.game not in (None, ANY_GAME, *ctx.games):
        raise Refusal("That game is no longer available here.", "/game show")
    if request.game is not None:
        table = replace(table, game=None if request.game == ANY_GAME else request.game)
    ctx.save_table(replace(table, house_rules=table.house_rules | switched))
    return Notice("House rules. ", describe(ctx))


def describe(ctx: Context) -> str:
    """Put the house rules in a sentence: those of the table's game, and any that have been set."""
    table, games = ctx.table, which_game.games_at_table(ctx)
    clauses = []
    if table.max_helpers not in (None, MAX_HELPERS):
        clauses.append(f"helpers limited to {table.max_helpers}")
    elif any(game.helping for game in games):
        clauses.append("any number of helpers")
    shown = {rule.key: rule for game in games for rule in game.house_rules}
    for game in ctx.games.values():
        shown |= {rule.key: rule for rule in game.house_rules if table.house_rules.get(rule.key)}
    for rule in shown.values():
        clauses.append(rule.when_on if table.house_rules.get(rule.key) else rule.when_off)
    if table.game and table.game in ctx.games:
        clauses.append(f"the game is {ctx.games[table.game].title}")
    text = "; ".join(clauses) or "none"
    return f"{text[0].upper()}{text[1:]}."
