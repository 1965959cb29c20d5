"""Text in the part of a link after `#`. A link is anyone's input, so it has limits like a file."""

import base64
import json
import re
import zlib
from urllib.parse import unquote

from venables.common.files.reading import MAX_TEXT_BYTES, decoded
from venables.errors import VenablesError

MAX_LINK = 30_000
_VERSION = "1"
_BROKEN = "This link is broken or cut off. Ask for it again, and copy the whole of it."


def parts_of(fragment: str) -> tuple[str, str | None]:
    """The page's name, and what `packed` gave if the link has that. A mail program may have touched both."""
    # It may be escaped twice, wrapped, and have its = as quoted-printable writes it.
    text = "".join(unquote(unquote(fragment)).split())
    found = re.match(r"([a-z0-9]+(?:-[a-z0-9]+)*)(?:=(?:3D)?(.*))?", text, flags=re.IGNORECASE)
    return (found[1].lower(), found[2]) if found else (text.strip(".,;:!?)"), None)


def link(address: str, page: str, text: str) -> str:
    return f"{address}#{page}={packed(text)}"


def compact(content: object) -> str:
    """Plain data as text for a link."""
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False)


def packed(text: str) -> str:
    encoded = base64.urlsafe_b64encode(zlib.compress(text.encode(), zlib.Z_BEST_COMPRESSION)).decode()
    payload = f"{_VERSION}.{encoded.rstrip('=')}"
    if not payload[-1].isalnum():
        payload += "A"  # or a mail program would take the last sign for the sentence's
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
    # Mail may quote a wrapped link, and add to its end. What follows the packed text is never read.
    payload = re.sub(r"[^\w-]", "", payload, flags=re.ASCII)
    if len(payload) % 4 == 1:  # which no base 64 is
        payload = payload[:-1]
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{payload}=="), MAX_TEXT_BYTES + 1)
    except (ValueError, zlib.error):
        raise VenablesError(_BROKEN) from None
    if not inflater.eof and len(data) <= MAX_TEXT_BYTES:
        raise VenablesError(_BROKEN)
    return decoded(data, "What this link holds")
