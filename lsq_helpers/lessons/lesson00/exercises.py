"""Exercises of lesson 0: start here."""

from lsq_helpers.exercises import Number

EXERCISES = [
    Number(
        "slope_and_intercept",
        solution="a, b = -2, 7",
        mistakes={
            "7, -2": """
                You took the numbers in the order in which they are written. In this course $a$ is
                the slope: the number that multiplies $x$, wherever it stands.
            """,
            "2, 7": "The minus sign belongs to the slope. Does this line rise or fall?",
            "7, 2": "Two things to mend: $a$ is the number that multiplies $x$, and it has a sign.",
            "-2, 3.5": "The line meets the $x$-axis there. The intercept is $y$ at $x = 0$.",
        },
        hints=[
            "Rewrite $7 - 2x$ with the term in $x$ first.",
            "The intercept is $y$ at $x = 0$. The slope is the change in $y$ as $x$ goes up by 1.",
        ],
        explanation="""
            $7 - 2x = (-2)x + 7$. The line starts from 7 at $x = 0$, and falls by 2 for each unit
            of $x$.
        """,
        also_right=["[-2.0, 7.0]"],
    ),
]
