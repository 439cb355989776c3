"""The four counts of a 2x2 table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rocwise.i18n import Phrase, Translator
from rocwise.problems import InputError
from rocwise.settings.kinds import PROPORTION, TEXT, mapping, number, whole
from rocwise.settings.manuscript import ManuscriptOptions
from rocwise.settings.options import Options, option, options_of

_COUNT = whole(0, 10**9)
_LABELS = mapping(TEXT)


def _test_label(raw: object, label: Phrase) -> dict[str, str]:
    labels: dict[str, str] = _LABELS.parse(raw, label)
    if labels.keys() - {"test"}:
        raise InputError("two-by-two.one_label")
    return labels


@dataclass(frozen=True, kw_only=True)
class TwoByTwoOptions(Options):
    tp: int | None = option(None, _COUNT, "two-by-two")
    fp: int | None = option(None, _COUNT, "two-by-two")
    fn: int | None = option(None, _COUNT, "two-by-two")
    tn: int | None = option(None, _COUNT, "two-by-two")
    prevalence: float | None = option(None, PROPORTION, "two-by-two")
    confidence: float = option(0.95, number(0.5, 0.9999), "settings")
    group_names: tuple[str, ...] = option((), options_of(ManuscriptOptions)["group_names"].kind, "manuscript")
    labels: Mapping[str, str] = option({}, _LABELS._replace(parse=_test_label), "two-by-two")

    @property
    def translator(self) -> Translator:
        return replace(super().translator, group_names=self.group_names or ("", ""))
