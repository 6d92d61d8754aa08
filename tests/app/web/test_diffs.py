from app.web import diffs


def test_a_diff_marks_only_the_changed_lines():
    lines = [line.sign + line.text for line in diffs.diff("a\nb\nc\n", "a\nB\nc\n")]
    assert lines == [" a", "-b", "+B", " c"]
