"""`logitlab init`: a new nbgrader course."""

import re
import secrets
from pathlib import Path

import tzlocal

from ..content.library import CONTENT_FOLDERS, SETTINGS_FILE, Library
from ..course import settings
from ..course.folder import GRADEBOOK_FILE, SEED_FILE, Course
from ..disk import read_folder, write_file, write_folder
from ..errors import UserError
from .api import create_gradebook
from .source import write_source

_CONFIG = "nbgrader_config.py"
# On a shared server, students have accounts on the same machine.
_PRIVATE_FOLDERS = ("source", "submitted", "attempts", "autograded", "feedback", "exports")


def create_course(root: Path, timezone: str | None = None) -> Course:
    root = root.resolve()
    ours = (SETTINGS_FILE, _CONFIG, SEED_FILE, GRADEBOOK_FILE, "source", *CONTENT_FOLDERS)
    if taken := [name for name in ours if (root / name).exists()]:
        raise UserError(
            f"{root} already has {taken[0]}, so nothing was written. Name a new folder."
        )
    zone = settings.time_zone(timezone or tzlocal.get_localzone_name() or "UTC", "--timezone")
    for name in CONTENT_FOLDERS:
        write_folder(root / name, read_folder(Library.bundled().root / name))
    for name in ("solutions", *_PRIVATE_FOLDERS):
        (root / name).mkdir(exist_ok=True)
        (root / name).chmod(0o700)
    (root / "exchange").mkdir(exist_ok=True)
    (root / SEED_FILE).touch(0o600)
    (root / SEED_FILE).write_text(f"{secrets.randbits(128)}\n")
    create_gradebook(root / GRADEBOOK_FILE)

    templates = read_folder(Path(__file__).with_name("template"))
    course_id = re.sub(r"[^\w-]+", "_", root.name, flags=re.ASCII).strip("_") or "course"
    for name, template in ((_CONFIG, "nbgrader_config.txt"), (SETTINGS_FILE,) * 2):
        text = templates[template].decode().format(course_id=course_id, timezone=zone.key)
        write_file(root / name, text.encode())
    course = Course(root)
    for assignment in course.library.assignments.values():
        write_source(course, assignment)
    return course
