"""Every way to get a topic model: fit it, read it from files, or adapt a live object."""
