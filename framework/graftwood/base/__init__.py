"""What every other layer stands on: errors, limits, files and fault handling."""
