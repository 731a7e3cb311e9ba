"""Inputs that the tests of the fitting functions share."""

import numpy as np

import lsq_helpers as lsq

X, Y = [0, 1, 2, 3], [1, 3, 5, 7]
LEAST_SQUARES_LINE_FITS = {
    "line": lsq.fit_line,
    "polynomial": lambda x, y, sigma=None: lsq.fit_polynomial(x, y, 1, sigma),
    "basis": lambda x, y, sigma=None: lsq.fit_basis(x, y, [lambda x: x, lambda x: 1], sigma),
}
ALL_LINE_FITS = LEAST_SQUARES_LINE_FITS | {"absolute": lsq.fit_line_absolute}


def make_ill_conditioned_case(seed):
    """Return (x, y, degree, sigma) with any offset and units, and noise from 1e-12 to 1e6."""
    random = np.random.RandomState(seed)
    degree = random.randint(0, 9)
    t = random.uniform(-1, 1, random.randint(degree + 2, 40))
    x = (t + random.choice([0, 1, 5, 1e3, 1e8])) * 10.0 ** random.randint(-12, 12)
    y = np.polyval(random.normal(size=random.randint(1, degree + 2)), t)
    y += random.choice([1e-12, 1e-6, 0.1, 1e6]) * random.normal(size=len(t))
    sigma = 2.0 ** random.randint(-8, 8, len(t)) if seed % 3 == 0 else None
    return x, y * 10.0 ** random.randint(-20, 20), int(degree), sigma
