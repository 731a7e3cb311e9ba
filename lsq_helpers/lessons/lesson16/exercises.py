"""Exercises of lesson 16: errors in x."""

from lsq_helpers.exercises import Choice, Formula, Function, Number, draw_trials

EXERCISES = [
    Number(
        "attenuated_slope",
        solution="expected_slope = 2 * 4**2 / (4**2 + 2**2)",
        mistakes={
            "2": "That would hold for noise in $y$ alone. Noise in $x$ widens the cloud.",
            "4 / 3": "The formula uses variances. Square the standard deviations.",
            "0.8": "That is the factor by which the slope shrinks. Apply it to the true slope.",
            "1.28": "The noise in $y$ does not bias the slope. Use the noise in $x$.",
            "32 / 29": "The noise in $y$ adds scatter, but it has no place in the formula.",
            "2.5": "The fraction is upside down. The slope shrinks.",
            "0.4": "That is the part of the slope that is lost.",
        },
        hints=[
            r"Which of the numbers is $\sigma_u$, and which is $\tau$?",
            r"The slope is multiplied by $\sigma_u^2/(\sigma_u^2 + \tau^2)$.",
        ],
        explanation="""
            The factor is $16/(16 + 4) = 0.8$, so the slope is 1.6. The noise in $y$ affects how
            many points are needed to get close to 1.6, and nothing else.
        """,
    ),
    Choice(
        "reduce_attenuation",
        options="A B C D E",
        several=True,
        solution='helpful = ["B", "D"]',
        mistakes={
            '["A", "B", "D"]': "More points reduce the scatter. Does $N$ appear in the bias?",
            '["B", "C", "D"]': "The noise in $y$ does not appear in the attenuation formula.",
            '["B", "D", "E"]': r"A change of units multiplies $\sigma_u$ and $\tau$ alike.",
            '["B"]': "There is another. What is the standard deviation of a mean of nine readings?",
            '["D"]': r"There is another. The bias depends on $\tau$ compared with what?",
        },
        hints=[
            r"The bias depends only on the ratio $\tau/\sigma_u$.",
            "Go through the list, and ask what each change does to that ratio.",
        ],
        explanation=r"""
            A loss of 20% means $\tau/\sigma_u = 1/2$. Tripling the range makes that $1/6$, and so
            does averaging nine readings of each $x$. Either cuts the loss to $1/37$, under 3%.
            Repeating a reading helps, while adding a new point with its own error does not.
        """,
    ),
    Function(
        "orthogonal_slope",
        solution="""
            def orthogonal_slope(x, y):
                covariance = np.mean((x - np.mean(x)) * (y - np.mean(y)))
                gap = np.var(y) - np.var(x)
                return (gap + np.sqrt(gap**2 + 4 * covariance**2)) / (2 * covariance)
        """,
        trials=[
            "[0, 1, 2], [0, 3, 3]",
            "[1, 2, 4, 7], [5, 6, 3, 2]",
            *draw_trials(lambda sampler: sampler.draw_points()),
        ],
        mistakes={
            "lambda x, y: np.polyfit(x, y, 1)[0]": (
                "That is the ordinary slope, which measures the distances vertically."
            ),
            "lambda x, y: -1 / orthogonal_slope(x, y)": (
                "That is the other root, the worst line. Add the square root."
            ),
            "lambda x, y: orthogonal_slope(y, x)": "You have exchanged the two variances.",
            "lambda x, y: abs(orthogonal_slope(x, y))": "The slope has the sign of the covariance.",
            """
            def compute_with_sample_covariance(x, y):
                covariance, gap = np.cov(x, y)[0, 1], np.var(y) - np.var(x)
                return (gap + np.sqrt(gap**2 + 4 * covariance**2)) / (2 * covariance)
            """: "`np.cov` divides by $N - 1$ and `np.var` by $N$. Use one divisor throughout.",
        },
        hints=[
            "Compute the two variances and the covariance first, each dividing by $N$.",
            r"Give $\sigma_y^2 - \sigma_x^2$ a name, since the formula uses it twice.",
        ],
        explanation="""
            Exchanging $x$ and $y$ turns this slope into its reciprocal, so both orders describe
            the same line. Ordinary least squares gives two different lines, and the orthogonal
            one lies between them.
        """,
    ),
    Formula(
        "most_likely_shift",
        symbols="a r sigma tau",
        positive="sigma tau",
        solution="shift = a * tau**2 * r / (sigma**2 + a**2 * tau**2)",
        mistakes={
            "r / a": r"That moves the point horizontally to the line, which needs $\sigma = 0$.",
            "a * r / (1 + a**2)": r"That is the perpendicular foot, right only if $\sigma = \tau$.",
            "shift / a": "The chain rule brings a factor $a$ from the second term.",
            "a * sigma**2 * r / (tau**2 + a**2 * sigma**2)": (
                r"You have exchanged the error bars. With $\tau = 0$ the shift must be 0."
            ),
            "a * tau * r / (sigma + a**2 * tau)": "The error bars are inside the squares.",
        },
        hints=[
            r"Put $d = u - x$. The squared distance is $d^2/\tau^2 + (r - ad)^2/\sigma^2$.",
            "Set its derivative by $d$ to zero, and collect the terms in $d$.",
        ],
        explanation=r"""
            From $d/\tau^2 = a(r - ad)/\sigma^2$ we get $d = a\tau^2r/(\sigma^2 + a^2\tau^2)$. The
            shift accounts for a height $ad$, which is the fraction
            $a^2\tau^2/(\sigma^2 + a^2\tau^2)$ of the residual. So the miss is shared between $x$
            and $y$ in proportion to their parts of the effective variance.
        """,
        also_right=["a * r / ((sigma / tau) ** 2 + a**2)"],
    ),
    Number(
        "york_contribution",
        solution="contribution = (10 - (4 * 2 + 1)) ** 2 / (0.3**2 + 4**2 * 0.1**2)",
        mistakes={
            "1 / 0.09": "That leaves out the error in $x$.",
            "10": "An error in $x$ counts through the slope. Multiply it by $a$ first.",
            "1 / 0.13": "The slope is squared too, in $a^2\\tau^2$.",
            "1 / 0.49": "You added the two error bars. It is their squares that add.",
            "2": "That is the residual in effective error bars. Its contribution is the square.",
        },
        hints=[
            "Find the vertical residual first.",
            r"Divide its square by $\sigma^2 + a^2\tau^2$.",
        ],
        explanation=r"""
            The residual is 1, and the effective error bar is $\sqrt{0.3^2 + 0.4^2} = 0.5$, so the
            point contributes 4. The bar in $x$ looks the smaller, but on so steep a line it
            matters more. Without it the point would seem 3.3 error bars away, and not 2.
        """,
    ),
    Number(
        "replicate_readings",
        solution="concentration_error = 0.1 / 0.5 * np.sqrt(1 / 4 + 1 / 8 + 4**2 / (8 * 2**2))",
        decimals=3,
        mistakes={
            "0.2 * np.sqrt(1.625)": "That is for one reading of the unknown. You have four.",
            "0.1 * np.sqrt(1.625)": (
                "Repeating the reading does not improve the calibration. Only one of the three "
                "terms shrinks."
            ),
            "0.1 * np.sqrt(0.875)": "That is an error in $y$. Divide by the slope.",
            "0.2 * np.sqrt(0.625)": "The mean of four readings still has some noise of its own.",
            "0.2 * np.sqrt(0.375)": "So far from $\\bar x$, the slope's error counts too.",
            "0.1": "That is the error of the readings alone. The line is uncertain too.",
        },
        hints=[
            "Which of the three terms under the root comes from the new reading?",
            r"The mean of four readings has variance $\sigma^2/4$.",
        ],
        explanation=r"""
            The 1 under the root becomes $1/4$, so the standard error is
            $0.2\sqrt{1/4 + 1/8 + 1/2} = 0.187$. Now the slope's term is the largest, and further
            readings would gain little. Diluting the unknown to the middle of the standards would
            remove that term.
        """,
    ),
    Choice(
        "oven_dial",
        options=["smaller same larger"] * 2,
        solution='average_slope, standard_error = "same", "larger"',
        answer="average_slope, standard_error",
        mistakes={
            '"smaller", ...': (
                "Attenuation needs an error that is part of the recorded $x$. Here the error is "
                "independent of the recorded $x$. Write $y$ in terms of the dial."
            ),
            '"larger", ...': r"Put $u_n = x_n + \delta_n$ into $y_n$. What multiplies $x_n$?",
            '"same", "same"': r"The slope is right. But where has the term $a_0\delta_n$ gone?",
            '"same", "smaller"': "The slope is right. Can a further source of noise help?",
        },
        hints=[
            r"Substitute: $y_n = a_0x_n + b_0 + (a_0\delta_n + \varepsilon_n)$.",
            "Does the bracket meet the assumptions of lesson 6?",
        ],
        explanation=r"""
            The dial settings are exact, and $a_0\delta_n + \varepsilon_n$ is ordinary noise with
            mean 0 and variance $\sigma^2 + a_0^2\tau^2$. So the slope is unbiased, only less
            precise. This is called a **Berkson error**. York's line would correct an attenuation
            that is not there, and come out too steep. Ask whether $x$ was *read* or *set*.
        """,
    ),
]
