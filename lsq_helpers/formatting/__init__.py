"""Numbers, equations and units as text."""
