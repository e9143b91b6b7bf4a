"""The shared library: calling it, its errors, and the objects that live in it."""

from __future__ import annotations

import ctypes
import sys
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

_NAMES = {"win32": "sightline_c.dll", "darwin": "libsightline_c.dylib"}
_PATH = str(Path(__file__).with_name(_NAMES.get(sys.platform, "libsightline_c.so")))
# The same library twice: a call through the first lets other threads run.
_RELEASING = ctypes.CDLL(_PATH)
_HOLDING = ctypes.PyDLL(_PATH)
_HOLDING.sl_error_message.restype = _HOLDING.sl_version.restype = ctypes.c_char_p

VERSION: str = _HOLDING.sl_version().decode()

# By sl_status. All the rest are faults in a value.
_ERRORS: dict[int, type[Exception]] = {5: OSError, 6: NotImplementedError, 7: RuntimeError, 9: MemoryError}


class sl_shape(ctypes.Structure):
    """Every kind of handle has this layout."""

    _fields_ = (("index", ctypes.c_uint32), ("generation", ctypes.c_uint32))


def declare(name: str, is_batch: bool, *parameters: Any) -> Callable[..., int]:
    function = (_RELEASING if is_batch else _HOLDING)[name]
    function.argtypes = parameters
    return function


def check(status: int) -> None:
    if status != 0:
        raise _ERRORS.get(status, ValueError)(_HOLDING.sl_error_message().decode(errors="replace"))


_Self = TypeVar("_Self", bound="Resource")


class Resource:
    """Something that holds the library's memory. That is freed once this is collected, or at once by `close`."""

    _kind: ClassVar[str]

    def __init__(self, handle: sl_shape) -> None:
        self._handle = handle
        self._kept: tuple[Resource, ...] = ()  # All that a call on it reads too.
        self._free = weakref.finalize(self, _HOLDING[f"sl_{self._kind}_destroy"], handle)
        # A thread that outlives the program may still be using it.
        self._free.atexit = False  # type: ignore[misc]

    def close(self) -> None:
        """Frees it, once no other thread is using it. Any later use is a ValueError, but for another `close`."""
        with Using([self], []):
            self._free()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be pickled, nor copied by the copy module")


_turns = threading.Condition(threading.Lock())
_running: list[Using] = []
_waiting: list[Using] = []


class Using:
    """Waits until no other thread's call stands in the way of one that changes some objects and reads others."""

    __slots__ = ("_changed", "_given", "_thread", "_used")

    def __init__(self, changed: list[Resource], read: list[Resource]) -> None:
        self._changed = changed
        self._given = changed + read
        self._used = self._given
        self._thread = threading.get_ident()

    def _may_start(self) -> bool:
        self._used = self._given + [other for one in self._changed for other in getattr(one, "_kept", ())]
        # Turns go in order, or a thread that loops would starve the rest. One that is in its turn must not queue.
        is_nested = any(other._thread == self._thread for other in _running)
        ahead = _running if is_nested else _running + _waiting[: _waiting.index(self)]
        return not any(other._thread != self._thread and self._meets(other) for other in ahead)

    def _meets(self, other: Using) -> bool:
        return any(one in other._used for one in self._changed) or any(one in self._used for one in other._changed)

    def __enter__(self) -> None:
        with _turns:
            _waiting.append(self)
            try:
                _turns.wait_for(self._may_start)
                _running.append(self)
            finally:
                _waiting.remove(self)
                if _waiting:
                    _turns.notify_all()

    def __exit__(self, *error: object) -> None:
        with _turns:
            _running.remove(self)
            _turns.notify_all()
