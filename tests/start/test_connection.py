from unittest.mock import Mock

from jupyter_server.services.kernels.websocket import KernelWebsocketHandler

from lessons_lib.start.connection import PromptConnection, ZMQChannelsWebsocketConnection


def test_it_turns_off_tcps_delay_and_then_connects_as_usual(monkeypatch):
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "connect", lambda _: "connected")
    socket = Mock(spec=KernelWebsocketHandler)
    assert PromptConnection(websocket_handler=socket).connect() == "connected"
    socket.set_nodelay.assert_called_once_with(True)
