"""Turns a practice template into the declarations of a problem set."""

import random
from dataclasses import replace

from lsq_helpers.exercises import Choice, Data
from lsq_helpers.exercises.snippets import dedent_source
from lsq_helpers.lessons.registry import find_template

from .problems import Problem

SEED_POOL_SIZE = 500
# The handout has no solution with which to reject a degenerate draw, so it picks a tested seed.
DATA_CODE = """\
from lsq_helpers.exercises.template_scope import draw_values
{variable} = draw_values({names!r}, {code!r}, {statement!r}, random.choice({seeds}))"""


def use_template(
    template_name: str, *, points: float, name: str | None = None
) -> list[Data | Problem]:
    """Declare a part that gives each student their own draw of a practice template.

    Parameters
    ----------
    template_name
        The name of a template. docs/practice.md lists them.
    points
        The part's points.
    name
        The part's name; the default is `template_name`. Give it to use a template twice.

    Examples
    --------
    >>> data, problem = use_template("line_from_points", points=2, name="line")
    >>> problem.exercise.part_names
    ['line_a', 'line_b']
    """
    template = find_template(template_name)
    exercise = template.exercise
    name = name or template_name
    # Prefixed, since all the parts of a handout share one namespace.
    variables = [f"{name}_{part_name}" for part_name in exercise.part_names]
    data_variable = f"{name}_question"

    pairs = zip(template.labels, variables, strict=True)
    instruction = "; ".join(f"{label} as `{variable}`" for label, variable in pairs)
    if isinstance(exercise, Choice):
        instruction += ", in quotation marks"
    generator = random.Random(name)
    data_code = DATA_CODE.format(
        variable=data_variable,
        names=template.data.names,
        code=dedent_source(template.data.code),
        statement=f"{template.full_statement}\n\nGive {instruction}.",
        seeds=[template.draw_valid_values(generator)[0] for _ in range(SEED_POOL_SIZE)],
    )
    solution_lines = [
        f"globals().update({data_variable})  # this student's numbers",
        dedent_source(exercise.given),
        dedent_source(exercise.solution),
        f"{', '.join(variables)} = {', '.join(exercise.part_names)}",
    ]
    exercise = replace(
        exercise,
        name=name,
        given="",
        solution="\n".join(filter(None, solution_lines)),
        answer=", ".join(variables),
    )
    return [Data(data_variable, data_code), Problem(exercise, points=points)]
