import functools
import operator
import pickle
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pytest

import terra_life
from terra_life import Haul, read, search

GOSPER_GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"


def test_identify_tells_a_ship_and_a_gun() -> None:
    glider = read("xq4_153").identify()
    assert (glider.kind, glider.name, glider.heat, glider["mod"]) == ("spaceship", "glider", 4, 2)
    gun = read(GOSPER_GUN).identify()
    assert (gun.behaviour, gun.emit_period, gun.emits) == ("gun", 30, ["xq4_153"])
    assert str(gun).startswith("gun of period 30")


def test_a_census_s_objects_are_the_ash() -> None:
    start = read("b2o$2o$bo!")
    census = start.census()
    assert (census.settled, census.lifespan, census.objects[0]) == (True, 1103, terra_life.Count("xs4_33", "block", 8))
    assert census.counts["xq4_153"] == 6
    together = functools.reduce(operator.or_, (cells for _, cells in census.ash))
    assert together == start.advance(together.generation)


def test_searches_add_up_and_their_samples_hold_the_objects(tmp_path: Path) -> None:
    whole = search(200, symmetry="C2_4")
    assert search(120, symmetry="C2_4", threads=1) + search(80, first=120, symmetry="C2_4") == whole
    search(50, symmetry="C2_4", haul=tmp_path / "haul.json")
    assert search(200, symmetry="C2_4", haul=tmp_path / "haul.json") == whole == Haul.load(tmp_path / "haul.json")
    assert pickle.loads(pickle.dumps(whole)) == whole
    rarest = whole.counts()[-1].apgcode
    assert rarest in whole.soup(whole.samples[rarest][0]).census().counts
    with pytest.raises(ValueError, match="both have soup 0"):
        whole + whole
    with pytest.raises(ValueError, match="another search"):
        search(1, haul=tmp_path / "haul.json")


def test_an_explosive_rule_is_an_error() -> None:
    with pytest.raises(ValueError, match="explosive"):
        search(1000, rule="Seeds")


def interrupt(endless: Callable[[], object]) -> None:
    """The signal comes from another Python thread, which can only run if the work has let go of the lock."""

    def press_ctrl_c() -> None:
        time.sleep(0.5)
        signal.raise_signal(signal.SIGINT)

    # A shell that starts a job in the background has it ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_long_work_lets_other_threads_run_and_can_be_interrupted() -> None:
    chaos = terra_life.soup(0).under("B2/S:T500,500")
    interrupt(lambda: chaos.advance(10**15))
    interrupt(lambda: chaos.identify(10**15))


def test_an_interrupted_search_keeps_its_haul(tmp_path: Path) -> None:
    interrupt(lambda: search(10**12, haul=tmp_path / "haul.json", even_if_explosive=True))
    assert 0 < Haul.load(tmp_path / "haul.json").soups < 10**12
