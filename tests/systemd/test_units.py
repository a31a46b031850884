import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hardware.service import WATCHDOG_INTERVAL

FOLDER = Path(__file__).parents[2] / "systemd"
UNITS = sorted(path for pattern in ("*.service", "*.path") for path in FOLDER.glob(pattern))
INSTALLED = "/opt/tableside/current/bin"


def setting(unit, key):
    lines = (FOLDER / unit).read_text().splitlines()
    return " ".join(line.removeprefix(f"{key}=") for line in lines if line.startswith(f"{key}="))


def environment():
    return dict(pair.split("=", 1) for pair in setting("tableside.service", "Environment").split())


@pytest.fixture
def verify(tmp_path):
    if not shutil.which("systemd-analyze"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("systemd is not installed")

    def verify(spoil=str):
        for unit in UNITS:  # The program must exist, so it is this environment's.
            text = unit.read_text().replace(INSTALLED, str(Path(sys.executable).parent))
            (tmp_path / unit.name).write_text(spoil(text))
        command = [
            "systemd-analyze",
            "verify",
            "--recursive-errors=no",
            *(f"./{unit.name}" for unit in UNITS),
        ]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return verify


def test_systemd_finds_no_fault_in_the_units(verify):
    verdict = verify()
    assert (verdict.returncode, verdict.stderr) == (0, "")


def test_it_would_find_a_misspelt_key(verify):
    verdict = verify(lambda text: text.replace("WatchdogSec", "WatchdogSecs"))
    assert verdict.returncode != 0
    assert "WatchdogSecs" in verdict.stderr


@pytest.mark.parametrize(("variable", "unit"), [("POWER_OFF", "power-off"), ("LOGIN", "login")])
def test_a_request_goes_where_it_is_watched_for(variable, unit):
    request = Path(environment()[f"TABLESIDE_{variable}"])
    assert str(request) == setting(f"tableside-{unit}.path", "PathExists")
    assert request.parent == Path("/run", setting("tableside.service", "RuntimeDirectory"))


def test_the_service_the_installer_and_the_command_share_one_data_folder():
    folder = environment()["TABLESIDE_DATA"]
    assert folder == f"/var/lib/{setting('tableside.service', 'StateDirectory')}"
    assert f"DATA={folder}\n" in (FOLDER / "install.sh").read_text()
    assert f"TABLESIDE_DATA:-{folder}}}" in (FOLDER / "tablesidectl").read_text()


def test_the_watchdog_is_fed_many_times_before_it_bites():
    assert int(setting("tableside.service", "WatchdogSec")) >= 10 * WATCHDOG_INTERVAL


def test_the_installer_installs_every_file_here():
    script = (FOLDER / "install.sh").read_text()
    assert [path.name for path in FOLDER.iterdir() if f"/{path.name}" not in script] == []
