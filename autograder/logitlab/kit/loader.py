"""Execute a student's source one top-level statement at a time."""

import __future__

import ast
import builtins
import inspect
import linecache
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np

from .capture import MAX_PRINTED, capture, place_of, printable
from .outcome import Fault, Outcome, Place
from .source import Broken, Part, Source, defined_names, statements

ALLOWED_IMPORTS = sys.stdlib_module_names | {"numpy", "matplotlib", "mpl_toolkits", "pylab"}
# Runs one statement that might never end, given its place and whether it is an import.
Supervisor = Callable[[Place, bool, Callable[[], Outcome]], Outcome]


def is_stub(function: Any) -> bool:
    """Whether a function does nothing but raise NotImplementedError."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_names != ("NotImplementedError",):
        return False
    return bool(code.co_nlocals == len(inspect.signature(function).parameters))


class Loader:
    """After construction: the student's namespaces, the first being the main one."""

    def __init__(self, source: Source, exercises: list[str], supervise: Supervisor) -> None:
        self.namespaces: list[dict[str, Any]] = []
        self.faults: list[Fault] = []
        self.unbound: dict[str, Fault] = {}  # names that a failed statement would have defined
        self.printed = ""
        self._source, self._exercises, self._supervise = source, exercises, supervise
        self._modules: dict[str, ModuleType] = {}
        main = self._new_module("")
        if source.is_notebook:
            vars(main)["np"] = np  # the cell that imports it may have been deleted
        self._fill(main, source.parts)

    def _new_module(self, name: str) -> ModuleType:
        module = self._modules[name] = ModuleType(f"submitted_{name}")
        sys.modules[module.__name__] = module  # dataclasses look their module up there
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        module.__file__ = self._source.name
        self.namespaces.append(vars(module))
        return module

    def _fill(self, module: ModuleType, parts: list[Part]) -> None:
        failed, function_above = [], ""
        for filename, node in self._statements(parts):
            if fault := self._run(filename, node, vars(module)):
                failed.append((filename, node, fault))
                if isinstance(node, ast.Return):  # it has lost its indentation
                    self.unbound[function_above] = fault
            elif isinstance(node, ast.FunctionDef):
                function_above = node.name
        for filename, node, fault in failed:
            # A notebook's cells may have been moved above the names that they need.
            early = self._source.is_notebook and fault.message.startswith("NameError")
            if early and not self._run(filename, node, vars(module)):
                continue
            self.faults.append(fault)
            self.unbound |= dict.fromkeys(names_bound_by(node), fault)

    def _statements(self, parts: list[Part]) -> Iterator[tuple[str, ast.stmt | Broken]]:
        for part in parts:
            filename = f"<{part.name}>/"
            linecache.cache[filename] = (len(part.text), None, part.text.split("\n"), filename)
            for node in statements(part.text):
                if isinstance(node, ast.Import):  # `import pandas, numpy` must still give NumPy
                    for alias in node.names:
                        yield filename, ast.copy_location(ast.Import([alias]), node)
                else:
                    yield filename, node

    def _run(self, filename: str, node: ast.stmt | Broken, names: dict[str, Any]) -> Fault | None:
        if isinstance(node, Broken):
            return Fault("syntax", printable(node.message, 200), [place_of(filename, node.line)])
        try:
            flags = __future__.annotations.compiler_flag  # an annotation must not fail a function
            code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        except (SyntaxError, RecursionError) as error:
            line = getattr(error, "lineno", None) or node.lineno
            return Fault("syntax", printable(error.args[0], 200), [place_of(filename, line)])

        def execute() -> Outcome:
            return capture(lambda: exec(code, names), self.namespaces)

        before = {name: names[name] for name in self._exercises if callable(names.get(name))}
        place = place_of(filename, node.lineno)
        if _is_harmless(node):
            outcome = execute()
        else:
            outcome = self._supervise(place, isinstance(node, ast.Import | ast.ImportFrom), execute)
        # Neither `accuracy = accuracy(y, p)` nor a second copy of the stub undoes an answer.
        for name, function in before.items():
            if not callable(names.get(name)) or is_stub(names[name]):
                names[name] = function
        self.printed = (self.printed + outcome.printed)[:MAX_PRINTED]
        if outcome.fault:
            outcome.fault.frames = [place]
        return outcome.fault

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        # Libraries come first, so that a submitted numpy.py replaces nothing.
        if top in ALLOWED_IMPORTS and not level:
            return __import__(name, None, None, fromlist)
        module = self._own_module(name)
        if module is None:
            raise ModuleNotFoundError(
                f"'{top}' cannot be used here, only NumPy, the standard library and your own files"
            )
        for child in fromlist or ():
            self._own_module(f"{name}.{child}".lstrip("."))
        return module if fromlist else self._modules[top]

    def _own_module(self, name: str) -> ModuleType | None:
        known = self._source.modules
        is_package = any(other.startswith(f"{name}.") for other in known)
        if name not in self._modules and (name in known or is_package):
            module = self._new_module(name)
            parent_name, _, child = name.rpartition(".")
            if parent_name:
                setattr(self._own_module(parent_name), child, module)
            self._fill(module, [known[name]] if name in known else [])
        return self._modules.get(name)


def _is_harmless(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        return not node.decorator_list and all(isinstance(d, ast.Constant) for d in defaults)
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def names_bound_by(node: ast.stmt | Broken) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, Broken):
        return defined_names(node.text)
    names = (child for child in ast.walk(node) if isinstance(child, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
