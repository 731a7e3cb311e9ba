"""Practice templates of lesson 14: why least squares."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            gaps = [draw_integer(1, 3), draw_integer(2, 5), draw_integer(1, 4)]
            x = draw_integer(1, 4) + np.cumsum([0.0, *gaps])
            """,
        ),
        Number(
            "end_point_efficiency",
            decimals=3,
            solution="""
                run, spread = x[-1] - x[0], sum((x - np.mean(x)) ** 2)
                efficiency = (1 / spread) / (2 / run**2)
            """,
            mistakes={
                "1 / efficiency": "The ratio is upside down: no rival beats least squares.",
                "np.sqrt(efficiency)": "That compares standard errors. Compare variances.",
                "2 * efficiency": r"""
                    Both end points are noisy, so two weights of size $1/<<run>>$ count.
                """,
                "len(x) * efficiency": r"""
                    Least squares has $\sum c_n^2 = 1/(N\sigma_x^2)$. You left out $N = 4$.
                """,
            },
            hints=[
                r"Each variance is $\sigma^2$ times the sum of the squared weights.",
                r"The rival's weights are $\pm 1/<<run>>$ at the ends and 0 elsewhere. For least "
                r"squares the sum is $1/\sum(x_n - \bar x)^2$.",
            ],
            explanation=r"""
                The rival has $\sum d_n^2 = 2/<<run>>^2$. The mean of $x$ is $<<np.mean(x)>>$, so
                $\sum(x_n - \bar x)^2 = <<spread>>$. The efficiency is
                $\frac{<<run>>^2}{2 \cdot <<spread>>} \approx <<efficiency>>$, below 1 as the
                Gauss–Markov theorem requires.
            """,
            also_right=["sum(np.linalg.pinv(np.vander(x, 2))[0] ** 2) * np.ptp(x) ** 2 / 2"],
        ),
        statement="""
            <<scenario>>

            Readings are taken at $x = <<x>>$, with independent noise of equal spread. A rival takes
            the slope of the line through the first point and the last. Find its efficiency: the
            variance of the least-squares slope divided by the rival's.
        """,
        labels=["efficiency"],
    ),
    Template(
        Data(
            "N, degree, sigma, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, degree, sigma = draw_integer(9, 25), draw_integer(2, 5), draw_integer(2, 6)
            """,
        ),
        Number(
            "expected_least_error",
            solution="""
                K = degree + 1
                expected = (N - K) * sigma**2
            """,
            mistakes={
                "N * sigma**2": "That is the noise itself. The fit absorbs some of it.",
                "(N - degree) * sigma**2": """
                    A polynomial of degree <<degree>> has <<K>> coefficients: count the constant.
                """,
                "(N - K) * sigma": r"$E$ is a sum of squares, so it scales with $\sigma^2$.",
            },
            hints=[
                "How many coefficients are fitted?",
                r"Each one absorbs $\sigma^2$ of the total $N\sigma^2$.",
            ],
            explanation=r"""
                There are $K = <<K>>$ coefficients, so $\mathrm{Ex}[E] = (N - K)\,\sigma^2 =
                (<<N>> - <<K>>) \cdot <<sigma**2>> = <<expected>>$.
            """,
            also_right=[
                """
                A = np.vander(np.linspace(-1, 1, int(N)), int(degree) + 1)
                np.trace(np.eye(int(N)) - A @ np.linalg.pinv(A)) * sigma**2
                """
            ],
        ),
        statement=r"""
            <<scenario>>

            The true curve is a polynomial of degree <<degree>>. It is measured at <<N>> different
            $x$, with independent noise of standard deviation $\sigma = <<sigma>>$, and a polynomial
            of that degree is fitted. What is the expected value of the least $E$?
        """,
        labels=[r"$\mathrm{Ex}[E]$"],
    ),
    Template(
        Data(
            "N, sigma, rho",
            """
            N, sigma = draw_choice(4, 5, 6, 9, 10), draw_integer(2, 9)
            rho = draw_choice(0.2, 0.25, 0.4, 0.5, 0.6)
            """,
        ),
        Number(
            "mean_of_correlated_readings",
            decimals=2,
            solution="""
                factor = 1 + (N - 1) * rho
                error = sigma * np.sqrt(factor / N)
            """,
            mistakes={
                "sigma / np.sqrt(N)": "That is for independent noise. Add the cross terms.",
                "error**2": "That is the variance. Take its square root.",
                "sigma * np.sqrt((1 + (N - 1) * rho / 2) / N)": """
                    Each pair occurs twice in the double sum, which makes <<N * (N - 1)>> terms.
                """,
            },
            hints=[
                r"Every weight is $1/<<N>>$.",
                r"There are $N$ terms in $\sigma^2$ and $N(N - 1)$ in $\rho\sigma^2$.",
            ],
            explanation=r"""
                The correlation multiplies the variance by $1 + (N - 1)\rho = <<factor>>$. So the
                standard error is $<<sigma>>\sqrt{<<factor>>/<<N>>} \approx <<error>>$.
            """,
            also_right=["sigma * np.mean(rho + (1 - rho) * np.eye(int(N))) ** 0.5"],
        ),
        statement=r"""
            Each of <<N>> readings has noise of standard deviation <<sigma>>, and every pair has
            correlation $\rho = <<rho>>$. Find the standard error of their mean.
        """,
        labels=["standard error"],
    ),
]
