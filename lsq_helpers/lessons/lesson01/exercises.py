"""Exercises of lesson 1: the problem."""

from lsq_helpers.exercises import Choice, Counterexample, Number

EXERCISES = [
    Choice(
        "two_kinds_of_miss",
        options=["left right both neither", "a b c"],
        solution='picture, reason = "left", "b"',
        mistakes={
            '"both", ...': """
                The right-hand picture has no noise. What would a second reading at the same
                displacement give there, and a third?
            """,
            '"right", ...': """
                A pattern is not a sign that averaging will help. In which picture would a second
                reading at the same displacement differ from the first?
            """,
            '"neither", ...': """
                A noisy reading is as likely to be too high as too low. What does that do to the
                total of 1,000 errors, and so to their average?
            """,
            '"left", "a"': "The picture is right, but that reason would apply to the other too.",
            '"left", "c"': "The picture is right, but that reason says that averaging never helps.",
        },
        hints=[
            "Fix one displacement. In each picture, what do the 1,000 readings there look like?",
            "What is the average of 1,000 copies of one number?",
        ],
        explanation="""
            On the left, each reading has a fresh error, as often up as down, so the average closes
            in on the line. On the right, all 1,000 readings are the same, and their average is as
            far from the line as ever. More data reduce the effect of noise. A law that bends needs
            a curve that bends.
        """,
    ),
    Counterexample(
        "miss_every_point",
        given="x, y = np.array([0, 1, 2]), np.array([0, 3, 2])",
        solution="a, b = 1, 1",
        conditions={
            "np.abs(y - (a * x + b)).min() > 1e-9": "Your line passes through one of the points.",
            "np.abs(y - (a * x + b)).max() < 4 - 1e-9": """
                Your worst miss beats none of the three lines. Work out their worst misses first,
                measuring vertically.
            """,
            "np.abs(y - (a * x + b)).max() < 2 - 1e-9": """
                You have beaten two of the three lines, but not the best of them. At which point is
                your worst miss? Move the line towards it.
            """,
        },
        hints=[
            "Sketch the three lines. Each misses only the third point: by how much, vertically?",
            "Take the best of the three, and slide it a little towards the point that it misses.",
        ],
        explanation="""
            The lines through two points are $y = 3x$, $y = 4 - x$ and $y = x$, with worst misses
            4, 4 and 2. Slide $y = x$ upwards. Its miss at $(1, 3)$ shrinks while two small misses
            appear, until at $y = x + 1$ all three equal 1. Sharing out the misses can beat hitting
            some points exactly, so the best line need not touch the data at all.
        """,
        also_right=["1, 0.5", "0.8, 1.3"],
        also_wrong=["1, 0", "1.5, 0", "0, 10", "0, 0.5", "1, 2"],
    ),
    Number(
        "curve_through_three",
        given="x, y = np.array([0, 1, 2]), np.array([2, 3, 7])",
        solution="""
            a3 = 4 - 1
            a2 = 1 - a3
            a1 = 2 - a3
        """,
        answer="a1, a2, a3",
        mistakes={
            "a2, a1, a3": "You put the slope first, as in $ax + b$. Here $a_1$ goes with $f_1$.",
            "np.polyfit(x, y, 2)[::-1]": "That curve uses $x^2$. The third function is $2^x$.",
            "y": "Those are the heights of the points. Each height is a sum of all three terms.",
            "a3, a2, a1": "The order is reversed: $a_3$ goes with $f_3$, the power of 2.",
        },
        hints=[
            "Put each point into $y = a_1 + a_2 x + a_3 2^x$ to get three equations.",
            """
            Subtract each equation from the next to remove $a_1$. Subtract again to remove $a_2$.
            """,
        ],
        explanation="""
            The points give $a_1 + a_3 = 2$, then $a_1 + a_2 + 2a_3 = 3$, then
            $a_1 + 2a_2 + 4a_3 = 7$. Subtracting each from the next leaves $a_2 + a_3 = 1$ and
            $a_2 + 2a_3 = 4$, so $a_3 = 3$, $a_2 = -2$ and $a_1 = -1$.

            The curve is exponential, yet the equations are linear: once $x$ is a number, so is
            $2^x$. That is why (1.1) is no harder than a line. Here three points fix the three
            coefficients, and with a fourth we would need a best fit again.
        """,
        also_right=["-1, -2, 3"],
    ),
    Number(
        "average_slope",
        solution="average_slope = 4.8 + (26.5 - 25) / 5",
        mistakes={
            "4.8": "One correction does change the average. How many slopes use the last force?",
            "5.1 - 3.6": """
                The sixth force ends one slope and begins the next. You have changed only the first
                of them.
            """,
            "5.1 + 3.6": """
                You have changed the slope that begins at the sixth force. Another one ends there.
            """,
            "4.8 + 1.5 / 10": "A slope is a change in force divided by a step in $x$, here 0.5.",
            "4.8 + 1.5 / 0.5": "That adds the whole change in one slope. The average is of ten.",
            "0.3": "That is the change in the average. Give the new average.",
            "4.8 + 3 / 11": "Eleven points have only ten slopes between them.",
            "4.8 - 0.3": "The last force goes up. Does that make the last slope larger or smaller?",
        },
        hints=[
            "Call the forces $y_1$ to $y_{11}$, and write out the sum of the first three slopes.",
            "All the slopes have the same denominator. What is left when you add the numerators?",
        ],
        explanation=r"""
            In the sum of the slopes, each inner force is added once and subtracted once:

            $$
            \frac{(y_2 - y_1) + (y_3 - y_2) + \dots + (y_{11} - y_{10})}{10 \times 0.5}
            = \frac{y_{11} - y_1}{5}.
            $$

            The sixth force makes no difference, and the last adds $1.5/5 = 0.3$, giving 5.1.

            For equally spaced $x$, the average slope is the slope from the first point to the
            last. The lesson's 5.14 ignored 98 of its 100 measurements.
        """,
        also_right=["5.1", "sp.Rational(51, 10)"],
    ),
]
