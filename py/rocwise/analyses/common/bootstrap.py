"""Whether an analysis resamples, and how often."""

from rocwise.analyses.analysis import Analysis
from rocwise.problems import Fix, Notice
from rocwise.stats.resampling import DEFAULT_RESAMPLES, BootstrapSpec

MOST_ROWS_BY_DEFAULT = 5000
_FEW_RESAMPLES = 500
RESAMPLE = Fix("resampling.fix", {"bootstrap": DEFAULT_RESAMPLES})


def requested_plan(analysis: Analysis) -> BootstrapSpec | None:
    """For an analysis that the user asked for. None when resampling is turned off."""
    settings = analysis.settings
    resamples = DEFAULT_RESAMPLES if settings.bootstrap is None else settings.bootstrap
    return BootstrapSpec(analysis.study.sample, resamples, settings.seed) if resamples else None


def default_plan(analysis: Analysis, most_rows: int = MOST_ROWS_BY_DEFAULT) -> BootstrapSpec | None:
    """For an analysis that runs unasked: large data waits until `bootstrap` is set."""
    is_large = len(analysis.study.sample.is_case) > most_rows
    return None if is_large and analysis.settings.bootstrap is None else requested_plan(analysis)


def optional_plan(analysis: Analysis, section: str) -> BootstrapSpec | None:
    """For an optional section, which is asked for by including it."""
    return requested_plan(analysis) if section in analysis.settings.included else default_plan(analysis)


def bootstrap_notices(analysis: Analysis, spec: BootstrapSpec | None) -> tuple[Notice, ...]:
    if spec is None:
        return (Notice("resampling.off" if analysis.settings.bootstrap == 0 else "resampling.waiting", RESAMPLE),)
    return (Notice("resampling.few", RESAMPLE, count=spec.resamples),) * (spec.resamples < _FEW_RESAMPLES)
