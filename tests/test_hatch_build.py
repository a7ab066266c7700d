"""When the page is built, shown on a checkout whose page is one file and has no packages."""

import json

import pytest

from hatch_build import BuildFailed, build_page

BUILD = """
const fs = require("fs"), out = process.argv.at(-1), text = fs.readFileSync("src/page.txt", "utf8");
fs.mkdirSync(out);
fs.appendFileSync("../../builds", "x");
if (text === "broken") throw new Error("the source is broken");
fs.writeFileSync(`${out}/${text}.html`, "");
"""


@pytest.fixture
def checkout(tmp_path):
    web = tmp_path / "client/web"
    for folder in (web / "src", web / "node_modules", tmp_path / "client/kabal_client"):
        folder.mkdir(parents=True)
    (web / "package.json").write_text(json.dumps({"scripts": {"build": "node build.js"}}))
    (web / "package-lock.json").write_text(json.dumps({"lockfileVersion": 3, "packages": {}}))
    (web / "build.js").write_text(BUILD)
    return tmp_path


def build(checkout, source):
    (checkout / "client/web/src/page.txt").write_text(source)
    build_page(checkout)


def built(checkout):
    return [path.name for path in checkout.glob("client/kabal_client/*/*.html")]


def test_the_page_is_built_again_only_when_its_source_has_changed(checkout):
    build(checkout, "first")
    build(checkout, "first")
    assert (checkout / "builds").read_text() == "x"
    build(checkout, "second")
    assert built(checkout) == ["second.html"]


def test_the_wording_is_source_and_pythons_bytecode_beside_it_is_not(checkout):
    build(checkout, "first")
    for name, builds in (("__pycache__/__init__.pyc", "x"), ("en/room.json", "xx")):
        file = checkout / "client/kabal_client/wording" / name
        file.parent.mkdir(parents=True)
        file.touch()
        build_page(checkout)
        assert (checkout / "builds").read_text() == builds


def test_a_failed_build_says_why_and_leaves_the_old_page(checkout):
    build(checkout, "first")
    with pytest.raises(BuildFailed, match="the source is broken"):
        build(checkout, "broken")
    assert built(checkout) == ["first.html"]
