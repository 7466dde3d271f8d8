"""`logitlab check`: the full suite on a learner's own work."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..content.library import Assignment
from ..errors import UserError, unknown
from ..grading.as_json import as_json
from ..grading.files import is_clutter, kind_of
from ..grading.grader import Grader, Suite
from ..grading.hidden import PUBLIC_SEED
from ..kit import text
from ..kit.result import Result
from ..kit.source import Unreadable
from ..sandbox.launch import Launcher
from .locate import Target, work_at


class Checker:
    def __init__(
        self, launcher: Launcher, targets: list[Target], only: str | None, json: bool
    ) -> None:
        if only:
            known = [name for target in targets for name in target.assignment.exercises]
            targets = [target for target in targets if only in target.assignment.exercises][:1]
            if not targets:
                raise unknown("exercise", only, known)
        self._launcher, self._targets, self._only, self._json = launcher, targets, only, json
        self._graders: dict[Assignment, Grader] = {}
        self._style = text.Style.of(sys.stdout)

    def check(self) -> bool:
        """Print the report, and say whether everything has full marks."""
        grade = self._grade if len(self._targets) == 1 else self._grade_or_explain
        outcomes = [grade(target) for target in self._targets]
        self._show(self._targets, outcomes)
        return all(isinstance(one, Result) and not one.next_to_fix for one in outcomes)

    def watch(self) -> None:
        """Check again whatever is saved, until interrupted."""
        from watchfiles import watch

        folders = {
            target: target.path if target.path.is_dir() else target.path.parent
            for target in self._targets
        }
        changes = watch(
            *folders.values(),
            watch_filter=lambda _, path: _is_work(Path(path)),
            step=15,
            debounce=100,
            rust_timeout=1,
            yield_on_timeout=True,
            recursive=any(target.path.is_dir() for target in self._targets),
        )
        with closing(changes):
            next(changes)  # it is watching from here on, so a save during the first check counts
            self._refresh(self._targets)
            for batch in changes:
                for target, folder in folders.items():
                    if any(Path(path).is_relative_to(folder) for _, path in batch):
                        self._refresh([target])

    def close(self) -> None:
        for grader in self._graders.values():
            grader.close()

    def _refresh(self, targets: list[Target]) -> None:
        outcomes = [self._grade_or_explain(target) for target in targets]
        if sys.stdout.isatty() and not self._json:
            print("\x1b[2J\x1b[H", end="")
        self._show(targets, outcomes, focus=True)
        if not self._json:
            print("\nWatching for a save. Ctrl-C stops.", flush=True)

    def _grade(self, target: Target) -> Result:
        if target.assignment not in self._graders:
            suite = Suite(target.assignment, PUBLIC_SEED)
            self._graders[target.assignment] = Grader(suite, self._launcher)
        try:
            work = work_at(target.path, target.library)
            result, _ = self._graders[target.assignment].grade_work(work, target.library)
        except Unreadable as error:
            raise UserError(str(error)) from None
        if self._only:
            return replace(result, exercises=[result.by_name[self._only]], carried_over=[])
        return result

    def _grade_or_explain(self, target: Target) -> Result | str:
        try:
            return self._grade(target)
        except (UserError, FileNotFoundError) as error:  # an editor may be halfway through a save
            return str(error)

    def _show(
        self, targets: list[Target], outcomes: list[Result | str], focus: bool = False
    ) -> None:
        only = outcomes[0] if len(outcomes) == 1 else None
        if self._json:
            objects = list(map(self._json_of, targets, outcomes))
            lines = [json.dumps(objects[0] if only else objects, indent=2)]
        elif isinstance(only, Result):
            lines = text.result_lines(only, self._style, focus=focus)
            if first := only.next_to_fix:
                lines.append(self._style.paint(f"Stuck? logitlab hint {first.name}", "2"))
        else:
            lines = list(self._progress(targets, outcomes))
        text.write("\n".join(lines), sys.stdout)

    def _json_of(self, target: Target, outcome: Result | str) -> dict[str, object]:
        if isinstance(outcome, Result):
            return as_json(outcome)
        return {"assignment": target.assignment.name, "score": None, "problem": outcome}

    def _progress(self, targets: list[Target], outcomes: list[Result | str]) -> Iterator[str]:
        style = self._style
        next_lines: list[str] = []
        width = max(len(target.assignment.name) for target in targets)
        for target, outcome in zip(targets, outcomes):
            name = f"{target.assignment.name:<{width}}"
            if isinstance(outcome, str):
                yield f"{style.mark('failed')} {name}  cannot be checked"
                yield from style.wrap(outcome)
                continue
            marks = "".join(style.mark(one.status) for one in outcome.exercises)
            first = outcome.next_to_fix
            score = f"{outcome.score:>4g}/{outcome.max_score:g}"
            yield f"{style.mark(first.status if first else 'passed')} {name}  {score}  {marks}"
            if first and not next_lines:
                next_lines = text.exercise_lines(first, style) * (first.status == "failed")
                next_lines += [
                    f"Next: {first.task} in {target.path.name}/{outcome.file}",
                    f"The lesson is {target.path.name}/README.md.",
                    style.paint(f"Stuck? logitlab hint {first.name}", "2"),
                ]
        yield ""
        finished = all(isinstance(outcome, Result) for outcome in outcomes)
        yield from next_lines or ["Every exercise has full marks. Well done."] * finished


def _is_work(path: Path) -> bool:
    return bool(kind_of(path.name)) and not any(map(is_clutter, path.parts[-2:]))
