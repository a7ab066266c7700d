"""Names that look alike are one name. Each is kept as it was typed, and compared by this."""

import unicodedata

import regex

_APOSTROPHE = regex.compile("[`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_DASH = regex.compile(r"\p{Dash}")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def name_key(name: str) -> str:
    """Unicode's NFKC case folding, with one apostrophe, one dash and single spaces."""
    plain = _DASH.sub("-", _APOSTROPHE.sub("'", _UNSEEN.sub("", name)))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", plain).casefold())
    return " ".join(folded.replace("\N{BRAILLE PATTERN BLANK}", " ").split())
