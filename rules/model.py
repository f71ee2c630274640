"""The base of every request, result and stored document."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        cache_strings="keys",  # caching values would slowly fill memory with ids
    )

    @classmethod
    def typed(cls, **options: object) -> Self:
        """Parse what a user typed. Options that they left out keep their defaults."""
        return cls.model_validate({k: v for k, v in options.items() if v is not None})

    def but(self, **changes: object) -> Self:
        """A copy with some already parsed values changed."""
        return self.model_copy(update=changes)

    def retyped(self, **options: object) -> Self:
        """A copy with some values parsed from what a user typed."""
        return self.typed(**dict(self) | {k: v for k, v in options.items() if v is not None})
