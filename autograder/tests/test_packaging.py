import ast
import graphlib
import subprocess
import sys
import sysconfig
from importlib.util import resolve_name

from helpers import ENVIRONMENT, REPOSITORY, A, solution, with_body

from logitlab.content.library import PACKAGE

LAYERS = """errors disk kit suite sandbox content grading learner authoring course nbgrader_link
    lms demo cli __main__"""


def imports():
    """Each module of the engine, with those that it imports."""
    paths = [path for path in PACKAGE.rglob("*.py") if "template" not in path.parts]
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in paths
    }
    graph = {}
    for module, path in modules.items():
        package = module if path.name == "__init__.py" else module.rpartition(".")[0]
        graph[module] = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = resolve_name("." * node.level + (node.module or ""), package)
                children = [f"{base}.{alias.name}" for alias in node.names]
                graph[module] |= {child if child in modules else base for child in children}
    return graph


def test_imports_run_one_way():
    graph, layers = imports(), LAYERS.split()
    graphlib.TopologicalSorter(graph).prepare()  # raises on a cycle
    for module, imported in graph.items():
        for other in imported:
            assert layers.index(other.split(".")[1]) <= layers.index(module.split(".")[1]), module


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def call(*command):
        return subprocess.run(
            command, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
        ).stdout

    call(sys.executable, "-m", "build", "--wheel", "--outdir", ".", REPOSITORY)
    call(sys.executable, "-m", "venv", "env")
    call("env/bin/pip", "install", "--no-deps", *tmp_path.glob("*.whl"))
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    assert {"logitlab"} == {p.name for p in packages.iterdir()} & {
        "logitlab",
        "datasets",
        "solutions",
    }
    # The dependencies are borrowed. Their folder's .pth files, such as the editable one, are not.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert "20 graded" in call("env/bin/logitlab", "demo", "class")
    installed = packages / "logitlab" / "bundled" / "solutions" / A / "exercise.py"
    assert installed.exists()
    (tmp_path / "spy.py").write_text(with_body("predict", f"open({str(installed)!r})"))
    (tmp_path / "right.py").write_text(solution())
    assert "PermissionError" in call("env/bin/logitlab", "check", "spy.py")
    assert "100/100" in call("env/bin/logitlab", "check", "right.py")
