"""Exercises of lesson 3: the error function."""

from lsq_helpers.exercises import Choice, Counterexample, Formula, Function, Number, draw_trials

FOUR_POINTS = "x4, y4 = np.array([1, 2, 3, 4]), np.array([2, 5, 4, 7])"

EXERCISES = [
    Number(
        "residuals_by_hand",
        given=FOUR_POINTS,
        solution="by_hand = [2 - (-1), 5 - 2, 4 - 5, 7 - 8]",
        mistakes={
            "3 * x4 - 4 - y4": """
                That is predicted minus observed. A point above the line has a positive residual.
            """,
            "3 * x4 - 4": "Those are the line's predictions. Compare each with what was observed.",
            "abs(y4 - (3 * x4 - 4))": "Those are the distances. A residual keeps its sign.",
            "(y4 - (3 * x4 - 4)) ** 2": "Those are the squares. A residual is not yet squared.",
            "y4 - 3 * x4 - 4": "Subtract the whole of $3x - 4$: the minus acts on the $-4$ too.",
            "y4 - (2 * x4 - 1)": "Those belong to the line in the picture. This is another line.",
            "y4 - y4.mean()": "Those are deviations from the mean of $y$. Measure from the line.",
        },
        hints=[
            "First find the height of the line at $x = 1, 2, 3, 4$.",
            "Subtract each height from the $y$ that was observed there.",
        ],
        explanation="""
            The line predicts $-1, 2, 5, 8$ and we observed $2, 5, 4, 7$, so the residuals are
            $3, 3, -1, -1$. Positive on the left and negative on the right: the signs alone say
            that this line is too steep.
        """,
        also_right=["3, 3, -1, -1", "y4 - (3 * x4 - 4)"],
    ),
    Choice(
        "variance_alone",
        options=["larger same smaller", "a b c d"],
        solution='change, reason = "same", "c"',
        mistakes={
            '"larger", ...': """
                The residuals are far from zero, but a variance does not measure from zero. Where is
                their mean now?
            """,
            '"smaller", ...': "They share a sign, but has the gap between any two of them changed?",
            '"same", "d"': """
                The prediction is right, but rules A and B have different variances on one data set.
            """,
            '"same", ...': "The prediction is right, but that reason argues for a change.",
        },
        hints=[
            "By how much does each residual change? By how much does their mean?",
            r"The variance is built from $r_n - \bar r$. Compare Exercise 2C.",
        ],
        explanation=r"""
            Every residual falls by 1000, and so does $\bar r$. Each $r_n - \bar r$ is unchanged,
            and the variance is still 250.9. By variance alone, this absurd line beats rule B.
            The variance can judge a slope, and is blind to the intercept.
        """,
        also_right=['"stay the same", "c"'],
    ),
    Function(
        "squared_error",
        solution="""
            def squared_error(a, b, x, y):
                residuals = y - (a * x + b)
                return sum(residuals**2)
        """,
        trials=[
            "2, 1, [1, 3], [5, 4]",
            "3, -2, [0, 1, 4], [1, -1, 6]",
            "2, -1, [1, 2, 3, 4], [2, 5, 4, 7]",
            "-0.5, 2.25, [3, -1, 0.5, 3, 8], [0.25, 4, -2, 1, 1.5]",
            "5, 0.5, *lsq.spring()",
            *draw_trials(lambda sampler: [*sampler.draw_list(2), *sampler.draw_points()]),
        ],
        edge_cases={
            "2, 1, [0, 1, 2], [1, 3, 5]": "A line through every point has no error.",
            "2, 1, [3], [4]": "One point has a residual too.",
            "0, 0, [1, 2], [3, -4]": "The line $y = 0$ needs no special treatment.",
            "1, 2, [3, 3], [1, 7]": "The error is defined even when all the $x$ are equal.",
        },
        mistakes={
            "lambda a, b, x, y: np.mean((y - a * x - b) ** 2)": """
                That is the mean square (2.9). $E$ is not divided by $N$.
            """,
            "lambda a, b, x, y: np.sum((y - a * x - b) ** 2) / (len(x) - 1)": """
                You divided by $N - 1$. $E$ is not divided by anything.
            """,
            "lambda a, b, x, y: np.sum((y - a * x - b) ** 2) / 2": """
                Some books halve the sum to tidy its derivative. (3.10) does not.
            """,
            "lambda a, b, x, y: np.sqrt(np.sum((y - a * x - b) ** 2))": """
                You took a square root at the end. $E$ stays in the units of $y$ squared.
            """,
            "lambda a, b, x, y: np.sqrt(np.mean((y - a * x - b) ** 2))": """
                That is the root of the mean square. (3.10) has neither the root nor the mean.
            """,
            "lambda a, b, x, y: np.sum(abs(y - a * x - b))": """
                You added absolute values. That is a fair score, but it is not the one in (3.10).
            """,
            "lambda a, b, x, y: np.sum(y - a * x - b)": """
                You added the residuals with their signs, so those above and below the line cancel.
            """,
            "lambda a, b, x, y: 2 * np.sum(y - a * x - b)": """
                You doubled the residuals. In Python a power is written `**`.
            """,
            "lambda a, b, x, y: np.sum(y - a * x - b) ** 2": """
                You squared the sum, after the signs had cancelled. Check where the bracket closes.
            """,
            "lambda a, b, x, y: np.sum((y - a * x + b) ** 2)": """
                The intercept has the wrong sign. The minus must act on the whole of $ax + b$.
            """,
            "lambda a, b, x, y: np.sum((y + a * x + b) ** 2)": """
                You add the prediction to the observation. A residual is their difference.
            """,
            "lambda a, b, x, y: np.sum((y - a * x) ** 2)": "The intercept `b` is never used.",
            "lambda a, b, x, y: np.sum((y - a * (x + b)) ** 2)": """
                A bracket is misplaced: the slope multiplies $x$ alone, and not the intercept.
            """,
            "lambda a, b, x, y: np.sum((y - b * x - a) ** 2)": """
                You have `a` and `b` swapped. Here `a` is the slope and `b` the intercept.
            """,
            "lambda x, y, a, b: np.sum((y - a * x - b) ** 2)": """
                Keep the arguments in the order that the cell came with: `a, b, x, y`.
            """,
            "lambda a, b, x, y: np.sum((x - a * y - b) ** 2)": """
                You have `x` and `y` swapped. The line is given $x$ and predicts $y$.
            """,
            "lambda a, b, x, y: np.sum((x - (y - b) / a) ** 2)": """
                You measured the misses horizontally. Residuals are vertical.
            """,
            "lambda a, b, x, y: np.sum((y - a * x - b) ** 2) / (1 + a**2)": """
                You measured the shortest distance to the line. Residuals are vertical.
            """,
            "lambda a, b, x, y: np.sum(y - (a * x + b) ** 2)": """
                Only the prediction is being squared. Put brackets round the whole residual.
            """,
            "lambda a, b, x, y: np.sum(y**2 - (a * x + b) ** 2)": """
                That is a difference of squares. (3.10) has the square of a difference.
            """,
            "lambda a, b, x, y: np.sum((a * x + b) ** 2)": """
                You squared the predictions. They are never compared with `y`.
            """,
            "lambda a, b, x, y: np.var(y - a * x - b)": """
                That is the variance of the residuals, which ignores the intercept. $E$ measures
                them from zero, and is a sum.
            """,
            "lambda a, b, x, y: len(x) * np.var(y - a * x - b)": """
                You subtract the residuals' mean before squaring, which hides a wrong intercept.
            """,
            "lambda a, b, x, y: y - a * x - b": "Those are the residuals. Two steps remain.",
            "lambda a, b, x, y: (y - a * x - b) ** 2": """
                Those are the squares, one for each point. $E$ is a single number.
            """,
            "lambda a, b, x, y: (y[0] - a * x[0] - b) ** 2": """
                Only the first point is counted. Is your `return` inside the loop?
            """,
            "lambda a, b, x, y: (y[-1] - a * x[-1] - b) ** 2": """
                Only the last point is counted. Does your loop add to the total, or replace it?
            """,
            "lambda a, b, x, y: np.sum((y - a * x - b)[1:] ** 2)": """
                The first point is left out. The formula counts from 1, but Python counts from 0.
            """,
            "lambda a, b, x, y: np.sum((y - a * x - b)[:-1] ** 2)": """
                The last point is left out. `range(n)` already stops at `n - 1`.
            """,
            "lambda a, b, x, y: np.sum((y[:, None] - a * x - b) ** 2)": """
                Every $y$ is being paired with every $x$. One loop is enough: $y_n$ goes with $x_n$.
            """,
            f"{FOUR_POINTS}\nlambda a, b, x, y: np.sum((y4 - a * x4 - b) ** 2)": """
                You use the lesson's `x4` and `y4`. Use the `x` and `y` that the function is given.
            """,
        },
        hints=[
            "`a * x + b` is an array that holds all the predictions at once.",
            "Subtract it from `y`, square, and only then add. (In Python a square is `r**2`.)",
        ],
        explanation="""
            The brackets make the minus act on the whole prediction. Each residual is squared before
            the sum, so that none can cancel another. Predicted minus observed would give the same
            $E$, since squaring removes the sign.
        """,
        also_right=[
            "lsq.squared_error",
            "lambda a, b, x, y: sum((a * u + b - v) ** 2 for u, v in zip(x, y))",
            "lambda a, b, x, y: np.linalg.norm(y - np.polyval([a, b], x)) ** 2",
        ],
        also_wrong=["lambda a, b, x, y: 6", "lambda a, b, x, y: np.max((y - a * x - b) ** 2)"],
    ),
    Counterexample(
        "equally_bad_line",
        given=FOUR_POINTS,
        solution="other_a, other_b = 2, 0",
        conditions={
            "max(abs(other_a - 2), abs(other_b + 1)) > 0.1 - 1e-9": """
                That is the line that we already have, or too near it.
            """,
            "lsq.squared_error(other_a, other_b, x4, y4) <= 6.01": """
                Your line has $E$ above 6: its point lies outside the contour through $(2, -1)$.
            """,
            "lsq.squared_error(other_a, other_b, x4, y4) >= 5.99": """
                Your line has $E$ below 6: its point lies inside the contour through $(2, -1)$.
            """,
        },
        hints=[
            "All such lines lie on one contour. A straight path that enters an oval must leave it.",
            "Keep $a = 2$ in the polynomial. Then $E = 6$ is a quadratic equation for $b$.",
        ],
        explanation="""
            With $a = 2$ the polynomial is $4b^2 + 4b + 6$, which is 6 at $b = -1$ and at $b = 0$.
            The line $y = 2x$ is too high on average by as much as $y = 2x - 1$ is too low. Every
            other point of the contour will do too. Only at the bottom of the bowl does a value of
            $E$ belong to a single line.
        """,
        also_right=["1, 2 + np.sqrt(0.5)", "1, 1.293"],
        also_wrong=["2, -1", "0, 2", "1.4, 1"],
    ),
    Formula(
        "along_the_floor",
        symbols="a",
        given=f"""
            {FOUR_POINTS}
            b = sp.Symbol("b")
            E = sum((yn - (a * xn + b)) ** 2 for xn, yn in zip(x4, y4))
        """,
        solution="""
            best_intercept = sp.Rational(9, 2) - a * sp.Rational(5, 2)
            along_floor = sp.expand(E.subs(b, best_intercept))
        """,
        trials=[{"a": slope} for slope in (0, 1, 2, -3, 7, 0.5, -0.3, 1.7)],
        mistakes={
            "E.subs(b, 0)": "You set $b = 0$. The best intercept changes with the slope.",
            "E.subs(b, 1)": "You kept the intercept of the best line. Each slope has its own.",
            "E.subs(b, 4.5)": r"You set $b = \bar y$, which is best only for a level line.",
            "E.subs(b, 4.5 + 2.5 * a)": "Check the sign: a steeper line needs a lower intercept.",
            "E.subs(b, 2.5 - 4.5 * a)": r"You have $\bar x$ and $\bar y$ swapped.",
            "E.subs(b, 18 - 10 * a)": "You used the totals of $x$ and $y$ in place of their means.",
            "along_floor / 4": "That is the mean square. $E$ is $N$ times as large.",
            "3.2": "That is the least error of all. The formula should give one for every slope.",
            "best_intercept": "That is the best intercept. Now find the error of that line.",
        },
        hints=[
            r"Find $\bar x$ and $\bar y$, and write the best $b$ in terms of $a$.",
            "Put that into the polynomial for $E$. In SymPy, `E.subs(b, ...)` does it.",
        ],
        explanation=r"""
            Here $\bar x = 5/2$ and $\bar y = 9/2$, so $b = 9/2 - 5a/2$. Substituting gives

            $$
            5a^2 - 14a + 13 = 5\,(a - 1.4)^2 + 3.2.
            $$

            The square is never negative, so the least error is 3.2, at $a^* = 1.4$ and
            $b^* = 4.5 - 2.5 \times 1.4 = 1$. You have found a least-squares line exactly.
        """,
        also_right=[
            "5 * a**2 - 14 * a + 13",
            "5 * (a - 1.4) ** 2 + 3.2",
            "E.subs(b, 4.5 - 2.5 * a)",
        ],
        also_wrong=["E"],
    ),
]
