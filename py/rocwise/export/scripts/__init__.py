"""Scripts that repeat an analysis in R or SPSS, from the user's own file."""

from rocwise.analyses.analysis import Analysis
from rocwise.export.scripts import r, spss
from rocwise.i18n import Translator


def write(extension: str, analysis: Analysis) -> bytes:
    words = Translator(analysis.settings.language)
    if extension == "R":
        return r.script(analysis, words).encode()
    return spss.syntax(analysis, words).encode("utf-8-sig")  # without the mark, SPSS assumes the system's code page
