"""Exercises of lesson 8: models with any basis functions."""

from lsq_helpers.exercises import Choice, Counterexample, Function, Number, draw_trials
from lsq_helpers.exercises.trials import Sampler


def draw_kinked_data(sampler: Sampler) -> list[object]:
    """Return x, y and a kink position c with at least two distinct x on each side."""
    x, y = sampler.draw_points(min_size=6)
    distinct = sorted(set(x))
    return [x, y, round(distinct[sampler.draw_integer(1, len(distinct) - 3)] + 0.05, 2)]


EXERCISES = [
    Choice(
        "linear_in_coefficients",
        options="A B C D E F",
        several=True,
        solution='linear_models = ["A", "C", "E"]',
        mistakes={
            '["A", "B", "C", "E"]': (
                "One of yours has an unknown in an exponent. Taking logs would straighten it, but "
                "that changes the errors being squared."
            ),
            '["A", "C", "D", "E"]': (
                "One of yours has an unknown frequency, so its function is not completely known."
            ),
            '["A", "C", "E", "F"]': (
                "Multiply out the brackets. In one of yours an unknown is squared."
            ),
            '["A", "E"]': "An exponential is a fine basis function if it holds no unknown.",
            '["A", "C"]': "A square is a fine basis function if it holds no unknown.",
            '["C", "E"]': "The functions may be as curved in $x$ as you like, logarithms too.",
        },
        hints=[
            "Try to write each as $af(x) + bg(x)$.",
            "Could you tabulate $f$ and $g$ before knowing $a$ and $b$?",
        ],
        explanation=r"""
            The bases are $\ln x, 1/x$ for A; $e^{-x}, e^{-2x}$ for C; and $(x - 3)^2, 1$ for E. In
            B, D and F an unknown sits inside a function.

            F can be rescued as the wave was: $y - x^2 = -2ax + (a^2 + b)$ is a straight line with
            new coefficients. No renaming rescues B or D, whose minimum must be found by a search.
        """,
    ),
    Number(
        "two_functions_by_hand",
        solution="curve_a, curve_b = np.linalg.solve([[18, 8], [8, 6]], [24, 10])",
        decimals=2,
        mistakes={
            "64, -12": "The inverse of a matrix includes a division by its determinant.",
            "np.linalg.solve([[18, 10], [10, 6]], [24, 14])": "At $x = -1$, $g$ is negative.",
            "24 / 18, 10 / 6": (
                r"You left out the entries $\sum fg$, which tie the two equations together."
            ),
            "np.linalg.solve([[18, 8], [8, 3]], [24, 10])": (
                "The bottom right entry was $N$ for a line only because $g$ was 1."
            ),
            "np.linalg.solve([[18, 10], [10, 6]], [24, 10])": r"Check the signs in $\sum fg$.",
            "np.linalg.solve([[18, 8], [8, 6]], [24, 14])": r"Check the signs in $\sum gy$.",
            "1.5, -0.5": "That curve goes through two of the points and ignores the third.",
            "np.polyfit([-1, 1, 2], [2, 2, 5], 1)": (
                "That is the best straight line. Here $f(x) = x^2$ and $g(x) = x$."
            ),
        },
        hints=[
            "Tabulate $f = x^2$, $g = x$ and $y$ at the three points.",
            r"You need five sums: $\sum f^2$, $\sum fg$, $\sum g^2$, $\sum fy$ and $\sum gy$.",
        ],
        explanation="""
            The values are $f = 1, 1, 4$ and $g = -1, 1, 2$. So (3.22) reads $18a + 8b = 24$ and
            $8a + 6b = 10$. The determinant is 44, so $a = 64/44$, about 1.45, and $b = -12/44$,
            about $-0.27$.
        """,
    ),
    Number(
        "seasonal_crest",
        solution="days_to_crest = 365 * np.arctan2(2.622, -1.017) / (2 * np.pi)",
        decimals=0,
        mistakes={
            "days_to_crest + 365 / 2": "The derivative is zero there, but that is the trough.",
            "days_to_crest - 365 / 2": (
                "That is a trough, in the year before. The tangent repeats every half turn."
            ),
            "365 / 2 - days_to_crest": "Check the sign of the cosine's coefficient.",
            "days_to_crest * 360 / 365": "That is the angle in degrees. A full turn is 365 days.",
            "days_to_crest / 365": "Give the time in days. In the formula, $t$ is in years.",
            "365 / 4": "That is the crest of the sine alone. The cosine shifts it.",
            "days_to_crest - 365 / 4": "There the wave is rising through zero.",
        },
        hints=[
            r"Write the wave as $R\cos(2\pi t - \theta)$, which is highest when $2\pi t = \theta$.",
            r"Then $R\sin\theta = 2.622$ and $R\cos\theta = -1.017$. In which quadrant is "
            r"$\theta$?",
        ],
        explanation=r"""
            The wave is $R\cos(2\pi t - \theta)$ with $R\sin\theta = 2.622$ and
            $R\cos\theta = -1.017$. So $\theta = 1.941$ radians, which is 0.309 of a turn, or 113
            days: late April. The real crest comes in May. One sine wave must rise and fall in
            equal times, and with the half-yearly pair added the fitted crest moves to the middle
            of May.
        """,
        also_right=["113"],
    ),
    Counterexample(
        "one_function_at_a_time",
        solution="my_design = [[1, -3, 1], [1, -1, -1], [1, 1, -1], [1, 3, 1]]",
        conditions={
            "my_design.shape == (4, 3)": "Give four rows of three numbers each.",
            "np.all(my_design[:, 0] == 1)": "The first column must be all ones.",
            "np.linalg.matrix_rank(my_design) == 3": (
                "The columns must be independent. One of yours is zero, or a combination of the "
                "others."
            ),
            "np.all(abs(my_design.sum(axis=0))[1:] < 1e-9 * abs(my_design).sum(axis=0)[1:])": (
                r"The first step can go wrong. Let $\mathbf y$ be one of your later columns: the "
                "constant ought to get a coefficient of 0, but it takes a share."
            ),
            "abs(np.corrcoef(my_design.T[1:])[0, 1]) < 1e-9": (
                r"The constant is now right. But let $\mathbf y$ be your third column: the second "
                "ought to get a coefficient of 0, and it takes a share."
            ),
        },
        hints=[
            r"Fitted alone, $f$ gets the coefficient $\sum fy / \sum f^2$. Look at (3.22): when "
            "does its first equation say just that?",
            r"You want each normal equation to hold one unknown. What must $A^{\mathsf T}A$ look "
            "like?",
            "Try columns made of $+1$ and $-1$.",
        ],
        explanation=r"""
            In general the first column takes all that it can, including what belongs to later
            ones, and never gives it back. The entries $\sum_n f_j(x_n)f_k(x_n)$ off the diagonal
            of $A^{\mathsf T}A$ measure this overlap. If they are all zero, each normal equation
            holds one unknown, and switching one function on or off leaves the other coefficients
            alone. Such columns are called **orthogonal**.

            The example is $1$, $x$ and $(x^2 - 5)/4$ at $x = -3, -1, 1, 3$. Measuring $x$ from its
            mean always makes it orthogonal to the constant. Over whole years the sine and cosine
            are nearly orthogonal to the trend too, which is why their switches hardly move it.
        """,
        also_right=["[[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1]]"],
        also_wrong=[
            "[[1, 1], [1, -1]]",
            "np.eye(4)[:, :3]",
            "[[1, 1, 1], [1, 1, 1], [1, -1, -1], [1, -1, -1]]",
            "[[1, 0, 0]] * 4",
            "[[1, 0, 0], [1, 1, 1], [1, 2, 4], [1, 3, 9]]",
            "[[1, 1, 1], [1, -1, 0], [1, 0, -1], [1, 0, 0]]",
        ],
    ),
    Function(
        "kinked_slopes",
        solution="""
            def kinked_slopes(x, y, c):
                pieces = [lambda x: np.minimum(x - c, 0), lambda x: np.maximum(x - c, 0)]
                before, after, height = lsq.fit_basis(x, y, [*pieces, lambda x: 1]).coefficients
                return before, after
        """,
        trials=[
            "[0, 1, 3, 4], [0, 2, 5, 11], 2",
            "[5, -1, 0, 2, 3, 7, 8], [4, 9, 6, 1, 2, 9, 8], 2.5",
            "[1, 2, 3, 4, 5, 6], [1, 3, 2, 6, 9, 15], 3",
            "*lsq.spring(), 18.1",
            *draw_trials(draw_kinked_data),
        ],
        mistakes={
            "lambda x, y, c: [lsq.fit_line(x[side], y[side]).a for side in (x <= c, x > c)]": (
                "You fitted two separate lines, and they need not meet at $c$."
            ),
            "lambda x, y, c: [lsq.fit_line(x[side], y[side]).a for side in (x < c, x >= c)]": (
                "Two lines fitted separately leave a jump at $c$. Use one fit to all the points."
            ),
            "lambda x, y, c: [lsq.fit_line(x[side], y[side]).a for side in (x <= c, x >= c)]": (
                "Two separate fits need not meet at $c$, even if they share a point there."
            ),
            "lambda x, y, c: lsq.fit_basis("
            "x, y, [lambda x: x * (x < c), lambda x: x * (x >= c), lambda x: 1]"
            ").coefficients[:2]": "Your functions jump at $c$: their lines meet at $x = 0$.",
            "lambda x, y, c: np.diff(kinked_slopes(x, y, c), prepend=0)": (
                "Your second number is the change in slope at $c$. Give the slope after it."
            ),
            "lambda x, y, c: lsq.fit_basis("
            "x, y, [lambda x: np.minimum(x - c, 0), lambda x: np.maximum(x - c, 0)]"
            ").coefficients": "Your pieces meet at height 0. That height is an unknown too.",
            "lambda x, y, c: np.cumsum(lsq.fit_basis("
            "x, y, [lambda x: x, lambda x: np.maximum(x - c, 0)]"
            ").coefficients)": (
                "Your first piece is forced through the origin. Let it have any height."
            ),
        },
        hints=[
            "How many numbers fix such a graph? You need that many functions.",
            "Find a continuous function that is 0 up to $c$ and then rises with slope 1.",
            "`np.maximum(x - c, 0)` is one. You also need a slope before $c$, and a height.",
        ],
        explanation=r"""
            Three numbers fix the graph: two slopes and the height at $c$. The function
            $\min(x - c, 0)$ slopes only before $c$, and $\max(x - c, 0)$ only after it. Both are
            continuous, so every combination of them and 1 joins up. The condition that the pieces
            meet is built into the basis. If $c$ were unknown, the model would no longer be linear
            in its unknowns.
        """,
        also_right=[
            "lambda x, y, c: np.cumsum("
            "np.linalg.lstsq(np.column_stack([x, (x - c) * (x > c), x**0]), y)[0][:2])"
        ],
    ),
]
