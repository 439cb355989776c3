"""The part of the R script that gives `is_case`, `scores` and any follow-up `time`, with one row per participant."""

from collections.abc import Iterator

import numpy as np

from rocwise.data.readers.numbers import MISSING, OTHER_MARK
from rocwise.data.study import Study
from rocwise.data.study.single import DIGITS
from rocwise.export.scripts import r_formulas
from rocwise.export.scripts.preparing import recipe_for
from rocwise.export.scripts.r_text import comment, number, string, vector
from rocwise.export.scripts.recipe import IGNORED, Recipe, Variable, check_size, digits, finite_scores
from rocwise.export.scripts.remarks import joined
from rocwise.i18n import Translator

_READABLE = ("text", "xlsx", "xls", "spss", "stata")
_ENCODINGS = {"utf-8": "UTF-8-BOM", "utf-8-sig": "UTF-8-BOM", "mac-roman": "macintosh"}

_DELIMITED = r"""connection <- file(file_name, encoding = {encoding})
lines <- paste(readLines(connection, warn = FALSE, skipNul = TRUE), collapse = "\n")
close(connection)
{stray_quotes}
lines <- gsub({stray_quote}, "", lines, perl = TRUE, useBytes = TRUE)
Encoding(lines) <- "UTF-8"
cells <- read.table(
  text = lines, sep = {separator}, quote = "\"", comment.char = "", colClasses = "character",
  col.names = paste0("V", 1:{width}), na.strings = character(), fill = TRUE, flush = TRUE, blank.lines.skip = FALSE
)
cells <- cells[{first}:{last}, , drop = FALSE]"""

_WORKBOOK = """cells <- readxl::read_{format}(
  file_name, sheet = {sheet}, range = readxl::cell_limits(c({first}, 1), c({last}, {width})),
  col_names = FALSE, col_types = "text", .name_repair = "minimal"
)"""

_AS_TEXT = """as_text <- function(x) gsub({ignored}, "", ifelse(is.na(x), "", as.character(x)), perl = TRUE)"""

_AS_NUMBER = r"""as_number <- function(x) {{
  if (is.numeric(x)) return(as.numeric(x))
  x <- gsub("['\u2019]", "", gsub("[\u2212\u2013]", "-", sub("\u221e", "Inf", as_text(x))))
  grouped <- grepl("^[-+]?[1-9][0-9]{{0,2}}([{grouping}][0-9]{{2,3}})*[{grouping}][0-9]{{3}}([{decimal}][0-9]*)?$", x)
  x[grouped] <- gsub("{grouping}", "", x[grouped], fixed = TRUE)
  value <- function(x) suppressWarnings(as.numeric(chartr(",", ".", x)))
  in_points <- any(abs(value(x)) > 1, na.rm = TRUE)
  value(sub("%$", if (in_points) "" else "e-2", x))
}}"""


def reads_file(study: Study) -> bool:
    recipe = recipe_for(study)
    return recipe is not None and recipe.table.source.format in _READABLE


def data(study: Study, words: Translator) -> Iterator[str]:
    recipe = recipe_for(study)
    if recipe is None or recipe.table.source.format not in _READABLE:
        yield from _held(study, words)
        return
    source = recipe.table.source
    yield f"{comment(words('script.reads', file=source.name))}\nfile_name <- {string(source.name)}"
    yield _cells(recipe, words)
    decimal = source.decimal or "."
    yield comment(words("script.tidy")) + "\n" + _AS_TEXT.format(ignored=string(f"[{IGNORED}]"))
    yield _AS_NUMBER.format(decimal=decimal, grouping=OTHER_MARK[decimal])
    yield from _preparation(recipe, words)
    yield from _rows(study, recipe, words)


def _preparation(recipe: Recipe, words: Translator) -> Iterator[str]:
    """Adds the computed columns to `cells`, and marks the rows that are `selected`."""
    if not recipe.formulas and recipe.joining is None:
        return
    yield "selected <- rep(TRUE, length(cells[[1]]))" + f"\n{r_formulas.FINITE}" * bool(recipe.formulas)
    if (joining := recipe.joining) is not None:
        read = "as_text" if joining.identifiers.texts else "as_number"
        about = comment(words("script.subject", column=joining.identifiers.name))
        subject = f"subject <- {read}(cells[[{joining.identifiers.position + 1}]])"
        yield "\n".join([about, subject, *[r_formulas.FILL] * bool(joining.filled)])
        for variable in joining.required:
            yield _variable("required", variable, "script.required", words) + "\nselected[is.na(required)] <- FALSE"
    for target, typed, inputs, tree, is_strict in recipe.formulas:
        for place, variable in enumerate(inputs, start=1):
            filling = f"\ninput{place} <- filled(input{place})" * recipe.is_filled(variable)
            yield _variable(f"input{place}", variable, "script.input", words) + filling
        value = r_formulas.expression(tree, is_strict=is_strict)
        if target is None:
            about = comment(words("script.where", condition=typed))
            yield f"{about}\nselected <- selected & as.numeric({value}) %in% 1"
        else:
            about = comment(words("script.computed", column=target.name, formula=typed))
            yield f"{about}\ncells[[{target.position + 1}]] <- as.numeric({value})"


def _cells(recipe: Recipe, words: Translator) -> str:
    source = recipe.table.source
    # Without notes below the data, rows that are added later are read too.
    last = source.first_row + recipe.table.rows - 1 if recipe.has_notice("read.rows_below") else None
    if source.format == "text":
        encoding, separator = source.encoding or "utf-8", source.separator or ","
        edge, spaces = f"\\x{ord(separator):02x}\\n", " *+" * (separator != " ")
        return _DELIMITED.format(
            encoding=string(_ENCODINGS.get(encoding, _iconv_name(encoding))),
            stray_quotes=comment(words("script.r.stray_quotes")),
            stray_quote=string(f'(?<![^{edge}]){spaces}"(?:[^"]++|"")*+"{spaces}(?![^{edge}])(*SKIP)(*F)|"'),
            separator=string(separator),
            width=recipe.width,
            first=source.first_row,
            last=last or "nrow(cells)",
        )
    if source.format in ("spss", "stata"):
        reader, encoding = "read_sav" if source.format == "spss" else "read_dta", source.encoding or "utf-8"
        return f"cells <- lapply(haven::{reader}(file_name, encoding = {string(_iconv_name(encoding))}), unclass)"
    sheet = string(source.sheet or "")
    return _WORKBOOK.format(
        format=source.format, sheet=sheet, first=source.first_row, last=last or "NA", width=recipe.width
    )


def _iconv_name(encoding: str) -> str:
    return encoding.upper().replace("-LE", "LE").replace("-BE", "BE").replace("ISO8859", "ISO-8859").replace("_", "-")


def _rows(study: Study, recipe: Recipe, words: Translator) -> Iterator[str]:
    if recipe.state is None:
        cases, controls = (f"length(cells[[{column.position + 1}]])" for column in recipe.markers[0].columns)
        yield f"{comment(words('script.stacked'))}\nis_case <- rep(c(1, 0), c({cases}, {controls}))"
    else:
        yield _variable("is_case", recipe.state, "script.state" if recipe.time is None else "script.status", words)
    yield "scores <- data.frame(row.names = seq_along(is_case))"
    for place, marker in enumerate(recipe.markers, start=1):
        yield _variable("score", marker, "script.marker", words) + f"\nscores[[{place}]] <- score"
    if recipe.joining is not None:
        yield f"{comment(joined(recipe.joining.way, words))}\n{r_formulas.joining(recipe.joining.way)}"
    elif any(each.target is None for each in recipe.formulas):
        yield "is_case[!selected] <- NA"

    def needed(name: str, variable: Variable, key: str) -> str:
        joining = f"\n{name} <- by_subject({name})" * (recipe.joining is not None)
        return f"{_variable(name, variable, key, words)}{joining}\nis_case[is.na({name})] <- NA"

    yield from (needed("required", variable, "script.required") for variable in recipe.required)
    if recipe.time is not None:
        yield needed("time", recipe.time, "script.time")
    has_scores = "rowSums(!is.na(scores)) > 0" if recipe.has_own_rows else "complete.cases(data.frame(scores))"
    kept = [f"kept <- !is.na(is_case) & {has_scores}"]
    if recipe.weight is not None:
        yield _variable("weight", recipe.weight, "script.weight", words)
        kept += [
            "kept <- kept & !is.na(weight)",
            comment(words("script.r.weights")),
            "kept <- rep(which(kept), weight[kept])",
        ]
    chosen = ["is_case <- is_case[kept]", "scores <- scores[kept, , drop = FALSE]"]
    chosen += ["time <- time[kept]"] * (recipe.time is not None)
    yield "\n".join([comment(words("script.own_rows" if recipe.has_own_rows else "script.listwise")), *kept, *chosen])


def _variable(name: str, variable: Variable, key: str, words: Translator) -> str:
    start = {
        "number": "as_number(column)",
        "missing": "rep(NA_real_, length(column))",
        "zero": "rep(0, length(column))",
        "filled": f"ifelse(tolower(as_text(column)) %in% c({', '.join(map(string, MISSING))}), NA, 1)",
    }
    about = [words(key, column=[each.name for each in variable.columns])]
    about += [words("script.empty_is_negative")] * (variable.others == "zero")
    statements = [
        comment(*about),
        f"column <- {vector(f'cells[[{column.position + 1}]]' for column in variable.columns)}",
        f"{name} <- {start[variable.others]}",
    ]
    for numbers, texts, score in variable.recodes:
        tests = [f"as_number(column) %in% {vector(map(number, numbers))}"] if numbers else []
        tests += [f"as_text(column) %in% {vector(map(string, texts))}"] if texts else []
        statements.append(f"{name}[{' | '.join(tests)}] <- {number(score)}")
    if variable.was_single:
        statements.append(comment(words("script.r.single")))
        statements.append(f'{name} <- suppressWarnings(as.numeric(sprintf("%.{DIGITS}g", {name})))')
    statements += [f"{name}[{name} {side} {number(bound)}] <- {number(score)}" for side, bound, score in variable.ties]
    return "\n".join(statements)


def _held(study: Study, words: Translator) -> Iterator[str]:
    """The analysed rows and nothing else, sorted so that their order does not point back to anyone."""
    sample = study.sample
    check_size(len(sample.is_case) * (len(study.markers) + 2))
    columns = [sample.is_case.astype(int).tolist()]
    for marker in study.markers:
        scores = np.full(len(sample.is_case), np.inf)  # where a row lacks the marker
        scores[slice(None) if marker.rows is None else marker.rows] = np.take(
            finite_scores(marker), marker.ranking.levels
        )
        columns.append(scores.tolist())
    if (follow_up := study.follow_up) is not None:
        places = np.argsort(follow_up.rows)
        columns[0] = (follow_up.is_event + 2 * follow_up.is_competing)[places].tolist()
        columns.append(follow_up.time[places].tolist())
    columns.append([1] * len(sample.is_case) if sample.weights is None else sample.weights.tolist())
    counted: dict[tuple[float, ...], int] = {}
    for *row, weight in zip(*columns, strict=True):
        counted[tuple(row)] = counted.get(tuple(row), 0) + weight
    rows = "\n".join(",".join(map(digits, (*row, count))) for row, count in sorted(counted.items()))
    rows = rows.replace("inf", "NA")
    about = words("script.r.held" if follow_up is None else "script.r.held_with_time")
    prepared = [words("script.held_prepared")] * study.prepared.is_changed
    yield f'{comment(about, *prepared)}\nheld <- read.csv(header = FALSE, text = "\n{rows}\n")'
    yield "held <- held[rep(seq_len(nrow(held)), held[[ncol(held)]]), ]\nis_case <- held[[1]]"
    yield f"scores <- held[2:{len(study.markers) + 1}]" + "\ntime <- held[[ncol(held) - 1]]" * (follow_up is not None)
