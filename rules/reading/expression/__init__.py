"""Free rolls such as `2d6+3`: `notation` reads one, and `rolling` rolls it."""
