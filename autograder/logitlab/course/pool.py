"""Grades submissions on every core. Each process keeps one fork server for its workers."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from multiprocessing.queues import SimpleQueue
from multiprocessing.util import Finalize

from ..content.library import Assignment
from ..errors import GraderFault, UserError
from ..grading.grader import Grader, Suite
from ..grading.work import read_work, written_answer
from ..kit.source import Unreadable
from ..sandbox.launch import Launcher, Policy
from ..sandbox.spawn import end_with_parent
from .autograded import Record, write_record
from .folder import Course
from .submission import read_submission


@dataclass(frozen=True)
class Job:
    course: Course
    assignment: Assignment
    policy: Policy
    suite: str
    points: tuple[tuple[str, float], ...]


@cache
def load_suite(course: Course, assignment: Assignment) -> Suite:
    """Cached, so that forked processes inherit it."""
    return Suite(assignment, course.seed)


def grade_all(
    job: Job, students: dict[str, str], processes: int | None
) -> Generator[tuple[str, str], None, None]:
    """Start grading `students`, given with their display digests. Gives each with any fault."""
    linux = sys.platform == "linux"
    context = multiprocessing.get_context("fork" if linux else "spawn")
    cores = sorted(os.sched_getaffinity(0)) if linux else range(os.cpu_count() or 1)
    count = min(processes or len(cores), len(students))
    free_cores: SimpleQueue[int | None] = context.SimpleQueue()
    for index in range(count):
        free_cores.put(cores[index] if linux and count == len(cores) else None)
    gc.freeze()  # or each process's collections would walk, and so copy, all that pytest loaded
    pool = ProcessPoolExecutor(count, context, _start_process, (free_cores,))
    futures = {pool.submit(_grade, job, *item): item[0] for item in students.items()}

    def finished() -> Generator[tuple[str, str], None, None]:
        try:
            for future in as_completed(futures):
                yield futures[future], future.result()
        except BrokenProcessPool:
            raise GraderFault("A grading process was killed. Run the command again.") from None
        finally:
            pool.shutdown(cancel_futures=True)

    return finished()


def _start_process(free_cores: "SimpleQueue[int | None]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    end_with_parent()
    # A grader and its worker take turns, which is quicker on one core than across two.
    if (core := free_cores.get()) is not None:
        os.sched_setaffinity(0, [core])


@cache
def _grader(job: Job) -> Grader:
    launcher = Launcher(job.policy, job.course.library.secrets)
    grader = Grader(load_suite(job.course, job.assignment), launcher)
    Finalize(None, grader.close, exitpriority=2)
    Finalize(None, launcher.close, exitpriority=1)
    return grader


@cache
def _shared(job: Job) -> Job:
    """Each task brings its own copy of the job. The first has already read the course's files."""
    return job


def _grade(job: Job, student: str, display: str) -> str:
    job = _shared(job)
    course, assignment, grader = job.course, job.assignment, _grader(job)
    submission = read_submission(course.folder("submitted", student, assignment.name))
    record = Record(submission.digest, job.suite, display, None, submission.problem, [], "")
    try:
        if not record.problem:
            work = read_work(submission.files, course.library)
            record.written = written_answer(work, assignment)
            record.result, source = grader.grade_work(work, course.library)
            record.code = source.all_parts
    except Unreadable as error:
        record.problem = str(error)
    except (UserError, OSError):
        raise  # it would be the same for every student
    except Exception as error:
        return str(error) if isinstance(error, GraderFault) else repr(error)
    folder = course.folder("autograded", student, assignment.name)
    write_record(folder, record, dict(job.points), submission.receipts)
    return ""
