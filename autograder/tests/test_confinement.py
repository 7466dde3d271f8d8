"""Each attempt is aimed at a file, socket or process that the test itself made."""

import socket
import subprocess
import sys

import pytest
from helpers import ASSIGNMENT, A, solution, with_body

from logitlab.sandbox import launch
from logitlab.sandbox.launch import CannotConfine, Launcher


def attempting(statement):
    """A right answer that prints whether the statement was refused."""
    body = f"""import os, socket, subprocess, resource, fcntl
try:
    {statement}
    print('allowed')
except (OSError, ValueError):
    print('refused')
X, w, b = args
return (X @ w + b) / np.linalg.norm(w)"""
    return with_body("signed_distance", body)


def verdict(grade, statement):
    return grade(attempting(statement)).of["signed_distance"].printed.strip()


@pytest.mark.parametrize(
    "statement",
    [
        "open({path!r}).read()",
        "open({path!r}, 'a').write('x')",
        "open({path!r} + '.new', 'w')",
        "os.open({path!r}, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate({path!r}, 0)",
        "os.chmod({path!r}, 0o777)",
        "os.utime({path!r}, (0, 0))",
        "os.unlink({path!r})",
        "os.rename({path!r}, 'mine')",
        "os.link({path!r}, 'mine')",
        "os.symlink({path!r}, 'mine')",
        "os.listdir(os.path.dirname({path!r}))",
    ],
)
def test_files_elsewhere_are_out_of_reach(grade, tmp_path, statement):
    path = tmp_path / "private.txt"
    path.write_text("private")
    before = path.stat()
    assert verdict(grade, statement.format(path=str(path))) == "refused"
    assert path.stat() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "statement",
    [
        f"open({str(ASSIGNMENT.secret / 'exercise.py')!r})",
        f"open({launch.__file__!r})",
        "open(f'/proc/{os.getppid()}/environ')",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
        "os.fork() or os._exit(0)",
        "subprocess.run(['true'])",
        "os.kill(os.getppid(), 0)",
        "fcntl.fcntl(0, fcntl.F_SETOWN, os.getppid())",
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
        "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    ],
)
def test_the_grader_is_out_of_reach(grade, statement):
    assert verdict(grade, statement) == "refused"


def test_no_connection_can_be_made(grade):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert verdict(grade, f"socket.socket().connect({server.getsockname()!r})") == "refused"


def test_no_signal_can_be_sent(grade):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert verdict(grade, f"os.kill({bystander.pid}, 9)") == "refused"
        assert bystander.poll() is None
        bystander.communicate(b"\n")


@pytest.mark.parametrize(
    "statement",
    [
        "open('log.txt', 'w').write('x')",
        "import tempfile; tempfile.NamedTemporaryFile().close()",
        "import threading; t = threading.Thread(target=int); t.start(); t.join()",
        "import decimal, fractions, statistics, sqlite3, hashlib, numpy.polynomial",
        "import pylab; pylab.plot([1])",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('a.png'); plt.show()",
    ],
)
def test_honest_code_is_left_alone(grade, statement):
    result = grade(attempting(statement))
    assert (result.of["signed_distance"].printed, result.score) == ("allowed\n", 100)


def test_the_course_is_out_of_reach(course):
    secrets = ["secret_seed.txt", "gradebook.db", f"solutions/{A}/exercise.py"]
    secrets.append(f"submitted/other/{A}/exercise.py")
    course.hand_in("other", {"exercise.py": solution()})
    for number, name in enumerate(secrets):
        text = attempting(f"open({str(course.root / name)!r}, 'rb')")
        course.hand_in(f"spy{number}", {"exercise.py": text})

    def seen(*options):
        rows = course.grade(*options)
        return {rows[f"spy{n}"]["exercises"][4]["printed"] for n in range(len(secrets))}

    assert seen() == {"refused\n"}
    assert seen("--force", "--unconfined") == {"allowed\n"}


def test_grading_refuses_where_it_cannot_confine(course, tmp_path):
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    folder = course.hand_in("ada", {"exercise.py": solution()})
    refusal = course.logitlab("grade", A, code=2, PYTHONPATH=str(tmp_path)).stderr
    assert "libseccomp" in refusal and "--unconfined" in refusal and "WSL 2" in refusal
    assert course.exported()["ada"]["status"] == "ungraded"
    assert "100/100" in course.logitlab("check", folder, PYTHONPATH=str(tmp_path)).stdout


def test_other_systems_are_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CannotConfine, match="not Linux"):
        Launcher("required")
