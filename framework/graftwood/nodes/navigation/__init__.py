"""Finding the way: on grids, by flow fields, and through open regions."""
