"""`/game`: showing a game's rules, and adding, replacing and removing a server's own games."""

from dataclasses import dataclass
from fractions import Fraction

from bot.play.characters import which_game
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Code, Download, Line, Notice, Reply, joined
from bot.play.core.suggestions import Suggestion
from bot.play.table.house_rules import ANY_GAME
from bot.store.games import ServerGame
from bot.store.tables import GmPost, Table
from rules.base.result import Odds
from rules.boxes import Box
from rules.errors import Meaning, Refusal, Unsure
from rules.from_file.game import FileGame, typical_check
from rules.from_file.in_words import rules_in_words
from rules.frozen import replace
from rules.games import CUSTOM, GAMES, NO_GAME, game_called
from rules.reading.lines import dice
from rules.reading.lines.clauses import FILLER
from rules.reading.lines.matching import keywords_of
from rules.text import digest, quoted

MAX_GAMES = 10
PASTE_FORM = "Paste a game file"
PASTE_BOX = Box(
    "text", "The file's text", "/game show gives you one to start from", True, long=True, most=4000
)


@dataclass(frozen=True)
class RulesPage(Reply):
    """A game's rules in words, and the odds of an everyday roll."""

    title: str
    sections: dict[str, list[str]]
    odds: Odds
    has_a_chart: bool

    @property
    def chances(self) -> dict[str, Fraction]:
        """The chance of each outcome."""
        *_, each_outcome = self.odds.sections.values()
        return each_outcome


def _page(game: FileGame, *, has_a_chart: bool) -> RulesPage:
    odds = typical_check(game.file).odds()
    return RulesPage(game.title, rules_in_words(game.file), odds, has_a_chart)


# Showing


def show(ctx: Context, name: str | None) -> Reply:
    """List the games here, or show one game's rules and send its file."""
    if name is None:
        return _list(ctx)
    game = ctx.game(which_game.game_named(ctx, name))
    if not isinstance(game, FileGame):
        where = Code(f"/help topic: {game.key if game.help else 'games'}")
        return Notice(f"{game.title} is built in, and has no file. Read ", where, ".", private=True)
    key, text = game.key, game.text
    if game.key in GAMES:  # a starter can't be replaced, so its copy is another game
        key = f"my{game.key}"
        text = text.replace(f'key = "{game.key}"', f'key = "{key}"', 1)
        text = text.replace(f'name = "{game.title}"', f'name = "My {game.title}"', 1)
    advice = "Here is its file. Change what you like, and give it to /game add."
    ctx.outbox.add(Download(advice, f"{key}.toml", text.encode()))
    return _page(game, has_a_chart=True)


def _list(ctx: Context) -> Notice:
    lines: list[Line] = []
    for game in (one for one in ctx.games.values() if one is not NO_GAME):
        kind = "a starter" if isinstance(game, FileGame) else "built in"
        kind = kind if game.key in GAMES else "this server's own"
        lines.append([Code(game.key), f" {game.title}: {kind}"])
    lines.append(
        [
            "Add a game's name to this command to see its rules. To play it here, use ",
            Code("/table rules game:"),
            ".",
        ]
    )
    if ctx.offer.allows_custom:
        lines.append(["A GM can add another with ", Code("/game add"), "."])
    return Notice(*joined(lines), private=True)


def suggest_own(ctx: Context) -> list[Suggestion]:
    """Suggest the games that this server has added."""
    return [Suggestion(one.key, one.game.title) for one in _own_games(ctx)]


def _own_games(ctx: Context) -> list[ServerGame]:
    return [
        one for one in ctx.store.find(ServerGame, server_id=ctx.server_id) if not one.is_removed
    ]


# Adding


def require_may_add(ctx: Context) -> None:
    """Refuse anyone but a GM of one of this server's tables, or someone who manages the server."""
    if not ctx.offer.allows_custom:
        raise Refusal("Whoever hosts me has turned off games that a server adds itself.")
    tables = (
        ctx.store.get(Table, one.table_id) for one in ctx.store.find(GmPost, user_id=ctx.user)
    )
    if not (
        ctx.caller.manages_server or any(one and one.server_id == ctx.server_id for one in tables)
    ):
        raise Refusal("Only a GM of a table in this server can add a game.", "/table gm")


def pasted_text(ctx: Context) -> str:
    """Return the text of a game file, after opening a box to paste it into."""
    return questions.fill_in(ctx, PASTE_FORM, [PASTE_BOX])[PASTE_BOX.name]


def offer_to_edit(refusal: Refusal, pasted: str) -> Unsure:
    """Return a refusal of pasted text as a question, whose button brings the text back."""
    example = f"\nFor example: {refusal.example}" if refusal.example else ""
    again = Meaning(PASTE_FORM, settles=PASTE_FORM, boxes=(PASTE_BOX._replace(filled=pasted),))
    return Unsure(f"{refusal.reason}{example}\nThe button opens your text again.", [again])


def require_room_for(ctx: Context, game: FileGame) -> ServerGame | None:
    """Refuse a game that the caller can't save here. Return the game that it would replace."""
    require_may_add(ctx)
    words = {word for one in (game, *GAMES.values()) for word in keywords_of(one)}
    is_a_word = game.key in (*words, *FILLER, CUSTOM, ANY_GAME, NO_GAME.key)
    if is_a_word or game.skills.exactly(game.key) or dice.starts_with_dice(game.key):
        reason = (
            f"The key {quoted(game.key)} is a word that /r already uses. Choose a different “key” "
            "in your file."
        )
        raise Refusal(reason, 'key = "degrees"')
    others = {name: one for name, one in ctx.games.items() if name != game.key}
    for field, value in (("key", game.key), ("name", game.title)):
        if other := game_called(value, {**others, **GAMES, NO_GAME.key: NO_GAME}):
            reason = (
                f"Another game, {other.title}, already uses {quoted(value)}. Choose a different "
                f"{field} in your file."
            )
            raise Refusal(reason, f'{field} = "our{other.key}"')
    own = {one.key: one for one in _own_games(ctx)}
    if game.key in own:
        _require_may_change(ctx, own[game.key], "replace")
    elif len(own) >= MAX_GAMES:
        raise Refusal(
            f"A server can have {MAX_GAMES} games of its own. Remove one.", "/game remove"
        )
    return own.get(game.key)


def add(ctx: Context, game: FileGame) -> Reply:
    """Show what a file says and ask whether to save it. Save it once that has been answered."""
    replaced = require_room_for(ctx, game)
    doubt, verb = (
        f"save {digest(game.text, replaced and replaced.text)}",
        "Replace" if replaced else "Add",
    )
    if doubt not in ctx.caller.action.answers:
        question = f"Add {game.title} to this server, with those rules?"
        if replaced:
            question = (
                f"Replace {replaced.game.title} with those rules? Its sheets stay. "
                "Rolls that have been made, and calls that are open, keep the old rules."
                f"{_warning_about_fights(replaced.game, game)}"
            )
        ctx.outbox.add(questions.ask(ctx, Unsure(question, [Meaning(verb, settles=doubt)])))
        return _page(game, has_a_chart=False)
    adder = replaced.user_id if replaced else ctx.user
    ctx.register_table()  # so that erasing the server finds it
    ctx.store.put(ServerGame(server_id=ctx.server_id, key=game.key, user_id=adder, text=game.text))
    return Notice(
        f"{game.title} is {'replaced' if replaced else 'ready'}. To play it at a table, use ",
        Code(f"/table rules game: {game.key}"),
        ". For one roll, start the line with its key: ",
        Code(f"/r {game.key} {game.dialect.example}"),
        private=True,
    )


def _warning_about_fights(old: FileGame, new: FileGame) -> str:
    """Return a warning if the new file would stop counting the damage that fighters have taken."""
    before, after = old.file.fight, new.file.fight
    if before is None or (after and after.health == before.health):
        return ""
    change = f"Damage will come off {after.health}" if after else "The new file has no fights"
    return (
        f"\n⚠️ {change}. Characters keep their {before.health} values, but I will no longer use "
        "those to tell who is hurt or down. Finish any fight in this game first."
    )


# Removing


def remove(ctx: Context, name: str) -> Notice:
    """Take one of the server's games off offer, after confirming."""
    key = which_game.game_named(ctx, name)
    stored = next((one for one in _own_games(ctx) if one.key == key), None)
    if stored is None:
        raise Refusal(f"{ctx.game(key).title} is not one of the games that this server has added.")
    _require_may_change(ctx, stored, "remove")
    question = (
        f"This removes {stored.game.title} from every table in this server. Its sheets and past "
        "rolls are kept, and rolls and fights in progress can still be finished."
    )
    questions.confirm(ctx, "remove", question, "Remove")
    ctx.store.put(replace(stored, is_removed=True))
    back = Code(f"/game show name: {key}")
    return Notice(f"{stored.game.title} is removed. ", back, " still gives its file.", private=True)


def _require_may_change(ctx: Context, stored: ServerGame, verb: str) -> None:
    if stored.user_id != ctx.user and not ctx.caller.manages_server:
        raise Refusal(
            f"Only whoever added {stored.game.title}, or someone who can manage the server, "
            f"can {verb} it."
        )
