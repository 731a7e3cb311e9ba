"""Exercises of lesson 11: floating point."""

from lsq_helpers.exercises import Formula, Function, Number, draw_trials

EXERCISES = [
    Number(
        "four_digit_determinant",
        solution="four_digit_determinant = 91_800 - 91_810",
        mistakes={
            "6": "That is the exact value. Round after *every* operation, starting with $101^2$.",
            "-9": "The square of the sum has five digits, so it is rounded too.",
            "10": """
                Check the sign, and check that each square is rounded before it is added: the
                calculator cannot hold 10201.
            """,
            "0": "Round to the nearest four-digit number, where you may have cut the digits off.",
        },
        hints=[
            "To four significant digits, $101^2 = 10201$ becomes 10200.",
            "Add the three rounded squares and multiply by 3. Then square 303, and round that.",
        ],
        explanation="""
            The squares round to 10000, 10200 and 10400. Their sum is 30600, and three times that
            is 91800. The sum of the values is 303, whose square 91809 rounds to 91810. The
            difference is $-10$, and the true value is 6. No rounding was worse than 4 parts in
            10,000, and the result does not even have the right sign.
        """,
    ),
    Function(
        "least_error_without_cancelling",
        starter="""
            def least_error(x, y):
                dx, dy = x - x.mean(), y - y.mean()
                a = dx @ dy / (dx @ dx)
                return dy @ dy - a**2 * (dx @ dx)
        """,
        solution="""
            def least_error(x, y):
                dx, dy = x - x.mean(), y - y.mean()
                a = dx @ dy / (dx @ dx)
                residuals = dy - a * dx
                return residuals @ residuals
        """,
        # The smallest trial that shows the bug rounds identically in any order of summation.
        trials=[
            "[0, 1, 2], [3, -1, 7]",
            "[-1, 0, 1], [-999999999, -2, 1000000001]",
            "[1, 2, 4, 7], [3.00000001, 4.99999998, 9.00000003, 14.99999999]",
            "[0, 1, 2, 3, 4], [0.001, 0.002000000007, 0.003, 0.003999999995, 0.005]",
            *draw_trials(lambda sampler: sampler.draw_points()),
        ],
        edge_cases={
            "1.7e9 + np.arange(5), [20.1, 20.6, 20.9, 21.6, 22.0]": "Keep the centring too.",
        },
        relative=1e-4,
        absolute=0,
        mistakes={
            "lambda x, y: least_error(x, y) / len(x)": "That is the mean square. $E$ is the sum.",
            "lambda x, y: least_error(x, y) ** 0.5": "That is the residuals' length. Square it.",
            "lambda x, y: np.sum((y - lsq.fit_line(x, y).a * x) ** 2)": """
                These residuals leave out the intercept. Use the centred values, or subtract $b$.
            """,
        },
        hints=[
            "When the fit is very good, how do the two terms in the last line compare?",
            "Do what centring did: subtract first, and square afterwards.",
        ],
        explanation=r"""
            With residuals $10^{-9}$ of the data, $E$ is $10^{-18}$ of the total, and lies wholly
            beyond the sixteenth digit of both terms. Subtracting point by point cancels only nine
            digits and leaves seven. A sum of squares then has nothing to cancel, and cannot be
            negative.
        """,
        also_right=["lambda x, y: lsq.fit_line(x, y).error"],
        also_wrong=["lambda x, y: max(np.var(y) * len(y) * (1 - np.corrcoef(x, y)[0, 1] ** 2), 0)"],
    ),
    Number(
        "budget_of_digits",
        solution="""
            kappa = 2 / (0.06 / 45_000)
            digits_left = (round(16 - np.log10(kappa)), round(16 - np.log10(kappa**2)))
        """,
        decimals=0,
        mistakes={
            "6, 12": "Those are the digits *lost*. How many of the 16 are left?",
            "10, 10": "The normal equations do not solve with $A$. What is $\\kappa(M)$?",
            "13, 10": r"You took $2/\varphi$ for $\kappa(M)$. It is $\kappa(A)$.",
            "10, 5": "Squaring $\\kappa$ doubles the digits lost. It does not halve those left.",
        },
        hints=[
            r"The angle between the columns is $\varphi \approx \sigma_x / \bar x$.",
            r"$\kappa(A) \approx 2/\varphi$, and a solve costs about $\log_{10}\kappa$ digits.",
        ],
        explanation=r"""
            Here $\varphi = 1.3 \times 10^{-6}$, so $\kappa(A) = 1.5 \times 10^6$: about 6 digits go
            and 10 stay. Its square is $2.3 \times 10^{12}$, which leaves about 4. Recording the
            times in seconds would change nothing, as $\bar x$ and $\sigma_x$ grow together. Only
            moving the origin helps.
        """,
        also_right=["9.8, 3.6"],
    ),
    Number(
        "triangle_by_hand",
        solution="R_by_hand = [[2, 8], [0, 6]]",
        mistakes={
            "[[-2, -8], [0, 6]]": (
                "The diagonal must be positive. Reversing a column of $Q$ changes the sign of a "
                "row of $R$."
            ),
            "[[2, 16], [0, 6]]": (
                r"The top right entry is the dot product of $\mathbf x$ with the first column of "
                "$Q$, which has length 1."
            ),
            "[[1, 4], [0, 1]]": "That goes with new columns that were not scaled to length 1.",
            "[[2, 4], [0, 6]]": r"""
                The top right entry says how many of $Q$'s first column lie in $\mathbf x$, and that
                column is shorter than $\mathbf 1$.
            """,
            "[[2, 8], [0, 10]]": r"You used the length of $\mathbf x$. Remove its shadow first.",
            "[[2, 0], [8, 6]]": "That is the transpose: each *column* of $R$ builds one of $A$.",
            "[[4, 16], [16, 100]]": r"That is $A^{\mathsf T}A$, which QR sets out to avoid.",
        },
        hints=[
            r"The first column of $Q$ is $\mathbf 1$ divided by its length.",
            r"The second is $\mathbf x - \bar x\,\mathbf 1$ divided by its length.",
            "Write each column of $A$ as a combination of those two.",
        ],
        explanation=r"""
            The new columns are $\mathbf q_1 = \frac12(1, 1, 1, 1)$ and
            $\mathbf q_2 = \frac12(-1, -1, 1, 1)$. Then $\mathbf 1 = 2\mathbf q_1$ and
            $\mathbf x = 8\mathbf q_1 + 6\mathbf q_2$, and these multiples are the columns of $R$.

            In general the entries are $\sqrt N$, $\sqrt N\bar x$ and $\sqrt N\sigma_x$. For a line,
            QR is centring: $R$ stores the spread of $x$ in an entry of its own, where $M$ buries it
            in the last digits of $\sum x_n^2$.
        """,
        also_right=["sp.Matrix([[2, 8], [0, 6]])"],
    ),
    Formula(
        "running_sum_of_squares",
        symbols="S n d",
        positive="S n",
        integers="n",
        solution="new_S = S + n * d**2 / (n + 1)",
        mistakes={
            "S + d**2": "That is the sum about the *old* mean. The new reading moves the mean.",
            "S + (n * d / (n + 1)) ** 2": """
                You measured the new reading from the new mean. The old readings must be measured
                from it too.
            """,
            "S + (n - 1) * d**2 / n": "Here $n$ is the count *before* the new reading arrives.",
            "S + d**2 / (n + 1)": "That adds the correction for the moved mean, and nothing else.",
        },
        hints=[
            "The mean moves by $d/(n + 1)$.",
            r"""
            Moving the centre from the mean by $t$ raises a sum of $n$ squares by $nt^2$, because
            the deviations from the mean add up to zero.
            """,
            "Add the square of the new reading's distance from the new mean, and simplify.",
        ],
        explanation=r"""
            The mean moves by $t = d/(n+1)$. About the new mean the old readings contribute
            $S + nt^2$, and the new one $(d - t)^2 = n^2t^2$. The sum is
            $S + n(n+1)t^2 = S + \frac{n}{n+1}d^2$.

            The only subtraction is the one that finds $d$, before any squaring, and $S$ can only
            grow. The same step with $d_x d_y$ for $d^2$ updates the covariance, so the logger can
            fit a line as it goes.
        """,
        also_right=["S + d * (d - d / (n + 1))"],
    ),
]
