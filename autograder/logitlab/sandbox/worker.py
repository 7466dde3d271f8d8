"""The process that holds a student's code. Nothing in here is trusted by the grader."""

import os
import pickle
import random
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..kit.capture import OutOfTime
from ..kit.outcome import Outcome, Place
from ..kit.program import Program
from ..kit.values import plain
from . import wire


def serve(connection: socket.socket) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(null, standard)
    signal.signal(signal.SIGINT, _stop)
    random.seed(0)
    np.random.seed(0)
    with suppress(ConnectionError):
        _Session(wire.Channel(connection)).run()


def _stop(*_: object) -> None:
    """The grader's last word before the kill: a chance to say which line was running."""
    raise OutOfTime


class _Session:
    def __init__(self, channel: wire.Channel) -> None:
        self._channel = channel
        self._loading = True
        self._turn = threading.Lock()  # a student's threads must not take each other's answers

    def run(self) -> None:
        self._send(wire.Ready())
        load: wire.Load = self._receive()
        program = Program.load(load.source, load.exercises, partial(self._supervise, load))
        self._loading = False
        self._send(wire.Loaded(program.outline))
        while True:
            call: wire.Invoke = self._receive()
            outcome = program.call(
                call.name,
                tuple(map(self._argument, call.args)),
                {name: self._argument(value) for name, value in call.kwargs.items()},
                {name: self._remote(name) for name in call.stand_ins},
            )
            self._send(wire.Done(outcome))

    def _supervise(
        self, load: wire.Load, place: Place, is_import: bool, execute: Callable[[], Outcome]
    ) -> Outcome:
        if not self._loading:  # a module imported inside a function runs on that call's time
            return execute()
        if place in load.skip:
            return Outcome(fault=load.skip[place])
        self._send(wire.Starting(place, is_import))
        outcome = execute()
        if outcome.fault and outcome.fault.kind == "memory":
            self._send(wire.Done(outcome))  # it may still hold the memory: start again without it
        return outcome

    def _argument(self, value: Any) -> Any:
        return self._remote(value.key) if isinstance(value, wire.Remote) else value

    def _remote(self, key: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            question = wire.Ask(key, plain(args), plain(kwargs))
            with self._turn:
                self._send(question)
                answer: wire.Answer = self._receive()
            if answer.error:
                raise ValueError(answer.error)
            return answer.value

        return call

    def _send(self, reply: wire.Reply) -> None:
        self._channel.send(wire.encode_reply(reply))

    def _receive(self) -> Any:
        return pickle.loads(self._channel.receive())
