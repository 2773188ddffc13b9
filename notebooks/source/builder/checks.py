"""Runs an edition, and checks its prose against what the code gave."""

import os
import re
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from builder import LessonError
from builder.translate import without_comments
from dtviz.classroom.record import SWITCH

NUMBER = re.compile(r"(?<![A-Za-z\d.])(\d+(?:\.\d+)?)(e-?\d+)?(?!\.?\d)( ?\\?[%％])?")
LABEL = r"[(（]?[1-9]\d?\.\d\d?(?:\.\d+)?(?!\d)[)）]?"
LABELS = rf"{LABEL}(?:\s*(?:,|, and|and|to|or|[-–~～、和与及至到])\s*{LABEL})*"
# What looks like a decimal but is a name: "figures 4.5 to 4.7", "4.2 节", a link's address.
NOT_A_QUANTITY = re.compile(
    r"(?:\b(?:figure|table|section|equation|example|exercise|algorithm|watermelon|data ?set"
    rf"|python)s?|§|(?<!代)表|图|式|(?<![比正反])例|算法|习题|数据集|西瓜)[\s-]*{LABELS}"
    rf"|{LABELS}\s*小?节|\]\([^)]*\)",
    re.IGNORECASE,
)


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs. An error, a false claim or anything on stderr is a fault."""
    with TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=600,
            startup_timeout=180,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        )
        try:
            client.execute(env=os.environ | {SWITCH: "off"})  # no still shows a record
        except CellExecutionError as error:
            raise LessonError(str(error)) from None
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr" or output.output_type == "error":
                raise LessonError(f"this cell wrote to stderr:\n{cell.source}\n\n{output}")


def check_numbers(notebook: NotebookNode) -> None:
    """Every decimal and percentage in the prose must be in the code, the claims or an output."""
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    evidence = [without_comments(cell.source) for cell in code]
    evidence += [text_of(output) for cell in code for output in cell.outputs]
    if loose := unsupported("\n".join(prose), "\n".join(evidence)):
        raise LessonError(f"no code, claim or output gives {', '.join(loose)} of the prose")


def unsupported(prose: str, evidence: str) -> list[str]:
    """The decimals and percentages of the prose to which no number of the evidence rounds."""
    known = {_value(number) for number in NUMBER.finditer(evidence)}
    loose = []
    for number in NUMBER.finditer(NOT_A_QUANTITY.sub(" ", prose)):
        digits, _, percent = number.groups()
        if "." in digits or percent:
            value = _value(number)
            figures = digits.replace(".", "").lstrip("0")
            # Almost anything rounds to a number of one figure, so that must be met exactly.
            slack = value / int(figures) / 2 if len(figures) > 1 else 0
            if not any(abs(value - other) <= slack + 1e-12 for other in known):
                loose.append(number[0])
    return list(dict.fromkeys(loose))


def text_of(output: NotebookNode) -> str:
    """The words and numbers that an output shows."""
    data = output.get("data", {})
    if "text/html" in data:
        return BeautifulSoup(data["text/html"], "html.parser").get_text(" ", strip=True)
    return str(output.get("text") or data.get("text/plain", ""))


def _value(number: re.Match[str]) -> float:
    digits, exponent, percent = number.groups("")
    return float(digits + exponent) / (100 if percent else 1)
