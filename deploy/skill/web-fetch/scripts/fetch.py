"""Become the webfetch binary, for a runner that starts only Python files."""

import os
import sys

SKILL: str = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
BINARY: str = os.path.join(SKILL, "bin", "webfetch")

try:
    os.execv(BINARY, [BINARY, "--lang", "zh"])
except OSError:
    # The runner passes on a lone code and nothing else, so no trace.
    print("E_UNFETCHABLE")
    sys.exit(2)
