import numpy as np
import pytest

from rocwise.stats.bands import RATES, DifferenceBand, Lead, curve_bands, difference_band
from rocwise.stats.curve import Sample, rank
from rocwise.stats.resampling import BootstrapSpec
from support.resampled import made_up, multiplicities, run
from support.studies import ranking_of


def bands_of(ranking, confidence=0.95):
    return run(curve_bands(BootstrapSpec(ranking.sample, 400, 1), ranking, confidence))


@pytest.mark.parametrize("design", [{}, {"tied": True}, {"clusters": 2}, {"weights": 10**4}])
def test_bands_are_nested_and_never_fall(design):
    found = bands_of(made_up(60, 90, **design)[1])
    layers = [found.simultaneous.low, found.pointwise.low, found.sensitivity, *(band.high for band in found[1:])]
    assert (np.diff(layers, axis=0) >= -1e-12).all()
    assert (np.diff(layers, axis=1) >= -1e-12).all()


def test_the_simultaneous_band_holds_its_share_of_whole_resampled_curves():
    scores, ranking = made_up(400, 600, tied=True)
    low, high = bands_of(ranking, 0.8).simultaneous
    curves = [
        rank(scores, Sample(ranking.sample.is_case, t)).curve
        for t in multiplicities(BootstrapSpec(ranking.sample, 400, 9))
    ]
    heights = np.array([np.interp(RATES, curve.fpr, curve.tpr) for curve in curves])
    assert ((low <= heights) & (heights <= high)).all(axis=1).mean() == pytest.approx(0.8, abs=0.07)


def test_separation_has_no_simultaneous_band():
    assert bands_of(ranking_of(range(20, 40), range(20))).simultaneous is None


def test_crossing_curves_each_lead_on_their_own_side():
    noise, ranking = made_up(1500, 1500, shift=0)
    is_case = ranking.sample.is_case
    wide, narrow = (rank(np.where(is_case, spread * noise + 1, noise), ranking.sample) for spread in (2, 0.5))
    leads = run(difference_band(BootstrapSpec(ranking.sample, 300, 1), wide, narrow, 0.95)).leads
    assert [lead.by_first for lead in leads] == [True, False]
    assert leads[0].end < 0.159 < leads[1].start  # the true curves cross at Φ(-1)


def test_a_marker_never_leads_its_copy():
    ranking = made_up()[1]
    band = run(difference_band(BootstrapSpec(ranking.sample, 50, 1), ranking, ranking, 0.95))
    assert not band.leads
    assert (band.high > band.low).all()


def test_leads_are_the_runs_that_exclude_zero():
    middle = np.array([2.0, 2, 0, -2, 2])
    band = DifferenceBand(np.array([0.1, 0.2, 0.3, 0.4, 0.5]), middle, middle - 1, middle + 1)
    assert band.leads == [Lead(True, 0.1, 0.2), Lead(False, 0.4, 0.4), Lead(True, 0.5, 0.5)]
