"""Catagolue's soups, and the search of them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path

from . import _native
from ._files import PathLike, write_whole
from ._pattern import Pattern, not_negative
from ._results import Count, Fields

SYMMETRIES: tuple[str, ...] = tuple(_native.symmetries())


@dataclass(frozen=True)
class Haul(Fields):
    """What a search has found. `a + b` adds the hauls of different soups of one rule, root and symmetry."""

    rule: str
    root: str
    symmetry: str
    soups: int
    objects: int
    census: dict[str, int] = field(repr=False)
    samples: dict[str, list[int]] = field(repr=False)
    unsettled: list[int] = field(repr=False)
    unsettled_count: int
    _inner: _native.Haul = field(repr=False, compare=False)

    @staticmethod
    def load(path: PathLike) -> Haul:
        """Reads a file from `save` or from `terra life search --haul`."""
        return _read(Path(path).read_bytes())

    def save(self, path: PathLike) -> None:
        write_whole(path, f"{self._inner.write()}\n".encode())

    def counts(self) -> list[Count]:
        """The census with common names, the commonest first."""
        return [Count(**each) for each in json.loads(self._inner.counts())]

    def soup(self, index: int) -> Pattern:
        """The soup with this number, such as one of `samples`."""
        return soup(index, root=self.root, rule=self.rule, symmetry=self.symmetry)

    def __add__(self, other: Haul) -> Haul:
        return _haul(self._inner.merged(other._inner))

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return _read, (self._inner.write().encode(),)


def _haul(inner: _native.Haul) -> Haul:
    return Haul(**json.loads(inner.summary()), _inner=inner)


def _read(contents: bytes) -> Haul:
    return _haul(_native.Haul.read(contents))


def soup(index: int, *, root: str = "terra", rule: str = "B3/S23", symmetry: str = "C1") -> Pattern:
    """The soup with this number in a search."""
    return Pattern(_native.soup(rule, root, symmetry, not_negative(index, "index")))


def search(
    soups: int,
    *,
    root: str = "terra",
    rule: str = "B3/S23",
    symmetry: str = "C1",
    first: int = 0,
    threads: int = 0,
    haul: PathLike | None = None,
    even_if_explosive: bool = False,
) -> Haul:
    """Counts what so many soups leave, on `threads` or on every core.

    With `haul`, it goes on from that file if it is there, and writes it at the end, also when it is interrupted.
    """
    numbers = (not_negative(first, "first"), first + not_negative(soups, "soups"))
    kept = Path(haul).read_bytes() if haul is not None and Path(haul).exists() else b""
    earlier = _native.Haul.read(kept) if kept else None
    work = _native.Search(rule, root, symmetry, numbers, earlier)
    if not even_if_explosive:
        work.probe()
    if haul is not None:
        # A place that cannot be written shows before the work.
        _haul(work.haul()).save(haul)
    try:
        work.run(not_negative(threads, "threads"))
    finally:
        found = _haul(work.haul())
        if haul is not None:
            found.save(haul)
    return found
