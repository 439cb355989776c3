import re
from dataclasses import replace
from itertools import combinations

import pytest

from rocwise.document.axes import axis, log_axis
from rocwise.document.drawing import Box
from rocwise.document.figure import Axis, Chart, Dots, Key, Line
from rocwise.document.figure_style import FigureStyle
from rocwise.document.font_metrics import text_width, wrapped
from rocwise.document.layout import for_print, lay_out, letter
from rocwise.document.layout.canvas import with_direction
from rocwise.document.layout.marks import shares
from rocwise.document.text import Run, formula, plain
from support.every_analysis import full_report
from support.figures import NAMES, awkward_figures, faults, figures_of, laid_out_boxes, made_up, study


def layout_of(report, name="roc"):
    return for_print(figures_of(report)[name], report.settings.figure_style).layouts[0]


def texts(layout):
    return [line.text for line in layout.texts]


def letters(text):
    return re.sub(r"[\s\u200e\u200f\u202a-\u202e]", "", text)


def test_no_text_leaves_the_figure_or_covers_another():
    for name, chart, settings in awkward_figures():
        style = settings.figure_style
        for layout in [*for_print(chart, style).layouts, *lay_out(chart, style, 12.5, (340, 720)).layouts]:
            assert not faults(laid_out_boxes(layout), layout.width, layout.height), name


@pytest.mark.parametrize(("language", "style"), [("en", "medical"), ("he", "apa")])
def test_nor_in_any_analysis(language, style):
    labels = dict(zip(("first", "second", "risk"), NAMES[language], strict=False))
    report = full_report(language=language, style=style, labels=labels, figure_width=85, bootstrap=50)
    charts = figures_of(report)
    assert len(charts) > 20
    for name, chart in charts.items():
        (layout,) = for_print(chart, report.settings.figure_style).layouts
        assert not faults(laid_out_boxes(layout), layout.width, layout.height), name


@pytest.mark.parametrize("language", NAMES)
def test_every_name_and_area_is_whole(language):
    report = study(9, language, figure_width=60)
    shown = letters("".join(texts(layout_of(report))))
    for name, curve in zip(NAMES[language], report.markers.values(), strict=True):
        assert letters(name) + f"{curve.auc:.3f}[{curve.ci[0]:.3f},{curve.ci[1]:.3f}]".replace("0.", ".") in shown


def test_wrapping_keeps_every_letter_and_breaks_at_words():
    assert wrapped("Long name (AUC .824)", 8) == ("Long name", "(AUC .824)")
    assert wrapped("Our C-reactive", 5) == ("Our", "C-reactive")
    assert wrapped("neutrophil_to_lymphocyte", 7) == ("neutrophil_to_", "lymphocyte")
    for room in (1, 3, 10):
        lines = wrapped(NAMES["en"][0], room)
        assert letters("".join(lines)) == letters(NAMES["en"][0])
        assert all(text_width(line) <= room for line in lines)


def test_a_sign_in_hebrew_is_never_mirrored_by_a_break():
    text = plain((Run("חיובית: "), *formula("x ≥ 0.65 or y ≥ 12")), rtl=True)
    for room in (1, 4, 6, 8):
        lines = with_direction(wrapped(text, room), rtl=True)
        assert all(re.search("\u200e[^\u200f]*≥[^\u200f]*\u200e", line) for line in lines if "≥" in line)
        assert room == 1 or all(re.search(r"≥ \d", line) for line in lines if "≥" in line)


def test_the_legend_stands_inside_unless_it_would_hide_a_curve():
    def is_inside(report):
        layout = layout_of(report)
        return next(Box(*box) for text, box in laid_out_boxes(layout) if "AUC" in text).overlaps(layout.frames[0])

    assert is_inside(study(6, labels={}, figure_width=85, style="medical"))
    assert not is_inside(study(6, labels={}, figure_legend="below"))
    both_ways = {"markers": {f"m{place}": ("high", "low")[place % 2] for place in range(9)}, "figure_width": 85}
    assert not is_inside(study(9, labels={}, **both_ways))
    assert is_inside(study(9, labels={}, figure_legend="inside", **both_ways))


@pytest.mark.parametrize(
    ("keywords", "ticks", "title"),
    [
        ({}, ".0 .2 .4 .6 .8 1.0", "False positive rate (1 − specificity)"),
        ({"style": "medical"}, "0.0 0.2 0.4 0.6 0.8 1.0", "False positive rate (1 − specificity)"),
        ({"figure_percent": True}, "0 20 40 60 80 100", "100 − specificity (%)"),
        ({"figure_x_axis": "specificity", "style": "medical"}, "1.0 0.8 0.6 0.4 0.2 0.0", "Specificity"),
        ({"figure_x_axis": "specificity", "figure_percent": True}, "100 80 60 40 20 0", "Specificity (%)"),
        ({"figure_x_title": "Ours"}, ".0 .2 .4 .6 .8 1.0", "Ours"),
    ],
)
def test_the_horizontal_axis(keywords, ticks, title):
    layout = layout_of(study(1, labels={}, **keywords))
    under = sorted((line.y, line.x, line.text) for line in layout.texts if line.y > layout.frames[0].bottom + 5)
    assert [text for *_, text in under] == [*ticks.split(), title]


@pytest.mark.parametrize(
    "keywords",
    [
        *({name: True} for name in ("figure_grid", "figure_percent", "figure_panels", "greyscale")),
        *({name: False} for name in ("figure_intervals", "figure_cutoffs")),
        {"figure_width": 85},
        {"figure_font": "times"},
        {"figure_font_size": 7},
        {"figure_y_title": "Ours"},
        {"figure_colours": {"m1": "black"}},
        {"figure_lines": {"m0": "dotted"}},
    ],
    ids=str,
)
def test_each_option_changes_the_drawing(keywords):
    usual, changed = (study(2, **each) for each in ({}, keywords))
    assert len({repr(for_print(figures_of(each)["roc"], each.settings.figure_style)) for each in (usual, changed)}) == 2


def test_a_markers_colour_is_its_own():
    report = study(2, figure_colours={"m1": "#F0A"}, include="dot_plot")
    roc, dots = (for_print(chart, report.settings.figure_style) for chart in figures_of(report).values())
    assert [shape.stroke for shape in roc.marks[0][1:3]] == ["#0072b2", "#ff00aa"]
    assert "#ff00aa" not in repr(dots)


def test_nine_curves_differ_in_black_and_white():
    pens = list(map(FigureStyle(greyscale=True).pen, range(9)))
    for a, b in combinations(pens, 2):
        shades = abs(int(a.colour[1:3], 16) - int(b.colour[1:3], 16))
        assert a.dashes != b.dashes or (shades > 128 and abs(a.width - b.width) > 0.08)
        assert (a.corners, a.is_hollow) != (b.corners, b.is_hollow)
    assert len({FigureStyle().pen(place).dashes for place in range(7)}) == 7  # as when colour is printed in grey


def test_panels_are_lettered_in_reading_order():
    for language, sign in (("en", 1), ("he", -1)):
        layout = layout_of(study(4, language, figure_panels=True))
        assert [line.text for line in layout.texts if line.is_bold] == list("ABCD")
        assert sign * (layout.frames[1].left - layout.frames[0].left) > 0
        assert len({round(frame.width, 6) for frame in layout.frames}) == 1
    assert [letter(place) for place in (25, 26, 27)] == ["Z", "AA", "AB"]


def test_a_groups_name_is_not_broken_in_a_narrow_panel():
    report = study(4, labels={}, group_names=("Cirrhosis", "Controls"), figure_width=85, include="dot_plot")
    shown = texts(layout_of(report, "dot_plot"))
    assert (shown.count("Cirrhosis"), shown.count("Controls")) == (4, 4)


def test_rows_of_numbers_stand_under_their_ticks():
    (layout,) = for_print(made_up("en")["at_risk"], FigureStyle()).layouts
    tick, counts = next(line for line in layout.texts if line.text == "1,000"), layout.texts
    assert sum(line.text == "1,204" and line.x == pytest.approx(tick.x) and line.y > tick.y for line in counts) == 2


def test_a_log_axis():
    found = log_axis("", 0.4, 30)
    assert [text for _, text in found.ticks] == ["0.2", "0.5", "1", "2", "5", "10", "20", "50"]
    assert shares(log_axis("", 1, 100), [1, 10, 100]) == [0, 0.5, 1]


def test_crowded_numbers_are_thinned_and_names_never():
    ticks = [(float(value), f"{value}000000") for value in range(-10, 11)]
    chart, style = Chart(Axis("", -10, 10, ticks), axis("", 0, 1), [Line([0], [0])], aspect=0.3), FigureStyle(85)
    thinned = texts(for_print(chart, style).layouts[0])
    assert "0000000" in thinned
    assert "1000000" not in thinned
    upright = chart._replace(x=chart.y, y=chart.x._replace(measure="names"))
    assert {text for _, text in ticks} <= set(texts(for_print(upright, style).layouts[0]))


def test_a_dot_beyond_the_axes_is_left_out_with_its_tip():
    chart = Chart(axis("", 0, 1), axis("", 0, 1), [Dots([2, 1], [0, 1], tips=["out", "in"])], [Key("a", 0, "dot")])
    ((shape,),) = for_print(chart, replace(FigureStyle(), width=85)).marks
    assert (shape.x, shape.tips) == ([1], ["in"])
