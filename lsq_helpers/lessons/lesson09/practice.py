"""Practice templates of lesson 9: the paper's exercises."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, y",
            """
            x = np.arange(-2.0, 3)
            y = np.polyval([draw_nonzero(2), draw_nonzero(3), draw_integer(1, 9)], x)
            y += draw_nonzero(1) * np.array([-1, 2, 0, -2, 1])
            """,
        ),
        Number(
            "symmetric_parabola",
            solution="""
                T0, T1, T2 = sum(y), x @ y, x**2 @ y
                a, b = (T2 - 2 * T0) / 14, T1 / 10
                c = (T0 - 10 * a) / 5
            """,
            answer="a, b, c",
            mistakes={
                "T2 / 34, b, T0 / 5": r"""
                    Only $b$ has an equation to itself. $\sum x_n^2 = 10$ couples $a$ and $c$.
                """,
                "a, b, T0 / 5": r"""
                    The constant is not $\bar y$: the term $ax^2$ has a mean of its own.
                """,
                "c, b, a": "The order is reversed. $a$ multiplies $x^2$.",
                "np.polyfit(x[::2], y[::2], 2)": """
                    That parabola passes through three points and ignores two.
                """,
            },
            hints=[
                r"The sums of odd powers vanish, $\sum x_n^2 = 10$ and $\sum x_n^4 = 34$.",
                r"""
                    The equations are $34a + 10c = \sum x_n^2y_n$, $10b = \sum x_ny_n$ and $10a + 5c
                    = \sum y_n$.
                """,
            ],
            explanation=r"""
                The sums of odd powers vanish, which leaves three equations.

                - $34a + 10c = <<format_sum(x**2 * y)>> = <<T2>>$
                - $10b = <<format_sum(x * y)>> = <<T1>>$
                - $10a + 5c = <<format_sum(y)>> = <<T0>>$

                The second gives $b = <<b>>$. Subtract twice the third from the first: $a =
                \frac{<<T2>> - 2 \cdot <<T0>>}{14} = <<a>>$. Then $c = \frac{<<T0>> - 10 \cdot
                <<a>>}{5} = <<c>>$.
            """,
            also_right=["np.polyfit(x, y, 2)"],
        ),
        statement="""
            Fit $y = ax^2 + bx + c$ by least squares.

            <<format_points(x, y)>>
        """,
        labels=["$a$", "$b$", "$c$"],
    ),
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            positions = draw_positions(0, 9, draw_choice(3, 4, 5))
            x = random.permutation(np.repeat(positions, random.randint(1, 4, len(positions))))
            """,
        ),
        Number(
            "highest_unique_degree",
            solution="""
                distinct = np.unique(x)
                degree = len(distinct) - 1
            """,
            mistakes={
                "len(x) - 1": """
                    That counts all <<len(x)>> measurements. A repeated $x$ reveals no new shape.
                """,
                "degree + 1": """
                    That is the number of coefficients. A polynomial of degree $m$ has $m + 1$.
                """,
                "degree - 1": """
                    One degree more is still unique, although it passes through every group's mean.
                """,
            },
            hints=[
                """
                    The fit is not unique if a non-zero polynomial of that degree vanishes at every
                    $x_n$.
                """,
                "Count the distinct values of $x$.",
            ],
            explanation="""
                The distinct values are $<<distinct>>$. A polynomial of degree <<degree + 1>> can
                vanish at all <<degree + 1>> of them, and adding it to a fit changes no residual.
                One of lower degree cannot, so the highest degree is $<<degree + 1>> - 1 =
                <<degree>>$.
            """,
            also_right=["np.linalg.matrix_rank(np.vander(x / 9, 6)) - 1"],
        ),
        statement="""
            <<scenario>>

            Measurements are made at $x = <<x>>$. What is the highest degree of polynomial whose
            least-squares fit is unique?
        """,
        labels=["degree"],
    ),
    Template(
        Data(
            "x, y, a, b, index",
            """
            x, a, b = draw_positions(0, 7, 4), draw_nonzero(3), draw_integer(1, 15)
            require_draw(x.mean() % 0.5 == 0)
            y, index = a * x + b + draw_residuals(x), draw_choice(0, 1, 2, 3)
            """,
        ),
        Number(
            "reading_from_mean_point",
            solution="""
                y_mean, known = a * x.mean() + b, np.delete(y, index)
                reading = 4 * y_mean - sum(known)
            """,
            mistakes={
                "a * x[index] + b": """
                    That is the line's height there. The point need not lie on the line.
                """,
                "y_mean": r"That is $\bar y$. Now find the reading that gives this mean.",
                "2 * (a * x[index] + b) - reading": """
                    Check the sign: the lost residual must cancel the others.
                """,
            },
            hints=[
                r"The best line passes through $(\bar x, \bar y)$.",
                r"Here $\bar x = <<x.mean()>>$. What must the four readings add up to?",
            ],
            explanation=r"""
                The line passes through the mean point, and $\bar x = <<x.mean()>>$. So $\bar y =
                <<a>> \cdot <<x.mean()>> + <<b>> = <<y_mean>>$. The lost reading is $4 \cdot
                <<y_mean>> - (<<format_sum(known)>>) = <<reading>>$.
            """,
            also_right=["y[index]"],
        ),
        statement="""
            Four readings were taken at $x = <<x>>$, and their least-squares line is $y =
            <<format_combination([a, b])>>$. The reading at $x = <<x[index]>>$ is lost. The others,
            in order, are $<<np.delete(y, index)>>$. Find the lost reading.
        """,
        labels=["reading"],
    ),
    Template(
        Data(
            "first, second",
            "first, second = random.permutation([*range(-6, 0), *range(1, 8)])[:2].astype(float)",
        ),
        Number(
            "dependent_at_the_data",
            solution="p, q = first + second, -first * second",
            mistakes={
                "p, -q": "$p$ is right. Check the sign of $q$ by putting $x = <<first>>$ back in.",
                "-p, -q": "Those are the coefficients of $x^2 - px - q$. Check both signs.",
                "p, first**2": """
                    $p$ is right. $<<first**2>>$ is the height at $x = <<first>>$, and $q$ is the
                    height at 0.
                """,
            },
            hints=[
                "The line $px + q$ must meet the parabola $x^2$ at both positions.",
                """
                    Find the line through $(<<first>>, <<first**2>>)$ and $(<<second>>,
                    <<second**2>>)$.
                """,
            ],
            explanation=r"""
                The line must pass through $(<<first>>, <<first**2>>)$ and $(<<second>>,
                <<second**2>>)$. So $p = \frac{<<second**2>> - <<first**2>>}{<<second>> - <<first>>}
                = <<p>>$ and $q = <<first**2>> - <<p>> \cdot <<first>> = <<q>>$. The formulas
                differ, but the matrix sees only their values at the data.
            """,
            also_right=["np.polyfit([first, second], [first**2, second**2], 1)"],
        ),
        statement="""
            The model is $y = ax^2 + b(px + q)$, and every measurement is made at $x = <<first>>$ or
            at $x = <<second>>$. For which $p$ and $q$ do the two functions have equal values at the
            data, so that the matrix of (3.22) is singular?
        """,
        labels=["$p$", "$q$"],
    ),
]
