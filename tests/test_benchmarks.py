"""CI runs no benchmark, so one could fall behind the code unseen."""

import importlib
import pkgutil

import pytest

import benchmarks


@pytest.mark.parametrize("name", [it.name for it in pkgutil.iter_modules(benchmarks.__path__)])
def test_every_benchmark_imports_and_says_what_it_is_for(name):
    assert importlib.import_module(f"benchmarks.{name}").__doc__
