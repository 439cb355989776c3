"""An R script on pROC that repeats the areas, cut-offs, comparisons and plot."""

from collections.abc import Iterator

from rocwise.analyses.analysis import Analysis
from rocwise.document.text import printable
from rocwise.export.scripts import r_data, r_models, remarks
from rocwise.export.scripts.r_text import comment, number, string, vector
from rocwise.i18n import Translator

_REPEATED = ("participants", "area", "cutoff", "comparison")

IN_UTF8 = """if (!l10n_info()[["UTF-8"]]) invisible(suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8")))"""

_CURVES = """curves <- Map(
  function(score, direction) roc(is_case, score, levels = c(0, 1), direction = direction),
  scores, directions
)"""

_AREAS = """areas <- do.call(rbind, Map(function(curve, marker) {
  limits <- ci.auc(curve, conf.level = confidence, method = "delong")
  area <- as.numeric(auc(curve))
  data.frame(marker, auc = area, se = sqrt(var(curve, method = "delong")), low = limits[1], high = limits[3])
}, unname(curves), markers))
print(areas)"""

_CHECK = """same_counts <- sum(is_case == 1) == {cases} && sum(is_case == 0) == {controls}
if (!same_counts || any(abs(areas$auc - reported_areas) > 1e-9)) {{
  warning({message})
}}"""

# As in stats/cutoffs.py, a larger merit is better.
_MERITS = {
    "youden": "tp * (tn + fp) - fp * (tp + fn)",
    "corner": "-((1 - sensitivity)^2 + (1 - specificity)^2)",
    "cost": "-({ratio} * prevalence * (1 - sensitivity) + (1 - prevalence) * (1 - specificity))",
    "sensitivity": "ifelse(tp / (tp + fn) >= {minimum}, tn * (tp + fn + 1) + tp, -1)",
    "specificity": "ifelse(tn / (tn + fp) >= {minimum}, tp * (tn + fp + 1) + tn, -1)",
}

_CUTOFFS = """measures <- c("threshold", "tp", "fp", "fn", "tn", "sensitivity", "specificity")
best_threshold <- function(curve) {{
  every <- coords(curve, "all", ret = measures, transpose = FALSE)
  every[2:5] <- round(every[2:5])
  prevalence <- prevalence_of(curve)
  merit <- with(every, {merit})
  best <- every[merit >= max(merit){tolerance}, ]
  best <- subset(best, {useful})
  best$threshold[order(-best$tp, -best$fp)][1]
}}
cutoffs <- do.call(rbind, Map(function(curve, marker, threshold) {{
  if (is.na(threshold)) threshold <- best_threshold(curve)
  if (is.na(threshold)) return(NULL)
  at <- coords(curve, threshold, input = "threshold", ret = measures, transpose = FALSE)
  at$threshold <- threshold
  prevalence <- prevalence_of(curve)
  at[2:5] <- round(at[2:5])
  exact <- function(hits, misses) binom.test(hits, hits + misses, conf.level = confidence)$conf.int
  at[c("sensitivity_low", "sensitivity_high")] <- as.list(exact(at$tp, at$fn))
  at[c("specificity_low", "specificity_high")] <- as.list(exact(at$tn, at$fp))
  found <- prevalence * at$sensitivity
  cleared <- (1 - prevalence) * at$specificity
  at$ppv <- found / (found + (1 - prevalence) * (1 - at$specificity))
  at$npv <- cleared / (cleared + prevalence * (1 - at$sensitivity))
  data.frame(marker, at, row.names = NULL)
}}, unname(curves), markers, fixed_thresholds))
print(cutoffs)"""

# pROC warns against pairing curves of opposite directions, so `low` markers are turned round.
_COMPARISONS = """rising <- Map(function(score, direction) if (direction == "<") score else -score, scores, directions)
comparisons <- do.call(rbind, combn(length(rising), 2, simplify = FALSE, function(pair) {
  both <- !is.na(rising[[pair[1]]]) & !is.na(rising[[pair[2]]])
  if (min(sum(is_case[both] == 1), sum(is_case[both] == 0)) < 5) return(NULL)
  two <- lapply(rising[pair], function(score) roc(is_case[both], score[both], levels = c(0, 1), direction = "<"))
  test <- roc.test(two[[1]], two[[2]], method = "delong", paired = TRUE, conf.level = confidence)
  data.frame(
    first = markers[pair[1]], second = markers[pair[2]], n = sum(both),
    difference = as.numeric(auc(two[[1]])) - as.numeric(auc(two[[2]])),
    low = test$conf.int[1], high = test$conf.int[2], z = unname(test$statistic), p = test$p.value
  )
}))
comparisons$p_holm <- p.adjust(comparisons$p, "holm")
print(comparisons)"""

_PLOT = """if (!interactive() && capabilities("cairo")) cairo_pdf("Rplots.pdf")
colours <- {colours}
par(pty = "s")
for (i in seq_along(curves)) {{
  plot(curves[[i]], add = i > 1, col = colours[i], lty = i, legacy.axes = TRUE, main = {title})
}}
legend("bottomright", legend = labels, col = colours, lty = seq_along(curves), lwd = 2, bty = "n")"""


def script(analysis: Analysis, words: Translator) -> str:
    parts = [
        comment(*remarks.opening(analysis, words, (*_REPEATED, *r_models.repeated(analysis)))),
        f"library(pROC)\n{IN_UTF8}",
        *r_data.data(r_models.with_further_columns(analysis), words),
        *r_models.setting_aside(analysis, words),
        *_analyses(analysis, words),
        *r_models.models(analysis, words),
    ]
    return "\n\n".join(parts) + "\n"


def _analyses(analysis: Analysis, words: Translator) -> Iterator[str]:
    markers, settings, sample = analysis.markers, analysis.settings, analysis.study.sample
    yield "\n".join(
        [
            f"markers <- {vector(string(printable(marker.name)) for marker in markers)}",
            f"labels <- {vector(string(printable(marker.label)) for marker in markers)}",
            "names(scores) <- markers",
            f"confidence <- {number(settings.confidence)}",
            comment(words("script.r.directions")),
            f"directions <- {vector(string('<' if marker.direction == 'high' else '>') for marker in markers)}",
            _CURVES,
        ]
    )
    yield f"{comment(words('script.r.areas'))}\n{_AREAS}"
    reported = vector(number(analysis.area(marker).auc) for marker in markers)
    check = _CHECK.format(
        cases=sample.cases, controls=sample.controls, message=string(Translator().plain("script.r.changed"))
    )
    yield f"{comment(remarks.counts(analysis, words))}\nreported_areas <- {reported}\n{check}"
    yield _cutoffs(analysis, words)
    if len(markers) > 1:
        yield f"{comment(words('script.r.comparisons'))}\n{_COMPARISONS}"
    colours = vector(string(settings.figure_style.pen(marker.index).colour) for marker in markers)
    plot = _PLOT.format(colours=colours, title=string(printable(settings.figure_title or "")))
    yield f"{comment(words('script.r.plot'))}\n{plot}"


def _cutoffs(analysis: Analysis, words: Translator) -> str:
    settings, criterion = analysis.settings, analysis.criterion
    thresholds = dict(settings.thresholds)
    if analysis.split is not None:  # they were chosen on the training rows, which the script does not tell apart
        cutoffs = {marker.name: analysis.cutoff(marker) for marker in analysis.markers}
        thresholds = {name: cutoff.accuracy.threshold for name, cutoff in cutoffs.items() if cutoff is not None}
    fixed = vector(number(thresholds.get(marker.name)) for marker in analysis.markers)
    code = _CUTOFFS.format(
        merit=_MERITS[criterion.kind].format(ratio=number(criterion.cost_ratio), minimum=number(criterion.minimum)),
        tolerance=" - 1e-13 * abs(max(merit))" * (criterion.kind in ("corner", "cost")),
        useful="tp * tn > fp * fn" if criterion.kind == "youden" else "tp + fp > 0 & tn + fn > 0",
    )
    prevalence = "mean(curve$response == 1)" if settings.prevalence is None else number(settings.prevalence)
    function = f"prevalence_of <- function(curve) {prevalence}"
    return f"{comment(words('script.r.cutoffs'))}\nfixed_thresholds <- {fixed}\n{function}\n{code}"
