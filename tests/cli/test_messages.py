import pytest

import rocwise
from rocwise.cli import main
from rocwise.data.readers import from_columns


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("", "--state COLUMN"),
        ("--state ill", "--marker COLUMN"),
        ("--state ill --marker grade", "--levels 'grade=LOWEST;...;HIGHEST'"),
        ("--state ward --marker score", "--positive VALUE"),
    ],
)
def test_a_message_names_the_flag_that_answers_it(tmp_path, capsys, flags, named):
    rows = "".join(
        f"{row % 2},{'ABCDEFG'[row % 7]},{row}.5,{('red', 'amber', 'green')[row % 3]}\n" for row in range(21)
    )
    (path := tmp_path / "study.csv").write_text(f"ill,ward,score,grade\n{rows}")
    assert main(["analyze", str(path), *flags.split()]) == 2
    assert named in capsys.readouterr().err


def test_a_message_gives_values_with_their_labels():
    table = from_columns({"stage": [0, 1, 2] * 6, "score": list(range(18))})
    object.__setattr__(table["stage"], "value_labels", {"0": "None", "1": "Mild", "2": "Severe"})
    with pytest.raises(rocwise.InputError, match="0 · None and 1 · Mild"):
        rocwise.analyze(table, state="stage", positive=2, markers=["score"])
