"""Exercises of lesson 4: the normal equations."""

from lsq_helpers.exercises import Choice, Formula, Function, Number, draw_trials

# Each mistake of best_line changes one term, so the mistakes share these helper functions.
BEST_LINE_HELPERS = """
    def cov(x, y):
        return np.mean((x - x.mean()) * (y - y.mean()))

    def build_with_slope(slope):
        return lambda x, y: (slope(x, y), y.mean() - slope(x, y) * x.mean())

    def build_with_intercept(intercept):
        return lambda x, y: (cov(x, y) / x.var(), intercept(cov(x, y) / x.var(), x, y))

    def build_matrix(x):
        return np.array([[x @ x, x.sum()], [x.sum(), len(x)]])

    def solve_from_totals(x, y, count=None, xx=None, xy=None, det=None):
        count = len(x) if count is None else count
        xx = x @ x if xx is None else xx
        xy = x @ y if xy is None else xy
        det = count * xx - x.sum() ** 2 if det is None else det
        return (count * xy - x.sum() * y.sum()) / det, (xx * y.sum() - x.sum() * xy) / det
"""

FITTING_ROUTINES = [
    "lsq_helpers.fit_basis",
    "lsq_helpers.fit_line",
    "lsq_helpers.fit_polynomial",
    "numpy.fit",
    "numpy.lstsq",
    "numpy.pinv",
    "numpy.polyfit",
    "scipy.curve_fit",
    "scipy.least_squares",
    "scipy.leastsq",
    "scipy.linregress",
    "scipy.lstsq",
    "scipy.minimize",
    "scipy.pinv",
    "statistics.linear_regression",
]

EXERCISES = [
    Number(
        "downhill",
        solution="""
            by_a = -2 * (1 * 1 + 1 * 2 + 0 * 4)
            by_b = -2 * (1 + 1 + 0)
        """,
        answer="by_a, by_b",
        mistakes={
            "6, 4": (
                "Both signs are reversed. A residual is the measured $y$ minus the line's height, "
                "and it falls when $a$ or $b$ rises."
            ),
            "-6, 4": (
                r"You have the sign that the paper misprints in $\partial E/\partial b$. "
                "Differentiate $y_n - (ax_n + b)$ with respect to $b$."
            ),
            "-3, -2": "The factor 2 from differentiating a square is missing.",
            "3, 2": (
                r"These are $\sum r_n x_n$ and $\sum r_n$. Each derivative in (3.12) has a "
                "constant factor as well."
            ),
            "-4, -4": r"In $\partial E/\partial a$ each residual is multiplied by its own $x_n$.",
            "-2, -4 / 3": "You divided by $N$. $E$ is the sum of the squares.",
        },
        hints=[
            "The line has $a = 1$ and $b = 0$. Find its three residuals.",
            r"By (3.12) the derivatives are $-2\sum r_n x_n$ and $-2\sum r_n$.",
        ],
        explanation="""
            The residuals are $1, 1, 0$. Both derivatives come out negative, so a small increase
            in either $a$ or $b$ lowers $E$. That agrees with the picture: two points lie above
            the line and none below it.
        """,
    ),
    Choice(
        "suspicious_short_cut",
        options="1 2 3 4 5",
        solution="line = 4",
        mistakes={
            "1": "Line 1 is the first equation of (3.13).",
            "2": "Line 2 multiplies out the bracket and sums term by term, which is allowed.",
            "3": "Neither $a$ nor $b$ depends on $n$, so both may go outside their sums.",
            "5": (
                r"Line 5 is false, but it does follow from the line above, on dividing by $\sum "
                "x_n$. The damage was done earlier."
            ),
        },
        hints=[
            "Name the rule that leads from each line to the next.",
            "Test each rule on two points, such as $x = 1, 2$ and $y = 3, 4$.",
        ],
        explanation=r"""
            Line 4 treats a sum of products as a product of sums. For $x = 1, 2$ we have
            $\sum x_n^2 = 5$ but $(\sum x_n)^2 = 9$. Only a factor that is the same in every term
            can leave a sum. Line 5 is not even the second normal equation, which has $Nb$.
        """,
        also_right=['"line 4"'],
    ),
    Number(
        "running_totals",
        solution="""
            slope = (5 * 51 - 10 * 18) / (5 * 30 - 10**2)
            intercept = (18 - 10 * slope) / 5
        """,
        answer="slope, intercept",
        decimals=1,
        mistakes={
            "0.8, 1.3": (
                "That is the line through the first four points. Add the new point to the totals "
                "first."
            ),
            "np.linalg.solve([[30, 10], [10, 4]], [51, 18])": "$N$ is a running total too.",
            "np.linalg.solve([[30, 10], [10, 1]], [51, 18])": (
                r"The coefficient of $b$ in the second equation is $\sum 1$, with a term for each "
                "point."
            ),
            "np.linalg.solve([[18, 10], [10, 5]], [51, 18])": (
                r"The new $x$ must be squared before it joins $\sum x_n^2$."
            ),
            "np.linalg.solve([[30, 10], [10, 5]], [18, 51])": (
                r"The right sides are the wrong way round. The equation with $\sum x_n^2$ has "
                r"$\sum x_n y_n$."
            ),
            "75, 30": r"Those are the numerators. Divide them by $\det M$.",
            "1.7, 0": "That is the best line through the origin. Here the intercept is free.",
            "1.5, 3": "The slope is right. In the second equation $b$ is multiplied by $N$.",
            "1.5, 6.6": "The slope is right. Check the sign of the term that you moved across.",
        },
        hints=[
            "The new point adds $1$, $x$, $y$, $x^2$ and $xy$ to the five totals.",
            "Put the new totals into (3.14). Twice the second equation has the same $b$ term as "
            "the first.",
        ],
        explanation="""
            The totals become $5, 10, 18, 30, 51$, so (3.14) reads $30a + 10b = 51$ and
            $10a + 5b = 18$. Subtracting twice the second from the first leaves $10a = 15$.
            The line is $y = 1.5x + 0.6$, and we never saw four of its five points.
        """,
    ),
    Function(
        "best_line",
        given=BEST_LINE_HELPERS,
        forbidden=FITTING_ROUTINES,
        solution="""
            def best_line(x, y):
                dx, dy = x - np.mean(x), y - np.mean(y)
                a = np.mean(dx * dy) / np.mean(dx**2)
                return a, np.mean(y) - a * np.mean(x)
        """,
        trials=[
            "[0, 1, 3], [1, 4, 5]",
            "[1, 2, 4, 7], [6, 5, 1, 2]",
            "[2.5, -1, 0.5, -3, 4], [0.25, -2, 3, -4.5, 1]",
            "[1, 1, 2, 5, 5, 5], [2, 3, 7, 8, 6, 11]",
            "np.linspace(1, 9, 30), np.sqrt(np.linspace(1, 9, 30))",
            *draw_trials(lambda sampler: sampler.draw_points()),
        ],
        edge_cases={
            "[1, 3], [2, 8]": "Two points are enough: the best line passes through both.",
            "[1, 2, 4], [3, 3, 3]": "When all $y$ are equal, the best line is level.",
            "[-2, 0, 2], [1, 0, 5]": "The $x$ may add up to zero, so do not divide by their sum.",
        },
        mistakes={
            "lambda x, y: best_line(x, y)[::-1]": (
                "You return the intercept first. In $y = ax + b$ the slope is $a$, and it comes "
                "first."
            ),
            "lambda x, y: best_line(y, x)": (
                "That is $x$ fitted on $y$: the two lists have changed places."
            ),
            "build_with_slope(lambda x, y: y.var() / cov(x, y))": (
                "That line minimises the horizontal misses. The residuals are measured in $y$."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / y.var())": (
                "The slope is divided by the variance of the wrong list. Check its units."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / x.std())": (
                "You divided by the standard deviation of $x$. Check the slope's units."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / x.var() ** 2)": (
                r"You squared the variance. The symbol $\sigma_x^2$ is the variance itself."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / x.std() / y.std())": (
                "Your slope is the correlation coefficient, which has no units. A slope has those "
                "of $y/x$."
            ),
            "build_with_slope(lambda x, y: x.var() / cov(x, y))": (
                "The slope's fraction is upside down."
            ),
            "build_with_slope(lambda x, y: np.cov(x, y)[0, 1] / x.var())": (
                "Your covariance divides by $N - 1$, as `np.cov` does, and your variance by $N$. "
                "They must divide alike."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / x.var(ddof=1))": (
                "Your variance divides by $N - 1$ and your covariance by $N$. They must divide "
                "alike."
            ),
            "build_with_slope(lambda x, y: len(x) * cov(x, y) / x.var())": (
                "The slope is $N$ times too large: its numerator is a sum and its denominator a "
                "mean."
            ),
            "build_with_slope(lambda x, y: cov(x, y) / x.var() / len(x))": (
                "The slope is $N$ times too small: its numerator is a mean and its denominator a "
                "sum."
            ),
            "build_with_slope(lambda x, y: -cov(x, y) / x.var())": (
                "The slope has the wrong sign. Check the order of each subtraction."
            ),
            "build_with_slope(lambda x, y: x @ y / (x @ x))": (
                "Your slope uses $x$ and $y$ as they stand. Covariance and variance are built "
                "from deviations from the means."
            ),
            "lambda x, y: (x @ y / (x @ x), 0)": (
                "That is the best line through the origin. Here the intercept is free."
            ),
            "build_with_slope(lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0]))": (
                "Your slope joins the first point to the last. Every point must have its say."
            ),
            "build_with_intercept(lambda a, x, y: y.mean() + a * x.mean())": (
                "The slope is right, but the intercept has a sign wrong. Solve the second "
                "equation of (3.14) for $b$ again."
            ),
            "build_with_intercept(lambda a, x, y: a * x.mean() - y.mean())": (
                "The slope is right, and the intercept is the negative of what it should be."
            ),
            "build_with_intercept(lambda a, x, y: y.mean())": (
                r"The slope is right. Your intercept is the line's height at $\bar x$, but $b$ is "
                "its height at $x = 0$."
            ),
            "build_with_intercept(lambda a, x, y: x.mean() - a * y.mean())": (
                "The slope is right, but in the intercept the two means have changed places."
            ),
            "build_with_intercept(lambda a, x, y: y.sum() - a * x.sum())": (
                "The slope is right, but the intercept is $N$ times too large. Summing $b$ over "
                "the points gives $Nb$."
            ),
            "build_with_intercept(lambda a, x, y: y[0] - a * x[0])": (
                "The slope is right, but your line is made to pass through the first point. Its "
                "residuals must add up to zero."
            ),
            "build_with_intercept(lambda a, x, y: 0)": (
                "The slope is right, but the intercept is always zero. If you centred the data, "
                "take the means before you do so."
            ),
            "lambda x, y: solve_from_totals(x, y, count=1)": (
                r"A factor $N$ is missing: $\sum 1$ has a term for each point."
            ),
            "lambda x, y: solve_from_totals(x, y, xx=x.sum() ** 2)": (
                r"You have $(\sum x_n)^2$ where $\sum x_n^2$ belongs. Square first, then add."
            ),
            "lambda x, y: solve_from_totals(x, y, xy=x.sum() * y.sum())": (
                r"You have $\sum x_n \sum y_n$ where $\sum x_n y_n$ belongs. Multiply first, then "
                "add."
            ),
            "lambda x, y: solve_from_totals(x, y, det=(len(x) - 1) * (x @ x))": (
                r"The determinant has $\sum x_n^2$ where $(\sum x_n)^2$ belongs."
            ),
            "lambda x, y: solve_from_totals(x, y, det=1)": r"You have not divided by $\det M$.",
            "lambda x, y: build_matrix(x) @ [x @ y, y.sum()]": (
                "You multiplied by $M$. To solve (3.15) you need its inverse."
            ),
            "lambda x, y: np.linalg.solve(build_matrix(x), [y.sum(), x @ y])": (
                "The two entries of the right side of (3.15) are in the wrong order."
            ),
            "lambda x, y: np.linalg.inv(build_matrix(x)) * [x @ y, y.sum()]": (
                "In NumPy `*` multiplies entry by entry. A matrix product is written `@`."
            ),
            "build_with_slope(lambda x, y: np.cov(x, y) / x.var())": (
                "`np.cov` returns a whole table of variances and covariances, each divided by $N "
                "- 1$. Work from the definition."
            ),
            "lambda x, y: best_line(x, y)[0]": "That is the slope alone. Return the intercept too.",
        },
        hints=[
            "Either form will do. The short one needs two means, a variance and a covariance.",
            "`x - np.mean(x)` is the array of deviations, and `*` multiplies arrays term by term.",
            "Find the slope first. The intercept follows from it and the two means.",
        ],
        explanation="""
            The slope is the covariance over the variance of $x$. Both divide by $N$, so sums
            would serve as well as means, provided that both are sums. The intercept is then the
            one that makes the residuals add up to zero.
        """,
        also_right=[
            "lambda x, y: np.linalg.inv(build_matrix(x)) @ [x @ y, y.sum()]",
            "solve_from_totals",
            "build_with_slope(lambda x, y: np.cov(x, y)[0, 1] / x.var(ddof=1))",
        ],
        also_wrong=[
            "lambda x, y: (4.99, 0.48)",
            "lambda x, y: np.polyfit(x, y, 1)",
            "lambda x, y: lsq.fit_line(x, y).coefficients",
            "lambda x, y: np.linalg.lstsq(np.vander(x, 2), y)[0]",
        ],
    ),
    Choice(
        "slope_in_celsius",
        options=["multiplied divided unchanged", "a b c d"],
        filler="by 1.8 is",
        solution='effect, reason = "multiplied", "b"',
        also_right=['"multiplied by 1.8", "b"'],
        also_wrong=['"divided by 1.8", "b"', '"multiplied by 2", "b"'],
        mistakes={
            '..., "d"': (
                "Subtracting 32 lowers the mean by 32 as well. What does that do to the "
                "deviations from the mean?"
            ),
            '..., "c"': (
                "The variance is measured in square degrees, so it cannot ignore a change in the "
                "size of a degree."
            ),
            '..., "a"': (
                "Count the deviations of $x$ in one term of the covariance, and in one term of "
                "the variance."
            ),
            '"divided", "b"': (
                "The reason is right. The variance is in the denominator: work the fraction "
                "through again."
            ),
            '"unchanged", "b"': "The reason is right, but those two factors do not cancel.",
        },
        hints=[
            r"What happens to each deviation $x_n - \bar x$?",
            r"Follow that factor through $\sigma_{xy}$ and $\sigma_x^2$, and then their quotient.",
        ],
        explanation="""
            The 32 cancels from every deviation, and the deviations are then divided by $1.8$.
            A term of the covariance holds one of them and a term of the variance two, so the
            quotient is multiplied by $1.8$. A Celsius degree is the larger step, and the pressure
            rises more across it. It is the same line, described in other units.
        """,
    ),
    Formula(
        "pinned_line",
        symbols="p q N x[] y[]",
        given="""
            from lsq_helpers import sums
            from lsq_helpers.sums import N, n

            X, Y = x, y
        """,
        solution="""
            pinned_slope = sums.total((X[n] - p) * (Y[n] - q)) / sums.total((X[n] - p) ** 2)
        """,
        mistakes={
            "pinned_slope.subs({p: 0, q: 0})": (
                "That line is pinned at the origin. The pin is at $(p, q)$."
            ),
            "sums.total(Y[n] - q) / sums.total(X[n] - p)": (
                "That slope makes the residuals add up to zero, but this line cannot slide. The "
                "chain rule gives each residual a factor."
            ),
            "sums.total(X[n] * (Y[n] - q)) / sums.total(X[n] * (X[n] - p))": (
                "The chain rule's factor is no longer $-x_n$. What multiplies $a$ in this residual?"
            ),
            "pinned_slope.subs({p: sums.mean(X[n]), q: sums.mean(Y[n])})": (
                "That is the slope of the free line. The answer must depend on where the pin is."
            ),
            "sums.total((X[n] - p) * (Y[n] - q)) / sums.total(X[n] - p) ** 2": (
                "Your denominator is the square of a sum. Check where its bracket closes."
            ),
            "sums.total((Y[n] - q) / (X[n] - p))": (
                "A quotient of two sums is not the sum of the quotients. Add first, and then "
                "divide."
            ),
        },
        hints=[
            "The residual is $(y_n - q) - a(x_n - p)$. There is one unknown, so one equation.",
            r"Differentiate the sum of squares: $-2\sum r_n (x_n - p) = 0$.",
            "Split that sum into a part with $a$ and a part without, keeping the brackets whole.",
        ],
        explanation=r"""
            Setting the derivative to zero gives
            $\sum (x_n - p)(y_n - q) = a \sum (x_n - p)^2$. As a function of $a$ the error is a
            parabola that opens upwards, unless every $x_n = p$, so this is its minimum.

            A pin at the origin gives $\sum x_n y_n / \sum x_n^2$, the best spring constant for
            the law $y = kx$. A pin at $(\bar x, \bar y)$ gives $\sigma_{xy}/\sigma_x^2$ again.
        """,
        also_right=["sums.split(pinned_slope)"],
    ),
]
