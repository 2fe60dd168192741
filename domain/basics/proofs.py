"""The hashes behind the chain of entries, drawn dice and seals, as `docs/format.md` gives them."""

import hmac
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

CHAIN_LENGTH = 1024
SALT_BYTES = SEED_BYTES = 32
CAMPAIGN_BYTES = 16
LINE_SALT_BYTES = TEXT_SALT_BYTES = NONCE_BYTES = 16

_DICE_PREFIX = b"greffe-dice-1"
_VALUES = 2**32
_PROSE = b',"prose":'


def fingerprint(line: bytes) -> str:
    return sha256(parts(line)[0]).hexdigest()


def parts(line: bytes) -> tuple[bytes, bytes]:
    """What is hashed of a line, and the list of prose that travels beside that."""
    if (start := line.rfind(_PROSE + b"[")) < 0 or not line.endswith(b"}"):
        return line, b"[]"
    return line[:start] + b"}", line[start + len(_PROSE) : -1]


def with_prose(line: bytes, prose: bytes) -> bytes:
    """A line with another list of prose, and so with the same fingerprint."""
    hashed = parts(line)[0]
    return hashed if prose == b"[]" else hashed[:-1] + _PROSE + prose + b"}"


def binding(salt: bytes, text: str) -> str:
    return sha256(salt + text.encode()).hexdigest()


def trail(earlier: str, line_hash: str, amends: int, back_to: int, kind: str) -> str:
    """The trail of the entry after the one that has these."""
    claims = _u32(amends) + _u32(back_to) + kind.encode()
    return sha256(bytes.fromhex(earlier + line_hash) + claims).hexdigest()


def is_hex(text: str, size: int = 32) -> bool:
    """Whether `text` spells exactly `size` bytes in lower-case hexadecimal."""
    return len(text) == 2 * size and not text.strip("0123456789abcdef")


def chain(seed: bytes, number: int) -> list[bytes]:
    """A session's `number`-th chain, anchor first.

    The last link is derived from the seed rather than being the seed, because it gets published.
    """
    links = [hmac.digest(seed, b"greffe-chain-1" + _u32(number), "sha256")]
    for _ in range(CHAIN_LENGTH):
        links.append(sha256(links[-1]).digest())
    return links[::-1]


def follows(link: str, earlier: str) -> bool:
    """Whether `link` is the one after `earlier` in a chain."""
    return is_hex(link) and sha256(bytes.fromhex(link)).hexdigest() == earlier


def faces(link: bytes, words: Sequence[str], sides: Sequence[int]) -> tuple[int, ...]:
    """One face for each die, every face of a die being equally likely."""
    values = _values(link, words)
    return tuple(
        next(value for value in values if value < _VALUES - _VALUES % size) % size + 1
        for size in sides
    )


def seal(salt: bytes, campaign: str, entry: int, secret: str) -> str:
    return sha256(salt + bytes.fromhex(campaign) + _u32(entry) + secret.encode()).hexdigest()


def value_seal(salt: bytes, campaign: str, *spelled: str) -> str:
    """The seal of one value of a sheet, given its character, field, name and JSON."""
    texts = b"".join(_u32(len(text)) + text for text in map(str.encode, spelled))
    return sha256(salt + bytes.fromhex(campaign) + texts).hexdigest()


def _values(link: bytes, words: Sequence[str]) -> Iterator[int]:
    spelled = [unicodedata.normalize("NFC", word).encode() for word in words]
    suffix = b"".join(_u32(len(word)) + word for word in spelled)
    for block in count():
        digest = hmac.digest(link, _DICE_PREFIX + _u32(block) + suffix, "sha256")
        yield from struct.unpack(">8I", digest)


def _u32(number: int) -> bytes:
    return number.to_bytes(4, "big")
