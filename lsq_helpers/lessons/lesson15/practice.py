"""Practice templates of lesson 15: curves."""

from lsq_helpers.exercises import Data, Number, Template

TEMPLATES = [
    Template(
        Data(
            "x, y, amplitude",
            """
            x, amplitude = draw_positions(1, 5, 3), draw_integer(2, 6)
            y = amplitude + np.sort(draw_integers(1, 6, 3))
            """,
        ),
        Number(
            "gauss_newton_step",
            decimals=3,
            solution="""
                column, residuals = amplitude * x, y - amplitude
                k = column @ residuals / (column @ column)
            """,
            mistakes={
                "column @ y / (column @ column)": """
                    You fitted the column to $y$. Fit it to the residuals of the guess.
                """,
                "k * amplitude": "The derivative by $k$ keeps the factor $<<amplitude>>$.",
                "column @ residuals / sum(column)": r"""
                    $J^{\mathsf T}J$ is the sum of the *squares* of the column.
                """,
            },
            hints=[
                "At $k = 0$ the curve is level. Find the residuals, and the derivative by $k$.",
                r"The step is $\sum J_nr_n / \sum J_n^2$, where $J_n$ is that derivative at $x_n$.",
            ],
            explanation=r"""
                At $k = 0$ the curve is $y = <<amplitude>>$, so the residuals are $<<residuals>>$.
                The derivative by $k$ is $<<amplitude>>x$, which gives the column $<<column>>$. The
                step is $\frac{<<format_products(column, residuals)>>}{<<format_sum(column**2)>>}
                \approx <<k>>$.
            """,
            also_right=["np.linalg.lstsq(np.outer(x, [amplitude]), y - amplitude)[0][0]"],
        ),
        statement="""
            Fit $y = <<amplitude>>e^{kx}$ to these points. Start from $k = 0$, and find $k$ after
            one Gauss–Newton step.

            <<format_points(x, y)>>
        """,
        labels=["$k$"],
    ),
    Template(
        Data(
            "k, error",
            """
            k = draw_integer(10, 40) / 100
            error = draw_choice(0.005, 0.008, 0.01, 0.012, 0.015)
            """,
        ),
        Number(
            "error_of_a_half_life",
            decimals=2,
            solution="""
                half_life = np.log(2) / k
                half_life_error = half_life * error / k
            """,
            answer="half_life, half_life_error",
            mistakes={
                "1 / k, error / k**2": r"That is the mean life. The half-life is $\ln 2/k$.",
                "half_life, np.log(2) / error": """
                    An error does not go through the formula as a value does. Multiply it by the
                    derivative.
                """,
                "half_life, half_life * error": "The derivative of $1/k$ has $k^2$ below the line.",
            },
            hints=[
                r"The curve halves when $kt = \ln 2$.",
                r"Multiply the error of $k$ by the size of the derivative, $\ln 2/k^2$.",
            ],
            explanation=r"""
                The half-life is $\frac{0.693147}{<<k>>} \approx <<half_life>>$ days. Its derivative
                by $k$ is $-\ln 2/k^2$, so its standard error is $\frac{0.693147}{<<k>>^2} \cdot
                <<error>> \approx <<half_life_error>>$ days. The relative error is that of $k$.
            """,
            also_right=[
                "np.log(2) / k, (np.log(2) / (k - 1e-6) - np.log(2) / (k + 1e-6)) / 2e-6 * error"
            ],
        ),
        statement=r"""
            A fit of $Ae^{-kt}$ gives $k = <<k>> \pm <<error>>$ per day. Find the half-life in days,
            and its standard error.
        """,
        labels=["half-life", "standard error"],
    ),
    Template(
        Data(
            "p, q, p_error, q_error, covariance",
            """
            p, q = draw_integer(3, 9), draw_integer(10, 20)
            p_error, q_error = draw_choice(0.2, 0.3, 0.4), draw_choice(0.5, 1)
            covariance = round(draw_choice(-0.8, -0.6, 0.6, 0.8) * p_error * q_error, 3)
            """,
        ),
        Number(
            "error_of_a_product",
            decimals=2,
            solution="""
                squares, cross = (q * p_error) ** 2 + (p * q_error) ** 2, 2 * p * q * covariance
                error = np.sqrt(squares + cross)
            """,
            mistakes={
                "np.sqrt(squares)": "That treats the two as independent. Include the covariance.",
                "np.sqrt(squares + cross / 2)": "The cross term has a factor 2.",
                "np.sqrt(squares - cross)": "Both derivatives are positive. Check the cross term.",
                "error**2": "That is the variance. Take its square root.",
            },
            hints=[
                r"The derivative of $A\tau$ by $A$ is $\tau$, and by $\tau$ it is $A$.",
                "The propagation rule has two squared terms and one cross term.",
            ],
            explanation=r"""
                The derivatives are $<<q>>$ and $<<p>>$. So the variance is $(<<q>> \cdot
                <<p_error>>)^2 + 2 \cdot <<q>> \cdot <<p>> \cdot <<covariance>> + (<<p>> \cdot
                <<q_error>>)^2 = <<squares + cross>>$, and the standard error is
                $\sqrt{<<squares + cross>>} \approx <<error>>$.
            """,
            also_right=[
                """
                    matrix = np.array([[p_error**2, covariance], [covariance, q_error**2]])
                    np.linalg.norm(np.array([q, p]) @ np.linalg.cholesky(matrix))
                """
            ],
        ),
        statement=r"""
            A fit of $Ae^{-t/\tau}$ gives $A = <<p>> \pm <<p_error>>$ and $\tau = <<q>> \pm
            <<q_error>>$, with covariance $<<covariance>>$. Find the standard error of the area
            $A\tau$.
        """,
        labels=["standard error"],
    ),
]
