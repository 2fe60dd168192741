"""One spelling for texts that look the same, whatever they were typed into."""

import unicodedata

from greffe.domain.basics import limits
from greffe.domain.basics.names import normalised_in_pieces

# More than the accents that normalising in pieces can leave apart from their letters.
_SEAMS = 1_000


def tidied(text: str) -> str:
    if len(text := text.strip()) > limits.TEXT_LENGTH:
        text = normalised_in_pieces("NFC", text)
        if len(text) > limits.TEXT_LENGTH + _SEAMS:
            limits.check_text(text)
    return unicodedata.normalize("NFC", text).strip()
