"""Exercises of lesson 12: when fits mislead."""

from lsq_helpers.exercises import Counterexample, Formula, Function, Number, draw_trials

FIVE_POINTS = "fit = lsq.fit_line([0, 1, 2, 3, new_x], [0, 1, 2, 3, new_y])"

EXERCISES = [
    Number(
        "four_leverages",
        solution="""
            distances = np.array([0, 1, 2, 9]) - 3
            leverages = 1 / 4 + distances**2 / 50
        """,
        decimals=2,
        mistakes={
            "distances**2 / 50": "Every point also moves the mean. Yours add up to 1, not 2.",
            "1 / 4 + distances**2 / 12.5": "The denominator is $N$ times the variance.",
            "1 / 4 + distances**2 / (200 / 3)": r"Our $\sigma_x^2$ divides by $N$, not $N - 1$.",
            "1 / 4 + np.array([0, 1, 4, 81]) / 86": "Measure each $x$ from the mean, not from 0.",
        },
        hints=[
            r"$N\sigma_x^2$ is the sum of the squared distances from the mean, and the mean is 3.",
            "As a check, the four leverages must add up to 2.",
        ],
        explanation="""
            The squared distances from the mean are 9, 4, 1 and 36, with sum 50. So the leverages
            are 0.43, 0.33, 0.27 and 0.97. The line will follow 97% of any blunder at $x = 9$, and
            the residual will show only 3% of it. You know this before measuring anything, in time
            to add a point at $x = 6$, or to measure twice at 9.
        """,
        also_right=["0.43, 0.33, 0.27, 0.97"],
    ),
    Counterexample(
        "disguised_outlier",
        solution="new_x, new_y = 20, 0",
        answer="new_x, new_y",
        conditions={
            f"{FIVE_POINTS}; fit.a < -1e-12": "With this point the line does not fall.",
            f"{FIVE_POINTS}; abs(fit.residuals[4]) < abs(fit.residuals[:4]).min()": """
                The line falls, but at least one of the four good points is closer to it than
                yours. Give your point more power over the line.
            """,
        },
        hints=[
            "A point with leverage near 1 has a residual near 0, wherever you put it.",
            "Go a long way to the right, and a little below the others' mean height.",
        ],
        explanation="""
            The point $(20, 0)$ has leverage 0.99. The slope becomes $-0.06$, and the new point's
            residual is $-0.29$, while the others miss by at least 0.4. A rule such as "discard the
            point with the largest residual" would throw away a good point and keep this one.
        """,
        also_right=["100, -1", "-50, 4"],
        also_wrong=["100, 50", "4, -10"],
    ),
    Function(
        "leave_one_out_error",
        solution="""
            def leave_one_out(x, y, degree):
                misses = []
                for n in range(len(x)):
                    fit = lsq.fit_polynomial(np.delete(x, n), np.delete(y, n), degree)
                    misses.append(y[n] - fit(x[n]))
                return np.sqrt(np.mean(np.square(misses)))
        """,
        given="""
            def compute_held_out_errors(x, y, degree):
                fits = (np.polyfit(np.delete(x, n), np.delete(y, n), degree) for n in range(len(x)))
                return y - [np.polyval(fit, at) for fit, at in zip(fits, x)]
        """,
        trials=[
            "[0, 1, 2], [0, 2, 1], 1",
            "[0, 1, 2, 4], [1, 3, 2, 7], 1",
            "[0, 1, 2, 4, 5], [1, 3, 2, 7, 6], 2",
            "[1, 2, 3, 4], [5, 1, 2, 8], 0",
            *draw_trials(
                lambda sampler: [*sampler.draw_points(5, ties=False), sampler.draw_integer(0, 2)]
            ),
        ],
        edge_cases={
            "[0, 0, 1, 2, 2], [1, 2, 2, 5, 3], 1": "When two points share an $x$, leave out one.",
        },
        mistakes={
            "lambda x, y, k: np.sqrt(lsq.fit_polynomial(x, y, k).error / len(x))": """
                That is the training error: each point is still in the fit that predicts it.
            """,
            "lambda *data: leave_one_out(*data) ** 2": "That is the mean square. Take its root.",
            "lambda *data: np.mean(abs(compute_held_out_errors(*data)))": """
                That is the mean size of the misses. Square them, average, then take the root.
            """,
            "lambda *data: np.linalg.norm(compute_held_out_errors(*data))": (
                "Average the squares before the root."
            ),
            "lambda x, y, k: leave_one_out(x, y, 1)": "Every fit is a line. Use `degree`.",
        },
        hints=[
            "`np.delete(x, n)` is a copy of `x` without entry `n`. Do the same to `y`.",
            "A fit can be called: the miss at the point left out is `y[n] - fit(x[n])`.",
        ],
        explanation="""
            Each point is predicted by a fit that never saw it, yet every fit uses nearly all the
            data. This is *leave-one-out cross-validation*. Try it on `x[training], y[training]`
            for degrees 0 to 6: it warns against the high degrees with no help from the other 88
            points.
        """,
        also_right=["lambda *data: np.sqrt(np.mean(compute_held_out_errors(*data) ** 2))"],
        also_wrong=["lambda x, y, k: leave_one_out(np.sort(x), y, k)"],
    ),
    Number(
        "noise_after_logs",
        solution="times_larger = (0.02 / 0.2) ** 2 / (0.02 / 10) ** 2",
        decimals=0,
        mistakes={
            "50": "That is the ratio of the standard deviations. A variance is a square.",
            "1": r"The noise in $y$ is the same at both ends. The noise in $\ln y$ is not.",
            "0": "That is the first over the last. Which reading is noisier after the logarithm?",
        },
        hints=[
            r"The standard deviation of $\ln y$ is about $0.02/y$.",
            "Work that out at each end, and square.",
        ],
        explanation=r"""
            The standard deviation of $\ln y$ grows from 0.002 to 0.1, so its variance grows
            $50^2 = 2500$ times. It would take 2,500 readings in the tail to match one at the
            start, and the plain fit counts them equally. The remedy is to give each point its own
            uncertainty, $0.02/y_n$. Lesson 13 derives the fit that uses them.
        """,
    ),
    Number(
        "coaching_and_regression",
        solution="""
            second_mark = 60 + 0.6 * (40 - 60)
            coaching = (second_mark, 48 - second_mark)
        """,
        mistakes={
            "40, 8": "Predicting the same mark again assumes a correlation of 1.",
            "60, -12": "Predicting the mean for everyone assumes a correlation of 0.",
            "48, 8": "The prediction is right. Measure the gain from it, not from the first test.",
            "24, 24": "The correlation scales the distance from the *mean*, not the mark itself.",
            "52.8, -4.8": r"The slope uses $\rho$, not $\rho^2$.",
        },
        hints=[
            "How many standard deviations below the mean is 40?",
            r"The prediction is $\rho$ times as many below the mean of the second test.",
        ],
        explanation="""
            A mark of 40 is 2 standard deviations below the mean, so the line predicts 1.2 below:
            48. The eight marks of "improvement" are what regression to the mean predicts, and
            leave nothing for the coaching to explain. To learn whether it works, coach a random
            half of the low scorers and compare them with the other half.
        """,
    ),
    Formula(
        "left_out_miss",
        symbols="r h",
        solution="left_out_miss = r / (1 - h)",
        trials=[{"h": leverage} for leverage in (0.25, 0.875, 0.375, 0.6, 0.05)],
        mistakes={
            "r * (1 - h)": "That is smaller than $r$. Leaving a point out worsens its miss.",
            "r * (1 + h)": "The line follows a fraction $h$ of $d$, where you took $h$ of $r$.",
            "r / h": "The fraction $h$ is what the line follows. The residual is the rest.",
            "r * h / (1 - h)": "That is how far the line moves. Add the residual that remains.",
        },
        hints=[
            "A point that lies on the others' line adds nothing to $E$, and leaves it the best.",
            "Now move the point back, by $d$. How far does the line follow it?",
        ],
        explanation=r"""
            With point $n$ on the others' line, that line is the best for all $N$ points: it is the
            best for the others, and misses the last by nothing. Move the point by $d$, to where it
            belongs. The line follows by $hd$, which leaves $r = d - hd$. So $d = r/(1 - h)$.

            For a line, one fit thus does the work of 12C's $N$. And the disguise of Exercise 12B
            comes off: a residual of $-0.29$ at a leverage of $0.986$ is a miss of about $-20$.
        """,
        also_right=["r + r * h / (1 - h)"],
    ),
]
