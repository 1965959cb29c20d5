"""How spreadsheets and other programs spell one value: a gap, a flag or a number."""

import re
from collections.abc import Sequence

from venables.common.words import listed
from venables.errors import VenablesError

MISSING_MARKS = frozenset(["NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None"])

_TRUE_AND_FALSE = {
    "Catalan": ("CERT", "FALS"),
    "Czech and Slovak": ("PRAVDA", "NEPRAVDA"),
    "Danish": ("SAND", "FALSK"),
    "Dutch": ("WAAR", "ONWAAR"),
    "English": ("TRUE", "FALSE"),
    "Finnish": ("TOSI", "EPÄTOSI"),
    "French": ("VRAI", "FAUX"),
    "German": ("WAHR", "FALSCH"),
    "Greek": ("ΑΛΗΘΕΣ", "ΨΕΥΔΕΣ"),
    "Hungarian": ("IGAZ", "HAMIS"),
    "Italian": ("VERO", "FALSO"),
    "Norwegian": ("SANN", "USANN"),
    "Polish": ("PRAWDA", "FAŁSZ"),
    "Portuguese": ("VERDADEIRO", "FALSO"),
    "Romanian": ("ADEVĂRAT", "FALS"),
    "Russian": ("ИСТИНА", "ЛОЖЬ"),
    "Spanish": ("VERDADERO", "FALSO"),
    "Swedish": ("SANT", "FALSKT"),
    "Turkish": ("DOĞRU", "YANLIŞ"),
    "Ukrainian": ("ІСТИНА", "ХИБНІСТЬ"),
}
FLAG_WORDS = {word: word == true for true, false in _TRUE_AND_FALSE.values() for word in (true, false)}
_FLAGS = {**FLAG_WORDS, "1": True, "0": False}

# Three zeros after a mark could be thousands or decimals, so only one or two are taken as decimals.
_INTEGER = re.compile(r"([+-]?[0-9]{1,19})(?:[.,]00?)?")
# R writes 100000 as 1e+05. A spreadsheet's 1E+05 may have lost digits.
_ROUND_NUMBER = re.compile(r"[1-9]e\+0[0-9]")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{1,2})?")


def integer(text: str) -> int:
    if (match := _INTEGER.fullmatch(text)) and abs(number := int(match[1])) < 2**63:
        return number
    if _ROUND_NUMBER.fullmatch(text):
        return int(float(text))
    raise VenablesError("Save it as a plain whole number, with no separators or exponent.")


def decimal(text: str) -> float:
    if not _DECIMAL.fullmatch(text):
        raise VenablesError("Save it as a plain number, with at most two decimals and no separators.")
    return float(text.replace(",", "."))


def flag(text: str) -> bool:
    if text.upper() not in _FLAGS:
        raise VenablesError("It must be true, false, 1 or 0.")
    return _FLAGS[text.upper()]


def word(options: Sequence[str], text: str) -> str:
    """One of the options, or any word if there are none."""
    if options and text.lower() not in options:
        raise VenablesError(f"It must be {listed(options, 'or')}.")
    return " ".join(text.lower().split())
