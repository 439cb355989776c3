"""A pytest plugin. With ROCWISE_NO_SKIPS set, as in CI, a skipped test fails the run.

A clone may lack the public test files, so a test that needs them may still skip.
"""

import os

import pytest

NO_PUBLIC_FILES = "the public test files are not at ../shared"


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session: pytest.Session) -> None:
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if not (os.environ.get("ROCWISE_NO_SKIPS") and reporter):
        return
    if any(NO_PUBLIC_FILES not in str(report.longrepr) for report in reporter.stats.get("skipped", ())):
        reporter.write_line("\nTests were skipped, and ROCWISE_NO_SKIPS forbids that.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
