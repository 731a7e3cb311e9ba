"""Practice templates of lesson 8: models with any basis functions."""

from lsq_helpers.exercises import Choice, Data, Number, Template

TEMPLATES = [
    Template(
        Data(
            "models, order",
            r"""
            k = draw_choice(2, 3, 4, 5)
            models = [
                draw_choice(f"ax^{k} + b/x", rf"a\,\sin({k}x) + b", f"ae^{{-{k}x}} + bx"),
                draw_choice(f"ae^{{bx}} + {k}", f"ax^b + {k}x", f"{k}x + a^x + b"),
                draw_choice(rf"a\,\sin(bx) + {k}", rf"a\,\cos({k}x + b)"),
                draw_choice(f"a/(x + b) + {k}", f"{k}x/(ax + b)"),
            ]
            order = random.permutation(4)
            """,
        ),
        Choice(
            "linear_model",
            options="A B C D",
            solution="""
                linear, exponent, wave, quotient = np.array(list("ABCD"))[np.argsort(order)]
            """,
            answer="linear",
            mistakes={
                "exponent": """
                    In $<<models[1]>>$ an unknown is part of a power, so it is not a mere
                    multiplier.
                """,
                "wave": "In $<<models[2]>>$ the unknown $b$ is inside the wave.",
                "quotient": "In $<<models[3]>>$ an unknown is in the denominator.",
            },
            hints=[
                "The functions may be as curved in $x$ as you like.",
                "Could you tabulate $f$ and $g$ before knowing $a$ and $b$?",
            ],
            explanation="""
                In $y = <<models[0]>>$ each unknown multiplies a function that is completely known,
                so the normal equations are linear. In each of the others an unknown sits inside a
                power, a wave or a denominator.
            """,
            also_right=['"ABCD"[list(order).index(0)]'],
        ),
        statement="""
            The unknowns are $a$ and $b$. Which model has the form $af(x) + bg(x)$ as it stands, so
            that (3.22) applies?

            <<format_options([f'$y = {models[index]}$' for index in order])>>
        """,
        labels=["model"],
    ),
    Template(
        Data(
            "x, names, f, g",
            """
            x = draw_positions(-3, 3, 3)
            basis = [("x^2", x**2), ("x", x), ("|x|", abs(x)), ("(x + 1)", x + 1)]
            (f_name, f), (g_name, g) = [basis[index] for index in random.permutation(4)[:2]]
            names = [f_name, g_name]
            require_draw((f @ f) * (g @ g) > (f @ g) ** 2)
            """,
        ),
        Number(
            "matrix_of_two_functions",
            solution="P, Q, R = f @ f, f @ g, g @ g",
            mistakes={
                "P, Q, 3": "The last entry was $N$ for a line only because $g$ was 1.",
                "P, sum(f) * sum(g), R": """
                    $Q$ is a sum of products. You have the product of two sums.
                """,
                "R, Q, P": "$P$ belongs to the function that $a$ multiplies.",
            },
            hints=[
                "Tabulate $f = <<names[0]>>$ and $g = <<names[1]>>$ at the three points.",
                r"$P = \sum f^2$, $Q = \sum fg$ and $R = \sum g^2$.",
            ],
            explanation="""
                <<format_table(('x_n', x), ('f(x_n)', f), ('g(x_n)', g))>>

                - $P = <<format_sum(f, '^2')>> = <<P>>$
                - $Q = <<format_products(f, g)>> = <<Q>>$
                - $R = <<format_sum(g, '^2')>> = <<R>>$
            """,
            also_right=["(np.array([f, g]) @ np.transpose([f, g]))[np.triu_indices(2)]"],
        ),
        statement="""
            The model $y = a<<names[0]>> + b<<names[1]>>$ is fitted at $x = <<x>>$. The matrix of
            (3.22) has $P$ and $Q$ in its first row, and $Q$ and $R$ in its second. Find them.
        """,
        labels=["$P$", "$Q$", "$R$"],
    ),
    Template(
        Data(
            "x, y, f, name, law",
            r"""
            x, f, name, law = draw_choice(
                ([1, 2, 3], [1, 4, 9], "x^2", "The distance $y$ that a ball rolls in time $x$"),
                ([1, 4, 9], [1, 2, 3], r"\sqrt{x}", "The period $y$ of a pendulum of length $x$"),
                ([1, 2, 4], [4, 2, 1], r"\cdot 4/x", "The pressure $y$ of a gas in a volume $x$"),
                ([0, 1, 2], [1, 2, 4], r"\cdot 2^x", "The size $y$ of a culture after $x$ days"),
            )
            x, f = np.array([x, f], dtype=float)
            y = draw_integer(3, 7) * f + draw_integers(-2, 2, 3)
            """,
        ),
        Number(
            "fit_one_function",
            decimals=2,
            solution="a = (f @ y) / (f @ f)",
            mistakes={
                "(x @ y) / (x @ x)": "That fits $y = ax$. Tabulate the model's function first.",
                "sum(y) / sum(f)": """
                    That makes the residuals add up to zero. The chain rule weights each by
                    $f(x_n)$.
                """,
                "np.mean(y / f)": "That is the mean of the ratios, which minimises other errors.",
            },
            hints=[
                "The values of the function are $<<f>>$.",
                r"The one normal equation is $a\sum f^2 = \sum fy$.",
            ],
            explanation=r"""
                The function that $a$ multiplies has the values $<<f>>$. The normal equation $a\sum
                f^2 = \sum fy$ gives

                $$a = \frac{<<format_products(f, y)>>}{<<format_sum(f, '^2')>>} =
                \frac{<<f @ y>>}{<<f @ f>>} \approx <<a>>.$$
            """,
            also_right=["np.linalg.lstsq(f[:, None], y)[0]"],
        ),
        statement="""
            <<law>> follows $y = a <<name>>$. Fit $a$ by least squares.

            <<format_points(x, y)>>
        """,
        labels=["$a$"],
    ),
    Template(
        Data(
            "P, Q, R, U, V",
            """
            P, R, Q = draw_integer(3, 10), draw_integer(3, 10), draw_nonzero(5)
            require_draw(P * R > Q**2)
            U, V = np.array([[P, Q], [Q, R]]) @ [draw_nonzero(5), draw_nonzero(5)]
            """,
        ),
        Number(
            "solve_for_two_functions",
            solution="""
                determinant = P * R - Q**2
                a, b = (R * U - Q * V) / determinant, (P * V - Q * U) / determinant
            """,
            mistakes={
                "U / P, V / R": r"""
                    You fitted each function alone. The sum $\sum fg = <<Q>>$ couples them.
                """,
                "a * determinant, b * determinant": """
                    Those are the numerators. Divide by the determinant.
                """,
                "np.linalg.solve([[P, -Q], [-Q, R]], [U, V])": r"""
                    Check the sign of $\sum fg$ in the inverse matrix.
                """,
            },
            hints=[
                "By (3.22), the first equation is $<<format_combination([P, Q], 'ab')>> = <<U>>$.",
                "The second is $<<format_combination([Q, R], 'ab')>> = <<V>>$.",
            ],
            explanation=r"""
                By (3.22), $<<format_combination([P, Q], 'ab')>> = <<U>>$ and
                $<<format_combination([Q, R], 'ab')>> = <<V>>$. The determinant is $<<P>> \cdot
                <<R>> - <<Q>>^2 = <<determinant>>$. So $a = \frac{<<R>> \cdot <<U>> - <<Q>> \cdot
                <<V>>}{<<determinant>>} = <<a>>$ and $b = \frac{<<P>> \cdot <<V>> - <<Q>> \cdot
                <<U>>}{<<determinant>>} = <<b>>$.
            """,
            also_right=["np.linalg.solve([[P, Q], [Q, R]], [U, V])"],
        ),
        statement=r"""
            For the model $y = af(x) + bg(x)$, the data give $\sum f^2 = <<P>>$, $\sum fg = <<Q>>$,
            $\sum g^2 = <<R>>$, $\sum fy = <<U>>$ and $\sum gy = <<V>>$. Find the best $a$ and $b$.
        """,
        labels=["$a$", "$b$"],
    ),
]
