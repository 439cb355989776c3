"""The top bar's three places, and the views that each holds."""

from markupsafe import Markup

from rocwise.analyses.contents import CALCULATORS
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator

_LEARN = ("guide", "working")
PLACES = {
    "analyze": ("analyze",),
    "calculators": tuple(name for name in CALCULATORS if name not in _LEARN),
    "learn": _LEARN,
}


def place_of(view: str) -> str:
    return next(place for place, views in PLACES.items() if view in views)


def view_title(view: str, words: Translator) -> Markup:
    return inline(words("page.guide" if view == "guide" else f"{view}.title"))


def subviews(current: str, words: Translator) -> Markup:
    """The views of the place that is open, if it has several."""
    views = PLACES[place_of(current)]
    buttons = (
        element(
            "button", view_title(view, words), type="button", data_view=view, aria_current=view == current and "page"
        )
        for view in views
    )
    label = words.plain(f"page.{place_of(current)}")
    return element("nav", concat(buttons), class_="tabs", aria_label=label) if len(views) > 1 else NOTHING
