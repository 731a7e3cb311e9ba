"""Practice templates of lesson 12: when fits mislead."""

from lsq_helpers.exercises import Choice, Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "panels, order, target, symptom",
            """
            x = np.linspace(0.5, 9.5, 24)
            noise = random.normal(0, 1, (4, 24)).clip(-1.8, 1.8)
            noise[1] = 0.5 * noise[1] + draw_nonzero(1) * 0.3 * (x - 5) ** 2
            noise[2] = (-1) ** random.permutation(24) * random.uniform(0.3, 1, 24) * x
            noise[3, random.randint(6, 18)] = 9 * draw_nonzero(1)
            order, target = random.permutation(4), draw_choice(0, 1, 2, 3)
            symptom = ['nothing wrong', 'a curved law', 'growing noise', 'one blunder'][target]
            panels = [(x, y - np.polyval(np.polyfit(x, y, 1), x)) for y in noise[order]]
            """,
        ),
        Choice(
            "which_residual_plot",
            options="A B C D",
            solution="""
                letters = np.array(list("ABCD"))[np.argsort(order)]
                sound, curved, growing, blunder = letters
                plot = letters[target]
            """,
            mistakes={
                "None if target == 0 else sound": """
                    That plot is an even band with no pattern, as a sound fit leaves.
                """,
                "None if target == 1 else curved": """
                    There the ends lie on one side of zero and the middle on the other: the law is
                    curved.
                """,
                "None if target == 2 else growing": """
                    That plot fans out from left to right: the noise grows with $x$.
                """,
                "None if target == 3 else blunder": """
                    That plot has one point far from all the others: a blunder.
                """,
            },
            hints=[
                "A sound fit leaves an even band about zero.",
                "Look for a bend, for a fan, and for a single distant point.",
            ],
            explanation="""
                Plot <<curved>> bends, so its law is curved. Plot <<growing>> fans out, so its noise
                grows with $x$. Plot <<blunder>> has one distant point, a blunder. Plot <<sound>> is
                an even band, and shows nothing wrong.
            """,
            also_right=['"ABCD"[list(order).index(target)]'],
        ),
        statement="""
            A line was fitted to each of four data sets. Which residual plot shows <<symptom>>?

            <<plot_points(panels, 'residual')>>
        """,
        labels=["plot"],
    ),
    Template(
        Data(
            "x, y, letters",
            """
            x = np.array([*draw_positions(1, 7, 5), draw_integer(13, 18)])
            y = 0.3 * x + draw_integer(3, 6) + random.normal(0, 0.3, 6)
            y[draw_choice(1, 2, 3)] += draw_integer(7, 9)
            x = draw_choice(x, 19 - x)
            letters = "".join(random.permutation(list("ABCDEF")))
            """,
        ),
        Choice(
            "which_point_has_leverage",
            options="A B C D E F",
            solution="""
                distances = abs(x - x.mean())
                point = letters[distances.argmax()]
            """,
            mistakes={
                "letters[y.argmax()]": """
                    That point has the largest residual. Leverage depends on $x$ alone.
                """,
                "letters[0]": r"""
                    That point is at one end, but another is much further from $\bar x$.
                """,
            },
            hints=[
                r"Leverage is $1/N + (x_n - \bar x)^2/(N\sigma_x^2)$. Where is $y$ in that?",
                r"Here $\bar x$ is about $<<round(x.mean(), 1)>>$.",
            ],
            explanation=r"""
                Leverage grows with the distance from $\bar x \approx <<round(x.mean(), 1)>>$, and
                ignores $y$. Point <<point>>, at $x = <<x[-1]>>$, is the furthest, with leverage
                $<<round(1 / 6 + max(distances**2) / sum(distances**2), 2)>>$. Point
                <<letters[y.argmax()]>> is far from the line, but has little power to tilt it.
            """,
            also_right=["A = np.vander(x, 2); letters[np.diag(A @ np.linalg.pinv(A)).argmax()]"],
        ),
        statement="""
            A line is fitted to these points. Which has the greatest leverage?

            <<plot_points([(x, y)], point_labels=letters)>>
        """,
        labels=["point"],
    ),
    Template(
        Data(
            "x, index, blunder, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = np.array([*draw_positions(0, 5, draw_choice(3, 4)), draw_integer(7, 14)])
            require_draw(x.mean() % 1 == 0)
            index, blunder = draw_choice(0, -1), draw_choice(2, 4, 5, 10)
            """,
        ),
        Number(
            "leverage_of_a_point",
            decimals=2,
            solution="""
                N, squares = len(x), (x - x.mean()) ** 2
                leverage = 1 / N + squares[index] / sum(squares)
                rise = leverage * blunder
            """,
            answer="leverage, rise",
            mistakes={
                "leverage - 1 / N, rise - blunder / N": """
                    Every point also moves the mean, which adds $1/N = <<1 / N>>$.
                """,
                "leverage, blunder - rise": """
                    The leverage is right. The second is the growth of the residual.
                """,
                "np.array([1, blunder]) * (1 / N + squares[index] / x.var())": """
                    The denominator is $N$ times the variance. A leverage is at most 1.
                """,
            },
            hints=[
                r"Leverage is $1/N + (x_n - \bar x)^2/\sum (x_k - \bar x)^2$.",
                "The line follows that fraction of any change in the point's reading.",
            ],
            explanation=r"""
                The mean is $<<x.mean()>>$, and the squared distances from it add up to
                $<<format_sum(squares)>> = <<sum(squares)>>$. The leverage is $\frac{1}{<<N>>} +
                \frac{<<squares[index]>>}{<<sum(squares)>>} \approx <<leverage>>$. The line rises by
                $<<leverage>> \cdot <<blunder>> \approx <<rise>>$.
            """,
            also_right=[
                """
                    response = np.polyval(np.polyfit(x, np.eye(N)[index], 1), x[index])
                    response, response * blunder
                """
            ],
        ),
        statement="""
            <<scenario>>

            A line is fitted at $x = <<x>>$. Find the leverage of the point at $x = <<x[index]>>$.
            If its reading is raised by $<<blunder>>$, how far does the line rise there?
        """,
        labels=["leverage", "rise"],
    ),
    Template(
        Data(
            "mean, deviation, correlation, score, scenario",
            """
            scenario = draw_choice("Marks in two tests", "Scores in two rounds of a quiz")
            mean, deviation = 5 * draw_integer(10, 14), draw_choice(5, 8, 10)
            correlation = draw_choice(0.3, 0.4, 0.6, 0.7, 0.8)
            score = mean + deviation * draw_choice(-2.5, -2, -1.5, -1, 1, 1.5, 2)
            """,
        ),
        Number(
            "regression_to_the_mean",
            solution="prediction = mean + correlation * (score - mean)",
            mistakes={
                "score": "Predicting the same result again assumes a correlation of 1.",
                "correlation * score": """
                    The correlation scales the distance from the mean, not the result itself.
                """,
                "mean + correlation**2 * (score - mean)": """
                    The slope uses the correlation, not its square.
                """,
                "mean + (score - mean) / correlation": """
                    That inverts the line that predicts the first result from the second.
                """,
            },
            hints=[
                "With equal spreads, the slope is the correlation.",
                "The line passes through $(<<mean>>, <<mean>>)$.",
            ],
            explanation=r"""
                The spreads are equal, so the slope is $<<correlation>>$. The line passes through
                the mean point, and predicts $<<mean>> + <<correlation>> \cdot (<<score>> -
                <<mean>>) = <<prediction>>$. That is nearer the mean, though nothing has changed the
                person.
            """,
            also_right=["(1 - correlation) * mean + correlation * score"],
        ),
        statement="""
            <<scenario>> both have mean $<<mean>>$ and standard deviation $<<deviation>>$. Their
            correlation is $<<correlation>>$. One person's first result is $<<score>>$. What does
            the least-squares line predict for the second?
        """,
        labels=["prediction"],
    ),
]
