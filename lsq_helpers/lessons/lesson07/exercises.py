"""Exercises of lesson 7: absolute errors."""

from lsq_helpers.exercises import Choice, Counterexample, Function, Number, draw_trials

EXERCISES = [
    Number(
        "six_houses",
        solution="""
            smallest, largest = 4, 9
            total_walk = (30 - 1) + (12 - 2) + (9 - 4)
        """,
        answer="smallest, largest, total_walk",
        mistakes={
            "6.5, 6.5, 44": (
                "That position is a best one. What happens to the total if you move the stop a "
                "little either way?"
            ),
            "58 / 6, 58 / 6, 136 / 3": "That is the mean, which minimises the squares.",
            "1, 30, 58": (
                "Those are the outermost houses. We want the ends of the stretch on which the "
                "total walk is least."
            ),
            "4, 30, 44": "Sort the houses before you look for the middle.",
            "5, 8, 44": "The stop may also stand at a house.",
            "4, 9, 44 / 6": "That is the mean walk. Give the total.",
        },
        hints=[
            "Sort the houses. Where are there as many on the left as on the right?",
            "There the slope of the total is zero. Work out the total at any one such position.",
        ],
        explanation="""
            In order, the houses are at 1, 2, 4, 9, 12 and 30. Anywhere from 4 to 9 the graph of
            the total is flat. Pair the houses from the outside in: a stop between a pair costs
            the two of them exactly their distance apart, so the total is $29 + 10 + 5 = 44$.
            The usual median of an even list, here 6.5, is a convention: every point from 4 to 9
            minimises equally well.
        """,
    ),
    Function(
        "boscovich_slope",
        solution="""
            def boscovich_slope(x, y):
                dx, dy = x - np.mean(x), y - np.mean(y)
                slopes = dy[dx != 0] / dx[dx != 0]
                return min(slopes, key=lambda a: np.sum(np.abs(dy - a * dx)))
        """,
        trials=[
            "[0, 1, 2, 4, 11], [3, 0, 4, 9, 8]",
            "[7, -2, 1, 3, 12, 4], [-5, 6, 2, 7, -9, 0]",
            "[0, 0.2987, 0.4648, 0.5762, 0.8386], [56751, 57037, 56979, 57074, 57422]",
            "*lsq.spring()",
            *draw_trials(lambda sampler: sampler.draw_points(min_size=5)),
        ],
        edge_cases={
            "[0, 1, 3, 4, 7], [2, 1, 4, 9, 4]": (
                r"A point with $x_n = \bar x$ offers no slope. Leave it out of the candidates."
            )
        },
        mistakes={
            "lambda x, y: np.median((y - y.mean()) / (x - x.mean()))": (
                "That is the plain median of the slopes. Points further from the pivot count for "
                "more."
            ),
            "lambda x, y: np.sum(abs(y - y.mean() - boscovich_slope(x, y) * (x - x.mean())))": (
                "That is the least total. Return the slope that achieves it."
            ),
            "lambda x, y: lsq.fit_line_absolute(x, y).a": (
                r"That is the best of all lines, which need not pass through $(\bar x, \bar y)$."
            ),
            "lambda x, y: lsq.fit_line(x, y).a": (
                r"That line passes through $(\bar x, \bar y)$, but it minimises the squares."
            ),
        },
        hints=[
            r"This is the turning step of the proof, with $(\bar x, \bar y)$ as the pivot.",
            "The best slope is one of the slopes from the pivot to a data point.",
            "Try each of those and keep the best, or take their weighted median.",
        ],
        explanation=r"""
            The turning step never used the fact that its pivot was a data point. So the minimum
            is at one of the corners $m_n = (y_n - \bar y)/(x_n - \bar x)$, and we can try each.

            Boscovich's data (we take them from Koenker, 2005) give the length of a degree of
            latitude, in toises of about 1.95 m, against $\sin^2$ of the latitude. His slope is
            692; the best of all lines has 800, and least squares 723. All are positive: a degree
            is longer near the poles, as it should be if the Earth is flattened there.
        """,
        also_right=[
            """
            def compute_weighted_median(x, y):
                dx, dy = x - x.mean(), y - y.mean()
                cumulative_weight = 0
                for slope, weight in sorted((v / u, abs(u)) for u, v in zip(dx, dy) if u):
                    cumulative_weight += weight
                    if cumulative_weight >= np.abs(dx).sum() / 2:
                        return slope
            """
        ],
    ),
    Choice(
        "raised_point_proof",
        options="1 2 3 4",
        solution="faulty_step = 4",
        mistakes={
            "1": "That is what it means for $L$ to be an absolute-errors line.",
            "2": "The point's residual is positive and grows by $d$, and no other changes.",
            "3": r"That holds: $|r + d| \le |r| + d$, whatever the sign of $r$.",
        },
        hints=[
            "Try numbers. Let $L$ score 10 and a rival score 11, and take $d = 5$.",
            "What do steps 2 and 3 allow the two scores to become?",
        ],
        explanation=r"""
            Steps 1 to 3 are true, but the inequality in step 3 points the wrong way. A rival
            whose total grows by *less* than $d$ gains on $L$, and nothing said stops it from
            winning.

            **A repair.** Suppose that a line $L'$ beats $L$ after the move. Consider the blend
            whose $a$ and $b$ are a fraction $h$ of the way from those of $L$ to those of $L'$.
            Its residuals are $(1 - h)r_n + hr_n'$, and
            $|(1 - h)r_n + hr_n'| \le (1 - h)|r_n| + h|r_n'|$. Adding over $n$ shows that the
            blend beats $L$ too, for every $h$ with $0 < h \le 1$.

            Take $h$ so small that the blend, like $L$, passes below the point's original
            position. Then the move added exactly $d$ to both totals, so the blend was beating $L$
            before the move. That contradicts step 1. ∎
        """,
    ),
    Counterexample(
        "absolute_tie",
        solution="""
            tie_x, tie_y = [0, 1, 2, 3], [0, 1, 1, 0]
            one_line, another_line = (0, 0), (0, 1)
        """,
        answer="tie_x, tie_y, one_line, another_line",
        conditions={
            "len(tie_x) == len(tie_y) > 1": (
                "Give two lists of the same length, with at least two points."
            ),
            "len(set(tie_x)) == len(tie_x)": "All the $x$ must be different.",
            "np.shape(one_line) == np.shape(another_line) == (2,)": (
                "Give each line as a pair $(a, b)$."
            ),
            "np.ptp([one_line, another_line], axis=0).max() > 1e-6": "The lines must differ.",
            "np.isclose(lsq.absolute_error(*one_line, tie_x, tie_y),"
            " lsq.absolute_error(*another_line, tie_x, tie_y), rtol=1e-9, atol=1e-12)": (
                r"Your two lines have different values of $E_{\text{abs}}$."
            ),
            "np.isclose(lsq.absolute_error(*one_line, tie_x, tie_y),"
            " lsq.fit_line_absolute(tie_x, tie_y).error, rtol=1e-9, atol=1e-12)": (
                "Your lines tie, but a third line beats both. Try the lines through two points."
            ),
        },
        hints=[
            "With an even number of houses, the bus stop could slide. Let a line do the same.",
            "Try four evenly spaced points, placed symmetrically: two high and two low.",
        ],
        explanation=r"""
            Take $(0, 0)$, $(1, 1)$, $(2, 1)$ and $(3, 0)$. Every level line from $y = 0$ to
            $y = 1$ has $E_{\text{abs}} = 2$. By the theorem it is enough to check the six lines
            through two points. They give 2, 2, 2, 2, 4 and 4, so 2 is the least. Least squares
            has one answer here, $y = \tfrac12$.
        """,
        also_right=["[0, 1, 2, 3], [0, 1, 1, 0], [0.5, 0], [0, 0.5]"],
        also_wrong=[
            "[0, 1, 2], [0, 1], (0, 0), (0, 1)",
            "[0, 0, 1, 1], [0, 1, 0, 1], (0, 0), (0, 1)",
            "[0, 1, 2, 3], [0, 1, 1, 0], (0, 0, 0), (0, 1)",
            "[0, 1, 2, 3], [0, 1, 1, 0], (0, 1), (0, 1)",
            "[0, 1, 2, 3], [0, 1, 1, 0], (0, 0), (0, 2)",
            "[0, 1, 2, 3], [0, 1, 1, 0], (0, -1), (0, 2)",
        ],
    ),
    Counterexample(
        "fool_absolute_line",
        given="x, y = lsq.spring()",
        solution="extra_x, extra_y = 1000, 0",
        conditions={
            "0 <= extra_y <= 130": "The force must be from 0 to 130 N.",
            "0 <= extra_x <= 3000": "The displacement must be from 0 to 3,000 m.",
            "extra_y < 85 or extra_x < 25": (
                "Even if the line obeys this point, it slopes upwards from the middle of the data."
            ),
            "lsq.fit_line_absolute([*x, extra_x], [*y, extra_y]).a < 0": (
                "The slope is not negative yet. Your point needs more votes than all the others "
                "together, and must lie below the middle of the data."
            ),
        },
        hints=[
            "Take a pivot in the middle of the data, near $(15, 75)$. The hundred points are on "
            "average 5 m from it. How many votes do they have?",
            "Your point needs more votes than that, and must vote for a negative slope.",
        ],
        explanation="""
            About a pivot near $(15, 75)$ the hundred points have some 500 votes. One point more
            than 500 m away outvotes them all, and the line passes exactly through it. If its
            force is below about 75 N, the slope is negative. Its residual is then zero, so a
            search for large residuals would blame every point but the guilty one. A displacement
            typed in centimetres could do this.
        """,
        also_right=["2500, 60", "520, 10"],
        also_wrong=["1000, -5000", "1e6, 0", "1000, 120", "300, 0", "0, 130"],
    ),
]
