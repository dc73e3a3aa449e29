"""What the benchmark prints."""

import attrs


@attrs.frozen
class Figure:
    """Less is better."""

    name: str
    value: float
    goal: float | None = None

    @property
    def cells(self):
        if self.goal is None:
            return self.name, float(self.value), "", ""
        return self.name, float(self.value), f"{self.goal:,g}", "met" if self.value <= self.goal else "MISSED"


def row(*cells):
    shown = (f"{cell:,.{2 if cell < 10 else 1}f}" if isinstance(cell, float) else cell for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
