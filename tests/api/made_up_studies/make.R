# Makes up three studies and writes pROC's answers for them: Rscript make.R, from this folder.
library(pROC)
library(jsonlite)
set.seed(2027)

skewed <- function(ill) round(rlnorm(length(ill), 1 + 0.8 * ill, 0.6 + 0.4 * ill), 2)
rated <- function(ill) findInterval(rnorm(length(ill), 1.2 * ill), c(-0.5, 0.3, 1, 1.8)) + 1
falling <- function(ill) round(rnorm(length(ill), 40 - 3 * ill, 4))
mostly_zero <- function(ill) skewed(ill) * rbinom(length(ill), 1, 0.3 + 0.4 * ill)

study <- function(cases, controls, makers) {
  ill <- sample(rep(1:0, c(cases, controls)))
  data.frame(ill, lapply(makers, function(make) make(ill)))
}
studies <- list(
  laboratory = study(60, 90, list(crp = skewed, grade = rated, albumin = falling)),
  rare = study(12, 240, list(antibody = mostly_zero, crp = skewed)),
  ratings = study(40, 40, list(grade = rated))
)
studies$laboratory$crp[c(3, 50)] <- NA

# pROC's paired test needs curves of one direction, so the falling marker is negated.
sign_of <- function(marker) if (marker == "albumin") -1 else 1

of_marker <- function(curve, name) {
  best <- coords(curve, "best", ret = c("threshold", "tp", "fp", "fn", "tn"))
  best$threshold <- sign_of(name) * best$threshold
  partial <- function(...) as.numeric(auc(curve, partial.auc = c(1, 0.8), ...))
  list(
    name = name,
    direction = if (sign_of(name) > 0) "high" else "low",
    auc = as.numeric(curve$auc),
    se_delong = sqrt(var(curve)),
    ci_delong = ci.auc(curve)[-2],
    mann_whitney = list(p = wilcox.test(curve$cases, curve$controls, exact = FALSE, correct = FALSE)$p.value),
    youden = as.list(best[which.max(best$tp), ]),
    partial = list(area = partial(), standardized = partial(partial.auc.correct = TRUE))
  )
}

of_pair <- function(pair, curves) {
  test <- roc.test(curves[[pair[1]]], curves[[pair[2]]], paired = TRUE)
  list(first = pair[1], second = pair[2], z = unname(test$statistic), p = test$p.value, ci = c(test$conf.int))
}

for (name in names(studies)) {
  write.csv(studies[[name]], paste0(name, ".csv"), row.names = FALSE, na = "")
  rows <- na.omit(studies[[name]])
  curve_of <- function(values, marker) roc(rows$ill, sign_of(marker) * values, levels = 0:1, direction = "<")
  curves <- Map(curve_of, rows[-1], names(rows)[-1])
  pairs <- if (length(curves) > 1) combn(names(curves), 2, of_pair, FALSE, curves) else list()
  answers <- list(markers = unname(Map(of_marker, curves, names(curves))), comparisons = pairs)
  write_json(answers, paste0(name, ".json"), auto_unbox = TRUE, digits = NA, pretty = TRUE)
}
