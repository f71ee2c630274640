"""Rise's words in a line: the names of its DVs."""

from collections.abc import Mapping

from rules.lines.dialect import Dialect
from rules.rise.dv import NAMED_DVS
from rules.rise.request import RiseRequest
from rules.text import plain


class RiseDialect(Dialect):
    """Reads `climb hard`."""

    EXAMPLE = "climb 10 +2 rope for the sea wall"
    STAKES_WORDS = ("easy", "average", "hard", "impossible")
    CONTEST_COMMAND = "/rise opposed"

    def names_stakes(self, text: str) -> bool:
        """Know each DV by its whole name."""
        return plain(text).rstrip(",;") in [named.name.lower() for named in NAMED_DVS]

    def request(self, options: Mapping[str, str]) -> RiseRequest:
        """Return the request of `/rise check`."""
        return RiseRequest.typed(**options)
