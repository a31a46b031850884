import socket
import uuid

import pytest

from hardware import service
from hardware.errors import HardwareError


@pytest.mark.parametrize("abstract", [False, True])
def test_each_notice_is_one_datagram(abstract, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    name = f"tableside-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}" if abstract else name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}" if abstract else name)
        service.notify_ready()
        service.notify_watchdog()
        service.notify_stopping()
        assert [listener.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_listener_that_is_full_or_gone_does_not_hold_up_the_screen(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notices")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notices")
        while not caplog.records:
            service.notify_watchdog()
    service.notify_stopping()
    assert "did not get WATCHDOG=1" in caplog.text
    assert "did not get STOPPING=1" in caplog.text


def test_a_computer_without_the_service_is_never_shut_down(monkeypatch):
    monkeypatch.delenv("TABLESIDE_POWER_OFF", raising=False)
    assert not service.can_power_off()
    assert not service.power_off()


def test_a_shut_down_is_asked_for_with_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_POWER_OFF", str(tmp_path / "request"))
    assert service.power_off()
    assert (tmp_path / "request").exists()


def test_a_request_that_cannot_be_made_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_POWER_OFF", str(tmp_path / "gone" / "request"))
    with pytest.raises(HardwareError, match="cannot be shut down: No such file"):
        service.power_off()
