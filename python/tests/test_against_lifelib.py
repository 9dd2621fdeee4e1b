"""Soups and apgcodes beside python-lifelib's. It compiles its rules first, which takes a minute and needs g++."""

from typing import Any

import pytest

import terra_life

lifelib = pytest.importorskip("lifelib")

# Terra's spelling of each rule, and lifelib's.
TWO_STATES = {"B3/S23": "b3s23", "B3/S2-i34q": "b3s2-i34q", "B2/S34H": "b2s34h"}
GENERATIONS = {"12/34/3": "g3b34s12", "23/36/6": "g6b36s23"}
HEXAGONAL_ONLY = ("C3_1", "C6", "D2_xo", "D6_1", "D6_1o", "D12")


@pytest.fixture(scope="module")
def session() -> Any:
    return lifelib.load_rules(*TWO_STATES.values(), *GENERATIONS.values())


def from_corner(cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return sorted((x - left, y - top) for x, y in cells)


@pytest.mark.parametrize("symmetry", terra_life.SYMMETRIES)
def test_soups_are_the_same(session: Any, symmetry: str) -> None:
    tree = session.lifetree(n_layers=1)
    rule = "b2s34h" if symmetry in HEXAGONAL_ONLY else "b3s23"
    for root in ("terra_shared_", "l_old", "k_é"):
        for index in (0, 1, 9, 10, 19_999, 2**40):
            theirs = tree.hashsoup(rule, symmetry, f"{root}{index}").coords().tolist()
            ours = terra_life.soup(index, root=root, symmetry=symmetry).cells()
            assert from_corner([(x, y) for x, y, _ in ours]) == from_corner(theirs), f"{root}{index}"


def check_codes(tree: Any, rule: str, their_rule: str, symmetry: str, soups: int) -> int:
    """Has lifelib name one object of each kind in a search, from its cells. Returns how many kinds there were."""
    haul = terra_life.search(soups, rule=rule, symmetry=symmetry)
    codes = [code for code in haul.census if code.startswith("x")]
    for code in codes:
        cells = dict(haul.soup(haul.samples[code][0]).census().ash)[code]
        body = "".join(line for line in cells.rle().splitlines() if not line.startswith(("#", "x =")))
        theirs = tree.pattern(f"x = 0, y = 0, rule = {their_rule}\n{body}")
        assert theirs.apgcode == code == cells.identify().apgcode
    return len(codes)


@pytest.mark.parametrize("symmetry", terra_life.SYMMETRIES)
def test_apgcodes_are_the_same_in_every_symmetry(session: Any, symmetry: str) -> None:
    rule = "B2/S34H" if symmetry in HEXAGONAL_ONLY else "B3/S23"
    assert check_codes(session.lifetree(n_layers=1), rule, TWO_STATES[rule], symmetry, 300) >= 5


@pytest.mark.parametrize(("rule", "their_rule"), (TWO_STATES | GENERATIONS).items())
def test_apgcodes_are_the_same_in_other_rules(session: Any, rule: str, their_rule: str) -> None:
    tree = session.lifetree(n_layers=4 if rule in GENERATIONS else 1)
    assert check_codes(tree, rule, their_rule, "C2_1", 200) >= 5
