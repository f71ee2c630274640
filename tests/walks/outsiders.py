"""A campaign with a fight under way, and people elsewhere in its server who try to reach it.

Its GM also runs the stage's own channel, and is named GM of other places. She never names an NPC
there, and its player stays at home, since an owner may take a character anywhere.
"""

from typing import NamedTuple

from tests.walks.controls import ids_of, kind_of
from tests.walks.player import RandomPlayer
from tests.walks.presses import ANSWERS
from tests.walks.steps import (
    ANNEX,
    CHANNEL,
    EVERYONE,
    GM,
    ONLOOKER,
    STRANGER,
    Mention,
    NewThread,
    Pick,
    Press,
    Typing,
    typed,
)
from tests.walks.values import FIGHTERS, IN_PYTHON, SKILLS, Values

HOME = "keep"
LOBBY = "lobby"
"""Where the hero is made. It starts with no GM, and the stranger can manage it."""
HERO, HEROS_PLAYER = "Mira", "Cy"
NEIGHBOUR = "Ann"
"""A player in the GM's other campaign."""
WOUNDS = {"rise": ("HP", "-3"), "dino": ("Hurt", "+1"), "mello": ("Health", "-1")}
"""For each game, a counter of health and a change to it that harms."""
SHEET_BOX = "Skills and numbers"
MOST_QUESTIONS = 3


class Npcs(NamedTuple):
    """The names of the campaign's NPCs, and a number that each of them carries."""

    in_the_fight: str
    copied: str
    unused: str
    made_up: str
    number: int


GUESSED = Npcs("Dragon", "Wyvern", "Lich", "Ogre", 817)
UNGUESSED = Npcs("Basilisk", "Harpy", "Vampire", "Troll", 629)
GUESSES = ("Dragon", "Dragon", "Dragn", "Wyvern", "Wyvern 1", "wyverns", "Lich", "Ogre")


class Outsiders(RandomPlayer):
    """Sets the campaign up in `opening`, and then tries everything from outside it."""

    def __init__(self, seed, stage, npcs):
        super().__init__(seed, stage)
        self.games = (IN_PYTHON[seed % len(IN_PYTHON)],)
        self._npcs = npcs
        self._health, self._wound = WOUNDS[self.game()]
        stage.add_channel(HOME, managers=[GM])
        stage.add_channel(LOBBY, managers=[STRANGER])

    def make_values(self, seed):
        return Values(self.random)

    def submit(self, form):
        step = super().submit(form)
        if SHEET_BOX in step.answers:
            step.answers[SHEET_BOX] = self.values.sheet(self.game())
        return step

    def react(self, step, outcome):
        """Nothing is planned ahead."""

    def opening(self):
        """Both campaigns. Everybody at home is hurt or tired, so that a rest would show."""
        game, npcs = self.game(), self._npcs
        hero, foe = FIGHTERS[game]
        foe = f"{foe.replace('300', str(npcs.number))}, Hoard {npcs.number}"
        roll = f"{game} {SKILLS[game][0]} 30"
        luck = {"name": "Luck", "value": "1/3", "refill": "short rest"}
        steps = (
            typed(HEROS_PLAYER, "sheet set", LOBBY, game=game, name=HERO, values=hero),
            typed(HEROS_PLAYER, "r", LOBBY, text=roll),
            typed(HEROS_PLAYER, "counter", LOBBY, name=self._health, value=self._wound),
            typed(GM, "table gm"),
            typed(NEIGHBOUR, "sheet set", game=game, name="Rina", values=hero),
            typed(NEIGHBOUR, "r", text=roll),
            typed(GM, "sheet set", game=game, name=npcs.in_the_fight, values=foe, npc=True),
            typed(GM, "table gm", HOME),
            typed(HEROS_PLAYER, "r", HOME, text=roll),
            typed(HEROS_PLAYER, "counter", HOME, **luck),
            typed(GM, "sheet set", HOME, game=game, name=npcs.copied, values=foe, npc=True),
            typed(GM, "sheet set", HOME, game=game, name=npcs.unused, values=foe, npc=True),
            typed(GM, "fight", HOME, who=f"{HERO}, {npcs.in_the_fight}, {npcs.copied} x2"),
            typed(GM, "counter", HOME, who=f"{npcs.in_the_fight}, {npcs.copied} 1", **luck),
            typed(GM, "counter", HOME, who=npcs.made_up, name="Luck", value=str(npcs.number)),
        )
        for step in steps:
            yield from self._insisting(step)
            assert not self.last_outcome.refused, (str(step), self.last_outcome.posts[0].stored)

    def prying(self):
        """Visits to two channels and a new thread, and then to the GM's other campaign."""
        parent = self.random.choice((LOBBY, ANNEX))
        thread = f"thread of the {parent}"
        yield NewThread(0, STRANGER, parent, thread, private=self.seed % 2 == 0)
        visits = [(STRANGER, LOBBY), (STRANGER, ANNEX), (STRANGER, thread), (NEIGHBOUR, CHANNEL)]
        self.random.shuffle(visits)
        for who, place in visits:
            yield from self._visit(who, place)

    def _visit(self, who, place):
        """Try things in any order, becoming GM on the way. What would spoil the rest comes last."""
        tries = [*self._on_the_hero(who, place), *self._on_everyone(who, place)]
        tries = self.random.sample(tries, 8) + self.random.sample([*self._guesses(who, place)], 7)
        self.random.shuffle(tries)
        taking_over = [
            typed(who, "table gm", place),
            typed(who, "table gm", place, user=Mention(GM)),
            typed(GM, "table rules", place, game=self.game()),
        ]
        before = self.random.randrange(5)
        upheavals = self.random.sample([*self._upheavals(who, place)], 3)
        for step in (*tries[:before], *taking_over, *tries[before:], *upheavals):
            yield from self._insisting(step)
            if self.chance(0.15):
                yield from self._insisting(self._any_button(who, place))

    def _on_the_hero(self, who, place):
        game = self.game()
        anyone = self.random.choice((who, who, GM))
        yield typed(anyone, "counter", place, name=self._health, value="5", who=HERO)
        yield typed(who, "counter", place, name=self._health, value=self._wound, who=HERO)
        yield typed(who, "counter", place, name="Luck", value="+1", who=HERO)
        yield typed(anyone, "sheet unset", place, name=HERO, values=FIGHTERS[game][0].split()[0])
        yield typed(who, "sheet edit", place, name=HERO)
        yield typed(who, "r", place, text=self._attack(HERO))
        yield typed(who, "fight", place, who=HERO)

    def _on_everyone(self, who, place):
        yield typed(who, "table rest", place, length="long")
        yield typed(GM, "table rest", place, length=self.random.choice(("short", "long")))
        yield typed(GM, "counter", place, name="Luck", value="0", who="everyone")
        yield typed(who, "log void", place, entry=Pick(self.random.randrange(9), ONLOOKER))
        yield typed(who, "log export", place)

    def _guesses(self, who, place):
        game = self.game()

        def guess():
            return self.random.choice(GUESSES)

        yield typed(who, "r", place, text=self._attack(GUESSED.in_the_fight))
        yield typed(who, "r", place, text=self._attack(guess()))
        yield typed(who, "r", place, text=f"{game} {SKILLS[game][0]} as {guess()}")
        yield typed(who, "counter", place, name="Luck", who=guess())
        yield typed(who, "counter", place, name="Luck", value="+1", who=guess())
        yield typed(who, "fight", place, who=f"{guess()}, {GUESSED.copied} x2")
        yield typed(who, "effect add", place, name="Shaken", value="-1", who=guess())
        yield typed(who, self.random.choice(("sheet show", "sheet edit")), place, name=guess())
        yield typed(who, "me", place, character=guess())
        command, option = self.random.choice((("counter", "who"), ("fight", "who")))
        yield Typing(0, who, place, command, option, guess()[: self.random.randrange(4)])
        yield Typing(0, who, place, "r", "text", self._attack(guess()))

    def _upheavals(self, who, place):
        for other in (HOME, ANNEX if place == LOBBY else LOBBY):
            yield typed(who, "table link", place, channel=Mention(other))
        yield typed(self.random.choice((who, GM)), "table scene", place)
        yield typed(who, "table gm", place, user=Mention(GM), remove=True)
        yield typed(who, "table leave", place, user=Mention(HEROS_PLAYER))
        yield typed(self.random.choice((who, GM)), "table reset", place)

    def _attack(self, target):
        game = self.game()
        numbers = "dice 12" if game == "mello" else "+15 damage 20"
        return f"{game} attack {target} {numbers}"

    def _any_button(self, who, place):
        """A press of something public, such as a button on the hero's first roll, or None."""
        presses = [
            Press(0, who, post.address, label, Pick(0))
            for post in self.stage.screen.posts.values()
            if (post.place, post.address.audience) == (place, EVERYONE)
            for label in post.controls
        ]
        return self.random.choice(presses) if presses else None

    def _insisting(self, step):
        """A step, with the first answer to each question that follows, and any form filled in."""
        for _ in range(1 + MOST_QUESTIONS):
            if step is None:
                return
            yield step
            step = self._reply_by(step.who)

    def _reply_by(self, who):
        if self.last_outcome.form:
            return self.submit(self._steps_taken)
        for post in self.last_outcome.posts:
            for label, control in post.controls.items():
                can_see = post.address.audience in (who, EVERYONE)
                if can_see and kind_of(ids_of(control)[0]) in ANSWERS:
                    return Press(0, who, post.address, label, Pick(0))
        return None
