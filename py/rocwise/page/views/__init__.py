"""How the page shows each analysis. Most show their report's blocks; those here add what only a screen can do."""
