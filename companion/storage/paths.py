"""Find the data folder: from the command line, the environment, or the platform's usual place."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder(chosen: Path | None = None) -> Path:
    """`--data` if it was given, or else `TABLESIDE_DATA`, or else the user's data folder."""
    named = chosen or os.environ.get("TABLESIDE_DATA")
    # Absolute, because lgpio may change the working directory as it is imported.
    return Path(named).absolute() if named else user_data_path("tableside", appauthor=False)
