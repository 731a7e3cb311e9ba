"""Exercises of lesson 14: why least squares."""

from lsq_helpers.exercises import Choice, Formula, Function, Number

EXERCISES = [
    Number(
        "unbiased_weights",
        solution="d3, d4 = np.linalg.solve([[1, 1], [3, 4]], [0.3 + 0.1, 1 + 0.1])",
        mistakes={
            "0.1, 0.3": "Mirror-image weights add up to 0, but these give "
            r"$\sum d_nx_n = 1.4$, so the slope would be 40% too steep on average.",
            "0.1, 0.2": "Those are the last two least-squares weights. They belong with "
            "$-0.2$ and $-0.1$.",
            "np.linalg.solve([[1, 1], [3, 4]], [1.4, 0.1])": "You swapped the conditions. The "
            "weights themselves add up to 0, so that the intercept drops out.",
            "np.linalg.solve([[1, 1], [3, 4]], [0.4, 1])": "The second reading, at $x = 1$, "
            r"contributes to $\sum d_nx_n$ too.",
            "np.linalg.solve([[1, 1], [3, 4]], [1.4, 1.1])": "Weights that add up to 1 would "
            "carry the intercept into the slope. They must add up to 0.",
        },
        hints=[
            r"Write out $\sum d_n = 0$ and $\sum d_nx_n = 1$ with the numbers that you have.",
            "The first condition is $d_3 + d_4 = 0.4$. Find the second, and solve the pair.",
        ],
        explanation=r"""
            The conditions are $d_3 + d_4 = 0.4$ and $3d_3 + 4d_4 = 1.1$, so $d_3 = 0.5$ and
            $d_4 = -0.1$. The recipe is unbiased but poor: $\sum d_n^2 = 0.36$, where least squares
            has $0.1$.
        """,
        also_right=["0.5, -0.1"],
    ),
    Function(
        "rival_efficiency",
        solution="""
            def efficiency(x, d):
                least = 1 / np.sum((x - np.mean(x)) ** 2)
                return least / np.sum(d**2)
        """,
        trials=[
            "[0, 1, 3], [-1, 1, 0]",
            "[1, 2, 3, 4, 5], [-0.25, 0, 0, 0, 0.25]",
            "[0, 1, 3, 4], [-0.3, -0.1, 0.5, -0.1]",
            "[2, -3, 2, -1], [0.1, -0.2, 0.1, 0]",
            "[-1.5, -4, -0.5], [0.4, -0.4, 0]",
        ],
        mistakes={
            "lambda x, d: 1 / efficiency(x, d)": "The ratio is upside down. By the theorem, an "
            "efficiency is at most 1.",
            "lambda x, d: np.sqrt(efficiency(x, d))": "That compares standard errors. Compare "
            "variances.",
            "lambda x, d: efficiency(x, d) * len(x)": r"The least-squares weights have "
            r"$\sum c_n^2 = 1/(N\sigma_x^2)$. You have left out the $N$.",
            "lambda x, d: 1 / (np.sum(x**2) * np.sum(d**2))": "Measure the $x_n$ from their mean.",
        },
        hints=[
            r"Each variance is $\sigma^2$ times a sum of squared weights, so $\sigma$ cancels.",
            r"For least squares that sum is $1/\sum(x_n - \bar x)^2$.",
        ],
        explanation=r"""
            The efficiency is $\sum c_n^2 / \sum d_n^2$. At $x = 1, \dots, 5$ the end points score
            0.8 and the two halves 0.9. With 100 evenly spaced readings the end points score 0.06:
            they ignore 98 of them.
        """,
    ),
    Number(
        "most_likely_constant",
        solution="if_normal, if_laplace, if_uniform = (3 + 4 + 6 + 9 + 18) / 5, 6, (3 + 18) / 2",
        mistakes={
            "6, 8, 10.5": "Normal noise prices a residual by its square. Which summary of "
            "lesson 2 minimises a sum of squares?",
            "8, 6, 8": "The first two are right. A uniform likelihood is $1/(2w)^5$ if every "
            "reading is within $w$ of the constant, and 0 otherwise. Make $w$ as small as you can.",
            "8, 6, 7.5": "7.5 is the best $w$. The question asks for the constant.",
            "8, 8, 10.5": "Laplace noise prices a residual by its absolute value, and the mean "
            "does not minimise the sum of those.",
        },
        hints=[
            "For the first two, which constant minimises the squares, and which the absolute "
            "errors?",
            "For the third, find the narrowest interval that holds all five readings.",
        ],
        explanation=r"""
            Normal noise gives the mean, 8, and Laplace noise the median, 6. With uniform noise the
            likelihood is $1/(2w)^5$ as long as no reading is further than $w$ from the constant. So
            we minimise the *largest* residual, at the midpoint of the extremes, 10.5.

            The reading 18 has weight 1/5 in the first estimate and 1/2 in the third. In the second,
            all that matters is which side it is on.
        """,
    ),
    Number(
        "noise_behind_a_cubic",
        solution="""
            s = np.sqrt(18 / (12 - 4))
            expected_drop = 2 * s**2
        """,
        answer="s, expected_drop",
        mistakes={
            "np.sqrt(2), 4": "A cubic has four coefficients: count the constant.",
            "np.sqrt(1.5), 3": "You divided by $N$. The fit has absorbed some of the noise.",
            "np.sqrt(1.8), 3.6": "$N - 2$ is for a line.",
            "2.25, 4.5": "The drop is right, but 2.25 is $s^2$.",
            "1.5, 3": r"Each coefficient absorbs $\sigma^2$, and not $\sigma$.",
            "1.5, 0": "Even a useless coefficient lowers $E$, by fitting some of the noise.",
            "1.5, 13.5": "That is the new $E$. By how much did it fall?",
        },
        hints=[
            "How many coefficients has each polynomial?",
            r"Use $\operatorname{Ex}[E] = (N - K)\,\sigma^2$ for both values of $K$.",
        ],
        explanation=r"""
            $K = 4$, so $s^2 = 18/8 = 2.25$ and $s = 1.5$. Two more coefficients absorb
            $2\sigma^2 = 4.5$ on average. A fall of that size is therefore no evidence for the
            larger model, and it leaves $s^2 = 13.5/6$ exactly where it was.
        """,
    ),
    Formula(
        "correlated_mean",
        symbols="N sigma rho",
        solution="variance_of_mean = sigma**2 * (1 + (N - 1) * rho) / N",
        mistakes={
            "sigma**2 / N": "That is for independent noise. Add the terms with two different "
            "readings.",
            "sigma**2 * (1 + (N - 1) * rho / 2) / N": "Each pair occurs twice in the double sum, "
            "as $(m, n)$ and as $(n, m)$.",
            "sigma**2 * (1 + N * rho) / N": "There are $N(N - 1)$ terms with two different "
            "readings, not $N^2$.",
            "sigma**2 * N * (1 + (N - 1) * rho)": "That is the variance of the sum. The mean's "
            "weights are $1/N$.",
        },
        hints=[
            "Every weight is $c_n = 1/N$.",
            r"How many ordered pairs $(m, n)$ have $m \ne n$?",
        ],
        explanation=r"""
            The $N$ diagonal terms give $\sigma^2/N$, and the $N(N - 1)$ others give
            $\sigma^2\rho/N^2$ each:

            $$
            \operatorname{Var}[\bar\varepsilon] = \frac{\sigma^2}{N}\big(1 + (N - 1)\rho\big).
            $$

            As $N$ grows this tends to $\rho\sigma^2$, not to 0. With $\rho = 0.01$, a million
            readings are worth a hundred independent ones. Averaging cannot remove what they share.
        """,
    ),
    Choice(
        "gauss_markov_claims",
        options="A B C D E",
        several=True,
        solution='proved = ["A", "D"]',
        mistakes={
            '["A", "B", "D"]': "B drops the word *linear*. With Laplace noise, absolute errors "
            "won.",
            '["A", "C", "D"]': "A variance is an average over experiments. In any one of them a "
            "rival may be luckier.",
            '["A", "D", "E"]': r"The proof of $N - K$ dropped the terms "
            r"$\operatorname{Ex}[\varepsilon_m\varepsilon_n]$. If all the errors were equal, the "
            "intercept would absorb them and $E$ would be 0.",
            '["A"]': "One more holds. Which assumption does the proof of unbiasedness use?",
            '["D"]': "One more holds. Did the Gauss–Markov proof use the shape of the noise?",
        },
        hints=[
            "For each statement, find the step of a proof that it needs.",
            "Two are true. Look for a dropped word in B, and for an average mistaken for a "
            "guarantee in C.",
        ],
        explanation=r"""
            A is the theorem, which is silent on the noise's shape. D holds because
            $\operatorname{Ex}[\sum c_n\varepsilon_n] = 0$ needs only the sum rule. B fails for
            Laplace noise, C confuses an average with a guarantee, and E needs uncorrelated noise.
        """,
    ),
    Formula(
        "shrunken_slope",
        symbols="k a v",
        solution="mean_squared_error = k**2 * v + (k - 1) ** 2 * a**2",
        mistakes={
            "k**2 * v": "That is the rival's variance, measured from its own mean $ka$. Measure "
            "from the truth.",
            "k * v + (k - 1) ** 2 * a**2": "Multiplying an estimate by $k$ multiplies its variance "
            "by $k^2$.",
            "k**2 * v + (k - 1) * a": "The bias $(k - 1)a$ enters squared.",
            "v + (k - 1) ** 2 * a**2": "Shrinking the estimate shrinks its scatter too.",
        },
        hints=[
            "Write $ka^* - a = k(a^* - a) + (k - 1)a$.",
            r"Square it. The cross term holds $\operatorname{Ex}[a^* - a] = 0$.",
        ],
        explanation=r"""
            The mean squared error is the variance plus the squared bias, $k^2v + (k - 1)^2a^2$. Its
            derivative at $k = 1$ is $2v > 0$, so a little shrinking always helps, and the best
            value is $k = a^2/(a^2 + v)$.

            That needs the true slope, so it is no recipe. But when $v$ is large even a rough $k$
            wins, which is the idea behind *ridge regression*.
        """,
    ),
]
