"""Practice templates of lesson 2: mean and variance."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_LIST_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            x = draw_integers(1, 9, draw_choice(4, 5)) + draw_choice(0, 10, 20)
            require_draw(x.mean() % 1 == 0, x.var() > 1)
            """,
        ),
        Number(
            "mean_and_variance",
            solution="""
                N = len(x)
                mean = sum(x) / N
                variance = sum((x - mean) ** 2) / N
            """,
            answer="mean, variance",
            mistakes={
                "mean, x.var(ddof=1)": """
                    You divided by $N - 1 = <<N - 1>>$. The variance (2.3) divides by $N$.
                """,
                "mean, N * variance": """
                    $<<N * variance>>$ is the sum of the squared deviations. Take their mean.
                """,
                "mean, x.std()": """
                    That is the standard deviation. The variance comes before the root.
                """,
                "mean, np.mean(abs(x - mean))": """
                    That is the mean absolute deviation. Square each deviation.
                """,
            },
            hints=[
                "Find the mean, and subtract it from each value.",
                "The deviations are $<<x - mean>>$. Average their squares.",
            ],
            explanation=r"""
                The mean is $\frac{<<format_sum(x)>>}{<<N>>} = <<mean>>$, so the deviations are
                $<<x - mean>>$. The variance is the mean of their squares:

                $$\frac{<<format_sum(x - mean, '^2')>>}{<<N>>} = <<variance>>.$$
            """,
            also_right=["np.mean(x), np.mean(x**2) - np.mean(x) ** 2"],
        ),
        statement="These are <<scenario>>: $<<x>>$. Find their mean and their variance (2.3).",
        labels=["mean", "variance"],
    ),
    Template(
        Data(
            "x, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            x = draw_integers(2, 18, draw_choice(4, 5))
            require_draw(x.mean() % 1 == 0, x.var() > 2)
            """,
        ),
        Number(
            "two_measures_of_spread",
            decimals=2,
            solution="""
                N, deviations = len(x), x - x.mean()
                absolute, standard = sum(abs(deviations)) / N, np.sqrt(sum(deviations**2) / N)
            """,
            mistakes={
                "0, standard": """
                    You averaged the deviations with their signs, which always gives 0.
                """,
                "absolute, standard**2": "The second is the variance. Take its square root.",
                "absolute, x.std(ddof=1)": """
                    In the second you divided by $N - 1 = <<N - 1>>$. (2.4) divides by $N$.
                """,
                "N * absolute, standard": """
                    The first is the total distance from the mean. Divide it by $N$.
                """,
            },
            hints=[
                "Both start from the deviations from the mean, which is $<<x.mean()>>$.",
                """
                    For one, drop the signs and average. For the other, square, average and take the
                    root.
                """,
            ],
            explanation=r"""
                The mean is $<<x.mean()>>$, and the deviations are $<<deviations>>$.

                - Without their signs they average $\frac{<<format_sum(abs(deviations))>>}{<<N>>} =
                <<absolute>>$.
                - Their squares average $\frac{<<format_sum(deviations**2)>>}{<<N>>} = <<x.var()>>$,
                and $\sqrt{<<x.var()>>} \approx <<standard>>$.

                Squaring gives large deviations more weight, so the standard deviation is never the
                smaller.
            """,
            also_right=["lsq.mean_absolute_deviation(x), np.std(x)"],
        ),
        statement="""
            These are <<scenario>>: $<<x>>$. Find their mean absolute deviation (2.6) and their
            standard deviation (2.4).
        """,
        labels=["mean absolute deviation", "standard deviation"],
    ),
    Template(
        Data(
            "known, mean, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            known = draw_integers(3, 19, draw_choice(3, 4, 5))
            mean = draw_integer(7, 14)
            require_draw(0 < mean - sum(known - mean) < 25)
            """,
        ),
        Number(
            "missing_value",
            solution="""
                deviation = -sum(known - mean)
                entry = mean + deviation
            """,
            answer="entry, deviation",
            mistakes={
                "mean - deviation, -deviation": """
                    The known deviations add up to $<<-deviation>>$. The last must cancel that.
                """,
                "entry, -deviation": """
                    The entry is right. A deviation is the entry minus the mean.
                """,
                "entry - mean, deviation - mean": """
                    The total is the mean times <<len(known) + 1>>: the smudged entry counts too.
                """,
            },
            hints=[
                "What do the deviations from a mean always add up to?",
                "The known deviations are $<<known - mean>>$.",
            ],
            explanation="""
                The known deviations add up to $<<format_sum(known - mean)>> = <<-deviation>>$. All
                the deviations add up to zero, so the last is $<<deviation>>$, and the entry is
                $<<mean>> + <<deviation>> = <<entry>>$.
            """,
            also_right=["mean * (len(known) + 1) - sum(known), mean * len(known) - sum(known)"],
        ),
        statement="""
            A list holds <<len(known) + 1>> <<scenario>>. Its mean is $<<mean>>$. One entry is
            smudged, and the others are $<<known>>$. Find the smudged entry and its deviation from
            the mean.
        """,
        labels=["entry", "deviation"],
    ),
    Template(
        Data(
            "mean, deviation, factor, shift, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            mean, deviation = draw_integer(10, 30), draw_integer(2, 6)
            factor, shift = draw_choice(-3, -2, 0.5, 1.5, 2, 3, 10), 5 * draw_nonzero(6)
            """,
        ),
        Number(
            "change_of_scale",
            solution="""
                new_mean, new_deviation = factor * mean + shift, abs(factor) * deviation
                new_variance = new_deviation**2
            """,
            answer="new_mean, new_deviation, new_variance",
            mistakes={
                "new_mean, new_deviation + shift, (new_deviation + shift) ** 2": """
                    Adding $<<shift>>$ moves the mean too, so it changes no deviation.
                """,
                "new_mean, new_deviation, abs(factor) * deviation**2": """
                    The variance is a square, so it takes the factor $<<abs(factor)>>$ twice.
                """,
                "factor * mean, new_deviation, new_variance": """
                    The spread is right. The mean takes the shift too.
                """,
                "(new_mean, -new_deviation, new_variance) if factor < 0 else None": """
                    A standard deviation is a size, and is never negative.
                """,
            },
            hints=[
                "The mean goes through the same formula as each value.",
                r"What happens to one deviation $x - \bar x$?",
            ],
            explanation=r"""
                The mean becomes $<<factor>> \cdot <<mean>> + <<shift>> = <<new_mean>>$. The shift
                cancels from every deviation, and the factor remains. So the standard deviation is
                $<<abs(factor)>> \cdot <<deviation>> = <<new_deviation>>$, and the variance is
                $<<new_deviation>>^2 = <<new_variance>>$.
            """,
            also_right=[
                """
                    x = factor * (mean + np.array([-deviation, deviation])) + shift
                    x.mean(), x.std(), x.var()
                """
            ],
        ),
        statement="""
            Some <<scenario>>, have mean $<<mean>>$ and standard deviation $<<deviation>>$. Each
            value $x$ is replaced by $<<format_combination([factor, shift])>>$. Find the new mean,
            standard deviation and variance.
        """,
        labels=["mean", "standard deviation", "variance"],
    ),
    Template(
        Data(
            "N, total, square_total, scenario",
            f"""
            {DRAW_LIST_SCENARIO}
            N, mean = draw_choice(5, 10, 20, 50), draw_integer(4, 12)
            total, square_total = N * mean, N * (mean**2 + draw_integer(2, 12))
            """,
        ),
        Number(
            "variance_from_totals",
            solution="""
                mean, mean_square = total / N, square_total / N
                variance = mean_square - mean**2
            """,
            mistakes={
                "mean_square": """
                    That is the mean square. It measures from zero, and a variance from the mean.
                """,
                "mean_square - mean": "Subtract the square of the mean, so that the units agree.",
                "N * variance": """
                    That is the sum of the squared deviations. Divide it by $N = <<N>>$.
                """,
                "N * variance / (N - 1)": """
                    You divided by $N - 1$. The variance (2.3) divides by $N$.
                """,
            },
            hints=[
                "The mean square is the variance plus the square of the mean.",
                "The mean is $<<mean>>$. Now find the mean square.",
            ],
            explanation=r"""
                The mean is $\frac{<<total>>}{<<N>>} = <<mean>>$, and the mean square is
                $\frac{<<square_total>>}{<<N>>} = <<mean_square>>$. The variance is the mean square
                minus the square of the mean: $<<mean_square>> - <<mean>>^2 = <<variance>>$.
            """,
            also_right=["(N * square_total - total**2) / N**2"],
        ),
        statement=r"""
            A logger has seen <<N>> <<scenario>>. It kept only $\sum x_n = <<total>>$ and $\sum
            x_n^2 = <<square_total>>$. Find the variance (2.3).
        """,
        labels=["variance"],
    ),
]
