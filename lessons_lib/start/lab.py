"""Run JupyterLab on a learner's folder: private, quiet, and with the course's Python."""

import atexit
import logging
import os
import secrets
import shutil
import signal
import sysconfig
from pathlib import Path
from urllib.parse import quote, urlencode

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.paths import jupyter_config_dir
from jupyter_server.serverapp import ServerApp
from jupyterlab.commands import get_user_settings_dir
from jupyterlab.labapp import LabApp
from jupyterlab_server.config import write_page_config
from traitlets import default
from traitlets.config import Config

from lessons_lib.start.connection import PromptConnection
from lessons_lib.start.saving import before_saving

# Each of these opens a pop-up: the first for news and updates, the second to offer a rebuild.
NO_POP_UPS = {
    "disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True},
    "buildCheck": False,
}


class CourseKernelOnly(KernelSpecManager):
    """With no folders to search, Jupyter offers one kernel: this Python, as "python3"."""

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


def serve(folder: Path, lesson: str, jupyter_arguments: list[str]) -> None:
    """Open `lesson` in JupyterLab, and return when the learner stops it."""
    if any(word == "-h" or word.startswith("--help") for word in jupyter_arguments):
        # Prints the options and exits.
        LabApp.launch_instance(jupyter_arguments)  # type: ignore[no-untyped-call]
    config = _config(folder, lesson)
    # The learner's Jupyter config files are not read: they have too many ways to drop the token
    # or listen on the network to override one by one. Arguments typed after `--` still count.
    os.environ["JUPYTER_NO_CONFIG"] = "1"
    # From here on Jupyter's config folder is a temporary one of its own making.
    atexit.register(shutil.rmtree, jupyter_config_dir(), ignore_errors=True)
    write_page_config(NO_POP_UPS, level="user")
    # So that `lessons` is found from a notebook or a terminal tab.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

    server = LabApp.initialize_server(argv=jupyter_arguments, config=config)  # type: ignore[no-untyped-call]
    # Warnings so far were about mistyped arguments. Later ones ("not trusted") only alarm.
    if server.log_level == logging.WARNING:
        server.log_level = logging.ERROR
    # Jupyter's own handler asks for confirmation, or skips its clean-up if there is no terminal.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    # The port opens once the loop is running; before that the address would be refused.
    server.io_loop.add_callback(_print_address, server)
    server.start()


def _print_address(server: ServerApp) -> None:
    page = server.default_url.removeprefix(server.base_url)
    token = urlencode({"token": server.identity_provider.token})
    print(
        f"\nIf the lesson does not open by itself, paste this address into your browser:\n\n"
        f"  {server.connection_url}{page}?{token}\n\n"
        "Leave this window open while you work. To stop, save your lesson and press Ctrl-C here.",
        flush=True,
    )


def _config(folder: Path, lesson: str) -> Config:
    config = Config()
    config.IdentityProvider.token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)

    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.allow_root = True
    config.ServerApp.log_level = logging.WARNING
    config.ServerApp.kernel_spec_manager_class = CourseKernelOnly
    config.ServerApp.kernel_websocket_connection_class = PromptConnection
    config.ServerApp.jpserver_extensions = {"jupyter_server_terminals": True}
    config.ContentsManager.pre_save_hook = before_saving
    if zmq.has("curve"):
        config.MappingKernelManager.transport_encryption = "auto"

    config.LabApp.default_url = f"/lab/tree/{quote(lesson)}"
    config.LabApp.log_level = logging.WARNING
    config.LabApp.extension_manager = "readonly"
    # Theme and font size follow the learner. Tabs left open in their other projects do not.
    config.LabApp.user_settings_dir = get_user_settings_dir()
    config.LabApp.workspaces_dir = str(folder / ".workspaces")
    return config
