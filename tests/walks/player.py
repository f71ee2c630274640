"""The random player, who decides each step from the command tree and the messages so far."""

import random
from collections import Counter, defaultdict, deque
from dataclasses import replace

from tests.walks import scenes
from tests.walks.controls import boxes_of, controls_of, ids_of
from tests.walks.presses import is_for_one_moment
from tests.walks.steps import (
    ANNEX,
    CHANNEL,
    DM,
    EVERYONE,
    GM,
    MODERATOR,
    PEOPLE,
    PLAYERS,
    STRANGER,
    THREAD,
    Command,
    Pick,
    Press,
    Restart,
    Submit,
    Typing,
    is_choice_of_table,
    typed,
)
from tests.walks.values import FROM_FILES, IN_PYTHON, SKILLS, Values

GAME_MIXES = (("rise",), ("dino",), ("mello",), IN_PYTHON)
FILE_GAME_SEEDS = (16, 17, 18)
OWNER = "whoever's step made the message"
INVITATIONS = ("call", "party", "opposed")
UPHEAVALS = ("void", "scene", "reset", "delete", "forget")
"""The commands that pull the ground from under buttons that are already posted."""
TURNING_POINTS = ("fight", "table scene", "New scene", "End the fight")
"""The commands and buttons that may start or end a fight or a scene."""
FOLLOW_UPS = {"Oppose": (GM, 0.8), "Judge": (GM, 0.12), "Burn": (None, 0.7), "Aid": (None, 0.2)}
"""For a button that chance alone would seldom get to work: who presses a new one, and how often.

`None` is any player.
"""


class RandomPlayer:
    """Acts for everybody at a stage. Play each of `steps`, and pass its outcome to `learn`.

    The seed's remainders choose the kind of walk, so a few seeds in a row cover every kind.
    """

    VERB_WEIGHTS = (
        ("check", 6),
        ("call opposed r", 5),
        ("void help aid hidden party peril me prep", 3),
        ("scene reset forget leave", 0.4),
    )
    """How often to use a command, by its last word. Any other has a weight of 1."""
    OPTION_CHANCES = (
        ("dv difficulty target values", 0.8),
        ("who purpose versus visibility stat", 0.5),
        ("modifier keep mishap time take kind symbols party", 0.3),
        ("character side secret against table", 0.08),
    )
    """How often to fill in an option that is not required."""
    OTHER_OPTION_CHANCE = 0.12
    NPCS_TO_NAME = ("the guard", "the guard", "2 guards, the dog", "the guard, Kael")
    """What a player may put in a contest's `who`, for the GM to oppose."""
    NOVELTY = 3
    """How much likelier a command or a button is until it has worked once."""
    SCENES = (
        *scenes.KEEPING_SECRETS,
        scenes.revealing,
        scenes.leaving_questions_open,
        scenes.linking,
    )
    SCENE_CHANCE = 0.02
    DESK_CHANCE = 0.35
    """How often the GM types in a DM, while that reaches a table."""
    OUTSIDE_CHANCE = 0.06
    """How often a command is the stranger's, and how often one is typed in the annex."""
    LATE_PRESSES = 4
    """How many earlier answers and fight's buttons are pressed after a turning point."""

    def __init__(self, seed, stage):
        self.random = random.Random(seed)
        self.seed = seed
        self.stage = stage
        self.games = GAME_MIXES[seed % 4]
        if seed % 20 in FILE_GAME_SEEDS:
            self.games = (FROM_FILES[FILE_GAME_SEEDS.index(seed % 20)],)
        self.places = [CHANNEL]
        if seed % 3:
            self.places = [CHANNEL] * 7 + [THREAD] * 2 + [DM]
        self.values = self.make_values(seed)
        self.commands = stage.commands()
        self.planned = deque()
        self.last_outcome = None
        self._steps_taken = 0
        self._is_in_a_scene = False
        self._has_a_desk = False
        self._accepted = set()
        self._refusals = Counter()
        self._pressers = defaultdict(list)

    def make_values(self, seed):
        """What this walk types with."""
        awkwardness = 0.2 if seed % 5 == 2 else 0.02
        return Values(self.random, awkwardness=awkwardness, longest=seed % 5 == 4)

    def steps(self, length):
        """The opening, at least `length` random steps, and the ending."""
        yield from self.perform(self.opening())
        if self.seed % 8 < len(GAME_MIXES):
            for scene in self.SCENES:
                yield from self.perform(scene(self))
        end = self._steps_taken + length
        while self._steps_taken < end:
            if self.planned:
                yield self.ready(self.planned.popleft())
            elif self.chance(self.SCENE_CHANCE):
                yield from self.perform(self.random.choice(self.SCENES)(self))
            else:
                yield self.ready(self.invent())
        yield from self.perform(self.ending())

    def opening(self):
        """Set the table, except in the few walks that start with no GM and no sheets."""
        if self.seed % 7 != 6:
            yield from scenes.setting_the_table(self)

    def ending(self):
        """A few walks of all the games end by trying every command."""
        if self.seed % 8 == 3:
            yield from scenes.trying_every_command(self)

    def perform(self, scene):
        """A scene's steps, with nothing in between."""
        self._is_in_a_scene = True
        yield from map(self.ready, filter(None, scene))
        self._is_in_a_scene = False

    def ready(self, step):
        """A step as it is to be taken now, with its number."""
        self._steps_taken += 1
        return replace(step, number=self._steps_taken)

    def new_sheet(self, who, game, name, place=CHANNEL, **options):
        """The command that makes a character."""
        name, values = self.values.stretched(name), self.values.sheet(game)
        return typed(who, "sheet set", place, game=game, name=name, values=values, **options)

    def tap(self, who, start):
        """A press of a button that the last step showed, by how its label starts, or None.

        A private message comes before a public one.
        """
        for audience in (who, EVERYONE):
            for post in self.last_outcome.posts:
                labels = [label for label in post.controls if label.startswith(start)]
                if labels and post.address.audience == audience:
                    return Press(0, who, post.address, labels[0], Pick(0))
        return None

    def send_form(self, answer):
        """The form that the last step opened, with an answer in its first box, or None."""
        if not self.last_outcome.form:
            return None
        who, _, _ = self.stage.open_forms[self._steps_taken]
        first_box = next(iter(boxes_of(self.last_outcome.form)))
        return Submit(0, who, self._steps_taken, {first_box: answer})

    def learn(self, step, outcome):
        """Take note of how a step went."""
        self.last_outcome = outcome
        if is_choice_of_table(step) and outcome.accepted:
            self._has_a_desk = step.place != DM or outcome.from_afar
        if not self._is_in_a_scene:
            self.react(step, outcome)

    def react(self, step, outcome):
        """Plan what a person might well do next."""
        self._plan_follow_ups(step, outcome)
        if outcome.accepted and _is_a_turning_point(step):
            self._plan_late_presses(step)
        if outcome.form and self.chance(0.85):
            self.planned.appendleft(self.submit(step.number))
        if isinstance(step, Press):
            self._after_press(step, outcome)
        elif isinstance(step, Command):
            self._after_command(step, outcome)

    def invent(self):
        """A step that follows from no other."""
        if self.chance(0.01):
            return Restart(0)
        if self.stage.open_forms and self.chance(0.1):
            return self.submit(self.random.choice(list(self.stage.open_forms)))
        if self.chance(0.06):
            return self.typing()
        if self.chance(0.45):
            return self.press() or self.command()
        return self.command()

    def command(self, name=None, who=None):
        """A command with some of its options. Those that have yet to work are favoured."""
        name = name or self._command_name()
        command = self.commands[name]
        game = self.game_of(name)
        options = {}
        for option in command.parameters:
            if option.required or self.chance(self._option_chance(option.display_name)):
                options[option.display_name] = self.values.for_option(name, option, game)
        who = who or self._user_of(command)
        if name.endswith("opposed") and who in PLAYERS and self.chance(0.3):
            options = {"skill": options["skill"], "who": self.random.choice(self.NPCS_TO_NAME)}
        return Command(0, who, self.place_for(who), name, options)

    def typing(self):
        """A look at some option's suggestions."""
        name, option = self.random.choice(self.suggesting_options())
        who = self.random.choice(PEOPLE)
        if self.chance(0.2):
            return Typing(0, who, self.place(), "r", "text", self.values.line(self.game_of("r")))
        return Typing(0, who, self.place_for(who), name, option, self.values.half_typed())

    def suggesting_options(self):
        """Each command and option that has suggestions."""
        found = []
        for name in (one for one in self.playable() if one.split()[0] not in FROM_FILES):
            for option in self.commands[name].parameters:
                if option.autocomplete:
                    found.append((name, option.display_name))
        return found

    def press(self):
        """A press, or None if there is no button. Recent and untried buttons are favoured."""
        buttons, weights = [], []
        posts = [post for post in self.stage.screen.posts.values() if post.rows_with]
        for age, post in enumerate(reversed(posts)):
            live = post.controls
            for label in self.pressable(post, post.rows_with):
                weight = (0.7**age + 0.01) * self._novelty(label)
                weight /= 1 + 4 * self._refusals[post.address, label]
                buttons.append((post, label))
                weights.append(weight if label in live else weight / 5)
        if not buttons:
            return None
        post, label = self.random.choices(buttons, weights)[0]
        return Press(0, self._presser(post, label), post.address, label, self.values.pick())

    def submit(self, form):
        """Answers for the form that step `form` opened."""
        who, _, shown = self.stage.open_forms[form]
        game = self.game()
        answers = {}
        for label, box in boxes_of(shown.modal).items():
            if box.get("required") or self.chance(0.35):
                answers[label] = self.values.for_box(label, box, game)
        return Submit(0, who, form, answers)

    def playable(self):
        """The names of the commands that belong to this walk's games, or to none."""
        other_games = SKILLS.keys() - self.games
        return [name for name in self.commands if name.split()[0] not in other_games]

    def pressable(self, post, labels):
        """Those of a message's buttons that this kind of walk presses at random."""
        return list(labels)

    def game(self):
        """One of this walk's games."""
        return self.random.choice(self.games)

    def game_of(self, name):
        """The game that a command belongs to, or else one of this walk's."""
        group = name.split()[0]
        return group if group in SKILLS else self.game()

    def place(self):
        """Somewhere to type."""
        return self.random.choice(self.places)

    def place_for(self, who):
        """Somewhere for this person to type."""
        if who == GM and self._has_a_desk and self.chance(self.DESK_CHANCE):
            return DM
        if self.chance(0.5 if who == STRANGER else self.OUTSIDE_CHANCE):
            return ANNEX
        return self.place()

    def chance(self, probability):
        """True that often."""
        return probability > 0 and self.random.random() < probability

    def _plan_follow_ups(self, step, outcome):
        """Go on tapping a private panel, and press those new buttons that wait for someone."""
        for post in outcome.posts:
            labels = self.pressable(post, post.controls)
            if labels and post.address.audience == step.who and self.chance(0.65):
                self._plan_next(step.who, post, self._label_on_a_panel(labels))
            elif post.address.step == step.number and post.address.audience == EVERYONE:
                for label in filter(FOLLOW_UPS.__contains__, labels):
                    who, chance = FOLLOW_UPS[label]
                    if self.chance(chance):
                        self._plan_next(who or self.random.choice(PLAYERS), post, label)

    def _plan_late_presses(self, step):
        """Press some of the latest answers and fight's buttons from before a step."""
        earlier = []
        for post in self.stage.screen.posts.values():
            if post.address.step < step.number:
                for label, rows in post.rows_with.items():
                    if is_for_one_moment(ids_of(controls_of(rows)[label])[0]):
                        earlier.append((post, label))
        latest = earlier[-3 * self.LATE_PRESSES :]
        for post, label in self.random.sample(latest, min(len(latest), self.LATE_PRESSES)):
            self._plan_next(self._presser(post, label), post, label)

    def _label_on_a_panel(self, labels):
        rolling = [label for label in labels if label.startswith("Roll")]
        return self.random.choice(rolling if rolling and self.chance(0.35) else labels)

    def _plan_next(self, who, post, label):
        self.planned.append(Press(0, who, post.address, label, self.values.pick()))

    def _after_press(self, step, outcome):
        is_shared = step.message.audience == EVERYONE
        if outcome.refused:
            self._refusals[step.message, step.label] += 1
            if is_shared and step.who != GM and self.chance(0.25):
                self.planned.append(replace(step, who=GM))
            return
        self._accepted.add(step.label)
        if is_shared:
            own = step.who == self.stage.screen.posts[step.message].cause
            self._pressers[step.label].append(OWNER if own else step.who)
        if self.chance(0.15):
            self.planned.append(step)

    def _after_command(self, step, outcome):
        if outcome.refused:
            if self.chance(0.3):
                self.planned.append(self.command(step.name))
            return
        self._accepted.add(step.name)
        if step.verb == "party" and "mello contribute" in self.commands:
            self.planned.append(self.command("mello contribute"))
        if step.verb == "call":
            self.values.skill_in_play = step.options.get("skill")
        if step.verb in (*INVITATIONS, *UPHEAVALS):
            self.planned += filter(None, (self.press(), self.press()))

    def _command_name(self):
        names = self.playable()
        weights = []
        for name in names:
            weight = _look_up(name.split()[-1], self.VERB_WEIGHTS, 1)
            weights.append(weight * self._novelty(name))
        return self.random.choices(names, weights)[0]

    def _novelty(self, name):
        return 1 if name in self._accepted else self.NOVELTY

    def _option_chance(self, name):
        return _look_up(name, self.OPTION_CHANCES, self.OTHER_OPTION_CHANCE)

    def _user_of(self, command):
        if self.chance(self.OUTSIDE_CHANCE):
            return STRANGER
        is_for_gm = command.description.startswith(("GM", "Narrator"))
        if self.chance(0.85 if is_for_gm else 0.2):
            return GM
        return self.random.choice((*PLAYERS, *PLAYERS, "Ann", "Bo", MODERATOR))

    def _presser(self, post, label):
        """Often someone for whom this label has worked, and otherwise anyone who can see it."""
        if post.address.audience != EVERYONE:
            return post.address.audience
        candidates = (*PLAYERS, GM, STRANGER, OWNER, OWNER, OWNER)
        if self._pressers[label] and self.chance(0.4):
            candidates = self._pressers[label]
        who = self.random.choice(candidates)
        return post.cause if who == OWNER else who


def _is_a_turning_point(step):
    if isinstance(step, Press):
        return step.label in TURNING_POINTS
    return isinstance(step, Command) and step.name in TURNING_POINTS


def _look_up(word, table, default):
    """The number beside the words that `word` is among."""
    for words, number in table:
        if word in words.split():
            return number
    return default
