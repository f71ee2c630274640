"""Free rolls such as `2d6+3`: read first, then rolled.

`reading` turns text into the `tree`, by way of `grammar` and `building`.
`rolling` rolls a tree, and `rendering` writes one out.
"""

from rules.reading.expression.reading import parse_expression
from rules.reading.expression.rolling import roll_expression
from rules.reading.expression.tree import Expression

__all__ = ["Expression", "parse_expression", "roll_expression"]
