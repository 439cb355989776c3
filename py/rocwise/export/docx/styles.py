"""Named styles, so that a user can restyle the whole report in Word."""

from rocwise.document.house_style import HouseStyle
from rocwise.export.docx.markup import BOLD, ITALIC, font_size, root, w
from rocwise.export.docx.page import twips
from rocwise.export.docx.widths import PADDING, SIZES

RULE: dict[str, str | int] = {"val": "single", "sz": 6, "space": 0, "color": "000000"}
_FONT = "Times New Roman"  # APA allows it, every Word has it, and it holds Hebrew
_KEEP = w("keepNext") + w("keepLines")
_CENTRED = w("jc", val="center")
_GREY = w("color", val="595959")
_WORDS_OWN = {"Title", "heading 1", "heading 2", "heading 3", "Body Text", "List Bullet", "caption", "Bibliography"}
_WORDS_OWN |= {"header", "footer"}


def _spacing(before: float, after: float, lines: float = 1.0) -> str:
    return w("spacing", before=twips(before), after=twips(after), line=round(240 * lines), lineRule="auto")


# By name: the properties of the paragraph and of its runs. A style's id is its name in title case, without spaces.
_PARAGRAPHS = {
    "Title": (_KEEP + _spacing(0, 12) + _CENTRED, BOLD + font_size(16)),
    "Part Title": (
        _KEEP + w("pageBreakBefore") + _spacing(0, 6) + _CENTRED + w("outlineLvl", val=0),
        BOLD + font_size(14),
    ),
    "heading 1": (_KEEP + _spacing(18, 6) + _CENTRED + w("outlineLvl", val=0), BOLD),
    "heading 2": (_KEEP + _spacing(12, 6) + w("outlineLvl", val=1), BOLD),
    "heading 3": (_KEEP + _spacing(12, 6) + w("outlineLvl", val=2), BOLD + ITALIC),
    "Body Text": (_spacing(6, 6, 1.15), ""),
    "Prose": (_spacing(0, 0, 1.5) + w("ind", firstLine=twips(36)), ""),
    "Lead": (_spacing(6, 6, 1.15), ""),
    "List Bullet": (w("numPr", w("numId", val=1)) + _spacing(0, 4, 1.15), ""),
    "caption": (_KEEP + _spacing(14, 4), BOLD),
    "Caption Title": (_KEEP + _spacing(0, 6), ITALIC),
    "Figure": (w("keepLines") + _spacing(0, 4) + _CENTRED, ""),
    "Note": (w("keepLines") + _spacing(5, 10), font_size(10)),
    "Spacer": (_spacing(0, 0), font_size(6)),
    "Bibliography": (w("keepLines") + _spacing(0, 6, 1.15) + w("ind", left=twips(36), hanging=twips(36)), ""),
    "header": (w("jc", val="right"), font_size(10)),
    "footer": (_CENTRED, _GREY + font_size(9)),
    **{f"Table Text {size}": (_spacing(2, 2), font_size(size)) for size in SIZES},
}
# Where a caption's title runs in after its number, as in medical journals.
_RUN_IN = {
    "heading 1": (_KEEP + _spacing(18, 6) + w("outlineLvl", val=0), BOLD + font_size(13)),
    "Prose": (_spacing(0, 8, 1.5), ""),
    "caption": (_KEEP + _spacing(14, 6), BOLD + font_size(11)),
    "Figure Caption": (w("keepLines") + _spacing(4, 0), BOLD + font_size(11)),
    "Figure": (w("keepLines") + _spacing(14, 4) + _CENTRED, ""),
    "Note": (w("keepLines") + _spacing(4, 10), font_size(9)),
    "Bibliography": (
        w("keepLines") + _spacing(0, 4, 1.15) + w("ind", left=twips(18), hanging=twips(18)),
        font_size(11),
    ),
}


def styles(rtl: bool, house: HouseStyle) -> str:
    paragraphs = _PARAGRAPHS | (_RUN_IN if house.run_in_captions else {})
    fonts = w("rFonts", ascii=_FONT, eastAsia=_FONT, hAnsi=_FONT, cs=_FONT)
    defaults = w(
        "docDefaults",
        w("rPrDefault", w("rPr", fonts, font_size(12), w("lang", val="en-GB", bidi="he-IL"))),
        w("pPrDefault", w("pPr", w("widowControl"), _spacing(0, 0))),
    )
    normal = w(
        "style",
        w("name", val="Normal"),
        w("qFormat"),
        w("pPr", w("bidi")) * rtl,
        type="paragraph",
        default=1,
        styleId="Normal",
    )
    margins = (w(side, w=twips(PADDING), type="dxa") for side in ("left", "right"))
    table = w(
        "style",
        w("name", val="APA Table"),
        w("tblPr", w("tblBorders", w("top", **RULE), w("bottom", **RULE)), w("tblCellMar", *margins)),
        type="table",
        customStyle=1,
        styleId="APATable",
    )
    return root("styles", defaults, normal, *(_style(name, *look) for name, look in paragraphs.items()), table)


def _style(name: str, of_paragraph: str, of_runs: str) -> str:
    return w(
        "style",
        w("name", val=name),
        w("basedOn", val="Normal"),
        w("qFormat"),
        w("pPr", of_paragraph),
        w("rPr", of_runs),
        type="paragraph",
        customStyle=int(name not in _WORDS_OWN),
        styleId=name.title().replace(" ", ""),
    )


def numbering() -> str:
    """The one bulleted list."""
    level = w(
        "lvl",
        w("start", val=1),
        w("numFmt", val="bullet"),
        w("pStyle", val="ListBullet"),
        w("lvlText", val="•"),
        w("pPr", w("ind", left=twips(36), hanging=twips(18))),
        ilvl=0,
    )
    return root("numbering", w("abstractNum", level, abstractNumId=0), w("num", w("abstractNumId", val=0), numId=1))
