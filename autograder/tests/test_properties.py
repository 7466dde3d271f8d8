"""What we parse ourselves, on generated input."""

import ast
import json
from contextlib import suppress

import msgspec
import numpy as np
from helpers import ASSIGNMENT, LIBRARY, answers
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from logitlab.content import record
from logitlab.grading.files import stays_inside
from logitlab.grading.work import read_work, sources_for
from logitlab.kit.outcome import Outcome, Outline
from logitlab.kit.source import Unreadable, statements
from logitlab.kit.values import plain
from logitlab.lms import names
from logitlab.sandbox import wire

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4)
numbers = arrays.arrays(st.sampled_from([bool, np.int8, np.uint64, np.float32, float]), shapes)
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


def nested(leaf):
    def containers(inner):
        return st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)

    return st.recursive(leaf, containers, max_leaves=8)


def across_the_wire(value):
    return wire.decode_reply(wire.encode_reply(wire.Done(Outcome(plain(value))))[4:]).outcome.value


@seeded
@given(nested(leaves | numbers))
def test_a_result_crosses_the_wire_unchanged(value):
    assert repr(across_the_wire(value)) == repr(plain(value))


@seeded
@given(st.data())
def test_a_damaged_reply_is_garbled_or_well_typed(data):
    body = bytearray(wire.encode_reply(wire.Done(Outcome([np.eye(2), 1.0], used=["f"])))[4:])
    for _ in range(data.draw(st.integers(1, 4))):
        body[data.draw(st.integers(0, len(body) - 1))] = data.draw(st.integers(0, 255))
    with suppress(wire.Garbled):
        assert isinstance(wire.decode_reply(bytes(body)).outcome, Outcome)


@seeded
@given(st.sampled_from(["<f8", "|O", "<U9"]), st.lists(st.integers(-1, 2**62), max_size=3))
def test_a_forged_array_takes_no_memory(dtype, shape):
    forged = msgspec.msgpack.Ext(1, msgspec.msgpack.encode([dtype, shape, b""]))
    with suppress(wire.Garbled):
        value = wire.decode_reply(msgspec.msgpack.encode(wire.Done(Outcome(forged)))).outcome.value
        assert max(getattr(value, "shape", ()), default=0) <= 200_000


@seeded
@given(st.sampled_from(list(ASSIGNMENT.exercises)), st.lists(nested(leaves | numbers), min_size=1))
def test_any_results_can_be_judged(suite, name, values):
    class Forger:
        outline, calls = Outline(), 0

        def call(self, *_):
            self.calls += 1
            return Outcome(across_the_wire(values[self.calls % len(values)]))

    record.recording(ASSIGNMENT, name)
    result = suite.explain(Forger(), name)
    suite.score(Forger(), result)
    assert (result.status, result.score) == ("failed", 0)


person = st.text(st.characters(categories=["Ll", "Lo", "Mn"]), min_size=1, max_size=12)
filename = st.from_regex(r"[\w ().-]{1,20}\.py", fullmatch=True)
number = st.integers(1, 10**12)


@seeded
@given(person, person, st.booleans(), number, number, filename)
def test_canvas_names(last, first, late, user, attachment, file):
    upload = names.parse(f"{last}_{first}{'_LATE' * late}_{user}_{attachment}_{file}")
    assert (upload.lms, upload.id, upload.late, upload.file) == ("canvas", str(user), late, file)


@seeded
@given(person, number, st.sampled_from(["/", "_/", "_"]), filename)
def test_moodle_names(name, participant, joint, file):
    upload = names.parse(f"{name} X_{participant}_assignsubmission_file{joint}{file}")
    assert (upload.lms, upload.id, upload.file) == ("moodle", str(participant), file)


@seeded
@given(st.text())
def test_any_name_gives_a_safe_student_id(name):
    student = names.new_student_id(name, "12")
    assert stays_inside(student) and "/" not in student and len(student.encode()) < 255


@seeded
@given(st.sampled_from(list(ASSIGNMENT.exercises)), st.text("()[]{}'\"\\:=+ x#", max_size=12))
def test_damage_to_one_function_leaves_the_others(name, junk):
    text = "\n\n".join(answers(**{name: f"def {name}(x):\n    {junk}"}).values())
    found = {node.name for node in statements(text) if isinstance(node, ast.FunctionDef)}
    assert found >= ASSIGNMENT.exercises.keys() - {name}


cells = st.dictionaries(st.sampled_from(["cell_type", "source", "metadata", "id"]), nested(leaves))
notebooks = st.lists(cells, max_size=3).map(lambda some: json.dumps({"cells": some}).encode())


@seeded
@given(st.sampled_from(["a.py", "a.ipynb", "a.zip"]), st.binary() | notebooks)
def test_any_file_is_read_or_refused_with_a_reason(name, data):
    try:
        sources_for(read_work({name: data}, LIBRARY), ASSIGNMENT, LIBRARY)
    except Unreadable as reason:
        assert name in str(reason)
    else:
        raise AssertionError("none of these holds an exercise")
