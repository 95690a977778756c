import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from traitlets.config import PyFileConfigLoader

HUB = Path(__file__).resolve().parents[2] / "hub"


@pytest.fixture
def one_server():
    return PyFileConfigLoader("jupyterhub_config.py", path=str(HUB)).load_config()


@pytest.fixture
def kubernetes():
    return yaml.safe_load((HUB / "values.yaml").read_text(encoding="utf-8"))


def test_nobody_can_log_in(one_server, kubernetes):
    nobody = {"authenticator_class": "null"}
    assert one_server.JupyterHub == nobody | {"bind_url": "http://127.0.0.1:8000"}
    assert kubernetes["hub"]["config"] == {"JupyterHub": nobody}


def test_both_routes_start_a_learner_the_same_way(one_server, kubernetes):
    assert kubernetes["singleuser"]["cmd"] == one_server.Spawner.cmd
    assert kubernetes["singleuser"]["defaultUrl"] == one_server.Spawner.default_url


def test_the_first_page_is_the_learners_own_copy(one_server, tmp_path):
    server = tmp_path / "jupyterhub-singleuser"
    server.write_text('#!/bin/sh\necho "server got $*"\n')
    server.chmod(0o755)
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.defpath])
    output = subprocess.check_output(
        [*one_server.Spawner.cmd, "--debug"],
        env=os.environ | {"HOME": str(tmp_path), "PATH": path},
        text=True,
    )
    assert output.endswith("server got --debug\n")
    assert (tmp_path / one_server.Spawner.default_url.removeprefix("/lab/tree/")).is_file()
