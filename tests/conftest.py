import pytest

from support.shared import SHARED
from tools.no_skips import NO_PUBLIC_FILES


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(NO_PUBLIC_FILES)
    return SHARED
