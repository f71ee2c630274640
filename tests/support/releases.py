"""The code of each release, from git's history."""

import io
import subprocess
import zipfile

from tests.standin.process import ROOT

RELEASES = {
    1: ("e37eef0", "bot.cli:main"),
    2: ("e28b722", "bot.cli:main"),
    3: ("3293169", "bot.hosting.cli:main"),
}
"""Each one's commit, and the function that starts it."""


def check_out(number, folder):
    """Unpack a release, and return the settings that make a process run its code."""
    commit, target = RELEASES[number]
    archive = ["git", "archive", "--format=zip", commit, "bot", "rules"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return {"PYTHONPATH": folder, "target": target}
