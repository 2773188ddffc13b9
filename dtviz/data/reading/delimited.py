"""From the text of a CSV or TSV file to its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from dtviz.data.reading import limits
from dtviz.data.reading.grid import Codes, Grid, all_trimmed, as_words, trimmed
from dtviz.data.reading.options import Choice, Options, ask
from dtviz.data.reading.summary import Summary, quoted
from dtviz.text import error, say

BOTH_COMMAS = ",，"  # as when the input method changed while the table was typed
# The first wins a tie: commas are often found inside cells, and tabs hardly ever.
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "，": "wide_commas",
    "；": "wide_semicolons",
    "|": "bars",
    BOTH_COMMAS: "both_commas",
}

_OTHER_TEXT = re.compile(r"""\s*(<[!?a-zA-Z][^,\n]*>|\{\s*["\\]|\[\s*[\[{])""")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_ONE_COLUMN_OF_DECIMALS = re.compile(r"[^,;\t\r\n]+(?:[\r\n]+-?\d+(?:,\d*)?)+\s*")
_SAMPLE = 200_000  # characters
_CELLS_AT_ONCE = 500_000
_END = "\uffff"  # a last line of our own, which an unclosed quote swallows


def grid(text: str, options: Options, summary: Summary, encoding: str) -> Grid:
    name = summary.name
    if '"' not in text:  # so every line is a row
        limits.check_shape(text.count("\n"), 1, name)
    start = text[:2000]
    if _OTHER_TEXT.match(start) or len(_CONTROL.findall(start)) > len(start) / 5:
        raise error("reading.no_table", name=name)
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    sep = options.sep or (declared[1] if declared else _separator(text[:_SAMPLE]))
    cells, multiline = _cells(text.replace("\0", ""), sep or "\x1f", name)
    _check_quotes(cells, multiline, options)
    if sep is None:
        summary.say("reading.one_column_text", encoding=encoding)
    else:
        between = say(f"reading.sep_{SEPARATORS[sep]}") if sep in SEPARATORS else repr(sep)
        summary.say("reading.text_file", encoding=encoding, sep=between)
    return cells


def _records(text: str, sep: str) -> Iterator[list[str]]:
    if sep == BOTH_COMMAS:
        text, sep = re.sub('("[^"]*")|，', lambda found: found[1] or ",", text), ","
    return csv.reader(io.StringIO(text, newline=""), delimiter=sep, skipinitialspace=True)


def _separator(sample: str) -> str | None:
    """The separator that cuts the most rows to one width; None for a single column."""
    if _ONE_COLUMN_OF_DECIMALS.fullmatch(sample[:2000]):
        return None
    scores = {sep: _agreement(sample, sep) for sep in SEPARATORS if sep[-1] in sample}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] else None


def _agreement(sample: str, sep: str) -> float:
    """The share of the rows that have the usual width, or 0 if few rows are cut at all."""
    widths = []
    try:
        for record in islice(_records(sample, sep), 200):
            if "".join(record).strip():
                widths.append(len(record))
    except csv.Error:
        pass  # a cell without end: the rows before it are evidence enough
    cut = Counter(width for width in widths if width > 1)
    if not cut or (cut.total() < len(widths) / 2 and widths[0] == 1 and widths[-2:].count(1)):
        return 0
    return max(cut.values()) / len(widths)


def _cells(text: str, sep: str, name: str) -> tuple[Grid, list[str]]:
    """The grid, and the cells of several lines as they were before trimming.

    Rows are coded a batch at a time, so that a repeated text is not held a million times.
    """
    multiline: list[str] = []
    widths: list[int] = []
    batches: list[Codes] = []
    words = [""]
    for cells in _batches(_records(f"{text}\n{_END}", sep), widths, name):
        places, found = pd.factorize(as_words(cells))
        batches.append((places + len(words)).astype(np.int32))
        words += all_trimmed(found)
        multiline += [cell for cell in found if "\n" in cell]
    flat = np.concatenate(batches)
    if cells[-1] != _END:
        raise error("reading.open_quote", row=len(widths))
    merged, distinct = pd.factorize(as_words(words))
    lengths = np.array(widths[:-1])
    present = np.arange(lengths.max()) < lengths[:, None]
    codes = np.zeros(present.shape, np.int32)
    codes[present] = merged.astype(np.int32)[flat[:-1]]
    return Grid(codes, distinct, np.zeros(len(distinct), bool), lengths, sep), multiline


def _check_quotes(cells: Grid, multiline: list[str], options: Options) -> None:
    """Two stray quotation marks in one column, such as ditto marks, swallow the rows between."""
    gaps = cells.codes.shape[1] - 1
    suspects = [cell for cell in multiline if cell.count(str(cells.sep)) == cell.count("\n") * gaps]
    if gaps > 1 and suspects:
        codes = {word: code for code, word in enumerate(cells.words)}
        for word in suspects:
            code = codes[trimmed(word)]
            place, column = divmod(int((cells.codes == code).argmax()), gaps + 1)
            row, last_line = place + 1, word.rpartition("\n")[2]
            if row not in options.keep and last_line.count(str(cells.sep)) == column:
                keep = Choice(say("reading.as_one_cell"), options.with_row("keep", row))
                raise ask("reading.swallowed_rows", [keep], row=row, value=quoted(word))


def _batches(records: Iterator[list[str]], widths: list[int], name: str) -> Iterator[list[str]]:
    """The cells in reading order. Each row's number of cells is added to `widths`."""
    cells: list[str] = []
    widest = 0
    try:
        for record in records:
            if len(cells) > _CELLS_AT_ONCE or len(record) > widest:
                widest = max(widest, len(record))
                limits.check_shape(len(widths), widest, name)
                yield cells
                cells = []
            widths.append(len(record))
            cells += record
    except csv.Error:
        raise error("reading.open_quote", row=len(widths) + 1) from None
    limits.check_shape(len(widths), widest, name)
    yield cells
