"""The part of the R script that refits the combined model, the models of added value and the adjusted curves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from rocwise.analyses import added_value, adjusted, combination
from rocwise.analyses.analysis import Analysis
from rocwise.arrays import Floats
from rocwise.data.study import Marker, Study
from rocwise.data.study.scores import Scores
from rocwise.data.study.split import Split
from rocwise.document.text import printable
from rocwise.export.scripts.r_text import comment, number, string, vector
from rocwise.i18n import Translator
from rocwise.stats.curve import rank

_LOGISTIC = """logistic <- function(columns, firth = FALSE) {
  rows <- data.frame(outcome, terms[columns])
  if (firth) return(glm(outcome ~ ., binomial, rows, method = brglm2::brglmFit, type = "AS_mean", maxit = 5000))
  glm(outcome ~ ., binomial, rows, control = list(epsilon = 1e-12, maxit = 100))
}
area_of <- function(values) as.numeric(auc(outcome, values, levels = c(0, 1), direction = "<"))"""

_COMBINED = """model <- logistic({columns}, firth = {firth})
print(summary(model))
print(exp(coef(model)[-1]))
print(c(apparent_auc = area_of(model$linear.predictors)))
reported_coefficients <- {reported}
if (!isTRUE(all.equal(unname(coef(model)), reported_coefficients, tolerance = 1e-4))) warning({message})"""

_ADDED = """base <- logistic({base})
added <- do.call(rbind, lapply({markers}, function(marker) {{
  full <- logistic(c({base}, marker))
  change <- fitted(full) - fitted(base)
  gap <- function(x) mean(x[outcome == 1]) - mean(x[outcome == 0])
  lr_chi2 <- deviance(base) - deviance(full)
  data.frame(
    marker = names(terms)[marker], auc_base = area_of(fitted(base)), auc_full = area_of(fitted(full)),
    lr_chi2, p = pchisq(lr_chi2, 1, lower.tail = FALSE), odds_ratio = exp(unname(tail(coef(full), 1))),
    idi = gap(change), nri = gap(sign(change))
  )
}}))
print(added)"""

_ADJUSTED = """adjusted <- do.call(rbind, lapply({markers}, function(marker) {{
  rows <- data.frame(value = terms[[marker]] * if (directions[marker] == "<") 1 else -1, terms[{covariates}])
  residuals <- rows$value - predict(lm(value ~ ., rows[outcome == 0, ]), rows)
  data.frame(marker = names(terms)[marker], adjusted_auc = area_of(round(residuals / sd(rows$value), 9)))
}}))
print(adjusted)"""


def repeated(analysis: Analysis) -> tuple[str, ...]:
    """The sections that the script refits. It fits every model to the same rows, and drops those with a blank split."""
    if analysis.study.has_own_rows or (analysis.split is not None and (analysis.split.categories.codes < 0).any()):
        return ()
    sections = (combination.SECTION, added_value.SECTION, adjusted.SECTION)
    return tuple(section.name for section in sections if section.is_reported(analysis))


def with_further_columns(analysis: Analysis) -> Study:
    """The study with its covariates, and then its split, as more markers, so that the script reads them alike."""
    study = analysis.study
    if not repeated(analysis):
        return study
    sources = [each.scores._replace(levels=each.categories or each.scores.levels) for each in study.covariates]
    further = [(source, source.values[study.kept]) for source in sources]
    further += [] if analysis.split is None else [_in_training(analysis.split)]
    markers = (Marker(source.column.name, 0, rank(values, study.sample), source) for source, values in further)
    return replace(study, markers=(*study.markers, *markers))


def _in_training(split: Split) -> tuple[Scores, Floats]:
    found = split.categories
    places = {value: float(value in split.training.values) for value in found.values}
    values, nobody = np.array(list(places.values()))[found.codes], np.zeros(0, dtype=bool)
    return Scores(found.column, values, nobody, nobody, places, found.values), values


def setting_aside(analysis: Analysis, words: Translator) -> Iterator[str]:
    """Leaves `scores` with the markers alone, and `terms` and `outcome` with the rows that models are fitted to."""
    if not repeated(analysis):
        return
    study = analysis.study
    lines = [
        comment(words("refit.terms" if analysis.split is None else "refit.training")),
        f"fitted_on <- {'TRUE' if analysis.split is None else 'scores[[ncol(scores)]] == 1'}",
        f"terms <- scores[fitted_on, 1:{len(_columns(study))}, drop = FALSE]",
        f"names(terms) <- {vector(string(printable(name)) for name in _columns(study))}",
        "outcome <- is_case[fitted_on]",
        f"scores <- scores[1:{len(study.markers)}]",
    ]
    for place, covariate in enumerate(study.covariates, start=len(study.markers) + 1):
        if names := covariate.categories:
            labels = vector(string(printable(name)) for name in names)
            lines.append(f"terms[[{place}]] <- droplevels(factor(terms[[{place}]], 0:{len(names) - 1}, {labels}))")
    yield "\n".join(lines)


def _columns(study: Study) -> list[str]:
    return [each.name for each in study.markers] + [each.name for each in study.covariates]


def models(analysis: Analysis, words: Translator) -> Iterator[str]:
    sections, settings = repeated(analysis), analysis.settings

    def places(names: Iterable[str]) -> str:
        return vector(str(_columns(analysis.study).index(name) + 1) for name in names)

    if sections:
        yield f"{comment(words('refit.about'))}\n{_LOGISTIC}"
    if "combination" in sections:
        found = combination.SECTION.result(analysis)
        code = _COMBINED.format(
            columns=places(found.equation.columns),
            firth=str(found.model.is_penalised).upper(),
            reported=vector(
                map(number, (found.equation.intercept, *(each.value for each in found.equation.coefficients)))
            ),
            message=string(Translator().plain("script.r.changed")),
        )
        yield f"{comment(words('combination.heading'))}\n{code}"
    if "added_value" in sections:
        tested = added_value.SECTION.result(analysis).markers
        if penalised := [each.marker.label for each in tested if each.found.is_penalised]:
            yield comment(words("refit.penalised", markers=penalised))
        if plain := [each.marker.name for each in tested if not each.found.is_penalised]:
            code = _ADDED.format(base=places(settings.base), markers=places(plain))
            yield f"{comment(words('added_value.heading'))}\n{code}"
    if "adjusted" in sections:
        markers = [name for name in settings.markers if name not in settings.covariates]
        code = _ADJUSTED.format(markers=places(markers), covariates=places(settings.covariates))
        yield f"{comment(words('adjusted.heading'))}\n{code}"
