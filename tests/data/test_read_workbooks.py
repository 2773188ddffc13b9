"""Workbooks give the same tables as text files, and files past a limit are refused unread."""

import io
import zipfile
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest
import xlwt

import dtviz as dt
from dtviz.data.reading import MOST_BYTES, limits, read_bytes, read_cells, workbook

GOLF = dt.load("golf")
GOLF_ROWS = [["id", *GOLF.columns]] + [
    [{"true": True, "false": False}.get(cell, cell) for cell in row] for row in GOLF.itertuples()
]
SHEET = "xl/worksheets/sheet1.xml"


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(rows):
    return saved(book_of(data=rows))


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    return saved(book)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows, down=1, across=1):
    def cell(value):
        return (
            f'<table:table-cell table:number-columns-repeated="{across}" '
            f'office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        )

    start = f'<table:table-row table:number-rows-repeated="{down}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="data">'
        f"{body}{padding}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_golf_in_each_format_whatever_the_extension(write):
    reading = read_bytes(write([["Golf"], [], *GOLF_ROWS]), "golf.csv")
    pd.testing.assert_frame_equal(reading.frame, GOLF)
    assert reading.rows == list(range(4, 18))


def test_stored_numbers_dates_and_errors():
    rows = [
        ["mass", "day", "ratio", "y"],
        [1.234, date(2024, 3, 1), "#DIV/0!", 1],
        ["2,5", datetime(2024, 3, 2, 12), 0.5, 0],
        [3.456, "2024年3月3日", "0,25", 1],
    ]
    table = read_bytes(xlsx(rows), "a.xlsx").frame
    assert table["mass"].tolist() == [1.234, 2.5, 3.456]
    assert table["day"].dt.strftime("%d %H").tolist() == ["01 00", "02 12", "03 00"]
    assert table["ratio"].fillna(-1).tolist() == [-1, 0.5, 0.25]
    assert dt.grow(table[["day", "y"]]).score(table) == 1


def test_sheets():
    other = [["a", "b"], [1, 2]]
    data = saved(book_of(blank=[], Notes=other, golf=GOLF_ROWS, more=other))
    reading = read_bytes(data, "a.xlsx")
    assert reading.frame.equals(GOLF)
    assert "sheet= chooses another: 'blank', 'Notes', 'more'" in reading.summary[1]
    assert read_bytes(data, "a.xlsx", sheet="more").frame.shape == (1, 2)
    assert read_bytes(data, "a.xlsx", sheet=3).frame.equals(GOLF)
    with pytest.raises(dt.InputError, match=r"no sheet 'gofl'.*'golf'"):
        read_bytes(data, "a.xlsx", sheet="gofl")


def test_merged_cells_and_remarks_in_the_margin():
    book = book_of(data=[["class", "mark"], ["A", 1, None, "check"], [None, 2], ["B", 3]])
    book["data"].merge_cells("A2:A3")
    table = read_bytes(saved(book), "a.xlsx").frame
    assert table.to_dict("list") == {"class": ["A", "A", "B"], "mark": [1, 2, 3]}


def test_a_roster_keeps_its_ids_as_text():
    roster = read_cells(xlsx([["学号"], [20240001.0], ["00123"]]), "a.xlsx").frame
    assert roster["学号"].tolist() == ["20240001", "00123"]


def test_ids_keep_the_zeros_that_their_format_shows():
    rows = [["id", "mark"], [123, 5], [456789, 6]]
    new, old = book_of(data=rows), xlwt.Workbook()
    sheet = old.add_sheet("data")
    for r, (id, mark) in enumerate(rows):
        new["data"].cell(r + 1, 1).number_format = "000000"
        sheet.write(r, 0, id, xlwt.easyxf(num_format_str="000000"))
        sheet.write(r, 1, mark)
    for data in (saved(new), saved(old)):
        assert read_cells(data, "a").frame["id"].tolist() == ["000123", "456789"]
        assert read_bytes(data, "a").frame["mark"].to_dict() == {"000123": 5, "456789": 6}


def test_a_list_in_a_workbook_is_not_taken_for_a_decimal():
    with pytest.raises(dt.Ambiguity, match="a list or a number"):
        read_bytes(xlsx([["picks", "y"], ["1,2", "a"], [2, "b"]]), "a.xlsx")


def test_formatting_far_from_the_table_is_harmless():
    book = book_of(data=GOLF_ROWS)
    book["data"]["XFD5000"].number_format = "0.00"
    assert read_bytes(saved(book), "a.xlsx").frame.equals(GOLF)


def test_other_archives_and_damaged_workbooks():
    with pytest.raises(dt.InputError, match="not a CSV"):
        read_bytes(zipped({"word/document.xml": "<a/>"}), "essay.docx")
    for data in (xlsx(GOLF_ROWS), xls(GOLF_ROWS)):
        with pytest.raises(dt.InputError, match="damaged"):
            read_bytes(data[: len(data) // 2], "a.xlsx")


@pytest.fixture
def never_loaded(monkeypatch):
    monkeypatch.delattr(workbook.calamine, "CalamineWorkbook")


@pytest.mark.parametrize(
    ("cell", "cause"), [("XFD2", "1,000 columns"), ("ALL1000000", "10,000,000 cells")]
)
def test_one_far_cell(cell, cause, never_loaded):
    book = book_of(data=GOLF_ROWS)
    book["data"][cell] = 1
    with pytest.raises(dt.InputError, match=cause):
        read_bytes(saved(book), "a.xlsx")


def test_small_workbooks_that_unpack_to_huge_ones(never_loaded, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    padded = parts_of(xlsx(GOLF_ROWS))
    padded[SHEET] += b" " * 2**20
    one_long_text = {
        "xl/workbook.xml": "",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        SHEET: "".join(f'<c r="A{row}" t="s"><v>0</v></c>' for row in range(1, 99)),
    }
    for data in (zipped(padded), zipped(one_long_text), ods([["x" * 30_000]], down=99)):
        with pytest.raises(dt.InputError, match="unpacks to more than"):
            read_bytes(data, "a.xlsx")


def test_one_far_cell_in_an_old_workbook(never_loaded):
    with pytest.raises(dt.InputError, match="row 65,536 and column 256"):
        read_bytes(xls([["a"], *[[]] * 65_534, [1] * 256]), "a.xls")


def test_repeated_opendocument_cells(never_loaded):
    with pytest.raises(dt.InputError, match="10,000,000 cells"):
        read_bytes(ods([["x"]], down=900_000, across=900), "a.ods")


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(dt.InputError, match="200 MB"):
        dt.read(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,2\n" * 1_100_000, "1,000,000 rows"),
        (b"x," * 1_500 + b"\n" + b"1," * 1_500, "1,000 columns"),
        (b"x," * 900 + b"\n" + b"1,2\n" * 60_000, "50,000,000 cells"),
    ],
    ids=["rows", "columns", "cells"],
)
def test_text_files_past_a_limit(data, cause):
    with pytest.raises(dt.InputError, match=cause):
        read_bytes(data, "a.csv")
