"""A simulated learner: sends a hub the requests and kernel messages that a browser would."""

import asyncio
import json
import re
import time
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

PATIENCE = 300
Message = dict[str, Any]
_SLIDER = re.compile(r'type="range" name="([^"]+)" max="(\d+)"')


@dataclass(frozen=True)
class Hub:
    port: int
    token: str

    def request(self, scheme: str, path: str, **options: Any) -> HTTPRequest:
        return HTTPRequest(
            f"{scheme}://127.0.0.1:{self.port}{path}",
            headers={"Authorization": f"token {self.token}"},
            request_timeout=PATIENCE,
            **options,
        )

    async def call(self, method: str, path: str, body: object = None) -> Any:
        text = None if body is None else json.dumps(body)
        reply = await AsyncHTTPClient().fetch(self.request("http", path, method=method, body=text))
        return json.loads(reply.body or "null")


class Learner:
    """Works in the lesson that was run last."""

    _socket: WebSocketClientConnection

    def __init__(self, hub: Hub, name: str) -> None:
        self.hub, self.name = hub, name
        self._api = f"/user/{name}/api"
        # Each slider's comm, name and last stop.
        self._sliders: list[tuple[str, str, int]] = []

    async def start_server(self) -> int:
        """Return the server's process id."""
        account = f"/hub/api/users/{self.name}"
        await self.hub.call("POST", account, {})
        await self.hub.call("POST", f"{account}/server", {})
        while not (server := (await self.hub.call("GET", account))["servers"][""])["ready"]:
            await asyncio.sleep(0.25)
        return int(server["state"]["pid"])

    async def read(self, lesson: str) -> Any:
        return (await self.hub.call("GET", f"{self._api}/contents/my-lessons/{lesson}"))["content"]

    async def sign(self, lesson: str) -> None:
        """Save the lesson with this learner's name in it."""
        notebook = await self.read(lesson)
        notebook["metadata"]["learner"] = self.name
        model = {"type": "notebook", "content": notebook}
        await self.hub.call("PUT", f"{self._api}/contents/my-lessons/{lesson}", model)

    async def run(self, lesson: str) -> None:
        """Open a lesson in a kernel of its own, and run every cell."""
        cells = (await self.read(lesson))["cells"]
        kernel = await self.hub.call("POST", f"{self._api}/kernels", {"path": "my-lessons"})
        channels = f"{self._api}/kernels/{kernel['id']}/channels?session_id={uuid4().hex}"
        self._socket = await websocket_connect(self.hub.request("ws", channels))
        self._sliders = []
        for code in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
            for message in await self._send("execute_request", {"code": code, "silent": False}):
                if slider := _SLIDER.search(_data(message).get("state", {}).get("first_html", "")):
                    self._sliders.append((message["content"]["comm_id"], slider[1], int(slider[2])))

    async def drag(self, moves: int) -> list[float]:
        """Sweep the first slider as fast as pictures come back. Return each wait in seconds."""
        if not self._sliders:
            raise RuntimeError("This lesson has no slider to move.")
        comm_id, name, last_stop = self._sliders[0]
        waits = []
        for move in range(moves):
            content = {"id": "", "name": name, "value": str(move % (last_stop + 1)), "pieces": 0}
            data = {"method": "custom", "content": content}
            began = time.perf_counter()
            replies = await self._send("comm_msg", {"comm_id": comm_id, "data": data})
            waits.append(time.perf_counter() - began)
            if not any("html" in _data(reply).get("content", {}) for reply in replies):
                raise RuntimeError(f"Moving the slider {name} brought no new picture.")
        return waits

    async def _send(self, kind: str, content: Message) -> list[Message]:
        """Return what the kernel says in answer, up to the point where it is idle again."""
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self.name, "version": "5.3"}
        request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        await self._socket.write_message(json.dumps(request | {"channel": "shell"}))
        replies: list[Message] = []
        while text := await asyncio.wait_for(self._socket.read_message(), PATIENCE):
            # Binary frames carry widgets' raw buffers, which nothing here needs.
            message = json.loads(text) if isinstance(text, str) else {"parent_header": {}}
            if message["parent_header"].get("msg_id") != header["msg_id"]:
                continue
            if message["msg_type"] == "error":
                raise RuntimeError("\n".join(message["content"]["traceback"]))
            if message["content"].get("execution_state") == "idle":
                return replies
            replies.append(message)
        raise RuntimeError(f"The kernel of {self.name} went away.")


def _data(message: Message) -> Message:
    is_widget = message["msg_type"] in ("comm_open", "comm_msg")
    return dict(message["content"]["data"]) if is_widget else {}
