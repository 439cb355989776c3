"""Files made from a report: documents, figures, scripts and saved analyses."""
