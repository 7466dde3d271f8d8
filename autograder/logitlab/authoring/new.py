"""`logitlab new`: a small working assignment to edit."""

import re
from pathlib import Path

from ..content.library import Assignment, Library
from ..disk import read_folder, write_folder
from ..errors import UserError
from . import generate

_TEMPLATE = Path(__file__).with_name("template")


def new_assignment(here: Path, name: str) -> Assignment:
    root = Library.around(here).root
    if not here.resolve().is_relative_to(root):
        raise UserError("Run this in a course folder. `logitlab init DIR` makes one.")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", name, re.ASCII):
        raise UserError("A name may hold only letters, digits, _ and -, as 06_linear does.")
    assignment = Assignment(root, name)
    if assignment.public.exists() or assignment.secret.exists():
        raise UserError(f"There is already an assignment {name}.")
    write_folder(assignment.public, read_folder(_TEMPLATE / "public"))
    write_folder(assignment.secret, read_folder(_TEMPLATE / "secret"))
    generate.update(assignment)
    return assignment
