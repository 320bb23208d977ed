"""Arrays in, small typed results out. No plotting and no files."""
