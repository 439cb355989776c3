"""Material for a report that follows STARD 2015 (Bossuyt et al., 2015): the flow, exclusions, markers and items."""

from rocwise.analyses.section import Section
from rocwise.analyses.stard import report, results

SECTION = Section(
    "stard",
    "stard",
    results.compute,
    report.blocks,
    optional=True,
    place="supplement",
    settings=("screened", "ineligible_reasons", "eligible", "unenrolled_reasons"),
)
