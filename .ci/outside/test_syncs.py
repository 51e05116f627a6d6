"""strace sees a file reach the disk before it takes another's place."""

import re
from pathlib import Path

import pytest
from tools import CHICKRENDER, REPO, run


def calls(output, grey):
    """Each sync and rename of a render, in order, with the file that it was given."""
    render = [CHICKRENDER, REPO / "scenes/smoke.toml", "--frames", 3, "--set", f"background={grey}", "-o", output]
    run("strace", "-f", "-y", "-o", "trace", "-e", "trace=/^(f(data)?sync|rename(at2?)?)$", *render)
    return re.findall(r'(sync|rename).*?[<"]([^<>"]*\.chickrender-[^<>"]*)', Path("trace").read_text())


@pytest.mark.parametrize("output, files", [("a.gif", 1), ("%02d.png", 3)])
def test_only_a_file_that_replaces_another_is_synced_and_that_comes_first(output, files):
    assert [call for call, _ in calls(output, 1)] == ["rename"] * files
    replacing = calls(output, 2)
    assert [call for call, _ in replacing] == ["sync"] * files + ["rename"] * files
    assert [file for _, file in replacing[:files]] == [file for _, file in replacing[files:]]
    assert calls(output, 2) == []
