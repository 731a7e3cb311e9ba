"""`lsq quiz`: versions of a quiz for printing, and their key, drawn from the practice templates."""

import argparse
import itertools
import random
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the command line imports this module, so the rest is imported on use
    from lsq_helpers.exercises.template import PracticeProblem, Template

MAX_VERSION_COUNT = 200
DEFAULT_PROBLEM_COUNT = 6
TEMPLATES_DIRECTORY = Path(__file__).with_name("templates")
FILE_NAMES = ("quiz.html", "key.html")


def write_quiz(
    output_directory: Path,
    lessons: str | None,
    version_count: int,
    problem_count: int | None,
    seed: int,
    title: str,
) -> None:
    """Write quiz.html and key.html. All versions set the same templates, with other numbers."""
    import jinja2

    from lsq_helpers.formatting.markup import render_markdown

    if not 1 <= version_count <= MAX_VERSION_COUNT:
        raise ValueError(f"--versions is {version_count}. Choose 1 to {MAX_VERSION_COUNT}.")
    for path in (output_directory / name for name in FILE_NAMES):
        if path.exists():
            raise ValueError(f"{path} already exists. Choose another --out.")
    versions = draw_versions(lessons, version_count, problem_count, seed)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES_DIRECTORY),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["markdown"] = render_markdown
    options = f"--lessons {lessons} " if lessons else ""
    options += f"--versions {version_count} --problems {len(versions[0])} --seed {seed}"
    context = {"title": title, "versions": versions, "options": options}
    pages = {name: environment.get_template(name).render(context) for name in FILE_NAMES}
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        with (output_directory / name).open("x", encoding="utf-8", newline="\n") as stream:
            stream.write(page)


def draw_versions(
    lessons: str | None, version_count: int, problem_count: int | None, seed: int
) -> list[list[PracticeProblem]]:
    """Return each version's problems. The templates are spread evenly over the lessons."""
    from lsq_helpers.study.practice import select_templates

    templates = select_templates(lessons)
    if problem_count is None:
        problem_count = min(DEFAULT_PROBLEM_COUNT, len(templates))
    if not 1 <= problem_count <= len(templates):
        raise ValueError(
            f"--problems is {problem_count}, and these lessons have {len(templates)} templates. "
            f"Choose 1 to {len(templates)}."
        )
    generator = random.Random(seed)
    # Each lesson's templates get the ranks 0, 1, 2... at random, and the lowest ranks are chosen.
    ranks: list[float] = []
    for _, group in itertools.groupby(lesson for lesson, _ in templates):
        group_ranks = [rank + generator.random() for rank, _ in enumerate(group)]
        ranks += sorted(group_ranks, key=lambda _: generator.random())
    indices = sorted(sorted(range(len(templates)), key=ranks.__getitem__)[:problem_count])
    columns = [
        draw_distinct_problems(templates[index][1], version_count, seed) for index in indices
    ]
    return [list(problems) for problems in zip(*columns, strict=True)]


def draw_distinct_problems(template: Template, count: int, seed: int) -> list[PracticeProblem]:
    """Return `count` problems. Consecutive ones have different answers, to defeat copying."""
    problems: list[PracticeProblem] = []
    for draw_index in itertools.count():
        problem = template.draw_problem(f"{seed}|{template.name}|{draw_index}")
        is_repeat = problems and str(problems[-1].answer) == str(problem.answer)
        if not is_repeat or draw_index > 20 * count:  # a template may have a single answer
            problems.append(problem)
        if len(problems) == count:
            break
    return problems


def run_quiz(args: argparse.Namespace) -> None:
    seed = random.randrange(100_000) if args.seed is None else args.seed
    output_directory = args.out.expanduser()
    write_quiz(output_directory, args.lessons, args.versions, args.problems, seed, args.title)
    print(f"Print {output_directory / 'quiz.html'} from a browser. The answers are in key.html.")
    print(f"To repeat this quiz, add --seed {seed}.")


def add_quiz_command(commands: Any) -> None:
    parser = commands.add_parser("quiz", help="write a quiz for printing, and its key")
    parser.add_argument("--lessons", help="such as 4, 2-5 or 2,4,7-9 (default: all)")
    parser.add_argument("--versions", type=int, default=1, help="default: %(default)s")
    parser.add_argument(
        "--problems", type=int, help=f"in each version (default: {DEFAULT_PROBLEM_COUNT})"
    )
    parser.add_argument("--seed", type=int, help="repeats a quiz (default: a new one)")
    parser.add_argument("--title", default="Least squares quiz", help="default: %(default)s")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIRECTORY", help="nothing is overwritten"
    )
    parser.set_defaults(run=run_quiz)
