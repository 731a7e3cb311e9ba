"""Practice templates of lesson 5: the determinant."""

from lsq_helpers.exercises import Choice, Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = np.sort(draw_integers(0, 7, draw_choice(3, 4, 5)))
            require_draw(np.ptp(x) > 1)
            """,
        ),
        Number(
            "determinant_from_positions",
            solution="""
                N, total, square_total = len(x), sum(x), sum(x**2)
                determinant = N * square_total - total**2
            """,
            mistakes={
                "square_total - total**2": r"""
                    The bottom right entry of $M$ is $\sum 1 = <<N>>$, not 1.
                """,
                "N * square_total - total": """
                    Both entries off the diagonal are $<<total>>$. Subtract their product.
                """,
                "N * square_total + total**2": """
                    A determinant subtracts the product of the other diagonal.
                """,
                "determinant / N": r"""
                    That is $N\sigma_x^2$. The determinant has one more factor $N$.
                """,
            },
            hints=[
                r"The entries of $M$ are $\sum x_n^2$, $\sum x_n$ twice, and $N$.",
                r"By (3.17), $\det M = N\sum x_n^2 - (\sum x_n)^2$.",
            ],
            explanation=r"""
                Here $\sum x_n = <<format_sum(x)>> = <<total>>$ and $\sum x_n^2 =
                <<format_sum(x**2)>> = <<square_total>>$. So $\det M = <<N>> \cdot
                <<square_total>> - <<total>>^2 = <<determinant>>$. It is positive because the $x_n$
                are not all equal; they need not all differ.
            """,
            also_right=["np.sum(np.subtract.outer(x, x) ** 2) / 2"],
        ),
        statement=r"<<scenario>> The measurements are made at $x = <<x>>$. Find $\det M$.",
        labels=[r"$\det M$"],
    ),
    Template(
        Data(
            "N, mean, deviation, is_determinant_known, question",
            r"""
            N, mean = draw_choice(4, 5, 6, 8, 10, 20), draw_integer(3, 15)
            deviation = draw_choice(0.5, 1.5, 2, 3, 4, 5)
            is_determinant_known = draw_choice(True, False)
            if is_determinant_known:
                question = rf"They give $\det M = {(N * deviation) ** 2:g}$. Find $\sigma_x$."
            else:
                question = rf"Their standard deviation is ${deviation:g}$. Find $\det M$."
            """,
        ),
        Number(
            "determinant_and_spread",
            solution="""
                determinant = N**2 * deviation**2
                unknown = deviation if is_determinant_known else determinant
            """,
            mistakes={
                "deviation**2 if is_determinant_known else N**2 * deviation": """
                    The theorem has the variance, which is the square of the standard deviation.
                """,
                "deviation * N**0.5 if is_determinant_known else determinant / N": """
                    Look again at the power of $N$.
                """,
                "None if is_determinant_known else determinant + (N * mean) ** 2": r"""
                    That is $N\sum x_n^2$. The mean cancels from the determinant.
                """,
            },
            hints=[
                r"By (3.19), $\det M = N^2\sigma_x^2$.",
                "The mean plays no part.",
            ],
            explanation=r"""
                By (3.19), $\det M = N^2\sigma_x^2$, whatever the mean. With $N = <<N>>$ and
                $\sigma_x = <<deviation>>$ that reads $<<N>>^2 \cdot <<deviation>>^2 =
                <<determinant>>$. In the other direction, $\sigma_x =
                \frac{\sqrt{<<determinant>>}}{<<N>>} = <<deviation>>$.
            """,
            also_right=[
                """
                    square_total = N * (deviation**2 + mean**2)
                    deviation if is_determinant_known else N * square_total - (N * mean) ** 2
                """
            ],
        ),
        statement="The <<N>> values of $x$ in an experiment have mean $<<mean>>$. <<question>>",
        labels=[r"<<r'$\sigma_x$' if is_determinant_known else r'$\det M$'>>"],
    ),
    Template(
        Data(
            "designs, order",
            """
            first, second = draw_positions(1, 9, 2)
            designs = [[second] * 4, [first] * 3 + [second]]
            designs += [[-second, -first, first, second], [0, 0, 0, first]]
            order = random.permutation(4)
            designs = [", ".join(f"{x:g}" for x in designs[index]) for index in order]
            """,
        ),
        Choice(
            "singular_design",
            options="A B C D",
            solution="""
                singular, repeated, symmetric, zeros = np.array(list("ABCD"))[np.argsort(order)]
            """,
            answer="singular",
            mistakes={
                "repeated": """
                    Repeated values do no harm, so long as one $x$ differs from the rest.
                """,
                "symmetric": r"""
                    Here $\sum x_n = 0$, which makes $M$ diagonal. Its determinant is still
                    positive.
                """,
                "zeros": """
                    A measurement at $x = 0$ counts as much as any other: it fixes the intercept.
                """,
            },
            hints=[
                r"The best line is unique exactly when $\det M \ne 0$.",
                r"$\det M = N^2\sigma_x^2$. Which list has no spread?",
            ],
            explanation=r"""
                Since $\det M = N^2\sigma_x^2$, it is zero only when all the $x_n$ are equal, as in
                <<singular>>. Then every line through $(\bar x, \bar y)$ has the same, least error.
                Each of the other lists has at least two different values.
            """,
            also_right=['"ABCD"[[len(set(design.split(", "))) for design in designs].index(1)]'],
        ),
        statement="""
            Four experiments each make four measurements, at the $x$ listed. Which has more than one
            least-squares line?

            <<format_options([f'${design}$' for design in designs])>>
        """,
        labels=["experiment"],
    ),
    Template(
        Data(
            "first, second, first_count, second_count, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            first, second = draw_positions(1, 9, 2)
            first_count, second_count = draw_integers(2, 6, 2)
            """,
        ),
        Number(
            "determinant_of_two_clusters",
            solution="""
                gap, pair_count = second - first, first_count * second_count
                determinant = pair_count * gap**2
            """,
            mistakes={
                "2 * determinant": "You counted each pair twice. The sum is over $i < j$.",
                "pair_count * gap": "Each pair contributes the square of its gap, $<<gap>>$.",
                "gap**2": "That is one pair's share. Repeated values are separate points.",
                "(first_count + second_count) * gap**2": """
                    Each point of one group pairs with each of the other: multiply the counts.
                """,
            },
            hints=[
                r"$\det M = \sum_{i<j} (x_i - x_j)^2$.",
                "Only pairs with one point in each group contribute. How many are there?",
            ],
            explanation=r"""
                A pair within one group contributes nothing. There are $<<first_count>> \cdot
                <<second_count>> = <<pair_count>>$ pairs with one point in each group, and each is
                $<<gap>>$ apart. So $\det M = <<pair_count>> \cdot <<gap>>^2 = <<determinant>>$.
            """,
            also_right=[
                """
                    x = np.repeat([first, second], [int(first_count), int(second_count)])
                    len(x) ** 2 * x.var()
                """
            ],
        ),
        statement=r"""
            <<scenario>>

            There are <<first_count>> measurements at $x = <<first>>$ and <<second_count>>
            at $x = <<second>>$. Use the sum over pairs to find $\det M$.
        """,
        labels=[r"$\det M$"],
    ),
    Template(
        Data(
            "N, mean, deviation, least_error, best, rival",
            """
            N, mean, deviation = draw_choice(4, 5, 10), draw_integer(1, 4), draw_integer(2, 3)
            least_error = draw_integer(3, 20)
            best = np.array([draw_integer(2, 5), draw_nonzero(6)])
            rival = best + [draw_choice(-1, -0.5, 0.5, 1), draw_nonzero(3)]
            """,
        ),
        Number(
            "cost_of_another_line",
            solution="""
                delta_a, delta_b = rival - best
                tilt_cost = N * deviation**2 * delta_a**2
                height_cost = N * (delta_a * mean + delta_b) ** 2
                error = least_error + tilt_cost + height_cost
            """,
            mistakes={
                "tilt_cost + height_cost": """
                    That is the extra error. Add the $<<least_error>>$ that no line avoids.
                """,
                "least_error + tilt_cost": r"""
                    You charged for the tilt alone. The lines also differ in height at $\bar x$.
                """,
                "least_error + tilt_cost + N * delta_b**2": r"""
                    You took the change in height at $x = 0$. The formula has it at $\bar x =
                    <<mean>>$.
                """,
            },
            hints=[
                r"The extra error is $N\sigma_x^2\delta_a^2 + N(\delta_a\bar x + \delta_b)^2$.",
                r"Here $\delta_a = <<delta_a>>$ and $\delta_b = <<delta_b>>$.",
            ],
            explanation=r"""
                The coefficients change by $\delta_a = <<delta_a>>$ and $\delta_b = <<delta_b>>$.

                - Tilting costs $<<N>> \cdot <<deviation>>^2 \cdot <<delta_a>>^2 = <<tilt_cost>>$.
                - The change in height at $\bar x$ costs $<<N>> \cdot (<<delta_a>> \cdot <<mean>> +
                <<delta_b>>)^2 = <<height_cost>>$.

                So $E = <<least_error>> + <<tilt_cost>> + <<height_cost>> = <<error>>$.
            """,
            also_right=[
                """
                    changes = np.polyval(rival - best, [mean - deviation, mean + deviation])
                    least_error + N * np.mean(changes**2)
                """
            ],
        ),
        statement="""
            The best line through <<N>> points is $y = <<format_combination(best)>>$, with $E =
            <<least_error>>$. The $x_n$ have mean $<<mean>>$ and standard deviation $<<deviation>>$.
            Find $E$ for the line $y = <<format_combination(rival)>>$.
        """,
        labels=["$E$"],
    ),
    Template(
        Data(
            "first, first_count, second_count, determinant, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            first, (first_count, second_count) = draw_integer(1, 6), draw_integers(2, 6, 2)
            determinant = first_count * second_count * draw_integer(2, 7) ** 2
            """,
        ),
        Number(
            "position_from_determinant",
            decimals=1,
            solution="""
                pair_count = first_count * second_count
                gap = np.sqrt(determinant / pair_count)
                second = first + gap
            """,
            mistakes={
                "gap": "That is the gap between the groups. It is measured from $x = <<first>>$.",
                "first + gap**2": "Each pair contributes the square of its gap. Take the root.",
                "first + np.sqrt(determinant / (first_count + second_count))": """
                    Each point of one group pairs with each of the other: multiply the counts.
                """,
                "first + gap / np.sqrt(2)": "You counted each pair twice. The sum is over $i < j$.",
            },
            hints=[
                r"$\det M = \sum_{i<j} (x_i - x_j)^2$.",
                "Only pairs with one point in each group contribute, and they contribute equally.",
            ],
            explanation=r"""
                There are $<<first_count>> \cdot <<second_count>> = <<pair_count>>$ pairs with one
                point in each group, and each contributes the square of the gap. So the gap is
                $\sqrt{\frac{<<determinant>>}{<<pair_count>>}} = <<gap>>$, and the second group is
                at $<<first>> + <<gap>> = <<second>>$.
            """,
            also_right=[
                """
                    counts = [int(first_count), int(second_count)]
                    designs = (np.repeat([first, first + step], counts) for step in range(9))
                    next(x[-1] for x in designs if len(x) * (x @ x) - sum(x) ** 2 == determinant)
                """
            ],
        ),
        statement=r"""
            <<scenario>> There are <<first_count>> measurements at $x = <<first>>$, and
            <<second_count>> more at one larger value of $x$. The normal equations have $\det M =
            <<determinant>>$. What is that value?
        """,
        labels=["$x$"],
    ),
]
