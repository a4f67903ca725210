"""Static files: hashed and compressed once `up` has collected them, plain until then."""

import warnings
from typing import Any

from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "No directory at")  # nothing collected yet
            super().__init__(*arguments)
