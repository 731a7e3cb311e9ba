"""Practice templates of lesson 1: the problem."""

from lsq_helpers.exercises import Data, Formula, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x1, y1, x2, y2, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x1, x2 = draw_positions(1, 8, 2)
            y1 = draw_integer(2, 20)
            y2 = y1 + draw_nonzero(4) * (x2 - x1)
            require_draw(y2 > 0)
            """,
        ),
        Formula(
            "line_through_two_points",
            symbols="x",
            trials=[{"x": value} for value in (2, -3, 0.5, -0.7)],
            solution="""
                a = (y2 - y1) / (x2 - x1)
                b = y1 - a * x1
                line = a * x + b
            """,
            mistakes={
                "a * x + y1": """
                    The slope is right, but $<<y1>>$ is the height at $x = <<x1>>$. The intercept is
                    the height at 0.
                """,
                "x / a + y1 - x1 / a": """
                    Your slope is run over rise. Divide the change in $y$ by the change in $x$.
                """,
                "a * x + y1 + a * x1": """
                    The slope is right. To reach $x = 0$, subtract the rise from $<<y1>>$.
                """,
                "b * x + a": "The slope and the intercept have changed places.",
            },
            hints=[
                "The slope is the change in $y$ divided by the change in $x$.",
                "The slope is $<<a>>$. Put either point into $y = ax + b$ to find $b$.",
            ],
            explanation=r"""
                The slope is $a = \frac{<<y2>> - <<y1>>}{<<x2>> - <<x1>>} = <<a>>$. The line passes
                through the first point, so $b = <<y1>> - <<a>> \cdot <<x1>> = <<b>>$. Two points
                leave no misses to share out.
            """,
            also_right=["(y1 * (x2 - x) + y2 * (x - x1)) / (x2 - x1)"],
        ),
        statement="""
            <<scenario>> The only two measurements are $(<<x1>>, <<y1>>)$ and $(<<x2>>, <<y2>>)$.
            Give the line through them as a formula in $x$.
        """,
        labels=["$y$"],
    ),
    Template(
        Data(
            "x, y, first, second, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = draw_positions(0, 5, 3)
            first = np.array([draw_nonzero(3), draw_integer(2, 16)])
            second = first + [draw_nonzero(1), draw_nonzero(3)]
            y = np.polyval(first, x) + draw_integers(-3, 3, 3)
            require_draw(min(y) > 0)
            """,
        ),
        Number(
            "score_two_lines",
            solution="""
                misses_a, misses_b = y - np.polyval(first, x), y - np.polyval(second, x)
                score_a, score_b = sum(misses_a**2), sum(misses_b**2)
            """,
            mistakes={
                "sum(abs(misses_a)), sum(abs(misses_b))": """
                    Those add the sizes of the misses. Square each one.
                """,
                "sum(misses_a) ** 2, sum(misses_b) ** 2": """
                    You added the misses and then squared, after their signs had cancelled. Square
                    first.
                """,
                "sum(misses_a), sum(misses_b)": """
                    Those add the misses with their signs, so they cancel.
                """,
            },
            hints=[
                "Find the height of each line at $x = <<x>>$.",
                "Line A misses by $<<misses_a>>$. Square these and add.",
            ],
            explanation="""
                Subtract each line's heights from the measured $y$.

                - A misses by $<<misses_a>>$, and scores $<<format_sum(misses_a, '^2')>> =
                <<score_a>>$.
                - B misses by $<<misses_b>>$, and scores $<<format_sum(misses_b, '^2')>> =
                <<score_b>>$.

                Least squares prefers the lower score.
            """,
            also_right=["[lsq.squared_error(*line, x, y) for line in (first, second)]"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            Line A is $y = <<format_combination(first)>>$ and line B is $y =
            <<format_combination(second)>>$. Score each by the sum of its squared misses.
        """,
        labels=["score of A", "score of B"],
    ),
    Template(
        Data(
            "x, y",
            """
            x = np.arange(1, 13) * draw_choice(0.5, 2)
            line = draw_choice(-5, -4, -3, -2, 2, 3, 4, 5) * x
            offsets = random.normal(random.uniform(0.3, 0.7), 0.05, 12)
            y = line - min(line) + np.ptp(line) * offsets
            require_draw(abs(np.polyfit(x, y - line, 1)[0]) < 0.1)
            """,
        ),
        Number(
            "slope_from_picture",
            decimals=0,
            solution="""
                slope, intercept = np.polyfit(x, y, 1)
                run = x[-1] - x[1]
                low, high = np.round(intercept + slope * x[[1, -1]])
            """,
            answer="slope",
            mistakes={
                "-slope": "The size is right. Does the line rise or fall as $x$ grows?",
                "slope * (x[1] - x[0])": """
                    That is the change from one point to the next. How far apart are they in $x$?
                """,
                "y.mean() / x.mean()": """
                    That is the slope of a line from the origin. This line does not pass through the
                    origin.
                """,
                "1 / slope": """
                    That is run over rise. Divide the change in $y$ by the change in $x$.
                """,
            },
            hints=[
                """
                    Lay a straight edge through the points, and read its height at two $x$ far
                    apart.
                """,
                "At $x = <<x[1]>>$ the line is near $<<low>>$. Read it again at $x = <<x[-1]>>$.",
            ],
            explanation=r"""
                A line through the middle of the points is near $<<low>>$ at $x = <<x[1]>>$, and
                near $<<high>>$ at $x = <<x[-1]>>$. Its slope is about $\frac{<<high>> -
                <<low>>}{<<run>>} \approx <<round((high - low) / run, 1)>>$. Least squares gives
                $<<round(slope, 2)>>$.
            """,
            also_right=["lsq.fit_line(x, y).a"],
        ),
        statement="""
            Estimate the slope of the line that fits these points best. Mind the scales of the axes.

            <<plot_points([(x, y)])>>
        """,
        labels=["slope"],
    ),
    Template(
        Data(
            "k, x1, x2, is_force_unknown, question",
            """
            k = draw_choice(2.5, 4, 5, 8, 12, 15, 20, 25)
            x1, x2 = random.permutation(draw_positions(2, 12, 2)) / 10
            is_force_unknown = draw_choice(True, False)
            if is_force_unknown:
                question = f"What force, in newtons, stretches it by {x2:g} m?"
            else:
                question = f"How far, in metres, does a force of {k * x2:g} N stretch it?"
            """,
        ),
        Number(
            "spring_law",
            solution="""
                constant = k
                prediction = k * x2 if is_force_unknown else x2
            """,
            answer="constant, prediction",
            mistakes={
                "1 / k, prediction": """
                    Your $k$ is metres per newton. In $y = kx$ the force is $y$.
                """,
                "k, x2 / k if is_force_unknown else k * k * x2": """
                    Your $k$ is right. Check the units: force is $k$ times displacement.
                """,
                "k, abs(k * (x2 - x1) if is_force_unknown else x2 - x1)": """
                    Your $k$ is right. The second number is only the change from the first
                    measurement.
                """,
            },
            hints=[
                "The force is $y$ and the displacement is $x$, so $k = y/x$.",
                "With $k = <<k>>$, put the new value into $y = kx$.",
            ],
            explanation=r"""
                One exact measurement fixes the law: $k = \frac{<<k * x1>>}{<<x1>>} = <<k>>$ N/m.
                The new displacement and force must satisfy the same law: $<<k>> \cdot <<x2>> =
                <<k * x2>>$. With noisy measurements each would give a different $k$, and we would
                need a best fit.
            """,
            also_right=["(k * x1) / x1, x2 * [1, k][is_force_unknown]"],
        ),
        statement="""
            A spring obeys $y = kx$ exactly. A force of <<k * x1>> N stretches it by <<x1>> m. Find
            $k$ in N/m. <<question>>
        """,
        labels=["$k$", "<<'force' if is_force_unknown else 'displacement'>>"],
    ),
]
