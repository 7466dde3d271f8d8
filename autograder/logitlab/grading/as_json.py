"""A result in the shape that `--json` prints."""

from typing import Any

from ..kit.result import Result


def as_json(result: Result) -> dict[str, Any]:
    return {
        "assignment": result.assignment,
        "score": float(result.score),
        "max_score": float(result.max_score),
        "file": result.file,
        "notes": result.notes,
        "exercises": [
            {
                "name": one.name,
                "score": one.score,
                "max_score": one.max_score,
                "diagnosis": one.diagnosis,
                "status": one.status,
                "message": one.message,
                "place": str(one.place) if one.place else None,
                "details": one.details,
                "advice": one.advice,
                "printed": one.printed,
            }
            for one in result.exercises
        ],
    }
