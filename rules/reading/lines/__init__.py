"""A whole roll in one line, such as `stealth 12 -5 moving for the gate` or `2d6+3 fire`.

`clauses` is the grammar, as a table. `matching` finds the clauses that start at a word, and
`reader` decides which of them count and what is not understood. `corrections` proposes what such
words may have meant.
"""
