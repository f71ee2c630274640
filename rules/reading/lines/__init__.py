"""A whole roll in one line, such as `stealth 12 -5 moving for the gate` or `2d6+3 fire`.

`checks` and `dice` each read the rules that they know, and a game adds its own with a `Dialect`.
Both pass whatever is left to `leftovers`, which takes it as the purpose, asks, or refuses. It goes
by the `vocabulary` of words that mean something.
"""
