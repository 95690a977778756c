import subprocess
import sys

import pytest

LIST_LIBRARIES = """
import sys
before = set(sys.modules)
import {module}
loaded = {{name.partition(".")[0] for name in set(sys.modules) - before}}
print(*loaded - sys.stdlib_module_names)
"""


@pytest.mark.parametrize(
    "module", ["lessons_lib", "lessons_lib.metrics", "lessons_lib.stories.real"]
)
def test_loads_no_library_but_numpy(module):
    code = LIST_LIBRARIES.format(module=module)
    names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    # numpy's compiled parts register Cython's helpers as modules.
    assert {name for name in names if "cython" not in name} == {"lessons_lib", "numpy"}
