"""An R script that repeats a reader study: with pROC and the model's formulas, and then with MRMCaov."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.data.study.readings import Readings
from rocwise.document.text import printable
from rocwise.export.scripts.r_text import comment, number, string, vector
from rocwise.export.scripts.recipe import check_size
from rocwise.i18n import Translator
from rocwise.version import __version__

_START = """library(pROC)
if (!l10n_info()[["UTF-8"]]) invisible(suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8")))"""

_AREAS = """truth <- held[[1]]
curves <- lapply(held[-1], function(rating) roc(truth, rating, levels = c(0, 1), direction = "<"))
r <- length(readers)
k <- length(modalities)
everyone <- unname(sapply(curves, function(curve) as.numeric(auc(curve))))
areas <- matrix(everyone[1:(r * k)], r, k, dimnames = list(readers, modalities))
print(areas)"""

_MEANS = """of_cases <- sapply(held[-1], function(x) (rank(x)[truth == 1] - rank(x[truth == 1])) / sum(truth == 0))
of_controls <- sapply(held[-1], function(x) (rank(x)[truth == 0] - rank(x[truth == 0])) / sum(truth == 1))
covariance <- stats::cov(of_cases) / sum(truth == 1) + stats::cov(of_controls) / sum(truth == 0)
with_interval <- function(estimate, se, df) {
  reach <- qt((1 + confidence) / 2, df) * se
  data.frame(estimate, se, df, low = estimate - reach, high = estimate + reach)
}
mean_over_readers <- function(values, covariance) {
  error <- stats::var(values) + r * max(mean(covariance[upper.tri(covariance)]), 0)
  with_interval(mean(values), sqrt(error / r), (r - 1) * (error / stats::var(values))^2)
}
columns_of <- function(modality) (modality - 1) * r + 1:r
means <- do.call(rbind, lapply(1:k, function(i) {
  mean_over_readers(areas[, i], covariance[columns_of(i), columns_of(i)])
}))
means <- data.frame(modality = modalities, transform(means, low = pmax(low, 0), high = pmin(high, 1)))
print(means)"""

_DIFFERENCES = """same_reader <- outer(rep(1:r, k), rep(1:r, k), "==")
same_modality <- outer(rep(1:k, each = r), rep(1:k, each = r), "==")
among_readers <- covariance[1:(r * k), 1:(r * k)]
cov2 <- mean(among_readers[!same_reader & same_modality])
cov3 <- mean(among_readers[!same_reader & !same_modality])
interaction <- sum((areas - outer(rowMeans(areas), colMeans(areas), "+") + mean(areas))^2) / ((r - 1) * (k - 1))
error <- interaction + r * max(cov2 - cov3, 0)
overall <- data.frame(f = r * stats::var(colMeans(areas)) / error, df1 = k - 1)
overall$df2 <- (r - 1) * (k - 1) * (error / interaction)^2
overall$p <- pf(overall$f, overall$df1, overall$df2, lower.tail = FALSE)
print(overall)
differences <- do.call(rbind, combn(k, 2, simplify = FALSE, function(pair) {
  found <- with_interval(mean(areas[, pair[1]] - areas[, pair[2]]), sqrt(2 * error / r), overall$df2)
  data.frame(first = modalities[pair[1]], second = modalities[pair[2]], found)
}))
differences$p <- with(differences, 2 * pt(-abs(estimate / se), df))
differences$p_holm <- p.adjust(differences$p, "holm")
print(differences)"""

_ALGORITHM = """algorithm <- do.call(rbind, lapply(1:k, function(i) {
  own <- c(columns_of(i), r * k + i)
  contrast <- cbind(-diag(r), 1)
  gaps <- as.vector(contrast %*% everyone[own])
  data.frame(modality = modalities[i], mean_over_readers(gaps, contrast %*% covariance[own, own] %*% t(contrast)))
}))
algorithm$p <- with(algorithm, 2 * pt(-abs(estimate / se), df))
print(algorithm)"""

_MRMCAOV = """if (requireNamespace("MRMCaov", quietly = TRUE)) {
  library(MRMCaov)
  n <- length(truth)
  long <- data.frame(
    truth = rep(truth, r * k), rating = unlist(held[1 + 1:(r * k)], use.names = FALSE), case = factor(rep(1:n, r * k)),
    reader = factor(rep(readers, each = n, times = k), readers),
    modality = factor(rep(modalities, each = n * r), modalities)
  )
  fit <- mrmc(empirical_auc(truth, rating), modality, reader, case, data = long, cov = DeLong)
  print(summary(fit, conf.level = confidence))
}"""


def script(analysis: Analysis, words: Translator) -> str:
    return "\n\n".join(_parts(analysis, words)) + "\n"


def _parts(analysis: Analysis, words: Translator) -> Iterator[str]:
    readings = analysis.readings
    yield comment(words("script.made", version=__version__))
    yield _START
    yield f'{comment(words("readers.script.held"))}\nheld <- read.csv(header = FALSE, text = "\n{_ranks(readings)}\n")'
    yield "\n".join(
        [
            f"readers <- {vector(string(printable(each)) for each in readings.readers)}",
            f"modalities <- {vector(string(printable(each) or 'AUC') for each in readings.modalities)}",
            f"confidence <- {number(analysis.settings.confidence)}",
        ]
    )
    yield f"{comment(words('readers.script.areas'))}\n{_AREAS}"
    yield f"{comment(words('readers.script.means'))}\n{_MEANS}"
    if len(readings.modalities) > 1:
        yield f"{comment(words('readers.script.differences'))}\n{_DIFFERENCES}"
        yield f"{comment(words('readers.script.mrmcaov'))}\n{_MRMCAOV}"
    if readings.algorithm is not None:
        yield f"{comment(words('readers.script.algorithm'))}\n{_ALGORITHM}"
    if analysis.settings.margin is not None:
        yield comment(words("script.not_repeated", sections=words("readers.margin.heading")))


def _ranks(readings: Readings) -> str:
    """Each subject's outcome and ranks, sorted so that their order does not point back to anyone."""
    rankings = [*(each for own in readings.rankings for each in own), *readings.algorithm_rankings]
    check_size(len(readings.sample.is_case) * (len(rankings) + 1))
    columns = [readings.sample.is_case, *(len(each.curve.scores) - each.levels for each in rankings)]
    return "\n".join(",".join(map(str, row)) for row in sorted(np.column_stack(columns).tolist()))
