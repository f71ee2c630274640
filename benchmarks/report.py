"""Printing each figure beside its target."""


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def at_least(self, name: str, value: float, target: float, detail: str = "") -> None:
        self._line(value >= target, name, value, f"at least {target:g}", detail)

    def at_most(self, name: str, value: float, target: float, detail: str = "") -> None:
        self._line(value <= target, name, value, f"at most {target:g}", detail)

    def figure(self, name: str, detail: str) -> None:
        """Print something that has no target."""
        print(f"       {name}: {detail}", flush=True)

    def _line(self, met: bool, name: str, value: float, target: str, detail: str) -> None:
        self.missed += not met
        print(
            f"{'met   ' if met else 'MISSED'} {name}: {value:.2f} ({target}) {detail}", flush=True
        )
