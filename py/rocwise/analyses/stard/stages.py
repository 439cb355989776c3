"""How many participants reached each stage, from screening to analysis."""

import re
from typing import NamedTuple, get_args

from rocwise.analyses.analysis import Analysis
from rocwise.data.study import Study
from rocwise.data.study.exclusions import Reason
from rocwise.document.text import printable
from rocwise.i18n import Phrase, Translator
from rocwise.problems import Fix, InputError

REASONS = get_args(Reason)
_REASON_SETTINGS = {"screened": "ineligible_reasons", "eligible": "unenrolled_reasons"}
# As in "Declined: 9", "Declined (n = 9)", "Declined (9)" or "9 declined".
_COUNT = r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,10})"
_COUNT_FORMS = (re.compile(rf"[:=(]\s*{_COUNT}\s*\)?\.?$"), re.compile(rf"^{_COUNT}\s"))


class Stage(NamedTuple):
    key: str
    total: int
    loss: str = ""  # the key of those who do not reach the next stage
    lost: int = 0
    reasons: tuple[str, ...] = ()  # as the user typed them


def lost_by_reason(study: Study) -> dict[str, int]:
    return {reason: sum(each.total for each in study.exclusions if each.reason == reason) for reason in REASONS}


def stages(analysis: Analysis) -> list[Stage]:
    study, settings = analysis.study, analysis.settings
    analysed = study.sample.cases + study.sample.controls
    found = [Stage("enrolled", analysed + study.excluded, "excluded", study.excluded), Stage("analysed", analysed)]
    for key, total, loss in (
        ("eligible", settings.eligible, "unenrolled"),
        ("screened", settings.screened, "ineligible"),
    ):
        if total is None:
            continue
        if total < found[0].total:
            raise InputError(f"stard.fewer.{key}", given=total, later=found[0].total)
        # Without the number eligible, those lost may have been ineligible or may have declined.
        loss = "not_included" if key == "screened" and settings.eligible is None else loss
        found.insert(0, Stage(key, total, loss, total - found[0].total, _typed_reasons(analysis, key)))
        _check_reasons(analysis, found[0])
    return found


def _typed_reasons(analysis: Analysis, stage: str) -> tuple[str, ...]:
    typed = getattr(analysis.settings, _REASON_SETTINGS[stage])
    return tuple(part.strip() for part in printable(typed or "").split(";") if part.strip())


def _count_in(reason: str) -> int | None:
    found = next(filter(None, (form.search(reason) for form in _COUNT_FORMS)), None)
    return None if found is None else int(found[1].replace(",", ""))


def _check_reasons(analysis: Analysis, stage: Stage) -> None:
    """The reasons' counts must add up to those lost. A reason without a count stands for at least one person."""
    reasons = stage.reasons
    counts = list(map(_count_in, reasons))
    total, setting = sum(1 if count is None else count for count in counts), _REASON_SETTINGS[stage.key]
    slots = {"setting": Phrase(f"stard.options.{setting}.label"), "total": total, "lost": stage.lost}
    if total > stage.lost:
        raise InputError("stard.sum.over", **slots)
    if reasons and total < stage.lost and None not in counts:
        rest = f"{Translator(analysis.settings.language).plain('stard.sum.other')}: {stage.lost - total}"
        raise InputError("stard.sum.under", Fix("stard.sum.fix", {setting: "; ".join([*reasons, rest])}), **slots)
