"""Exercises of lesson 15: curves."""

from lsq_helpers.exercises import Choice, Formula, Function, Number, draw_trials

EXERCISES = [
    Choice(
        "nonlinear_models",
        options="A B C D E",
        several=True,
        solution='nonlinear = ["B", "D", "E"]',
        mistakes={
            '["A", "B", "D", "E"]': (
                "A is curved in $x$, but $x^2$ and $1/x$ are known functions, and each "
                "coefficient only multiplies one of them."
            ),
            '["B", "C", "D", "E"]': (
                r"In C, nothing unknown is inside $\sin 3x$ or $e^{-x}$. You could write down both "
                "columns before fitting."
            ),
            '["D", "E"]': (
                "Logarithms would straighten B, but that is another model, with other residuals. "
                "As written, where is $b$?"
            ),
            '["B", "D"]': "Try to write E as $a$ times a known function plus $b$ times another.",
            '["B", "E"]': r"Could you compute the column $\sin bx_n$ before you knew $b$?",
        },
        hints=[
            "Ignore how the model depends on $x$. Look at where $a$ and $b$ stand.",
            "A model is linear if its derivatives by $a$ and $b$ contain neither of them.",
        ],
        explanation="""
            In A and C each coefficient multiplies a known function, so `fit_basis` solves them in
            one go. In B, D and E the coefficient $b$ is inside the function. All three are still
            linear in $a$: once $b$ is chosen, the best $a$ has a formula.
        """,
    ),
    Formula(
        "enzyme_columns",
        symbols="V K x",
        positive="K x",
        solution="by_V, by_K = x / (K + x), -V * x / (K + x) ** 2",
        answer="by_V, by_K",
        mistakes={
            "by_V, -by_K": "A larger $K$ makes the rate smaller. Check the sign of the second.",
            "by_V, -V * x / (K + x)": "The derivative of $1/u$ is $-1/u^2$.",
            "by_V, by_K / V": "$V$ is a constant factor in the second derivative, so it stays.",
            "by_V, V * K / (K + x) ** 2": (
                "The second is the derivative by $x$. The data stay fixed, and the coefficients "
                "vary."
            ),
            "V * by_V, by_K": "The first is the model itself. Differentiate it by $V$.",
        },
        hints=[
            "The model is $V$ times something that does not contain $V$.",
            "For the second, write the model as $Vx\\,(K + x)^{-1}$.",
        ],
        explanation="""
            The columns are $x/(K + x)$ and $-Vx/(K + x)^2$. If every $x$ is much smaller than $K$,
            both are nearly proportional to $x$, and the data cannot separate $V$ from $K$. The
            Jacobian says, before any experiment, that you must measure beyond the bend.
        """,
        also_right=["1 - K / (K + x), -V * x * (K + x) ** -2"],
    ),
    Number(
        "one_step_by_hand",
        solution="new_k = (1 * 1 + 2 * 4) / (1**2 + 2**2)",
        mistakes={
            "12 / 5": "You fitted the column to $y$. Fit it to the residuals of the guess.",
            "9": r"That is $J^{\mathsf T}\mathbf r$. Divide it by $J^{\mathsf T}J$.",
            "5 / 2": "The column is the derivative of $e^{kx}$ by $k$, which has a factor $x$.",
            "3": r"$J^{\mathsf T}J$ is the sum of the *squares* of the column.",
        },
        hints=[
            "At $k = 0$ the curve is $y = 1$. What are the two residuals?",
            r"The one column is $xe^{kx}$, at $k = 0$. The step is $\sum J_nr_n / \sum J_n^2$.",
        ],
        explanation="""
            The residuals are 1 and 4, and the column is 1 and 2, so the step is $9/5 = 1.8$. The
            new curve is far worse: at $x = 2$ it is $e^{3.6} = 36.6$, where the tangent promised
            4.6. The best $k$ is near 0.8, so the direction was right and the length was not.
        """,
    ),
    Function(
        "power_step",
        solution="""
            def power_step(x, y, a, p):
                J = np.column_stack([x**p, a * x**p * np.log(x)])
                change = np.linalg.solve(J.T @ J, J.T @ (y - a * x**p))
                return a + change[0], p + change[1]
        """,
        trials=[
            "[1, 2, 3], [2, 7, 20], 2, 2",
            "[1, 4, 9, 16], [3, 5, 10, 11], 3, 0.5",
            *draw_trials(
                lambda sampler: [
                    sampler.draw_list(5, 0.5, 6),
                    sampler.draw_list(5),
                    sampler.draw_number(0.5, 4) * (-1) ** sampler.draw_integer(0, 1),
                    sampler.draw_number(-2, 2),
                ]
            ),
        ],
        mistakes={
            "lambda x, y, a, p: np.subtract(power_step(x, y, a, p), (a, p))": (
                "That is the step. Add it to the guess."
            ),
            "lambda x, y, a, p: np.subtract((2 * a, 2 * p), power_step(x, y, a, p))": (
                "You step the wrong way. A residual is the data minus the curve."
            ),
            "lambda x, y, a, p: power_step(x, y + a * x**p, a, p)": (
                "You fitted the columns to $y$. Fit them to the residuals of the guess."
            ),
            "lambda x, y, a, p: (np.subtract(power_step(x, y, a, p), (0, p)) * (1, a)) + (0, p)": (
                "The derivative by $p$ has lost its factor $a$."
            ),
            """
            def step_with_derivative_by_x(x, y, a, p):
                J = np.column_stack([x**p, a * p * x ** (p - 1)])
                return (a, p) + np.linalg.lstsq(J, y - a * x**p)[0]
            """: r"$apx^{p-1}$ is the derivative by $x$. For $p$, write $x^p = e^{p\ln x}$.",
        },
        hints=[
            r"The columns are the derivatives of $ax^p$ by $a$ and by $p$.",
            r"Since $x^p = e^{p\ln x}$, its derivative by $p$ is $x^p\ln x$.",
            "Follow the lesson's `step`, with these columns and this model's residuals.",
        ],
        explanation=r"""
            The columns are $x^p$ and $ax^p\ln x$. Only they and the residuals depend on the model,
            which is why one routine can fit any curve. No logarithm of $y$ is taken, so $y$ may be
            zero or negative.
        """,
    ),
    Number(
        "area_error",
        solution="area_error = np.sqrt(2**2 * 6**2 + 2 * 2 * (-800) * 0.09 + 800**2 * 0.02**2)",
        decimals=1,
        mistakes={
            "20": "That treats $A$ and $k$ as independent. Include the covariance.",
            "np.sqrt(688)": "Check the cross term's sign. Does the area rise or fall with $k$?",
            "16": (
                "That is the error from $k$ alone, or the cross term without its factor 2. The "
                "rule has three terms."
            ),
            "112": "That is the variance. A standard error is its square root.",
            "28": "You added the two errors. Add variances, and include the covariance.",
            "12": "That is the error from $A$ alone. The rule has three terms.",
        },
        hints=[
            "The derivatives of $A/k$ are $1/k$ and $-A/k^2$. Evaluate them.",
            "Square the standard errors to get variances. Use the covariance as it is.",
        ],
        explanation=r"""
            The derivatives are 2 and $-800$, so the variance is $144 - 288 + 256 = 112$ and the
            standard error 10.6. Without the covariance it would be 20. A curve that starts too
            high also falls too fast, and in the area the two errors partly cancel.
        """,
        also_right=["10.6"],
    ),
    Choice(
        "choose_the_scale",
        options=["log direct"] * 3,
        solution='bacteria, meter, tea = "log", "direct", "direct"',
        answer="bacteria, meter, tea",
        mistakes={
            '"direct", ..., ...': (
                r"For the bacteria, $\sigma$ is proportional to $y$. What is $\sigma/y$, the noise "
                r"in $\ln y$?"
            ),
            '..., "log", ...': (
                "A negative reading has no logarithm, and dropping such readings keeps only those "
                "that the noise pushed up."
            ),
            '..., ..., "log"': r"Is $\ln(Ae^{-kt} + c)$ a straight line in $t$?",
        },
        hints=[
            "First ask whether logarithms make the model straight at all.",
            r"Then ask which is the same for every point: $\sigma$, or $\sigma/y$.",
        ],
        explanation=r"""
            A 10% error in $y$ is an error of about 0.1 in $\ln y$ at every point, so the line suits
            the bacteria. The meter's noise is even in $y$ itself. The tea has even noise too, and
            an unknown constant that no logarithm removes.
        """,
    ),
    Number(
        "impostor_frequency",
        solution="impostor = 4 * np.pi - 1",
        decimals=2,
        mistakes={
            "4 * np.pi + 1": "That fits perfectly, but a smaller one does too. Cosine is even.",
            "2 * np.pi + 1": "That agrees at whole seconds. Try it at $t = 0.5$.",
            "2 * np.pi - 1": "That agrees at whole seconds, but has the wrong sign in between.",
            "4 * np.pi": "That makes a full turn between readings, so every reading would be 1.",
        },
        hints=[
            r"Between readings the angle advances by $\omega/2$. When do two angles have the same "
            "cosine?",
            r"$\cos\alpha = \cos\beta$ when $\alpha = \pm\beta$ plus a multiple of $2\pi$.",
        ],
        explanation=r"""
            We need $\omega/2 = \pm\tfrac12 + 2\pi m$, so $\omega = 4\pi m \pm 1$, and the first
            above 1 is $4\pi - 1 = 11.57$. This is **aliasing**: $E$ has infinitely many equally
            deep minima, and no method can choose among them from these data. Unevenly spaced
            readings can break the tie.
        """,
    ),
]
