"""Patterns."""

from __future__ import annotations

import json
import operator
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from . import _native
from ._files import PathLike, write_whole
from ._results import Census, Identity, typed

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

MAX_ARRAY_CELLS = 2**31


class PatternWarning(UserWarning):
    """A sign that a pattern was misread."""


class Bounds(NamedTuple):
    """A rectangle of cells. x grows to the right, and y downwards."""

    x: int
    y: int
    width: int
    height: int


class Pattern:
    """Cells under a rule, at a generation. A pattern never changes: every operation gives a new one.

    `a | b` lays b over a, `a - b` takes away b's cells, `a & b` keeps those that b has too, and `a ^ b` those that only
    one has. Two patterns are equal if they have the same rule, and the same cells in the same places.
    """

    __slots__ = ("_inner",)

    def __init__(self, inner: _native.Pattern) -> None:
        """Not for users: `read`, `load`, `from_numpy` and `soup` make patterns."""
        if not isinstance(inner, _native.Pattern):
            raise TypeError("make a pattern with terra_life.read, load, from_numpy or soup")
        self._inner = inner

    @property
    def rule(self) -> str:
        """The rule in Golly's spelling, with its bounded grid if it has one."""
        return self._inner.rule()

    @property
    def name(self) -> str:
        """The name that its file gave it, or an empty text."""
        return self._inner.name()

    @property
    def generation(self) -> int:
        return self._inner.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0. Under LifeHistory, of the live ones."""
        return self._inner.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, unless there are none."""
        bounds = self._inner.bounds()
        return None if bounds is None else Bounds(*bounds)

    def cells(self) -> list[tuple[int, int, int]]:
        """`(x, y, state)` for each cell that is not in state 0, in reading order."""
        return self._inner.cells()

    def advance(self, generations: SupportsIndex = 1) -> Pattern:
        """The pattern so many generations later."""
        return Pattern(self._inner.advance(not_negative(generations, "generations")))

    def under(self, rule: str, *, rule_files: Iterable[PathLike] = ()) -> Pattern:
        """The same cells under another rule. Those outside a bounded grid are dropped."""
        return Pattern(self._inner.under(rule, _texts(rule_files)))

    def shift(self, dx: SupportsIndex, dy: SupportsIndex) -> Pattern:
        """Moved right and down."""
        return Pattern(self._inner.shift(operator.index(dx), operator.index(dy)))

    def turn(self, turns: int = 1) -> Pattern:
        """Turned clockwise about the cell (0, 0), by quarters, or under a hexagonal rule by sixths."""
        matrix, whole = ((1, -1, 1, 0), 6) if self._inner.is_hexagonal() else ((0, -1, 1, 0), 4)
        inner = self._inner
        for _ in range(turns % whole):
            inner = inner.transform(matrix)
        return Pattern(inner)

    def flip_x(self) -> Pattern:
        """With left and right swapped, about the cell (0, 0)."""
        return Pattern(self._inner.transform((-1, int(self._inner.is_hexagonal()), 0, 1)))

    def flip_y(self) -> Pattern:
        """With top and bottom swapped, about the cell (0, 0)."""
        return Pattern(self._inner.transform((1, -int(self._inner.is_hexagonal()), 0, -1)))

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """What is inside a rectangle."""
        return Pattern(self._inner.crop(x, y, not_negative(width, "width"), not_negative(height, "height")))

    def identify(self, generations: int = 4096) -> Identity:
        """Whether it repeats, settles, or is a gun, a puffer or a rake, within so many generations."""
        fields, sentence = self._inner.identify(not_negative(generations, "generations"))
        return Identity(**typed(json.loads(fields)), _sentence=sentence)

    def census(self, generations: int = 2**20) -> Census:
        """Runs it until it settles, for at most so many generations, and takes its ash apart."""
        fields, sentence, ash = self._inner.census(not_negative(generations, "generations"))
        objects = [(apgcode, Pattern(inner)) for apgcode, inner in ash]
        return Census(**typed(json.loads(fields)), ash=objects, _sentence=sentence)

    def rle(self) -> str:
        """Its RLE, with its position and generation."""
        return self._inner.write("pattern.rle").decode()

    def save(self, path: PathLike) -> None:
        """Writes `.rle`, `.cells` or `.mc`, each also with `.gz`, or `.png`, whole or not at all."""
        write_whole(path, self._inner.write(Path(path).name))

    def to_numpy(self, area: tuple[int, int, int, int] | None = None) -> npt.NDArray[np.uint8]:
        """The states as `array[y, x]`, within `(x, y, width, height)` or else within its bounds."""
        import numpy as np

        x, y, width, height = area or self.bounds or (0, 0, 0, 0)
        if not_negative(width, "width") * not_negative(height, "height") > MAX_ARRAY_CELLS:
            raise ValueError(f"{width} by {height} is over the limit of 2^31 cells; give an area")
        rows = self._inner.rows(x, y, width, height)
        return np.frombuffer(rows, dtype=np.uint8).reshape(height, width).copy()

    def __getitem__(self, place: tuple[int, int]) -> int:
        """`pattern[x, y]` is a cell's state."""
        x, y = place
        return self._inner.get(x, y)

    def __or__(self, other: Pattern) -> Pattern:
        return Pattern(self._inner.overlaid(self._operand(other)))

    def __sub__(self, other: Pattern) -> Pattern:
        return Pattern(self._inner.without(self._operand(other)))

    def __and__(self, other: Pattern) -> Pattern:
        return self - (self - other)

    def __xor__(self, other: Pattern) -> Pattern:
        return (self - other) | (other - self)

    def _operand(self, other: Pattern) -> _native.Pattern:
        if not isinstance(other, Pattern):
            raise TypeError(f"a pattern combines with a pattern, not with {type(other).__name__}")
        if other.rule != self.rule:
            raise ValueError(f"the rules differ, {self.rule} and {other.rule}; change one with under()")
        return other._inner

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._inner.equals(other._inner)

    def __hash__(self) -> int:
        return hash((self.population, self.bounds, tuple(self.cells()) if self.population < 1000 else None))

    def __bool__(self) -> bool:
        return self.bounds is not None

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        """For `pickle`, and so for `multiprocessing`."""
        return read, (self._inner.write("pattern.mc") + (self._inner.rule_file() or "").encode(),)

    def __repr__(self) -> str:
        return f"<Pattern {self.rule}, generation {self.generation}, population {self.population}>"

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        return self._inner.write("pattern.png")


def read(text: str | bytes, *, rule: str | None = None, rule_files: Iterable[PathLike] = ()) -> Pattern:
    """Reads RLE, plaintext, macrocell, an apgcode or any other format that Terra knows. `rule` replaces its own."""
    inner, doubts = _native.Pattern.read(text.encode() if isinstance(text, str) else text, rule, _texts(rule_files))
    for doubt in doubts:
        warnings.warn(doubt, PatternWarning, stacklevel=2)
    return Pattern(inner)


def load(path: PathLike, *, rule: str | None = None, rule_files: Iterable[PathLike] = ()) -> Pattern:
    """Reads a pattern's file, as `read` does its text."""
    return read(Path(path).read_bytes(), rule=rule, rule_files=rule_files)


def from_numpy(
    array: npt.ArrayLike, *, rule: str = "B3/S23", x: int = 0, y: int = 0, rule_files: Iterable[PathLike] = ()
) -> Pattern:
    """A pattern whose states are `array[y, x]`, with its top-left cell at `(x, y)`."""
    import numpy as np

    states = np.asarray(array)
    if states.ndim != 2:
        raise ValueError(f"the array needs 2 dimensions, and has {states.ndim}")
    with np.errstate(invalid="ignore"):
        narrow = states.astype(np.uint8)
    if not np.array_equal(narrow, states):
        raise ValueError("states are whole numbers from 0 to 255")
    return Pattern(_native.Pattern.from_rows(narrow.tobytes(), states.shape[1], (x, y), rule, _texts(rule_files)))


def not_negative(number: SupportsIndex, name: str) -> int:
    whole = operator.index(number)
    if whole < 0:
        raise ValueError(f"{name} cannot be negative")
    return whole


def _texts(paths: Iterable[PathLike]) -> list[bytes]:
    return [Path(path).read_bytes() for path in paths]
