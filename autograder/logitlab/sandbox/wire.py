"""Messages between the grader and a worker.

Requests are pickled, since the worker trusts the grader. Replies are MessagePack of plain data,
checked against the types below, since the grader does not trust the worker.
"""

import pickle
import socket
import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from ..kit.outcome import Fault, Outcome, Outline, Place
from ..kit.source import Source
from ..kit.values import Opaque, plain

MAX_REPLY_BYTES = 2_000_000
MAX_TEXT_BYTES = 50_000  # of a reply, apart from the value that it carries
_LENGTH = struct.Struct("<I")
_ARRAY, _OPAQUE = 1, 2
_DTYPES = {np.dtype(code).str: np.dtype(code) for code in "?bhiqBHIQefd"}


class Garbled(Exception):
    """A reply that is malformed or too large."""


@dataclass
class Load:
    source: Source
    exercises: list[str]
    skip: dict[Place, Fault]  # top-level statements that killed an earlier worker


@dataclass
class Invoke:
    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    stand_ins: list[str]


@dataclass
class Remote:
    """Takes the place of an argument that is a function."""

    key: str


@dataclass
class Answer:
    """The grader's answer to an `Ask`."""

    value: Any = None
    error: str = ""


class Ready(msgspec.Struct, tag=True):
    """Sent once the worker is confined, before it reads any request."""


class Starting(msgspec.Struct, tag=True):
    place: Place
    is_import: bool


class Loaded(msgspec.Struct, tag=True):
    outline: Outline


class Ask(msgspec.Struct, tag=True):
    key: str
    args: list[Any]
    kwargs: dict[str, Any]


class Done(msgspec.Struct, tag=True):
    outcome: Outcome


Reply = Ready | Starting | Loaded | Ask | Done


def _extend(value: Any) -> Any:
    """Plain data, with what MessagePack lacks turned into extensions."""
    if isinstance(value, np.ndarray | np.generic):
        dtype = value.dtype.newbyteorder("=")
        fields = dtype.str, value.shape, value.astype(dtype, copy=False).tobytes()
        return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode(fields))
    if isinstance(value, Opaque):
        return msgspec.msgpack.Ext(_OPAQUE, value.kind.encode(errors="replace"))
    if isinstance(value, list):
        return [_extend(item) for item in value]
    if isinstance(value, dict):
        return {key: _extend(item) for key, item in value.items()}
    return value


def _read_extension(code: int, data: memoryview) -> Any:
    if code != _ARRAY:
        return Opaque(bytes(data[:80]).decode(errors="replace"))
    dtype, shape, raw = _array_decoder.decode(data)
    return np.frombuffer(raw, _DTYPES[dtype]).reshape(shape)


_array_decoder = msgspec.msgpack.Decoder(tuple[str, list[int], bytes])
_reply_decoder: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(
    Reply, ext_hook=_read_extension
)


def encode_request(request: Load | Invoke | Answer) -> bytes:
    return _frame(pickle.dumps(request, pickle.HIGHEST_PROTOCOL))


def encode_reply(reply: Reply) -> bytes:
    if isinstance(reply, Done):
        reply.outcome.value = _extend(reply.outcome.value)
    elif isinstance(reply, Ask):
        reply = Ask(reply.key, _extend(reply.args), _extend(reply.kwargs))
    return _frame(msgspec.msgpack.encode(reply))


def decode_reply(data: bytes) -> Reply:
    try:
        reply = _reply_decoder.decode(data)
    except (msgspec.DecodeError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise Garbled from None
    if isinstance(reply, Ask):
        return Ask(reply.key, [plain(arg) for arg in reply.args], plain(reply.kwargs))
    if len(data) > MAX_TEXT_BYTES:
        text = replace(reply.outcome, value=None) if isinstance(reply, Done) else reply
        if len(msgspec.msgpack.encode(text)) > MAX_TEXT_BYTES:
            raise Garbled
    if isinstance(reply, Done):
        reply.outcome.value = plain(reply.outcome.value)
    return reply


def _frame(body: bytes) -> bytes:
    return _LENGTH.pack(len(body)) + body


class Channel:
    """Length-prefixed frames. `waiting` is called each time the socket's timeout passes."""

    def __init__(self, connection: socket.socket, limit: int = 2**32) -> None:
        self._connection, self._limit = connection, limit
        self._buffer = bytearray()

    def send(self, frame: bytes, waiting: Callable[[], None] = lambda: None) -> None:
        rest = memoryview(frame)
        while rest:
            try:
                rest = rest[self._connection.send(rest) :]
            except TimeoutError:
                waiting()

    def receive(self, waiting: Callable[[], None] = lambda: None) -> bytes:
        self._fill(_LENGTH.size, waiting)
        end = _LENGTH.size + _LENGTH.unpack_from(self._buffer)[0]
        if end > self._limit:
            raise Garbled
        self._fill(end, waiting)
        body = bytes(self._buffer[_LENGTH.size : end])
        del self._buffer[:end]
        return body

    def _fill(self, size: int, waiting: Callable[[], None]) -> None:
        while len(self._buffer) < size:
            if self._buffer:
                waiting()  # a trickle of bytes must not stop the clock
            try:
                chunk = self._connection.recv(65536)
            except TimeoutError:
                waiting()
                continue
            if not chunk:
                raise ConnectionResetError
            self._buffer += chunk
