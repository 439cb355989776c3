"""A made-up study whose names and labels would do harm if any output took them for markup or code."""

import csv

import rocwise

STATE = 'state "x"\'); system("touch hacked") #'
MARKERS = {
    "=1+1\x07<script>alert(1)</script>": "high",
    "_b\n$x^$ \\frac{ %s &amp; ]]> /* !x.\nHOST COMMAND=['touch hacked'].": "low",
    "<r><t>c</t></r>": "high",
}
POSITIVE, NEGATIVE = "i'll \\\" <b>", "=well() END DATA."
TITLE = '"); file.create("hacked") # $\\bad{$ <img src=x>\u202e\x00'


def hostile_columns():
    scores = [[(row * step) % 17 + 5 * (row < 12) for row in range(30)] for step in (3, 5, 7)]
    scores[1] = [-score for score in scores[1]]
    return {STATE: [POSITIVE] * 12 + [NEGATIVE] * 18, **dict(zip(MARKERS, scores, strict=True))}


def write_csv(path, columns, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return path


def analyze_hostile(data=None, **keywords):
    """`data` is a file that holds `hostile_columns()`; without it they are analysed from memory."""
    table = rocwise.read_table(data) if data else rocwise.data.readers.from_columns(hostile_columns())
    state, *names = (column.name for column in table.columns)
    markers = dict(zip(names, MARKERS.values(), strict=True))
    labels = dict(zip(names, MARKERS, strict=True))
    settings = {"state": state, "positive": POSITIVE, "markers": markers, "labels": labels, "figure_title": TITLE}
    return rocwise.analyze(table, **{**settings, **keywords})
