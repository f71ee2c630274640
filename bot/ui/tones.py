"""The icon and the colour of each tone of verdict."""

from bot.ui.message import NEUTRAL
from rules.base.result import Tone, Verdict

_ICONS = {
    Tone.TRIUMPH: "🌟",
    Tone.GOOD: "✅",
    Tone.MIXED: "🔶",
    Tone.BAD: "❌",
    Tone.DISASTER: "💀",
}
_COLOURS = {
    Tone.TRIUMPH: 0xF1C40F,
    Tone.GOOD: 0x2ECC71,
    Tone.MIXED: 0xE67E22,
    Tone.BAD: 0xE74C3C,
    Tone.DISASTER: 0x992D22,
}


def icon_of(verdict: Verdict | None) -> str:
    """Return a verdict's icon, or a die for a roll that has none."""
    return _ICONS[verdict.tone] if verdict else "🎲"


def colour_of(verdict: Verdict | None) -> int:
    """Return the colour of an embed that shows a verdict."""
    return _COLOURS[verdict.tone] if verdict else NEUTRAL
