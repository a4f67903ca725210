"""The `inkgrid` command, which is also `manage.py`."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "catalog.settings"
    # `--demo` picks the database, so it is read before the settings are, for every command.
    if "--demo" in sys.argv:
        os.environ["INKGRID_DEMO"] = "1"
    from django.core.management import execute_from_command_line

    execute_from_command_line([word for word in sys.argv if word != "--demo"])
