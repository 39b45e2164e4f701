"""Tables as people save them read the same as clean ones, or are refused with the cause."""

import csv
import io
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from heldout.classroom import limits
from heldout.classroom.tables import Table, TableError, numbers, packed, read_table

FILES = Path(__file__).parents[1] / "tables"
HEADER, ROWS = "name,size,price\n", "ash,1,2.5\nelm,2,3.5\noak,3,4.25\n"
TREES = {"name": ["ash", "elm", "oak"], "size": [1, 2, 3], "price": [2.5, 3.5, 4.25]}


def read(text, **options):
    return read_table(text.encode(), **options)


def values(table):
    return {n: [None if pd.isna(v) else v for v in column] for n, column in table.frame.items()}


def column(*cells, **options):
    rows = "".join(f"r{row}\t{cell}\n" for row, cell in enumerate(cells))
    return values(read("id\tx\n" + rows, **options))["x"]


def said(table):
    return " ".join(table.notes)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?"])
def test_a_spreadsheets_error_leaves_a_column_numeric(error):
    assert column("1.5", error, "-3") == [1.5, None, -3]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(name, content=b"x"):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "encoding", "first_line"),
    [
        ("clean.csv", "utf-8", 2),
        ("excel-france.csv", "cp1252", 2),
        ("excel-unicode.txt", "utf-16", 2),
        ("titled.csv", "utf-8", 4),
        ("r-write-csv.csv", "utf-8", 2),
    ],
)
def test_one_table_saved_five_ways(name, encoding, first_line):
    table = read_table(FILES / name)
    assert values(table) == {
        "country": ["Côte d'Ivoire", "Namibia", "Réunion", "São Tomé", "Korea, Rep."],
        "code": ["CI", "NA", "RE", "ST", "KR"],
        "gdp": [1544.75, 4811.06, 7670.12, 1598.44, 23348.14],
        "life": [48.328, 52.906, 76.442, 65.528, 78.623],
    }
    assert list(table.types.values()) == ["text", "text", "number", "number"]
    assert table.lines == list(range(first_line, first_line + 5))
    assert table.encoding == encoding
    assert encoding in said(table)


def test_missing_markers_and_a_garage_of_none():
    table = read_table(FILES / "missing.csv")
    assert values(table)["horsepower"] == [130, None, None, None, 95]
    assert values(table)["garage"] == ["None", "Attached", "None", "Detached", "Attached"]
    assert list(table.cells["horsepower"]) == ["130", "?", "NA", "", "95"]


def test_submissions_keep_their_ids_and_faults():
    assert values(read_table(FILES / "answers.csv"))["id"] == ["007", "7", "12", "13"]
    assert values(read_table(FILES / "submission-broken.csv", as_text=True)) == {
        "id": ["007", "7", "7", "12"],
        "prediction": ["53", "61", "62", "NaN"],
    }


@pytest.mark.parametrize(
    "text",
    [
        *((HEADER + ROWS).replace(",", gap) for gap in ["\t", ";", "|", ", ", " ; ", " ", "   "]),
        *((HEADER + ROWS).replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",,\n", "\r\r\n"]),
        "".join(f'"{line}"\n' for line in (HEADER + ROWS).splitlines()),
        "sep=:\n" + (HEADER + ROWS).replace(",", ":"),
        "Trees\nMeasured in May, 2024\n\n" + HEADER + ROWS,
        "Author:,Ann\nYear:,2024\n\n" + HEADER + ROWS,
        "# trees, sizes, prices, and more\n" + HEADER + ROWS,
        "Tree,Measures,\n" + HEADER + ROWS,
        HEADER + ",(m),(£)\n" + ROWS,
        HEADER + ROWS.replace("oak", "\ufeff" + HEADER + "oak"),
        HEADER + ROWS + "Total,6,10.25\n\nSource: a survey, 2024\n* provisional\n",
        HEADER + ROWS + "All were measured by hand,,\n",
        ",,,\n,name,size,price\n,ash,1,2.5\n,elm,2,3.5\n,oak,3,4.25\n",
        ",name,size,price\n0,ash,1,2.5\n5,elm,2,3.5\n2,oak,3,4.25\n",
        '"name" "size" "price"\n"1" "ash" 1 2.5\n"2" "elm" 2 3.5\n"3" "oak" 3 4.25\n',
        "```\n|name|size|price|\n|---|--:|--:|\n|ash|1|2.5|\n|elm|2|3.5|\n|oak|3|4.25|\n```\n",
    ],
)
def test_layouts(text):
    assert values(read(text)) == TREES


def test_each_row_left_out_has_its_line_and_reason():
    table = read("Trees\n" + HEADER + ROWS + "\n" + HEADER + "a,b,c,d\nfir,4,1\nTotal,10,11.25\n")
    assert table.lines == [3, 4, 5, 9]
    for note in ["1: above", "6: empty", "7: the header", "8: more cells", "10: a summary"]:
        assert f"line {note}" in said(table)


def test_rows_that_only_look_like_something_else():
    assert read("country,x\nChad,1\nUnited States of America,\n").lines == [2, 3]
    assert values(read("Room type\nRoom 1\nRoom 2\n")) == {"Room type": ["Room 1", "Room 2"]}


def test_true_minus_signs_are_not_taken_for_windows_1252():
    table = read("id,day,x\n1,2024-01-15,1234.5\n2,2024-02-03,−20.75\n")
    assert (table.encoding, values(table)["x"]) == ("utf-8", [1234.5, -20.75])


def test_short_rows_and_line_breaks_in_cells():
    table = read(HEADER + '"red\nash",1,2\nelm,2\noak\n')
    assert values(table)["price"] == [2, None, None]
    assert table.lines == [2, 4, 5]
    assert "lines 4–5" in said(table)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,a,,a 2\n1,2,3,4\n", ["a", "a 3", "column 3", "a 2"]),
        ("1.5,2\n3.5,4\n", ["column 1", "column 2"]),
        ("country,1952,1957\nChad,38.1,39.9\n", ["country", "1952", "1957"]),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5\n", ["0", "1"]),
        (",x\nash,1\nelm,2\n", ["column 1", "x"]),
    ],
)
def test_names(text, names):
    assert list(read(text).frame) == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1.234\n2.345\n", [1.234, 2.345]),
        ("x\n1,5\n2,25\n", [1.5, 2.25]),
        ("x\n1 234\n2 345\n", [1234, 2345]),
        ("x\n7\n", [7]),
        ("A title\n\nx\n1\n2\n", [1, 2]),
        ("x\nNew York\nKorea, Rep.\nSan José\n", ["New York", "Korea, Rep.", "San José"]),
        ("x\nSmith, Jo\nDoe, Al\n", ["Smith, Jo", "Doe, Al"]),
        ("x\nIt was a very good film.\nI did not like it at all.\n", None),
    ],
)
def test_one_column(text, expected):
    assert values(read(text)) == {"x": expected or text.splitlines()[1:]}


@pytest.mark.parametrize("height", [1, 2, 3, 4])
@pytest.mark.parametrize("gap", [",", ";", "\t"])
@pytest.mark.parametrize("cells", [["1.5", "", "abc", "2"], ["abc", "1", "2", ""], ["-"] * 4])
def test_short_submissions(height, gap, cells):
    ids = ["007", "7", "12", "13"][:height]
    rows = [("id", "prediction"), *zip(ids, cells, strict=False)]
    table = read("\n".join(map(gap.join, rows)), as_text=True)
    assert table.cells.to_dict("list") == {"id": ids, "prediction": cells[:height]}


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *((cell, 1234.5) for cell in ["1,234.5", "1.234,5", "1\u202f234,5", "1'234.5", "1.2345E3"]),
        *((cell, -12.5) for cell in ["−12.5", "(12.5)", "12,5-", "-$12.50", "$-12.5", "−12,5 €"]),
        *(("12.5%", 12.5), ("0,125", 0.125), (".5", 0.5), ("1,23,456", 123456), ("+3", 3)),
        ("\uff11\uff0e\uff15", 1.5),
    ],
)
def test_numbers(cell, number):
    assert column(cell, "1") == [number, 1]


@pytest.mark.parametrize("cell", ["007", "12345678901234567890", "1.2.3", "1-2", "<5", "12 kg"])
def test_what_is_not_a_number_stays_as_written(cell):
    table = read(f"id,x\na,1\nb,2\nc,{cell}\n")
    assert values(table)["x"] == ["1", "2", cell]
    assert f"“{cell}” on line 4" in said(table)


def test_an_ambiguous_number_is_asked_about():
    text = "id;x\na;7\nb;1,234\n"
    with pytest.raises(TableError, match=r"line 3, “1,234”.*decimal mark") as error:
        read(text)
    assert error.value.choices == {"decimal": [".", ","]}
    assert values(read(text, decimal="."))["x"] == [7, 1234]
    assert values(read(text, decimal=","))["x"] == [7, 1.234]
    assert values(read(text, types={"x": "text"}))["x"] == ["7", "1,234"]
    assert read(text, as_text=True).decimal is None


def test_evidence_comes_from_the_whole_file():
    text = "x;y;a;b\n" + "1,234;1;01/02/2024;01/02/2024\n" * 500 + "1,234;0,5;01/02/2024;1/13/2024"
    table = read(text)
    assert (table.frame["x"][0], table.frame["a"][0]) == (1.234, datetime(2024, 1, 2))
    assert table.decimal == read(text, as_text=True).decimal == ","
    assert values(read('x,y\n1.234,"1,234"\n')) == {"x": [1.234], "y": [1234]}


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        (["1,5", " 1,234 ", "abc", "", None, "inf", "1e999"], None, [1.5, 1.234, *[None] * 5]),
        (["1.234", "007"], None, [1.234, 7]),
        (["1,234"], None, [None]),
        (["1,234", "1,5"], ".", [1234, None]),
        ([], None, []),
    ],
)
def test_the_number_parser(cells, decimal, expected):
    index = range(5, 5 + len(cells))
    found = numbers(pd.Series(cells, index, dtype="str"), decimal)
    pd.testing.assert_series_equal(found, pd.Series(expected, index, dtype="float64"))


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.03.2024", "25-Mar-24"),
        *("March 25th, 2024", "Mon, 25 Mar 2024", "25. März 2024", "3/25/2024 12:00 AM"),
        "2024-03-25T01:00:00+01:00",
    ],
)
def test_dates(cell):
    assert column(cell, "n/a") == [datetime(2024, 3, 25), None]


def test_an_ambiguous_date_is_asked_about():
    with pytest.raises(TableError, match="line 3, “01/02/2024”") as error:
        column("01/01/2024", "01/02/2024")
    assert error.value.choices == {"dates": ["day first", "month first"]}
    assert column("01/02/2024", dates="day first") == [datetime(2024, 2, 1)]
    assert column("01/02/2024", dates="month first") == [datetime(2024, 1, 2)]


def test_categories():
    assert column("north", "North ", "NORTH", "South", "NA") == [*["North"] * 3, "South", None]
    assert column("a", "A", types={"x": "text"}) == ["a", "A"]


def test_types_override():
    table = read("x,y\n007,45376\nabc,20240325\n3,soon\n", types={"x": "number", "y": "date"})
    assert values(table) == {"x": [7, None, 3], "y": [*[datetime(2024, 3, 25)] * 2, None]}
    assert "“abc” are not numbers and are missing: line 3" in said(table)
    with pytest.raises(TableError, match="“z”"):
        read("x\n1\n", types={"z": "text"})


def test_a_chosen_encoding():
    content = "city,x\nŁódź,1\n".encode("cp1250")
    assert values(read_table(content, encoding="cp1250"))["city"] == ["Łódź"]
    for encoding in ("utf-8", "nonsense"):
        with pytest.raises(TableError, match=encoding):
            read_table(content, encoding=encoding)


def test_workbooks():
    rows = [["Trees"], [], ["id", "x", "day", "share"], [7, 1.234, date(2024, 2, 1), 0.07]]
    book = workbook(Empty=[], Trees=[*rows, [8, "2,5", None, "#N/A"]], More=[["y"], [1]])
    book["Trees"]["A4"].number_format = "000"
    book["Trees"]["D4"].number_format = "0%"
    table = read_table(saved(book))
    assert values(table) == {
        "id": ["007", "8"],
        "x": [1.234, 2.5],
        "day": [datetime(2024, 2, 1), None],
        "share": [7, None],
    }
    assert (table.sheet, table.sheets, table.lines) == ("Trees", ["Empty", "Trees", "More"], [4, 5])
    assert "“Trees”. Other sheets: “Empty”, “More”" in said(table)
    assert values(read_table(saved(book), sheet="More")) == {"y": [1]}
    for sheet in ("Empty", "Absent"):
        with pytest.raises(TableError, match=sheet) as error:
            read_table(saved(book), sheet=sheet)
        assert error.value.choices == {"sheet": table.sheets}


def test_a_workbook_s_predictions_read_as_text_keep_their_values():
    book = workbook(Sheet=[["id", "prediction"], ["a", 1.234], ["b", "2,5"]])
    table = read_table(saved(book), as_text=True)
    assert list(numbers(table.frame["prediction"], table.decimal)) == [1.234, 2.5]


def test_text_does_not_load_openpyxl():
    code = "import sys, heldout.classroom.tables as t; t.read_table(b'x\\n1')"
    code += "; assert 'openpyxl' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=FILES.parents[1] / "py")


REFUSED = {
    "PDF": b"%PDF-1.7\n",
    "image": b"\x89PNG\r\n\x1a\n",
    "zip archive": zipped("a.csv"),
    "Word": zipped("word/document.xml"),
    "damaged": zipped("xl/workbook.xml"),
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "JSON": b'[\n {"a": 1, "b": 2},\n {"a": 3, "b": 4}\n]',
    "HTML": b"<!DOCTYPE html>\n<html></html>",
    "prose": b"Dear all,\n\nHere is the data I promised.\nIt is late, and I am sorry for that.",
    "empty": b" \n,,\n",
    "no rows": b"a,b\n",
    "not text": bytes(range(256)),
    "Line 3.*quotation mark": b'a,b\n1,2\n3,"x\n4,y\n5,z\n',
    "Line 2.*more cells": b"id,prediction\n1,2,5\n2,3,5\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(cause):
    with pytest.raises(TableError, match=cause):
        read_table(REFUSED[cause])


def test_limits():
    too_much = bytes(limits.MOST_BYTES + 1)
    wide = [f"c{index}" for index in range(limits.MOST_COLUMNS + 1)]
    for cause, content in {
        "50 MB": too_much,
        "Unpacked.*50 MB": zipped("xl/workbook.xml", too_much),
        "500,000 rows": b"x\n" + b"1\n" * (limits.MOST_ROWS + 1),
        "1,000 columns": (",".join(wide) + "\n1" + ",1" * limits.MOST_COLUMNS).encode(),
    }.items():
        with pytest.raises(TableError, match=cause):
            read_table(content)
    assert read(",".join(wide[1:]) + "\n1" + ",1" * 999).frame.shape == (1, 1000)


def test_columns_that_start_late_line_up(monkeypatch):
    monkeypatch.setattr(packed, "BLOCK", 2)
    columns = packed.pack([["a"], ["b"], ["c", "d"], ["e"]])
    assert list(map(packed.unpack, columns)) == [["a", "b", "c", "e"], ["", "", "d", ""]]


@settings(max_examples=200)
@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from(["Zoë", "Korea, Rep.", 'a "b"', "x;y", "None", "two\nlines", "£ sign"]),
            st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
            st.none() | st.integers(-999, 999),
            st.dates(date(1900, 1, 1), date(2100, 1, 1)),
        ),
        min_size=1,
        max_size=8,
    ),
    gap=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]),
    spelling=st.sampled_from(["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%d.%m.%Y"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    end=st.sampled_from(["\n", "\r\n"]),
    title=st.booleans(),
)
def test_any_dialect_reads_back(rows, gap, marks, spelling, encoding, quoting, end, title):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=gap, quoting=quoting, lineterminator=end)
    writer.writerows([["Sales report"], []] * title + [["name", "amount", "count", "day"]])
    for name, amount, count, day in rows:
        written = f"{amount:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
        writer.writerow([name, written, count, day.strftime(spelling)])
    found = values(read_table(text.getvalue().encode(encoding)))
    found["day"] = [day.date() for day in found["day"]]
    assert list(zip(*found.values(), strict=True)) == rows


PIECES = [*',;\t|"\n\n\n -.%()#0', "1", "234", "NA", "a", "Total", "1/2/2024", "é", "sep=", "e"]


@settings(max_examples=500)
@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode()),
    st.booleans(),
)
def test_any_bytes_give_a_table_or_a_table_error(content, as_text):
    try:
        table = read_table(content, as_text=as_text)
    except TableError:
        return
    assert isinstance(table, Table)
    assert table.frame.shape == table.cells.shape == (len(table.lines), len(table.types))
