"""The only package that imports nbgrader, which is slow to load."""

import sys

# jsonschema would spend half of nbgrader's import time on a grammar for a format that no
# notebook uses. It does without when the import fails.
if "jsonschema" not in sys.modules:
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
