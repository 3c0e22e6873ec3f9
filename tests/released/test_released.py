"""Programs and stored data from commit 2a12efc keep working. Every data file here was written by that commit."""

import json
import shutil
from importlib.resources import files

import jsonschema
import pytest
from released import surface
from released.surface import HERE

from zeckproof.report import pages

RELEASED = json.loads((HERE / "released.json").read_bytes())


def test_every_name_is_there_and_takes_what_it_took():
    now = surface.names()
    assert RELEASED["names"].keys() - now.keys() == set()
    for name, then in RELEASED["names"].items():
        by_place = [p for p in then if not p.startswith("*")]
        assert now[name][: len(by_place)] == by_place, name
        assert {p.lstrip("*") for p in then} <= {p.lstrip("*") for p in now[name]}, name


def test_every_documented_attribute_is_there():
    now = surface.objects()
    assert [(of, a) for of, names in RELEASED["attributes"].items() for a in names if not hasattr(now[of], a)] == []


@pytest.mark.parametrize("command", RELEASED["keys"])
def test_every_json_key_is_there(command):
    printed = surface.printed(*command.split())
    assert printed["format"] == 1
    assert set(RELEASED["keys"][command]) - surface.keys(printed) == set()


@pytest.mark.parametrize("spec", RELEASED["verdicts"])
def test_the_released_manuals_specs_do_no_worse(spec, tmp_path):
    now, then = surface.verdicts(HERE / "manual" / spec, tmp_path), RELEASED["verdicts"][spec]
    assert list(now) == list(then)
    assert [id for id in then if now[id] != then[id] and (then[id], now[id]) != ("checked", "proved")] == []


def test_a_half_done_checkpoint_resumes(tmp_path):
    shutil.unpack_archive(HERE / "checkpoint.tar.xz", tmp_path)
    (done,) = (tmp_path / "checkpoint.journal").read_bytes().strip().splitlines()
    solve = ["solve", 26, "--game", HERE / "merging.py"]
    assert surface.printed(*solve, "--checkpoint", tmp_path) == surface.printed(*solve, "--engine", "fast")
    kept, _ = (tmp_path / "checkpoint.journal").read_bytes().strip().splitlines()  # one block was left to do
    assert kept == done


def test_a_report_opens_whole():
    report = json.loads((HERE / "report" / "report.json").read_bytes())
    jsonschema.validate(report, json.loads(files("zeckproof.report").joinpath("report.schema.json").read_bytes()))
    figures = {path.name: path.read_text("utf-8") for path in (HERE / "report").glob("*.svg")}
    for text in (pages.page(report, figures), pages.markdown(report)):
        assert all(claim["id"] in text for claim in report["claims"])
        assert all(exhibit["caption"][:20] in text for exhibit in report["exhibits"])


def test_a_new_report_has_its_keys_and_replaces_it(tmp_path):
    out = shutil.copytree(HERE / "report", tmp_path / "report")
    then = json.loads((out / "report.json").read_bytes())
    (spec := tmp_path / "binary.py").write_text((HERE / "manual" / "reports.py.txt").read_text("utf-8"), "utf-8")
    now = surface.printed("report", spec, "--out", out)
    assert {
        key for key in surface.keys(then) - surface.keys(now) if ".data." not in key and ".range." not in key
    } == set()
    assert now["fingerprint"] == then["fingerprint"]
    assert {path.name for path in out.glob("*.svg")} == {e["file"] for e in now["exhibits"] if "file" in e}
