"""Citations and the reference list: by author and year (APA), or numbered as they are cited (Vancouver).

Each work is written once, in APA's form, and its Vancouver form is derived from that.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rocwise.document.blocks import Figure, Paragraph, Printed, ReportTable
from rocwise.document.text import Run, Text
from rocwise.i18n import Translator, journal_abbreviations, references

_WORK = re.compile(r"(?P<authors>.+?) \((?P<year>\d{4})\w?\)\. (?P<rest>.+)")
_AUTHOR = re.compile(r"(?:^|, (?:& )?)([^,&]+), ((?:[^\W\d]\.[ -]?)+)(?:, (Jr|Sr)\.)?")
_ARTICLE = re.compile(
    r"(?P<title>.+[.?]) \*(?P<journal>[^*]+)\*, \*(?P<volume>[^*]+)\*(?P<issue>\(.+?\))?, (?:Article )?(?P<pages>.+)\."
)
_MOST_AUTHORS, _AUTHORS_BEFORE_ET_AL = 6, 3


def cited(blocks: Iterable[Printed], words: Translator) -> tuple[list[Printed], list[Text]]:
    """The blocks with their citations in the house style, and the entries of their reference list."""
    numbers: dict[str, int] = {}

    def restyled(text: Text) -> Text:
        for run in text:
            if run.cites:
                numbers.setdefault(run.cites, len(numbers) + 1)
        return _numbered(text, numbers) if words.style.numbered_references else text

    styled: list[Printed] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            styled.append(block._replace(text=restyled(block.text)))
        elif isinstance(block, ReportTable | Figure):
            styled.append(block._replace(note=restyled(block.note)))
        else:
            styled.append(block)
    if words.style.numbered_references:
        entries = [f"{number}. {vancouver(references()[key])}" for key, number in numbers.items()]
    else:
        entries = sorted((apa(references()[key]) for key in numbers), key=str.casefold)
    # In APA's own style, since another would put a zero before the point in a DOI.
    return styled, [Translator().marked_up(f"`{entry}`") for entry in entries]


def _numbered(text: Text, numbers: dict[str, int]) -> Text:
    """ "(A, 1988; B, 1979)" becomes "[1,2]". Among other words, a citation keeps its authors: "A [1]"."""
    kept = [run for place, run in enumerate(text) if not _is_between_citations(text, place)]
    groups = [list(runs) for _, runs in groupby(kept, lambda run: bool(run.cites))]
    for place, group in enumerate(groups):
        if not group[0].cites:
            continue
        label = f"[{','.join(map(str, sorted({numbers[run.cites] for run in group})))}]"
        before, after = groups[place - 1 : place], groups[place + 1 : place + 2]
        if before and after and before[0][-1].text.endswith("(") and after[0][0].text.startswith(")"):
            before[0][-1] = before[0][-1]._replace(text=before[0][-1].text[:-1])
            after[0][0] = after[0][0]._replace(text=after[0][0].text[1:])
        else:
            label = f"{'; '.join(run.text.rpartition(',')[0] for run in group)} {label}"
        group[:] = [Run(label, isolate="ltr", cites=group[0].cites)]
    return tuple(run for group in groups for run in group if run.text)


def _is_between_citations(text: Text, place: int) -> bool:
    return text[place].text == "; " and 0 < place < len(text) - 1 and all(text[place + step].cites for step in (-1, 1))


def apa(work: dict[str, str]) -> str:
    return work["full"] + (f" https://doi.org/{work['doi']}" if "doi" in work else "")


def vancouver(work: dict[str, str]) -> str:
    """Such as "Youden WJ. Index for rating diagnostic tests. *Cancer*. 1950;3(1):32-35."."""
    parts = _WORK.fullmatch(work["full"])
    assert parts, work
    authors = list(_authors(parts["authors"])) or [parts["authors"].removesuffix(".")]
    if len(authors) > _MOST_AUTHORS:
        authors[_AUTHORS_BEFORE_ET_AL:] = ["et al"]
    if article := _ARTICLE.fullmatch(parts["rest"]):
        title = re.sub(r": [A-Z](?=[a-z]| )", lambda start: start[0].lower(), article["title"])
        journal = journal_abbreviations().get(article["journal"], article["journal"])
        place = f"{article['volume']}{article['issue'] or ''}:{article['pages']}".replace("–", "-")
        source = f"{title} *{journal}*. {parts['year']};{place}."
    else:
        source = f"{parts['rest'].removesuffix('.')}; {parts['year']}."
    return f"{', '.join(authors)}. {source}" + (f" doi:{work['doi']}" if "doi" in work else "")


def _authors(listed: str) -> Iterator[str]:
    for surname, initials, suffix in _AUTHOR.findall(listed):
        yield " ".join(filter(None, [surname, re.sub(r"\W", "", initials), suffix]))
