"""Files as people save them give the clean file's numbers, or an error that names the cause."""

import datetime as dt
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from nnlib.datasets import read_columns, read_rows, read_table
from nnlib.datasets.reader import workbooks

CLEAN = [[1.5, 1200], [-2.25, 34000.5], [7, 80]]


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", names=("a", "b"), **options):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_as))
        x, t = read_table(tmp_path / "t.csv", [names[0]], [names[1]], **options)
        assert x.dtype == t.dtype == float
        return np.hstack([x, t]).tolist()

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,1200\n-2.25,34000.5\n7,80\n",
        "b\tnote\ta\r\n1200\t\t1.5\r\n34000.5\tx\t-2.25\r\n80\t\t7",
        "a,b\r1.5,1200\r-2.25,34000.5\r7,80\r",
        "sep=;\na;b\n1,5;1.200\n-2,25;34.000,50\n7;80\n",
        "a;b\n1,5;1 200 €\n−2,25;34\u202f000,5 €\n7;80 €\n",
        'a,b\n1.5,"$1,200"\n(2.25),"$34,000.50"\n7,$80\n',
        'a,b\n"1,5",1200\n"-2,25","34000,5"\n7,80\n',
        'Ａ,Ｂ\n１．５,"１，２００円"\n▲２．２５,３４０００．５円\n７,８０\n',
        "a;b\n1.5;1'200\n-2.25;34'000.5\n7;8e1\n",
        'My table, 2024\n# b,a\n\n,\n A , "B"\n1.5, 1200\n\n-2.25,34000.5\n,\n7,80\nSource: me\n',
        "# a,b\n1.5,1200\n-2.25,34000.5\n7,80\n",
        "a,b,\ncm,kg,\n1.5,1200,\n-2.25,34000.5\na,b,\n7,80,,\n",
        'n,a,b\n"two\nlines",1.5,1200\nq,-2.25,34000.5\nr,7,80\n,6.25,35280.5\n',
        "n,a,b\np,1.5,1200\nq,-2.25,34000.5\nr,7,80\n,6.25,35280.5\n,2.08,11760.17\n",
        "a;b\n1,50 €;1.200,- €\n-2,25 €;34.000,50 €\n7,– €;80,-- €\n",
        "a;b\n1.50;1'200.–\n-2.25;34'000.50\n7.–;80.-\n",
        "a,b\n1.5 kg,1200㎡\n-2.25kg,34000.5 m2\n7 kg,80m²\n",
        'n,a,b\n"Main St, Apt 4\nLeeds, UK",1.5,1200\nq,-2.25,34000.5\n5" nail,7,80\n',
        "id,a,b\n#1,1.5,1200\n#2,-2.25,34000.5\n#3,7,80\n",
        "id,a,b\n1,1.5,1200\n#2,9,9\n3,-2.25,34000.5\n#N/A,7,80\n5,inf,1\n6,1_0,1\n",
    ],
)
def test_forms(read, text):
    assert read(text) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "names"),
    [(e, ("身長", "体重")) for e in ("utf-8", "utf-8-sig", "utf-16", "cp932")]
    + [("cp1252", ("Größe", "Preis €"))],
)
def test_encodings(read, encoding, names):
    text = f"{names[0]} 2024\n{names[0]};{names[1]}\n1,5;1200\n-2,25;34000,5\n7;80\n"
    assert read(text, encoding, names) == CLEAN


def test_an_accent_far_into_the_file(read):
    assert len(read("n,a,b\n" + "x,1,2\n" * 50_000 + "café crème,3,4\n", "cp1252")) == 50_001


def test_rows_left_out_are_named_with_the_reason(read, capsys):
    assert read("title\na,b\n1,2\n3,\n...,4\n1,234,5\n6,8\n") == [[1, 2], [6, 8]]
    said = capsys.readouterr().out
    for part in "'b' is empty: line 4", "'a' is not a number ('...'): line 5", "the header: line 6":
        assert part in said


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("n,a,b\nx,1,2\nMean Girls,3,5\n" + "z,8,9\n" * 5, "an average: line 3"),
        ('a,b\n"1,234",5\n', "thousands separators"),
    ],
)
def test_doubtful_readings_are_pointed_out(read, capsys, text, says):
    assert len(read(text)) == text.count("\n") - 1
    assert says in capsys.readouterr().out


def test_a_clean_file_prints_nothing(read, capsys):
    assert read("a,b\n1.234,2\n4.567,3\n") == [[1.234, 2], [4.567, 3]]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("n,a,b\nAll,7,14\nx,1,2\ny,2,5\nz,4,7\n", 2),
        ("id,a,b\n1,1,2\n2,2,5\n3,4,7\n4,7,14\n", 5),
        ("a,b\n1,2\n2,4\n3,6\n", 4),
        ("a,b\n0,0\n1,2\n2,4\n3,6\n", 5),
        ("a,b,c\n0,0,5\n1,2,6\n2,4,7\n3,6,\n", 5),
    ],
)
def test_a_labelled_or_doubtful_total_is_kept_and_pointed_out(read, capsys, text, line):
    assert len(read(text)) == text.count("\n") - 1
    assert (
        f"Kept, but looks like the total of the other rows: line {line}" in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("text", "says", "option", "result"),
    [
        ("a;b\n1,234;5\n", "decimal=", {"decimal": ","}, [[1.234, 5]]),
        ("a\tb\n1,234\t5\n", "decimal=", {"decimal": "."}, [[1234, 5]]),
        ("a;b\n1.234;5\n", "decimal=", {"decimal": ","}, [[1234, 5]]),
        ("a;b\n1,5;5\n2.5;6\n", "decimal=", {"decimal": ","}, [[1.5, 5]]),
        ('a,b,c\n1.234,5,"1,2"\n', "decimal=", {"decimal": "."}, [[1.234, 5]]),
        ("a,b\n1.234,5\n987,7\n", "line 2", {"decimal": "."}, [[1.234, 5], [987, 7]]),
        ("m;a;b\n01.2024;1.200;5\n", "decimal=", {"decimal": ","}, [[1200, 5]]),
        ("a\tb\n1.250 €\t5\n950 €\t6\n", "decimal=", {"decimal": ","}, [[1250, 5], [950, 6]]),
        ("a,b\n1.250 €,4.5\n", "decimal=", {"decimal": "."}, [[1.25, 4.5]]),
        ("a,b\n1/2/1970,5\n", 'dates="dmy" or dates="mdy"', {"dates": "dmy"}, [[31, 5]]),
        ("a,b\n1/2/1970,5\n", "line 2", {"dates": "mdy"}, [[1, 5]]),
        ("a,b\n1970-01-02,5\n1970-02-30,6\n", r"skip_lines=\[3", {"skip_lines": [3]}, [[1, 5]]),
        ("a,b\n2:30,5\n", "durations=", {"durations": "m:s"}, [[150, 5]]),
        ("a,b\n2:30,5\n", "durations=", {"durations": "h:m"}, [[9000, 5]]),
        ("a,b\n6 kg,5\n7 lb,6\n8 kg,7\n", "line 3", {"skip_lines": [3]}, [[6, 5], [8, 7]]),
        ("a,b\n2DK,5\n1K,6\n", "categories=", {"categories": ["a"]}, [[1, 5], [0, 6]]),
        ("a,b,a\n1,2,3\n", r"repeated.*\[1, 3\].*columns=", {"columns": {"a": 3}}, [[3, 2]]),
        ("a,b\n1,2\n\nc,d\n3,4\n", "last_line=3", {"last_line": 3}, [[1, 2]]),
        ("page,a,b\nx,1,2\n\ncountry,a,b\ny,3,4\n", "last_line=3", {"last_line": 3}, [[1, 2]]),
        ("a,a,b,b\n1,2,3,4\n", "{'a': 1, 'b': 3}", {"columns": {"a": 1, "b": 4}}, [[1, 4]]),
        ("a,b\n1,2\nb,a\n3,4\n", "last_line=2", {"last_line": 2}, [[1, 2]]),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(read, text, says, option, result):
    with pytest.raises(ValueError, match=says):
        read(text)
    assert read(text, **option) == result


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Survey, 2024\nage;b;c\n1;2;3\n", r"\['a'\].*\['age', 'b', 'c'\]"),
        ("Name,2019\nKorea,1.6E+12\n", r"are \['Name', '2019'\]"),
        ("", "empty"),
        ("a,b\n", "No row"),
        ("a,b\n131²,1\n10³,2\n", "131².*line 2"),
        ("a,b\n900,1\n1.2k,2\n800,3\n", "mixes the units.*line 3"),
        ("a,b\n25/12/50,1\n", "four-digit year"),
        ("a,b\n13/1/2019,1\n1/13/2019,2\n", "line 3"),
        ("a,b\n1,red\n2,blue\n", "'b' holds words"),
        ("a,b\n" + "".join(f"name {k},1\n" for k in range(101)), "101 categories"),
        ("a,b,n\n" + "1,2,x\n" * 8 + '1,2,"oops\n' + "3,4\n" * 90, "line 10 is never closed"),
        ('a,b,n\n1,2,"oops\n3,4\n5,6,"fine"\n7,8\n', "line 2 is never closed"),
        ("a,b\n$1,2\n€3,4\n", "mixes the units"),
        ("a,b\n12%,2\n0.3,4\n", "mixes the units"),
        ('a,b,n\n1,2,"oops\n3,4,x\n5,6,y\n', "line 2 is never closed"),
    ],
)
def test_errors_name_the_cause(read, text, says):
    with pytest.raises(ValueError, match=says):
        read(text)


def test_workbooks(tmp_path, capsys):
    path, book = tmp_path / "T.XLSX", openpyxl.Workbook()
    book.active.append(["About these data"])
    data = book.create_sheet("data")
    for row in [], ["Title"], [" A", 2015], [1.5, "1,200.0"], *CLEAN[1:], [True, 3]:
        data.append(row)
    book.save(path)
    assert np.hstack(read_table(path, "a", "2015")).tolist() == CLEAN
    assert "line 7" in capsys.readouterr().out
    book.copy_worksheet(data)
    book.save(path)
    with pytest.raises(ValueError, match="sheet="):
        read_table(path, "a", "2015")
    assert np.hstack(read_table(path, "a", "2015", sheet="data")).tolist() == CLEAN
    path.write_text("a,b")
    with pytest.raises(ValueError, match="not a readable workbook"):
        read_table(path, "a", "b")


def test_oversized_files_are_refused(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(51_000_000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2_000_000)
    monkeypatch.setattr(workbooks, "UNPACKED_LIMIT_MB", 1)
    for name in "big.csv", "big.xlsx":
        with pytest.raises(ValueError, match="the limit is"):
            read_table(tmp_path / name, "a", "b")


@pytest.mark.parametrize("seed", range(10))
def test_random_numbers_survive_either_convention(read, seed):
    table = (np.random.default_rng(seed).lognormal(5, 4, (9, 2)) - 100).round(2).tolist()
    text = "a;b\n" + "".join(f"{a:,.2f};{b:,.2f}\n" for a, b in table)
    assert read(text) == read(text.translate(str.maketrans(".,", ",."))) == table


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", ("Größe", "Gewicht")), ("cp932", ("年", "x")), ("cp932", ("ｱｸｾｽ数", "x"))],
)
def test_one_telling_word_among_many_digits(read, encoding, names):
    text = ";".join(names) + "".join(f"\r\n{k},5;{k * k}" for k in range(60))
    assert read(text, encoding, names)[-1] == [59.5, 3481]


@pytest.mark.parametrize("cell", ["１", "1０", "▲５"])
def test_shift_jis_with_one_wide_digit(read, cell):
    rows = read("a,b\n" + "1,2\n" * 60 + f"{cell},3\n", "cp932")
    assert len(rows) == 61 and rows[-1][0] == int(cell.replace("▲", "-"))


def test_a_power_among_numbers_is_reported_and_not_joined_to_them(read, capsys):
    assert read("a,b\n130,1\n131²,2\n132,3\n") == [[130, 1], [132, 3]]
    assert "('131²'): line 3" in capsys.readouterr().out


@pytest.mark.parametrize(
    "row",
    [f"{name},16,9" for name in ("Total", "合計", "全国", "East Total", "TOTAL:", "Average")]
    + ["d,-999,4", "d,9999,4", "d,5,-99.9"],
)
def test_a_suspect_row_is_left_out_and_can_be_kept(read, capsys, row):
    text = f"n,a,b\na,5,1\nb,4,3\nc,7,5\n{row}\n"
    assert read(text) == [[5, 1], [4, 3], [7, 5]]
    assert "line 5 (to keep it, pass keep_lines=[5])" in capsys.readouterr().out
    assert len(read(text, keep_lines=[5])) == 4


@pytest.mark.parametrize(
    "text",
    [
        "n,a,b\nGood,1,2\nAverage,4,1\nPoor,2,7\nAverage,5,5\n",
        "n,a,b\n全国,1,2\n全国,4,1\n全国,2,7\n全国,5,5\n",
        "n,a,b\np,450,2\nq,999,1\nr,700,7\n,520,5\n",
    ],
)
def test_an_ordinary_row_is_not_suspected(read, text):
    assert len(read(text)) == 4


def days(*moment):
    return (dt.datetime(*moment) - dt.datetime(1970, 1, 1)) / dt.timedelta(days=1)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(cell, days(2019, 1, 31)) for cell in ("1/31/19", "2019-01-31", "2019年1月31日(木)")],
        *[(cell, days(2019, 1, 31)) for cell in ("31.01.2019", "Jan 31, 2019", "31. Januar 2019")],
        *[(cell, days(2019, 2, 1)) for cell in ("02.2019", "2019-02", "2019年2月", "Feb 2019")],
        ("2019-01-31T12:30:00Z", days(2019, 1, 31, 12, 30)),
        ("2019/01/31 2:03:11 PM GMT+9", days(2019, 1, 31, 5, 3, 11)),
        ("1/31/2019 12:05 am", days(2019, 1, 31, 0, 5)),
        ("1:23:45", 5025),
        ("26:00:00", 93600),
        ("1:23.5", 83.5),
        ("2019.5", 2019.5),
        ("1.234.567", 1234567),
    ],
)
def test_dates_are_days_and_durations_are_seconds(read, cell, value):
    assert read(f"a;b\n{cell};1\n") == [[pytest.approx(value, abs=1e-9), 1]]


@pytest.fixture
def survey(tmp_path):
    text = "when,size,pet,y\n13/1/2019,24㎡,cat,1\n2/3/2019,30㎡,Dog,2\n4/3/2019,9㎡,CAT ,3\n"
    (tmp_path / "s.csv").write_text(text + "5/3/2019,9㎡,N/A,4\n", "utf-8")
    return read_columns(tmp_path / "s.csv", ["when", "size", "pet"], "y", group="size")


def test_columns_say_what_they_hold(survey):
    assert survey.x[:, 2].tolist() == [0, 1, 0] and len(set(survey.group)) == 3
    shown = [column.show(value) for column, value in zip(survey.inputs, survey.x[1], strict=True)]
    assert shown == ["2019-03-02", "30 m2", "Dog"]


@pytest.mark.parametrize("row", [["2/3/2019", "30㎡", "dog"], [dt.date(2019, 3, 2), 30, "Dog"]])
def test_new_rows_are_coded_as_the_file_is(survey, row):
    for typed in row, [row]:
        assert read_rows(typed, survey.inputs).tolist() == [survey.x[1].tolist()]


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([["2019-03-02", 30, "cat"], ["2019-03-02", 30]], "row 2.*one value for each"),
        ([["2019-03-02", 30, "fish"]], "no category 'fish'.*cat, Dog"),
        ([["2019-03-02", "30 ft", "cat"]], "'30 ft' cannot be read"),
        ([[5, 30, "cat"]], "2024-03-31"),
    ],
)
def test_a_faulty_new_row_is_named(survey, rows, says):
    with pytest.raises(ValueError, match=says):
        read_rows(rows, survey.inputs)


def test_a_missing_file_lists_those_that_are_there(tmp_path):
    (tmp_path / "sales.csv").touch()
    with pytest.raises(FileNotFoundError, match="'sale.csv'.*sales.csv") as caught:
        read_table(tmp_path / "sale.csv", "a", "b")
    assert caught.value._render_traceback_() == [str(caught.value)]


@pytest.fixture
def book(tmp_path):
    def book(*rows, stray=None):
        workbook = openpyxl.Workbook()
        for row in ["a", "b"], *rows:
            workbook.active.append(row)
        if stray:
            workbook.active[stray] = "x"
        workbook.save(tmp_path / "t.xlsx")
        return np.hstack(read_table(tmp_path / "t.xlsx", "a", "b")).tolist()

    return book


def test_a_workbooks_dates_and_durations(book):
    row = [dt.datetime(2019, 1, 2, 6), dt.timedelta(hours=26, seconds=1.5)]
    assert book(row) == [[days(2019, 1, 2, 6), 93601.5]]


def test_a_percentage_typed_as_text_among_fractions_stops(book):
    with pytest.raises(ValueError, match="mixes the units.*line 4"):
        book([0.12, 1], [0.15, 2], ["18%", 3])


def test_a_row_of_errors_is_reported(book, capsys):
    assert book([1, 2], ["#N/A", "#N/A"], [3, 5]) == [[1, 2], [3, 5]]
    assert "('#N/A'): line 3" in capsys.readouterr().out


def test_a_stray_cell_is_refused_before_the_sheet_is_loaded(book):
    with pytest.raises(ValueError, match="line 1048576"):
        book([1, 2], stray="Z1048576")


def test_uncalculated_formulas_are_refused_only_where_they_are_read(tmp_path, book):
    with xlsxwriter.Workbook(tmp_path / "f.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["a", "b", "c"])
        sheet.write_row(1, 0, [3, 0, "=A2*2"])
    assert np.hstack(read_table(tmp_path / "f.xlsx", "a", "b")).tolist() == [[3, 0]]
    with pytest.raises(ValueError, match="'c', line 2, was never calculated"):
        read_table(tmp_path / "f.xlsx", "a", "c")
    with pytest.raises(ValueError, match="never calculated"):
        book([3, "=A2*2"])


def test_opendocument(tmp_path):
    pd.DataFrame(CLEAN, columns=["a", "b"]).to_excel(tmp_path / "t.ods", index=False, engine="odf")
    assert np.hstack(read_table(tmp_path / "t.ods", "a", "b")).tolist() == CLEAN


@pytest.mark.parametrize("cell", ["£{}", "{} °C", "{} µm"])
def test_a_western_sign_is_not_taken_for_kana(read, cell):
    text = "a,b\n" + "".join(f"{k},{cell.format(k + 5)}\n" for k in range(6))
    assert read(text, "cp1252") == [[k, k + 5] for k in range(6)]
