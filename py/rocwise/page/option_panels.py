"""The options that the sidebar keeps folded away."""

from collections.abc import Iterator

from markupsafe import Markup

from rocwise.data.study.layout import in_rows
from rocwise.export.html_blocks import concat, element
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Control, Controls
from rocwise.page.controls import control
from rocwise.page.form import Form
from rocwise.problems import InputError
from rocwise.settings.options import Options

_CRITERION_SETTINGS = {"cost": "cost_ratio", "sensitivity": "min_sensitivity", "specificity": "min_specificity"}


def report_options(options: Options, renderer: BlockRenderer, columns: tuple[str, ...] = ()) -> str:
    words = renderer.words
    made = [control(options, words, "language"), control(options, words, "figure_title")]
    for column in columns:
        label = words("settings.for_marker", setting=words("settings.options.labels.label"), marker=column)
        made.append(control(options, words, "labels", key=column)._replace(label=label, help=()))
    made += [control(options, words, "dpi", [(dpi, dpi) for dpi in dict.fromkeys(("300", "600", str(options.dpi)))])]
    made += [control(options, words, "greyscale")]
    return renderer.fold(words("screen.sidebar.report"), renderer.interface([Controls(made)]))


class OptionPanels(Form):
    def html(self) -> Markup:
        named = tuple(dict.fromkeys(filter(None, [self.settings.state, *self.markers])))
        folds = [
            self._fold("cutoffs", self._cutoff_controls()),
            self._fold("design", self._design_controls(), is_open=self.table.weight is not None),
            self._fold("missing", self._missing_controls()),
            self._fold("precision", (self._control(each) for each in ("confidence", "bootstrap", "seed"))),
            report_options(self.settings, self.renderer, named),
        ]
        return element("div", concat(folds), class_="option-panels")

    def _for_column(self, setting: str, column: str) -> Control:
        made = control(self.settings, self.words, setting, key=column)
        return made._replace(label=self.words("settings.for_marker", setting=made.label, marker=column))

    def _cutoff_controls(self) -> Iterator[Control]:
        yield self._control("prevalence")
        yield self._control("criterion")._replace(help=())
        if self.settings.criterion in _CRITERION_SETTINGS:
            yield self._control(_CRITERION_SETTINGS[self.settings.criterion])
        yield from (self._for_column("thresholds", marker)._replace(help=()) for marker in self.markers)

    def _design_controls(self) -> Iterator[Control]:
        if self.is_stacked:
            return
        weight = self._control("weight", self.columns)
        yield weight._replace(value=weight.value or (not self.settings.unweighted and self.table.weight) or "")
        yield from (self._control(setting, self.columns) for setting in ("cluster", "group", "split"))

    def _missing_controls(self) -> Iterator[Control]:
        try:
            table = in_rows(self.table, self.settings)[0] if self.is_stacked else self.table
            columns = [table[marker] for marker in self.markers]
        except InputError:
            return
        for place, column in enumerate([*filter(None, [self.settings.state]), *self.markers]):
            made = self._for_column("missing", column)
            yield made._replace(help=()) if place else made
        if worded := [(column.name, column.name) for column in columns if set(column.texts) - set(column.limits)]:
            yield self._control("text_as_missing", worded)
        yield from (self._for_column("limits", column.name) for column in columns if column.limits)
