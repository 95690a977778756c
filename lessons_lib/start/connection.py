"""The link between the browser and a lesson's kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    A kernel answers a slider with a tiny "busy" and then the picture. Left to itself, TCP holds
    the picture until "busy" is acknowledged, which on Linux adds 40 ms to every step of a drag.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
