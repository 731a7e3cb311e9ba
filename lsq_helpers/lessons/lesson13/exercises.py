"""Exercises of lesson 13: your own data."""

from lsq_helpers.exercises import Choice, Counterexample, Formula, Function, Number, draw_trials

EXERCISES = [
    Number(
        "combine_two_measurements",
        solution="""
            w1, w2 = 1 / 0.1**2, 1 / 0.2**2
            g = (w1 * 9.7 + w2 * 10.2) / (w1 + w2)
            g_error = (w1 + w2) ** -0.5
        """,
        answer="g, g_error",
        decimals=3,
        mistakes={
            "9.95, g_error": "That is the plain mean. The better measurement should count more.",
            "9.95, np.hypot(0.1, 0.2) / 2": "Those belong to the plain mean. Use the weights.",
            "(97 + 51) / 15, g_error": r"You weighted by $1/\sigma$. A weight is $1/\sigma^2$.",
            "(97 + 51) / 15, 2**0.5 / 15": r"Both follow from weights $1/\sigma$. Square the bars.",
            "(97 + 51) / 15, 1 / 15": (
                r"The weights are $1/\sigma^2$, and one over their sum is a variance."
            ),
            "10.1, g_error": "Your weights favour the measurement with the longer error bar.",
            "g, 1 / (w1 + w2)": "The value is right, but the second number is its variance.",
            "g, np.hypot(0.1, 0.2)": """
                The value is right. Your uncertainty is that of a sum, and is worse than either
                measurement alone.
            """,
        },
        hints=[
            r"Start with the two weights, $1/\sigma^2$.",
            "They are 100 and 25. The variance of the result is one over their sum.",
        ],
        explanation=r"""
            The weights are 100 and 25, so the first measurement has four fifths of the say:
            $g = 9.800$, with standard error $1/\sqrt{125} = 0.089$. The rough measurement still
            improves on 0.1. The plain mean would have had 0.112, which is worse than ignoring it.
        """,
        also_right=["9.8, 0.089"],
    ),
    Formula(
        "weighted_proportion",
        symbols="N w[] x[] y[]",
        positive="w",
        given="from lsq_helpers.sums import total",
        solution="""
            origin_slope = total(w[n] * x[n] * y[n]) / total(w[n] * x[n] ** 2)
            origin_variance = 1 / total(w[n] * x[n] ** 2)
        """,
        answer="origin_slope, origin_variance",
        mistakes={
            "total(x[n] * y[n]) / total(x[n] ** 2), origin_variance": "Where are the weights?",
            "total(w[n] * y[n]) / total(w[n] * x[n]), origin_variance": """
                The chain rule brings out a factor $x_n$ when you differentiate with respect to $a$.
            """,
            "origin_slope, sp.sqrt(origin_variance)": (
                "The slope is right. The second part is its standard error, and the question asks "
                "for the variance."
            ),
            """
            centre = total(w[n] * x[n]) / total(w[n])
            origin_slope, 1 / total(w[n] * (x[n] - centre) ** 2)
            """: "The slope is right. That variance belongs to a line with an intercept.",
            "total(x[n] * y[n]) / total(x[n] ** 2), 1 / total(x[n] ** 2)": """
                Those hold when every error bar is 1. Keep $w_n$ in each term as you differentiate.
            """,
            "origin_slope, 1 / total(w[n])": (
                "The slope is right. That variance belongs to a weighted mean: a slope is also "
                "better known when the $x_n$ are large."
            ),
            "origin_slope, total(w[n] ** 2 * x[n] ** 2) / total(w[n] * x[n] ** 2) ** 2": r"""
                The slope is right. Each $c_n^2$ must be multiplied by the variance of $y_n$.
            """,
        },
        hints=[
            r"Differentiate $\sum w_n (y_n - a x_n)^2$ with respect to $a$, and set it to zero.",
            r"Write your slope as $\sum c_n y_n$. Its variance is $\sum c_n^2 / w_n$.",
        ],
        explanation=r"""
            The one normal equation is $\sum w_n x_n (y_n - a x_n) = 0$. With $D = \sum w_n x_n^2$
            it gives $a^* = \sum c_n y_n$, where $c_n = w_n x_n / D$. The variance is then
            $\sum c_n^2 / w_n = D / D^2 = 1/D$.
        """,
    ),
    Function(
        "mend_weighted_line",
        starter="""
            def weighted_line(x, y, sigma):
                w = 1 / sigma**2
                dx, dy = x - np.mean(x), y - np.mean(y)
                a = np.sum(w * dx * dy) / np.sum(w * dx**2)
                return a, np.mean(y) - a * np.mean(x)
        """,
        solution="""
            def weighted_line(x, y, sigma):
                w = 1 / sigma**2
                x_mean, y_mean = np.sum(w * x) / np.sum(w), np.sum(w * y) / np.sum(w)
                dx, dy = x - x_mean, y - y_mean
                a = np.sum(w * dx * dy) / np.sum(w * dx**2)
                return a, y_mean - a * x_mean
        """,
        trials=[
            "[0, 1, 2], [0, 1, 4], [1, 1, 2]",
            "[1, 2, 4, 7], [3, 1, 0, -4], [0.5, 0.1, 0.2, 1]",
            "[1, 2, 3], [2, 5, 5], [0.3, 0.3, 0.3]",
            *draw_trials(
                lambda sampler: [
                    sampler.draw_list(5),
                    sampler.draw_list(5),
                    sampler.draw_list(5, 0.1, 3),
                ]
            ),
        ],
        mistakes={
            """
            def weighted_line(x, y, sigma):
                a = np.polyfit(x, y, 1, w=1 / sigma)[0]
                return a, np.mean(y) - a * np.mean(x)
            """: "The slope is mended. Which point must the weighted line pass through?",
            """
            def weighted_line(x, y, sigma):
                w = 1 / sigma**2
                x_mean, y_mean = np.mean(w * x), np.mean(w * y)
                a = np.sum(w * (x - x_mean) * (y - y_mean)) / np.sum(w * (x - x_mean) ** 2)
                return a, y_mean - a * x_mean
            """: "A weighted mean divides by the sum of the weights. Yours divides by $N$.",
            """
            def weighted_line(x, y, sigma):
                w, dx, dy = 1 / sigma**2, x - np.mean(x), y - np.mean(y)
                a = np.sum(w * dx * dy) / np.sum(w * dx**2)
                return a, np.average(y - a * x, weights=w)
            """: "The intercept's formula is mended. The slope has the same bug.",
            "lambda x, y, sigma: np.polyfit(x, y, 1, w=sigma**-0.5)": r"""
                Those are weights $1/\sigma$. The line `w = 1 / sigma**2` was right.
            """,
            "lambda x, y, sigma: np.polyfit(x, y, 1, w=sigma**-2.0)": r"""
                Those are weights $1/\sigma^4$. (`np.polyfit` squares the `w` that it is given.)
            """,
            "lambda x, y, sigma: np.polyfit(x, y, 1)": "The error bars now have no effect at all.",
        },
        hints=[
            "Give one point an enormous error bar. Does it still affect this function's answer?",
            "Compare each mean in the code with the means in the formula.",
        ],
        explanation="""
            The means must be weighted too, in the slope and in the intercept. With equal error
            bars the two kinds of mean agree, so a test on equal bars cannot find this bug.
        """,
        also_right=["lambda x, y, sigma: np.polyfit(x, y, 1, w=1 / sigma)"],
    ),
    Choice(
        "double_the_error_bars",
        options=["0.25 0.5 1 2 4"] * 3,
        solution="slope_factor, error_factor, chi_squared_factor = 1, 2, 0.25",
        mistakes={
            "1, 1, ...": r"""
                The slope is right. With known error bars the standard error comes from the
                $\sigma_n$, and the scatter plays no part in it.
            """,
            "1, 4, ...": "The slope is right. You have the factor for its variance.",
            "1, 2, 0.5": r"The first two are right. Each $r_n/\sigma_n$ is squared in $\chi^2$.",
            "1, 2, 4": r"The first two are right. In $\chi^2$ the $\sigma_n$ are underneath.",
            "1, 2, 1": "The first two are right. The residuals stay, but their yardstick changes.",
            "0.25, ..., ...": "The weights stand both above and below in the slope's formula.",
        },
        hints=[
            "What happens to every weight?",
            r"Put $w_n/4$ for $w_n$ in the formulas for $a^*$, its standard error and $\chi^2$.",
        ],
        explanation=r"""
            Every weight is divided by 4. That cancels in the slope, which depends only on how the
            bars compare with each other. The standard error doubles, and $\chi^2$ falls to a
            quarter. So long enough bars make any fit's $\chi^2$ look small.
        """,
    ),
    Counterexample(
        "straight_but_rejected",
        solution="""
            my_x = [0, 1, 2, 3, 4]
            my_y = [0.4, 10.1, 20.0, 30.1, 40.4]
            my_sigma = 0.01
        """,
        answer="my_x, my_y, my_sigma",
        conditions={
            "np.shape(my_x) == np.shape(my_y) == (5,)": "Give five $x$ and five $y$.",
            "np.ptp(my_x) > 0": "The $x$ must not all be equal.",
            "np.ndim(my_sigma) == 0 and my_sigma > 0": r"Give one positive number for $\sigma$.",
            "lsq.fit_line(my_x, my_y).r_squared > 0.999": """
                $R^2$ is not above 0.999. Make the misses small beside the whole range of $y$.
            """,
            "abs(lsq.fit_line(my_x, my_y).residuals).max() > 1e-13 * abs(my_y).max()": r"""
                Your points lie on a line, apart from rounding, so their $\chi^2$ is really 0.
            """,
            "lsq.fit_line(my_x, my_y, my_sigma).error > 100": r"""
                $R^2$ is high enough, but $\chi^2$ is not above 100. Make the misses large beside
                the error bars.
            """,
        },
        hints=[
            r"$R^2$ compares the misses with the spread of $y$. And $\chi^2$?",
            r"Bend a steep line very slightly, and then choose $\sigma$.",
        ],
        explanation=r"""
            These points follow $10x + 0.1(x - 2)^2$. The bend is tiny beside a rise of 40, so
            $R^2 = 0.99986$; it is huge beside error bars of 0.01, so $\chi^2 = 1400$. A high $R^2$
            says that the line is useful. It cannot say that the line is right.
        """,
        also_right=["[1, 2, 3, 4, 5], [100, 201, 300, 400, 500], 0.05"],
        also_wrong=[
            "[0, 1], [0, 1], 1",
            "[1] * 5, [1, 2, 3, 4, 5], 1",
            "[1, 2, 3, 4, 5], [1, 2, 3, 4, 5], 0",
            "[1, 2, 3, 4, 5], [1, 5, 2, 4, 3], 0.01",
            "[1, 2, 3, 4, 5], [0.1, 0.2, 0.3, 0.4, 0.5], 1e-30",
            "[1, 2, 3, 4, 5], [10, 20, 30.1, 40, 50], 1",
            "[1, 2, 3, 4, 5], [1, 2, 3, 4, 5], 0.01",
        ],
    ),
    Number(
        "g_from_a_slope",
        solution="""
            gravity = 4 * np.pi**2 / 4.05
            gravity_error = 4 * np.pi**2 / 4.05**2 * 0.06
        """,
        answer="gravity, gravity_error",
        decimals=2,
        mistakes={
            "9.81, ...": (
                "That is the textbook value of $g$. Work out the value that this slope gives: the "
                "point of the experiment is to compare the two."
            ),
            "9.8, ...": "That is the remembered value of $g$. Find it from the slope.",
            "gravity, 0.06": "That is the uncertainty of the slope, in the slope's units.",
            "gravity, 4 * np.pi**2 / 0.06": (
                "An uncertainty does not go through the formula as a value does. Multiply it by "
                "the size of the derivative."
            ),
            "gravity, 0.06 / 4.05": "That is the relative uncertainty. Turn it into m/s².",
            "gravity, gravity * 0.06": "Check the derivative: the slope is squared in it.",
            "gravity, -gravity_error": "An uncertainty is a size: drop the derivative's sign.",
        },
        hints=[
            r"The slope is $a = 4\pi^2/g$. Solve for $g$.",
            r"The derivative of $4\pi^2/a$ is $-4\pi^2/a^2$.",
        ],
        explanation=r"""
            $g = 4\pi^2/a$ and $|dg/da| = g/a$, so $g$ has the same relative uncertainty as the
            slope, 1.5%. The result is $g = (9.75 \pm 0.14)$ m/s², which agrees with 9.81.
        """,
        also_right=["9.75, 0.14"],
    ),
]
