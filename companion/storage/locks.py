"""Advisory locks between processes (`flock`). The kernel releases them when a process ends in any way."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.core.phrases import Fault, say


@contextmanager
def only_screen(folder: Path) -> Iterator[None]:
    """Refuses a second screen on one data folder, as two would write over each other's moves.

    The folder itself is locked, as a full disk has no room for a lock file. If the folder cannot be made, it
    holds no games and needs no lock.
    """
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(folder, os.O_RDONLY, fcntl.LOCK_EX | fcntl.LOCK_NB))
        except BlockingIOError as error:
            raise Fault(
                say(
                    "Tableside is already running on the data folder {folder}. Close it first.",
                    folder=str(folder),
                )
            ) from error
        except OSError:
            pass
        yield


@contextmanager
def maintaining(folder: Path) -> Iterator[None]:
    """Held while the saved games are mended or backed up. Waits for another process that is doing so."""
    with ExitStack() as stack:
        with suppress(OSError):  # Where the lock cannot be made, nothing else can be written either.
            stack.enter_context(locked(folder / "games.lock", os.O_RDONLY | os.O_CREAT, fcntl.LOCK_EX))
        yield


@contextmanager
def locked(path: Path, flags: int, operation: int) -> Iterator[None]:
    descriptor = os.open(path, flags, 0o666)
    try:
        fcntl.flock(descriptor, operation)
        yield
    finally:
        os.close(descriptor)
