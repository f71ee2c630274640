"""Starting a contest, or keeping a total for those who meet it later."""

from bot.play import actors, boards, calls, entries, groups, hidden, who
from bot.play.turn import Turn
from bot.play.views import View
from bot.store.rolls import Entrant, GroupRoll, Veil
from rules.check import Check
from rules.errors import Refusal
from rules.model import Model
from rules.text import SkillName, key, quoted


class ContestOptions(Model):
    versus: SkillName | None = None
    who: str | None = None
    side: str | None = None
    keep: bool = False
    secret: bool = False
    character: str | None = None


def opposed(turn: Turn, check: Check, options: ContestOptions) -> View:
    _refuse_conflicts(turn, check, options)
    side = _side(turn, check, options)
    ours = {entrant.actor.key for entrant in side}
    invited = who.entrants(turn, check.GAME, options.who) if options.who else []
    others = [entrant for entrant in invited if entrant.actor.key not in ours]
    if options.who and (not others or len(side + others) < 2):
        raise Refusal("A contest needs someone to be against. Add them to who.", "who: Rina, Kael")
    versus, note = check.SKILLS.find(options.versus) if options.versus else (None, None)
    veil = Veil.HIDDEN if options.secret else Veil.BLIND if options.keep else Veil.COVERED
    group = groups.start(
        turn,
        "kept" if options.keep else "contest",
        check.but(role="opposed"),
        side + others,
        veil,
        versus=versus,
        invited_only=bool(others) and not options.keep,
    )
    group = group.but(notes=(*group.notes, note) if note else group.notes)
    if options.secret:
        return _keep_secretly(turn, group)
    starter = [] if options.side else side
    return calls.post(turn, entries.roll_at_once(turn, group, starter))


def _side(turn: Turn, check: Check, options: ContestOptions) -> list[Entrant]:
    has_number = check.modifier is not None
    if options.side:
        side = who.entrants(turn, check.GAME, options.side, numbered=has_number)
        return [entrant.but(acting=True) for entrant in side]
    only_refereeing = not (options.versus or options.keep or options.character or has_number)
    if turn.is_gm and only_refereeing:
        return []
    actor = actors.choose(turn, check.GAME, options.character, has_number=has_number)
    return [Entrant(actor=actor, acting=True)]


def _keep_secretly(turn: Turn, group: GroupRoll) -> View:
    keeper = group.entrants[0]
    record = hidden.roll(turn, group, keeper)
    group = turn.store.put(groups.with_roll(group, keeper, record))
    return boards.board(turn, group, turn.viewer())


def _refuse_conflicts(turn: Turn, check: Check, options: ContestOptions) -> None:
    if options.side:
        turn.require_referee("name a whole side")
        if not options.versus:
            raise Refusal("A side needs a skill to be set against.", "versus: Awareness")
        if options.keep or options.character:
            raise Refusal(
                "A side takes the place of one character, so leave out keep and character."
            )
    if options.secret:
        turn.require_gm("keep a total in secret")
        if not options.keep or options.who:
            raise Refusal(
                "Secret goes with keep, and without who. Roll for observers later, "
                "with the against option of a hidden check.",
                "keep: True secret: True",
            )
    if not options.keep:
        return
    if not check.purpose:
        raise Refusal("A kept total is found by its purpose, so give one.", "purpose: the disguise")
    for kept in groups.known_open(turn):
        # A secret one must not change what the table is told.
        comparable = kept.kind == "kept" and (kept.veil is Veil.HIDDEN) == options.secret
        if comparable and key(kept.check.purpose or "") == key(check.purpose):
            raise Refusal(
                f"A total is already kept for {quoted(check.purpose)}. Close it first, "
                "or give this one another purpose."
            )
