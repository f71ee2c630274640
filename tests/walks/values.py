"""What to type in an option or a box: plausible if its name is known, and generic if not."""

import re

from discord import AppCommandOptionType

from tests.support.games import DEGREES, SIXES
from tests.walks import controls
from tests.walks.steps import ANNEX, CHANNEL, PEOPLE, PLAYERS, ROLE, Mention, Pick, Upload

SKILLS = {
    "rise": ("Climb", "Awareness", "Stealth"),
    "dino": ("Acrobatics", "Diplomacy", "Notice"),
    "mello": ("Wits", "Body", "Fight"),
    "fifth": ("Athletics", "Perception", "Stealth"),
    "forged": ("Prowl", "Survey", "Sway"),
    "percentile": ("Climb", "Listen", "Stealth"),
}
IN_PYTHON = ("rise", "dino", "mello")
FROM_FILES = ("fifth", "forged", "percentile")
"""A sum, a pool and a roll under. `file_games` gives them commands like the others'."""
DIFFICULTIES = {"rise": range(5, 16), "dino": range(8, 23), "mello": range(7, 14)}
DIFFICULTIES |= {"fifth": range(8, 23), "forged": [""], "percentile": ["", "Hard", "Extreme"]}
DIFFICULTY_OPTIONS = {"rise": "dv", "mello": "target"}
DIFFICULTY_OPTIONS |= dict.fromkeys(("dino", *FROM_FILES), "difficulty")

FIGHTERS = {
    "rise": ("Accuracy 2, Armor 6, HP 9, DR 2, Damage 4", "Accuracy 3, Damage 5, Armor 6, HP 300"),
    "dino": (
        "Attack 6, Damage 3, Defense 13, Toughness 2, Level 3",
        "Attack 5, Damage 9, Toughness 3, Defense 12",
    ),
    "mello": ("Fight 3, Health 4", "Fight 3, Health 300"),
    "fifth": ("Attack +5, Damage 4, AC 13, HP 9", "Attack +4, Damage 3, AC 12, HP 300"),
    **dict.fromkeys(("forged", "percentile"), ("HP 9", "HP 300")),
}
"""The sheets of a hero and of a foe."""
ATTACKS = (
    *("attack", "attack 12", "attack Guard", "attack Kael", "attack Brute 1", "attack brutes"),
    *("attack Rina as Guard", "attack Kael as Brute 2", "attack Guard 1 ranged", "axe Brute 2"),
    *("attack Kael as brutes", "attack everyone as Brute 1", "attack Brute 1 and Kael half"),
    *("damage 3 brutes", "damage +6 everyone", "took 40", "took +20", "heal Kael", "heal Rina 1d6"),
)

SKILL_NAMES = ("skill", "stat", "versus", "stunt", "on")
CHARACTERS = ("Rina", "Kael", "Guard", "Mira", "Ogre")
ENTRANTS = (
    *("everyone", "everyone", "Rina", "Kael", "@Ann", "@Cy", "Bo +3"),
    *("Guard x2", "Ogre +2", "the guard"),
)
NUMBERS = ("0", "1", "2", "+3", "4", "5", "-1")
PROSE = ("the wall", "the door")
SYMBOLS = ("moon", "sun sword", "2 moons, 1 shield", "wyld rot rot")
TRAPS = ("the pit", "the dart")
UNUSED_CALL, VEILED_CALL = "the ambush", "the ledge"
SAVED_NAMES = (*TRAPS, UNUSED_CALL, VEILED_CALL)
IN_DOUBT = ("30 ft drop", "secret door")
"""These get a question."""
LINE_ENDINGS = {
    "rise": ("+2 rope", "-1 dark +1", "mod 3", "free action", "helping Kael", *IN_DOUBT),
    "dino": ("+2 rope", "take 10", "take 20", "mishap 5", "with style", "vs Rina", *IN_DOUBT),
    "mello": ("+1 luck", "burn moon", "burn 1", "dice 3", *IN_DOUBT),
    **dict.fromkeys(FROM_FILES, ("+2 rope", "adv", "mod 3", "help Kael", "vs Rina", *IN_DOUBT)),
}

PLAUSIBLE = {
    "burn": ("moon", "sword", "1"),
    "character": CHARACTERS,
    "hand": SYMBOLS,
    "helpers": ("+2, +4",),
    "how": PROSE,
    "name": CHARACTERS,
    "purpose": PROSE,
    "reveal": PROSE,
    "save": SAVED_NAMES,
    "standard challenges": ("fast", "fast x3", "style"),
    "start": ("moon", "none"),
    "symbols": SYMBOLS,
    "take": ("roll", "5", "10", "20"),
    "time": ("10 min", "3 rounds", "standard", "move"),
    "what": PROSE,
    "value": NUMBERS,
    "counter value": (*NUMBERS, "-1d4+1", "2/5", "max"),
    "until": ("next roll", "this round", "next turn", "scene", "rest", "removed", "3 rounds"),
    "bonus": (*NUMBERS, "-2 dark", "+2 rope, -1 wet"),
    "how many": ("1", "2", "3"),
    "their number": NUMBERS,
    "or an npc sheet": ("Guard", "the guard", "Ogre"),
    "effect add name": ("Luck", "Luck", "Shaken", "Blinded", "Asleep", "Stunned", "Prone"),
    "effect remove name": ("Luck", "Shaken"),
    "counter name": ("Fatigue", "Conviction", "Explosions", "Magic", "HP", "Dying", "Health"),
    "fight who": ("everyone", "everyone, Guard x2", "Guard", "Ogre x3, Rina", "Guard x24"),
    "fight allies": ("Guard", "Ogre x2", "Brute 1"),
    "fight remove": ("Guard", "Rina", "brutes", "Brute 2"),
    "fight initiative": ("Rina 25", "brutes 3", "Guard"),
    "how much": ("3", "2d6", "40"),
    "damage": ("1d6", "2", "+3"),
    "prep name": SAVED_NAMES,
    "roll dice": ("2d6+3", "4d6kh3", "1d10!", "d% luck", "1000d10000", "d20; 2d6r1", "d20 4"),
    "r save": ("axe", "bow"),
    "log show who": ("Rina", "Guard", "Bo", "@Ann"),
    "log stats who": ("Rina", "Guard", "Bo", "@Ann"),
}
"""By an option's command and name, by its name or label, or by a word of that."""

AWKWARD = (
    *("@everyone", "<@1>", "<#123456789012345678>", "`", "||", "[a](b)", "# z", "=1+1"),
    *("a, b", "a\u202eb", "\u200b"),
    *("0", "999", "-999", "1000", "٣", "1e9", "x0", "Guard x99", "everyone", "Someone", "#"),
    *("🎲" * 64, "_*" * 32, "\\" * 64, "ß" * 64, "𝕏" * 200, "~" * 1500, "9" * 6000),
)
"""Nothing after a `#` may be part of a random id, or a seed would not always play alike."""
LONGEST = {"Rina|Kael|Guard|Mira|Ogre|Climb|Acrobatics|the dart": 64, "the wall|the door": 200}
"""The words to stretch in a walk with the longest text, and how far."""


class Values:
    """Makes up values for one walk."""

    def __init__(self, random, *, awkwardness=0.0, longest=False, attacks=True):
        self._random = random
        self._attacks = attacks
        self._awkwardness = awkwardness
        self._longest = longest
        self.skill_in_play = None
        """The skill that was last called for. Using it often makes steps bear on each other."""

    def for_option(self, command, option, game):
        """A value for one of a command's options."""
        name = option.display_name
        if name == "game" and self._random.random() < 0.9:
            return game
        if option.choices:
            return self._random.choice(option.choices).value
        match option.type:
            case AppCommandOptionType.boolean:
                return self._random.random() < (0.3 if name == "remove" else 0.75)
            case AppCommandOptionType.integer | AppCommandOptionType.number:
                return self._number(option.min_value, option.max_value)
            case AppCommandOptionType.attachment:
                return Upload(self._game_file()) if command == "game add" else self._file(game)
            case AppCommandOptionType.string:
                return self._typed_or_picked(command, option, game)
            case AppCommandOptionType.channel:
                return Mention(self._random.choice((ANNEX, ANNEX, CHANNEL)))
            case AppCommandOptionType.role:
                return Mention(ROLE)
        return Mention(self._random.choice(PLAYERS * 2 + PEOPLE))

    def for_box(self, label, box, game):
        """An answer for one of a form's boxes."""
        if box["type"] == controls.CHECKBOX:
            return self._random.random() < 0.5
        if box["type"] == controls.FILE_BOX:
            return self._file(game)
        if box["type"] != controls.TEXT_BOX:
            return self.pick()
        if self._is_awkward():
            return self._random.choice(AWKWARD)
        text = self._plausible("", label.lower(), game)
        return self.stretched(text or self._generic())

    def pick(self):
        """A choice among what is on offer, which favours the first few."""
        return Pick(int(self._random.expovariate(0.6)))

    def half_typed(self):
        """What might be in an option while its suggestions are showing."""
        if self._is_awkward():
            return self._random.choice(AWKWARD)
        return self._random.choice(("", "", "r", "cl", "Rina, ", "#", "climb 1"))

    def skill(self, game):
        """One of a game's skills."""
        if self.skill_in_play in SKILLS[game] and self._random.random() < 0.6:
            return self.skill_in_play
        return self._random.choice(SKILLS[game])

    def line(self, game):
        """What might follow `/r`. It often has no difficulty, which leaves one to be judged."""
        if self._random.random() < 0.1:
            return self._random.choice(PLAUSIBLE["roll dice"])
        if self._attacks and self._random.random() < 0.25:
            return self.stretched(f"{game} {self._random.choice(ATTACKS)}")
        stakes = [str(self._random.choice(DIFFICULTIES[game]))]
        if game == "mello":
            stakes += SYMBOLS
        chances = (
            (game, 0.5),
            (self.skill(game), 1),
            (self._random.choice(stakes), 0.6),
            (self._random.choice(LINE_ENDINGS[game]), 0.4),
            (f"for {self._random.choice(PROSE)}", 0.4),
        )
        return " ".join(piece for piece, chance in chances if self._random.random() < chance)

    def sheet(self, game):
        """A number for each skill."""
        scale = 15 if game == "percentile" else 1
        numbers = [f"{skill} {scale * self._random.randint(1, 5)}" for skill in SKILLS[game]]
        return self.stretched(", ".join(numbers))

    def stretched(self, text):
        """In a walk with the longest text, pad names with what is costly to escape and to count."""
        if not self._longest:
            return text
        for words, length in LONGEST.items():
            for word in words.split("|"):
                text = text.replace(word, (word + "_🎲" * length)[:length])
        return text.replace(" x2", " x20")

    def _typed_or_picked(self, command, option, game):
        if self._is_awkward():
            return self._random.choice(AWKWARD)[: option.max_value]
        text = self._plausible(command, option.display_name.replace("_", " "), game)
        chance_of_picking = 0.95
        if text is not None:
            chance_of_picking = 0.6 if option.display_name == "name" else 0.05
        if option.autocomplete and self._random.random() < chance_of_picking:
            return self.pick()
        return self.stretched(text or self._generic())[: option.max_value]

    def _plausible(self, command, name, game):
        for key in (f"{command} {name}", name):
            if key in PLAUSIBLE:
                return self._random.choice(PLAUSIBLE[key])
        if command == "r" or name == "check":
            return self.line(game)
        if (command, name) == ("sheet unset", "values"):
            return self.skill(game)
        for word in reversed(re.findall(r"\w+", name)):
            text = self._for_word(word, game)
            if text is not None:
                return text
        return None

    def _for_word(self, word, game):
        if word in SKILL_NAMES:
            return self.skill(game)
        if word in DIFFICULTY_OPTIONS.values():
            return str(self._random.choice(DIFFICULTIES[game]))
        if word in ("who", "side"):
            count = self._random.choice((1, 1, 2, 3))
            return ", ".join(self._random.sample(ENTRANTS, count))
        if word in ("modifier", "bonus", "dice", "points"):
            return self._random.choice(NUMBERS)
        if word in ("values", "sheet"):
            return self.sheet(game)
        if word in PLAUSIBLE:
            return self._random.choice(PLAUSIBLE[word])
        return None

    def _generic(self):
        """Mostly a small number, since that will also do for a name or a sentence."""
        return self._random.choice(NUMBERS + PROSE[:1])

    def _number(self, least, most):
        if least is None:
            least = 0
        if most is None:
            most = 30
        if self._is_awkward():
            return self._random.choice((least, most))
        return max(least, min(self._random.randint(1, 3), most))

    def _game_file(self):
        files = (DEGREES, DEGREES.replace("margin = 0", "margin = 1"), SIXES, *AWKWARD[:2])
        return self._random.choice(files)

    def _file(self, game):
        if self._is_awkward():
            return Upload(self._random.choice(AWKWARD))
        rows = [f"name,game,{SKILLS[game][0]}"]
        for name in self._random.sample(CHARACTERS, 2):
            rows.append(f"{name},{game},{self._random.randint(1, 5)}")
        return Upload(self.stretched("\n".join(rows)))

    def _is_awkward(self):
        return self._random.random() < self._awkwardness
