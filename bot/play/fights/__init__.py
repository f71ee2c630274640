"""Fights, in any game.

`tracker` has who is in one, `places` has their order, `turns` has whose turn it is, and `board`
shows all that. `bot.play.table.rounds` passes the turn, and `ending` ends the fight.

`attacks` and `direct_harm` start a blow, at those whom `targets` finds. `blows` has the target's
defence, `harms` has what the blow does, and `blow_cards` shows it. `rejudging` judges a roll again
when a wound before it is taken back.

A game's own rules are its `Fighting`, and health is in `bot.play.characters.health`.
"""
