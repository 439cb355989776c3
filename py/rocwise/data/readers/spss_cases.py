"""The cases of an SPSS system file, under each of its three compressions."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.readers import limits
from rocwise.data.readers.cells import Bytes
from rocwise.data.readers.cursor import Cursor, require
from rocwise.data.readers.scan import Words
from rocwise.data.readers.spss_dictionary import Dictionary

_PIECE_BYTES = 1 << 18
_LONGEST_STEP = 9
_PADDING, _END, _LITERAL, _SPACES, _SYSTEM_MISSING = 0, 252, 253, 254, 255


def read_cases(data: bytes, dictionary: Dictionary) -> Words:
    """As [case, slot], each slot's 8 bytes as the file has them."""
    cases, slots, columns = dictionary.cases, dictionary.slots, len(dictionary.entries)
    limits.check_shape(cases, columns)
    limits.check_unpacked(8 * slots * cases)
    stream: memoryview | bytearray = memoryview(data)[dictionary.data_start :]
    if dictionary.compression:
        pieces = _pieces(memoryview(stream)) if dictionary.compression == 1 else _inflated(data, dictionary)
        stream = bytearray()
        for words in _expanded(pieces, dictionary):
            stream += words.data
            limits.check_shape(len(stream) // (8 * slots), columns)
            limits.check_unpacked(len(stream))
    found, rest = divmod(len(stream), 8 * slots)
    require(found >= cases if cases >= 0 else rest == 0)
    cases = cases if cases > 0 else found
    limits.check_shape(cases, columns)
    return np.frombuffer(stream, np.uint64, cases * slots).reshape(cases, slots)


def _pieces(stream: memoryview) -> Iterator[bytes]:
    return (bytes(stream[start : start + _PIECE_BYTES]) for start in range(0, len(stream), _PIECE_BYTES))


def _inflated(data: bytes, dictionary: Dictionary) -> Iterator[bytes]:
    """The blocks of a .zsav, which its trailer lists."""
    cursor = Cursor(data, dictionary.order)
    cursor.skip(dictionary.data_start)
    _, trailer, _ = cursor.unpack("qqq")
    start = cursor.at
    cursor.skip(trailer - start + 20)
    total = 0
    for _ in range(cursor.integer()):
        _, _, _, size = cursor.unpack("qqII")
        inflater = zlib.decompressobj()
        for packed in _pieces(memoryview(data)[start : start + size]):
            try:
                while piece := inflater.decompress(packed, _PIECE_BYTES):
                    packed, total = inflater.unconsumed_tail, total + len(piece)
                    limits.check_unpacked(total)
                    yield piece
            except zlib.error:
                require(False)
        require(inflater.eof)
        start += size


def _expanded(pieces: Iterable[bytes], dictionary: Dictionary) -> Iterator[Words]:
    """Bytecode: a word of eight codes, one for each slot, and then a literal word for each code that asks for one."""
    meanings = np.arange(256) - dictionary.bias
    meanings[_SYSTEM_MISSING] = dictionary.system_missing
    table = meanings.astype(dictionary.order + "f8").view(np.uint64)
    table[_SPACES] = int.from_bytes(b" " * 8)
    waiting = b""
    for piece in pieces:
        waiting += piece
        words = np.frombuffer(waiting, np.uint64, len(waiting) // 8)
        is_code = _code_words(words)
        spelled, end, _ = words.compress(is_code).tobytes().partition(bytes([_END]))
        codes = np.frombuffer(spelled.translate(None, bytes([_PADDING])), np.uint8)
        literals = words.compress(~is_code)
        slots = table[codes]
        asking = np.flatnonzero(codes == _LITERAL)
        slots[asking] = literals[: len(asking)]
        yield slots
        if end:
            return
        waiting = waiting[8 * len(is_code) :]


def _code_words(words: Words) -> Bools:
    """Which words hold codes, up to the last one whose literals are all here."""
    literals = np.bitwise_count((words.view(np.uint8) == _LITERAL).view(np.uint64))
    is_code = _visited(literals + 1) if literals.any() else np.ones(len(words), bool)
    last = max(0, is_code.tobytes().rfind(True))
    stop = last + 1 + words[last : last + 1].tobytes().partition(bytes([_END]))[0].count(_LITERAL)
    return is_code[: stop if stop <= len(words) else last]


def _visited(steps: Bytes) -> Bools:
    """The places reached from the first. Each depends on the one before, so Python walks, eight steps at a time."""
    size = len(steps)
    one = np.arange(size + 1)
    one[:size] += steps
    one[-_LONGEST_STEP:].clip(max=size, out=one[-_LONGEST_STEP:])
    two = one[one]
    four = two[two]
    eight, at, walked = four[four].data, 0, []
    while at < size:
        walked.append(at)
        at = eight[at]
    places = np.array(walked)
    for hop in (four, two, one):
        places = np.concatenate([places, hop[places]])
    visited = np.zeros(size + 1, bool)
    visited[places] = True
    return visited[:size]
