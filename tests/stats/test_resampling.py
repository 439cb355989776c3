import tracemalloc
import zlib

import numpy as np
import pytest

from rocwise.stats.curve import Sample, rank
from rocwise.stats.random_bits import RandomRows
from rocwise.stats.resampling import BootstrapSpec, percentile_interval, resample
from support.resampled import made_up, multiplicities, run

DESIGNS = {"plain": {}, "weights": {"weights": 4}, "heavy": {"weights": 10**7}, "clusters": {"clusters": 3}}
DESIGNS["both"] = {"weights": 4, "clusters": 3}


def test_the_generator_is_splitmix64():
    # The reference implementation's first outputs from a state of zero.
    words = RandomRows(0, 6).rows(0, 1).view(np.uint64)[0]
    assert words.tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize(
    ("design", "checksum"),
    [("plain", 3480302374), ("weights", 3173230687), ("heavy", 931556663), ("clusters", 1618397365), ("both", 8413768)],
)
def test_every_platform_draws_the_same_resamples(design, checksum):
    plan = BootstrapSpec(made_up(**DESIGNS[design])[1].sample, 300, 2027)
    assert zlib.crc32(multiplicities(plan).tobytes()) == checksum


@pytest.mark.parametrize("design", DESIGNS)
def test_only_the_seed_changes_the_resamples(design):
    plan = BootstrapSpec(made_up(**DESIGNS[design])[1].sample, 41, 5)
    times = multiplicities(plan)
    assert np.array_equal(times, multiplicities(plan, batch_cells=1))
    assert np.array_equal(times, multiplicities(plan, batch_cells=1000))
    assert np.array_equal(times[:10], multiplicities(plan._replace(resamples=10)))
    assert not np.array_equal(times, multiplicities(plan._replace(seed=6)))


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("tied", [False, True])
def test_curves_are_those_of_the_drawn_rows(design, tied):
    scores, ranking = made_up(tied=tied, **DESIGNS[design])
    plan = BootstrapSpec(ranking.sample, 25, 1)
    statistics = [lambda batch: batch.curves(ranking).tp, lambda batch: batch.curves(ranking).fp]
    tp, fp = run(resample(plan, statistics, batch_cells=1000))
    for place, times in enumerate(multiplicities(plan)):
        curve = rank(scores, Sample(ranking.sample.is_case, times)).curve
        assert (tp[place].tolist(), fp[place].tolist()) == (curve.tp.tolist(), curve.fp.tolist())


@pytest.mark.parametrize("design", ["plain", "weights", "heavy"])
def test_counts_are_multinomial_within_each_state(design):
    sample = made_up(**DESIGNS[design])[1].sample
    times = multiplicities(BootstrapSpec(sample, 4000, 1))
    weights = np.ones(len(sample.is_case)) if sample.weights is None else sample.weights
    assert set(times[:, sample.is_case].sum(axis=1)) == {sample.cases}
    assert set(times[:, ~sample.is_case].sum(axis=1)) == {sample.controls}
    scaled = (times - weights) / np.sqrt(weights * (1 - weights / np.where(sample.is_case, *sample.subjects)))
    assert np.abs(scaled.mean(axis=0)).max() < 4 / np.sqrt(4000)
    assert scaled.var(axis=0) == pytest.approx(1, abs=0.12)
    assert abs((scaled[1:] * scaled[:-1]).mean()) < 0.01


@pytest.mark.parametrize("design", DESIGNS)
def test_about_one_in_e_is_out_of_bag(design):
    ranking = made_up(**DESIGNS[design])[1]
    curve = ranking.curve

    def cells(batch):
        return batch.out_of_bag(ranking, np.full(len(batch.multiplicities), 25))[None]

    (found,) = run(resample(BootstrapSpec(ranking.sample, 2000, 1), [cells]))
    whole = np.array([curve.tp[25], curve.fp[25], curve.cases - curve.tp[25], curve.controls - curve.fp[25]])
    assert found.sum(axis=0) / 2000 / whole == pytest.approx(0.363, abs=0.02)


def test_weighted_rows_draw_as_their_expansion_does():
    scores, weighted = made_up(weights=4)
    weights = weighted.sample.weights.astype(np.intp)
    expanded = rank(np.repeat(scores, weights), Sample(np.repeat(weighted.sample.is_case, weights)))
    results = [
        run(resample(BootstrapSpec(each.sample, 50, 3), [lambda batch, each=each: batch.curves(each).tp]))[0]
        for each in (weighted, expanded)
    ]
    assert np.array_equal(*results)


def test_a_subjects_rows_are_drawn_together():
    scores, single = made_up()
    doubled = Sample(np.repeat(single.sample.is_case, 2), clusters=np.repeat(np.arange(len(scores)), 2))
    once, twice = multiplicities(BootstrapSpec(single.sample, 30, 1)), multiplicities(BootstrapSpec(doubled, 30, 1))
    assert np.array_equal(np.repeat(once, 2, axis=1), twice)


def test_no_resample_lacks_a_state():
    sample = Sample(np.arange(40) == 0, clusters=np.arange(40) // 2)
    plan = BootstrapSpec(sample, 200, 1)
    assert multiplicities(plan)[:, 0].min() == 1
    assert np.array_equal(multiplicities(plan), multiplicities(plan, batch_cells=1))


def test_progress_rises_to_one():
    steps = list(
        resample(BootstrapSpec(made_up()[1].sample, 10, 1), [lambda batch: batch.multiplicities] * 2, batch_cells=200)
    )
    assert steps == sorted(set(steps))
    assert steps[-1] == 1


@pytest.mark.native
def test_memory_does_not_grow_with_the_resamples():
    ranking = made_up(30_000, 70_000)[1]
    tracemalloc.start()
    run(resample(BootstrapSpec(ranking.sample, 60, 1), [lambda batch: batch.curves(ranking).cases]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * 100_000


def test_percentiles_match_numpy():
    values = made_up()[0]
    assert percentile_interval(values, 0.9) == pytest.approx(np.quantile(values, [0.05, 0.95]), abs=1e-14)
