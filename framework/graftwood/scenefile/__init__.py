"""Scene files and patches: read, resolved, merged into the live tree, and written."""
