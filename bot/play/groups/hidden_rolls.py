"""Rolling for a character in secret. It reads what they carry, and changes none of it."""

from dataclasses import replace

from bot.play.core.context import Context
from bot.play.groups import places
from bot.play.rolls import records, situations
from bot.store.rolls import Entrant, GroupRoll, Record, Visibility
from rules.errors import Refusal


def roll(ctx: Context, group: GroupRoll, entrant: Entrant) -> Record:
    """Return the record of an entrant's hidden roll. It is not stored yet.

    It takes none of the pipeline's steps, since a used bonus or a new lock would give it away.
    """
    actor = entrant.actor
    check = places.check_for(group, entrant)
    try:
        check, _ = situations.fill_in(
            ctx, actor, check, Visibility.HIDDEN, absent=True, was_asked_for=True
        )
    except Refusal as refusal:
        raise Refusal(f"For {actor}: {refusal.reason}", "who: Rina 4") from None
    result = check.judge(check.roll(ctx.dice))
    record = records.new_record(ctx, actor, result, Visibility.HIDDEN)
    return replace(record, check=check, group_id=group.id)
