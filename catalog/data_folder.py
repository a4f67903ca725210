"""The folder that holds the database, the media and the secret key."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from catalog import environment, settings
from catalog.errors import Refusal

SERVICES = ("web", "queue")


def create() -> None:
    """Call this before Django reads the settings, since it may settle the secret key."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not environment.text("INKGRID_SECRET_KEY"):
            settings.SECRET_KEY = _stored_key()
    except OSError as error:
        raise Refusal(
            f"The data folder {settings.DATA_DIR} cannot be used: {error.strerror}. "
            "INKGRID_DATA_DIR chooses another."
        ) from None


@contextmanager
def reserve(services: Iterable[str]) -> Iterator[None]:
    """The system frees these locks however the process ends, so none is ever stale."""
    with ExitStack() as stack:
        for service in services:
            try:
                stack.enter_context(FileLock(settings.DATA_DIR / f"{service}.lock", timeout=0))
            except Timeout:
                raise Refusal(
                    f"The data folder {settings.DATA_DIR} is in use: Inkgrid is running on it."
                ) from None
        yield


def _stored_key() -> str:
    file = settings.SECRET_KEY_FILE
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.read_text().strip():
            draft = file.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(settings.SECRET_KEY + "\n")
            draft.replace(file)
        return file.read_text().strip()
