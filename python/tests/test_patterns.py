import pickle
from pathlib import Path

import numpy as np
import pytest

import terra_life
from terra_life import read

GLIDER = "bo$2bo$3o!"
RIPEN = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n"


def test_advancing_gives_a_new_pattern() -> None:
    start = read("b2o$2o$bo!")
    end = start.advance(1103)
    assert (start.generation, start.population) == (0, 5)
    assert (end.generation, end.population, end.bounds) == (1103, 116, (-240, -258, 501, 525))
    assert read(end.rle()) == end
    assert read(GLIDER).advance(2**102) == read(GLIDER).shift(2**100, 2**100)


def test_a_step_equals_numpy_s() -> None:
    cells = np.pad(np.random.default_rng(1).integers(0, 2, (20, 30)), 2)
    around = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)) - cells
    expected = (around == 3) | (cells == 1) & (around == 2)
    stepped = terra_life.from_numpy(cells, x=-7, y=5).advance()
    assert np.array_equal(stepped.to_numpy((-7, 5, 34, 24)), expected)


def test_arrays_keep_every_state_and_their_orientation() -> None:
    states = np.array([[1, 0, 3], [0, 2, 0]])
    pattern = terra_life.from_numpy(states, rule="Star Wars")
    assert (pattern.rule, pattern[2, 0], pattern.cells()) == ("345/2/4", 3, [(0, 0, 1), (2, 0, 3), (1, 1, 2)])
    assert np.array_equal(pattern.turn().to_numpy(), np.rot90(states, -1))
    assert np.array_equal(pattern.flip_x().to_numpy(), np.fliplr(states))
    assert np.array_equal(pattern.flip_y().to_numpy(), np.flipud(states))
    assert terra_life.from_numpy(states.T, rule="Star Wars").to_numpy().tolist() == states.T.tolist()
    assert (pattern - pattern).to_numpy().shape == (0, 0)


def test_turns_and_flips_of_hexagons_commute_with_time() -> None:
    soup = terra_life.soup(0, rule="B2/S34H")
    assert soup.turn().advance(9) == soup.advance(9).turn()
    assert soup.flip_x().advance(9) == soup.advance(9).flip_x()
    assert soup.flip_y().advance(9) == soup.advance(9).flip_y()


def test_patterns_combine_as_sets_do() -> None:
    a, b = terra_life.soup(1), terra_life.soup(2).shift(5, -3)
    one, other = set(a.cells()), set(b.cells())
    combined = [set(pattern.cells()) for pattern in (a | b, a & b, a ^ b, a - b)]
    assert combined == [one | other, one & other, one ^ other, one - other]
    assert set(a.crop(0, 0, 4, 3).cells()) == {(x, y, 1) for x, y, _ in one if 0 <= x < 4 and 0 <= y < 3}
    assert len({a, b, a.turn(4)}) == 2


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz"])
def test_a_saved_pattern_loads(tmp_path: Path, name: str) -> None:
    pattern = read(f"#N Glider\n{GLIDER}").advance(9)
    pattern.save(tmp_path / name)
    loaded = terra_life.load(tmp_path / name)
    assert (loaded, loaded.generation, loaded.name) == (pattern, 9, "Glider")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_rule_file_travels_with_a_pickled_pattern(tmp_path: Path) -> None:
    (tmp_path / "any.rule").write_text(RIPEN)
    seed = read("x = 1, y = 1, rule = Ripen\nA!", rule_files=[tmp_path / "any.rule"])
    assert pickle.loads(pickle.dumps(seed)).advance().cells() == [(0, 0, 2)]


def test_a_notebook_gets_a_picture() -> None:
    assert read(GLIDER)._repr_png_().startswith(b"\x89PNG")


def test_bad_input_names_its_cause() -> None:
    with pytest.raises(ValueError, match="not the start of a Life pattern"):
        read("Buy milk.")
    with pytest.raises(ValueError, match="B9"):
        read(GLIDER, rule="B9/S23")
    with pytest.raises(ValueError, match="cannot be negative"):
        read(GLIDER).advance(-1)
    with pytest.raises(ValueError, match="has no state 2"):
        terra_life.from_numpy([[2]])
    with pytest.raises(ValueError, match="whole numbers"):
        terra_life.from_numpy([[0.5, 257]])
    with pytest.raises(ValueError, match="rules differ"):
        read(GLIDER) | read(GLIDER, rule="HighLife")
    with pytest.raises(ValueError, match="over the limit"):
        (read(GLIDER) | read(GLIDER).shift(10**6, 10**6)).to_numpy()
    with pytest.warns(terra_life.PatternWarning, match="cut short"):
        read("x = 3, y = 3\nbo$2bo")
