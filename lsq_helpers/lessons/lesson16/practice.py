"""Practice templates of lesson 16: errors in x."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "slope, spread, tau, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            slope, spread, tau = draw_integer(2, 9), draw_integer(3, 8), draw_integer(1, 4)
            require_draw(tau < spread)
            """,
        ),
        Number(
            "slope_after_attenuation",
            decimals=2,
            solution="expected = slope * spread**2 / (spread**2 + tau**2)",
            mistakes={
                "slope": "That would hold for noise in $y$. Noise in $x$ flattens the line.",
                "slope * spread / (spread + tau)": "The formula uses variances.",
                "slope**2 / expected": "The fraction is upside down. The slope shrinks.",
                "expected / slope": "That is the factor. Apply it to the true slope.",
            },
            hints=[
                "The errors add to the variance of $x$, and leave its covariance with $y$ alone.",
                r"The slope is multiplied by $\sigma_u^2/(\sigma_u^2 + \tau^2)$.",
            ],
            explanation=r"""
                The measured $x$ have variance $<<spread>>^2 + <<tau>>^2 = <<spread**2 + tau**2>>$,
                of which $<<spread**2>>$ is real. So the slope is $<<slope>> \cdot
                \frac{<<spread**2>>}{<<spread**2 + tau**2>>} \approx <<expected>>$.
            """,
            also_right=[
                """
                    true_x, errors = spread * np.array([-1, -1, 1, 1]), tau * np.array([-1, 1] * 2)
                    np.polyfit(true_x + errors, slope * true_x, 1)[0]
                """
            ],
        ),
        statement="""
            <<scenario>>

            The true slope is $<<slope>>$. The true $x$ have standard deviation $<<spread>>$, and
            are measured with errors of standard deviation $<<tau>>$. With very many points, what
            slope does ordinary least squares find?
        """,
        labels=["slope"],
    ),
    Template(
        Data(
            "a, b, x, y, sigma, tau",
            """
            a, b, x = draw_choice(-4, -3, -2, 2, 3, 4), draw_nonzero(5), draw_integer(1, 6)
            y = a * x + b + draw_nonzero(2)
            sigma, tau = draw_choice(0.5, 0.6, 0.8, 1), draw_choice(0.1, 0.2, 0.3)
            """,
        ),
        Number(
            "chi_squared_with_both_bars",
            decimals=2,
            solution="""
                residual, variance = y - (a * x + b), sigma**2 + (a * tau) ** 2
                term = residual**2 / variance
            """,
            mistakes={
                "residual**2 / sigma**2": "That leaves out the error in $x$.",
                "residual**2 / (sigma**2 + tau**2)": """
                    An error in $x$ counts through the slope. Multiply it by $a$ first.
                """,
                "residual**2 / (sigma + abs(a) * tau) ** 2": """
                    You added the two error bars. It is their squares that add.
                """,
            },
            hints=[
                "Find the vertical residual first.",
                r"Divide its square by the effective variance, $\sigma^2 + a^2\tau^2$.",
            ],
            explanation=r"""
                The residual is $<<y>> - <<a * x + b>> = <<residual>>$. The effective variance is
                $<<sigma>>^2 + <<a**2>> \cdot <<tau>>^2 = <<variance>>$. So the point contributes
                $\frac{<<residual**2>>}{<<variance>>} \approx <<term>>$.
            """,
            also_right=[
                """
                    column, target = [[1 / tau], [a / sigma]], [x / tau, (y - b) / sigma]
                    np.linalg.lstsq(column, target)[1][0]
                """
            ],
        ),
        statement=r"""
            A point is at $x = <<x>> \pm <<tau>>$ and $y = <<y>> \pm <<sigma>>$. How much does it
            contribute to York's $\chi^2$ for the line
            $y = <<format_combination([a, b], symbols=("x", ""))>>$?
        """,
        labels=["contribution"],
    ),
    Template(
        Data(
            "a, b, N, x_mean, spread, sigma, reading",
            """
            a, b = draw_choice(0.2, 0.4, 0.5, 2), draw_integer(1, 9) / 10
            N, x_mean, spread = draw_choice(4, 5, 8), draw_integer(5, 8), draw_choice(2, 4)
            sigma = draw_choice(0.1, 0.2, 0.3)
            reading = round(a * (x_mean + draw_choice(-3, -2, 2, 3)) + b, 1)
            """,
        ),
        Number(
            "reading_a_calibration",
            decimals=3,
            solution="""
                x0 = (reading - b) / a
                factor = 1 + 1 / N + (x0 - x_mean) ** 2 / (N * spread**2)
                error = sigma / a * np.sqrt(factor)
            """,
            answer="x0, error",
            mistakes={
                "x0, sigma / a": "That is the reading's error alone. The line is uncertain too.",
                "x0, sigma / a * np.sqrt(factor - 1)": """
                    That is the error from the line alone. The new reading has noise too.
                """,
                "x0, error * a": "That is an error in $y$. Divide it by the slope.",
            },
            hints=[
                "Solve the line for $x$.",
                "The error is the prediction error at that $x$, divided by the slope.",
            ],
            explanation=r"""
                Solving the line gives $\frac{<<reading>> - <<b>>}{<<a>>} = <<x0>>$. Its standard
                error is $\frac{<<sigma>>}{<<a>>} \cdot \sqrt{1 + \frac{1}{<<N>>} + \frac{(<<x0>> -
                <<x_mean>>)^2}{<<N>> \cdot <<spread**2>>}} \approx <<error>>$.
            """,
            also_right=[
                """
                    x = np.arange(N)
                    x = x_mean + spread * (x - x.mean()) / x.std()
                    lsq.fit_line(x, a * x + b, sigma).predict_x(reading)
                """
            ],
        ),
        statement=r"""
            A calibration line $y = <<a>>x + <<b>>$ comes from <<N>> standards, with mean
            $\bar x = <<x_mean>>$ and standard deviation $<<spread>>$. Every reading has noise
            $\sigma = <<sigma>>$. An unknown reads $<<reading>>$. Find its $x$, and the standard
            error.
        """,
        labels=["$x_0$", "standard error"],
    ),
]
