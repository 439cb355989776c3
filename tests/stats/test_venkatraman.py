import itertools

import numpy as np
import pytest

from rocwise.problems import InputError
from rocwise.stats.curve import Sample, rank
from rocwise.stats.venkatraman import paired_test, unpaired_test, unpaired_test_of_counts
from support.resampled import made_up, run
from support.studies import ranking_of


def error_gap(first, second, is_case):
    """The paper's E: the differences in errors, summed over the thresholds."""
    errors = [
        [np.sum((np.argsort(np.argsort(scores)) >= cut) != is_case) for cut in range(len(is_case))]
        for scores in (first, second)
    ]
    return np.abs(np.subtract(*errors)).sum()


def test_the_paired_test_matches_permuting_by_hand():
    is_case, random = np.arange(8) < 4, np.random.RandomState(0)
    first, second = np.array([7.0, 6, 5, 3, 4, 2, 1, 0]), np.array([6.0, 0, 4, 2, 7, 1, 5, 3])
    seen, gaps = error_gap(first, second, is_case), []
    for swapped in list(itertools.product([False, True], repeat=8)) * 8:
        noise = random.uniform(-0.5, 0.5, (2, 8))
        gaps.append(error_gap(*np.where(swapped, [second, first], [first, second]) + noise, is_case))
    sample = Sample(is_case)
    found = run(paired_test(rank(first, sample), rank(second, sample), 20_000, 1))
    assert found.distance * 8**2 == seen
    assert found.p == pytest.approx(np.mean(np.array(gaps) >= seen), abs=0.02)


@pytest.mark.parametrize("test", [paired_test, unpaired_test])
def test_crossing_curves_with_equal_areas_are_told_apart(test):
    noise, ranking = made_up(100, 100, shift=0)
    wide, narrow = (rank(np.where(ranking.sample.is_case, s * noise, noise), ranking.sample) for s in (4, 0.25))
    assert run(test(wide, narrow, 199, 1)).p == 1 / 200


@pytest.mark.parametrize("tied", [False, True])
def test_a_marker_does_not_differ_from_its_reversed_copy(tied):
    scores, ranking = made_up(tied=tied)
    assert run(paired_test(ranking, rank(-scores, ranking.sample, "low"), 100, 1)) == (0, 1)


def test_rows_sorted_by_state_do_not_favour_a_tied_marker():
    constant, even = ranking_of([1] * 60, [1] * 60), ranking_of(range(0, 120, 2), range(1, 120, 2))
    assert run(paired_test(constant, even, 300, 1)).p > 0.3
    assert run(unpaired_test(constant, even, 300, 1)).p > 0.3


@pytest.mark.parametrize("test", [paired_test, unpaired_test])
def test_weights_count_as_their_rows(test):
    scores, first = made_up(weights=3, tied=True)
    weights, other = first.sample.weights.astype(np.intp), made_up(seed=1)[0]
    expanded = Sample(np.repeat(first.sample.is_case, weights))
    by_rows = run(test(*(rank(np.repeat(each, weights), expanded) for each in (scores, other)), 100, 1))
    assert run(test(first, rank(other, first.sample), 100, 1)) == by_rows


def test_repeating_a_subjects_row_adds_no_evidence():
    scores, single = made_up(40, 40)
    other = scores + 1.5 * made_up(40, 40, seed=3, shift=0)[0]
    repeated = Sample(np.repeat(single.sample.is_case, 5), clusters=np.repeat(np.arange(80), 5))
    once = run(paired_test(single, rank(other, single.sample), 2000, 1)).p
    assert run(paired_test(*(rank(np.repeat(each, 5), repeated) for each in (scores, other)), 2000, 1)).p == (
        pytest.approx(once, abs=0.04)
    )


def test_every_platform_gets_the_same_p_values():
    scores, first = made_up(tied=True)
    second = rank(scores + 2 * made_up(seed=1)[0], first.sample)
    assert [round(run(test(first, second, 999, 7)).p * 1000) for test in (paired_test, unpaired_test)] == [229, 491]


def test_too_many_participants_are_refused():
    ranking = made_up(weights=10**6)[1]
    with pytest.raises(InputError, match="at most 1,000,000"):
        run(paired_test(ranking, ranking, 10, 1))


@pytest.mark.parametrize("tied", [False, True])
def test_permuting_counts_agrees_with_permuting_participants(tied):
    first, second = made_up(300, 900, tied=tied)[1], made_up(400, 400, tied=tied, seed=5)[1]
    one_by_one, counted = (run(test(first, second, 600, 1)) for test in (unpaired_test, unpaired_test_of_counts))
    assert 0.05 < one_by_one.p < 0.95
    assert counted.distance == pytest.approx(one_by_one.distance, rel=0.1 if tied else 0.01)
    assert counted.p == pytest.approx(one_by_one.p, abs=0.08)


def test_groups_of_a_hundred_million_are_compared():
    def table(*counts):
        return rank(np.tile([1.0, 2, 3], 2), Sample(np.arange(6) < 3, 10**7 * np.array(counts, dtype=np.int64)))

    first = table(1, 2, 3, 3, 2, 1)
    assert run(unpaired_test(first, table(1, 2, 3, 6, 4, 2), 50, 1)).p > 0.3
    assert run(unpaired_test(first, table(1, 3, 2, 3, 2, 1), 50, 1)).p == 1 / 51
