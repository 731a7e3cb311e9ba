"""Exercises of lesson 10: projection."""

from lsq_helpers.exercises import Choice, Counterexample, Formula, Number

EXERCISES = [
    Number(
        "missing_residuals",
        solution="other_residuals = (-3, 1)",
        mistakes={
            "-4, 2": "That pattern belongs to equally spaced $x$. Test it against $(1, 2, 4)$.",
            "-1, -1": r"These add up to 0 with $r_1$, but is $\mathbf r \cdot \mathbf x$ zero too?",
            "-1, 0": r"That makes $\mathbf r \cdot \mathbf x = 0$. There is a second right angle.",
            "0, 0": "With $r_1 = 2$ the three residuals would not add up to zero.",
        },
        hints=[
            r"The residual vector is perpendicular to $\mathbf 1$ and to $\mathbf x$.",
            "Write out both dot products with $r_1 = 2$: two equations in two unknowns.",
        ],
        explanation=r"""
            The right angles give $2 + r_2 + r_3 = 0$ and $2 + 2r_2 + 4r_3 = 0$. Subtract twice the
            first from the second: $r_3 = 1$, and so $r_2 = -3$.

            In three dimensions only one direction is perpendicular to a plane, so one residual
            fixes the rest. With $N$ points, $N - 2$ directions are left. That is the $N - 2$ of
            lesson 6.
        """,
        also_right=["np.array([-3.0, 1.0])"],
    ),
    Number(
        "third_direction",
        solution="""
            squares = np.array([0, 1, 4, 9])
            x_centred = np.array([-1.5, -0.5, 0.5, 1.5])
            third_direction = squares - 14 / 4 - 15 / 5 * x_centred
        """,
        mistakes={
            "squares - 3.5": r"That is perpendicular to $\mathbf 1$, but not yet to $\mathbf x$.",
            "squares - 3 * x_centred": r"The shadow on $\mathbf 1$ is still in it.",
            "squares - 3.5 - 36 / 14 * np.arange(4)": r"""
                You subtracted the shadows on $\mathbf 1$ and on $\mathbf x$. Those two are not
                perpendicular, so what they share went twice.
            """,
            "squares - 3.5 - 15 / 14 * np.arange(4)": r"""
                Taking away a shadow on $\mathbf x$ itself spoils the right angle with $\mathbf 1$.
            """,
            "squares - third_direction": "That is the projection. We want what it leaves over.",
            "third_direction / 2": "The direction is right. Leave its length as it comes.",
        },
        hints=[
            r"Shadows add only on perpendicular directions. Use $\mathbf 1$ and the centred $x$.",
            r"$\tilde{\mathbf x} = (-1.5, -0.5, 0.5, 1.5)$, and its squared length is 5.",
        ],
        explanation=r"""
            The shadow on $\mathbf 1$ is $\frac{14}{4}\mathbf 1$, and the shadow on
            $\tilde{\mathbf x}$ is $\frac{15}{5}\tilde{\mathbf x}$. Removing both leaves
            $(1, -1, -1, 1)$, whose dot products with $\mathbf 1$ and $\mathbf x$ are zero. It is
            the residual of a line fitted to the squares: the part of a parabola that no line can
            imitate. Treating each column in turn like this is the *Gram–Schmidt process*.
        """,
        also_right=["[1, -1, -1, 1]"],
    ),
    Choice(
        "column_of_nonsense",
        options="a b c d",
        solution='with_a_die = "c"',
        mistakes={
            '"a"': "The fit chooses the new column's coefficient. What if it chose 0?",
            '"b"': "That needs the throws to be exactly perpendicular to the old residual.",
            '"d"': "The total depends on $y$ alone, and $y$ has not changed.",
        },
        hints=[
            "Which of the two sums in $1 - E/\\text{total}$ can a new column change?",
            "A point's distance from a plane is never more than its distance from a line in it.",
        ],
        explanation=r"""
            Giving the new column a coefficient of 0 reproduces the old fit, so the least $E$
            cannot rise. It falls unless the throws happen to be exactly perpendicular to the old
            residual. With 98 such columns you would, almost always, reach $R^2 = 1$. A rise in
            $R^2$ is therefore no evidence that a column belongs in the model.
        """,
    ),
    Counterexample(
        "negative_r_squared",
        solution="three_points = ([1, 2, 3], [10, 11, 12])",
        conditions={
            "three_points.shape == (2, 3)": "Give three $x$ values, then three $y$ values.",
            "three_points[0].any()": "With every $x$ zero there is no best slope. Move a point.",
            "np.ptp(three_points[1]) > 0": "With all $y$ equal the fraction divides by zero.",
            """
            x, y = three_points
            np.sum((y - x @ y / (x @ x) * x) ** 2) > (1 + 1e-9) * np.sum((y - y.mean()) ** 2)
            """: r"""
                Here the best line through the origin does at least as well as the level line
                $y = \bar y$. Find points on which it does worse.
            """,
        },
        hints=[
            r"You need the level line $y = \bar y$ to beat every line through the origin.",
            "Try points that are nearly level, and high above the origin.",
        ],
        explanation=r"""
            For these points the total is 2. The best line through the origin has $a = 34/7$ and
            $E = 243/7$, so the formula gives about $-16.4$. Only $\mathbf x$ is a column now, and
            nothing makes the residual perpendicular to $\mathbf 1$. The triangle has no right
            angle, and "explained plus left over" no longer makes the total.
        """,
        also_right=["[-1, 0, 1], [1, 2, 1]", "np.array([[1, 2, 3], [3, 2, 1]])"],
        also_wrong=[
            "[1, 2], [10, 11]",
            "[0, 0, 0], [1, 2, 3]",
            "[1, 2, 3], [5, 5, 5]",
            "[1, 2, 3], [2, 4, 7]",
            "[2, 2, 2], [1, 2, 4]",
        ],
    ),
    Formula(
        "squared_volume",
        symbols="h",
        also_wrong=["700 * h**5 * abs(h)"],
        solution="squared_volume = 5 * (10 * h**2) * (14 * h**4)",
        mistakes={
            "1700 * h**6": r"""
                You multiplied the squared lengths of the three edges. The box is slanted: the
                squares are not perpendicular to $\mathbf 1$.
            """,
            "sp.sqrt(700) * h**3": "That is the volume. The determinant is its square.",
            "140 * h**6": r"One edge is missing: $\mathbf 1$ does not have length 1.",
            "700 * h**4": "Check the power of $h$ in the third column's *squared* length.",
            "50 * h**2": "That is the base, squared. Now bring in the height.",
        },
        hints=[
            r"Here $\mathbf x$ is perpendicular to $\mathbf 1$, so the base is a rectangle.",
            "The height is what is left of the squares after removing their shadows, as in 10B.",
            r"By symmetry the squares cast no shadow on $\mathbf x$. Subtract their mean.",
        ],
        explanation=r"""
            The base has squared sides $\|\mathbf 1\|^2 = 5$ and $\|\mathbf x\|^2 = 10h^2$. The
            squares are $h^2(4, 1, 0, 1, 4)$, with mean $2h^2$ and no shadow on $\mathbf x$. That
            leaves $h^2(2, -1, -2, -1, 2)$, of squared length $14h^4$. The product is $700h^6$.

            The volume is zero exactly when some column has nothing left after losing its shadows,
            that is, when it is a combination of the others.
        """,
        also_right=["700 * h**6"],
    ),
]
