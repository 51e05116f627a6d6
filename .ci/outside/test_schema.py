"""An independent validator agrees with `chickrender schema`."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from test_stills import SCENE as WITH_VARIANTS
from tools import REPO, chickrender

SCENES = sorted([*REPO.glob("scenes/**/*.toml"), *REPO.glob("benches/*.toml")])


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(chickrender("schema"))
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize("path", SCENES, ids=lambda path: str(path.relative_to(REPO)))
def test_every_shipped_scene_passes(validator, path):
    validator.validate(tomllib.loads(path.read_text("utf-8")))


def test_the_starter_and_variants_pass(validator):
    chickrender("new", "hop.toml")
    with open("hop.toml", "rb") as starter:
        validator.validate(tomllib.load(starter))
    validator.validate(tomllib.loads(WITH_VARIANTS))


def tombi_warnings():
    """What Tombi says of the scenes in the working folder, but for its taste in the order of tables."""
    Path("scenes/scene.schema.json").write_bytes(chickrender("schema"))
    Path("tombi.toml").write_text(
        "schema.catalog.paths = []\nlint.rules.tables-out-of-order = 'off'\n"
        "schemas = [{ path = 'scenes/scene.schema.json', include = ['scenes/**/*.toml'] }]"
    )
    command = [Path(sys.executable).with_name("tombi"), "lint", "--offline", "scenes"]
    said = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False).stdout
    return [line for line in said.splitlines() if "Warning" in line or "Error" in line]


def test_tombi_finds_fault_only_with_a_mistake():
    shutil.copytree(REPO / "scenes", "scenes")
    Path("scenes/variants.toml").write_text(WITH_VARIANTS, "utf-8")
    manual = "".join(page.read_text("utf-8") for page in REPO.glob("docs/*.md"))
    for number, block in enumerate(manual.split("```toml\n")[1:]):
        Path(f"scenes/manual-{number}.toml").write_text(block.split("```")[0], "utf-8")
    assert tombi_warnings() == []
    Path("scenes/typo.toml").write_text("chick.maxspeed = 3")
    assert "maxspeed" in "".join(tombi_warnings())


@pytest.mark.parametrize(
    "scene, right, wrong",
    [
        ("{} = 30", "frames", "frams"),
        ("chick.{} = 3", "max_speed", "maxspeed"),
        ("chick.edges = {{ type = 'bounce', {} = 0.5 }}", "restitution", "restitusion"),
        ("chick.look = [{{ type = 'circle', {} = 3 }}]", "size", "sise"),
        ("chick.pos = {{ 1 = [0, 0], {} = 'in' }}", "ease", "eese"),
        ("forces = [{{ type = '{}' }}]", "gravity", "gravty"),
        ("forces = [{{ type = 'spring', {} = 1 }}]", "stiffness", "strength"),
        ("defaults.arrow.{} = 3", "weight", "wieght"),
        ("output.formats = ['{}']", "webp", "wepb"),
        ("variants.print.{} = 255", "background", "backgrund"),
        ("variants.print.forces.wind.{} = [1, 0]", "vector", "vektor"),
        ("panels = [{{ set = {{ chick.{} = 3 }} }}]", "mass", "mas"),
    ],
)
def test_a_misspelling_fails(validator, scene, right, wrong):
    validator.validate(tomllib.loads(scene.format(right)))
    assert not validator.is_valid(tomllib.loads(scene.format(wrong)))
