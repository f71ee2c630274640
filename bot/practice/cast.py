"""Who sits at the practice table, and what they might try."""

GM = "Gwen"

SHEETS = {
    "Ann": (
        (
            "rise",
            "Rina",
            "Climb +4, Awareness +2, Balance +5, Stealth +6, Swim +1, Str 1, Dex 3, Con 1, "
            "Accuracy 3, Armor 7, HP 12, DR 3",
        ),
        (
            "dino",
            "Red Meg",
            "Climb +8, Jump +7, Acrobatics +10, Notice +4, Bluff +6, Dex 3, Level 3, "
            "Attack +6, Defense 16/17, Toughness +2",
        ),
        ("mello", "Wren", "Fight 3, Body 2, Wits 5, Spirit 3, Stealth 7, Perception 6, Health 5"),
    ),
    "Bo": (
        (
            "rise",
            "Borin",
            "Climb +6, Awareness +1, Balance +1, Stealth +0, Swim +5, Str 4, Dex 0, Con 3, "
            "Accuracy 1, Armor 8, HP 16, DR 6",
        ),
        (
            "dino",
            "Kenji",
            "Climb +10, Jump +9, Stealth +11, Notice +6, Search +5, Dex 4, Level 4, "
            "Attack +8, Defense 18, Toughness +1",
        ),
        (
            "mello",
            "Bramble",
            "Fight 4, Body 5, Wits 2, Spirit 2, Athletics 7, Intimidation 6, Health 7",
        ),
    ),
    "Cy": (
        (
            "rise",
            "Sable",
            "Climb +2, Awareness +7, Balance +3, Stealth +3, Devices +6, Int 3, "
            "Accuracy 2, Armor 5, HP 10, DR 2",
        ),
        (
            "dino",
            "Doc Fern",
            "Climb +3, Notice +9, Medicine +10, Diplomacy +8, Search +7, Wis 3, Level 5, "
            "Attack +4, Defense 14, Toughness +2",
        ),
        ("mello", "Moth", "Fight 2, Body 3, Wits 3, Spirit 5, Persuasion 7, Nature 6, Health 4"),
    ),
}
"""Each player's character in each game: the game, the name and the values."""

FOES = (
    ("rise", "goblin", "Accuracy 2, Armor 6, Fortitude 4, Reflex 7, Mental 3, HP 8, DR 2"),
    ("dino", "ninja", "Attack +5, Defense 14, Toughness +1, Dex 3, minion"),
    ("mello", "bandit", "Fight 3, Health 3"),
)
"""The same, for the GM's NPCs."""

WEAPONS = {
    "Rina": {"sword": "attack damage 1d6+2", "bow": "attack -1 damage 1d8"},
    "Borin": {"axe": "attack damage 1d10+2"},
    "Sable": {"firebolt": "attack reflex damage 1d8"},
    "goblin": {"spear": "attack damage 1d6+1"},
    "Red Meg": {"cutlass": "attack damage +4", "pistol": "attack ranged damage +4"},
    "Kenji": {"katana": "attack damage +5", "fist": "attack nonlethal damage +2"},
    "Doc Fern": {"musket": "attack ranged damage +5"},
    "ninja": {"blade": "attack damage +3"},
    "Wren": {"sling": "attack ranged +1"},
    "Moth": {"hex": "attack spirit"},
}
"""Each character's saved attacks."""

COUNTERS = {"rise": ("Fatigue", "0"), "mello": ("Magic", "3")}
"""What each character of a game starts with. In Dino-Pirates, their level gives them Conviction."""

TO_TRY = {
    "/r climb 10": "rolls Climb against 10",
    "/me": "shows your character",
    "/help": "explains the rest",
}
"""The commands that a newcomer is offered, in order, and what each does."""

TO_TRY_AS_GM = {
    "/table use table: table": "runs the table from this DM",
    "/prep": "lists your saved checks, including a sample trap",
    "/fight who: everyone, goblin x2": "starts a fight there",
    "/call check: climb 10 who: everyone": "asks the players for a roll in the table's channel",
}
"""The same, for the GM's DM."""

TRAP = {"skill": "Awareness", "dv": "8", "reveal": "One plank is sawn through.", "save": "the trap"}
"""The options of the hidden check that the GM has saved."""
