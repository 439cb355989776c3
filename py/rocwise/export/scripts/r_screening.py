"""An R script that repeats a screen of many markers, with `wilcox.test` and `p.adjust`."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.data.study import MIN_GROUP
from rocwise.document.text import printable
from rocwise.export.scripts import r_data
from rocwise.export.scripts.r_text import comment, string, vector
from rocwise.export.scripts.recipe import check_size
from rocwise.i18n import Translator
from rocwise.version import __version__

_START = """if (!l10n_info()[["UTF-8"]]) invisible(suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8")))"""

_HELD = """held <- held[rep(seq_len(nrow(held)), held[[2]]), ]
is_case <- held[[1]]
values <- held[-(1:2)]"""

_TESTS = """ranking <- data.frame(marker = markers, t(vapply(values, function(value) {{
  value <- rank(value, na.last = "keep")
  cases <- na.omit(value[is_case == 1])
  controls <- na.omit(value[is_case == 0])
  sizes <- c(cases = length(cases), controls = length(controls))
  if (min(sizes) < {least} || length(unique(c(cases, controls))) < 2) return(c(sizes, auc = NA, p = NA))
  test <- wilcox.test(cases, controls, exact = FALSE, correct = FALSE)
  c(sizes, auc = unname(test$statistic) / prod(sizes), p = test$p.value)
}}, numeric(4))), row.names = NULL)
ranking$q <- p.adjust(ranking$p, "BH")
ranking <- ranking[order(ranking$p), ]
print(head(ranking, 20))"""

_PLOT = """if (!interactive() && capabilities("cairo")) cairo_pdf("Rplots.pdf")
plot(ranking$auc, -log10(ranking$p), pch = 20, xlab = "AUC", ylab = expression(-log[10](italic(p))))"""


def script(analysis: Analysis, words: Translator) -> str:
    names = vector(string(printable(column.name)) for column in analysis.screened.columns)
    parts = [
        comment(words("script.made", version=__version__)),
        _START,
        *(_from_file if _can_read_file(analysis) else _held)(analysis, words),
        f"markers <- {names}",
        f"{comment(words('screening.script.tests'))}\n{_TESTS.format(least=MIN_GROUP)}",
        f"{comment(words('screening.script.plot'))}\n{_PLOT}",
    ]
    return "\n\n".join(parts) + "\n"


def _can_read_file(analysis: Analysis) -> bool:
    """Only where every marker is a column of the file, taken as it stands."""
    study, screened = analysis.study, analysis.screened
    are_plain = all(
        values is column.numbers or np.array_equal(values, column.numbers, equal_nan=True)
        for column, values in zip(screened.columns, screened.values, strict=True)
    )
    return are_plain and study.table is study.as_read and r_data.reads_file(study)


def _from_file(analysis: Analysis, words: Translator) -> Iterator[str]:
    yield from r_data.data(analysis.study, words)
    positions = vector(str(column.position + 1) for column in analysis.screened.columns)
    values = "values <- lapply(cells[positions], function(column) as_number(column)[kept])"
    yield f"{comment(words('screening.script.columns'))}\npositions <- {positions}\n{values}"


def _held(analysis: Analysis, words: Translator) -> Iterator[str]:
    study, values = analysis.study, analysis.screened.values
    sample = study.sample
    check_size(len(sample.is_case) * (len(values) + 2))
    weights = np.ones(len(sample.is_case)) if sample.weights is None else sample.weights
    table = np.column_stack([sample.is_case, weights, np.array(values)[:, study.kept].T])
    # Sorted, so that the order of the rows does not point back to anyone.
    rows = "\n".join(sorted(",".join(map(repr, row)) for row in table.tolist()))
    reading = f'held <- read.csv(header = FALSE, colClasses = "numeric", na.strings = "nan", text = "\n{rows}\n")'
    yield f"{comment(words('screening.script.held'))}\n{reading}\n{_HELD}"
