"""Exercises of lesson 6: error estimates."""

from lsq_helpers.exercises import Choice, Formula, Function, Number, draw_trials

EXERCISES = [
    Number(
        "flask_error",
        solution="flask_error = 3 * np.sqrt((-1) ** 2 + 0.5**2 + 0.5**2)",
        decimals=2,
        mistakes={
            "flask_error**2": "That is the variance. A standard error is its square root.",
            "6": (
                "You added the sizes of the errors. Independent errors partly cancel: it is their "
                "variances that add."
            ),
            "0": "The weights add up to zero, but the noise rule squares them first.",
            "3 * np.sqrt(2)": (
                "That would be right for one reading of the full flask. Averaging two does "
                "better; remember to square the weights of one half."
            ),
            "flask_error / 3": r"The weights are right. The noise rule has a factor $\sigma$ too.",
            "3 * np.sqrt(3)": "That gives all three readings a weight of size 1.",
            "3 / np.sqrt(2)": (
                "That is the error of the full flask alone. The reading of the empty flask is "
                "noisy too, and subtracting it adds to the variance."
            ),
            "3 / np.sqrt(3)": (
                "That is the error of the mean of three readings. This report weights them "
                "differently."
            ),
        },
        hints=[
            "Write the report as $c_1y_1 + c_2y_2 + c_3y_3$. What are the three weights?",
            r"By the noise rule, the variance is $\sigma^2(c_1^2 + c_2^2 + c_3^2)$.",
        ],
        explanation=r"""
            The weights are $-1, \tfrac12, \tfrac12$, and their squares add up to $\tfrac32$. The
            variance is $9 \cdot \tfrac32 = 13.5$, so the standard error is 3.67 g. The report is
            less certain than a single reading, and two thirds of its variance comes from the
            empty flask. A fourth reading should be spent there.
        """,
        also_right=["3.67"],
    ),
    Number(
        "measurements_needed",
        solution="measurements_needed = 100 * 3**2",
        mistakes={
            "300": r"The standard error falls like $1/\sqrt N$, more slowly than $1/N$.",
            "225": "That matches the paper's standard error. You were asked to halve it.",
            "400": (
                r"That would halve it with the paper's apparatus. Both $\sigma$ and $\sigma_x$ "
                "have changed."
            ),
            "100": "The better meter alone would do it, but the shorter range costs you.",
            "9": "That is the factor by which $N$ must grow. The paper has 100 measurements.",
            "3600": "You have left out the better meter.",
        },
        hints=[
            r"By what factor has $\sigma/\sigma_x$ changed?",
            r"By what factor must $\sqrt N$ grow, to make up for that and then halve the result?",
        ],
        explanation=r"""
            The better meter halves the standard error, and the shorter range triples it. So
            $\sqrt N$ must triple, which takes 900 measurements. A wider range is usually the
            cheapest improvement. None of this needed a single $y_n$: an experiment's precision
            can be planned before it is done.
        """,
    ),
    Formula(
        "covariance_of_estimates",
        symbols="sigma sigma_x N xbar",
        positive="sigma sigma_x",
        solution="tilt = -xbar * sigma**2 / (N * sigma_x**2)",
        mistakes={
            "0": (
                "The slope has no covariance with the height at the pivot. The intercept is the "
                "height somewhere else, and the slope helps to carry the line there."
            ),
            "tilt.subs(xbar, abs(xbar))": r"The sign follows $\bar x$, which may be negative.",
            "tilt / xbar": r"The intercept's weights contain $\bar x$, the length of the arm.",
            "tilt * sigma_x**4": (
                r"You multiply by $\sigma_x^2$. In Python `1 / N * v` is $v/N$: put brackets round "
                "the whole denominator."
            ),
            "tilt * N": r"Check $\sum c_n^2$: more points should make the covariance smaller.",
            "tilt / sigma**2": (
                r"Each $\operatorname{Ex}[\varepsilon_n^2]$ brings a factor with it. Without noise "
                "the estimates would not vary at all."
            ),
        },
        hints=[
            r"The errors are $\sum c_n\varepsilon_n$ and $\sum d_n\varepsilon_n$. Put $x = 0$ in "
            "the error in height to find $d_n$.",
            r"In the product, terms with two different $\varepsilon$ have expected value 0. That "
            r"leaves $\sigma^2\sum c_nd_n$.",
            r"You know $\sum c_n$ and $\sum c_n^2$.",
        ],
        explanation=r"""
            The intercept's weights are $d_n = 1/N - \bar x c_n$. Cross terms vanish by the product
            rule, so the covariance is

            $$
            \sigma^2\sum c_nd_n = \sigma^2\Big(\frac1N\sum c_n - \bar x\sum c_n^2\Big)
            = -\frac{\sigma^2\bar x}{N\sigma_x^2}.
            $$

            It is negative when $\bar x > 0$, which tilts the cloud downwards, and zero if $x$ is
            measured from its mean. Now invert the matrix $M$ of the normal equations: the two
            variances and this covariance are exactly the entries of $\sigma^2M^{-1}$.
        """,
        also_right=["-xbar * (sigma / sigma_x) ** 2 / N"],
    ),
    Function(
        "standard_errors",
        solution="""
            def standard_errors(x, y):
                N = len(x)
                s = np.sqrt(np.sum(lsq.fit_line(x, y).residuals ** 2) / (N - 2))
                slope_error = s / (np.std(x) * np.sqrt(N))
                intercept_error = s / np.sqrt(N) * np.sqrt(1 + np.mean(x) ** 2 / np.var(x))
                return slope_error, intercept_error
        """,
        trials=[
            "[0, 1, 3], [1, 4, 5]",
            "[1, 2, 4, 7], [3, 2, 8, 9]",
            "[-9, -6, -5, -2, -1], [4, 7, 1, 0, -6]",
            "*lsq.spring()",
            *draw_trials(lambda sampler: sampler.draw_points()),
        ],
        mistakes={
            "lambda x, y: np.multiply(standard_errors(x, y), np.sqrt(1 - 2 / len(x)))": (
                "You divided $E$ by $N$. The fitted line hides some of the noise."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), np.sqrt(1 - 1 / (len(x) - 1)))": (
                "You divided $E$ by $N - 1$, as `ddof=1` does. How many coefficients does a line "
                "fit?"
            ),
            """
            def compute_with_sample_deviation(x, y):
                unit = lsq.fit_line(x, y).noise / np.sqrt(len(x))
                spread = np.std(x, ddof=1)
                return unit / spread, unit * np.hypot(1, np.mean(x) / spread)
            """: (
                r"Your $\sigma_x^2$ divides by $N - 1$, as `ddof=1` does. In these formulas it "
                "divides by $N$."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), [np.sqrt(1 - 1 / len(x)), 1])": (
                r"In the slope's error, your $\sigma_x$ divides by $N - 1$, as `ddof=1` does. "
                "Here it divides by $N$."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), np.sqrt(1 - 1 / len(x)))": (
                r"Both values are too small by the factor that `ddof=1` puts into $\sigma_x$. "
                r"Here $\sigma_x^2$ divides by $N$."
            ),
            """
            def compute_with_sample_variance(x, y):
                unit = lsq.fit_line(x, y).noise / np.sqrt(len(x))
                return unit / np.std(x), unit * np.hypot(1, np.mean(x) / np.std(x, ddof=1))
            """: (
                r"In the intercept's error, your $\sigma_x^2$ divides by $N - 1$, as `ddof=1` "
                "does. Here it divides by $N$."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), [len(x), 1])": (
                r"The slope's error is multiplied by $\sqrt N$, where it should be divided. Put "
                "brackets round the whole denominator."
            ),
            "lambda x, y: np.square(standard_errors(x, y))": (
                "Those are the variances. Take their square roots."
            ),
            "lambda x, y: (standard_errors(x, y)[0], standard_errors(x, y)[0] * np.std(x))": (
                r"Your second value is the error in the height at $\bar x$. The intercept is the "
                "height at 0."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), 4 / lsq.fit_line(x, y).noise)": (
                r"You used the spring's $\sigma = 4$. Estimate the noise from the residuals."
            ),
            "lambda x, y: np.multiply(standard_errors(x, y), lsq.fit_line(x, y).noise)": (
                "You used $s^2$ where the formulas need $s$."
            ),
        },
        hints=[
            "Square the residuals and add them to get $E$. Then find $s$.",
            r"Put $s$ for $\sigma$ in the two boxed formulas. `np.std(x)` is $\sigma_x$.",
        ],
        explanation=r"""
            The measurements enter only through $s = \sqrt{E/(N - 2)}$. Everything else depends on
            the $x_n$ alone, and is known before the experiment is done.
        """,
        also_right=["lambda x, y: np.sqrt(np.diag(np.polyfit(x, y, 1, cov=True)[1]))"],
    ),
    Choice(
        "class_intervals",
        options="A B C D E",
        several=True,
        solution='justified = ["A", "D"]',
        mistakes={
            '["A", "B", "D"]': (
                "The class's estimates pile up around the true slope. Is your interval centred "
                "there?"
            ),
            '["A", "C", "D"]': (
                "How many misses does a 95% recipe promise among 200 faultless students?"
            ),
            '["A", "D", "E"]': (
                "More points do improve the estimates. But what happens to the lengths of the "
                "intervals?"
            ),
        },
        hints=[
            "Picture the third panel of the live figure, with one interval for each student.",
            "Pick an interval that only just reaches the truth. How many of the other intervals "
            "have their centres inside it?",
        ],
        explanation="""
            A is the meaning of 95%, and it refutes C: about ten faultless students will miss. D
            holds because a higher coverage needs a larger $t$.

            B treats your estimate as the truth. If the true slope is near one end of your
            interval, about half the class will land outside it. E fails because better data
            shorten the intervals in step with the errors, so that 5% still miss.
        """,
        also_right=['"AD"', '"A and D"'],
    ),
    Number(
        "band_limits",
        solution="half_widths = 0, 1.96 * 4",
        decimals=1,
        mistakes={
            "0, 0": "Even with the true line in hand, could you predict a measurement exactly?",
            "0, 4": "That is one standard deviation. A 95% band needs its multiplier.",
            "0, 2 * 1.96 * 4": "That is the full width. Give the amount after the ± sign.",
            "1.96 * 4, 1.96 * 4": (
                "Look at what happens to each term under the confidence band's square root as $N$ "
                "grows."
            ),
            "0, 1.98 * 4": "That multiplier is for 100 points. Take the limit of $t$ as well.",
            "0, 2 * 4": (
                "A multiplier of 2 is a rule of thumb. Take the limit of $t$ from the table."
            ),
        },
        hints=[
            r"$\bar x$ and $\sigma_x$ settle down to fixed values. Which terms go to zero?",
            "What do $s$ and $t$ approach?",
        ],
        explanation=r"""
            Both fractions under the square roots go to zero, $s$ approaches $\sigma = 4$, and $t$
            approaches 1.96. The confidence band closes on the true line. The prediction band
            keeps a half-width of $1.96 \cdot 4 = 7.8$ newtons, since no amount of old data removes
            the noise from a new measurement.
        """,
        also_right=["[0.0, 7.8]"],
    ),
    Formula(
        "photocopied_data",
        symbols="N k",
        solution="factor = sp.sqrt((N - 2) / (k * N - 2))",
        trials=[{"N": 3, "k": 2}, {"N": 4, "k": 7}, {"N": 5, "k": 3}, {"N": 6, "k": 10}],
        mistakes={
            "1": (
                "An honest standard error would stay the same. The formula cannot tell that the "
                "rows are copies."
            ),
            "1 / sp.sqrt(k)": "That is close for large $N$, but $s$ changes a little too.",
            "factor**2": "That is the factor for the variance.",
            "factor**2 / 2": "In Python `u**1/2` is half of `u`. For a root use `sp.sqrt`.",
            "1 / factor": "That is upside down: it is the old standard error over the new.",
            "factor * sp.sqrt(k)": r"That is the change in $s$. The $\sqrt N$ changes as well.",
            "factor / sp.sqrt(k)": "Every residual now appears $k$ times, so $E$ changes too.",
        },
        hints=[
            r"Write $\operatorname{SE}(a^*)^2$ in terms of $E$, $N$ and $\sigma_x^2$.",
            r"What does copying do to each of those three?",
        ],
        explanation=r"""
            The square of the standard error is $E/\big((N - 2)N\sigma_x^2\big)$. Copying turns $E$
            into $kE$ and $N$ into $kN$, and leaves $\sigma_x^2$ alone. So the factor is
            $\sqrt{(N - 2)/(kN - 2)}$, about $1/\sqrt k$.

            Four copies halve the error bar and add no knowledge, because the copies' noise is not
            independent. Logging a slow sensor a thousand times a second does much the same.
        """,
        also_right=["sp.sqrt(N - 2) / sp.sqrt(N * k - 2)"],
    ),
    Number(
        "rival_slope_error",
        solution="""
            weights = np.array([-1 / 500] * 50 + [1 / 500] * 50)
            rival_error = 4 * np.sqrt(np.sum(weights**2))
        """,
        decimals=3,
        mistakes={
            "rival_error**2": "That is the variance.",
            "4 / np.sqrt(50)": "That is the error of one averaged point. The slope uses two.",
            "rival_error * 10": "That is the error in the rise. A slope is rise over run.",
            "rival_error / np.sqrt(2)": "Both averages are noisy, and you have counted one.",
            "rival_error * np.sqrt(2)": "You added two standard errors. It is variances that add.",
            "rival_error * 10 / 19.8": (
                "The run is the distance between the two averaged points, which is less than the "
                "whole range of $x$."
            ),
            "4 / np.sqrt(3333)": (
                "That is the least-squares slope's error. The rival has other weights."
            ),
        },
        hints=[
            "Find the mean of $x$ in each half. How far apart are they?",
            r"Write the slope as $\sum d_ny_n$. The weights take only two values.",
            "Apply the noise rule.",
        ],
        explanation=r"""
            The two mean displacements are 10.1 and 20.1, so the slope is the difference of two
            means of 50 readings, over 10. Its weights are $\pm 1/500$, and its standard error is
            $4\sqrt{100}/500 = 0.080$. Least squares wins.

            **No unbiased weighted sum can beat it.** If $\sum d_ny_n$ is unbiased for every true
            line, then $\sum d_n = 0$ and $\sum d_nx_n = 1$. Hence
            $\sum d_nc_n = 1/(N\sigma_x^2) = \sum c_n^2$, and so

            $$
            \sum(d_n - c_n)^2 = \sum d_n^2 - 2\sum d_nc_n + \sum c_n^2 = \sum d_n^2 - \sum c_n^2.
            $$

            The left side cannot be negative, so $\sum d_n^2 \ge \sum c_n^2$, with equality only
            for the least-squares weights. This is the **Gauss–Markov theorem**, for the slope. It
            uses assumptions 1 to 3, and does not need normal noise.
        """,
        also_right=["0.08"],
    ),
]
