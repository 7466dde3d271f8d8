"""A student's functions, called across the channel to a worker that is replaced when it dies."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self

from ..errors import GraderFault
from ..kit.outcome import UNKNOWN_HELPERS, Fault, Outcome, Outline, Place
from ..kit.source import Source
from . import limits, meter, wire
from .launch import Launcher
from .meter import Meter, Overrun
from .process import Worker

Function = Callable[..., Any]
_BREAKDOWNS = (Overrun, wire.Garbled, ConnectionError)
_SIGKILL = 9


class RemoteStudent:
    def __init__(self, launcher: Launcher, source: Source, seconds: Mapping[str, float]) -> None:
        """`seconds` has each exercise, in order, with its limit for one call."""
        self.stand_ins: Mapping[str, Function] = {}
        self._launcher, self._source, self._seconds = launcher, source, seconds
        self._plots = any("matplotlib" in p.text or "pylab" in p.text for p in source.all_parts)
        self._worker: Worker | None = None
        self._skip: dict[Place, Fault] = {}
        self._unloadable: Fault | None = None
        self.renew_limits()
        self.outline = self._load()

    def renew_limits(self) -> None:
        self._spent: dict[str, float] = defaultdict(float)
        self._timeouts: Counter[str] = Counter()

    def call(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        if not self._worker and not self._unloadable:
            self._load()
        if not self._worker:
            return Outcome(fault=self._unloadable)
        callbacks = dict(self.stand_ins)

        def sendable(value: Any) -> Any:
            if not callable(value):
                return value
            callbacks[key := f"argument {len(callbacks)}"] = value
            return wire.Remote(key)

        named = {key: sendable(value) for key, value in kwargs.items()}
        request = wire.Invoke(name, tuple(map(sendable, args)), named, list(self.stand_ins))
        left = self._seconds[name] * limits.CALLS_WORTH_PER_EXERCISE - self._spent[name]
        watch = Meter(self._worker, min(self._limit("call", self._seconds[name]), max(left, 0.1)))
        try:
            outcome = self._converse(request, callbacks, watch)
            watch.finish()
        except _BREAKDOWNS as breakdown:
            outcome = self._end_after(breakdown, "call")
        self._spent[name] += watch.spent
        if outcome.fault and outcome.fault.kind == "memory":
            self.stop()  # it may still hold what it allocated
        return outcome

    def _converse(
        self, request: wire.Invoke, callbacks: dict[str, Function], watch: Meter
    ) -> Outcome:
        self._channel.send(wire.encode_request(request), watch.check)
        for _ in range(limits.CALLBACKS_PER_CALL):
            reply = self._receive(watch)
            if isinstance(reply, wire.Done):
                return reply.outcome
            if not isinstance(reply, wire.Ask) or reply.key not in callbacks:
                raise wire.Garbled
            try:
                answer = wire.Answer(callbacks[reply.key](*reply.args, **reply.kwargs))
            except (GraderFault, OSError):
                raise
            except Exception as error:
                answer = wire.Answer(error=f"the function that you called refused: {error}")
            self._channel.send(wire.encode_request(answer), watch.check)
            watch.check(answering=True)
        raise Overrun("timeout")

    def _load(self) -> Outline:
        """Start a worker. A statement that kills it is skipped by the next."""
        deadline = time.monotonic() + limits.LOAD_CLOCK_SECONDS
        while True:
            worker = self._start()
            place, watch = None, Meter(worker, limits.IMPORT_SECONDS)
            try:
                request = wire.Load(self._source, list(self._seconds), self._skip)
                self._channel.send(wire.encode_request(request), watch.check)
                while isinstance(reply := self._receive(watch), wire.Starting):
                    if time.monotonic() > deadline:
                        raise Overrun("timeout")
                    seconds = limits.IMPORT_SECONDS if reply.is_import else limits.STATEMENT_SECONDS
                    place, watch = reply.place, Meter(worker, self._limit("load", seconds))
                if not isinstance(reply, wire.Loaded):
                    raise Overrun("memory") if isinstance(reply, wire.Done) else wire.Garbled
                return reply.outline
            except _BREAKDOWNS as breakdown:
                fault = self._end_after(breakdown, "load").fault
            assert fault
            stuck = len(self._skip) >= limits.MAX_SKIPPED_STATEMENTS or time.monotonic() > deadline
            if place is None or place in self._skip or stuck:
                self._unloadable = fault
                return Outline()
            self._skip[place] = fault

    def _start(self) -> Worker:
        worker = self._worker = self._launcher.start(self._plots)
        self._channel = wire.Channel(worker.connection, wire.MAX_REPLY_BYTES)
        try:
            self._channel.receive()  # Ready: so far, none of the student's code has run
        except ConnectionError:
            self.stop()
            raise GraderFault("A worker could not start, or could not confine itself.") from None
        worker.connection.settimeout(meter.TICK)
        return worker

    def _limit(self, phase: str, seconds: float) -> float:
        patient = self._timeouts[phase] < limits.FULL_LENGTH_TIMEOUTS
        return seconds if patient else seconds * limits.SHORTENED

    def _receive(self, watch: Meter) -> wire.Reply:
        return wire.decode_reply(self._channel.receive(watch.check))

    def _end_after(self, breakdown: Exception, phase: str) -> Outcome:
        assert self._worker
        if isinstance(breakdown, Overrun):
            outcome = Outcome(used=[UNKNOWN_HELPERS])
            if breakdown.kind == "timeout":
                self._timeouts[phase] += 1
                outcome = self._last_words(self._worker)
            self.stop()
            frames = outcome.fault.frames if outcome.fault else []
            fault = Fault(breakdown.kind, frames=frames)
            return Outcome(fault=fault, used=outcome.used, printed=outcome.printed)
        if isinstance(breakdown, wire.Garbled):
            self.stop()
            return Outcome(fault=Fault("garbled"), used=[UNKNOWN_HELPERS])
        # A confined worker cannot send signals, so this one came from the system.
        if (meter.has_ended(self._worker), self.stop()) == (True, -_SIGKILL):
            raise GraderFault("A worker was killed from outside. Is the machine out of memory?")
        return Outcome(fault=Fault("crash"), used=[UNKNOWN_HELPERS])

    def _last_words(self, worker: Worker) -> Outcome:
        meter.interrupt(worker)
        with suppress(*_BREAKDOWNS):
            reply = self._receive(Meter(worker, 0.05))
            if isinstance(reply, wire.Done):
                return reply.outcome
        return Outcome(used=[UNKNOWN_HELPERS])

    def stop(self) -> int:
        """End the worker, and give its exit code. The next call starts a fresh one."""
        worker, self._worker = self._worker, None
        if not worker:
            return 0
        with worker.connection:
            return worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
