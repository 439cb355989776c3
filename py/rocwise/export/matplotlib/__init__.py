"""Figures drawn with matplotlib, for the library and the command."""

from rocwise.export.matplotlib.files import draw
from rocwise.export.matplotlib.own_axes import add_curve, plot

__all__ = ["add_curve", "draw", "plot"]
