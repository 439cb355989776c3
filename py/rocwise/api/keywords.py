"""Each function's keywords, for editors and type checkers. `python -m tools.keywords` writes this file."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict


class ReadKeywords(TypedDict, total=False):
    sheet: str | float | None
    """Sheet. The workbook’s sheet that holds the data."""
    header_row: float | str | None
    """Header row. The row that holds the column names; 0 if there is none."""
    separator: str | float | None
    """Separator. The character between cells in a text file."""
    decimal: Literal[".", ","] | None
    """Decimal mark. Whether decimals follow a point or a comma."""
    encoding: str | float | None
    """Encoding. The text encoding, such as utf-8 or windows-1255."""
    hidden_rows: Literal["exclude", "include"] | None
    """Hidden rows. Whether the rows that a spreadsheet hides or filters out are part of the study."""
    thousands: Mapping[str, Literal["yes", "no"]] | None
    """Thousands marks. Whether a column’s numbers such as 1.200 or 1,200 mean 1200."""


class AnalyzeKeywords(TypedDict, total=False):
    language: Literal["en", "he"] | None
    """Report language. The language of the report and its exports. Default: en."""
    style: Literal["apa", "medical"] | None
    """Journal style. How numbers, intervals and references are written, in every output. Default: apa."""
    figure_title: str | float | None
    """Figure title. Replaces the title of the main figure."""
    labels: Mapping[str, str | float] | None
    """Name in the report. What the report calls a column."""
    greyscale: bool | None
    """Greyscale figures. Tell curves apart by shade and dashes alone."""
    dpi: float | str | None
    """Image resolution (dpi). Dots per inch of PNG and TIFF figures, up to 1,200. Journals ask for 300 to 1,200.
    Default: 300."""
    figure_width: float | str | None
    """Width (mm). The width of every saved figure, from 60 to 250 mm. A journal’s column is about 85."""
    figure_font: Literal["arial", "times"] | None
    """Font. The typeface of the figures. Default: arial."""
    figure_font_size: float | str | None
    """Text size (pt). From 6 to 14 points, at the figure’s width. It is 9 unless given, or 8 in a figure under 110
    mm."""
    figure_grid: bool | None
    """Grid. Draw a pale line at each tick."""
    state: str | None
    """Outcome. The column that holds the reference standard."""
    positive: str | float | Iterable[str | float] | None
    """Positive value. The value of the outcome that makes a case."""
    negative: str | float | Iterable[str | float] | None
    """Negative values. The values that make a control, when the outcome has more than two."""
    excluded: str | float | Iterable[str | float] | None
    """Excluded values. Values of the outcome whose rows are left out, and counted."""
    empty_is_negative: bool | None
    """An empty outcome is negative. For an outcome column in which only the cases are marked."""
    states: str | float | Iterable[str | float] | None
    """States, from lowest to highest. Three or more values of the outcome, in order, to analyse side by side."""
    markers: Mapping[str, Literal["high", "low"]] | Iterable[str] | None
    """Markers. The values to evaluate, each with its direction."""
    cases_column: str | None
    """Column of the cases. With one column per group: the cases’ values."""
    controls_column: str | None
    """Column of the controls. With one column per group: the controls’ values."""
    counts_of: str | None
    """They are counts at each value of. The column of categories in a table of counts. The two groups then count
    people, and may be the table’s columns or its rows."""
    weight: str | None
    """Frequency weight. How many participants each row stands for."""
    unweighted: bool | None
    """Ignore the file’s weights. Count each row once, even if the SPSS file has a weight switched on."""
    missing: Mapping[str, str | float | Iterable[str | float]] | None
    """Codes for missing. Values of a column that stand for missing, such as 999; separate several with semicolons."""
    text_as_missing: str | Iterable[str] | None
    """Treat text as missing. Markers whose cells of text are left out, and counted."""
    text_as_number: Mapping[str, str | float | Iterable[str | float]] | None
    """Read as numbers. A marker’s flagged results, such as 12.5 H, to read without their flags."""
    text_as_lowest: Mapping[str, str | float | Iterable[str | float]] | None
    """Ranked lowest. A marker’s texts, such as BDL, that rank below every measured value."""
    text_as_highest: Mapping[str, str | float | Iterable[str | float]] | None
    """Ranked highest. A marker’s texts, such as >ULOQ, that rank above every measured value."""
    real_values: Mapping[str, str | float | Iterable[str | float]] | None
    """Real values. Values of a marker that look like codes for missing, such as 999, but were measured."""
    ignored_columns: str | Iterable[str] | None
    """Not a count, subject or filter. Columns that look like counts, subject identifiers or a filter, but have no
    part in this analysis."""
    filter: str | None
    """Filter variable. Rows in which this column is 0 or missing are left out, and counted."""
    computed: Mapping[str, str | float] | None
    """Computed columns. New columns, such as neutrophils / lymphocytes, hba1c >= 6.5 or bands(age, 50, 65). A name
    with spaces goes in backticks."""
    where: str | float | None
    """Filter. The rows to keep, such as age > 50 and sex == 'F'. The others are counted among the exclusions."""
    one_row: Literal["first", "last", "mean", "min", "max"] | None
    """One row per subject. Joins each subject’s rows into one, from each column’s non-missing values in the order
    of the file."""
    missing_rows: Literal["listwise", "per_marker"] | None
    """Rows with a missing marker. On its own rows, a marker keeps everyone who has it, and each comparison uses
    those who have both. Default: listwise."""
    limits: Mapping[str, Literal["tie", "value", "missing"]] | None
    """Detection limits. How to rank results such as <0.05 when their order is not certain."""
    levels: Mapping[str, str | float | Iterable[str | float]] | None
    """Levels, from lowest to highest. The order of a marker made of words."""
    group: str | None
    """Subgroups. A column that divides the participants into independent groups."""
    cluster: str | None
    """Subject identifier. For several rows per subject, such as two eyes or repeated visits."""
    split: str | None
    """Subset column. Cut-offs and combinations are fitted on the training rows of this column, and tested on its
    validation rows."""
    combine: str | Iterable[str] | None
    """Markers and covariates to combine. Two or more columns, to be weighted by logistic regression and cross-
    validated. One that is not a marker is a covariate."""
    base: str | Iterable[str] | None
    """Base model. What is known already, such as age and sex. Each marker is added to these in turn."""
    covariates: str | Iterable[str] | None
    """Adjust for. Covariates that shift the marker’s values in people without the condition, such as age, sex or
    centre."""
    covariate_types: Mapping[str, Literal["numeric", "categorical"]] | None
    """Type of covariate. Text and labelled codes are read as categories, and other numbers as a quantity."""
    category_names: Mapping[str, str | float | Iterable[str | float]] | None
    """Rename or merge categories. Each as value->name. Values that get the same name become one category."""
    time: str | None
    """Follow-up time. The time to the event, or to the last contact for those without it. It makes this a time-to-
    event study."""
    competing: str | float | Iterable[str | float] | None
    """Competing events. Outcomes after which the event can no longer happen, such as death from another cause."""
    reader: str | None
    """Reader. The column that says who made each reading. It makes this a reader study."""
    modality: str | None
    """Modality. The column that says how each reading was made, such as CT or MRI, or with and without an aid."""
    screening: bool | None
    """Screen many markers. Rank every numeric column, in place of analysing chosen markers."""
    read_as: Mapping[str, Literal["missing", "real", "number", "lowest", "highest"]] | None
    """In every column. In screening, what a code or a text means in every column that holds it."""
    sheet: str | float | None
    """Sheet. The workbook’s sheet that holds the data."""
    header_row: float | str | None
    """Header row. The row that holds the column names; 0 if there is none."""
    separator: str | float | None
    """Separator. The character between cells in a text file."""
    decimal: Literal[".", ","] | None
    """Decimal mark. Whether decimals follow a point or a comma."""
    encoding: str | float | None
    """Encoding. The text encoding, such as utf-8 or windows-1255."""
    hidden_rows: Literal["exclude", "include"] | None
    """Hidden rows. Whether the rows that a spreadsheet hides or filters out are part of the study."""
    thousands: Mapping[str, Literal["yes", "no"]] | None
    """Thousands marks. Whether a column’s numbers such as 1.200 or 1,200 mean 1200."""
    confidence: float | str | None
    """Confidence level. The level of every interval, such as 0.95 or 95%. Default: 0.95."""
    prevalence: float | str | None
    """Population prevalence. Such as 0.1 or 10%, for predictive values, precision and net benefit. Without it, the
    sample’s own is used."""
    thresholds: Mapping[str, float | str] | None
    """Prespecified cut-off. A cut-off from the protocol or the literature, reported as such."""
    post_hoc: str | Iterable[str] | None
    """Chosen after seeing these data. Markers whose given cut-off was not prespecified. The report says so, and
    calls it preliminary."""
    confirmed_thresholds: Mapping[str, float | str] | None
    """Confirmed cut-off. Repeats a prespecified cut-off, to say that it is meant although it lies outside the
    measured values."""
    criterion: Literal["youden", "corner", "cost", "sensitivity", "specificity"] | None
    """Choose the cut-off by. The criterion for markers whose cut-off was not prespecified. Default: youden."""
    cost_ratio: float | str | None
    """Cost ratio. How many false positives cost as much as one false negative. Default: 1."""
    min_sensitivity: float | str | None
    """Minimum sensitivity. The sensitivity that a cut-off must reach. Default: 0.9."""
    min_specificity: float | str | None
    """Minimum specificity. The specificity that a cut-off must reach. Default: 0.9."""
    bootstrap: float | str | None
    """Bootstrap resamples. Such as 2000; 0 turns resampling off. Without it, cut-offs are validated on up to 5,000
    rows."""
    seed: float | str | None
    """Random seed. The same seed gives the same resamples. Default: 2027."""
    include: str | float | Iterable[str | float] | None
    """Include in the report. Further analyses to add to the report and its exports."""
    strata: Mapping[str, str | float | Iterable[str | float]] | None
    """Limits of the bands. Such as 10; 20, for three bands: below 10, 10 to under 20, and 20 or more. Best set
    before looking at the results."""
    pre_test: float | str | None
    """Pre-test probability. The probability of the condition before testing, such as 0.2 or 20%. Without it, the
    prevalence is used."""
    training: str | float | None
    """Training set. The value of the subset column that marks the rows on which cut-offs are chosen and
    combinations fitted."""
    evaluation: str | float | Iterable[str | float] | None
    """Validation set. The values that mark the validation rows, where the subset column has more than two."""
    evaluate_rest: bool | None
    """Validate on all the other values. Every value of the subset column but the training one marks a validation
    row."""
    blank_split: Literal["training", "validation", "neither"] | None
    """Blanks in the subset column. The set of the rows that have no value there."""
    partial: str | float | tuple[float, float] | None
    """Range of the partial area. Two proportions, such as 0.8-1."""
    partial_over: Literal["specificity", "sensitivity"] | None
    """The range is of. Whether the range of the partial area is one of specificity or of sensitivity. Default:
    specificity."""
    at_specificity: float | str | None
    """Fixed specificity. Such as 0.9: gives each marker’s sensitivity there."""
    at_sensitivity: float | str | None
    """Fixed sensitivity. Such as 0.9: gives each marker’s specificity there."""
    interval: Literal["delong", "logit", "score"] | None
    """AUC interval. Choose DeLong’s to match other software. It can be too narrow with a small group or a high
    AUC."""
    null_auc: float | str | None
    """Null-hypothesis AUC. Such as 0.7, the least that would be of use."""
    alternative: Literal["two-sided", "greater", "less"] | None
    """Alternative hypothesis. In a pair of markers, it is about the one listed first. Default: two-sided."""
    margin: float | str | None
    """Margin. The largest difference in AUC that would not matter, such as 0.05."""
    margin_test: Literal["non-inferiority", "equivalence"] | None
    """Test for. No worse by more than the margin, or within it on both sides. Default: non-inferiority."""
    comparator: str | None
    """Compared with. The established marker, which the others must match."""
    selected_from: float | str | None
    """Markers screened. The number of markers from which these were selected, on the same participants. The report
    then says so."""
    at_fpr: str | float | Iterable[str | float] | None
    """Heights at false positive rates. One or several, such as 0.1; 25%; 1/3."""
    transform: Literal["log", "logistic", "rank"] | None
    """Transform. It is shown here only; every other result uses the original values."""
    reader_of: Mapping[str, str | float] | None
    """Reader. With a column of ratings per reader and modality: whose ratings each column holds. It makes this a
    reader study."""
    modality_of: Mapping[str, str | float] | None
    """Modality. With a column of ratings per reader and modality: each column’s modality."""
    algorithm: str | float | None
    """Algorithm. The reader, or the chosen column of scores, that is an algorithm. It is compared with the mean of
    the readers."""
    drop_incomplete: bool | None
    """Leave out incomplete subjects. In a reader study, leave out every subject who lacks a reading, for all the
    readers."""
    probabilities: str | Iterable[str] | None
    """Markers that are predicted risks. Each is a probability, from 0 to 1, of being a case. They get calibration
    and decision curves."""
    percentages: str | Iterable[str] | None
    """Risks given as percentages. Predicted risks that run from 0 to 100. Their cut-offs are given in per cent
    too."""
    risk_range: str | float | tuple[float, float] | None
    """Range of risk thresholds. The risks at which one might reasonably choose to act, such as 5%-30%. Without it,
    from 0 to at least 50%."""
    treat_at: float | str | None
    """Threshold probability for net benefit. The risk at which you would act. Without one, the prevalence is used."""
    state_scores: Mapping[str, str | float] | None
    """A score for each state. For states in no order, such as a classifier’s classes: say which state each marker
    is the score or probability of. Higher must mean that state is more likely. At least three states are
    needed."""
    screened: float | str | None
    """Assessed for eligibility. How many people were considered for the study."""
    ineligible_reasons: str | float | None
    """Why some were not eligible. Separate reasons with semicolons, such as Under 18: 12; Already treated: 8"""
    eligible: float | str | None
    """Eligible. How many were eligible, including any who are not in the data."""
    unenrolled_reasons: str | float | None
    """Why some eligible were not enrolled. Separate reasons with semicolons, such as Declined: 9; Moved away: 2"""
    validate_on: object | None
    """Validation cohort. A second data file, on which the cut-offs and the combined model are tested unchanged."""
    validation_columns: Mapping[str, str | float] | None
    """Columns in the validation cohort. For a column of the development study, its name in the validation cohort,
    where that differs."""
    validation_settings: Mapping[str, object] | str | None
    """Settings of the validation file. Answers that hold for the second file alone, such as its positive value,
    its sheet or its codes for missing. As a flag, in JSON."""
    frozen: Mapping[str, object] | str | None
    """Frozen model. The cut-offs, coefficients and summary figures of a development study, as the saved analysis
    that freezing writes holds them."""
    horizons: str | float | Iterable[str | float] | None
    """Horizons. The times by which to predict the event, in the unit of the follow-up time, such as 12; 36; 60."""
    cutoff_horizon: float | str | None
    """Horizon of the cut-off. The horizon at which cut-offs are chosen and judged. By default it is the longest."""
    figure_x_axis: Literal["fpr", "specificity"] | None
    """Horizontal axis. How an ROC curve’s horizontal axis is numbered. The curve itself is the same. Default: fpr."""
    figure_percent: bool | None
    """Axes in percent. Number sensitivity, specificity and other rates from 0 to 100."""
    figure_x_title: str | float | None
    """Horizontal axis title. Replaces the title under each ROC curve."""
    figure_y_title: str | float | None
    """Vertical axis title. Replaces the title beside each ROC curve."""
    figure_legend: Literal["auto", "inside", "below"] | None
    """Legend. Automatic puts it inside the plot if it hides no curve. One larger than its plot always stands
    below. Default: auto."""
    figure_intervals: bool | None
    """Intervals in the legend. Give each AUC’s confidence interval in the main figure. Default: TRUE."""
    figure_cutoffs: bool | None
    """Mark the cut-offs. Mark each cut-off on its ROC curve, and on the dot plot. Default: TRUE."""
    figure_panels: bool | None
    """A panel for each marker. Draw each curve of the main figure in a lettered panel of its own."""
    figure_colours: Mapping[str, str | float] | None
    """Colour. A marker’s colour: a code such as #0072b2, or a name such as red."""
    figure_lines: (
        Mapping[str, Literal["solid", "dashed", "dotted", "dash-dot", "long-dash", "short-dash", "dash-dot-dot"]] | None
    )
    """Line. A marker’s line: solid, dashed, dotted, dash-dot, long-dash, short-dash or dash-dot-dot."""
    dot_plot_axis: Literal["auto", "linear", "log"] | None
    """Dot plot’s axis. A log axis spreads out skewed values. Automatic takes it for a positive, strongly skewed
    marker. Default: auto."""
    decimals: float | str | None
    """Decimals. Decimal places of AUCs and other proportions. Percentages keep one."""
    group_names: str | float | Iterable[str | float] | None
    """Group names. What the report calls those with the condition, then those without it."""
    units: Mapping[str, str | float] | None
    """Unit. A column’s unit of measurement, written after its cut-offs and values."""
    contents: Mapping[str, Literal["report", "supplement", "neither"]] | None
    """Where it goes. Whether an analysis goes into the report, its supplement or neither."""
    reference_marker: str | None
    """Reference marker. Compare each AUC with this marker’s alone, such as the test in current use. Fewer
    comparisons need less adjustment."""
    baseline: str | Iterable[str] | None
    """Characteristics. The columns to describe by group. A missing value here excludes no one from the analysis."""
    baseline_as: Mapping[str, Literal["median", "mean", "counts"]] | None
    """Described by. How the baseline table describes a column. By default, quantities have a median and categories
    have counts."""


class ScreenKeywords(TypedDict, total=False):
    language: Literal["en", "he"] | None
    """Report language. The language of the report and its exports. Default: en."""
    style: Literal["apa", "medical"] | None
    """Journal style. How numbers, intervals and references are written, in every output. Default: apa."""
    figure_title: str | float | None
    """Figure title. Replaces the title of the main figure."""
    labels: Mapping[str, str | float] | None
    """Name in the report. What the report calls a column."""
    greyscale: bool | None
    """Greyscale figures. Tell curves apart by shade and dashes alone."""
    dpi: float | str | None
    """Image resolution (dpi). Dots per inch of PNG and TIFF figures, up to 1,200. Journals ask for 300 to 1,200.
    Default: 300."""
    figure_width: float | str | None
    """Width (mm). The width of every saved figure, from 60 to 250 mm. A journal’s column is about 85."""
    figure_font: Literal["arial", "times"] | None
    """Font. The typeface of the figures. Default: arial."""
    figure_font_size: float | str | None
    """Text size (pt). From 6 to 14 points, at the figure’s width. It is 9 unless given, or 8 in a figure under 110
    mm."""
    figure_grid: bool | None
    """Grid. Draw a pale line at each tick."""
    state: str | None
    """Outcome. The column that holds the reference standard."""
    positive: str | float | Iterable[str | float] | None
    """Positive value. The value of the outcome that makes a case."""
    negative: str | float | Iterable[str | float] | None
    """Negative values. The values that make a control, when the outcome has more than two."""
    excluded: str | float | Iterable[str | float] | None
    """Excluded values. Values of the outcome whose rows are left out, and counted."""
    empty_is_negative: bool | None
    """An empty outcome is negative. For an outcome column in which only the cases are marked."""
    weight: str | None
    """Frequency weight. How many participants each row stands for."""
    unweighted: bool | None
    """Ignore the file’s weights. Count each row once, even if the SPSS file has a weight switched on."""
    missing: Mapping[str, str | float | Iterable[str | float]] | None
    """Codes for missing. Values of a column that stand for missing, such as 999; separate several with semicolons."""
    text_as_missing: str | Iterable[str] | None
    """Treat text as missing. Markers whose cells of text are left out, and counted."""
    text_as_number: Mapping[str, str | float | Iterable[str | float]] | None
    """Read as numbers. A marker’s flagged results, such as 12.5 H, to read without their flags."""
    text_as_lowest: Mapping[str, str | float | Iterable[str | float]] | None
    """Ranked lowest. A marker’s texts, such as BDL, that rank below every measured value."""
    text_as_highest: Mapping[str, str | float | Iterable[str | float]] | None
    """Ranked highest. A marker’s texts, such as >ULOQ, that rank above every measured value."""
    real_values: Mapping[str, str | float | Iterable[str | float]] | None
    """Real values. Values of a marker that look like codes for missing, such as 999, but were measured."""
    ignored_columns: str | Iterable[str] | None
    """Not a count, subject or filter. Columns that look like counts, subject identifiers or a filter, but have no
    part in this analysis."""
    filter: str | None
    """Filter variable. Rows in which this column is 0 or missing are left out, and counted."""
    computed: Mapping[str, str | float] | None
    """Computed columns. New columns, such as neutrophils / lymphocytes, hba1c >= 6.5 or bands(age, 50, 65). A name
    with spaces goes in backticks."""
    where: str | float | None
    """Filter. The rows to keep, such as age > 50 and sex == 'F'. The others are counted among the exclusions."""
    one_row: Literal["first", "last", "mean", "min", "max"] | None
    """One row per subject. Joins each subject’s rows into one, from each column’s non-missing values in the order
    of the file."""
    limits: Mapping[str, Literal["tie", "value", "missing"]] | None
    """Detection limits. How to rank results such as <0.05 when their order is not certain."""
    levels: Mapping[str, str | float | Iterable[str | float]] | None
    """Levels, from lowest to highest. The order of a marker made of words."""
    cluster: str | None
    """Subject identifier. For several rows per subject, such as two eyes or repeated visits."""
    read_as: Mapping[str, Literal["missing", "real", "number", "lowest", "highest"]] | None
    """In every column. In screening, what a code or a text means in every column that holds it."""
    sheet: str | float | None
    """Sheet. The workbook’s sheet that holds the data."""
    header_row: float | str | None
    """Header row. The row that holds the column names; 0 if there is none."""
    separator: str | float | None
    """Separator. The character between cells in a text file."""
    decimal: Literal[".", ","] | None
    """Decimal mark. Whether decimals follow a point or a comma."""
    encoding: str | float | None
    """Encoding. The text encoding, such as utf-8 or windows-1255."""
    hidden_rows: Literal["exclude", "include"] | None
    """Hidden rows. Whether the rows that a spreadsheet hides or filters out are part of the study."""
    thousands: Mapping[str, Literal["yes", "no"]] | None
    """Thousands marks. Whether a column’s numbers such as 1.200 or 1,200 mean 1200."""
    confidence: float | str | None
    """Confidence level. The level of every interval, such as 0.95 or 95%. Default: 0.95."""
    interval: Literal["delong", "logit", "score"] | None
    """AUC interval. Choose DeLong’s to match other software. It can be too narrow with a small group or a high
    AUC."""
    figure_x_axis: Literal["fpr", "specificity"] | None
    """Horizontal axis. How an ROC curve’s horizontal axis is numbered. The curve itself is the same. Default: fpr."""
    figure_percent: bool | None
    """Axes in percent. Number sensitivity, specificity and other rates from 0 to 100."""
    figure_x_title: str | float | None
    """Horizontal axis title. Replaces the title under each ROC curve."""
    figure_y_title: str | float | None
    """Vertical axis title. Replaces the title beside each ROC curve."""
    figure_legend: Literal["auto", "inside", "below"] | None
    """Legend. Automatic puts it inside the plot if it hides no curve. One larger than its plot always stands
    below. Default: auto."""
    decimals: float | str | None
    """Decimals. Decimal places of AUCs and other proportions. Percentages keep one."""
    group_names: str | float | Iterable[str | float] | None
    """Group names. What the report calls those with the condition, then those without it."""
    units: Mapping[str, str | float] | None
    """Unit. A column’s unit of measurement, written after its cut-offs and values."""
    contents: Mapping[str, Literal["report", "supplement", "neither"]] | None
    """Where it goes. Whether an analysis goes into the report, its supplement or neither."""


class CurveKeywords(TypedDict, total=False):
    language: Literal["en", "he"] | None
    """Report language. The language of the report and its exports. Default: en."""
    style: Literal["apa", "medical"] | None
    """Journal style. How numbers, intervals and references are written, in every output. Default: apa."""
    figure_title: str | float | None
    """Figure title. Replaces the title of the main figure."""
    labels: Mapping[str, str | float] | None
    """Name in the report. What the report calls a column."""
    greyscale: bool | None
    """Greyscale figures. Tell curves apart by shade and dashes alone."""
    dpi: float | str | None
    """Image resolution (dpi). Dots per inch of PNG and TIFF figures, up to 1,200. Journals ask for 300 to 1,200.
    Default: 300."""
    figure_width: float | str | None
    """Width (mm). The width of every saved figure, from 60 to 250 mm. A journal’s column is about 85."""
    figure_font: Literal["arial", "times"] | None
    """Font. The typeface of the figures. Default: arial."""
    figure_font_size: float | str | None
    """Text size (pt). From 6 to 14 points, at the figure’s width. It is 9 unless given, or 8 in a figure under 110
    mm."""
    figure_grid: bool | None
    """Grid. Draw a pale line at each tick."""
    across: Literal["fpr", "specificity"] | None
    """First number of a point. The second is sensitivity. Column headings overrule this. Default: fpr."""
    scale: Literal["auto", "fraction", "percent"] | None
    """Numbers without a % sign. Left to itself, it reads percentages when most of a curve’s points are above 1.
    Default: auto."""
    at_fpr: str | float | Iterable[str | float] | None
    """Heights at false positive rates. One or several, such as 0.1; 25%; 1/3."""
    working: bool | None
    """Show each step. Each trapezoid, the heights at every breakpoint, and how each crossing is solved."""
    prevalence: float | str | None
    """Prevalence. For the least costly point, such as 0.1 or 10%. Default: 0.5."""
    cost_ratio: float | str | None
    """Cost ratio. How many false positives cost as much as one false negative. Default: 1."""


class TwoByTwoKeywords(TypedDict, total=False):
    language: Literal["en", "he"] | None
    """Report language. The language of the report and its exports. Default: en."""
    style: Literal["apa", "medical"] | None
    """Journal style. How numbers, intervals and references are written, in every output. Default: apa."""
    figure_title: str | float | None
    """Figure title. Replaces the title of the main figure."""
    labels: Mapping[str, str | float] | None
    """Name of the test. What the report calls the test. Its key is test."""
    greyscale: bool | None
    """Greyscale figures. Tell curves apart by shade and dashes alone."""
    dpi: float | str | None
    """Image resolution (dpi). Dots per inch of PNG and TIFF figures, up to 1,200. Journals ask for 300 to 1,200.
    Default: 300."""
    figure_width: float | str | None
    """Width (mm). The width of every saved figure, from 60 to 250 mm. A journal’s column is about 85."""
    figure_font: Literal["arial", "times"] | None
    """Font. The typeface of the figures. Default: arial."""
    figure_font_size: float | str | None
    """Text size (pt). From 6 to 14 points, at the figure’s width. It is 9 unless given, or 8 in a figure under 110
    mm."""
    figure_grid: bool | None
    """Grid. Draw a pale line at each tick."""
    tp: float | str | None
    """True positives. Those with the condition who tested positive."""
    fp: float | str | None
    """False positives. Those without the condition who tested positive."""
    fn: float | str | None
    """False negatives. Those with the condition who tested negative."""
    tn: float | str | None
    """True negatives. Those without the condition who tested negative."""
    prevalence: float | str | None
    """Prevalence, or pre-test probability. Such as 0.1 or 10%. Without it, the table’s own is used."""
    confidence: float | str | None
    """Confidence level. The level of every interval, such as 0.95 or 95%. Default: 0.95."""
    group_names: str | float | Iterable[str | float] | None
    """Group names. What the report calls those with the condition, then those without it."""


class PlanKeywords(TypedDict, total=False):
    language: Literal["en", "he"] | None
    """Report language. The language of the report and its exports. Default: en."""
    style: Literal["apa", "medical"] | None
    """Journal style. How numbers, intervals and references are written, in every output. Default: apa."""
    figure_title: str | float | None
    """Figure title. Replaces the title of the main figure."""
    labels: Mapping[str, str | float] | None
    """Name in the report. What the report calls a column."""
    greyscale: bool | None
    """Greyscale figures. Tell curves apart by shade and dashes alone."""
    dpi: float | str | None
    """Image resolution (dpi). Dots per inch of PNG and TIFF figures, up to 1,200. Journals ask for 300 to 1,200.
    Default: 300."""
    figure_width: float | str | None
    """Width (mm). The width of every saved figure, from 60 to 250 mm. A journal’s column is about 85."""
    figure_font: Literal["arial", "times"] | None
    """Font. The typeface of the figures. Default: arial."""
    figure_font_size: float | str | None
    """Text size (pt). From 6 to 14 points, at the figure’s width. It is 9 unless given, or 8 in a figure under 110
    mm."""
    figure_grid: bool | None
    """Grid. Draw a pale line at each tick."""
    goal: Literal["one", "paired", "independent", "width", "accuracy"] | None
    """The study’s aim. What the sample must be large enough for. Default: one."""
    auc: float | str | None
    """Expected AUC. From earlier studies, or the least that would be of use. Default: 0.7."""
    null_auc: float | str | None
    """Null-hypothesis AUC. 0.5 is chance. Default: 0.5."""
    second_auc: float | str | None
    """Second AUC. That of the other marker or group. Default: 0.8."""
    correlation: float | str | None
    """Correlation of the markers. Among cases, and among controls. A lower guess is safer. Default: 0.5."""
    sensitivity: float | str | None
    """Expected sensitivity. At a prespecified cut-off."""
    specificity: float | str | None
    """Expected specificity. At the same cut-off. Give either, or both."""
    power: float | str | None
    """Power. The chance of a significant result, such as 0.8 or 80%. Default: 0.8."""
    width: float | str | None
    """Width of the interval. Such as ±5% or +-5%. A plain number runs from limit to limit, so 0.1 is ±5%. Default:
    0.1."""
    alpha: float | str | None
    """Significance level. Such as 0.05. Default: 0.05."""
    alternative: Literal["two-sided", "one-sided"] | None
    """Test. Plan a one-sided test only if the report will use one. Default: two-sided."""
    confidence: float | str | None
    """Confidence level. Such as 0.95 or 95%. Default: 0.95."""
    ratio: float | str | None
    """Controls per case. 1 gives equal groups. Default: 1."""
    prevalence: float | str | None
    """Prevalence, if unselected. Where participants are enrolled before their outcome is known, this sets the
    share of cases."""
    cases: float | str | None
    """Cases. Give a number to find its power or precision."""
    controls: float | str | None
    """Controls. Without it, they follow from the cases."""
    variance: Literal["obuchowski", "hanley-mcneil"] | None
    """Variance of the AUC. Obuchowski’s allows for ratings; Hanley and McNeil’s is for continuous values. Default:
    obuchowski."""
    interval: Literal["exact", "normal"] | None
    """Interval. The analysis reports exact intervals, which are a little wider. Default: exact."""
