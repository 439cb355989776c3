import pytest

from rocwise.memo import Memo, Unfinished
from rocwise.problems import InputError


def halves(result):
    yield 0.5
    if isinstance(result, BaseException):
        raise result
    return [result]


def test_a_result_is_kept_by_its_arguments_until_it_is_long_unused():
    memo = Memo()
    first = memo(list, "ab")
    assert (first, memo(list, "c")) == (["a", "b"], ["c"])
    memo.renew()
    assert memo(list, "ab") is first
    for view in range(200):
        memo.renew()
        memo(str, view)
    assert memo(list, "ab") is not first


def test_outside_the_page_a_job_runs_to_its_end_once():
    memo = Memo()
    assert memo.job(halves, 7) == [7]
    assert memo.job(halves, 7) is memo.job(halves, 7)


def test_in_the_page_a_job_runs_only_while_a_view_asks_for_it():
    memo = Memo(waits=False)
    for is_wanted in (False, True):
        with pytest.raises(Unfinished):
            memo.job(halves, 7)
        assert memo.progress == 0
        if not is_wanted:
            memo.renew()
        memo.advance(60)
        assert memo.progress is None
    assert memo.job(halves, 7) == [7]


def test_bad_input_is_kept_for_whoever_asked():
    memo, failure = Memo(waits=False), InputError("study.choose_state")
    with pytest.raises(Unfinished):
        memo.job(halves, failure)
    memo.advance(60)
    with pytest.raises(InputError):
        memo.job(halves, failure)


def test_an_interrupted_job_starts_afresh():
    memo, endings = Memo(), [7, KeyboardInterrupt()]

    def steps():
        return halves(endings.pop())

    with pytest.raises(KeyboardInterrupt):
        memo.job(steps)
    assert memo.job(steps) == [7]


def test_keyword_arguments_are_part_of_the_key():
    def steps(value, *, plus):
        yield 0.5
        return value + plus

    memo = Memo()
    assert [memo(round, 1.26, ndigits=digits) for digits in (1, 2)] == [1.3, 1.26]
    assert [memo.job(steps, 1, plus=plus) for plus in (1, 2)] == [2, 3]
