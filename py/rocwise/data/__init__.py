"""From a file to a study: the dataset, its readers, and the rows and columns that are analysed."""
