"""Commands such as `forged call`, so that a walk plays a game from a file as it does the others.

The bot has no such commands. The stage sends each as the `/r`, `/call`, `/hidden` or `/odds` that
says the same.
"""

from dataclasses import replace
from types import SimpleNamespace

from tests.walks.values import FROM_FILES

IN_THE_LINE = {
    "skill": "{}",
    "difficulty": "{}",
    "modifier": "mod {}",
    "bonus": "bonus: {}",
    "character": "as {}",
    "versus": "versus: {}",
    "purpose": '"{}"',
}
OF_THE_COMMAND = ("who", "visibility", "save", "reveal", "table")
SENT_AS = {"check": "r", "opposed": "r", "call": "call", "hidden": "hidden", "odds": "odds"}


def commands_like(real):
    """Each file game's commands, with those of Dino-Pirates' options that it has a use for."""
    found = {}
    for verb in SENT_AS:
        model = real[f"dino {verb}"]
        options = [one for one in model.parameters if one.name in (*IN_THE_LINE, *OF_THE_COMMAND)]
        command = SimpleNamespace(description=model.description, parameters=options)
        found |= {f"{game} {verb}": command for game in FROM_FILES}
    return found


def as_sent(step):
    """The real command for a step. A pick from suggestions is left out, or else is Stealth."""
    game, _, verb = step.name.partition(" ")
    if game not in FROM_FILES:
        return step
    typed = {name: one for name, one in step.options.items() if isinstance(one, str) and one}
    typed.setdefault("skill", "Stealth")
    if verb == "opposed":
        typed.setdefault("versus", typed["skill"])
    words = [form.format(typed[name]) for name, form in IN_THE_LINE.items() if name in typed]
    if SENT_AS[verb] == "r":
        words += [f"who: {typed['who']}"] if "who" in typed else []
        return replace(step, name="r", options={"text": f"{game} {', '.join(words)}"[:6000]})
    others = {name: one for name, one in step.options.items() if name in OF_THE_COMMAND}
    line = f"{game} {', '.join(words)}"[:6000]
    return replace(step, name=SENT_AS[verb], options={"check": line, **others})
