"""The setting that answers a message which has no one-step fix. The page links to it, and the command names it."""

ANSWERED_BY = {
    "study.choose_state": "state",
    "study.choose_positive": "positive",
    "study.choose_markers": "markers",
    "study.choose_group_columns": "cases_column",
    "study.no_states": "state",
    "study.one_state": "state",
    "study.order_levels": "levels",
    "study.unplaced_levels": "levels",
    "study.too_many_markers": "markers",
    "cutoff.sample_prevalence": "prevalence",
    "cutoff.beyond_limit": "thresholds",
    "precision.own_prevalence": "prevalence",
    "decision.own_prevalence": "prevalence",
    "mcnemar.chosen_on_data": "thresholds",
    "mcnemar.no_cutoff": "thresholds",
    "comparison.not_equivalence": "margin",
    "margin.one_marker": "markers",
    "groups.nothing_to_compare": "group",
    "combination.fitted.nested": "combine",
    "covariates.too_large": "combine",
}
