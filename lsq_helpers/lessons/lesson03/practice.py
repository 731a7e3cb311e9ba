"""Practice templates of lesson 3: the error function."""

from lsq_helpers.exercises import Data, Formula, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, y, a, b, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x, a, b = draw_positions(0, 7, 3), draw_nonzero(3), draw_nonzero(15)
            y = a * x + b + draw_integers(-4, 4, 3)
            require_draw(min(y) > 0)
            """,
        ),
        Number(
            "three_residuals",
            solution="""
                heights = a * x + b
                r1, r2, r3 = y - heights
            """,
            answer="r1, r2, r3",
            mistakes={
                "heights - y": """
                    That is predicted minus observed. A point above the line has a positive
                    residual.
                """,
                "abs(y - heights)": "Those are distances. A residual keeps its sign.",
                "y - a * x + b": """
                    The minus acts on the whole prediction, including the intercept $<<b>>$.
                """,
                "heights": """
                    Those are the line's predictions. Subtract each from what was observed.
                """,
            },
            hints=[
                "Find the height of the line at $x = <<x>>$.",
                "The heights are $<<heights>>$. A residual is observed minus predicted.",
            ],
            explanation="""
                The line predicts $<<heights>>$. Subtracting these from the observations gives $r_1
                = <<y[0]>> - <<heights[0]>> = <<r1>>$, $r_2 = <<y[1]>> - <<heights[1]>> = <<r2>>$
                and $r_3 = <<y[2]>> - <<heights[2]>> = <<r3>>$.
            """,
            also_right=["y - np.polyval([a, b], x)"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            Find the residuals from the line $y = <<format_combination([a, b])>>$.
        """,
        labels=["$r_1$", "$r_2$", "$r_3$"],
    ),
    Template(
        Data(
            "x, y, a, b, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x, a, b = draw_positions(0, 6, 4), draw_nonzero(3), draw_integer(1, 18)
            y = a * x + b + draw_integers(-3, 3, 4)
            require_draw(min(y) > 0)
            """,
        ),
        Number(
            "error_of_a_line",
            solution="""
                residuals = y - (a * x + b)
                error = sum(residuals**2)
            """,
            mistakes={
                "error / 4": "That is the mean square (2.9). $E$ is not divided by $N = 4$.",
                "sum(residuals) ** 2": """
                    You squared the sum, after the signs had cancelled. Square first.
                """,
                "sum(abs(residuals))": "You added absolute values. (3.10) adds squares.",
                "sum((y - b * x - a) ** 2)": """
                    In $E(a, b)$ the slope comes first: here it is $<<a>>$.
                """,
            },
            hints=[
                "The line is $y = <<format_combination([a, b])>>$. Find its four residuals.",
                "The residuals are $<<residuals>>$.",
            ],
            explanation="""
                The line $y = <<format_combination([a, b])>>$ predicts $<<a * x + b>>$. The
                residuals are $<<residuals>>$, so

                $$E = <<format_sum(residuals, '^2')>> = <<error>>.$$
            """,
            also_right=["lsq.squared_error(a, b, x, y)"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            Find $E(<<a>>, <<b>>)$, the error (3.10).
        """,
        labels=["$E$"],
    ),
    Template(
        Data(
            "x, y, a, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x, a = draw_positions(0, 7, 4), draw_nonzero(3)
            y = a * x + draw_integer(1, 20) + draw_integers(-3, 3, 4)
            require_draw(min(y) > 0, np.mean(y - a * x) % 0.5 == 0)
            """,
        ),
        Number(
            "best_intercept",
            solution="b = np.mean(y - a * x)",
            mistakes={
                "y.mean()": r"""
                    That is $\bar y$, the line's height at $\bar x$. The intercept is its height at
                    0.
                """,
                "y.mean() + a * x.mean()": """
                    Check the sign: $b$ is what remains of $y$ after $ax$ is taken away.
                """,
                "sum(y - a * x)": "That is the sum of the $y_n - ax_n$. Take their mean.",
                "y[0] - a * x[0]": """
                    That line passes through the first point. Every point has a say.
                """,
            },
            hints=[
                """
                    Changing $b$ shifts all the residuals together. $E$ is least when their mean is
                    zero.
                """,
                "The values of $y_n - ax_n$ are $<<y - a * x>>$.",
            ],
            explanation=r"""
                The values of $y_n - ax_n$ are $<<y - a * x>>$. Their variance does not depend on
                $b$, so $E = N(\sigma_r^2 + \bar r^2)$ is least when $\bar r = 0$. That makes $b$
                their mean: $\frac{<<format_sum(y - a * x)>>}{4} = <<b>>$.
            """,
            also_right=["np.polyfit(x, y - a * x, 0)"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            Theory fixes the slope at $a = <<a>>$. Which intercept makes $E$ least?
        """,
        labels=["$b$"],
    ),
    Template(
        Data(
            "N, mean, deviation, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N = draw_choice(5, 8, 10, 12, 20, 25)
            mean, deviation = draw_nonzero(5), draw_integer(2, 6)
            """,
        ),
        Number(
            "error_from_mean_and_spread",
            solution="error, least_error = N * (deviation**2 + mean**2), N * deviation**2",
            mistakes={
                "error / N, least_error / N": """
                    Those are mean squares. $E$ is $N = <<N>>$ times as large.
                """,
                "least_error, least_error": """
                    The variance ignores the residuals' mean, but $E$ does not.
                """,
                "error, 0": "A shift removes the residuals' mean. It cannot reduce their spread.",
                "N * (deviation + mean**2), N * deviation": """
                    You were given the standard deviation. Square it.
                """,
            },
            hints=[
                r"$E = N(\sigma_r^2 + \bar r^2)$.",
                "Which of those two terms does the intercept change?",
            ],
            explanation=r"""
                The mean square is the variance plus the square of the mean, so $E = <<N>> \cdot
                (<<deviation>>^2 + <<mean>>^2) = <<error>>$. Adding $<<mean>>$ to the intercept
                makes the mean zero and keeps the spread, which leaves $<<N>> \cdot <<deviation>>^2
                = <<least_error>>$.
            """,
            also_right=[
                """
                    r = np.array([-deviation, deviation])
                    N * np.mean((r + mean) ** 2), N * np.mean(r**2)
                """
            ],
        ),
        statement="""
            <<scenario>>

            The <<N>> residuals of a line have mean $<<mean>>$ and standard deviation
            $<<deviation>>$. Find its error $E$. Then find the least error that you can reach by
            changing only the intercept.
        """,
        labels=["$E$ now", "least $E$"],
    ),
    Template(
        Data(
            "x, y",
            "x, y = draw_positions(1, 5, 2), draw_integers(1, 9, 2)",
        ),
        Formula(
            "error_as_a_parabola",
            symbols="a",
            trials=[{"a": value} for value in (2, -3, 0.5, -0.7)],
            solution="""
                xx, xy, yy = x @ x, x @ y, y @ y
                error = xx * a**2 - 2 * xy * a + yy
            """,
            mistakes={
                "xx * a**2 + yy": "A square $(y - ax)^2$ has a cross term too.",
                "xx * a**2 + 2 * xy * a + yy": """
                    Check the sign of the cross term: a residual is $y - ax$.
                """,
                "xx * a**2 - xy * a + yy": "The cross term of a square has a factor 2.",
                "(sum(y) - sum(x) * a) ** 2": """
                    You squared the sum of the residuals. Square each, then add.
                """,
            },
            hints=[
                "The first residual is $<<format_combination([y[0], -x[0]], ['', 'a'])>>$.",
                "Square both residuals and add. You need not multiply out.",
            ],
            explanation=r"""
                The residuals are $<<format_combination([y[0], -x[0]], ['', 'a'])>>$ and
                $<<format_combination([y[1], -x[1]], ['', 'a'])>>$. In the sum of their squares,
                $a^2$ has the coefficient $<<format_sum(x, '^2')>> = <<xx>>$, and $a$ has $-2 \cdot
                (<<format_products(x, y)>>) = <<-2 * xy>>$. The constant is $<<format_sum(y, '^2')>>
                = <<yy>>$. The graph is a parabola that opens upwards.
            """,
            also_right=["(y[0] - a * x[0]) ** 2 + (y[1] - a * x[1]) ** 2"],
        ),
        statement="""
            Consider the lines $y = ax$ through the origin, and the two points $(<<x[0]>>,
            <<y[0]>>)$ and $(<<x[1]>>, <<y[1]>>)$. Give the error $E$ as a formula in $a$.
        """,
        labels=["$E$"],
    ),
    Template(
        Data(
            "N, mean, error, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, mean = draw_choice(5, 8, 10, 20), draw_nonzero(5)
            error = N * (mean**2 + draw_integer(2, 7) ** 2)
            """,
        ),
        Number(
            "spread_from_the_error",
            decimals=1,
            solution="""
                variance = error / N - mean**2
                deviation = np.sqrt(variance)
            """,
            mistakes={
                "variance": "That is the variance. Take its square root.",
                "np.sqrt(error / N)": """
                    That is the root of the mean square, which includes the residuals' mean.
                """,
                "np.sqrt(error - mean**2)": "$E$ is a total. Divide it by $N = <<N>>$ first.",
                "np.sqrt(error / N + mean**2)": """
                    Check the sign. The variance is a part of the mean square, so it is smaller.
                """,
            },
            hints=[
                "What is the mean square of the residuals?",
                r"The mean square is $\sigma_r^2 + \bar r^2$.",
            ],
            explanation=r"""
                The mean square is $\frac{<<error>>}{<<N>>} = <<error / N>>$. The residuals' mean
                accounts for $<<mean>>^2 = <<mean**2>>$ of that, and the rest is the variance. So
                $\sigma_r = \sqrt{<<error / N>> - <<mean**2>>} = <<deviation>>$.
            """,
            also_right=[
                "next(s for s in range(9) if N * ((mean + s) ** 2 + (mean - s) ** 2) == 2 * error)"
            ],
        ),
        statement="""
            <<scenario>> A line drawn by eye through <<N>> points has the error $E = <<error>>$. Its
            residuals have mean $<<mean>>$. Find their standard deviation.
        """,
        labels=[r"$\sigma_r$"],
    ),
]
