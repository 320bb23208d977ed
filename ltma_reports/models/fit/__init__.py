"""Fitting: a module for each method, listed in `config.models.METHOD_OPTIONS`."""
