"""Bodies, areas and rays."""
