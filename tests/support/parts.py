"""Real programs that some tests need. In CI a missing one fails the test, and elsewhere it skips."""

import os
import shutil

import pytest


def missing(advice):
    if os.environ.get("CI"):
        pytest.fail(advice)
    pytest.skip(advice)


def program(*names, advice, folders=()):
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or missing(advice)
