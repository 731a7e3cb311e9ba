"""The Jupyter Server extension. Installing the package enables it in every Jupyter server."""

from typing import TYPE_CHECKING

from .save_hook import prepare_for_save

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

# A widget uploads a file as one WebSocket message, and Tornado silently drops one over 10 MiB.
# This is above the table reader's limit, so that an oversized file reaches it and is refused.
MAX_MESSAGE_BYTES = 2**30


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(prepare_for_save)
    # An administrator's own limit takes precedence.
    server.web_app.settings.setdefault("websocket_max_message_size", MAX_MESSAGE_BYTES)
