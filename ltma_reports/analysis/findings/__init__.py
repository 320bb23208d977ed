"""What the results mean, in plain sentences: a module for each kind of finding."""
