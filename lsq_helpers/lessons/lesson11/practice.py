"""Practice templates of lesson 11: floating point."""

from lsq_helpers.exercises import Data, Number, Template

TEMPLATES = [
    Template(
        Data(
            "mean_exponent, deviation_exponent",
            """
            mean_exponent, deviation_exponent = draw_integer(2, 12), draw_integer(-3, 6)
            require_draw(2 <= mean_exponent - deviation_exponent <= 7)
            """,
        ),
        Number(
            "digits_that_survive",
            decimals=0,
            solution="""
                lost = mean_exponent - deviation_exponent
                with_A, with_M = 16 - lost, 16 - 2 * lost
            """,
            mistakes={
                "lost, 2 * lost": "Those are the digits lost. How many of the 16 are left?",
                "with_A, with_A": r"""
                    The normal equations solve with $M$, and $\kappa(M) = \kappa(A)^2$.
                """,
                "with_A, with_A / 2": r"""
                    Squaring $\kappa$ doubles the digits lost. It does not halve those left.
                """,
            },
            hints=[
                r"A solve can cost $\log_{10}\kappa$ digits.",
                r"Here $\kappa(A) \approx 10^{<<lost>>}$. What is $\kappa(M)$?",
            ],
            explanation=r"""
                Here $\kappa(A) \approx \frac{2 \cdot 5 \cdot
                10^{<<mean_exponent - 1>>}}{10^{<<deviation_exponent>>}} = 10^{<<lost>>}$, which
                leaves $16 - <<lost>> = <<with_A>>$ digits. Forming $M$ squares it, which leaves
                $16 - 2 \cdot <<lost>> = <<with_M>>$. Centring the times would save them all.
            """,
            also_right=[
                """
                    A = np.vander([-1, 1] + np.float64(10**lost / 2), 2)
                    16 - np.log10(np.linalg.cond(A / np.linalg.norm(A, axis=0))) * np.array([1, 2])
                """
            ],
        ),
        statement=r"""
            The times in a log have mean $5 \times 10^{<<mean_exponent - 1>>}$ and standard
            deviation $10^{<<deviation_exponent>>}$. With its columns scaled to length 1, the design
            matrix has $\kappa(A) \approx 2\bar x/\sigma_x$. About how many of 16 digits survive a
            method that solves with $A$? How many survive the normal equations?
        """,
        labels=["with $A$", "with $M$"],
    ),
    Template(
        Data(
            "x",
            """
            x = draw_integer(32, 68) + np.array([-1, 1]) * draw_integer(1, 8)
            require_draw(all(value**2 % 10 != 5 for value in (*x, x.mean())))
            require_draw(sum(np.round(x**2, -1)) % 20 == 0, 1000 < x[0] ** 2, x[1] ** 2 < 4990)
            """,
        ),
        Number(
            "variance_on_a_short_calculator",
            solution="""
                squares, mean_squared = np.round(x**2, -1), np.round(x.mean() ** 2, -1)
                computed, exact = squares.mean() - mean_squared, (x[1] - x.mean()) ** 2
            """,
            mistakes={
                "exact, exact": """
                    That is exact arithmetic. Round each square to 3 digits: $<<x[0] ** 2>>$ becomes
                    $<<squares[0]>>$.
                """,
                "squares.mean() - x.mean() ** 2, exact": "The square of the mean is rounded too.",
                "computed, 2 * exact": """
                    The first is right. The variance (2.3) divides by $N = 2$.
                """,
            },
            hints=[
                """
                    Square each value and round it to 3 digits. Do the same with the mean,
                    $<<x.mean()>>$.
                """,
                "For the true variance, subtract the mean first.",
            ],
            explanation=r"""
                The squares $<<x**2>>$ round to $<<squares>>$, and the square of the mean,
                $<<x.mean() ** 2>>$, rounds to $<<mean_squared>>$. The calculator gets
                $\frac{<<format_sum(squares)>>}{2} - <<mean_squared>> = <<computed>>$. The
                deviations are $<<x - x.mean()>>$, so the true variance is $<<exact>>$. Subtracting
                nearly equal numbers has left only their rounding errors.
            """,
            also_right=[
                """
                    from decimal import Context
                    short = Context(3)
                    u, v, m = (short.power(int(t), 2) for t in (*x, x.mean()))
                    short.divide(short.add(u, v), 2) - m, x.var()
                """
            ],
        ),
        statement="""
            A calculator rounds every result to 3 significant digits. It finds the variance of
            $<<x[0]>>$ and $<<x[1]>>$ as the mean of the squares minus the square of the mean. What
            does it get, and what is the true variance?
        """,
        labels=["calculator", "true variance"],
    ),
    Template(
        Data(
            "origin, slope, height, offset",
            """
            origin, offset = draw_choice(1000, 1990, 2000, 2020, 5000), draw_integer(2, 9)
            slope, height = draw_nonzero(8) / 2, draw_integer(20, 90)
            """,
        ),
        Number(
            "intercept_after_centring",
            solution="a, b, prediction = slope, height - slope * origin, height + slope * offset",
            mistakes={
                "a, height + slope * origin, prediction": """
                    Check the sign when you multiply out $a(x - <<origin>>)$.
                """,
                "a, height, prediction": """
                    $<<height>>$ is the height at $u = 0$. The intercept $b$ is the height at $x =
                    0$.
                """,
                "a, b, height + slope * (origin + offset)": """
                    The line is right. In the prediction you put $x$ where $u$ belongs.
                """,
            },
            hints=[
                "Put $x - <<origin>>$ for $u$, and multiply out.",
                "For the prediction it is easier, and more accurate, to use $u = <<offset>>$.",
            ],
            explanation=r"""
                A shift leaves the slope at $<<a>>$. The intercept is $<<height>> - <<slope>> \cdot
                <<origin>> = <<b>>$. The centred form predicts $<<slope>> \cdot <<offset>> +
                <<height>> = <<prediction>>$, with no large numbers to cancel.
            """,
            also_right=[
                """
                    line = np.polyfit([origin, origin + 1], [height, height + slope], 1)
                    *line, np.polyval(line, origin + offset)
                """
            ],
        ),
        statement="""
            To protect its digits, a program fits against $u = x - <<origin>>$, and finds $y =
            <<format_combination([slope, height], ['u', ''])>>$. Write this as $y = ax + b$, and
            predict $y$ at $x = <<origin + offset>>$.
        """,
        labels=["$a$", "$b$", "prediction"],
    ),
]
