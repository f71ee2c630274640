"""Fights, in any game.

`tracker` has who is in one, `turns` has whose turn it is, and `board` shows both. `attacks` makes
an attack, and `blows` has all that follows from one. A game's own rules are its `Fighting`, and
health is in `bot.play.characters.health`.
"""
