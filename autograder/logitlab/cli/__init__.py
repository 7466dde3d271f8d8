"""The command line. Each command imports what it needs, so that the light ones start at once."""

import os
import sys

import typer

from ..errors import GraderFault, UserError
from . import author, instructor, learner

app = typer.Typer(
    help="An autograded course on logistic regression.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (learner, instructor, author):
    app.add_typer(group.commands)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow arrays this small
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="logitlab")
    except UserError as error:
        _fail(str(error))
    except GraderFault as error:
        _fail(f"The grader failed, so nothing was scored. {error}")
    except OSError as error:
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}")


def _fail(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(2)
