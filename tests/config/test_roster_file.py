import tracemalloc

import pytest

from arena.config.roster_file import read_roster
from arena.errors import BadInputError

PLAIN = 'id,name,entry,owner\n007,Zoë,*_007_*,\n12,"Fox, red",fox.zip,Team A\n'


def read(tmp_path, data, encoding=None):
    file = tmp_path / "students.csv"
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return [(row.id, row.name, row.entry, row.owner) for row in read_roster(file, encoding)]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace('red",', 'red" ,'),
        PLAIN + ",,,\n" * 200_000,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        "id\tname\tentry\towner\n007\tZoë\t*_007_*\n12\tFox, red\tfox.zip\tTeam A".encode("utf-16"),
        'sep=;\nID;Name;Entry;Owner\n="007";Zoë;*_007_*;\n;;;\n12;Fox, red;fox.zip;Team A;;\n',
        "AI 101\n\nMail, Entry , owner,name,id\nz@x, *_007_*,, Zoë ,007\n"
        ',fox.zip,Team A, "Fox, red",12',
        PLAIN.replace("12,", "id,name,entry,owner\n12,"),
    ],
    ids=len,
)
def test_a_roster_is_read_as_spreadsheets_save_it(tmp_path, data):
    assert read(tmp_path, data) == [
        ("007", "Zoë", "*_007_*", ""),
        ("12", "Fox, red", "fox.zip", "Team A"),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", 'no column is named "id" or "name" or "entry"'),
        ("id,name,folder\n1,a,a", 'no column is named "entry"'),
        ("id,name,entry,Name\n1,a,a,b", 'two columns named "name"'),
        ("id,name,entry\n", "no rows"),
        ("id,name,entry\n1,a,a\n\n,b,b", "line 4 has no id"),
        ("id,name,entry\n1,,a", "line 2 has no name"),
        ("id,name,entry\n1,Fox, red,a", "line 2 has more cells"),
        ('id,name,entry\n1,"a,a\n2,b,b', "unclosed quote"),
        ("id,name,entry\n2.02401E+11,a,a", "has turned the id into"),
        ("id,name,entry\n20240117.0,a,a", "has turned the id into"),
        ("id,name,entry\n1,Лиса,a".encode("cp1251"), "line 2 is not UTF-8"),
        ("id,name,entry\n1,\x1b[32ma,a", "control character"),
        ("id,name,entry\n1,Zo\0,a", "control character"),
        ("id,name,entry\n,ada,\n2,bo,b", "line 2 has no id"),
        ("id,name,entry\n,,ada.zip\n2,bo,b", "line 2 has no id"),
        ("id,name,entry,mail\n1,a,a,\n,,,bo@uni.example", "line 3 has no id"),
        ('id,name,entry,note\n1,a,a,\n2,b,b,"\n3,c,c,\n', "line 3 has an unclosed quote"),
        ('id,name,entry,note\n1,a,a,"\n2,b,b,"\n3,c,c,\n', "line 2 has an unclosed quote"),
        ('id, name, entry, note\n1, a, a, "\n2, b, b, "\n', "line 2 has an unclosed quote"),
        ('note;id;name;entry\n"late;1;a;a\n12";2;b;b\n', "line 2 has an unclosed quote"),
        ('id,name,entry,note\n1,a,a,"late\n2,"b, c",b,\n', "line 2 has an unclosed quote"),
        ('id,name,entry\n1,"a,a', "line 2 has an unclosed quote"),
        (b"PK\x03\x04", "a workbook"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(tmp_path, data, cause):
    with pytest.raises(BadInputError, match=cause):
        read(tmp_path, data)


def test_a_comment_may_have_several_lines(tmp_path):
    data = (
        'id,name,entry,note\n1,a,a,"late, ill, excused\nsee ""mail"", twice, in May"\n2,b,b,5" disk'
    )
    assert read(tmp_path, data) == [("1", "a", "a", ""), ("2", "b", "b", "")]


def test_the_rows_that_describe_a_gradebooks_columns_are_skipped(tmp_path):
    lines = ["Name,ID,Lab 1 (77),entry", ",,Manual Posting,*__*", "    Points Possible,,10.00,*__*"]
    assert read(tmp_path, "\n".join([*lines, "fox,501,,*_501_*"])) == [
        ("501", "fox", "*_501_*", "")
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ayşe", "Windows-1254"), ("Čapek", "cp1250"), ("Zoë", "Mac Roman"), ("Zoë", "cp1252")],
)
def test_a_code_page_is_never_guessed(tmp_path, name, encoding):
    text = f"id,name,entry\n1,{name},a"
    with pytest.raises(BadInputError, match=r"line 2 is not UTF-8.*roster_encoding"):
        read(tmp_path, text.encode(encoding))
    assert read(tmp_path, text.encode(encoding), encoding) == [("1", name, "a", "")]
    with pytest.raises(BadInputError, match='Remove "roster_encoding"'):
        read(tmp_path, text.encode(), encoding)


@pytest.mark.parametrize(
    ("start", "piece", "times", "cause"),
    [
        ("id,name,entry\r\n", "1,a\r\n", 2_800_000, "5,000 rows"),
        ("id,name,entry\n", "\n", 200_000, "100,000 lines"),
        ("", "grade,", 2_000, "line 1 .* 10,000 characters for a header"),
        ("id,name,entry", ",", 14_000_000, "line 1 .* 10,000 characters for a header"),
    ],
)
def test_a_roster_over_a_limit_is_refused_in_little_memory(tmp_path, start, piece, times, cause):
    data = (start + piece * times + "id,name,entry").encode()
    tracemalloc.start()
    try:
        with pytest.raises(BadInputError, match=cause):
            read(tmp_path, data)
        assert tracemalloc.get_traced_memory()[1] < 64 * 2**20
    finally:
        tracemalloc.stop()
