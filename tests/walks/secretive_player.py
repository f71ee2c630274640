"""A random player for games that are full of secrets, and in which nobody gives one away."""

from dataclasses import replace

from tests.walks import scenes
from tests.walks.player import RandomPlayer
from tests.walks.steps import (
    CHANNEL,
    DM,
    GM,
    MODERATOR,
    ONLOOKER,
    PLAYERS,
    Command,
    Pick,
    Press,
    Typing,
    is_choice_of_table,
    typed,
)
from tests.walks.twins import (
    CARRYING,
    GMS_LOOKS,
    UNKNOWN_NPC,
    UNREACHABLE,
    VEILED_NPC,
    is_secret_act,
    is_secret_call,
    raised,
)
from tests.walks.values import DIFFICULTY_OPTIONS, FROM_FILES, TRAPS, UNUSED_CALL, Values

NEVER_USED = ("table gm", "table link", "table reset", "help", "fight", "call", "hidden")
"""These change who may know a secret, or can't show one. Fights come from a scene.

`/call` and `/hidden` are sent for the commands of `file_games`, whose terms a twin can change.
"""
NEVER_PRESSED = ("Tell", "Run")
"""The starts of the labels of buttons that give a secret away on purpose, or may post a call."""
SPRINGING = tuple(f"Run: {trap}" for trap in TRAPS)
"""These run a hidden check, and so are pressed after all."""
REVEAL = "Reveal"
"""Asks first, and the button that confirms has the same label. Only a player presses that one."""
LOOKS = ("show", "list", "stats", "export")
"""The last words of the commands that only show things."""
WITH_VEILED_NPC = f"everyone, {VEILED_NPC}"
PROBES = {"take": "20", "fast": 3}
"""Answers whose effect depends on a call's terms, and which chance alone would seldom try."""


class SecretivePlayer(RandomPlayer):
    """Has the GM keep many secrets, and the players poke at them."""

    VERB_WEIGHTS = (
        ("call", 25),
        ("opposed hidden", 10),
        ("check r me prep", 5),
        ("void help aid peril roll add counter reveal", 2),
        ("forget leave delete dms", 0.1),
        ("import rename unset odds", 0.3),
    )
    NPCS_TO_NAME = ("the guard", VEILED_NPC, UNKNOWN_NPC, f"{UNKNOWN_NPC} x2, Kael")
    NOVELTY = 1.5
    SCENES = scenes.KEEPING_SECRETS
    OUTSIDE_CHANCE = 0
    LATE_PRESSES = 0

    def __init__(self, seed, stage):
        super().__init__(seed, stage)
        self._desk_is_secret = False
        """Whether the GM's DM is for a table that was chosen in the first run only."""
        self._withheld = {}
        """For a step, the starts of other labels that are not to be pressed on its messages."""

    def make_values(self, seed):
        return Values(self.random, attacks=False)  # the harm done to a veiled NPC rightly differs

    def opening(self):
        yield from scenes.setting_the_table(self)
        yield typed(GM, "table rules", full_rules=self.seed % 2 == 0)
        if "dino" in self.games:
            yield typed(GM, "table rules", game="dino")
            yield typed(GM, "counter", name="Conviction", value="5", who="everyone")
        for game in self.games:
            # Correcting its roll to the number that it has would be refused, in one run only.
            values = raised(self.values.sheet(game))
            yield typed(GM, "sheet set", game=game, name=VEILED_NPC, values=values, npc=True)
            yield self.new_sheet(GM, game, UNKNOWN_NPC, npc=True)

    def ending(self):
        """A player looks at everything that they can."""
        who = PLAYERS[self.seed % len(PLAYERS)]
        suggesting = {option: name for name, option in self.suggesting_options()}
        for place in dict.fromkeys(self.places):
            for name in self.playable():
                if name.split()[-1] in LOOKS:
                    yield typed(who, name, place)
        for option, name in suggesting.items():
            yield Typing(0, who, self.place(), name, option, "")
        for npc in (VEILED_NPC, UNKNOWN_NPC):
            yield typed(who, "sheet show", name=npc)
            yield typed(who, "log show", who=npc)
            yield typed(who, "me", character=npc)
        yield typed(who, "me")
        yield from scenes.prying(self, who)

    def ready(self, step):
        is_from_desk = isinstance(step, Command) and (step.who, step.place) == (GM, DM)
        if is_from_desk and self._desk_is_secret and not is_secret_act(step):
            step = replace(step, place=CHANNEL)  # or it would reach the table in one run only
        return super().ready(step)

    def playable(self):
        return [name for name in super().playable() if name not in NEVER_USED]

    def pressable(self, post, labels):
        never = NEVER_PRESSED + self._withheld.get(post.address.step, ())
        return [label for label in labels if label in SPRINGING or not label.startswith(never)]

    def command(self, name=None, who=None):
        step = super().command(name, who)
        if step.verb in LOOKS and not (step.who == GM and step.name in GMS_LOOKS):
            # What the GM is shown differs, so its buttons would not be the same in both runs.
            step = replace(step, who=self.random.choice(PLAYERS))
        if step.verb == "opposed" and self.chance(0.3):
            step = replace(step, who=GM, options=self._standing_roll(step.options["skill"]))
        if step.name in CARRYING and step.who == GM and self.chance(0.6):
            step.options["who"] = UNKNOWN_NPC
        if step.name == "roll" and self.chance(0.5):
            step = replace(step, who=self.random.choice((GM, MODERATOR)))
            step.options["private"] = True
        if step.who == GM:
            self._steer_gm(step)
        return step

    def learn(self, step, outcome):
        if is_choice_of_table(step) and outcome.accepted:
            self._desk_is_secret = is_secret_act(step)
        self._withheld[step.number] = _labels_to_withhold(step)
        if isinstance(step, Press) and REVEAL in self._withheld.get(step.message.step, ()):
            self._withheld[step.number] += (REVEAL,)  # a choice of roll leads on to confirming
        super().learn(step, outcome)

    def react(self, step, outcome):
        is_posted = outcome.accepted and is_secret_call(step) and "save" not in step.options
        if is_posted and "symbols" not in step.options:
            self._plan_answers(step)
            if step.options.get("who") == WITH_VEILED_NPC and self.chance(0.6):
                self._plan_npc_answer(step)
        super().react(step, outcome)
        if not outcome.accepted:
            return
        if _is_latest_in_gms_log(step, outcome) and self.chance(0.2):
            latest = {"entry": Pick(0)}
            self.planned.appendleft(Command(0, GM, step.place, "log void", latest, step.number))
        if isinstance(step, Command) and step.options.get("character") == VEILED_NPC:
            self._plan_press(step, outcome)

    def _steer_gm(self, step):
        options = step.options
        if step.verb == "call":
            self._make_call_secret(step)
        if step.verb == "hidden":
            _tell_nobody(options, step.name.split()[0])
        if "save" in options:
            options["save"] = UNUSED_CALL if step.verb == "call" else self.random.choice(TRAPS)
        if step.name == "prep" and ("name" in options or self.chance(0.4)):
            options["name"] = self.random.choice(TRAPS)
        if step.name == "effect remove":
            options.setdefault("who", "everyone")  # or the GM is asked, if an NPC has it too
        if step.name == "table use" and step.place != DM:
            options.clear()  # a secret act may have put a thread among the suggestions
        if not is_secret_act(step):
            _pick_from_what_is_public(options)

    def _standing_roll(self, skill):
        return {
            "skill": skill,
            "keep": True,
            "secret": self.chance(0.6),
            "purpose": self.random.choice(("the beard", "the wall")),
            "character": self.random.choice((VEILED_NPC, "Guard")),
        }

    def _make_call_secret(self, call):
        options = call.options
        options["visibility"] = self.random.choice(("blind", "blind", "secret-difficulty", "open"))
        for option in self.commands[call.name].parameters:
            if option.display_name in ("time", "mishap") and self.chance(0.6):
                value = self.values.for_option(call.name, option, self.game_of(call.name))
                options[option.display_name] = value
        if options["visibility"] == "secret-difficulty" and "mishap" in options:
            options["mishap"] = self.random.choice((options["mishap"], UNREACHABLE))
        if "symbols" in options:
            options.pop("target", None)
        if options["visibility"] == "blind" and self.chance(0.3):
            options["who"] = WITH_VEILED_NPC

    def _plan_answers(self, call):
        """Type the check that was called for, with options that might draw a secret out."""
        name = call.name.replace("call", "check")
        game = self.game_of(name)
        optional = []
        for option in self.commands[name].parameters:
            if not option.required and option.display_name not in ("character", "purpose"):
                optional.append(option)
        names = [option.display_name for option in optional]
        self._plan_line(call, game)
        for who in self.random.choices(PLAYERS, k=3):
            options = {"skill": call.options["skill"]}
            for option in self.random.sample(optional, 2):
                options[option.display_name] = self.values.for_option(name, option, game)
            probe = self.random.choice(list(PROBES))
            if probe in names and self.chance(0.5):
                options = {"skill": call.options["skill"], probe: PROBES[probe]}
            self.planned.append(Command(0, who, _where_posted(call), name, options))

    def _plan_line(self, call, game):
        """Have `/r` read a guess at the difficulty, which must not tell whether it is right."""
        who = self.random.choice(PLAYERS)
        guess = call.options.get(DIFFICULTY_OPTIONS[game], "")
        line = f"{game} {call.options['skill']} {guess}"
        self.planned.append(Typing(0, who, _where_posted(call), "r", "text", line))
        if self.chance(0.3):
            self.planned.append(Command(0, who, _where_posted(call), "r", {"text": line}))

    def _plan_npc_answer(self, call):
        """Void the NPC's roll and make it again by hand, which gives it a message of its own."""
        again = {"skill": call.options["skill"], "character": VEILED_NPC}
        check = Command(0, GM, _where_posted(call), call.name.replace("call", "check"), again)
        void = Command(0, GM, call.place, "log void", {"entry": Pick(0, ONLOOKER)})
        self.planned.extendleft((check, void))

    def _plan_press(self, step, outcome):
        """Have the GM press a button on the NPC's roll, before another roll puts it out of date."""
        for post in outcome.posts:
            labels = self.pressable(post, post.controls)
            if labels and post.address.step == step.number:
                label = self.random.choice(labels)
                self.planned.appendleft(Press(0, GM, post.address, label, self.values.pick()))


def _labels_to_withhold(step):
    """The starts of the labels on a step's messages that would rightly make the runs differ."""
    if step.who not in PLAYERS and _is_about_revealing(step):
        return (REVEAL,)
    if is_choice_of_table(step):
        return ("",)  # its menu would choose a table in the first run only
    if is_secret_act(step):
        return ("Nudge", "Roll: ")
    if isinstance(step, Command) and UNKNOWN_NPC in str(step.options.get("who")):
        return ("Oppose",)  # its form offers the NPC's sheet, to be rolled in the open
    return ()


def _is_about_revealing(step):
    if isinstance(step, Press):
        return step.label.startswith(REVEAL)
    return isinstance(step, Command) and step.name == "log reveal"


def _is_latest_in_gms_log(step, outcome):
    """Whether a step rolled in secret, at the table whose log the GM gets in the same place."""
    if not (is_secret_act(step) and step.who == GM and outcome.dice_rolled):
        return False
    return "table" not in step.options and (step.place != DM or outcome.from_afar)


def _where_posted(call):
    """A call from a DM is most often for the channel."""
    return CHANNEL if (call.who, call.place) == (GM, DM) else call.place


def _tell_nobody(options, game):
    """Those who pass a hidden check are meant to be told, so let nobody pass one with a reveal."""
    difficulties = options.keys() & DIFFICULTY_OPTIONS.values()
    if "symbols" in options or "against" in options:
        options.pop("reveal", None)
    elif "reveal" in options and game in FROM_FILES:
        del options["reveal"]  # some dice pass whatever the difficulty
    elif "reveal" in options:
        options.update(dict.fromkeys(difficulties, str(UNREACHABLE)))


def _pick_from_what_is_public(options):
    """The GM's own suggestions include secret acts, so they are not the same in both runs."""
    for name, value in options.items():
        if isinstance(value, Pick) and name != "table":
            options[name] = replace(value, offered_to=ONLOOKER)
        elif name in ("entry", "task"):
            options[name] = Pick(0, ONLOOKER)  # typed words are matched against secret acts too
