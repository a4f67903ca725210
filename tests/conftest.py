import os

import hypothesis
import pytest

from tests.sites import Site

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def isolated_settings(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed


@pytest.fixture
def new_site(tmp_path):
    """Makes empty installs, and ends their processes afterwards."""
    sites = []

    def make(**variables):
        sites.append(Site(tmp_path / f"site-{len(sites)}", **variables))
        return sites[-1]

    yield make
    for site in sites:
        site.close()
        if site.log.exists():
            print(site.output())  # pytest shows it if the test failed


@pytest.fixture(scope="session")
def collected_static(tmp_path_factory):
    return tmp_path_factory.mktemp("static")


@pytest.fixture
def site(transactional_db, new_site, collected_static):
    """An install, not yet started, on the test's own database and media."""
    site = new_site()
    site.share_test_database(collected_static)
    return site
