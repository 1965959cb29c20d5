"""Text in the part of a link after `#`. A link is anyone's input, so it has limits like a file."""

import base64
import re
import zlib

from venables.common.files.reading import MAX_TEXT_BYTES, decoded
from venables.errors import VenablesError

MAX_LINK = 30_000
_VERSION = "1"
_BROKEN = "This link is broken or cut off. Ask for it again, and copy the whole of it."


def packed(text: str) -> str:
    encoded = base64.urlsafe_b64encode(zlib.compress(text.encode(), zlib.Z_BEST_COMPRESSION)).decode()
    payload = f"{_VERSION}.{encoded.rstrip('=')}"
    if len(payload) > MAX_LINK:
        raise VenablesError(
            f"This is too long for a link, which holds {MAX_LINK:,} characters. Share it as a file."
        )
    return payload


def unpacked(payload: str) -> str:
    if len(payload) > MAX_LINK:
        raise VenablesError(f"This link is longer than the limit of {MAX_LINK:,} characters.")
    version, dot, payload = payload.partition(".")
    if dot and version.isdecimal() and version != _VERSION:
        raise VenablesError("This link comes from a newer version of the site.")
    # Mail may wrap a link, and a sentence may end after it.
    payload = re.sub(r"%[0-9A-Fa-f]{2}|[^\w-]", "", payload, flags=re.ASCII)
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{payload}=="), MAX_TEXT_BYTES + 1)
    except (ValueError, zlib.error):
        raise VenablesError(_BROKEN) from None
    if not inflater.eof and len(data) <= MAX_TEXT_BYTES:
        raise VenablesError(_BROKEN)
    return decoded(data, "What this link holds")
