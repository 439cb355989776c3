"""One plain value that is the page's form, the command's flags, the library's keywords and the saved analysis."""

from dataclasses import dataclass

from rocwise.settings.core import CoreOptions
from rocwise.settings.geometry import GeometryOptions
from rocwise.settings.inference import InferenceOptions
from rocwise.settings.models import ModelOptions
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.resampling import ResamplingOptions
from rocwise.settings.study import StudyOptions


@dataclass(frozen=True, kw_only=True)
class Settings(
    ModelOptions, GeometryOptions, InferenceOptions, ResamplingOptions, CoreOptions, ReadingOptions, StudyOptions
):
    """Everything a user can choose about the analysis of one table."""
