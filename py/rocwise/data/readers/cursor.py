"""Reading a binary file from start to end, with every length checked before it is trusted."""

import struct
from typing import Any

from rocwise.problems import InputError


def require(condition: object) -> None:
    if not condition:
        raise InputError("read.damaged")


def until_nul(field: bytes) -> bytes:
    return field.partition(b"\0")[0]


class Cursor:
    def __init__(self, data: bytes, order: str = "<") -> None:
        self.data, self.order, self.at = data, order, 0

    @property
    def left(self) -> int:
        return len(self.data) - self.at

    def skip(self, size: int) -> int:
        """Returns where the skipped bytes start."""
        require(0 <= size <= self.left)
        self.at += size
        return self.at - size

    def take(self, size: int) -> bytes:
        return self.data[self.skip(size) : self.at]

    def unpack(self, codes: str, count: int = 1) -> tuple[Any, ...]:
        """As struct.unpack; `count` repeats a single code."""
        start = self.skip(count * struct.calcsize(self.order + codes))
        return struct.unpack_from(f"{self.order}{count}{codes}", self.data, start)

    def integer(self, code: str = "i") -> int:
        return int(self.unpack(code)[0])

    def counted(self, code: str = "i") -> bytes:
        """Bytes that follow their length."""
        return self.take(self.integer(code))

    def accept(self, tag: bytes) -> bool:
        found = self.data.startswith(tag, self.at)
        self.at += len(tag) * found
        return found

    def expect(self, tag: bytes) -> None:
        require(self.accept(tag))
