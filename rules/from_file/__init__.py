"""Games that a TOML file describes. `docs/games.md` is the manual for writing one.

`reading` turns a file's text into a `GameFile`, and `game` makes a playable `Game` of that.
Nothing in a file is run.
"""
