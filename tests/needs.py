"""What a test needs of the machine. Without it the test skips, but under CI it fails."""

import os
import shutil

import pytest

from workers.tools import sandbox_problem


def go_without(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need_program(name):
    return shutil.which(name) or go_without(f"needs {name}")


def need_sandbox(config):
    if problem := sandbox_problem(config):
        go_without(problem)
