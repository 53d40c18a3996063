"""The launcher, with a stand-in for the virtual environment's Python that answers in pip's words."""

import os

import pytest

from scripts import launch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")

NO_VERSION = "ERROR: No matching distribution found for typst==0.15.2"


@pytest.fixture
def python(tmp_path, monkeypatch):
    def behaving(script):
        (tmp_path / "python").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "python").chmod(0o755)

    monkeypatch.setattr(launch, "VENV", tmp_path)
    monkeypatch.setattr(launch, "PYTHON", tmp_path / "python")
    return behaving


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (NO_VERSION, "does not exist for this Python"),
        (f"WARNING: Retrying after connection broken by NewConnectionError\n{NO_VERSION}", "Check the connection"),
        (f"WARNING: Retrying after connection broken by CERTIFICATE_VERIFY_FAILED\n{NO_VERSION}", "not trusted"),
        ("error: metadata-generation-failed", "could not be built"),
        ("ERROR: [Errno 28] No space left on device", "The disk is full"),
        ("ERROR: Something new", "The cause is above"),
    ],
)
def test_a_failed_install_names_its_cause_and_is_tried_again(python, capsys, said, cause):
    python(f'[ "$1" = -m ] && echo "{said}" >&2; exit 1')
    for _attempt in range(2):
        with pytest.raises(SystemExit, match=cause):
            launch.install("requirements.txt")
        assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("is_for_x64", "added"), [(True, ["mypy-extensions", "playa-pdf", "psycopg-binary", "typst"]), (False, [])]
)
def test_python_for_x64_gets_what_windows_on_arm_leaves_out(python, tmp_path, is_for_x64, added):
    python(f'[ "$1" = -c ] && exit {int(not is_for_x64)}; echo "$@" > "{tmp_path}/asked"')
    launch.install("requirements.txt")
    assert [word.partition("==")[0] for word in (tmp_path / "asked").read_text().split() if "==" in word] == added


@pytest.mark.parametrize(
    ("environment", "is_a_terminal", "given", "passed_on"),
    [
        ({"DISPLAY": ":0"}, True, [], ["serve", "--open"]),
        ({"WAYLAND_DISPLAY": "wayland-0"}, True, ["--demo"], ["serve", "--open", "--demo"]),
        ({"DISPLAY": ":0"}, True, ["serve"], ["serve"]),
        ({"DISPLAY": ":0"}, False, [], ["serve"]),
        ({"DISPLAY": ":10", "SSH_CONNECTION": "made up"}, True, [], ["serve"]),
        ({}, True, ["--port", "8001"], ["serve", "--port", "8001"]),
    ],
)
def test_only_a_person_at_a_desktop_gets_a_browser(python, monkeypatch, environment, is_a_terminal, given, passed_on):
    python("exit 0")
    ran = []
    with monkeypatch.context() as patch:
        patch.setattr(launch, "run", lambda _manage, *arguments: ran.extend(arguments))
        patch.setattr("os.environ", environment)
        patch.setattr("sys.platform", "linux")
        patch.setattr("sys.stdout.isatty", lambda: is_a_terminal)
        launch.main("start", *given)
    assert ran == passed_on
