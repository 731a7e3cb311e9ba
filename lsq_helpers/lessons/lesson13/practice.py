"""Practice templates of lesson 13: your own data."""

from lsq_helpers.exercises import Data, Number, Template

TEMPLATES = [
    Template(
        Data(
            "y, sigma, quantity",
            """
            quantity = draw_choice("a mass in grams", "a length in metres", "a time in seconds")
            y = draw_integer(20, 90) + random.permutation(draw_positions(0, 6, 2))
            sigma = random.permutation(draw_positions(1, 4, 2))
            """,
        ),
        Number(
            "weighted_mean",
            decimals=2,
            solution="""
                weights = 1 / sigma**2
                mean, error = (weights @ y) / sum(weights), sum(weights) ** -0.5
            """,
            mistakes={
                "y.mean(), error": """
                    That is the plain mean. The better measurement should count more.
                """,
                "np.average(y, weights=1 / sigma), error": r"""
                    You weighted by $1/\sigma$. A weight is $1/\sigma^2$.
                """,
                "np.average(y, weights=sigma**2), error": """
                    Your weights favour the longer error bar.
                """,
                "mean, error**2": "The mean is right. The second is its variance: take the root.",
            },
            hints=[
                r"Each weight is $1/\sigma^2$.",
                "The variance of the weighted mean is one over the sum of the weights.",
            ],
            explanation=r"""
                The weights are $\frac{1}{<<sigma[0] ** 2>>}$ and $\frac{1}{<<sigma[1] ** 2>>}$, in
                the ratio <<sigma[1] ** 2>> to <<sigma[0] ** 2>>. The mean is
                $\frac{<<format_products(sigma[::-1] ** 2, y)>>}{<<sum(sigma**2)>>} \approx
                <<mean>>$. Its standard error is $\sqrt{\frac{1}{1/<<sigma[0] ** 2>> +
                1/<<sigma[1] ** 2>>}} \approx <<error>>$, less than either error bar.
            """,
            also_right=[
                "np.polyfit([0, 1], y, 0, w=1 / sigma)[0], np.prod(sigma) / np.hypot(*sigma)"
            ],
        ),
        statement=r"""
            Two independent measurements of <<quantity>> give $<<y[0]>> \pm <<sigma[0]>>$ and
            $<<y[1]>> \pm <<sigma[1]>>$. Find their weighted mean and its standard error.
        """,
        labels=["mean", "standard error"],
    ),
    Template(
        Data(
            "residuals, sigma, model, coefficient_count",
            """
            sigma = np.array([draw_choice(0.5, 1, 2) for _ in range(draw_choice(5, 6))])
            residuals = sigma * draw_integers(-2, 2, len(sigma))
            require_draw(min(residuals) < 0 < max(residuals))
            model, coefficient_count = draw_choice(("ax", 1), ("ax + b", 2), ("ax^2 + bx + c", 3))
            """,
        ),
        Number(
            "chi_squared",
            solution="""
                N, scaled = len(sigma), residuals / sigma
                chi_squared, expected = sum(scaled**2), N - coefficient_count
            """,
            mistakes={
                "sum(residuals**2), expected": """
                    That is $E$. Divide each residual by its error bar before squaring.
                """,
                "sum(residuals**2 / sigma), expected": "The error bar is squared too.",
                "chi_squared, N": r"""
                    $\chi^2$ is right. Each fitted coefficient lowers the expected value by one.
                """,
            },
            hints=[
                "Measure each residual in units of its own error bar.",
                r"The least $\chi^2$ should be near $N - K$, for $K$ coefficients.",
            ],
            explanation=r"""
                In units of their error bars the residuals are $<<scaled>>$, so $\chi^2 =
                <<format_sum(scaled**2)>> = <<chi_squared>>$. With $N = <<N>>$ and $K =
                <<coefficient_count>>$, the least $\chi^2$ should be near $<<N>> -
                <<coefficient_count>> = <<expected>>$.
            """,
            also_right=[
                """
                    residuals @ np.diag(sigma**-2.0) @ residuals, len(sigma) - len(model.split("+"))
                """
            ],
        ),
        statement=r"""
            A curve $y = <<model>>$ misses the data by these residuals.

            <<format_table(('r_n', residuals), (r'\sigma_n', sigma))>>

            Find its $\chi^2$. About what value should the least $\chi^2$ have, if the model and the
            error bars are right?
        """,
        labels=[r"$\chi^2$", "expected value"],
    ),
    Template(
        Data(
            "slope, error, constant, power, formula",
            r"""
            slope, error = draw_choice(2, 2.5, 4, 5, 8), draw_choice(0.02, 0.05, 0.1, 0.2)
            constant = draw_choice(3, 6, 10, 20)
            power, formula = draw_choice((-1, "/a"), (2, "a^2"), (0.5, r"\sqrt{a}"), (-2, "/a^2"))
            """,
        ),
        Number(
            "error_of_a_derived_value",
            figures=3,
            solution="""
                q = constant * slope**power
                q_error = abs(power) * q * error / slope
            """,
            answer="q, q_error",
            mistakes={
                "q, error": "That is the slope's uncertainty, in the slope's units.",
                "q, constant * error**power": """
                    An uncertainty does not go through the formula as a value does. Use the
                    derivative.
                """,
                "q, q_error / q": "That is the relative uncertainty. Multiply it by $q$.",
                "None if power == -1 else (q, q * error / slope)": """
                    The power $<<power>>$ multiplies the relative uncertainty.
                """,
            },
            hints=[
                "Multiply the slope's uncertainty by the size of $dq/da$.",
                "For a power $p$, the relative uncertainty is multiplied by $|p|$.",
            ],
            explanation=r"""
                The value is $q = <<constant>> \cdot <<slope>>^{<<power>>} \approx <<q>>$. A power
                $p$ multiplies the relative uncertainty by $|p|$, so the standard error is
                $<<abs(power)>> \cdot \frac{<<error>>}{<<slope>>} \cdot <<q>> \approx <<q_error>>$.
            """,
            also_right=["q, abs((constant * (slope + 1e-9j) ** power).imag) * 1e9 * error"],
        ),
        statement=r"""
            A fit gives the slope $a = <<slope>> \pm <<error>>$. The quantity that you want is $q =
            <<constant>><<formula>>$. Find $q$ and its standard error.
        """,
        labels=["$q$", "standard error"],
    ),
]
