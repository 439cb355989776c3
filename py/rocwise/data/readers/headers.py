"""A header of two rows, in which a heading such as CRP spans the columns of those under it, such as pre and post."""

from collections import Counter
from collections.abc import Sequence

from rocwise.data.readers.layout import is_unit
from rocwise.spelling import parse_number


def spans(upper: Sequence[str], lower: Sequence[str]) -> list[range]:
    """The runs of two or more columns under one upper heading, which is merged, written once or repeated."""
    found, start = [], 0
    while start < len(upper):
        stop = start + 1
        if upper[start] and lower[start]:
            while stop < len(upper) and upper[stop] in ("", upper[start]) and lower[stop]:
                stop += 1
        if stop - start > 1 and len(set(lower[start:stop])) == stop - start:
            found.append(range(start, stop))
        start = stop
    return found


def continues_header(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether the row under a header is its second half. Numbers, such as hours, must recur under each heading."""
    runs = spans(upper, lower)
    spanned = {column for run in runs for column in run}
    others = [column for column, heading in enumerate(upper) if heading and column not in spanned]
    if not runs or any(lower[at] not in ("", upper[at]) and not is_unit(lower[at].casefold()) for at in others):
        return False
    if not any(parse_number(lower[column]) for column in spanned):
        return True
    return len(runs) > 1 and len({tuple(lower[run.start : run.stop]) for run in runs}) == 1


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """For an upper row that is the header: every spanned column takes both its headings."""
    headings = [above or below for above, below in zip(upper, lower, strict=True)]
    for run in spans(upper, lower):
        headings[run.start : run.stop] = (f"{upper[run.start]} {lower[column]}" for column in run)
    return headings


def completed(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """For a lower row that is the header: the upper one fills its blanks, and tells its repeats apart."""
    headings, both, counts = list(lower), joined(upper, lower), Counter(lower)
    for run in spans(upper, lower):
        if any(counts[lower[column]] > 1 for column in run):
            headings[run.start : run.stop] = both[run.start : run.stop]
    return [heading or above for heading, above in zip(headings, upper, strict=True)]
