"""An R script on riskRegression and survival that repeats a time-to-event analysis."""

from rocwise.analyses import horizon_cutoffs, time_dependent
from rocwise.analyses.analysis import Analysis
from rocwise.document.text import printable
from rocwise.export.scripts import r_data, remarks
from rocwise.export.scripts.r import IN_UTF8
from rocwise.export.scripts.r_text import comment, number, string, vector
from rocwise.i18n import Translator

_REPEATED = ("follow_up", "horizons", "horizons.concordance", "horizons.compared", "horizon_cutoffs")

_LIBRARIES = """library(survival)
library(prodlim)
library(riskRegression)"""

_RISKS = """risks <- setNames(Map(`*`, scores, signs), markers)
cohort <- data.frame(time, status = is_case)"""

_AREAS = """scored <- Score(
  risks, Hist(time, status) ~ 1, data = cohort, times = horizons, cause = 1,
  metrics = "auc", plots = "roc", cens.model = "km", null.model = FALSE, conf.int = confidence
)
areas <- as.data.frame(scored$AUC$score)
areas <- areas[order(match(areas$model, markers), areas$times), ]
print(areas)
if (length(markers) > 1) print(scored$AUC$contrasts)
reported_areas <- {reported}
if (any(abs(areas$AUC - reported_areas) > 1e-9)) warning({message})"""

_CONCORDANCE = """harrell <- do.call(rbind, Map(function(risk, marker) {
  found <- concordance(Surv(time, is_case == 1) ~ risk, reverse = TRUE, timefix = FALSE)
  data.frame(marker, harrell = found$concordance, se = sqrt(found$var))
}, unname(risks), markers))
print(harrell)"""

_CUTOFFS = """censoring <- prodlim(Hist(time, status > 0) ~ 1, data = cohort, reverse = TRUE)
uncensored <- function(at, before) stepfun(censoring$time, c(1, censoring$surv), right = before)(at)
weights <- ifelse(time > horizon, 1 / uncensored(horizon, FALSE), (is_case > 0) / uncensored(time, TRUE))
had_event <- is_case == 1 & time <= horizon
risk_in <- function(rows) {
  if (!any(rows) || max(time[rows]) < horizon && any(is_case[rows & time == max(time[rows])] == 0)) return(NA)
  course <- survfit(Surv(time[rows], factor(is_case[rows], 0:2)) ~ 1, se.fit = FALSE)
  c(0, course$pstate[, 2])[findInterval(horizon, course$time) + 1]
}
groups <- Map(function(risk, sign, threshold) risk >= sign * threshold, risks, signs, thresholds)[!is.na(thresholds)]
cutoffs <- do.call(rbind, Map(function(positive, marker) data.frame(
  marker,
  sensitivity = weighted.mean(positive, weights * had_event),
  specificity = weighted.mean(!positive, weights * !had_event),
  ppv = risk_in(positive), npv = 1 - risk_in(!positive)
), unname(groups), names(groups)))
print(cutoffs)"""

_LOG_RANK = "for (marker in {markers}) print(survdiff(Surv(time, is_case) ~ groups[[marker]]))"

_PLOT = """if (!interactive() && capabilities("cairo")) cairo_pdf("Rplots.pdf", onefile = TRUE)
for (at in horizons) plotROC(scored, times = at)
for (marker in names(groups)) {
  cohort$positive <- factor(groups[[marker]])
  plot(prodlim(Hist(time, status) ~ positive, data = cohort), cause = 1, plot.main = marker)
}"""


def script(analysis: Analysis, words: Translator) -> str:
    markers, settings = analysis.markers, analysis.settings
    horizons = time_dependent.SECTION.result(analysis).horizons.values()
    reported = vector(number(at.markers[marker.name].auc) for marker in markers for at in horizons)
    choices = [
        f"markers <- {vector(string(printable(marker.name)) for marker in markers)}",
        f"horizons <- {vector(map(number, settings.horizons))}",
        f"confidence <- {number(settings.confidence)}",
        comment(words("script.survival.risks")),
        f"signs <- {vector(number(marker.curve.sign) for marker in markers)}",
        _RISKS,
    ]
    areas = _AREAS.format(reported=reported, message=string(Translator().plain("script.r.changed")))
    parts = [
        comment(*remarks.opening(analysis, words, _REPEATED)),
        IN_UTF8,
        *r_data.data(analysis.study, words),
        "\n".join(choices),
        _LIBRARIES,
        f"{comment(words('script.survival.areas'))}\n{areas}",
        f"{comment(words('script.survival.concordance'))}\n{_CONCORDANCE}",
        _cutoffs(analysis, words),
        f"{comment(words('script.survival.plot'))}\n{_PLOT}",
    ]
    return "\n\n".join(parts) + "\n"


def _cutoffs(analysis: Analysis, words: Translator) -> str:
    result = horizon_cutoffs.SECTION.result(analysis)
    thresholds = {name: each.threshold for name, each in result.markers.items()}
    lines = [
        comment(words("script.survival.cutoffs")),
        f"horizon <- {number(result.time)}",
        f"thresholds <- {vector(number(thresholds.get(marker.name)) for marker in analysis.markers)}",
        _CUTOFFS,
    ]
    if tested := [string(printable(name)) for name, each in result.markers.items() if each.log_rank]:
        lines.append(_LOG_RANK.format(markers=vector(tested)))
    return "\n".join(lines)
