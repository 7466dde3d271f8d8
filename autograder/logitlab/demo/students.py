"""The work of simulated students, put together from an assignment's mistakes and variants."""

import json
import random
from collections.abc import Mapping

from ..content import notebook
from ..content.answers import answers, solved_with
from ..content.library import Assignment


def simulated_answers(
    assignment: Assignment, rng: random.Random, mistakes: int, loops: bool = False
) -> dict[str, str]:
    """Each exercise's code: right, with loops if asked, except for this many mistakes."""
    chosen = []
    for name in assignment.exercises:
        variants = [one for one in answers(assignment, "variants") if one.label.exercise == name]
        styled = [one for one in variants if "loop" in one.name]
        if loops and styled:
            chosen.append(rng.choice(styled))
    wrong = answers(assignment, "mistakes")
    for name in rng.sample(sorted({one.label.exercise for one in wrong}), mistakes):
        # Earlier ones are drawn more often, so that a simulated class shares some mistakes.
        own = [one for one in wrong if one.label.exercise == name]
        chosen += rng.choices(own, weights=[rank**-1.5 for rank in range(1, len(own) + 1)])
    return solved_with(assignment, chosen)


def filled_notebook(released: bytes, code: Mapping[str, str], written: str = "") -> bytes:
    document = json.loads(released)
    sources = {notebook.answer_id(name): text for name, text in code.items()}
    sources[notebook.WRITTEN] = written or notebook.UNANSWERED
    for cell in document["cells"]:
        cell["source"] = sources.get(cell["id"], cell["source"])
    return json.dumps(document, indent=1).encode()
