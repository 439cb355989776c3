"""The size of a figure as an image."""

from rocwise.document.drawing import Layout
from rocwise.problems import InputError

_MOST_MEGAPIXELS = 150  # a whole A4 page at 1,200 dpi has 139


def in_pixels(layout: Layout, dpi: int) -> tuple[int, int]:
    return round(layout.width / 72 * dpi), round(layout.height / 72 * dpi)


def pixel_size(layout: Layout, dpi: int) -> tuple[int, int]:
    """Of an image that is about to be made."""
    across, down = in_pixels(layout, dpi)
    if across * down > _MOST_MEGAPIXELS * 1e6:
        raise InputError("figures.too_large", dpi=dpi, pixels=round(across * down / 1e6), most=_MOST_MEGAPIXELS)
    return across, down
