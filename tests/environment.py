"""A pytest plugin that keeps the tests away from the developer's own data and settings."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("INKGRID_")]:
    if not name.startswith("INKGRID_TEST_"):
        del os.environ[name]
os.environ.pop("DATABASE_URL", None)
if url := os.environ.get("INKGRID_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

os.environ["INKGRID_DATA_DIR"] = tempfile.mkdtemp(prefix="inkgrid-tests-")
atexit.register(shutil.rmtree, os.environ["INKGRID_DATA_DIR"], ignore_errors=True)
