"""Tell a file's kind by how it starts, or else by its name. No reader is ever tried."""

from __future__ import annotations

import codecs
import re
from enum import StrEnum
from pathlib import Path

from pacverify.data.text import opened, unpacked
from pacverify.errors import InputError
from pacverify.support.files import FileName

_START = 1 << 16  # bytes or characters


class Kind(StrEnum):
    """Each value is how a message names it."""

    ROWS = "delimited text"
    ARFF = "an ARFF file"
    WORKBOOK = "an Excel workbook"
    JSON = "JSON"
    EDGE_LIST = "an edge list"
    ADJACENCY = "an adjacency list"
    GRAPH6 = "graph6 or sparse6"
    DIMACS = "a DIMACS graph"
    GRAPHML = "GraphML"
    GEXF = "GEXF"
    GML = "GML"
    PAJEK = "a Pajek network"
    LEDA = "a LEDA graph"


TABLES = Kind.ROWS, Kind.ARFF, Kind.WORKBOOK

# A plain text names a kind that is not read.
_BY_BYTES: dict[bytes, str] = {
    rb"(?s)PK\x03\x04.*?mimetypeapplication/vnd\.oasis": "an OpenDocument file",
    rb"PK\x03\x04": "a zip archive",
    rb"\xd0\xcf\x11\xe0": "an old or an encrypted Office file, such as .xls",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|\x1f\x8b": "compressed, and not once by gzip",
    rb"(?s).{257}ustar": "a tar archive",
    rb"PAR1\x15": "a Parquet file",
    rb"ARROW1": "a Feather file",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a pickle",
    rb"RDX\d\n|X\n\0\0": "an R data file",
    rb"SQLite format": "an SQLite database",
    rb"%PDF-": "a PDF file",
    rb"MATLAB \d|\x89HDF": "a MATLAB or HDF5 file",
}
_REMARKS = r"(?:\s*+(?:{}).*+\n)*+\s*+"
_XML = r"(?s:\s*+(?><\?.*?\?>|<!--.*?-->|<![^>]*>))*+\s*<(?:\w+:)?"
_BY_TEXT: dict[str, str] = {
    _REMARKS.format("%") + r"(?i:@relation)\s": Kind.ARFF,
    _XML + r"graphml\b": Kind.GRAPHML,
    _XML + r"gexf\b": Kind.GEXF,
    r"\s*<(\?xml|!--|(?i:!doctype|html|table\b))": "XML or HTML, of a kind that holds no graph",
    r'\s*(\{\s*["}]|\[\s*([][{]|$))': Kind.JSON,
    _REMARKS.format(r"c\b") + r"p\s+[a-z]+\s+\d+\s+\d+[ \t]*(\n|$)": Kind.DIMACS,
    _REMARKS.format("#|Creator|Version") + r"graph\s*\[": Kind.GML,
    _REMARKS.format("%") + r"(?i:\*(network|vertices)\b)": Kind.PAJEK,
    _REMARKS.format("#") + r"LEDA\.GRAPH": Kind.LEDA,
    r"\s*>>(graph|sparse)6<<": Kind.GRAPH6,
    r"#.*\n# GMT .*\n#": Kind.ADJACENCY,
    _REMARKS.format("#|%") + r"[^{\n]+[\s,;]\{('.*)?\}[ \t]*(\n|$)": Kind.EDGE_LIST,
    r"%%MatrixMarket": "a Matrix Market file",
    _REMARKS.format("#|//") + r"(strict\s+)?(di)?graph\b[^\n,;]*\s*\{": "a DOT graph",
    r"\s*\|.*\|\s*\n\s*\|[ :]*-": "a Markdown table",
    _REMARKS.format("#") + r"[-+.\d]+( \d+:[-+.\de]+)+[ \t]*(\n|$)": "an SVMlight file",
    _REMARKS.format("%") + r"t # \d+.*\nv \d": "a gSpan file",
    r"\{\\rtf": "rich text",
}
_BY_SUFFIX: dict[str, str] = {
    ".arff": Kind.ARFF,
    **dict.fromkeys([".json", ".jsonl", ".ndjson", ".cyjs"], Kind.JSON),
    **dict.fromkeys([".g6", ".graph6", ".s6", ".sparse6"], Kind.GRAPH6),
    **dict.fromkeys([".col", ".clq", ".dimacs", ".gr"], Kind.DIMACS),
    **dict.fromkeys([".adjlist", ".multiline_adjlist"], Kind.ADJACENCY),
    **dict.fromkeys([".graphml", ".xml"], Kind.GRAPHML),
    **{".gexf": Kind.GEXF, ".gml": Kind.GML, ".net": Kind.PAJEK, ".leda": Kind.LEDA},
    **dict.fromkeys([".dot", ".gv"], "a DOT graph"),
    **dict.fromkeys([".yaml", ".yml"], "YAML"),
    **{".mtx": "a Matrix Market file", ".tgf": "a TGF graph", ".md": "Markdown"},
    **dict.fromkeys([".py", ".r"], "a program"),
}


def suffix_of(file: FileName) -> str:
    return Path(str(file).lower().removesuffix(".gz")).suffix


def kind_of(file: FileName, encoding: str | None) -> Kind:
    """Text that shows no sign of another kind is rows, whose reader checks that it is."""
    with unpacked(file, None) as stream:
        start = stream.read(_START)
    if start.startswith(b"PK") and (b"xl/" in start or suffix_of(file) in (".xlsx", ".xlsm")):
        return Kind.WORKBOOK
    found = next((kind for sign, kind in _BY_BYTES.items() if re.match(sign, start)), None)
    if not found:
        with opened(file, encoding, None) as text:
            first = text.read(_START)
        if (
            encoding
            and start.startswith(codecs.BOM_UTF8)
            and "utf-8" not in codecs.lookup(encoding).name
        ):
            raise InputError(f"{file} says that it is UTF-8, and not {encoding}.")
        if "\0" in first:
            advice = " If it is UTF-16, give --encoding utf-16-le." * (not encoding)
            raise InputError(f"{file} is not text: it has zero bytes.{advice}")
        found = next((kind for sign, kind in _BY_TEXT.items() if re.match(sign, first)), None)
    found = found or _BY_SUFFIX.get(suffix_of(file), Kind.ROWS)
    if not isinstance(found, Kind):
        raise InputError(f"{file} is {found}. `learn` does not read that: save it as CSV, say.")
    return found
