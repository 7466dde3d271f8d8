"""Lets an author run `pytest solutions/A` against the reference."""

import pytest

from logitlab.grading.hidden import SuitePlugin


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(SuitePlugin())
