from collections import Counter
from pathlib import Path

import mafia_irc


def test_no_folder_but_the_roles_and_effects_holds_over_18_files():
    files = Path(mafia_irc.__file__).parent.rglob("*.*")
    sizes = Counter(file.parent for file in files if file.suffix != ".pyc")
    assert {folder.name for folder, size in sizes.items() if size > 18} == {"roles", "effects"}
