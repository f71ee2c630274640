"""The demo extra lists what simcord's page needs, so as to leave out av."""

import tomllib
from importlib.metadata import requires

from packaging.requirements import Requirement

from tests.practice.demo import ROOT


def test_the_demo_extra_has_all_of_simcords_preview_but_av():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    demo = [Requirement(line) for line in project["optional-dependencies"]["demo"]]
    preview = {
        needed.name
        for needed in map(Requirement, requires("simcord"))
        if needed.marker and needed.marker.evaluate({"extra": "preview"})
    }
    installed = [*demo, *map(Requirement, project["dependencies"])]
    # aiohttp comes with discord.py.
    assert preview - {listed.name for listed in installed} == {"aiohttp", "av"}
    assert not any(listed.extras for listed in demo)
