"""Saved checks: a GM prepares a hidden check or a call, and runs it later with `/prep`.

Only its GM ever sees one. A thread offers those of its channel too.
"""

from dataclasses import dataclass

from bot.play.characters import who
from bot.play.core import secrecy, suggestions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Code, Line, Notice, Reply, joined
from bot.play.core.suggestions import Suggestion
from bot.play.groups import call, hidden, lifecycle, lookup
from bot.play.table import from_a_dm
from bot.store.ids import digest
from bot.store.prep import SavedCall, SavedCheck, SavedHiddenCheck
from rules.base.check import C, Check
from rules.base.request import CheckRequest
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading import who_lists
from rules.reading.near_names import near_names
from rules.text import counted, exact_key, key, parse_name, quoted, signed

MAX_SAVED = 100
ON_A_PAGE = 4
"""How many saved checks a page lists. Each has a row of buttons, and a fifth row turns pages."""
EXCERPT = 80
FORGOTTEN = "a forgotten player"


@dataclass(frozen=True)
class RunSaved(Button):
    """Run a saved check."""

    ID = "run"
    LABEL = "Run"
    STYLE = "primary"

    saved_id: str


@dataclass(frozen=True)
class DeleteSaved(Button):
    """Delete a saved check, and show this page of the others."""

    ID = "unsave"
    LABEL = "Delete"
    STYLE = "danger"

    saved_id: str
    page: int


@dataclass(frozen=True)
class SavedPage(Button):
    """Show a page of the presser's saved checks."""

    ID = "saved"

    page: int = 0


# Saving


def save_call(ctx: Context, asked: CheckRequest[C], request: call.CallRequest, name: str) -> Notice:
    """Store a call under a name. Nothing is posted."""
    terms = SavedCall(kind="call", visibility=request.visibility, max_helpers=request.max_helpers)
    return _save(ctx, name, asked.to_check(), request.who, terms)


def save_hidden(
    ctx: Context, asked: CheckRequest[C], request: hidden.HiddenRequest, name: str
) -> Notice:
    """Store a hidden check under a name. Nothing is rolled."""
    check = asked.to_check()
    hidden.refuse_conflicts(check, request)
    terms = SavedHiddenCheck(kind="hidden", reveal=request.reveal, against=request.against)
    return _save(ctx, name, check, request.who, terms)


def _save(
    ctx: Context, name: str, check: Check, rollers: str | None, terms: SavedCall | SavedHiddenCheck
) -> Notice:
    ctx.require_gm("save a check")
    name = parse_name(name)
    if rollers:
        who_lists.parse_who(rollers)
    already_saved = _saved_at(ctx, ctx.table_id)
    replaced = already_saved.get(exact_key(name))
    if len(already_saved) >= MAX_SAVED and not replaced:
        raise Refusal(f"You can save {MAX_SAVED} checks at a table. Delete one first.", "/prep")
    saved = SavedCheck(
        id=replaced.id if replaced else digest(ctx.table_id, ctx.user, *exact_key(name)),
        table_id=ctx.table_id,
        user_id=ctx.user,
        name=name,
        check=check,
        who=rollers,
        named=who.players_by_item(ctx, check.game, rollers) if rollers else (),
        terms=terms,
    )
    ctx.register_table()  # so that a DM can reach it, and erasing its server finds it
    ctx.store.put(saved)
    lines: list[Line] = [["Saved ", *_describe(ctx, saved)], *_doubts(ctx, saved)]
    lines.append(["Nothing happens until you press Run, or use ", Code("/prep"), " at this table."])
    if replaced:
        ctx.outbox.add(Notice("It replaces ", *_describe(ctx, replaced, whole=True), private=True))
    return Notice(*joined(lines), private=True, buttons=[RunSaved(saved.id)])


def _doubts(ctx: Context, saved: SavedCheck) -> list[Line]:
    """Return any warning about how a saved check would be read if it were run now.

    This never refuses. The check's names are read when it is run, and those it names may not be
    here yet.
    """
    check, has_number = saved.check, saved.check.modifier is not None
    try:
        entrants = []
        if saved.who and key(saved.who) != "everyone":
            entrants = who.entrants(ctx, check.game, saved.who, has_number=has_number)
        if isinstance(saved.terms, SavedHiddenCheck) and saved.terms.against:
            hidden.standing_roll_meant(ctx, check, saved.terms.against)
        _, note = lifecycle.read_group_skill(ctx, check.skill, check, entrants)
    except Refusal as refusal:
        return [[f"⚠️ If you ran it now, I would refuse: {refusal.reason}"]]
    return [[note]] if note else []


def leave_out(ctx: Context, saved: SavedCheck, user: int) -> None:
    """Take a user who is being erased out of a saved check's `who`.

    `who` is never left empty. That would mean everyone, and send them all a secret meant for one.
    """
    if saved.who is None:
        return
    game = saved.check.game
    items = saved.named or who.players_by_item(ctx, game, saved.who)
    others = [item for item in items if not who.may_name(ctx, game, item, user)]
    if len(others) < len(items):
        rollers = ", ".join(map(str, others)) or FORGOTTEN
        ctx.store.put(replace(saved, who=rollers, named=tuple(others)))


# Listing, running and deleting


def list_or_run(ctx: Context, name: str | None) -> Reply:
    """Run the saved check that is named. With no name, list the caller's saved checks."""
    if name is None:
        return show_page(ctx, SavedPage())
    ctx.require_gm("run a saved check")
    return _run(ctx, _saved_as(ctx, name))


def _saved_as(ctx: Context, typed: str) -> SavedCheck:
    """Return the caller's saved check with exactly this name or id, or else ask which was meant.

    A near name is never guessed at, since a sprung trap can't be taken back.
    """
    everything = _callers_saved(ctx)
    if not everything:
        raise Refusal(
            "You have no saved checks here. To save one, fill in the “save” option when you make "
            "a hidden check or call for a roll."
        )
    for saved in everything:
        if exact_key(saved.name) == exact_key(typed):
            return saved
    for saved in everything:
        if suggestions.has_id(_as_suggestion(saved), typed.strip()):
            return saved
    likely = _with_names_like(typed, everything) or everything
    meanings = [Meaning(f"Run: {one.name}", options={"name": one.id}) for one in likely]
    question = f"You have saved no check called {quoted(typed)} here. Did you mean one of these?"
    raise Unsure(question, meanings)


def _with_names_like(typed: str, everything: list[SavedCheck]) -> list[SavedCheck]:
    return [
        saved
        for saved in everything
        if key(typed) in key(saved.name) or near_names(typed, [saved.name])
    ]


def press_run(ctx: Context, button: RunSaved) -> Reply:
    """Run the saved check behind a button."""
    return _run(ctx, _load(ctx, button.saved_id))


def _run(ctx: Context, saved: SavedCheck) -> Reply:
    """Run a saved check as if it had just been typed, and tell the GM its name. It stays saved."""
    from_a_dm.ask_if_for_another_game(ctx, saved.check.game)
    check = ctx.game(saved.check.game).up_to_date(saved.check)
    reply: Reply
    match saved.terms:
        case SavedCall(visibility=visibility, max_helpers=most):
            options = call.CallRequest.typed(who=saved.who, visibility=visibility, max_helpers=most)
            board = call.post(ctx, check, options)
            reply = replace(board, hides_options=True)  # the saved name may give a trap away
        case SavedHiddenCheck(reveal=reveal, against=against):
            request = hidden.HiddenRequest.typed(who=saved.who, reveal=reveal, against=against)
            reply = hidden.roll(ctx, check, request)
    ctx.outbox.add(Notice("That was your saved check ", Code(saved.name), ".", private=True))
    return reply


def press_delete(ctx: Context, button: DeleteSaved) -> Notice:
    """Delete a saved check. The reply describes it in full, in case it was deleted by mistake."""
    saved = _load(ctx, button.saved_id)
    ctx.store.discard(saved)
    ctx.outbox.replacement = show_page(ctx, SavedPage(button.page))
    return Notice("Deleted ", *_describe(ctx, saved, whole=True), private=True)


def show_page(ctx: Context, button: SavedPage) -> Notice:
    """List a page of the caller's saved checks, each with its buttons."""
    ctx.require_gm("keep saved checks")
    everything = _callers_saved(ctx)
    if not everything:
        advice = "You have no saved checks here. To save one, add this to /hidden or /call: "
        return Notice(advice, Code("save: the pit trap"), ".", private=True)
    last_page = (len(everything) - 1) // ON_A_PAGE
    page = min(button.page, last_page)
    shown = everything[page * ON_A_PAGE : (page + 1) * ON_A_PAGE]
    heading = f"Saved checks, page {page + 1} of {last_page + 1}" if last_page else "Saved checks"
    rows: list[list[Button]] = [
        [RunSaved(one.id, label=f"Run: {one.name}"), DeleteSaved(one.id, page)] for one in shown
    ]
    page_buttons: list[Button] = []
    if page > 0:
        page_buttons.append(SavedPage(page - 1, label="Previous"))
    if page < last_page:
        page_buttons.append(SavedPage(page + 1, label="Next"))
    lines = [_describe(ctx, one) for one in shown]
    return Notice(*joined([[heading], *lines]), private=True, rows=[*rows, page_buttons])


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest the caller's saved checks, for as long as they are a GM here."""
    saved = _callers_saved(ctx) if ctx.is_gm else []
    return [_as_suggestion(one) for one in saved]


def _as_suggestion(saved: SavedCheck) -> Suggestion:
    return Suggestion(saved.id, saved.name, aliases=())


def _callers_saved(ctx: Context) -> list[SavedCheck]:
    """Return the caller's saved checks at this table and its channel, sorted by name.

    If a thread and its channel each have one of the same name, only the thread's is returned.
    """
    by_name: dict[tuple[str, ...], SavedCheck] = {}
    for table_id in dict.fromkeys((ctx.root_id, ctx.table_id)):
        by_name |= _saved_at(ctx, table_id)
    return [by_name[name] for name in sorted(by_name)]


def _saved_at(ctx: Context, table_id: int) -> dict[tuple[str, ...], SavedCheck]:
    """Return the caller's saved checks at one table, keyed by the `exact_key` of each name.

    An id can't serve as the key, since older ids were made without the numbers in the name.
    """
    stored = ctx.store.find(SavedCheck, user_id=ctx.user, table_id=table_id)
    return {exact_key(saved.name): saved for saved in stored}


def _load(ctx: Context, saved_id: str) -> SavedCheck:
    ctx.require_gm("use a saved check")
    saved = ctx.store.get(SavedCheck, saved_id)
    if saved is None or saved.user_id != ctx.user:
        raise Refusal("That saved check has been deleted.")
    return saved


# Describing one


def _describe(ctx: Context, saved: SavedCheck, *, whole: bool = False) -> Line:
    """Describe a saved check and all its options. Long texts are cut short, unless `whole`."""
    check, terms = saved.check, saved.terms
    goal = f" {check.AGAINST} {check.goal}" if check.goal else ""
    facts = [f"{_kind(saved)} {check.skill}{goal}"]
    if check.modifier:
        facts.append(f"modifier {signed(check.modifier.value)}")
    if check.bonus:
        facts.append(f"bonus {signed(check.bonus)}")
    facts += [note.rstrip(".") for note in (*check.describe_stakes(), *check.describe_terms())]
    if check.purpose:
        facts.append(f"for “{_excerpt(check.purpose, whole)}”")
    if saved.who:
        facts.append(_excerpt(saved.who, whole))
    if isinstance(terms, SavedCall) and terms.max_helpers is not None:
        facts.append(f"at most {counted(terms.max_helpers, 'helper')}")
    if isinstance(terms, SavedHiddenCheck) and terms.against:
        facts.append(f"against {quoted(_name_of_standing_roll(ctx, terms.against))}")
    if isinstance(terms, SavedHiddenCheck) and terms.reveal:
        facts.append(f"tells “{_excerpt(terms.reveal, whole)}”")
    return [Code(saved.name), f" · {' · '.join(facts)}"]


def _name_of_standing_roll(ctx: Context, typed: str) -> str:
    """Return the purpose of the standing roll whose id is `typed`, or else `typed` itself.

    Picking a standing roll from the suggestions sends its id, and not its name.
    """
    purposes = {group.id: group.check.purpose for group in lookup.known_open(ctx)}
    return purposes.get(typed) or typed


def _kind(saved: SavedCheck) -> str:
    if isinstance(saved.terms, SavedHiddenCheck):
        return "hidden"
    if secrecy.is_public(saved.terms.visibility):
        return "call for"
    return f"{saved.terms.visibility.value} call for"


def _excerpt(text: str, whole: bool) -> str:
    if whole:
        return text
    one_line = " ".join(text.split())
    return one_line if len(one_line) <= EXCERPT else f"{one_line[: EXCERPT - 1]}…"
