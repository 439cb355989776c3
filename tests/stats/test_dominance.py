import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from rocwise.stats.auc import count_pairs
from rocwise.stats.dominance import dominance, gaps
from rocwise.stats.polyline import Polyline, of_curve, point_on
from support.curves import height_between, line_of, random_points, rates_of, signed_pieces
from support.studies import ranking_of

_chance = random.Random(5)
PAIRS = [(random_points(_chance), random_points(_chance)) for _ in range(600)]
MIRRORED = {"first": "second", "second": "first", "cross": "cross", "equal": "equal"}


def compared(first, second, dtype=object, times=1):
    return dominance(gaps(line_of(first, dtype, times), line_of(second, dtype, times)))


def test_the_random_pairs_hold_every_kind():
    found = [compared(*pair) for pair in PAIRS]
    assert min(Counter(each.verdict for each in found)[verdict] for verdict in MIRRORED) >= 10
    assert sum(bool(each.touches) for each in found) >= 10
    assert sum(bool(each.shared) and each.verdict != "equal" for each in found) >= 10


def test_everything_matches_a_slow_exact_comparison():
    for first, second in PAIRS:
        found, pieces = compared(first, second), signed_pieces(rates_of(first), rates_of(second))
        led = [piece for piece in pieces if piece[2]]
        verdicts = {(): "equal", (True,): "first", (False,): "second", (False, True): "cross"}
        assert found.verdict == verdicts[tuple(sorted({area > 0 for *_, area in led}))]
        assert found.crossings == [before[1] for before, after in pairwise(led) if before[2] * after[2] < 0]
        assert found.gained == pytest.approx(sum(area for *_, area in led if area > 0), abs=1e-14)
        assert found.lost == pytest.approx(-sum(area for *_, area in led if area < 0), abs=1e-14)
        assert sum(end - start for start, end in found.shared) == 1 - sum(end - start for start, end, _ in led)
        ahead = sum(end - start for start, end, area in led if area > 0)
        assert found.share_led(by_first=True) == pytest.approx(ahead)


def test_dominance_implies_the_order_of_the_areas_and_the_leads_add_up_to_their_difference():
    for first, second in PAIRS:
        found, difference = compared(first, second), line_of(first).area - line_of(second).area
        assert {"first": difference > 0, "second": difference < 0, "equal": difference == 0}.get(found.verdict, True)
        assert difference == sum(area for *_, area in signed_pieces(rates_of(first), rates_of(second)))
        assert found.gained - found.lost == pytest.approx(difference, abs=1e-14)


def test_swapping_the_curves_mirrors_the_verdict():
    for first, second in PAIRS:
        one, other = compared(first, second), compared(second, first)
        assert other.verdict == MIRRORED[one.verdict]
        assert (other.crossings, other.touches, other.shared) == (one.crossings, one.touches, one.shared)
        assert (other.gained, other.lost) == (one.lost, one.gained)


@pytest.mark.parametrize("times", [1, 90_000_000])  # the second is near the most participants that a study may hold
def test_counts_give_what_exact_fractions_give(times):
    for pair in PAIRS:
        exact, counted = compared(*pair), compared(*pair, np.int64, times)
        assert counted.by_first.tolist() == exact.by_first.tolist()
        assert counted.crossings == pytest.approx(exact.crossings)
        assert counted.touches == pytest.approx(exact.touches)
        assert counted.areas == pytest.approx(exact.areas)


def test_heights_are_read_between_points_and_at_both_ends_of_a_jump():
    for points, _ in PAIRS[:100]:
        line, rates = line_of(points), rates_of(points)
        for at in (Fraction(step, 7) for step in range(1, 7)):
            assert line.heights(at) == (height_between(rates, at),) * 2
            assert not line.has_point_at(at)
        for at in {x for x, _ in rates}:
            own = [y for x, y in rates if x == at]
            assert line.heights(at) == (min(own), max(own))
            assert line.has_point_at(at)
        assert sum(piece.area for piece in line.trapezoids(99)) == line.area


def test_leaving_out_the_points_inside_a_run_changes_nothing():
    chance = random.Random(6)
    for _ in range(100):
        cases, controls = ([chance.randrange(30) for _ in range(count)] for count in (9, 14))
        curve = ranking_of(cases, controls).curve
        line, pairs = of_curve(curve), count_pairs(curve)
        assert dominance(gaps(line, Polyline(curve.fp, curve.tp))).verdict == "equal"
        assert line.area == Fraction(2 * pairs.wins + pairs.ties, 2 * 9 * 14)
        points = [point_on(curve, *line.point(index)) for index in range(len(line.x))]
        assert (curve.fp[points].tolist(), curve.tp[points].tolist()) == (line.x.tolist(), line.y.tolist())


def test_counts_of_pairs_past_32_bits():
    # Everyone is shifted alike, so the second marker can be nowhere higher.
    scores = np.arange(60_000)
    better, worse = (of_curve(ranking_of(scores + shift, scores).curve) for shift in (20_000.5, 10_000.5))
    found = dominance(gaps(better, worse))
    assert found.verdict == "first"
    assert found.gained == pytest.approx(float(better.area - worse.area))
    assert float(better.area) == pytest.approx(1 - (2 / 3) ** 2 / 2, abs=1e-4)
