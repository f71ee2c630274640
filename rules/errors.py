"""The one error that players are meant to read."""


class Refusal(Exception):
    """A request that cannot be carried out: why not, and something that would work.

    Both are plain text, so they may quote what a user typed. This is not a `ValueError`,
    which lets it pass through pydantic's validators unwrapped.
    """

    def __init__(self, reason: str, example: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.example = example
