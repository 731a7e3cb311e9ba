"""Start a JupyterLab server that is configured for the course."""

import os
from pathlib import Path
from urllib.parse import quote

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.paths import jupyter_config_dir
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from .working_copies import find_last_lesson

SETTINGS_DIRECTORY = str(Path(__file__).with_name("settings"))
LABEXTENSIONS_DIRECTORY = str(Path(__file__).with_name("labextensions"))


class CurrentPythonKernelSpecManager(KernelSpecManager):
    """Offers only the running Python: a kernel registered elsewhere would lack the course."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """Import the package at start-up, so that even the first cell to run gets its advice."""
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--IPKernelApp.code_to_run=__import__('lsq_helpers');"]
        return spec


def start_server(directory: Path, port: int | None, open_browser: bool) -> None:
    """Serve `directory`, open at the lesson last worked on, until the user stops the server."""
    # Server settings made for other work (no token, outputs stripped) must not apply here.
    os.environ["JUPYTER_CONFIG_DIR"] = os.path.join(jupyter_config_dir(), "lsq")

    config = Config()
    config.ServerApp.root_dir = str(directory)
    config.ServerApp.ip = "localhost"
    config.ServerApp.allow_root = True  # in a container there is often no other user
    # Log only errors, so that the URL to open is easy to find.
    config.ServerApp.log_level = config.LabApp.log_level = "ERROR"
    config.ServerApp.kernel_spec_manager_class = CurrentPythonKernelSpecManager
    # An editable install copies the extension once, so name its source, which is always current.
    config.ServerApp.jpserver_extensions = {"lsq_helpers.jupyter.extension": True}
    config.LabApp.extra_labextensions_path = [LABEXTENSIONS_DIRECTORY]
    config.LabApp.app_settings_dir = SETTINGS_DIRECTORY
    config.LabApp.default_url = f"/lab/tree/{quote(find_last_lesson(directory).name)}"
    config.LabApp.open_browser = config.ServerApp.open_browser = open_browser
    if port is not None:
        config.ServerApp.port = port
    if zmq.has("curve"):
        config.MappingKernelManager.transport_encryption = "auto"

    server = LabApp.initialize_server(config=config)
    # Where Node.js is installed, JupyterLab would run it at every page load, for a build check.
    server.web_app.settings["page_config_data"]["buildCheck"] = False
    if not server.identity_provider.token_generated:  # Jupyter prints the URL only if it is
        server.io_loop.add_callback(print_url, server)
    server.start()


def print_url(server: ServerApp) -> None:
    """Print the URL without the user's token, which may be a long-lived secret."""
    print(f"Open {server.connection_url} and enter your own token or password.", flush=True)
