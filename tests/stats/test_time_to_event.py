"""Against slow, plain versions of each definition, on seeded samples with ties and competing events."""

import numpy as np
import pytest

from rocwise.stats.concordance import concordance
from rocwise.stats.curve import Sample, rank
from rocwise.stats.follow_up import follow_up_of, in_time_order
from rocwise.stats.incidence import incidence, log_rank, risk_by
from rocwise.stats.time_dependent import Horizon

seeded = pytest.mark.parametrize("seed", range(6))
HORIZON = 5.0


def drawn(seed, size=60):
    """Time, status (0 censored, 1 event, 2 competing) and marker. Odd seeds have no ties."""
    random = np.random.RandomState(seed)
    marker = random.normal(size=size)
    time = random.exponential(6 * np.exp(-0.6 * marker))
    status = random.choice(3, size, p=(0.3, 0.55, 0.15))
    return (time, status, marker) if seed % 2 else (np.ceil(time), status, marker.round())


def prepared(time, status, marker, weights=None, clusters=None):
    sample = Sample(status == 1, weights, clusters)
    follow_up = follow_up_of(time, status == 2, sample, np.argsort(time))
    return follow_up, in_time_order(rank(marker, sample), follow_up)


def estimates(follow_up, ranked):
    horizon = Horizon(follow_up, HORIZON)
    rates = horizon.rates(ranked.levels < ranked.count // 2)
    return [horizon.auc(ranked), concordance(follow_up, ranked), risk_by(follow_up, HORIZON), *rates]


def plain_auc(time, status, marker, mass):
    def uncensored(times):
        exposed = [mass[(time > u) | ((time == u) & (status == 0))].sum() for u in times]
        return np.prod([1 - mass[(time == u) & (status == 0)].sum() / y for u, y in zip(times, exposed, strict=True)])

    drops = np.unique(time[status == 0])
    seen = np.array([uncensored(drops[drops < t] if t <= HORIZON else drops[drops <= HORIZON]) for t in time])
    is_case = (time <= HORIZON) & (status == 1)
    cases, controls = mass * is_case / seen, mass * ((time > HORIZON) | (status == 2)) / seen
    ordered = (np.sign(marker[:, None] - marker) + 1) / 2
    return cases @ ordered @ controls / (cases.sum() * controls.sum())


def plain_concordance(time, status, marker, mass):
    is_event = status == 1
    pairs = is_event[:, None] & ((time[:, None] < time) | ((time[:, None] == time) & ~is_event))
    return mass @ (pairs * (np.sign(marker[:, None] - marker) + 1) / 2) @ mass / (mass @ pairs @ mass)


def plain_risk(time, status, marker, mass):
    free, risk = 1.0, 0.0
    for u in np.unique(time[time <= HORIZON]):
        at_risk = mass[time >= u].sum()
        risk += free * mass[(time == u) & (status == 1)].sum() / at_risk
        free *= 1 - mass[(time == u) & (status > 0)].sum() / at_risk
    return risk


def jackknife_se(plain, data):
    """From the derivative of the estimate in each row's mass."""
    size, step = len(data[0]), 1e-6
    slopes = [(plain(*data, 1 + step * row) - plain(*data, 1 - step * row)) / (2 * step) for row in np.eye(size)]
    return np.linalg.norm(slopes)


@seeded
def test_estimates_follow_their_definitions(seed):
    data = drawn(seed)
    expected = [plain(*data, np.ones(60)) for plain in (plain_auc, plain_concordance, plain_risk)]
    assert [each.value for each in estimates(*prepared(*data))[:3]] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("seed", [0, 1])
def test_standard_errors_are_the_infinitesimal_jackknife(seed):
    data = drawn(seed, 30)
    auc, harrell, risk, *_ = estimates(*prepared(*data))
    assert harrell.se == pytest.approx(jackknife_se(plain_concordance, data), rel=1e-6)
    assert risk.se == pytest.approx(jackknife_se(plain_risk, data), rel=1e-6)
    # The published influence function is the large-sample limit of that derivative.
    assert auc.se == pytest.approx(jackknife_se(plain_auc, data) * (30 / 29) ** 0.5, rel=0.02)


@seeded
def test_frequency_weights_stand_for_repeated_rows(seed):
    data, weights = drawn(seed), np.random.RandomState(seed).randint(1, 5, 60).astype(np.int64)
    repeated = estimates(*prepared(*(np.repeat(each, weights.astype(np.intp)) for each in data)))
    for weighted, expected in zip(estimates(*prepared(*data, weights)), repeated, strict=True):
        assert (weighted.value, weighted.se) == pytest.approx((expected.value, expected.se), rel=1e-10)


@seeded
def test_a_subject_entered_twice_adds_no_precision(seed):
    data = drawn(seed)
    doubled = estimates(*prepared(*(np.tile(each, 2) for each in data), clusters=np.tile(np.arange(60), 2)))
    for twice, once in zip(doubled, estimates(*prepared(*data)), strict=True):
        assert (twice.value, twice.se) == pytest.approx((once.value, once.se), rel=1e-10)


def test_counts_of_pairs_past_32_bits():
    data = drawn(0)
    heavy = concordance(*prepared(*data, np.full(60, 16_000_000, dtype=np.int64)))
    assert heavy.value == pytest.approx(plain_concordance(*data, np.ones(60)), rel=1e-12)


# Freireich et al. (1963): weeks of remission on 6-mercaptopurine and on placebo. A negative time is censored.
TREATED = [6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35]
PLACEBO = [1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23]


def remission(weeks):
    weeks = np.array(weeks, dtype=float)
    return prepared(np.abs(weeks), (weeks > 0).astype(int), weeks)[0]


def test_the_textbook_kaplan_meier_curve_and_log_rank_test():
    treated, both = remission(TREATED), remission(TREATED + PLACEBO)
    survival = 1 - incidence(treated)[treated.events > 0]
    assert survival == pytest.approx([0.857, 0.807, 0.753, 0.690, 0.627, 0.538, 0.448], abs=5e-4)
    assert risk_by(treated, 23).se == pytest.approx(0.1346, abs=5e-5)
    assert [treated.at_risk_at(week) for week in (0, 10, 20, 36)] == [21, 15, 8, 0]
    assert log_rank(both, both.rows < 21).chi2 == pytest.approx(16.79, abs=5e-3)


def test_a_risk_is_unknown_past_censoring_but_not_past_the_last_event():
    assert np.isnan(risk_by(remission(TREATED), 36).value)
    assert risk_by(remission(PLACEBO), 36).value == 1
