"""A whole check in one line, such as `stealth 12 -5 moving for the gate`.

`words` splits the line, `skill_first` finds the skill that starts it, and `reading` places the
rest, refusing what `slips` takes for a mistyped rule. A game adds its own words with a `Dialect`.
"""
