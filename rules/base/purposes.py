"""Telling when two purposes are the same: `cliff`, `The cliff!` and `a cliff` are one."""

from rules.text import key, plain

ARTICLES = ("the", "a", "an")


def same_purpose(one: str | None, other: str | None) -> bool:
    """Say whether two purposes differ only in case, spacing, punctuation or a leading article."""
    one, other = one or "", other or ""
    return key(one) == key(other) or _bare_key(one) == _bare_key(other)


def purpose_keys(purpose: str) -> list[str]:
    """Return each key that something with this purpose may be stored under, its own first.

    A stored key keeps any article, since how keys are made never changes.
    """
    bare = _bare_key(purpose)
    with_articles = [f"{article}{bare}" for article in ARTICLES] if bare else []
    return list(dict.fromkeys([key(purpose), bare, *with_articles]))


def _bare_key(purpose: str) -> str:
    first, _, rest = plain(purpose).partition(" ")
    return key(rest if rest and key(first) in ARTICLES else purpose)
