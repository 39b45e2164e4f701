"""The penguins as a map of points and regions, for the figure that poses them four ways."""

from collections.abc import Callable
from functools import cache

import numpy as np

from heldout import data
from heldout.chart import Dots, Role
from heldout.figures._penguins import BILL, MASS, SPECIES, bill_and_mass
from heldout.learn.checks import Floats, Rows


@cache
def measurements() -> Floats:
    return np.column_stack([data.penguins()["bill_length_mm"], data.penguins()["body_mass_g"]])


def regions(score: Callable[[Floats], Floats]) -> list[Floats]:
    """For each column of scores, the corners of the part of the map where it is the highest.

    The borders must be straight: each region is the map, cut down once by every rival. The lead
    of one score over another then changes evenly, so scoring the map's own corners is enough.
    """
    left, right, bottom, top = BILL.low, BILL.high, MASS.low, MASS.high
    whole = np.array([(left, bottom), (left, top), (right, top), (right, bottom)])
    scored = np.hstack([whole, score(whole)]).tolist()  # a bill, a mass, and then the scores
    columns, found = range(2, len(scored[0])), []
    for own in columns:
        corners = scored
        for rival in columns:
            corners = _cut(corners, [corner[own] - corner[rival] for corner in corners])
        found.append(np.array([corner[:2] for corner in (*corners, corners[0])]))
    return found


def _cut(corners: list[list[float]], leads: list[float]) -> list[list[float]]:
    """The part of a polygon where a lead, which changes evenly along each side, is not negative."""
    kept = []
    for i, lead in enumerate(leads):
        if (before := leads[i - 1]) * lead < 0:
            share, ends = lead / (lead - before), zip(corners[i], corners[i - 1], strict=True)
            kept.append([here + (there - here) * share for here, there in ends])
        if lead >= 0:
            kept.append(corners[i])
    return kept


@cache
def unnamed(key: str, role: Role = "muted") -> Dots:
    """Every penguin, with no hint of its species."""
    bill, mass = measurements().T
    return Dots(
        bill,
        mass,
        size=2.6,
        role=role,
        key=key,
        tip=lambda i: f"A penguin\n{bill[i]:g} mm, {mass[i]:,.0f} g",
    )


def named(species: str, rows: Rows, size: float) -> Dots:
    """Some penguins of one species, in its colour and shape."""
    (bill, mass), (role, shape) = measurements()[rows].T, SPECIES[species]
    return Dots(
        bill, mass, shape, size, role=role, key=species, tip=lambda i: bill_and_mass(rows[i])
    )
