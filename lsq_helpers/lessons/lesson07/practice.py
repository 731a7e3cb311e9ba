"""Practice templates of lesson 7: absolute errors."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_LIST_SCENARIO, DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, y, a, b, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x, a, b = draw_positions(0, 6, 4), draw_nonzero(3), draw_integer(2, 18)
            residuals = [*draw_integers(-2, 2, 3), draw_choice(-7, -5, 6, 8)]
            y = a * x + b + random.permutation(residuals)
            require_draw(min(y) > 0)
            """,
        ),
        Number(
            "absolute_and_squared_error",
            solution="""
                residuals = y - (a * x + b)
                absolute, squared = sum(abs(residuals)), sum(residuals**2)
            """,
            mistakes={
                "abs(sum(residuals)), squared": """
                    In the first you added before dropping the signs, so misses cancelled.
                """,
                "absolute, absolute**2": """
                    The second is the square of a sum. Square each residual, then add.
                """,
                "absolute / 4, squared / 4": "Those are means. Both errors are sums.",
            },
            hints=[
                "Both start from the residuals, observed minus predicted.",
                "The residuals are $<<residuals>>$.",
            ],
            explanation=r"""
                The residuals are $<<residuals>>$. So $E_{\text{abs}} =
                <<format_sum(abs(residuals))>> = <<absolute>>$ and $E = <<format_sum(residuals**2)>>
                = <<squared>>$. The worst point supplies
                <<round(100 * max(abs(residuals)) / absolute)>>% of the first and
                <<round(100 * max(residuals**2) / squared)>>% of the second.
            """,
            also_right=["lsq.absolute_error(a, b, x, y), lsq.squared_error(a, b, x, y)"],
        ),
        statement="""
            <<scenario>>

            <<format_points(x, y)>>

            For the line $y = <<format_combination([a, b])>>$, find the absolute error (3.21) and
            the squared error (3.10).
        """,
        labels=[r"$E_{\text{abs}}$", "$E$"],
    ),
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            x = random.permutation([*draw_positions(1, 14, 4), draw_integer(20, 45)])
            require_draw(x.mean() % 1 == 0)
            """,
        ),
        Number(
            "best_single_number",
            solution="""
                median = np.sort(x)[2]
                least_sum = sum(abs(x - median))
            """,
            answer="median, least_sum",
            mistakes={
                "x.mean(), sum(abs(x - x.mean()))": """
                    That is the mean, which makes the sum of squares least.
                """,
                "x[2], sum(abs(x - x[2]))": "Sort the values before you take the middle one.",
                "median, least_sum / 5": """
                    Your $c$ is right. The second is the mean distance: give the sum.
                """,
            },
            hints=[
                "Moving $c$ towards the side that has more values lowers the sum.",
                "In order, the values are $<<np.sort(x)>>$.",
            ],
            explanation="""
                In order, the values are $<<np.sort(x)>>$. The sum stops falling where as many lie
                on each side, at the median $<<median>>$. The distances add up to
                $<<format_sum(abs(np.sort(x) - median))>> = <<least_sum>>$. The outlier $<<max(x)>>$
                pulls no harder than any other value.
            """,
            also_right=["min((sum(abs(x - c)), c) for c in range(50))[::-1]"],
        ),
        statement=r"""
            These are <<scenario>>: $<<x>>$. Find the number $c$ that makes $\sum |x_n - c|$ least,
            and that least sum.
        """,
        labels=["$c$", "least sum"],
    ),
    Template(
        Data(
            "x, blunder, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            x = draw_positions(2, 19, 5)
            blunder = 10 * x[draw_choice(1, 3, 4)]
            """,
        ),
        Number(
            "effect_of_a_blunder",
            solution="""
                typed = np.where(x == blunder / 10, blunder, x)
                mean_rise, median_rise = 0.9 * blunder / 5, np.median(typed) - np.median(x)
            """,
            mistakes={
                "0.9 * blunder, median_rise": """
                    The first is the rise of the total. The mean shares it among 5 values.
                """,
                "blunder / 5, median_rise": """
                    The total gains $<<blunder>>$, but it also loses the $<<blunder / 10>>$.
                """,
                "(mean_rise, 0) if median_rise else None": """
                    The mistyped value has crossed to the other side of the median. Sort again.
                """,
                "typed.mean(), np.median(typed)": """
                    Those are the new mean and median. Give the changes.
                """,
            },
            hints=[
                "By how much does the total change?",
                "For the median, sort the list again and take the middle value.",
            ],
            explanation=r"""
                The mean rises by $\frac{<<blunder>> - <<blunder / 10>>}{5} = <<mean_rise>>$. In
                order, the new list is $<<np.sort(typed)>>$, so the median rises by
                $<<np.median(typed)>> - <<x[2]>> = <<median_rise>>$. The median sees only which side
                a value is on.
            """,
            also_right=["typed.mean() - x.mean(), sorted(typed)[2] - sorted(x)[2]"],
        ),
        statement="""
            These are <<scenario>>: $<<x>>$. By mistake, $<<blunder / 10>>$ is typed as
            $<<blunder>>$. By how much does the mean rise? By how much does the median?
        """,
        labels=["rise of the mean", "rise of the median"],
    ),
    Template(
        Data(
            "x, y",
            """
            x = draw_positions(0, 8, 3)
            y = draw_nonzero(3) * x + draw_integer(1, 9) + [0, draw_nonzero(4), 0]
            """,
        ),
        Number(
            "absolute_line_of_three",
            solution="""
                a = (y[2] - y[0]) / (x[2] - x[0])
                b = y[0] - a * x[0]
                error = abs(y[1] - a * x[1] - b)
            """,
            answer="a, b, error",
            mistakes={
                "line = np.polyfit(x[:2], y[:2], 1); *line, lsq.absolute_error(*line, x, y)": """
                    The line through the first two points is a candidate, but another does better.
                """,
                "line = np.polyfit(x[1:], y[1:], 1); *line, lsq.absolute_error(*line, x, y)": """
                    The line through the last two points is a candidate, but another does better.
                """,
                "line = np.polyfit(x, y, 1); *line, lsq.absolute_error(*line, x, y)": """
                    That is the least-squares line. A best absolute line passes through two points.
                """,
            },
            hints=[
                "Some best line passes through two of the points, so there are three candidates.",
                "Each candidate misses one point. Which miss is the smallest?",
            ],
            explanation=r"""
                Some best line passes through two points. The one through the outer points has slope
                $\frac{<<y[2]>> - <<y[0]>>}{<<x[2]>> - <<x[0]>>} = <<a>>$ and intercept $<<y[0]>> -
                <<a>> \cdot <<x[0]>> = <<b>>$. It misses the middle point by $<<error>>$. The other
                two candidates magnify that miss to $<<error>> \cdot
                \frac{<<np.ptp(x)>>}{<<x[1] - x[0]>>} \approx <<error * np.ptp(x) / (x[1] - x[0])>>$
                and $<<error>> \cdot \frac{<<np.ptp(x)>>}{<<x[2] - x[1]>>} \approx
                <<error * np.ptp(x) / (x[2] - x[1])>>$.
            """,
            also_right=["fit = lsq.fit_line_absolute(x, y); fit.a, fit.b, fit.error"],
        ),
        statement="""
            Find the line $y = ax + b$ with the least absolute error (3.21), and that error.

            <<format_points(x, y)>>
        """,
        labels=["$a$", "$b$", r"$E_{\text{abs}}$"],
    ),
]
