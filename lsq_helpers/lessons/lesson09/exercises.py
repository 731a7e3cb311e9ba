"""Exercises of lesson 9: the checked parts of the paper's Exercises 3.2 to 3.6."""

from lsq_helpers.exercises import Choice, Counterexample, Formula, Function, Number, draw_trials

EXERCISES = [
    Formula(
        "quadratic_matrix",
        symbols="N x[]",
        given="""
            from lsq_helpers import sums
            from lsq_helpers.sums import N, n

            X = x
        """,
        solution="""
            S1, S2, S3, S4 = (sums.total(X[n] ** power) for power in (1, 2, 3, 4))
            quadratic_matrix = sp.Matrix([[S4, S3, S2], [S3, S2, S1], [S2, S1, N]])
        """,
        mistakes={
            "sp.Matrix([[S4, S3, S2], [S3, S2, S1], [S2, S1, 1]])": (
                "Look at the last entry. The constant $c$ is added once for every point."
            ),
            "quadratic_matrix[::-1, ::-1]": (
                "You have the lowest power first. The unknowns are in the order $a, b, c$, and "
                "$a$ belongs to $x^2$."
            ),
            "quadratic_matrix[::-1, :]": (
                "The equations are right, but their order must match the right side that the "
                "question gives."
            ),
            "2 * quadratic_matrix": "Divide each equation by 2, to match the given right side.",
            "sp.Matrix([[S1**4, S1**3, S1**2], [S1**3, S1**2, S1], [S1**2, S1, N]])": (
                "You have powers of a sum. Raise each $x_n$ to the power first, and then add."
            ),
        },
        hints=[
            "The chain rule multiplies each residual by $-x_n^2$ for $a$, by $-x_n$ for $b$ and by "
            "$-1$ for $c$.",
            r"The first equation is $\sum (ax_n^2 + bx_n + c)\,x_n^2 = \sum x_n^2 y_n$. Split it, "
            "and read off what multiplies $a$, $b$ and $c$.",
        ],
        explanation=r"""
            The equations are $\sum r_n x_n^2 = 0$, $\sum r_n x_n = 0$ and $\sum r_n = 0$. Each
            step down or to the right lowers the power by one. The line's matrix, (3.15), sits
            in the bottom right corner.
        """,
        also_right=["sp.Matrix(3, 3, lambda j, k: sums.total(X[n] ** (4 - j - k)))"],
    ),
    Number(
        "parabola_by_hand",
        solution="""
            of_x = 20 / 10
            of_x_squared = (64 - 2 * 25) / (34 - 2 * 10)
            constant = (25 - 10 * of_x_squared) / 5
        """,
        answer="of_x_squared, of_x, constant",
        mistakes={
            "3, 2, 1": "The order is reversed. The coefficient of $x^2$ comes first.",
            "64 / 34, 2, 5": (
                r"Only $b$ has an equation to itself. Since $\sum x_n^2$ is not zero, $a$ and $c$ "
                "must be found together."
            ),
            "1, 2, 5": r"The constant is not $\bar y$: the term $ax^2$ has a mean of its own.",
            "1, 2.5, 3": (
                "That parabola passes through three of the points and ignores the other two. Use "
                "the normal equations."
            ),
        },
        hints=[
            r"The sums of odd powers vanish. You need $\sum x_n^4$, $\sum x_n^2$ and the three "
            "right sides.",
            "The middle equation holds $b$ alone. The other two are a pair in $a$ and $c$.",
        ],
        explanation="""
            The equations are $34a + 10c = 64$, $10b = 20$ and $10a + 5c = 25$, so the parabola is
            $y = x^2 + 2x + 3$. Its residuals are $-1, 2, 0, -2, 1$. As a check, they add up to
            zero, and still do when multiplied by $x_n$ or by $x_n^2$.
        """,
    ),
    Function(
        "power_matrix",
        solution="""
            def power_matrix(x, m):
                powers = range(m, -1, -1)
                return [[np.sum(x ** (j + k)) for k in powers] for j in powers]
        """,
        trials=[
            "[1, 2], 1",
            "[0, 1, 3], 2",
            "[-2, 0.5, 1, 1, 4], 3",
            "np.linspace(-1, 2, 9), 5",
            *draw_trials(lambda sampler: [sampler.draw_list(6, -3, 3), sampler.draw_integer(1, 4)]),
        ],
        edge_cases={"[2, 5, 6], 0": "Degree 0 fits a constant, and has one equation."},
        mistakes={
            "lambda x, m: np.flip(power_matrix(x, m))": (
                "You have the lowest power first. The highest power belongs in the top left corner."
            ),
            "lambda x, m: power_matrix(x, m - 1)": (
                "Your matrix is one size too small. Count the coefficients of a polynomial of "
                "degree $m$."
            ),
            "lambda x, m: np.vander(x, m + 1)": (
                "That is the design matrix, with a row for each point. The normal equations have "
                "a row for each coefficient."
            ),
            "lambda x, m: np.array(power_matrix(x, m)) / len(x)": (
                "Your entries are means. Those of (3.15) are sums."
            ),
            "lambda x, m: x.sum() ** np.add.outer(*[range(m, -1, -1)] * 2)": (
                "You have powers of the sum of the $x_n$. Take the powers first, and add "
                "afterwards."
            ),
            "lambda x, m: np.vander(x, m + 1) @ np.vander(x, m + 1).T": (
                "You multiplied the design matrix and its transpose in the wrong order."
            ),
        },
        hints=[
            "Label the rows, and the columns, with the powers $m, m - 1, \\dots, 0$.",
            "In 9A, which power is summed where the row for $x^j$ meets the column for $x^k$?",
        ],
        explanation=r"""
            The equation for $x^j$ multiplies each residual by $x_n^j$, and in the residual the
            coefficient of $x^k$ comes with $x_n^k$. So the entry is $\sum x_n^{j+k}$. The matrix
            has $(m + 1)^2$ entries, but only $2m + 1$ sums to compute.
        """,
        also_right=["lambda x, m: np.vander(x, m + 1).T @ np.vander(x, m + 1)"],
    ),
    Counterexample(
        "invisible_parabola",
        solution="add_to_a, add_to_b, add_to_c = 1, -5, 4",
        given="""
            def has_root(x, *coefficients):
                return abs(np.polyval(coefficients, x)) <= 1e-9 * np.abs(coefficients).max()
        """,
        conditions={
            "any([add_to_a, add_to_b, add_to_c])": "At least one of the three must not be zero.",
            "has_root(1, add_to_a, add_to_b, add_to_c)": "That changes the height at $x = 1$.",
            "has_root(4, add_to_a, add_to_b, add_to_c)": (
                "The height at $x = 1$ is unchanged, but not the height at $x = 4$."
            ),
        },
        hints=[
            "Adding to the coefficients adds a second parabola to the first. What must its height "
            "be at the data?",
            "Write down a quadratic with two given roots, and multiply it out.",
        ],
        explanation="""
            $(x - 1)(x - 4) = x^2 - 5x + 4$ is zero at every data point, and so is any multiple of
            it. Along this direction $E$ is constant: it is the floor of a trough. The column
            $(1, -5, 4)$ is one that $M$ sends to zero.
        """,
        also_right=["-0.1, 0.5, -0.4"],
        also_wrong=["0, 0, 0", "1, 5, 4", "0, 1, -1"],
    ),
    Counterexample(
        "quadratic_but_not_cubic",
        solution="my_x = [0, 0, 1, 1, 2, 2]",
        conditions={
            "len(my_x) >= 6": "Give at least six values, one for each measurement.",
            "len(set(my_x)) >= 3": (
                "The quadratic's matrix is singular too: some parabola is zero at all your $x$."
            ),
            "len(set(my_x)) <= 3": (
                "The cubic's matrix is invertible: no cubic has a root at every one of your $x$."
            ),
        },
        hints=[
            "As in 9D, the matrix is singular when a non-zero polynomial of that degree vanishes "
            "at every data point.",
            "How many roots can a quadratic have? And a cubic?",
        ],
        explanation="""
            Any list with exactly three distinct values will do. Here the cubic $x(x - 1)(x - 2)$
            vanishes at every point, but no quadratic other than zero has three roots. Repeating a
            measurement reduces the effect of noise, and cannot reveal a new shape.
        """,
        also_right=["[-1.5, 7, 7, 7, 7, 7, 30]"],
        also_wrong=["[0, 1, 2]", "[1, 1, 1, 4, 4, 4]", "[1, 2, 3, 4, 5, 6]"],
    ),
    Number(
        "count_the_triples",
        solution="determinant = (2 * 1 * 3) * (1 * 3 * 2) ** 2",
        mistakes={
            "36": (
                "That is one triple's share. Repeated values are separate points, and each makes "
                "its own triples. (Or did you leave out the square?)"
            ),
            "6 * 216": "You counted every order of each triple. The sum takes each triple once.",
            "6": "Each triple that counts contributes the square of a product of three gaps.",
            "0": "Only the triples that contain a repeated value contribute nothing.",
            "68": "That is the line's determinant, the sum over pairs.",
            "20 * 36": "There are 20 triples, but many of them contain a repeated value.",
        },
        hints=[
            "Only triples with three different values count. What does one of them contribute?",
            "In how many ways can you pick a 0, a 1 and a 3 from the list?",
        ],
        explanation=r"""
            A triple that counts has the values 0, 1 and 3, and contributes
            $(1 \cdot 3 \cdot 2)^2 = 36$. There are $2 \cdot 1 \cdot 3 = 6$ such triples, which
            makes 216.
        """,
    ),
    Counterexample(
        "unlucky_sample",
        solution="unlucky_x = [-1, 0, 1]",
        conditions={
            "len(set(unlucky_x)) >= 3": "Use at least three distinct values.",
            "np.allclose(abs(unlucky_x[unlucky_x != 0]) / max(abs(unlucky_x)), 1, 1e-9, 0)": (
                "The determinant is positive here. Write out the lists $f_n$ and $g_n$: is one a "
                "multiple of the other?"
            ),
        },
        hints=[
            "The functions enter only through their values at your $x$. Could those be the same?",
            "Solve $x^3 = x$.",
        ],
        explanation=r"""
            At $-1$, $0$ and $1$ the two functions agree, so $P = Q = R$. Only $a + b$ can be
            found from such data. The values $-s, 0, s$ work for any $s \ne 0$, since there
            $x^3 = s^2 x$.
        """,
        also_right=["[2.5, 0, -2.5, 2.5]"],
        also_wrong=["[-1, 1, 1]", "[-2, -1, 1, 2]", "[0, 1e-6, 2e-6]"],
    ),
    Formula(
        "nearest_multiple",
        symbols="P Q R",
        # Real sums have Q² ≤ PR. Other values would show a negative sum of squares.
        trials=[
            {"P": 2, "Q": 3, "R": 7},
            {"P": 5, "Q": -4, "R": 6},
            {"P": 8, "Q": 7, "R": 11},
            {"P": 0.3, "Q": -0.7, "R": 2.9},
            {"P": 4.1, "Q": 0.6, "R": 0.2},
        ],
        solution="best_t, least_value = Q / P, R - Q**2 / P",
        mistakes={
            "Q / R, P - Q**2 / R": "You fitted $f$ by a multiple of $g$. Here $t$ multiplies $f$.",
            "Q / P, 0": (
                "The sum reaches zero only if $g$ is exactly a multiple of $f$. Put your $t$ back "
                "into it."
            ),
            "Q / P, R + Q**2 / P": (
                "Your least value is larger than the value at $t = 0$. Check the sign of the last "
                "term."
            ),
            "Q / P, R - 2 * Q**2 / P": (
                "When you put the best $t$ back, the term in $t^2$ went missing."
            ),
            "Q / P, P * R - Q**2": (
                r"That is $\det M$. The least value is closely related, but must equal $R$ when $Q "
                "= 0$."
            ),
            "-Q / P, R - Q**2 / P": "Check the sign of the cross term, and so of $t$.",
        },
        hints=[
            "Multiply out the square and split the sum. Each of $P$, $Q$ and $R$ appears once.",
            "You have a parabola in $t$. Complete the square, or differentiate.",
        ],
        explanation=r"""
            The sum is $R - 2tQ + t^2P$, which is least at $t = Q/P$. Its value there is
            $R - Q^2/P = \det M / P$. So the determinant measures how much of $g$ is left when the
            best multiple of $f$ has been taken away.
        """,
        also_right=["Q / P, (P * R - Q**2) / P"],
    ),
    Number(
        "three_function_system",
        solution="""
            A = np.array([[1, -2, 2], [1, -1, 1], [1, 0, 0], [1, 4, 4]])
            left_matrix = A.T @ A
            right_column = A.T @ [3, 1, 0, 2]
        """,
        answer="left_matrix, right_column",
        mistakes={
            "[[4, 1, 7], [1, 21, 21], [7, 21, 21]], right_column": (
                r"Look at $\sum x_n |x_n|$. Its terms are negative where $x_n$ is."
            ),
            "[[1, 1, 7], [1, 21, 11], [7, 11, 21]], right_column": (
                "The first entry has a term for each point."
            ),
            "[[3, 1, 7], [1, 21, 11], [7, 11, 21]], right_column": (
                "The point $(0, 0)$ counts too: the constant function is 1 there."
            ),
            "A @ A.T, right_column": (
                r"That is $AA^{\mathsf T}$. The matrix needs a row for each function."
            ),
            "A, [3, 1, 0, 2]": (
                "Those are the design matrix and the measurements. Multiply each on the left by "
                "the transpose."
            ),
            "A, right_column": "That is the design matrix itself. Multiply it by its transpose.",
        },
        hints=[
            "Write out $A$ first: four rows, with $1$, $x_n$ and $|x_n|$ in each.",
            "Entry $(j, k)$ is column $j$ times column $k$, term by term, added up. For the right "
            "side, multiply each column by the $y$ in the same way.",
        ],
        explanation=r"""
            The columns are $(1, 1, 1, 1)$, $(-2, -1, 0, 4)$ and $(2, 1, 0, 4)$. Their products
            give the rows $(4, 1, 7)$, $(1, 21, 11)$ and $(7, 11, 21)$, and the right side is
            $(6, 1, 15)$. If no $x_n$ were negative, the last two columns would be the same and
            the matrix singular.
        """,
        also_right=["sp.Matrix(left_matrix), sp.Matrix(right_column)"],
    ),
    Choice(
        "nothing_new",
        options="A B C D E",
        several=True,
        solution='true_statements = ["B", "C", "E"]',
        mistakes={
            '["A", "B", "C", "E"]': (
                "Test A on the best line, with 0 as the coefficient of $x^2$. Does it satisfy the "
                "third equation?"
            ),
            '["A"]': (
                "A singular system can have no solution, but these right sides are built from the "
                "same columns as the matrix. Try the best line, with 0 for $x^2$."
            ),
            '["B", "C", "D", "E"]': (
                "The parabola of 9D is zero at the data. Is it zero at $x = 2$?"
            ),
            '["B", "C"]': (
                "Both are true. Now compare with a line: can it reach any two heights at $x = 1$ "
                "and $x = 4$?"
            ),
        },
        hints=[
            "At these two places $x^2 = 5x - 4$. What are the $v_n$ of step 2?",
            "Start from the best line, and add any multiple of $(x - 1)(x - 4)$. What changes, "
            "and what does not?",
        ],
        explanation="""
            At the data, $x^2$ is a combination of $1$ and $x$, so every $v_n$ is zero. The new
            function can produce no fitted values that a line could not, so E is true, and the best
            line is one solution, so A is false. Adding multiples of $(x - 1)(x - 4)$ gives all the
            others. That changes no residual, so B and C are true. It does change the height at
            $x = 2$, so D is false: between the two places, the data say nothing.
        """,
        also_right=['"e, c, b"'],
    ),
    Number(
        "smudged_reading",
        solution="smudged = 5 * (2 * 3 + 1) - (2 + 1 + 6 + 18)",
        mistakes={
            "5": (
                "That is the line's height at $x = 2$. The point need not be on the line, as the "
                "other four show."
            ),
            "7": r"That is $\bar y$. Now find the reading that gives this mean.",
            "2": "The other residuals add up to $-3$. Check the sign of the one that cancels them.",
            "3": "That is the smudged point's residual. Add the line's height there.",
        },
        hints=[
            r"You know $\bar x$. What does the line then tell you about $\bar y$?",
            r"The five readings add up to $5\bar y$.",
        ],
        explanation=r"""
            The line passes through the mean point, and $\bar x = 3$, so $\bar y = 7$. The readings
            add up to 35, and the four legible ones to 27. The other normal equation confirms it:
            the residuals $1, -2, 3, -3, 1$ have $\sum r_n x_n = 0$.
        """,
    ),
    Counterexample(
        "lucky_origin_line",
        solution="lucky_x, lucky_y = [1, 2, 3], [3, 2, 7]",
        given="""
            def is_negligible(values, y):
                return np.abs(values).max() <= 1e-9 * np.abs(y).max()

            def compute_residuals(x, y):
                return y - (x @ y) / (x @ x) * x
        """,
        conditions={
            "len(lucky_x) == len(lucky_y) >= 3": "Give at least three $x$, and a $y$ for each.",
            "min(lucky_x) > 0 and np.ptp(lucky_x) > 0": (
                "The $x$ must be positive, and not all equal."
            ),
            "not is_negligible(lsq.fit_line(lucky_x, lucky_y).residuals, lucky_y)": (
                "Your points all lie on one line."
            ),
            "is_negligible(compute_residuals(lucky_x, lucky_y).mean(), lucky_y)": (
                "The best line through the origin misses your mean point: its residuals do not "
                "add up to zero."
            ),
        },
        hints=[
            r"The line always has $\sum r_n x_n = 0$. To pass through the mean point it needs "
            r"$\sum r_n = 0$ too.",
            "Work backwards. For $x = 1, 2, 3$ find residuals, not all zero, that satisfy both "
            "equations. Add them to any line through the origin.",
        ],
        explanation="""
            The residuals $1, -2, 1$ satisfy both equations at $x = 1, 2, 3$. Added to $y = 2x$ they
            give $3, 2, 7$, with mean point $(2, 4)$. These data are lucky because their best line
            of all happens to have intercept zero, so forcing it through the origin costs nothing.
        """,
        also_right=["[1, 1, 2, 2], [0, 2, 1, 3]"],
        also_wrong=[
            "[1, 2], [1, 2]",
            "[-1, 0, 1], [1, -2, 1]",
            "[1, 2, 3], [2, 4, 6]",
            "[1, 2, 3], [1, 3, 2]",
        ],
    ),
    Formula(
        "parabola_miss",
        symbols="a b c xbar var",
        solution="miss = a * var",
        positive="var",
        mistakes={
            "abs(a) * var": (
                "The miss has a sign. On which side of the mean point does a parabola pass if it "
                "opens downwards?"
            ),
            "0": (
                r"The fitted values have mean $\bar y$. But the mean of $x_n^2$ is not $\bar x^2$, "
                r"so that is not the height at $\bar x$."
            ),
            "a * (var + xbar**2)": r"You have not subtracted the term $a\bar x^2$ of $p(\bar x)$.",
            "27.4 * a": "That is for the cars alone. Write `var` for the variance.",
            "a * var**2": "`var` stands for the variance, which is already a square.",
            "var": "Check the units: the miss is measured in those of $y$.",
        },
        hints=[
            r"One of the three normal equations says that $\bar y$ is the mean of the $p(x_n)$.",
            "Write the mean of $x_n^2$ in terms of the mean and the variance.",
        ],
        explanation=r"""
            From $\sum r_n = 0$ we get $\bar y = a(\sigma_x^2 + \bar x^2) + b\bar x + c$, which is
            $p(\bar x) + a\sigma_x^2$. A parabola that opens upwards passes below the mean point.
            For the cars, $0.1000 \times 27.4 = 2.74$, which is $42.98 - 40.24$.
        """,
        also_right=["a * (var + xbar**2) + b * xbar + c - (a * xbar**2 + b * xbar + c)"],
    ),
]
