"""Practice templates of lesson 4: the normal equations."""

from lsq_helpers.exercises import Data, Formula, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, y, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = draw_positions(0, 6, draw_choice(3, 4))
            y = draw_integers(1, 9, len(x))
            """,
        ),
        Number(
            "five_totals",
            solution="P, Q, R = sum(x**2), sum(x), sum(x * y)",
            mistakes={
                "Q**2, Q, R": r"""
                    $P$ is $\sum x_n^2$. You have $(\sum x_n)^2$: square first, then add.
                """,
                "P, Q, Q * sum(y)": r"""
                    $R$ is $\sum x_n y_n$. You have $\sum x_n \sum y_n$: multiply first, then add.
                """,
                "Q, len(x), sum(y)": r"""
                    That is the second equation. The first comes from $\partial E/\partial a$.
                """,
                "P, Q, sum(y)": """
                    The right side of this equation has $x_n$ as a factor in every term.
                """,
            },
            hints=[
                r"The equation is $\sum (y_n - ax_n - b)\,x_n = 0$. Split the sum.",
                r"You need $\sum x_n^2$, $\sum x_n$ and $\sum x_n y_n$.",
            ],
            explanation=r"""
                Splitting $\sum (y_n - ax_n - b)\,x_n = 0$ gives three totals.

                - $P = \sum x_n^2 = <<format_sum(x, '^2')>> = <<P>>$
                - $Q = \sum x_n = <<format_sum(x)>> = <<Q>>$
                - $R = \sum x_n y_n = <<format_products(x, y)>> = <<R>>$
            """,
            also_right=["np.vander(x, 2).T[0] @ np.column_stack([np.vander(x, 2), y])"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            The first normal equation (3.14) has the form $Pa + Qb = R$. Find $P$, $Q$ and $R$.
        """,
        labels=["$P$", "$Q$", "$R$"],
    ),
    Template(
        Data(
            "N, Sx, Sy, Sxx, Sxy",
            """
            N, x_mean = draw_choice(4, 5, 10), draw_integer(1, 4)
            Sx, Sxx = N * x_mean, N * x_mean**2 + 2 * draw_integer(2, 10)
            Sy, Sxy = np.array([[Sx, N], [Sxx, Sx]]) @ [draw_nonzero(6) / 2, draw_nonzero(6)]
            """,
        ),
        Number(
            "line_from_totals",
            solution="""
                determinant = N * Sxx - Sx**2
                a = (N * Sxy - Sx * Sy) / determinant
                b = (Sy - a * Sx) / N
            """,
            answer="a, b",
            mistakes={
                "a, N * b": """
                    The slope is right. In the second equation $b$ is multiplied by $N = <<N>>$.
                """,
                "a, (Sy + a * Sx) / N": """
                    The slope is right. Check the sign of the term that you moved across.
                """,
                "a * determinant, b * determinant": r"""
                    Those are the numerators. Divide by $\det M = <<determinant>>$.
                """,
                "np.linalg.solve([[Sxx, Sx], [Sx, N]], [Sy, Sxy])": r"""
                    The right sides have changed places. The equation with $\sum x_n^2$ has $\sum
                    x_n y_n$.
                """,
            },
            hints=[
                """
                    The equations are $<<Sxx>>a + <<Sx>>b = <<Sxy>>$ and $<<Sx>>a + <<N>>b =
                    <<Sy>>$.
                """,
                "Multiply the second by $<<Sx / N>>$, and subtract it from the first.",
            ],
            explanation=r"""
                By (3.14), $<<Sxx>>a + <<Sx>>b = <<Sxy>>$ and $<<Sx>>a + <<N>>b = <<Sy>>$. Subtract
                $<<Sx / N>>$ times the second from the first to remove $b$:

                $$a = \frac{<<Sxy>> - <<Sx / N>> \cdot <<Sy>>}{<<Sxx>> - <<Sx / N>> \cdot <<Sx>>} =
                <<a>>.$$

                The second equation then gives $b = \frac{<<Sy>> - <<Sx>> \cdot <<a>>}{<<N>>} =
                <<b>>$.
            """,
            also_right=["np.linalg.solve([[Sxx, Sx], [Sx, N]], [Sxy, Sy])"],
        ),
        statement=r"""
            A logger has seen $N = <<N>>$ points. It kept $\sum x_n = <<Sx>>$, $\sum y_n = <<Sy>>$,
            $\sum x_n^2 = <<Sxx>>$ and $\sum x_n y_n = <<Sxy>>$. Solve the normal equations for the
            best line $y = ax + b$.
        """,
        labels=["$a$", "$b$"],
    ),
    Template(
        Data(
            "x, y, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = draw_positions(0, 7, draw_choice(4, 5))
            require_draw(x.mean() % 1 == 0)
            y = draw_nonzero(3) * x + draw_integer(1, 20) + draw_residuals(x)
            require_draw(0 < min(y), max(y) < 30)
            """,
        ),
        Number(
            "line_from_points",
            solution="""
                dx, dy = x - x.mean(), y - y.mean()
                a = (dx @ dy) / (dx @ dx)
                b = y.mean() - a * x.mean()
            """,
            answer="a, b",
            mistakes={
                "a, y.mean()": r"""
                    The slope is right. $<<y.mean()>>$ is the height at $\bar x$, and $b$ is the
                    height at 0.
                """,
                "a, y.mean() + a * x.mean()": r"""
                    The slope is right. Check the sign in $b = \bar y - a\bar x$.
                """,
                "np.polyfit(y, x, 1)": "That is $x$ fitted on $y$. Divide by the variance of $x$.",
                "np.polyfit(x[[0, -1]], y[[0, -1]], 1)": """
                    That line joins the first point to the last. Every point has a say.
                """,
            },
            hints=[
                r"""
                    The means are $\bar x = <<x.mean()>>$ and $\bar y = <<y.mean()>>$. Subtract
                    them.
                """,
                r"""
                    The slope is the sum of the products of the deviations, over $\sum (x_n - \bar
                    x)^2$.
                """,
                r"The line passes through $(\bar x, \bar y)$.",
            ],
            explanation=r"""
                The means are $\bar x = <<x.mean()>>$ and $\bar y = <<y.mean()>>$.

                <<format_table((r'x_n - \bar x', dx), (r'y_n - \bar y', dy))>>

                The products add up to $<<format_sum(dx * dy)>> = <<dx @ dy>>$, and the squares of
                the first row to $<<format_sum(dx**2)>> = <<dx @ dx>>$. So $a =
                \frac{<<dx @ dy>>}{<<dx @ dx>>} = <<a>>$, and $b = <<y.mean()>> - <<a>> \cdot
                <<x.mean()>> = <<b>>$.
            """,
            also_right=["np.polyfit(x, y, 1)"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            Find the least-squares line $y = ax + b$.
        """,
        labels=["$a$", "$b$"],
    ),
    Template(
        Data(
            "x_mean, y_mean, deviation, covariance, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x_mean, y_mean = draw_integer(5, 12), draw_integer(20, 40)
            deviation = draw_integer(2, 4)
            covariance = deviation**2 * draw_nonzero(6) / 2
            """,
        ),
        Formula(
            "line_from_moments",
            symbols="x",
            trials=[{"x": value} for value in (2, -3, 0.5, -0.7)],
            solution="""
                a = covariance / deviation**2
                b = y_mean - a * x_mean
                line = a * x + b
            """,
            mistakes={
                "a * deviation * (x - x_mean) + y_mean": """
                    You divided by the standard deviation. The slope needs the variance,
                    $<<deviation**2>>$.
                """,
                "a * x + y_mean": r"""
                    The slope is right. $\bar y$ is the height at $\bar x$, not at 0.
                """,
                "a * (x + x_mean) + y_mean": r"""
                    The slope is right. Check the sign in $b = \bar y - a\bar x$.
                """,
            },
            hints=[
                "The slope is the covariance over the variance of $x$.",
                "The line passes through $(<<x_mean>>, <<y_mean>>)$.",
            ],
            explanation=r"""
                The slope is $a = \frac{<<covariance>>}{<<deviation>>^2} = <<a>>$. The line passes
                through the mean point, so $b = <<y_mean>> - <<a>> \cdot <<x_mean>> = <<b>>$.
            """,
            also_right=["y_mean + covariance * (x - x_mean) / deviation**2"],
        ),
        statement=r"""
            <<scenario>> The means are $\bar x = <<x_mean>>$ and $\bar y = <<y_mean>>$. The standard
            deviation of $x$ is $<<deviation>>$, and the covariance is $\sigma_{xy} =
            <<covariance>>$. Give the least-squares line as a formula in $x$.
        """,
        labels=["$y$"],
    ),
    Template(
        Data(
            "x, y, a, b",
            """
            x, a, b = draw_positions(1, 5, 3), draw_nonzero(3), draw_nonzero(5)
            y = a * x + b + draw_integers(-3, 3, 3)
            """,
        ),
        Number(
            "gradient_of_the_error",
            solution="""
                residuals = y - (a * x + b)
                by_a, by_b = -2 * sum(residuals * x), -2 * sum(residuals)
            """,
            mistakes={
                "-by_a, -by_b": "Both signs are reversed. A residual falls when $a$ or $b$ rises.",
                "by_a, -by_b": """
                    The second has the sign that the paper misprints. The chain rule gives $-1$.
                """,
                "by_a / 2, by_b / 2": "The factor 2 from differentiating a square is missing.",
                "by_b, by_b": r"""
                    In $\partial E/\partial a$ each residual is multiplied by its own $x_n$.
                """,
            },
            hints=[
                r"By (3.12) they are $-2\sum r_n x_n$ and $-2\sum r_n$.",
                "The residuals are $<<residuals>>$.",
            ],
            explanation=r"""
                The line predicts $<<a * x + b>>$, so the residuals are $<<residuals>>$. By (3.12),

                - $\partial E/\partial a = -2 \cdot (<<format_products(residuals, x)>>) = <<by_a>>$
                - $\partial E/\partial b = -2 \cdot (<<format_sum(residuals)>>) = <<by_b>>$

                They are not both zero, so this is not the best line.
            """,
            also_right=[
                """
                    E = lambda step: lsq.squared_error(a + step[0], b + step[1], x, y)
                    [(E(step) - E(-step)) / 2 for step in np.eye(2)]
                """
            ],
        ),
        statement="""
            For these points, find both partial derivatives of $E$ at $a = <<a>>$, $b = <<b>>$.

            <<format_points(x, y)>>
        """,
        labels=[r"$\partial E/\partial a$", r"$\partial E/\partial b$"],
    ),
    Template(
        Data(
            "x, y, law",
            """
            law = draw_choice(
                "The force $y$ on a spring is proportional to its extension $x$.",
                "The voltage $y$ across a resistor is proportional to the current $x$.",
                "The mass $y$ of a liquid is proportional to its volume $x$.",
            )
            x = draw_positions(1, 6, 3)
            y = draw_integer(2, 5) * x + draw_integers(-1, 3, 3)
            """,
        ),
        Number(
            "slope_through_origin",
            decimals=2,
            solution="a = (x @ y) / (x @ x)",
            mistakes={
                "sum(y) / sum(x)": """
                    That makes the residuals add up to zero. The chain rule weights each by $x_n$.
                """,
                "np.mean(y / x)": """
                    That is the mean of the ratios. Least squares trusts the larger $x$ more.
                """,
                "np.polyfit(x, y, 1)[0]": "That slope belongs to a line with a free intercept.",
            },
            hints=[
                r"Differentiate with respect to $a$: $\sum (y_n - ax_n)\,x_n = 0$.",
                r"Solve that for $a$. You need $\sum x_n y_n$ and $\sum x_n^2$.",
            ],
            explanation=r"""
                There is one unknown, so one normal equation: $a\sum x_n^2 = \sum x_n y_n$. Hence

                $$a = \frac{<<format_products(x, y)>>}{<<format_sum(x, '^2')>>} =
                \frac{<<x @ y>>}{<<x @ x>>} \approx <<a>>.$$
            """,
            also_right=["np.linalg.lstsq(x[:, None], y)[0]"],
        ),
        statement=r"""
            <<law>>

            <<format_points(x, y)>>

            Find the $a$ that makes $\sum (y_n - ax_n)^2$ least.
        """,
        labels=["$a$"],
    ),
    Template(
        Data(
            "x, a, b, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x, a, b = draw_positions(0, 6, draw_choice(3, 4)), draw_nonzero(3), draw_integer(2, 20)
            require_draw(min(a * x + b) > 0)
            """,
        ),
        Number(
            "totals_from_the_line",
            solution="""
                N, Sx, Sxx = len(x), sum(x), sum(x**2)
                Sy, Sxy = a * Sx + b * N, a * Sxx + b * Sx
            """,
            mistakes={
                "a * Sx + b, Sxy": "The intercept is added once for each of the <<N>> points.",
                "Sy, a * Sx**2 + b * Sx": r"""
                    You used $(\sum x_n)^2$ for $\sum x_n^2$. Square first, then add.
                """,
                "Sy, Sx * Sy": r"$\sum x_n y_n$ is not $\sum x_n \sum y_n$.",
                "Sy / N, Sxy / N": "Those are the means. The question asks for the totals.",
            },
            hints=[
                "The best line satisfies both normal equations (3.14). Read them backwards.",
                r"Their left sides need only $N$, $\sum x_n = <<Sx>>$ and $\sum x_n^2 = <<Sxx>>$.",
            ],
            explanation=r"""
                The two totals are the right sides of (3.14). On the left, $\sum x_n = <<Sx>>$ and
                $\sum x_n^2 = <<format_sum(x, '^2')>> = <<Sxx>>$.

                - $\sum y_n = <<Sx>> \cdot <<a>> + <<N>> \cdot <<b>> = <<Sy>>$
                - $\sum x_n y_n = <<Sxx>> \cdot <<a>> + <<Sx>> \cdot <<b>> = <<Sxy>>$
            """,
            also_right=["heights = np.polyval([a, b], x); sum(heights), x @ heights"],
        ),
        statement=r"""
            <<scenario>> The readings at $x = <<x>>$ are lost, but their least-squares line is known
            to be $y = <<format_combination([a, b])>>$. Find $\sum y_n$ and $\sum x_n y_n$.
        """,
        labels=[r"$\sum y_n$", r"$\sum x_n y_n$"],
    ),
    Template(
        Data(
            "a, b, x_mean, deviation, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            a, b = draw_nonzero(6) / 2, draw_integer(10, 40)
            x_mean, deviation = draw_integer(5, 12), draw_integer(2, 4)
            require_draw(a * x_mean + b > 2 * abs(a) * deviation)
            """,
        ),
        Number(
            "moments_from_the_line",
            solution="y_mean, covariance = a * x_mean + b, a * deviation**2",
            mistakes={
                "y_mean, a * deviation": """
                    The slope is the covariance over the *variance*, which is $<<deviation**2>>$.
                """,
                "b, covariance": r"$b$ is the height at 0. You need the height at $\bar x$.",
                "b - a * x_mean, covariance": r"Check the sign: $b = \bar y - a\bar x$.",
                "y_mean, -covariance": "The covariance has the sign of the slope.",
            },
            hints=[
                "Which point does the best line always pass through?",
                r"The slope is $\sigma_{xy}/\sigma_x^2$.",
            ],
            explanation=r"""
                The line passes through the mean point, so $\bar y = <<a>> \cdot <<x_mean>> + <<b>>
                = <<y_mean>>$. Its slope is the covariance over the variance of $x$, so $\sigma_{xy}
                = <<a>> \cdot <<deviation>>^2 = <<covariance>>$.
            """,
            also_right=[
                """
                    x = x_mean + np.array([-deviation, deviation])
                    np.mean(a * x + b), np.cov(x, a * x + b, ddof=0)[0, 1]
                """
            ],
        ),
        statement=r"""
            <<scenario>> The least-squares line is $y = <<format_combination([a, b])>>$. The $x_n$
            have mean $<<x_mean>>$ and standard deviation $<<deviation>>$. Find the mean of the
            $y_n$, and the covariance.
        """,
        labels=[r"$\bar y$", r"$\sigma_{xy}$"],
    ),
]
