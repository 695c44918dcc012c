import os
import stat
import sys

import pytest

from spacy_cats.files.writing import whole_or_nothing


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_the_scratch_folder_is_private_only_where_its_files_do_not_stay_so(
    tmp_path, monkeypatch, platform
):
    monkeypatch.setattr(sys, "platform", platform)
    (usual := tmp_path / "usual").mkdir()
    with whole_or_nothing(tmp_path / "a.txt") as scratch:
        scratch.write_text("A")
        mode = stat.S_IMODE(scratch.parent.stat().st_mode)
    assert mode == (stat.S_IMODE(usual.stat().st_mode) if platform == "win32" else 0o700)
    assert sorted(os.listdir(tmp_path)) == ["a.txt", "usual"]
