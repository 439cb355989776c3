"""One marker's ROC curve, as the library gives it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.auc.results import marker_auc
from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.cutoffs.operating_point import OperatingPoint, operating_point
from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.api.report import require_pandas
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.document.blocks import Block, Document, Figure, Paragraph
from rocwise.document.figure import Chart, Key
from rocwise.document.text import formula
from rocwise.problems import InputError, Notice
from rocwise.stats.auc import Auc
from rocwise.stats.curve import Direction
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.intervals import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_MOST_POINTS_DRAWN = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve:
    """What `roc` returns, and what `report.markers` holds."""

    _analysis: Analysis
    _marker: Marker

    @property
    def name(self) -> str:
        """The marker's column."""
        return self._marker.name

    @property
    def label(self) -> str:
        """What figures and reports call it."""
        return self._marker.label

    @property
    def direction(self) -> Direction:
        """Whether cases have the "high" or the "low" values."""
        return self._marker.direction

    @property
    def cases(self) -> int:
        """The number of cases analysed."""
        return self._marker.curve.cases

    @property
    def controls(self) -> int:
        """The number of controls analysed."""
        return self._marker.curve.controls

    @property
    def excluded(self) -> int:
        """The number of participants left out, such as those with a missing value."""
        return self._analysis.study.excluded

    @property
    def _area(self) -> Auc:
        return self._analysis.area(self._marker)

    @property
    def auc(self) -> float:
        """The area under the empirical curve. A tie counts as a half."""
        return self._area.auc

    @property
    def se(self) -> float:
        """DeLong's standard error of the AUC; with clusters, Obuchowski's."""
        return self._area.se

    @property
    def ci(self) -> Interval:
        """The AUC's confidence interval, by the method that `interval` chose."""
        return self._area.ci

    @property
    def z(self) -> float:
        """The test statistic against an AUC of .5."""
        return self._area.z

    @property
    def p(self) -> float:
        """The two-sided p value against an AUC of .5. It agrees with `ci`."""
        return self._area.p

    @property
    def fpr(self) -> Floats:
        """The false positive rate at every point, from (0, 0) to (1, 1)."""
        return self._marker.curve.fpr

    @property
    def tpr(self) -> Floats:
        """The sensitivity at every point."""
        return self._marker.curve.tpr

    @property
    def thresholds(self) -> Floats:
        """The threshold at every point: midway between neighbouring values, and infinite at the two ends."""
        return self._marker.curve.thresholds(np.arange(len(self._marker.curve.scores) + 1))

    @property
    def notices(self) -> tuple[Notice, ...]:
        """What a reader must know before trusting the AUC."""
        return marker_auc(self._analysis, self._marker).notices

    def cutoff(
        self,
        criterion: Literal["youden", "corner", "cost", "sensitivity", "specificity"] | None = None,
        *,
        min_sensitivity: float | None = None,
        min_specificity: float | None = None,
        cost_ratio: float | None = None,
        prevalence: float | None = None,
    ) -> OperatingPoint:
        """The best threshold by a criterion, with its accuracy in these same data, which is optimistic.

        With no criterion it is Youden's or, for a marker of a report, the one that the report quotes.
        Raises `InputError` where no threshold does better than ignoring the marker.
        """
        minimums = {"min_sensitivity": min_sensitivity, "min_specificity": min_specificity}
        analysis = self._with(criterion=criterion, cost_ratio=cost_ratio, prevalence=prevalence, **minimums)
        found = analysis.cutoff(self._marker) if criterion is None else analysis.best(self._marker, analysis.criterion)
        if found is None:
            raise InputError("cutoff.none", marker=self.label)
        return operating_point(found)

    def at(self, threshold: float, *, prevalence: float | None = None) -> OperatingPoint:
        """The accuracy of calling values at or above `threshold` positive; for a "low" marker, at or below it."""
        analysis = self._with(prevalence=prevalence, thresholds={self.name: threshold})
        return operating_point(Cutoff(analysis.accuracy(self._marker, analysis.settings.thresholds[self.name]), None))

    def _with(self, **keywords: object) -> Analysis:
        given = {key: value for key, value in keywords.items() if value is not None}
        return replace(self._analysis, settings=self._analysis.settings.told(given))

    def to_frame(self) -> "DataFrame":
        """Every threshold with its 2x2 table and accuracy, as a pandas DataFrame."""
        require_pandas()
        from rocwise.export.frames import threshold_frame

        scope = self._analysis.scope
        return threshold_frame(ThresholdTable(self._marker, scope.confidence, scope.prevalence))

    def plot(self, ax: "Axes | None" = None, **line: Any) -> "Axes":
        """Add the curve to `ax`, or to a new pyplot figure. Keywords such as `color` and `label` go to matplotlib."""
        from rocwise.export.matplotlib import add_curve

        return add_curve(self._chart(), ax, self._analysis.settings.figure_style, line)

    def _chart(self) -> Chart:
        words = self._analysis.settings.translator
        key = Key(words.plain("overview.key", marker=self.label, auc=words.style.proportion(self.auc)), 0)
        curve = self._marker.curve
        return roc_chart([curve_line(curve, 0, curve.thinned_points(_MOST_POINTS_DRAWN))], [key], words)

    @property
    def summary(self) -> str:
        """The AUC with its interval, on one line."""
        low, high = self.ci
        return f"AUC {self.auc:.3f}, {100 * self._analysis.settings.confidence:g}% CI [{low:.3f}, {high:.3f}]"

    def __repr__(self) -> str:
        excluded = f", {self.excluded} excluded" * bool(self.excluded)
        return f"<RocCurve of {self.name}: {self.summary}; {self.cases} cases, {self.controls} controls{excluded}>"

    def _repr_html_(self) -> str:
        from rocwise.export.html import fragment
        from rocwise.export.matplotlib import draw

        settings, words = self._analysis.settings, self._analysis.settings.translator
        blocks: list[Block] = [
            Paragraph(formula(repr(self)[1:-1])),
            *cautions(self.notices, words),
            Figure((), self._chart()),
        ]
        return fragment(Document((), blocks, words.language, ()), partial(draw, options=settings))
