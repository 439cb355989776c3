"""A distinct name for every column."""

from collections import Counter
from collections.abc import Mapping

from rocwise.problems import Notice


def unique_names(headings: Mapping[int, str]) -> tuple[list[str], list[Notice]]:
    """From headings by position. A blank one becomes V1, V2, … as in R and SPSS; a repeat gets (2), (3), …"""
    written = {position: " ".join(heading.split()) for position, heading in headings.items()}
    taken = set(written.values())
    if len(taken) == len(written) and "" not in taken:
        return list(written.values()), []
    seen: Counter[str] = Counter()
    names, repeats = [], []
    for position, heading in written.items():
        name = stem = heading or f"V{position + 1}"
        if not heading or seen[stem]:
            while name in taken:
                seen[stem] = max(seen[stem], 1) + 1
                name = f"{stem} ({seen[stem]})"
            repeats += [name] if heading else []
        seen[heading] = max(seen[heading], 1)
        taken.add(name)
        names.append(name)
    return names, [Notice("read.repeated_names", count=len(repeats), names=repeats)] if repeats else []
