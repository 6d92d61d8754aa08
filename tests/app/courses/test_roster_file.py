import pytest

from app.courses.people.roster_file import Person, decode, read
from app.errors import Refusal

ONE = Person("one@example.org", "Één, Learner", "007")


@pytest.mark.parametrize(
    "text",
    [
        'Email,Name,Student ID\none@example.org,"Één, Learner",007\n',
        "\ufeffEMAIL;NAME;ID\r\nOne@Example.org;Één, Learner;007\r\n",
        "sep=;\nE-mail address;Full name;ID number\n\n;;\n one@example.org ;Één, Learner;'007\n;;\n",
        'Class list,,\nautumn term,,\n,,\nname,email,student_id\n"Één, Learner",one@example.org,="007"',
        "Surname\tFirst name\tEmail address\tSID\tGroup\rÉén\tLearner\tone@example.org\t007\tB\r",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read(decode(text.encode())) == [ONE]


def test_a_bare_list_needs_no_header():
    assert read("one@example.org\n\ntwo@example.org\none@example.org") == [
        Person("one@example.org"),
        Person("two@example.org"),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"Email\n", "nobody under it"),
        (b"Name,ID\nLearner One,1\n", "No column is headed"),
        (b"Email,E-mail\none@example.org,two@example.org\n", "Line 1 has two columns"),
        (b"Email,Name\none@example.org,One, Learner\n", "Line 2 has more cells"),
        (b"Email,Name\n\n,Learner One\n", "Line 3: there is no email"),
        (b"Email,ID\none@example.org,1\none@example.org,2\n", "Lines 2 and 3 both have"),
        (b"Email,ID\none@example.org,1\ntwo@example.org,1\n", "Lines 2 and 3 give two people the same id"),
        (b"Email,ID\none@example.org,1.23E+11\n", "shortened an id"),
        (b'Email,Name\none@example.org,"One\ntwo@example.org,Two\n', "Line 2 opens a quote"),
        ("Email,Name\none@example.org,Één\n".encode("cp1252"), "CSV UTF-8"),
        ("Email\none@example.org\n".encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_an_ambiguous_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(decode(data))
