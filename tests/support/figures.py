"""Made-up studies with awkward names, figures of every kind, and a check that text stays in its own room."""

from functools import cache
from itertools import combinations

import numpy as np

import rocwise
from rocwise.document.axes import axis, log_axis, unit_axis
from rocwise.document.blocks import Figure, printed
from rocwise.document.drawing import Box
from rocwise.document.figure import AxisRow, Chart, Dots, Key, Labels, Line, Panels

NAMES = {
    "en": [
        "High-sensitivity C-reactive protein at admission, before any antibiotic was given",
        "neutrophil_to_lymphocyte_ratio_on_day_one",
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        *("β-hCG", "Lactate", "IL-6", "Ferritin", "Albumin", "Age"),
    ],
    "he": [
        "חלבון מגיב C ברגישות גבוהה בעת הקבלה, לפני מתן אנטיביוטיקה כלשהי",
        "רמת β-hCG (בשבוע 12)",
        "N-terminal pro-B-type natriuretic peptide",
        *("פרוקלציטונין", "לקטט", "NLR", "פריטין", "אלבומין", "גיל"),
    ],
}
GROUPS = {"en": ("Culture-confirmed sepsis", "No infection"), "he": ("אלח דם מאומת בתרבית", "ללא זיהום")}


def columns(rows=120):
    random, ill = np.random.RandomState(3), (np.arange(rows) % 3 == 0).astype(int)
    normal = [random.normal(size=rows) + ill * (1.9 - 0.16 * place) for place in range(9)]
    values = [(np.exp(1.3 * each) if place % 3 == 0 else 50 + 10 * each).round(3) for place, each in enumerate(normal)]
    return {"ill": ill, **{f"m{place}": each for place, each in enumerate(values)}}


def study(count, language="en", **keywords):
    markers = {f"m{place}": "high" for place in range(count)}
    named = {"labels": dict(zip(markers, NAMES[language], strict=False)), "group_names": GROUPS[language]}
    usual = {"state": "ill", "positive": 1, "markers": markers, "bootstrap": 0, "language": language, **named}
    return rocwise.analyze(columns(), **{**usual, **keywords})


def figures_of(report):
    return {block.name: block.chart for block in printed(report._document.blocks) if isinstance(block, Figure)}


def made_up(language):
    """The parts of the model that the ROC figure does not use."""
    names, random, times = NAMES[language], np.random.RandomState(0), [0, 500, 1000, 1500, 2000, 2500, 3000]
    rows = [AxisRow(name, times, ["1,204"] * len(times), style) for style, name in enumerate(names[:2])]
    keys = [Key(name, style) for style, name in enumerate(names[:2])]
    at_risk = Chart(axis(names[0], 0, 3000), unit_axis(names[0]), [Line(times, np.linspace(1, 0.4, 7).tolist())], keys)
    x, y = (random.uniform(size=27).tolist() for _ in "xy")
    named = [
        Dots(x, [10 ** (6 * each) for each in y]),
        Labels(x, [10 ** (6 * each) for each in y], names * 3, beside=True),
    ]
    scatter = Chart(unit_axis(names[1]), log_axis(names[1], 1, 1e6), named, title=names[0])
    at_risk = at_risk._replace(rows=rows, rows_title=names[1], aspect=0.6, legend_inside=True)
    return {"at_risk": at_risk, "scatter": scatter, "panels": Panels([at_risk, scatter], legend=keys, title=names[0])}


@cache
def awkward_figures():
    """Each with its name and settings: 1, 3 and 9 markers in both styles and languages, at a column's width or more."""
    found = []
    for language, style, count, keywords in (
        ("en", "medical", 1, {"figure_width": 60, "figure_font_size": 10, "figure_title": NAMES["en"][0]}),
        ("he", "apa", 1, {"figure_font": "times", "figure_percent": True, "figure_x_axis": "specificity"}),
        ("en", "apa", 3, {"figure_width": 175, "figure_panels": True, "figure_y_title": NAMES["en"][0]}),
        ("he", "medical", 3, {"figure_width": 85, "figure_legend": "inside"}),
        ("en", "medical", 9, {"figure_width": 85, "figure_font": "times"}),
        ("he", "apa", 9, {"figure_legend": "below", "greyscale": True}),
    ):
        report = study(count, language, style=style, include="dot_plot", **keywords)
        charts = figures_of(report) | (made_up(language) if count == 3 else {})
        found += [(f"{name} {language} {count}", chart, report.settings) for name, chart in charts.items()]
    return found


def faults(texts, width, height):
    """`texts` holds each line with its box. Boxes may touch."""
    inner = [
        (text, Box(left + 0.3, top + 0.3, right - 0.3, bottom - 0.3)) for text, (left, top, right, bottom) in texts
    ]
    outside = [text for text, box in inner if min(box.left, box.top, width - box.right, height - box.bottom) < 0]
    return outside + [(a, b) for (a, box), (b, other) in combinations(inner, 2) if box.overlaps(other)]


def laid_out_boxes(layout):
    for line in layout.texts:
        start = line.width * {"start": 0, "middle": 0.5, "end": 1}[line.anchor]
        above, below = 0.92 * line.size, 0.24 * line.size
        if line.is_upright:
            yield line.text, (line.x - above, line.y - start, line.x + below, line.y + start)
        else:
            yield line.text, (line.x - start, line.y - above, line.x - start + line.width, line.y + below)
