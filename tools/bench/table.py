"""A benchmark's results, and how they print."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement, and perhaps a peer's time for the same work."""

    work: str
    ours: float
    unit: str = "s"
    peer: float | None = None
    peer_name: str = ""

    def cells(self) -> list[str]:
        if self.peer is None:
            return [self.work, self._amount(self.ours), "", ""]
        peer = f"{self._amount(self.peer)} ({self.peer_name})"
        return [self.work, self._amount(self.ours), peer, f"{self.peer / self.ours:.3g}"]

    def _amount(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


def markdown(rows: Iterable[Row]) -> Iterator[str]:
    """A line at a time, so that each figure shows as soon as it is measured."""
    yield "| Work | rocwise | Peer | Times as fast |"
    yield "| --- | --- | --- | --- |"
    for row in rows:
        yield f"| {' | '.join(row.cells())} |"
