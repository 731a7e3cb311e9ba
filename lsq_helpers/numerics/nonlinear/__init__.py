"""Least squares for models that are not linear in their coefficients."""
