"""The course's colours. Each has one meaning.

The hues follow Okabe and Ito's colour-blind set, with a red that is further from the amber.
"""

DATA = "#46525e"  # measurements
FIT = "#0072b2"  # results of least squares
GUESS = "#cc3311"  # a line chosen by the user
TRUTH = "#009e73"  # the true values of a simulation
RESIDUAL = "#e69f00"  # residuals
ABSOLUTE = "#b5508f"  # results of least absolute errors

INK = "#1f2429"
MUTED = "#6b747d"
GRID = "#e8ebee"
BACKGROUND = "#ffffff"

# Live figures only: a static figure has a white background in every theme.
DARK_THEME_COLOURS = {
    DATA: "#c3ccd5",
    FIT: "#56b4e9",
    GUESS: "#ff6a55",
    TRUTH: "#2fc79b",
    RESIDUAL: "#f0c242",
    ABSOLUTE: "#e58fc4",
    INK: "#eceff1",
    MUTED: "#a0a9b2",
    GRID: "#2b2f33",
    BACKGROUND: "#111111",
}
