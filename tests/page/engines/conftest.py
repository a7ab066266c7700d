import os

import pytest

import hatch_build
from tests.support.browser import drivers
from tests.support.browser.programs import programs_or_skip

# Selenium is given every program, and neither downloads nor reports anything.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


@pytest.fixture(scope="session")
def installed():
    hatch_build.build_page()
    return programs_or_skip()


@pytest.fixture(scope="module")
def webkit(installed, tmp_path_factory):
    with drivers.webkit(installed, tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture(scope="module")
def firefox(installed, tmp_path_factory):
    with drivers.firefox(installed, tmp_path_factory.mktemp("firefox")) as driver:
        yield driver
