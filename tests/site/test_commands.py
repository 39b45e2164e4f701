"""`python3 serve.py` in a checkout, and `heldout` installed from git or a wheel."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from heldout.paths import COURSE
from serving import serving

OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@pytest.fixture
def checkout(source, site):
    """A checkout of the small course. Asking for `site` fills the cache first."""
    shutil.copytree(COURSE / "py", source / "py", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("serve.py", "pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(COURSE / name, source)
    return source


@contextmanager
def started(*command, **options):
    """Yields the server's address, and a function that waits for a line of its output."""
    arguments = [*map(str, command), "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(arguments, **pipes, **options) as process:

        def wait_for(pattern):
            said = ""
            for line in process.stdout:
                said += line
                if found := re.search(pattern, line):
                    return found[0]
            pytest.fail(f"The server stopped, having said:\n{said}")

        try:
            yield wait_for(r"http://127\.0\.0\.1:\d+/"), wait_for
        finally:
            process.terminate()


def fetch(address):
    with urlopen(address) as response:
        return response.read().decode()


def test_a_second_run_needs_no_network_and_follows_edits(checkout, tmp_path):
    (checkout / ".venv").symlink_to(COURSE / ".venv")
    lesson = checkout / "lessons" / "one.md"
    with serving(tmp_path) as nothing:
        offline = OUTSIDE | {"PIP_NO_INDEX": "1", "NPM_CONFIG_REGISTRY": nothing}
        with started(sys.executable, checkout / "serve.py", env=offline) as (address, wait_for):
            assert "A summary." in fetch(address + "lessons/one.html")
            lesson.write_text("# One\n\n[[broken]]\n")
            assert wait_for(r"one\.md:3: no lesson defines")
            assert "A summary." in fetch(address + "lessons/one.html")
            lesson.write_text("# One\n\nMended.\n")
            wait_for("Rebuilt")
            assert "Mended." in fetch(address + "lessons/one.html")


def test_a_taken_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, COURSE / "serve.py", "--port", port]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_first_run_with_no_network(checkout):
    offline = OUTSIDE | {"PIP_NO_INDEX": "1"}
    command = [sys.executable, checkout / "serve.py"]
    result = subprocess.run(command, env=offline, capture_output=True, text=True, check=False)
    assert "The first run needs a network" in result.stderr
    assert not (checkout / ".venv" / "installed.txt").exists()


def run(*command, **options):
    subprocess.run(command, env=OUTSIDE, check=True, **options)


def shown_in_a_notebook(python, folder, monkeypatch):
    """The kernel is the new environment's Python. It borrows only what that lacks: Jupyter."""
    launch = (
        f"import sys; sys.path.append({sysconfig.get_path('purelib')!r}); "
        "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
    )
    spec = {"argv": [str(python), "-c", launch, "-f", "{connection_file}"], "language": "python"}
    (kernel := folder / "kernels" / "new").mkdir(parents=True, exist_ok=True)
    (kernel / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(folder))
    cell = new_code_cell("import heldout; print(heldout.__file__); heldout.figure('density')")
    NotebookClient(new_notebook(cells=[cell]), kernel_name="new").execute(cwd=folder, env=OUTSIDE)
    assert cell.outputs[0].text.startswith(str(python.parents[1]))
    return cell.outputs[-1].data["text/html"]


def test_installed_from_git_and_from_a_wheel(checkout, tmp_path, monkeypatch):
    """One new environment serves both in turn, since its libraries are slow to install."""
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Start"]):
        run("git", *step, cwd=checkout)
    run(sys.executable, "-m", "venv", home := tmp_path / "environment")
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": home}))
    pip, heldout = scripts / "pip", scripts / "heldout"
    run(pip, "install", "-q", f"git+{checkout.as_uri()}")
    run(pip, "wheel", "-q", "--no-deps", checkout, cwd=tmp_path)
    checkout.rename(tmp_path / "gone")

    run(heldout, "build", "out", cwd=tmp_path)
    assert "A summary." in (tmp_path / "out" / "lessons" / "one.html").read_text("utf-8")
    with started(heldout, "serve", cwd=tmp_path, env=OUTSIDE) as (address, _):
        assert 'data-figure="knn-vs-line"' in fetch(address)
    assert "<svg" in shown_in_a_notebook(scripts / "python", tmp_path, monkeypatch)

    run(pip, "uninstall", "-qy", "heldout")
    run(pip, "install", "-q", *tmp_path.glob("heldout-*.whl"))
    assert "<svg" in shown_in_a_notebook(scripts / "python", tmp_path, monkeypatch)
    run(heldout, "new", "mine", cwd=tmp_path)
    (lesson := tmp_path / "mine" / "lessons" / "welcome.md").write_text("# Mine\n\nFirst.\n")
    run(heldout, "build", "out", "--course", "mine", cwd=tmp_path)
    assert "First." in (tmp_path / "out" / "lessons" / "welcome.html").read_text("utf-8")
    with started(heldout, "serve", cwd=lesson.parent, env=OUTSIDE) as (address, wait_for):
        assert "A summary." in fetch(address + "lessons/one.html")
        lesson.write_text("# Mine\n\nSecond.\n")
        wait_for("Rebuilt")
        assert "Second." in fetch(address + "lessons/welcome.html")
