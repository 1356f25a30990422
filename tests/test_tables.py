"""Files as people save them."""

import wave
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

import oga_widgets as ow
from oga_widgets import tables
from oga_widgets.tables.table import Doubt

MATRIX, SIGNAL = [[1.5, -2, 1000.25], [0.05, 4, 6]], [1.5, -0.25, 3.05]


def read(tmp_path, content, name="data.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return ow.read_table(tmp_path / name, **options)


@pytest.mark.parametrize(
    "content",
    [
        "1.5,-2,1000.25\n0.05,4,6",
        "1,5;-2;1000,25\r\n0,05;4;6\r\n",
        "1,5;-2;1.000,25\n0,05;4;6\n",
        '"1,5","-2","1000,25"\n"0,05","4","6"\n',
        '1.5,-2,"1,000.25"\n0.05,4,6\n',
        "1,5\t−2\t1 000,25\n5e-2\t+4\t6\n",
        "   1.5000e+00  -2.0000e+00   1.00025e+03\n   5.0000e-02   4.0000e+00   6.0000e+00\n",
        "a, b, c\n1.5, -2, 1000.25\n0.05, 4, 6\n",
        "Run 7 of 2027\n\na;b;c\n\n1,5;-2;1000,25\n;;\n0,05;4;6\n\n",
        "My matrix,,\n,,\na,b,c\n1.5,-2,1000.25\n0.05,4,6\n",
        "# made by a script\n1.5 -2 1000.25\n0.05 4 6\n",
        ",0,1,2\n0,1.5,-2,1000.25\n1,0.05,4,6\n",
        '"","a","b","c"\n"1",1.5,-2,1000.25\n"2",0.05,4,6\n',
        "day,a,b,c,note\n2027-01-01,1.5,-2,1000.25,fine\n2027-01-02,0.05,4,6,\n",
        '"V1" "V2" "V3"\n"1" 1.5 -2 1000.25\n"7" 0.05 4 6\n',
        "Unnamed: 0,a,b,c\n0,1.5,-2,1000.25\n1,0.05,4,6\n",
        ",400,410,420\noak,1.5,-2,1000.25\nash,0.05,4,6\n",
        "# rows: 2\n# columns: 3\n1.5 -2 1000.25\n# half way\n0.05 4 6\n",
        "# made: 2027-01-01\na,b,c\n,V,V\n1.5,-2,1000.25\n0.05,4,6\n",
        "Model,X1\nPoints,2\n1.5,-2,1000.25\n0.05,4,6\n",
        "Model,X1,\nPoints,2,\na,b,c\n1.5,-2,1000.25\n0.05,4,6\n",
        "m/s^2,f(1),log10(x)\n-,-,-\n1.5,-2,1000.25\n0.05,4,6\n",
        "  1.5 -2 1000.25  \r\n   \r\n  0.05 4 6 \r\n",
        "150%,-2,1000.25\n5.0%,4,6\n",
        "1.5,\t-2,\t1000.25\r\r\n0.05,\t4,\t6\r\r\n",
        "1.5|-2|1000.25\r0.05|4|6\r",
        "2027-01-01 1,5 -2 1000,25\n2027-01-02 0,05 4 6,0\n",
        "1,5;-2;1\xa0000,25\n0,05;4;6\n".encode("cp1252"),
        "1.5,oak,-2,1000.25\n0.05,ash,4,6\n",
        *(
            f"{date},1.5,-2,1000.25\n{date},0.05,4,6\n"
            for date in ("2001-01", "1-Jan-20", "1 Jan 2020", "31.01.2001", "1/2/01", "01/2001", "2001Q1", "9:30:05")
        ),
        "1.5;-2;1000.25;\n0.05;4;6;\n",
        "Größe;Länge;Höhe\n1,5;-2;1000,25\n0,05;4;6\n".encode("cp1252"),
        "1.5,-2,1000.25\n0.05,4,6\n".encode("utf-8-sig"),
        "a\tb\tc\n1.5\t-2\t1000.25\n0.05\t4\t6\n".encode("utf-16"),
    ],
)
def test_a_matrix_in_every_dress(tmp_path, content):
    assert_array_equal(read(tmp_path, content), MATRIX)


@pytest.mark.parametrize(
    "content",
    [
        "1.5\n-0.25\n3.05",
        "1,5\n-0,25\n3,05\n",
        "My signal\n\nvolts\n\n1,5\n-0,25\n3,05\n\n",
        "1.5,-0.25,3.05",
        '"x"\n"1" 1.5\n"2" -0.25\n"3" 3.05\n',
        ",0\n0,1.5\n1,-0.25\n2,3.05\n",
        "a[m/s^2]\n1.5\n-0.25\n3.05\n",
        "Points,3\n1.5\n# a remark\n-0.25\n3.05\n",
        'Report\n""\nvolts\n1.5\n-0.25\n3.05\n',
        "1,5;-0,25;3,05",
    ],
)
def test_a_signal_in_every_dress(tmp_path, content):
    assert_array_equal(read(tmp_path, content), SIGNAL)


@pytest.mark.parametrize("seed", range(24))
def test_random_tables_come_back(tmp_path, seed):
    random = np.random.default_rng(seed)
    table = (
        random.standard_normal((random.integers(30, 900), random.integers(1, 9))) * 10.0 ** random.integers(-2, 4)
    ).round(4)
    separator, mark = [",.", ";,", "\t,", "\t.", " .", " ,"][seed % 6]
    text = "\n".join(separator.join(f"{value:.4f}".replace(".", mark) for value in row) for row in table)
    assert_array_equal(
        read(tmp_path, "A title, with a comma\n\n" * (seed % 2 * (table.shape[1] > 2)) + text), table.squeeze()
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,5\n2,25\n", "Row 1: “1,5” is ambiguous"),
        ("1,234\t5\n2,500\t6\n", "“1,234” is ambiguous"),
        ("0,1,2\n1.5,2.5,3.5\n2.5,1.5,1.5\n", "is it a header"),
        ("1.5,2\n3,4\n5\n6,7\n", "Row 3 does not have the 2 entries"),
        ("a,b\n1.5,\n3,4\n5,6\n", "Row 2: an entry is empty"),
        ("1.5,2x\n3,4\n5,6\n", "Row 1: “2x” is not a number"),
        ("1.O5\n2.5\n3.5\n", "Row 1: “1.O5” is not a number"),
        ("y\nabout 1.5\n2.5\n3.5\n", "Row 2"),
        ("NaN\n2.5\n3.5\n", "“NaN” is not a number"),
        ("1,sqrt(2),3\n4,sqrt(3),6\n", r"Row 1: “sqrt\(2\)” is not a number \(column 2\)"),
        ("1,pi,3\n4,pi/2,6\n", "Row 1: “pi” is not a number"),
        ("y\n1.5\n\n2.5\n", "Row 3: an entry is empty"),
        ("1.5,\n,\n2.5,\n", "Row 2: an entry is empty"),
        ('y\n1.5\n""\n2.5\n', "Row 3: an entry is empty"),
        ('y\n""\n1.5\n2.5\n', "Row 2: an entry is empty"),
        ('y\n1.5\n2.5\n""\n', "Row 4: an entry is empty"),
        ("1.5,2\n3,4,5\n6,7\n8,9\n", "Row 2 does not have the 2 entries of most rows, but 3"),
        ("1,5;2,5\n3.5;4,5\n", "Row 2: “3.5” is not a number with the decimal mark “,”"),
        ("1.5,(2)\n3,4\n", r"“\(2\)” is not a number"),
        ("1.5,1_0\n3,4\n", "“1_0” is not a number"),
        ('1.5,"a\n2.5,b\n3.5,c\n', "stray quote"),
        ("1e999\n2.5\n", "infinity"),
        ("", "No numbers"),
        ("a,b\n", "No numbers"),
        (bytes(range(256)), "text file|No numbers|not a number"),
    ],
)
def test_what_cannot_be_read_names_the_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)


def test_an_ambiguity_can_be_settled(tmp_path):
    assert_array_equal(read(tmp_path, "1,5\n2,25\n", decimal=","), [1.5, 2.25])
    assert_array_equal(read(tmp_path, "1,5\n2,25\n", decimal="."), [[1, 5], [2, 25]])
    assert_array_equal(read(tmp_path, "t,y\n1,5\n2,25\n"), [[1, 5], [2, 25]])


def test_npy_files_and_the_limit(tmp_path, monkeypatch):
    np.save(path := tmp_path / "a.npy", MATRIX)
    assert_array_equal(ow.read_table(path), MATRIX)
    for content in path.read_bytes()[:-8], b"1,2", b"":
        with pytest.raises(ValueError, match="not a whole"):
            read(tmp_path, content, "cut.npy")
    for array, cause in [(np.array([{}]), "not a whole .npy"), (np.ones((2, 2, 2)), "shape"), (["a"], "not numbers")]:
        np.save(path, array)
        with pytest.raises(ValueError, match=cause):
            ow.read_table(path)
    with pytest.raises(ValueError, match="save the numbers as CSV"):
        read(tmp_path, "PK", "book.ods")
    monkeypatch.setattr(tables, "MOST_BYTES", 2)
    with pytest.raises(ValueError, match="the limit is"):
        read(tmp_path, "1\n2\n")


@pytest.mark.parametrize(
    ("content", "problem", "readings"),
    [
        ("0\n1.5\n-0.25\n", "Row 1 begins “0”", [[1.5, -0.25], [0, 1.5, -0.25]]),
        (
            "0,1,2\n7,8,9\n4,5,6\n",
            "Row 1 begins “0, 1, 2”",
            [[[7, 8, 9], [4, 5, 6]], [[0, 1, 2], [7, 8, 9], [4, 5, 6]]],
        ),
        ("0,1\n0.5,2\n", "Row 1 begins “0, 1”", [[0.5, 2], [[0, 1], [0.5, 2]]]),
        ("name,400,410\noak,1.5,2.5\n", "Row 1 begins “name, 400", [[1.5, 2.5], [[400, 410], [1.5, 2.5]]]),
        (",400,410\n1,1.5,2\n2,3,4\n", "Row 1 begins “, 400, 410”", [[[1.5, 2], [3, 4]]]),
        (",400.5,410.5\noak,1.5,2\nash,3,4\n", "Row 1 begins “, 400.5", [[[1.5, 2], [3, 4]]]),
        ("Points,2\n0,1.5\n1,2.5\n", "Row 1 begins “Points, 2”", [[[0, 1.5], [1, 2.5]]]),
        ("V1 V2\n1 1.5 0\n2 3 4\n", "Row 2 begins “1”", [[[1.5, 0], [3, 4]], [[1, 1.5, 0], [2, 3, 4]]]),
        ("1,5\n2,25\n", "Row 1: “1,5”", [[1.5, 2.25], [[1, 5], [2, 25]]]),
        ("Signal, V\n1,5\n-0,25\n", "Row 2: “1,5”", [[1.5, -0.25]]),
        ("1.234;5\n", "Row 1: “1.234”", [[1.234, 5], [1234, 5]]),
        ("1.5\n2.5\n\n3.5\n4.5\n", "Row 3", [[1.5, 2.5, 3.5, 4.5], [1.5, 2.5], [3.5, 4.5]]),
        ("oak,1.5\nash,2\nTotal,3.5\n", "Row 3 begins “Total”", [[1.5, 2], [1.5, 2, 3.5]]),
        ("1.5,2\n3,4\n5,x\n", "Row 3: “x”", [[[1.5, 2], [3, 4]], [1.5, 3, 5]]),
    ],
)
def test_a_doubt_names_the_choices_that_settle_it(tmp_path, content, problem, readings):
    with pytest.raises(Doubt, match=problem) as raised:
        read(tmp_path, content)
    for answer, reading in zip(list(raised.value.answers.values())[: len(readings)], readings, strict=True):
        assert all(f"{name}={value!r}" in str(raised.value) for name, value in answer.made().items())
        assert_array_equal(read(tmp_path, content, **answer.made()), reading)


@pytest.mark.parametrize("content", ["0.0\n1.5\n", "y\n0\n1.5\n", "0.0,1.5"])
def test_a_signal_may_start_with_zero(tmp_path, content):
    assert_array_equal(read(tmp_path, content), [0, 1.5])


def test_a_separator_at_the_end_of_each_row_is_no_column(tmp_path):
    assert_array_equal(read(tmp_path, "t;y\n1;2.5;\n2;3;\n"), [[1, 2.5], [2, 3]])


def test_complex_entries(tmp_path):
    content = "1+2i,-1.5j,7\n(3e-1-4j),2 - 1i,8\n"
    assert_array_equal(read(tmp_path, content), [[1 + 2j, -1.5j, 7], [0.3 - 4j, 2 - 1j, 8]])
    assert read(tmp_path, content, column=3).dtype == float


def test_the_end_of_a_long_file_counts_as_much_as_its_start(tmp_path):
    assert read(tmp_path, "1.5\n" * 60_000 + "−2\n")[-1] == -2
    assert read(tmp_path, "0,5\t7\n" + "1,234\t7\n" * 500)[-1, 0] == 1.234
    with pytest.raises(ValueError, match="Row 501: “oak”"):
        read(tmp_path, "1.5\n" * 500 + "oak\n" + "1.5\n" * 500)


def test_a_column_and_a_stretch_are_counted_as_in_the_file(tmp_path):
    content = "day,left,right\nMon,1.5,NaN\nTue,2.5,6\n\nWed,3.5,7\n"
    assert_array_equal(read(tmp_path, content, column=2), [1.5, 2.5, 3.5])
    assert_array_equal(read(tmp_path, content, column="right", rows=(3, None)), [6, 7])
    assert_array_equal(read(tmp_path, content, rows=(3, 5)), [[2.5, 6], [3.5, 7]])
    assert_array_equal(read(tmp_path, "9,8,7,6", rows=(2, 3)), [8, 7])
    for choice, cause in [
        ({"column": 0}, "from 1 to 3"),
        ({"column": "middle"}, "No single column is headed “middle”"),
        ({"rows": (3, 6)}, "end of the stretch must be a whole number from 3 to 5"),
        ({"rows": (4, 4)}, "no numbers in that stretch"),
        ({"rows": 3}, "must be a pair"),
        ({"header_rows": 9}, "no numbers below row 9"),
        ({"header_rows": True}, "whole number"),
        ({"decimal": ";"}, "decimal must be one of"),
        ({"part": "A"}, "Only a workbook"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(tmp_path, content, **choice)


@pytest.mark.parametrize("seed", range(6))
def test_a_table_in_random_dress_is_read_right_or_asked_about(tmp_path, seed):
    random = np.random.default_rng(seed)
    for _ in range(60):
        height, width = random.integers(2, 7), random.integers(1, 5)
        digits = random.choice([0, 1, 3, 6])
        table = (random.standard_normal((height, width)) * 10.0 ** random.integers(0, 4)).round(digits) + 0.0
        separator, mark = random.choice([",.", ";,", ";.", "\t,", "\t.", " .", " ,", "|."])
        rows = [[f"{x:.{digits}f}".replace(".", mark) for x in row] for row in table]
        header = [None, [f"x{j}" for j in range(width)], [str(j) for j in range(width)]][random.integers(3)]
        labels = [None, "2001-0{}", "tree{}", "{}"][random.integers(4 if header else 3)]
        if labels:
            rows = [[labels.format(i), *row] for i, row in enumerate(rows)]
            header = header and ['""', *header]
        content = "\n".join(separator.join(row) for row in [header] * bool(header) + rows)
        try:
            numbers = read(tmp_path, content)
        except Doubt:
            numbers = read(tmp_path, content, decimal=mark, header_rows=int(bool(header)))
        assert_array_equal(numbers, table.squeeze(), content)


def test_matrix_market(tmp_path):
    banner = "%%MatrixMarket matrix coordinate real symmetric\n% a remark\n"
    for name in "a.mtx", "a.txt":
        assert_array_equal(read(tmp_path, banner + "2 2 2\n1 1 1.5\n2 1 -2", name), [[1.5, -2], [-2, 0]])
    with pytest.raises(ValueError, match="not a whole MatrixMarket"):
        read(tmp_path, banner + "2 2 2\n1 1 1.5\n", "a.mtx")
    with pytest.raises(ValueError, match="limit of 10,000,000 entries"):
        read(tmp_path, banner + "100000 100000 1\n1 1 1.5\n", "a.mtx")


def test_matlab(tmp_path):
    path = tmp_path / "a.mat"
    scipy.io.savemat(path, {"y": SIGNAL, "note": "words"})
    assert_array_equal(ow.read_table(path), SIGNAL)
    variables = {"A": scipy.sparse.csc_array(MATRIX), "huge": scipy.sparse.csc_array((10**6, 100))}
    scipy.io.savemat(path, variables, do_compression=True)
    assert_array_equal(ow.read_table(path, part="A"), MATRIX)
    for part, cause in (None, "Which variable.*part='A'"), ("B", "no variable “B”"), ("huge", "limit"):
        with pytest.raises(ValueError, match=cause):
            ow.read_table(path, part=part)
    with pytest.raises(ValueError, match="save -v7"):
        read(tmp_path, "# Created by Octave\n" * 10, "a.mat")


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    book.active.append(["Only words here"])
    sheet = book.create_sheet("Run 1")
    for row in ["A title"], [], [None, "name", "a", "b", "c"], [None, "oak", *MATRIX[0]], [None, "ash", *MATRIX[1]]:
        sheet.append(row)
    book.save(path)
    assert_array_equal(ow.read_table(path), MATRIX)
    assert_array_equal(ow.read_table(path, ",", column="a"), [1.5, 0.05])
    book.create_sheet("Far")["XFD1000"] = 1
    book.save(path)
    for part, cause in (None, "Which sheet.*part='Run 1'"), ("Far", "limit of 10,000,000 entries"):
        with pytest.raises(ValueError, match=cause):
            ow.read_table(path, part=part)
    with ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/large", bytes(100_000_001))
    with pytest.raises(ValueError, match="limit of 100 MB"):
        ow.read_table(path)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_sounds_lie_between_minus_one_and_one(tmp_path, size):
    sound, path = np.array([[-1, 0.5], [0, -0.25], [0.75, 0.125]]), tmp_path / "a.WAV"
    levels = (sound * 2 ** (8 * size - 1) + (128 if size == 1 else 0)).astype(int).ravel().tolist()
    with wave.open(str(path), "wb") as file:
        file.setparams((2, size, 8000, 0, "NONE", ""))
        file.writeframes(b"".join(level.to_bytes(size, "little", signed=size > 1) for level in levels))
    assert_array_equal(ow.read_table(path), sound)
    assert_array_equal(ow.read_table(path, column=2, rows=(2, 3)), sound[1:, 1])
    with pytest.raises(ValueError, match="not a whole"):
        read(tmp_path, path.read_bytes()[: -2 * size], "cut.wav")
