"""What the first release stored works with the commands that came later."""

from pathlib import Path

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.kb.gz"


def test_later_commands_answer_from_a_backup_of_the_first_release(kb, run, tmp_path):
    kb.restore(FIXTURE, replace=True)
    kb.ingest(["Acme Corp sued Borealis."], "later")
    (cases := tmp_path / "cases.csv").write_text("case,activity,time\n1,boil water,2024-03-01\n")
    for call, expected in (
        (["timeline", "Acme"], "Alder mill"),
        (["connect", "Acme", "Borealis"], "sued"),
        (["names", "show", "Acme"], "Acme Corp"),
        (["predict", "--cases", cases], "brew tea"),
    ):
        result = run(*call)
        assert result.exit_code == 0 and expected in result.stdout, (call, result.output)
    assert "a common noun, not a name" in run("connect", "Acme", "Alder mill").output
