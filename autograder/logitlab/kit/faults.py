"""Faults in a student's words."""

import re

from .outcome import Fault

BY_KIND = {
    "timeout": "It ran out of time and was stopped. Look for an endless loop: does its condition "
    "ever become false?",
    "memory": "It ran out of memory. Look for a huge array, or a list that grows without end.",
    "files": "It wrote too many files, or too much into them.",
    "exit": "It called sys.exit() or exit(), which ends the program. Use return instead.",
    "input": "It waits for input(), but nobody is there to type. Use the function's arguments.",
    "crash": "It crashed the Python interpreter, or ended it abruptly.",
    "garbled": "What came back was too large or was not a result. Return numbers and arrays.",
}
_BY_MESSAGE = {
    r"has no attribute 'trapz'|name 'trapz'": "np.trapz is gone from NumPy: use np.trapezoid.",
    r"`np\.mat`|has no attribute 'mat'": "np.mat is gone from NumPy: use np.asarray, and @ for a "
    "matrix product.",
    r"'numpy' has no attribute '(float|int|bool)'|`np\.(float_|NaN|Inf|infty|product)`": (
        "That name is gone from NumPy. Use float, int, bool, np.nan, np.inf or np.prod."
    ),
    r"arrays can be converted to Python scalars": "An array went where one number is needed. The "
    "math module takes no arrays, so use NumPy's functions; and float() no longer takes a "
    "one-element array, so use its .item().",
    r"truth value of an array": "Python's if, and, or, max and min need one value, but got an "
    "array. Use np.where, &, |, np.maximum or np.minimum, with brackets around each comparison.",
    r"could not be broadcast|could not broadcast|non-broadcastable": "Two arrays' shapes do not "
    "fit together. Look for * where @ belongs, a missing transpose, or a sum that dropped an axis.",
    r"matmul: Input operand|not aligned": "The shapes in a matrix product do not fit: the columns "
    "of the left must match the rows of the right. Check the order, and for a missing transpose.",
    r"Cannot cast ufunc": "An in-place operation such as -= tried to store floats in an integer "
    "array. Make a new array instead.",
    r"^IndexError: (index|list index)": "An index runs past the end. Check which dimension each "
    "loop and each index goes over.",
    r"too many indices|AxisError|tuple index out of range": "The code assumes more dimensions "
    "than this array has. Check the docstring for the shapes that it must take.",
    r"must be of integer|only integers, slices|cannot be interpreted as an integer": "A float "
    "went where a whole number is needed, as an index or a count. / always gives a float.",
    r"values to unpack|cannot unpack": "An unpacking gets too many values, or too few.",
    r"'(float|int|numpy\.float64)' (object is not (iter|subscript)able|has no len)"
    r"|'(float|int)' object has no attribute|iteration over a 0-d": (
        "The code treats a single number as an array. np.asarray accepts both."
    ),
    r"object is not callable": "A number or an array is followed by brackets, as if it were a "
    "function. Is a * missing, or does a variable have a function's name?",
    r"ufunc 'bitwise_xor'|operand type\(s\) for \^": "In Python ^ is not a power: use **.",
    r"'NoneType'": "Something is None here. Does a function that you call lack a return?",
    r"^ZeroDivisionError": "It divides by zero. Which count or sum can be 0 here?",
    r"^OverflowError": "A number overflows. Rearrange the formula so that no exponent is large.",
    r"math domain error|expected a positive input": "It takes the log of 0 or less.",
    r"^RecursionError": "The function calls itself without end.",
    r"^NotImplementedError": "A line that raises NotImplementedError is still there: delete it.",
    r"cannot be used here": "It needs a library that this course does not allow. Use NumPy.",
    r"name 'np' is not defined$": "The line `import numpy as np` is missing, or has not been run.",
    r"^UnboundLocalError|cannot access free variable": "A variable is used before it has a value. "
    "Is it set only in some branches, or named like a function that you call?",
    r"^NameError": "It uses a name that has no value here. Check the spelling, "
    "and take what you need from the arguments, not from variables outside the function.",
    r"^PermissionError": "It tried something that graded code may not do: reading or writing "
    "files elsewhere, using the network, or starting a process.",
}


def explain(fault: Fault) -> str | None:
    """The sentence for a fault, or None for an error that only its own message explains."""
    if fault.kind == "syntax":
        return f"Python cannot read this line, which has a syntax error: {fault.message}."
    if fault.kind == "missing" and fault.message:
        return f"There is no function of this name. Is {fault.message} a misspelling of it?"
    if fault.kind == "error":
        return next(
            (text for key, text in _BY_MESSAGE.items() if re.search(key, fault.message)), None
        )
    return BY_KIND.get(fault.kind)


def note_on_skipped(fault: Fault) -> str:
    """One line on a top-level statement that failed."""
    place = fault.frames[0] if fault.frames else "A statement"
    cause = fault.message if fault.kind == "error" else explain(fault)
    return f"{place} was skipped. {cause}"
