"""Conway's Life and its relatives: run, identify, census and search.

>>> import terra_life
>>> terra_life.read("b2o$2o$bo!").advance(1103).population
116
"""

from ._pattern import Bounds, Pattern, PatternWarning, from_numpy, load, read
from ._results import Census, Count, Identity
from ._search import SYMMETRIES, Haul, search, soup

__all__ = [
    "SYMMETRIES",
    "Bounds",
    "Census",
    "Count",
    "Haul",
    "Identity",
    "Pattern",
    "PatternWarning",
    "from_numpy",
    "load",
    "read",
    "search",
    "soup",
]
