"""Exercises of lesson 5: the determinant."""

from lsq_helpers.exercises import Counterexample, Formula, Number

EXERCISES = [
    Number(
        "determinant_from_spread",
        solution="""
            original = 20**2 * 0.5**2
            shifted = original
            tripled = 3**2 * original
        """,
        answer="original, shifted, tripled",
        mistakes={
            "200, 200, 600": "You used the standard deviation. The theorem has the variance.",
            "200, 200, 1800": (
                "The changes are right, but $0.5$ is the standard deviation, and the theorem has "
                "the variance."
            ),
            "5, 5, 45": r"That is $N\sigma_x^2$. Look again at the power of $N$.",
            "10, 10, 30": r"That is $N\sigma_x$. The theorem has the squares of both.",
            "95, 95, 855": "You have $N(N - 1)$. The variance in this course divides by $N$.",
            "100, 100, 300": (
                "Tripling the $x$ triples their standard deviation. What does it do to the "
                "variance?"
            ),
        },
        hints=[
            r"$\det M = N^2\sigma_x^2$, and the mean does not appear in it.",
            r"Follow a deviation $x_n - \bar x$ through each change, and then square it.",
        ],
        explanation=r"""
            At first $\det M = 400 \times 0.25$. Adding 100 moves the mean too, so no deviation
            changes, although three of the four entries of $M$ do. Tripling the $x$ triples every
            deviation and multiplies the variance by 9.
        """,
    ),
    Counterexample(
        "largest_determinant",
        solution="positions = [0, 0, 0, 10, 10, 10]",
        conditions={
            "np.shape(positions) == (6,)": "Give exactly six values.",
            "np.all((0 <= positions) & (positions <= 10))": "Every value must lie from 0 to 10.",
            "np.ptp(positions) > 0": "With all $x$ equal the determinant is zero, its least value.",
            "len(set(positions)) < 6": "You can do better. The $x$ need not all be different.",
            "np.all(np.isclose(np.abs(positions - 5), 5))": (
                "You can do better. Take a value that is neither 0 nor 10, and move it away from "
                "the mean."
            ),
            "np.isclose(positions.mean(), 5)": (
                "The ends are the right places. Now count the pairs that have one point at each "
                "end: can there be more?"
            ),
        },
        hints=[
            "By the pairs formula you want many pairs that are far apart. Repeats are allowed.",
            r"Moving one point changes $\det M$ along a parabola that opens upwards. Where on an "
            "interval is such a parabola highest?",
            "With $k$ points at one end and $6 - k$ at the other, how many pairs are 10 apart?",
        ],
        explanation=r"""
            Hold five points still. As a function of the sixth, $t$, the determinant is a constant
            plus $\sum (t - x_i)^2$, a parabola that opens upwards, so it is largest at an end of
            the interval. Hence every point belongs at 0 or 10. With $k$ of them at 0,
            $\det M = 100\,k(6 - k)$, which is largest, 900, for $k = 3$. Even spacing gives 420.

            This design is the best at finding the slope of a line. It is also unable to notice
            that the law is not a line, which is why experimenters keep some points in the middle.
        """,
        also_right=["[10, 0, 10, 0, 0, 10]"],
        also_wrong=[
            "[0, 10]",
            "[0, 0, 0, 20, 20, 20]",
            "[10] * 6",
            "np.linspace(0, 10, 6)",
            "[0, 0, 5, 5, 10, 10]",
            "[0, 0, 10, 10, 10, 10]",
        ],
    ),
    Counterexample(
        "hidden_saddle",
        solution="""
            p, q, r = 1, 2, 1
            u, v = 1, -1
        """,
        answer="p, q, r, u, v",
        conditions={
            "p > 0": "Along the $u$ axis $F = pu^2$, and yours does not rise.",
            "r > 0": "Along the $v$ axis $F = rv^2$, and yours does not rise.",
            "q * u * v < 0": (
                "Two of the three terms cannot be negative, so the cross term must be. At your "
                "point it is not."
            ),
            "q**2 > p * r": (
                "With these coefficients $F$ is never negative: the cross term is too weak to "
                "outweigh the other two."
            ),
            "p * u**2 + 2 * q * u * v + r * v**2 < 0": (
                "Your $F$ is negative somewhere, but not at your point. Hold $v$ fixed: for which "
                "$u$ is $F$ least?"
            ),
        },
        hints=[
            "On the axes the cross term vanishes, so $q$ is free.",
            "Take $p = r = 1$ and look along a diagonal, where $u$ and $v$ have opposite signs.",
        ],
        explanation=r"""
            $F = u^2 + 4uv + v^2$ rises along both axes, yet $F(1, -1) = -2$. Completing the square
            shows when this happens: $F = p\,(u + qv/p)^2 + (pr - q^2)\,v^2/p$. With $p > 0$ there
            is a way down exactly when $pr - q^2$, the determinant of the coefficients, is
            negative. For $E$ the same role is played by $\det M$.
        """,
        also_right=["2, -5, 3, 0.1, 0.1"],
        also_wrong=[
            "-1, 2, 1, 1, 0",
            "1, 2, 0, 1, -1",
            "1, 2, 1, 1, 1",
            "1, 1, 1, 1, -1",
            "1, 2, 1, 10, -1",
        ],
    ),
    Number(
        "rival_line",
        solution="rival_error = 7 + 10 * 2**2 * 0.5**2 + 10 * (0.5 * 3 - 0.5) ** 2",
        mistakes={
            "20": "That is the extra error. The rival has the best line's error as well.",
            "17": (
                r"You charged for the tilt alone. The two lines also differ in height at $\bar x$."
            ),
            "19.5": r"You took the change in height at $x = 0$. The formula has it at $\bar x$.",
            "22": r"The cost of tilting has the variance, and you were given $\sigma_x$.",
            "57": r"Check the sign of $\delta_b$: the rival's intercept is the lower one.",
            "7": "That is the best line's error. Add the cost of leaving it.",
            "9": "Both parts of the cost carry a factor $N$.",
        },
        hints=[
            r"Subtract the best line's coefficients from the rival's to get $\delta_a$ and "
            r"$\delta_b$.",
            r"The extra error is $N\sigma_x^2\delta_a^2 + N(\delta_a \bar x + \delta_b)^2$.",
        ],
        explanation=r"""
            Here $\delta_a = 0.5$ and $\delta_b = -0.5$. Tilting costs $10 \times 4 \times 0.25$,
            which is 10. At $\bar x = 3$ the rival is higher by 1, which costs another 10. Adding
            the 7 that no line can avoid gives 27.
        """,
    ),
    Formula(
        "valley_length",
        symbols="C N xbar var",
        positive="C var",
        solution="""
            largest_delta_a = sp.sqrt(C / (N * var))
            largest_delta_b = sp.sqrt(C * (var + xbar**2) / (N * var))
        """,
        answer="largest_delta_a, largest_delta_b",
        mistakes={
            "largest_delta_a, sp.sqrt(C / N)": (
                r"The first is right. The second holds $\delta_a$ at zero, but tilting the line "
                "lets its intercept go further."
            ),
            "largest_delta_a, abs(xbar) * largest_delta_a": (
                "The first is right. The second is how far tilting alone moves the intercept. "
                "Part of $C$ can go on the height."
            ),
            "largest_delta_a, xbar * largest_delta_a": (
                "The first is right. The second spends all of $C$ on tilting, and sharing it with "
                "the height takes the intercept further."
            ),
            "largest_delta_a, xbar * largest_delta_a + sp.sqrt(C / N)": (
                "The first is right. The second spends the whole of $C$ twice, on tilting and on "
                "height."
            ),
            "sp.sqrt(C / (N * (var + xbar**2))), sp.sqrt(C / N)": (
                "You moved one coefficient and held the other still. The valley runs diagonally: "
                "let the other one help."
            ),
            "largest_delta_a.subs(var, var**2), largest_delta_b.subs(var, var**2)": (
                r"`var` is $\sigma_x^2$ already, and you have squared it again."
            ),
            "largest_delta_a**2, largest_delta_b**2": "These are the squares of the answers.",
        },
        hints=[
            r"For a given $\delta_a$, choose the $\delta_b$ that makes the cost least. Then ask "
            "when that least cost reaches $C$.",
            r"For $\delta_b$, reverse the roles. The cost is $N[(\sigma_x^2 + \bar x^2)\delta_a^2 "
            r"+ 2\bar x\delta_a\delta_b + \delta_b^2]$, a parabola in $\delta_a$.",
            r"That parabola is lowest at $\delta_a = -\bar x\delta_b/(\sigma_x^2 + \bar x^2)$.",
        ],
        explanation=r"""
            For a given $\delta_a$, taking $\delta_b = -\bar x\delta_a$ removes the second term, so
            the least cost is $N\sigma_x^2\delta_a^2$. For a given $\delta_b$, the least cost over
            $\delta_a$ is $N\sigma_x^2\delta_b^2/(\sigma_x^2 + \bar x^2)$. Set each equal to $C$.

            So all the lines with cost at most $C$ lie in a rectangle of the $(a, b)$ plane, and
            outside it $E$ is larger: this is the precise form of the paper's claim that $E$
            grows. The rectangle becomes infinite as $\sigma_x^2 \to 0$. The same two square roots
            return in lesson 6, as the uncertainties of the slope and the intercept.
        """,
        also_right=["sp.sqrt(C / N / var), sp.sqrt(C / N) * sp.sqrt(1 + xbar**2 / var)"],
    ),
]
