"""Exercises of lesson 2: mean and variance."""

from lsq_helpers.exercises import Counterexample, Formula, Function, Number, draw_trials

EXERCISES = [
    Number(
        "missing_deviation",
        solution="""
            fifth = -(-4 - 3 - 1 + 3)
            mean_distance = (4 + 3 + 1 + 3 + fifth) / 5
        """,
        answer="fifth, mean_distance",
        mistakes={
            "-5, 3.2": "Check the sign of the fifth. What must all five deviations add up to?",
            "5, 0": "The fifth is right, but you averaged with the signs on. That always gives 0.",
            "5, 16": "The fifth is right, and that is the total distance. Now take the mean.",
            "5, 4": "The fifth is right, but you divided by 4. There are five readings.",
            "5, 2.75": "The fifth is right. Its distance belongs in the mean too.",
            "5, 12": "The fifth is right, but you squared the deviations. (2.6) only drops signs.",
            "5, 2.2": "The fifth is right. You divide by five, but add only four distances.",
            "-5, 0": "Two things: all five must add up to zero, and (2.6) drops their signs.",
            "0, 2.2": "It is the sum of all five deviations that is zero.",
        },
        hints=[
            "What do the deviations from a mean always add up to?",
            "Once you have all five, drop their signs and take the mean.",
        ],
        explanation="""
            The four add up to $-5$ and all five must add up to zero, so the fifth is 5. The
            distances are 4, 3, 1, 3 and 5, with mean $16/5 = 3.2$.

            Any $N - 1$ deviations fix the last one. That is the source of the $N - 1$ in some
            books' variance.
        """,
        also_right=["5, 3.2"],
    ),
    Function(
        "variance",
        solution="""
            def variance(x):
                mean = sum(x) / len(x)
                deviations = x - mean
                return sum(deviations**2) / len(x)
        """,
        trials=[
            "[1, 5]",
            "[1, 2, 6]",
            "[10, 20, 30, 40, 50]",
            "[-3, 0.5, 4, -1.25]",
            "[2, 2, 9, 2, 4, 9]",
            "np.sqrt(np.arange(40))",
            *draw_trials(lambda sampler: [sampler.draw_list(sampler.draw_integer(4, 8))]),
        ],
        edge_cases={
            "[7]": "A single number lies at its own mean, so it has no spread.",
            "[3, 3, 3]": "Equal numbers have no spread.",
            "[-2, 0, 2]": "A mean of zero needs no special treatment.",
        },
        mistakes={
            "lambda x: np.var(x, ddof=1)": """
                You divided by $N - 1$, as many calculators and libraries do. The variance (2.3) is
                a plain mean over all the deviations.
            """,
            "np.std": "That is the standard deviation (2.4). The variance comes before the root.",
            "lambda x: np.std(x, ddof=1)": """
                That is a calculator's standard deviation. It differs from (2.3) twice: it divides
                by $N - 1$, and it takes a square root.
            """,
            "lambda x: len(x) * np.var(x)": """
                That is the sum of the squared deviations, which grows with the length of the list.
                One step is missing.
            """,
            "lambda x: np.var(x) / len(x)": "You divided by $N$ twice. A mean has already done it.",
            "lambda x: np.std(x) / np.sqrt(len(x))": """
                You took the square root of the sum before dividing. The variance has no root.
            """,
            "lambda x: np.mean(abs(x - x.mean()))": """
                That is the mean absolute deviation (2.6). The variance gets rid of the signs in
                another way.
            """,
            "lambda x: np.mean(abs(x - x.mean())) ** 2": """
                You averaged the distances and squared the result. Each needs its own square.
            """,
            "lambda x: 0": """
                Your function always returns 0, because deviations cancel when they are added. Are
                you squaring each one before it goes into the sum?
            """,
            "lambda x: np.mean(x**2)": """
                That is the mean square of the numbers themselves. It measures from zero; a spread
                is measured from the mean.
            """,
            "np.mean": "That is the mean, which says where the numbers are but not how spread out.",
            "lambda x: np.mean((x - x.sum()) ** 2)": """
                Your deviations are measured from the total. Check how you compute the mean.
            """,
            "lambda x: np.mean((x - np.median(x)) ** 2)": """
                Your deviations are measured from the middle value, the median. Use the mean.
            """,
            "lambda x: np.mean((x - x.sum() // len(x)) ** 2)": """
                Your mean is rounded down to a whole number. In Python `//` rounds and `/` does not.
            """,
            "lambda x: np.mean((x - 30) ** 2)": """
                You measure from 30, the gauges' mean. Work out the mean of the `x` that is given.
            """,
            "lambda x: np.mean(x - x.mean() ** 2)": """
                Only the mean is being squared. Put brackets round the whole deviation.
            """,
            "lambda x: np.mean(x**2) - x.mean()": """
                You subtract the mean from a square, and their units differ. Check what is squared.
            """,
            "lambda x: np.mean(x**2) - x.sum() ** 2 / len(x)": r"""
                In the shortcut, $\bar x^2$ is $(\sum x_n)^2 / N^2$. You have divided by $N$ once.
            """,
            "lambda x: (x - x.mean()) ** 2": """
                Those are the squared deviations, one for each number. Combine them into one value.
            """,
            "lambda x: (x - x.mean()) ** 2 / len(x)": "Those are the terms. Now add them.",
            "lambda x: (x[0] - x.mean()) ** 2 / len(x)": """
                Only the first number is counted. Is your `return` inside the loop?
            """,
            "lambda x: (x[-1] - x.mean()) ** 2 / len(x)": """
                Only the last number is counted. Does your loop add to the total, or replace it?
            """,
            "lambda x: np.sum((x[1:] - x.mean()) ** 2) / len(x)": """
                The first number is left out. The formula counts from 1, but Python counts from 0.
            """,
            "lambda x: np.sum((x[:-1] - x.mean()) ** 2) / len(x)": """
                The last number is left out. `range(n)` already stops at `n - 1`.
            """,
            "lambda x: np.sum((x - x.mean()) ** 2) / 5": """
                You divide by 5 however long the list is. `len(x)` gives $N$.
            """,
        },
        hints=[
            "Read (2.3) from the inside out: the mean, the deviations, their squares, their mean.",
            """
            `sum(x)` adds and `len(x)` counts. On an array, `x - 3` and `x**2` act on every entry.
            (In Python `^` is not a power.)
            """,
        ],
        explanation="""
            The mean is needed before any deviation, so the data are gone through twice. Squaring
            comes before adding, or the signs would cancel. NumPy's `np.var(x)` computes the same
            thing; the `.var()` of a pandas column divides by $N - 1$.
        """,
        also_right=[
            "np.var",
            "lambda x: np.mean(x**2) - np.mean(x) ** 2",
            "lambda x: sum((value - sum(x) / len(x)) ** 2 for value in x) / len(x)",
        ],
        also_wrong=["lambda x: 200", "lambda x: np.var(np.unique(x))"],
    ),
    Number(
        "change_of_units",
        solution="""
            new_mean = 1.8 * 20 + 32
            new_standard_deviation = 1.8 * 5
            new_variance = new_standard_deviation**2
        """,
        answer="new_mean, new_standard_deviation, new_variance",
        mistakes={
            "68, 41, 41**2": """
                You converted the standard deviation as if it were a temperature. It is a distance
                between temperatures: does adding 32 to all of them move them apart?
            """,
            "68, 41, 77": """
                You put all three through the same formula. Work out what happens to one deviation.
            """,
            "68, 9, 45": "The variance is in degrees squared. What happens to a squared deviation?",
            "68, 41, 81": "Your variance is not the square of your standard deviation.",
            "68, 5, 25": "Adding 32 leaves the spread alone, but multiplying by 1.8 does not.",
            "36, 9, 81": "The spread is right. The mean is a temperature, and does feel the 32.",
            "68, 9, 3": "The variance is the square of the standard deviation, and not its root.",
            "68, 81, 9": "The standard deviation comes second, and the variance third.",
        },
        hints=[
            "Try the pair 15 °C and 25 °C, which have this mean and standard deviation.",
            r"Subtract $\bar F = 1.8\,\bar C + 32$ from $F_n = 1.8\,C_n + 32$.",
        ],
        explanation=r"""
            The mean is converted like any temperature, to 68 °F. In a deviation the 32 cancels:
            $F_n - \bar F = 1.8\,(C_n - \bar C)$. So the standard deviation is multiplied by 1.8,
            giving 9, and the variance by $1.8^2$, giving 81.

            Adding a constant to every number never changes the spread.
        """,
        also_right=["68, 9, 81"],
    ),
    Counterexample(
        "measures_disagree",
        given="""
            def build_comparison(measure):  # by more than rounding error
                return lambda one, other: measure(one) > (1 + 1e-9) * measure(other)

            has_larger_distance = build_comparison(lsq.mean_absolute_deviation)
            has_larger_variance = build_comparison(lsq.variance)
        """,
        solution="""
            first = [-3, 3]
            second = [-5, 0, 0, 5]
        """,
        answer="first, second",
        conditions={
            "min(len(first), len(second)) > 1": "A spread needs two numbers or more.",
            "not (has_larger_distance(second, first) and has_larger_variance(first, second))": """
                Your lists do disagree, but the other way round. Exchange them.
            """,
            "not has_larger_distance(second, first)": """
                It is `second` that has the larger mean absolute deviation. Widen `first`.
            """,
            "has_larger_distance(first, second)": """
                The two mean absolute deviations are equal. That of `first` must be the larger.
            """,
            "has_larger_variance(second, first)": """
                `first` has the larger mean absolute deviation, as wanted, but `second` does not
                have the larger standard deviation. Which kind of miss do squares mind most?
            """,
        },
        hints=[
            "Give `first` only medium deviations. Give `second` a few large ones and many of zero.",
            "Start from the lesson's two lists that tie, and spread one of them out slightly.",
        ],
        explanation=r"""
            For $-3, 3$ both measures are 3. For $-5, 0, 0, 5$ the mean absolute deviation is 2.5,
            and the standard deviation is $\sqrt{12.5} \approx 3.5$. So "which list is more spread
            out?" has no answer until a measure is chosen, like "which line is best?".
        """,
        also_right=["[9, 20, 30, 40, 51], [0, 30, 30, 30, 60]"],
        also_wrong=[
            "[-5, 0, 0, 5], [-3, 3]",
            "[10, 20, 30, 40, 50], [0, 30, 30, 30, 60]",
            "[0, 10], [0, 1]",
            "[0, 1], [0, 10]",
            "[], [1]",
            "3, 4",
        ],
    ),
    Formula(
        "one_wild_reading",
        symbols="N d",
        solution="wild_variance = d**2 / N - (d / N) ** 2",
        mistakes={
            "d**2 / N": "You measured from the common reading. The wild one moves the mean too.",
            "(d - d / N) ** 2 / N": """
                That is the wild reading's term alone. The others are no longer at the mean either.
            """,
            "N * wild_variance": "That is the sum of the squared deviations. Take their mean.",
            "((d - d / N) ** 2 + N * (d / N) ** 2) / N": "How many of the readings are equal?",
            "((d - d / N) ** 2 + (d / N) ** 2) / N": "You counted the equal readings only once.",
            "sp.sqrt(wild_variance)": "That is the standard deviation. The variance is its square.",
        },
        hints=[
            "Shifting all the readings changes no deviation, so let the equal ones be 0.",
            r"The list is now $0, \dots, 0, d$. What are its mean and its mean square?",
            "Use the mean-square identity.",
        ],
        explanation=r"""
            Shift the list to $0, \dots, 0, d$. Its mean is $d/N$ and its mean square is $d^2/N$, so

            $$
            \sigma_x^2 = \frac{d^2}{N} - \frac{d^2}{N^2} = \frac{(N - 1)\,d^2}{N^2}.
            $$

            For large $N$ the standard deviation is about $d/\sqrt N$, while the mean moves by only
            $d/N$. Among 100 readings, one that is 50 too large shifts the mean by 0.5 and creates a
            standard deviation of nearly 5.
        """,
        also_right=["(N - 1) * d**2 / N**2", "((d - d / N) ** 2 + (N - 1) * (d / N) ** 2) / N"],
    ),
]
