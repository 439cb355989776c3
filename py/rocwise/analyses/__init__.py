"""One package for each analysis that a user would name. Its `results` computes, and its `report` words."""
