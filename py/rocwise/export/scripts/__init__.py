"""Scripts that repeat an analysis in R or SPSS, from the user's own file."""

from collections.abc import Callable

from rocwise.analyses.analysis import Analysis
from rocwise.export.scripts import r, r_readers, r_screening, r_survival, spss
from rocwise.i18n import Phrase, Translator
from rocwise.problems import InputError
from rocwise.settings.designs import Design

_WRITERS: dict[Design, dict[str, Callable[[Analysis, Translator], str]]] = {
    "binary": {"R": r.script, "sps": spss.syntax},
    "survival": {"R": r_survival.script},
    "readers": {"R": r_readers.script},
    "screening": {"R": r_screening.script},
}


def write(extension: str, analysis: Analysis) -> bytes:
    design = analysis.settings.design
    if extension not in _WRITERS[design]:
        raise InputError("design.no_script", extension=f".{extension}", study=Phrase(f"design.a_study.{design}"))
    text = _WRITERS[design][extension](analysis, Translator(analysis.settings.language))
    return text.encode("utf-8-sig" if extension == "sps" else "utf-8")  # unmarked, SPSS assumes the system's code page
