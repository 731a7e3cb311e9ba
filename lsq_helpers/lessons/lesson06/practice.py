"""Practice templates of lesson 6: error estimates."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "N, sigma, deviation, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, sigma = draw_choice(9, 16, 25, 36, 100), draw_integer(2, 9)
            deviation = draw_choice(0.5, 2, 2.5, 4, 5)
            """,
        ),
        Number(
            "standard_error_of_slope",
            decimals=3,
            solution="error = sigma / (deviation * np.sqrt(N))",
            mistakes={
                "sigma / (deviation * N)": r"""
                    The standard error falls like $1/\sqrt N$, and $\sqrt N = <<N**0.5>>$.
                """,
                "error**2": "That is the variance of the slope. Take its square root.",
                "error * deviation": """
                    That is the error of a mean. A slope also depends on the spread of $x$.
                """,
                "error / deviation": "You divided by the variance of $x$. Check the units.",
            },
            hints=[
                "The error grows with the noise, and shrinks with the spread of $x$ and with $N$.",
                r"$\mathrm{SE}(a^*) = \sigma/(\sigma_x\sqrt N)$.",
            ],
            explanation=r"""
                The slope is a weighted sum of the readings, with $\sum c_n^2 = 1/(N\sigma_x^2)$. So
                $\mathrm{SE}(a^*) = \frac{<<sigma>>}{<<deviation>> \cdot \sqrt{<<N>>}} \approx
                <<error>>$. No $y_n$ was needed.
            """,
            also_right=["sigma * np.linalg.inv([[N * deviation**2, 0], [0, N]])[0, 0] ** 0.5"],
        ),
        statement=r"""
            <<scenario>> There are <<N>> measurements, each with noise of standard deviation $\sigma
            = <<sigma>>$. The $x_n$ have standard deviation $<<deviation>>$. Find the standard error
            of the slope.
        """,
        labels=[r"$\mathrm{SE}(a^*)$"],
    ),
    Template(
        Data(
            "residuals, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            residuals = draw_residuals(np.arange(draw_choice(5, 6, 7)))
            """,
        ),
        Number(
            "noise_from_residuals",
            decimals=2,
            solution="""
                N, error = len(residuals), sum(residuals**2)
                s = np.sqrt(error / (N - 2))
            """,
            mistakes={
                "np.sqrt(error / N)": """
                    You divided by $N = <<N>>$. The fitted line hides some of the noise.
                """,
                "np.sqrt(error / (N - 1))": """
                    You divided by $N - 1$, as for a mean. A line fits two coefficients.
                """,
                "s**2": "That is $s^2$. Take its square root.",
            },
            hints=[
                "Square the residuals and add them to get $E$.",
                "$s^2 = E/(N - 2)$.",
            ],
            explanation=r"""
                The error is $E = <<format_sum(residuals**2)>> = <<error>>$. Fitting two
                coefficients leaves $<<N>> - 2 = <<N - 2>>$ degrees of freedom, so $s =
                \sqrt{\frac{<<error>>}{<<N - 2>>}} \approx <<s>>$.
            """,
            also_right=["lsq.fit_line(np.arange(N), residuals).noise"],
        ),
        statement="""
            <<scenario>>

            A least-squares line leaves the residuals $<<residuals>>$. Find $s$, the estimate of the
            noise's standard deviation.
        """,
        labels=["$s$"],
    ),
    Template(
        Data(
            "N, slope, error, multipliers, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N = draw_choice(5, 6, 7, 8)
            slope, error = draw_integer(15, 90) / 10, draw_choice(0.2, 0.3, 0.4, 0.5, 0.6)
            multipliers = {{3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 8: 2.31}}
            """,
        ),
        Number(
            "confidence_interval",
            decimals=2,
            solution="""
                t = multipliers[N - 2]
                lower, upper = slope - t * error, slope + t * error
            """,
            mistakes={
                "slope - error, slope + error": """
                    That is one standard error each way. A 95% interval needs $t$.
                """,
                "slope + np.array([-error, error]) * multipliers[N]": """
                    You took $N = <<N>>$ degrees of freedom. The fit has used some of them.
                """,
                "slope + np.array([-error, error]) * multipliers[N - 1]": """
                    You took $N - 1$ degrees of freedom, as for a mean. A line fits two
                    coefficients.
                """,
                "slope - 1.96 * error, slope + 1.96 * error": """
                    The multiplier 1.96 is for known noise. Here it is estimated from few points.
                """,
            },
            hints=[
                "How many degrees of freedom does a line leave?",
                r"The interval is the estimate $\pm\, t \cdot \mathrm{SE}$.",
            ],
            explanation=r"""
                A line leaves $<<N>> - 2 = <<N - 2>>$ degrees of freedom, so $t = <<t>>$. The
                half-width is $<<t>> \cdot <<error>> = <<t * error>>$. The interval runs from
                $<<slope>> - <<t * error>> = <<lower>>$ to $<<slope>> + <<t * error>> = <<upper>>$.
            """,
            also_right=[
                """
                    from scipy.special import stdtrit
                    slope + stdtrit(N - 2, [0.025, 0.975]).round(2) * error
                """
            ],
        ),
        statement="""
            <<scenario>>

            A line fitted to <<N>> points has slope $<<slope>>$, with standard error $<<error>>$
            estimated from the residuals. Give the 95% confidence interval for the slope.

            The multipliers $t$ for 3, 4, 5, 6, 7 and 8 degrees of freedom are
            $<<multipliers.values()>>$.
        """,
        labels=["lower end", "upper end"],
    ),
    Template(
        Data(
            "N, improvement, range_factor, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, improvement = draw_choice(8, 12, 16, 20, 24, 40), draw_choice(2, 3, 4, 5, 6)
            range_factor = draw_choice(0.5, 2, 3, 4)
            require_draw(improvement > range_factor, 2 * improvement % range_factor == 0)
            """,
        ),
        Number(
            "planning_measurements",
            solution="""
                root_factor = improvement / range_factor
                count = N * root_factor**2
            """,
            mistakes={
                "N * root_factor": r"""
                    The standard error falls like $1/\sqrt N$, more slowly than $1/N$.
                """,
                "N * improvement**2": r"You have left out the change in $\sigma_x$.",
                "N * (improvement * range_factor) ** 2": """
                    A wider spread of $x$ makes the slope more precise, and a narrower one less.
                """,
                "root_factor**2": "That is the factor by which $N$ must grow, from <<N>>.",
            },
            hints=[
                r"$\mathrm{SE}(a^*) = \sigma/(\sigma_x\sqrt N)$.",
                r"The product $\sigma_x\sqrt N$ must grow <<improvement>> times.",
            ],
            explanation=r"""
                The product $\sigma_x\sqrt N$ must grow <<improvement>> times. So $\sqrt N$ must
                grow by $\frac{<<improvement>>}{<<range_factor>>} = <<root_factor>>$, and you need
                $<<N>> \cdot <<root_factor>>^2 = <<count>>$ measurements.
            """,
            also_right=["(1 / (range_factor * (1 / N**0.5 / improvement))) ** 2"],
        ),
        statement=r"""
            <<scenario>>

            A trial run has <<N>> measurements. You need a standard error of the slope that is
            <<improvement>> times smaller. In the real run $\sigma_x$ will be <<range_factor>> times
            that of the trial, and the noise will be the same. How many measurements do you need?
        """,
        labels=["$N$"],
    ),
    Template(
        Data(
            "N, sigma, mean, deviation, position, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, sigma = draw_choice(4, 9, 16, 25), draw_integer(2, 8)
            mean, deviation = draw_integer(4, 12), draw_choice(2, 4)
            position = draw_choice(0, mean + draw_integer(2, 10))
            """,
        ),
        Number(
            "error_of_height",
            decimals=2,
            solution="""
                pivot_error, distance = sigma / np.sqrt(N), abs(position - mean) / deviation
                error = pivot_error * np.sqrt(1 + distance**2)
            """,
            mistakes={
                "pivot_error": r"""
                    That is the error of the height at $\bar x$. Elsewhere the slope's error adds to
                    it.
                """,
                "pivot_error * distance": r"""
                    That is the slope's share alone. The height at $\bar x$ is uncertain too.
                """,
                "pivot_error * (1 + distance)": """
                    You added two standard errors. It is their squares that add.
                """,
                "np.hypot(error, sigma)": """
                    That includes the noise of a new measurement. The question is about the line.
                """,
            },
            hints=[
                r"""
                    The height at $\bar x$ has error $\sigma/\sqrt N$, and the slope's error acts
                    over the distance from $\bar x$.
                """,
                r"""
                    The standard error is $\frac{\sigma}{\sqrt N}\sqrt{1 + (x - \bar
                    x)^2/\sigma_x^2}$, at $x = <<position>>$.
                """,
            ],
            explanation=r"""
                At $\bar x$ the error is $\frac{<<sigma>>}{\sqrt{<<N>>}} \approx <<pivot_error>>$.
                The point $x = <<position>>$ is $\frac{<<abs(position - mean)>>}{<<deviation>>} =
                <<distance>>$ standard deviations from $\bar x$. The variances add, which gives
                $<<pivot_error>> \cdot \sqrt{1 + <<distance>>^2} \approx <<error>>$.
            """,
            also_right=[
                """
                    M = N * np.array([[deviation**2 + mean**2, mean], [mean, 1]])
                    sigma * np.sqrt([position, 1] @ np.linalg.inv(M) @ [position, 1])
                """
            ],
        ),
        statement=r"""
            <<scenario>>

            A line is fitted to <<N>> points with noise $\sigma = <<sigma>>$. The $x_n$ have mean
            $<<mean>>$ and standard deviation $<<deviation>>$. Find the standard error of
            <<'the intercept' if position == 0 else f'its height at $x = {position:g}$'>>.
        """,
        labels=["standard error"],
    ),
    Template(
        Data(
            "N, sigma, error, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, sigma = draw_choice(4, 16, 100), draw_integer(2, 9)
            error = draw_choice(0.05, 0.1, 0.2, 0.25, 0.5)
            """,
        ),
        Number(
            "range_for_a_precision",
            decimals=2,
            solution="""
                deviation = sigma / (error * np.sqrt(N))
                gap = 2 * deviation
            """,
            mistakes={
                "deviation": r"""
                    That is $\sigma_x$, the distance of each group from the mean, and half the gap.
                """,
                "2 * sigma / (error * N)": r"The standard error falls like $1/\sqrt N$, not $1/N$.",
                "2 * sigma / (error * np.sqrt(N / 2))": r"$N$ counts both groups, so it is <<N>>.",
                "2 * deviation**2": r"You used the variance of $x$ in place of $\sigma_x$.",
            },
            hints=[
                r"Solve $\mathrm{SE}(a^*) = \sigma/(\sigma_x\sqrt N)$ for $\sigma_x$.",
                "With two equal groups, every point is half the gap from the mean.",
            ],
            explanation=r"""
                The formula for the slope's standard error needs $\sigma_x =
                \frac{<<sigma>>}{<<error>> \cdot \sqrt{<<N>>}} = <<deviation>>$. Every point is half
                the gap from the mean, so the gap is $2 \cdot <<deviation>> = <<gap>>$.
            """,
            also_right=[
                """
                    A = np.vander(np.arange(N) % 2, 2)  # a gap of 1
                    sigma * np.sqrt(np.linalg.inv(A.T @ A)[0, 0]) / error
                """
            ],
        ),
        statement=r"""
            <<scenario>> There is time for <<N>> measurements, half at one value of $x$ and half at
            another. The noise is $\sigma = <<sigma>>$. How far apart must the two values be, for
            the slope to have a standard error of $<<error>>$?
        """,
        labels=["gap"],
    ),
]
