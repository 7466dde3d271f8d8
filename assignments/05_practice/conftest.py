"""Lets `pytest` run the checks in test_exercise.py."""

from logitlab.kit.pytest_plugin import pytest_configure

__all__ = ["pytest_configure"]
