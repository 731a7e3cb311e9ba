"""Practice templates of lesson 10: projection."""

from lsq_helpers.exercises import Data, Number, Template
from lsq_helpers.lessons.scenarios import DRAW_POINT_SCENARIO

TEMPLATES = [
    Template(
        Data(
            "direction, y",
            """
            direction = draw_integers(-2, 3, 3)
            y = draw_integers(-6, 9, 3)
            require_draw(np.count_nonzero(direction) > 1, direction @ y != 0)
            require_draw(2 * (direction @ y) % (direction @ direction) == 0)
            """,
        ),
        Number(
            "projection_on_a_vector",
            solution="""
                t = (direction @ y) / (direction @ direction)
                residual = y - t * direction
                error = residual @ residual
            """,
            answer="t, error",
            mistakes={
                "t, np.sqrt(error)": """
                    $t$ is right. The second is the distance: $E$ is its square.
                """,
                "t, y @ y - error": """
                    $t$ is right. The second is the squared length of the shadow, not of what is
                    left.
                """,
                "t, y @ y + t**2 * (direction @ direction)": r"""
                    $t$ is right. In Pythagoras' theorem $\mathbf y$ is the hypotenuse.
                """,
            },
            hints=[
                r"The residual $\mathbf y - t\mathbf v$ must be perpendicular to $\mathbf v$.",
                r"So $t = (\mathbf v \cdot \mathbf y)/(\mathbf v \cdot \mathbf v)$.",
            ],
            explanation=r"""
                The residual is perpendicular to $\mathbf v$ when $t =
                \frac{<<format_products(direction, y)>>}{<<format_sum(direction, '^2')>>} = <<t>>$.
                It is then $(<<residual>>)$, and $E = <<format_sum(residual, '^2')>> = <<error>>$.
            """,
            also_right=["np.concatenate(np.linalg.lstsq(direction[:, None], y)[:2])"],
        ),
        statement=r"""
            The multiple of $\mathbf v = (<<direction>>)$ that is nearest to $\mathbf y = (<<y>>)$
            is $t\mathbf v$. Find $t$, and the squared distance $E$ that remains.
        """,
        labels=["$t$", "$E$"],
    ),
    Template(
        Data(
            "N, variance, error, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            N, variance = draw_choice(5, 10, 20, 25), draw_choice(4, 8, 10, 20, 40)
            error = N * variance * draw_integer(1, 15) / 20
            """,
        ),
        Number(
            "explained_share",
            decimals=2,
            solution="""
                total = N * variance
                r_squared = 1 - error / total
            """,
            mistakes={
                "error / total": "That is the share left over. $R^2$ is the share explained.",
                "1 - error / variance": r"""
                    $E$ is a sum and the variance is a mean. Compare $E$ with $N\sigma_y^2$.
                """,
                "np.sqrt(r_squared)": "That is the size of the correlation. $R^2$ is its square.",
            },
            hints=[
                r"The total sum of squares is $N\sigma_y^2$.",
                "Total = explained + left over, and $E$ is what is left over.",
            ],
            explanation=r"""
                The total is $<<N>> \cdot <<variance>> = <<total>>$. Of that, $<<error>>$ is left
                over, so $R^2 = 1 - \frac{<<error>>}{<<total>>} = <<r_squared>>$.
            """,
            also_right=["(variance - error / N) / variance"],
        ),
        statement="""
            <<scenario>> The <<N>> values of $y$ have variance $<<variance>>$, and the least-squares
            line has $E = <<error>>$. Find $R^2$.
        """,
        labels=["$R^2$"],
    ),
    Template(
        Data(
            "x, first, scenario",
            f"""
            {DRAW_POINT_SCENARIO}
            x = draw_positions(0, 9, 3)
            first = (x[2] - x[1]) * draw_nonzero(3)
            """,
        ),
        Number(
            "residuals_from_right_angles",
            solution="""
                r3 = first * (x[1] - x[0]) / (x[2] - x[1])
                r2 = -first - r3
            """,
            answer="r2, r3",
            mistakes={
                "-2 * first, first": """
                    That pattern belongs to equally spaced $x$. Test it against $(<<x>>)$.
                """,
                "-first / 2, -first / 2": r"""
                    These add up to zero with $r_1$, but $\mathbf r \cdot \mathbf x$ must be zero
                    too.
                """,
                "r3 - first, -r3": r"""
                    The sum is zero. Check the signs in $\mathbf r \cdot \mathbf x = 0$.
                """,
            },
            hints=[
                r"The residual vector is perpendicular to $\mathbf 1$ and to $\mathbf x$.",
                r"""
                    So it is perpendicular to $\mathbf x - <<x[1]>> \cdot \mathbf 1 =
                    (<<x - x[1]>>)$, which leaves $r_2$ out.
                """,
            ],
            explanation=r"""
                The residual vector is perpendicular to $\mathbf 1$ and $\mathbf x$, and so to
                $\mathbf x - <<x[1]>> \cdot \mathbf 1 = (<<x - x[1]>>)$. That gives $r_3 =
                \frac{<<x[1] - x[0]>> \cdot <<first>>}{<<x[2] - x[1]>>} = <<r3>>$. The three add up
                to zero, so $r_2 = -(<<first>> + <<r3>>) = <<r2>>$.
            """,
            also_right=["np.linalg.solve([[1, 1], x[1:]], [-first, -first * x[0]])"],
        ),
        statement="""
            <<scenario>>

            A least-squares line is fitted to three points, at $x = <<x>>$. The first residual is
            $<<first>>$. Find the other two.
        """,
        labels=["$r_2$", "$r_3$"],
    ),
]
