"""How Canvas and Moodle name the files in a download."""

import re
import unicodedata
from dataclasses import dataclass

_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>[^/]*?)_(?P<id>\d{1,18})_assignsubmission_)"
    r"(?P<plugin>[a-z]+)(?P<joint>_?/|_)(?P<file>.+)",
    re.DOTALL,
)
_CANVAS_FILE = r"_(?:(?P<attachment>\d{1,18})_(?P<file>[^/]+)|(?P<entry>(?:text|link)\.html))"
_CANVAS = [
    re.compile(r"(?P<late>LATE_)?(?P<name>)(?P<id>anon_[A-Za-z0-9]{1,18})" + _CANVAS_FILE),
    re.compile(r"(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>\d{1,18})" + _CANVAS_FILE),
]


@dataclass(frozen=True)
class Upload:
    lms: str
    id: str  # Canvas: the user's. Moodle: the participant's, which differs for each assignment
    name: str
    file: str
    prefix: str  # what the LMS expects before the name of a file that goes back
    late: bool = False
    attachment: int = 0  # Canvas numbers uploads in order


def parse(path: str) -> Upload | None:
    """A download that was unpacked and zipped again has folders around it, which are ignored."""
    parts = path.split("/")
    for start in range(len(parts)):
        if match := _MOODLE.fullmatch("/".join(parts[start:])):
            prefix = f"{match['prefix']}file{match['joint']}"
            return Upload("moodle", match["id"], match["name"], match["file"], prefix)
    for pattern in _CANVAS:
        if match := pattern.fullmatch(parts[-1]):
            file, attachment = match["file"] or match["entry"], int(match["attachment"] or 0)
            prefix = parts[-1].removesuffix(file)
            return Upload(
                "canvas", match["id"], match["name"], file, prefix, bool(match["late"]), attachment
            )
    return None


def lms_key(lms: str, lms_id: str) -> str:
    """As kept in the gradebook's lms_user_id."""
    return lms_id if lms == "canvas" else f"{lms}:{lms_id}"


def new_student_id(name: str, lms_id: str) -> str:
    letters = "".join(c if _is_letter(c) else " " for c in unicodedata.normalize("NFC", name))
    return "_".join([*letters.lower()[:40].split(), lms_id])


def squashed(text: str) -> str:
    """For comparing names and headings, whatever their case, spacing and punctuation."""
    return "".join(filter(_is_letter, unicodedata.normalize("NFKC", text).casefold()))


def _is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN"
