"""Answers. They have the fields of `terra life`'s JSON, as attributes and by key."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._pattern import Pattern

Behaviour = Literal["gun", "puffer", "rake", "settles"]


class Fields:
    def __getitem__(self, key: str) -> Any:  # noqa: ANN401
        if key.startswith("_") or key not in vars(self):
            raise KeyError(key)
        return vars(self)[key]


@dataclass(frozen=True)
class Count(Fields):
    """So many objects of one kind."""

    apgcode: str
    name: str | None
    count: int


@dataclass(frozen=True)
class Identity(Fields):
    """What a pattern is. Whatever does not apply is None, and `str` gives a sentence."""

    kind: Literal["empty", "still life", "oscillator", "spaceship", "unknown"]
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    name: str | None
    speed: str | None
    after: int
    behaviour: Behaviour | None
    emits: list[str] | None
    emit_period: int | None
    engine_speed: str | None
    growth: Literal["linear", "quadratic"] | None
    heat: float | None
    volatility: float | None
    mod: int | None
    lifespan: int | None
    min_rule: str | None
    max_rule: str | None
    objects: list[Count] | None
    _sentence: str = field(repr=False)

    def __str__(self) -> str:
        return self._sentence


@dataclass(frozen=True)
class Census(Fields):
    """What a pattern leaves: `objects` counts each kind, and `ash` has each object's apgcode and cells."""

    settled: bool
    lifespan: int | None
    objects: list[Count]
    behaviour: Behaviour | None
    ash: list[tuple[str, Pattern]] = field(repr=False)
    _sentence: str = field(repr=False)

    @property
    def counts(self) -> dict[str, int]:
        """The number of objects for each apgcode, the commonest first."""
        return {each.apgcode: each.count for each in self.objects}

    def __str__(self) -> str:
        return self._sentence


def typed(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has a lifespan as a string, and a count as an object."""
    lifespan, objects = fields["lifespan"], fields["objects"]
    return fields | {
        "lifespan": None if lifespan is None else int(lifespan),
        "objects": None if objects is None else [Count(**each) for each in objects],
    }
