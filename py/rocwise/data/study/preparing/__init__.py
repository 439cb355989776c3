"""From the table as read to the table that is analysed: computed columns, then the filter, then one row per subject."""

from rocwise.data.study.preparing.columns import extended
from rocwise.data.study.preparing.prepared import Prepared, prepare

__all__ = ["Prepared", "extended", "prepare"]
