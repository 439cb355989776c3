"""From a table and the user's choices to cases, controls and ranked markers."""

from rocwise.data.study.marker import Marker
from rocwise.data.study.names import with_own_names
from rocwise.data.study.study import MIN_GROUP, Exclusion, Study, build_study, shortfall

__all__ = ["MIN_GROUP", "Exclusion", "Marker", "Study", "build_study", "shortfall", "with_own_names"]
