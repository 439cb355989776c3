"""One plain value that is the page's form, the command's flags, the library's keywords and the saved analysis."""

from dataclasses import dataclass

from rocwise.settings.curves import DominanceOptions
from rocwise.settings.cutoffs import CutoffOptions
from rocwise.settings.inference import InferenceOptions
from rocwise.settings.models import ModelOptions
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.resampling import ResamplingOptions
from rocwise.settings.study import StudyOptions


@dataclass(frozen=True, kw_only=True)
class Settings(
    ModelOptions, DominanceOptions, InferenceOptions, ResamplingOptions, CutoffOptions, ReadingOptions, StudyOptions
):
    """Everything a user can choose about the analysis of one table."""
