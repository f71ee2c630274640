"""Who sits at the practice table, and what they might try."""

GM = "Gwen"

SHEETS = {
    "Ann": (
        (
            "rise",
            "Rina",
            "Climb +4, Awareness +2, Balance +5, Stealth +6, Swim +1, Str 1, Dex 3, Con 1",
        ),
        (
            "dino",
            "Red Meg",
            "Climb +8, Jump +7, Acrobatics +10, Notice +4, Bluff +6, Dex 3, Level 3",
        ),
        ("mello", "Wren", "Fight 3, Body 2, Wits 5, Spirit 3, Stealth 7, Perception 6"),
    ),
    "Bo": (
        (
            "rise",
            "Borin",
            "Climb +6, Awareness +1, Balance +1, Stealth +0, Swim +5, Str 4, Dex 0, Con 3",
        ),
        ("dino", "Kenji", "Climb +10, Jump +9, Stealth +11, Notice +6, Search +5, Dex 4, Level 4"),
        ("mello", "Bramble", "Fight 4, Body 5, Wits 2, Spirit 2, Athletics 7, Intimidation 6"),
    ),
    "Cy": (
        ("rise", "Sable", "Climb +2, Awareness +7, Balance +3, Stealth +3, Devices +6, Int 3"),
        (
            "dino",
            "Doc Fern",
            "Climb +3, Notice +9, Medicine +10, Diplomacy +8, Search +7, Wis 3, Level 5",
        ),
        ("mello", "Moth", "Fight 2, Body 3, Wits 3, Spirit 5, Persuasion 7, Nature 6"),
    ),
}
"""Each player's character in each game: the game, the name and the values."""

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
    "/prep": "lists a trap that is ready to spring",
    "/rise call skill: Climb dv: 10 who: everyone": "posts a call there",
}
"""The same, for the GM's DM."""

TRAP = {"skill": "Awareness", "dv": "8", "reveal": "One plank is sawn through.", "save": "the trap"}
"""The options of the hidden check that the GM has saved."""
