"""Fitted objects of other libraries: one module a library, registered in adapt.py."""
