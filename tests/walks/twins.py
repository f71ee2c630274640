"""What players may not know, and how the second run of a game changes it.

The first run is played to its end before anything is changed. What the public log showed by then is
no secret, so a contest that is settled keeps its dice, and one left open or cancelled does not.

Checks are saved in the first run only, but for `VEILED_CALL`. That one is run in public, so both
runs save it, under different names and with different terms.
"""

import random
import re
from dataclasses import replace

from tests.walks.steps import DM, PLAYERS, Command, is_choice_of_table
from tests.walks.values import DIFFICULTY_OPTIONS, FROM_FILES, PLAUSIBLE, SYMBOLS, VEILED_CALL

VEILED_NPC = "Shade"
"""Has a sheet in both runs, with different numbers."""
UNKNOWN_NPC = "Phantom"
"""Has a sheet in the first run only."""
VEILED_FOE = "Brute"
"""Fights in both runs, with other defences and health."""
UNREACHABLE = 900
CARRYING = ("effect add", "counter")
"""These are secret when they are for an NPC."""
GMS_LOOKS = ("log show", "log stats", "log export", "log reveal", "table show", "sheet list")
"""These only show the GM something. `/log reveal` does no more until it is confirmed."""


def is_secret_act(step):
    """Whether the players must be unable to tell that a step was taken at all."""
    if not isinstance(step, Command) or step.who in PLAYERS:
        return False
    options = step.options
    sends_secret = step.name.split()[0] not in FROM_FILES  # a line has no such option
    if step.verb == "hidden" or (sends_secret and options.get("secret")) or options.get("private"):
        return True
    if step.name in GMS_LOOKS or step.needs is not None:
        return True
    if is_choice_of_table(step):
        return step.place == DM  # typed at the table, it lets both runs play from the DM
    if option := _option_naming_saved(step):
        return options.get(option) != VEILED_CALL
    if step.name in CARRYING:
        return options.get("who") == UNKNOWN_NPC
    return options.get("name") == UNKNOWN_NPC


def raised(sheet):
    """A sheet's values, each higher by more than any number that a walk types in a form."""
    return re.sub(r"\d+", lambda match: str(int(match[0]) + 6), sheet)


def is_secret_call(step):
    """Whether a step calls for a blind check, or one with a secret difficulty."""
    return isinstance(step, Command) and step.options.get("visibility", "open") != "open"


class Secrets:
    """Follows the public log of the first run, and then gives the second run other secrets."""

    def __init__(self):
        self.steps_that_rolled = set()
        self._step_of_record = {}
        self._steps_made_public = set()
        self._npc_rolled_openly = False

    def watch(self, step, records):
        """Take note of the public log as it stands after `step`."""
        for record in records:
            made_by = self._step_of_record.setdefault(record["id"], step.number)
            if _shows_its_roll(record):
                self._steps_made_public.add(made_by)
                if (record["character"] or "").startswith(VEILED_NPC):
                    self._npc_rolled_openly = True

    def has_secret_dice(self, number):
        """Whether a step rolled dice for the log, none of which the table ever got to see."""
        is_logged = number in self._step_of_record.values()
        is_public = number in self._steps_made_public
        return number in self.steps_that_rolled and is_logged and not is_public

    def verdicts_differ(self, first_log, second_log):
        """Whether an open roll met its secret difficulty in one run only, as players may know."""
        for first, second in zip(first_log, second_log, strict=False):
            if self.has_secret_dice(self._step_of_record[first["id"]]):
                continue
            same_roll = first["dice"] == second["dice"] and first["total"] == second["total"]
            against_a_secret = first["difficulty"] is None and second["difficulty"] is None
            outcomes = {first["verdict"], second["verdict"]}
            if same_roll and against_a_secret and len(outcomes - {None}) == 2:
                return True
        return False

    def took_a_result(self, step, first_log, second_log):
        """Whether a step openly took a result in place of the dice, in both runs."""
        if len(first_log) != len(second_log):
            return False
        for record in first_log:
            if self._step_of_record[record["id"]] == step.number:
                return not record["dice"] and record["total"] is not None
        return False

    def twin(self, step):
        """The step as the second run takes it, or None if it does not."""
        if is_secret_act(step):
            return None
        if is_secret_call(step) and step.who not in PLAYERS:  # a player knows what they typed
            step = replace(step, options=_other_terms(step))
        if (option := _option_naming_saved(step)) and step.who not in PLAYERS:
            return replace(step, options=step.options | {option: "the cliff"})
        if _makes_veiled_npc(step) and not self._npc_rolled_openly:
            return replace(step, options=step.options | {"values": raised(step.options["values"])})
        if _makes_veiled_npc(step, VEILED_FOE):
            return replace(
                step, options=step.options | {"values": _tougher(step.options["values"])}
            )
        return step


def _tougher(sheet):
    """A foe's sheet with more health, and other defences that give the same verdicts."""
    sheet = re.sub(r"(HP|Health) 300", r"\1 555", sheet)
    return sheet.replace("Armor 6", "Armor 6, Reflex 9, DR 3").replace(
        "Defense 12", "Defense 12, Dodge 9, Parry 12"
    )


def _option_naming_saved(step):
    """The option that names a saved check, if the step is about one."""
    if not isinstance(step, Command):
        return None
    if step.name == "prep":
        return "name"
    return "save" if "save" in step.options and step.name != "r" else None


def _shows_its_roll(record):
    """Whether an exported record has dice, or a total that was taken without any."""
    return bool(record["dice"]) or record["total"] is not None


def _makes_veiled_npc(step, name=VEILED_NPC):
    is_sheet = isinstance(step, Command) and step.name == "sheet set"
    return is_sheet and step.options["name"] == name


def _other_terms(call):
    """A secret call's options, with other secrets in them.

    Where players see verdicts the changes are slight, so that the verdicts seldom differ. They also
    see a mishap, which the log does not hold, so one that can happen keeps its difficulty.
    """
    chance = random.Random(call.number)
    options = dict(call.options)
    is_blind = options["visibility"] == "blind"
    can_see_mishap = not is_blind and options.get("mishap", UNREACHABLE) != UNREACHABLE

    for name in set(DIFFICULTY_OPTIONS.values()):
        if str(options.get(name)).isdigit() and not can_see_mishap:
            shift = chance.choice((-4, 6) if is_blind else (-1, 1))
            options[name] = str(int(options[name]) + shift)
    if options.get("difficulty") in ("Hard", "Extreme"):
        options["difficulty"] = _another(options["difficulty"], ("Hard", "Extreme"), chance)
    if "symbols" in options:
        options["symbols"] = _another(options["symbols"], SYMBOLS, chance)
    if "time" in options:
        options["time"] = _another(options["time"], PLAUSIBLE["time"], chance)
        if chance.random() < 0.3:
            del options["time"]
    if "mishap" in options and not can_see_mishap:
        del options["mishap"]
    return options


def _another(value, values, chance):
    return chance.choice([other for other in values if other != value])
