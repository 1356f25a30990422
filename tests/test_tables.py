"""Files as people save them."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import oga_widgets as ow
from oga_widgets import tables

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
        "My signal\n\nvolts\n1,5\n\n-0,25\n3,05",
        "1.5,-0.25,3.05",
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
        read(tmp_path, "PK", "book.xlsx")
    monkeypatch.setattr(tables, "MOST_BYTES", 2)
    with pytest.raises(ValueError, match="the limit is"):
        read(tmp_path, "1\n2\n")
