"""Several ways to say one thing, chosen so that the same log always reads the same."""

from zlib import crc32


def varied(seed: int, *messages: str) -> str:
    """One of some messages marked with `N_`, still to be translated: `_(varied(entry, …), …)`.

    The seed is scrambled, or entries that come at a steady pace would all get the same one.
    """
    return messages[crc32(str(seed).encode()) // 7 % len(messages)]
