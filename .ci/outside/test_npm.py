"""The npm packages, installed offline on a machine that has Node and no Rust."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
import tomllib
from pathlib import Path

import pytest
from tools import CHICKRENDER, REPO, chickrender, picture, run

VERSION = tomllib.loads((REPO / "Cargo.toml").read_text())["package"]["version"]
NODE = run("node", "--print", "process.execPath").decode().strip()
PLATFORM = run(NODE, "--print", "`${process.platform}-${process.arch}`").decode().strip()
PLATFORM_PACKAGE = f"@chickrender/{PLATFORM}"

SCENE = "frames = 3\n[chick]\npos = [100, 100]\nvel = [1, 0]\nedges = 'wrap'\n"
ENDLESS = ["scene.toml", "--frames=1000000", "-o", "out/figure.gif"]
LESSON = """\
```js
function setup() { createCanvas(80, 60); }
function draw() { background('skyblue'); circle(frameCount * 10, 30, 20); }
```

<!-- chickrender sketch
frames = 5
-->
![A ball rolls](figures/ball.gif)
"""
MUSL = "process.report.getReport = () => ({ header: {} })"


@pytest.fixture(scope="module")
def tarballs(tmp_path_factory):
    """The launcher's, and the platform's."""
    folder = tmp_path_factory.mktemp("tarballs")
    # Symbols would only make npm slow.
    run("strip", CHICKRENDER, "-o", folder / "stripped")
    return run(NODE, REPO / "npm/pack.js", folder / "stripped", folder).decode().splitlines()


@pytest.fixture(scope="module")
def without_rust(tmp_path_factory):
    """An environment whose PATH has only Node's programs and a shell, and whose npm has an empty cache."""
    home = tmp_path_factory.mktemp("home")
    for program in ["npm", "npx", "sh"]:
        (home / program).symlink_to(shutil.which(program))
    (home / "node").symlink_to(NODE)
    return {"PATH": str(home), "HOME": str(home), "npm_config_offline": "true", "npm_config_update_notifier": "false"}


@pytest.fixture(scope="module")
def project(tarballs, without_rust, tmp_path_factory):
    folder = tmp_path_factory.mktemp("моя книга ")
    subprocess.run(["npm", "install", "--prefix", ".", *tarballs], cwd=folder, env=without_rust, check=True)
    return folder


@pytest.fixture
def modules(project):
    """This test's own copy of what npm has installed, with a scene beside it."""
    Path("scene.toml").write_text(SCENE)
    return shutil.copytree(project / "node_modules", Path("node_modules").resolve(), symlinks=True)


@pytest.fixture
def launcher(modules):
    return modules / ".bin/chickrender"


@pytest.fixture
def launch(launcher, without_rust):
    """Runs the installed command. `pretend` is JavaScript that makes Node look like that of another machine."""

    def launch(*words, pretend="", **options):
        Path("pretend.cjs").write_text(pretend)
        env = without_rust | {"NODE_OPTIONS": "--require ./pretend.cjs"}
        return subprocess.run([launcher, *words], env=env, capture_output=True, check=False, **options)

    return launch


@pytest.fixture
def rendering(modules, without_rust):
    """Starts a command in a process group of its own, as a terminal does, and waits until a figure is half written."""
    started = []

    def start(*words):
        # The tests may themselves be run in the background, where Ctrl-C is ignored.
        words = [shutil.which("env"), "--default-signal", *words]
        process = subprocess.Popen(words, env=without_rust, stderr=subprocess.PIPE, start_new_session=True)
        started.append(process)
        while not list(Path("out").glob(".chickrender-*")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.005)
        return process

    yield start
    for process in started:
        with process, contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def assert_stopped(process, stop):
    assert process.wait(60) == -stop
    assert os.listdir("out") == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def refusal(finished):
    """The cause and the cure, from a launcher that has given up."""
    assert (finished.returncode, finished.stdout) == (1, b"")
    return re.fullmatch(r"error: (.*)\nhelp: (.*)\n", finished.stderr.decode()).groups()


def test_npx_renders_a_lesson(project, without_rust):
    (project / "lesson.md").write_text(LESSON)
    subprocess.run(["npx", "chickrender", "lesson.md"], cwd=project, env=without_rust, check=True)
    assert picture(project / "figures/ball.gif").size == (80, 60)
    chickrender(project / "lesson.md", "--check")


def test_the_installed_command_draws_the_recorded_bytes_and_others_are_caught(launcher, tmp_path):
    # The release workflow tries every line. These are the formats of one scene, and the GIFs of all.
    recorded = (REPO / "tests/hashes.txt").read_text().splitlines()
    lines = [line for line in recorded if "background=none" in line or " gif " in line]
    wrong = [lines[0] + " seed=1234", lines[0] + " no_such_key=1"]

    def check(lines):
        Path("hashes.txt").write_text("\n".join(lines))
        words = [NODE, "npm/check-hashes.js", tmp_path / "hashes.txt", launcher]
        finished = subprocess.run(words, cwd=REPO, stdout=subprocess.PIPE, text=True, check=False)
        return finished.returncode, finished.stdout.split(" figures")[0]

    assert check(lines) == (0, f"{len(lines)} of {len(lines)}")
    assert check([lines[0], *wrong]) == (1, "1 of 3")


@pytest.mark.parametrize(
    ("words", "status"),
    [(["--version"], 0), (["scene.toml", "--check"], 1), (["missing.toml"], 1), (["--no-such-option"], 2), ([], 2)],
)
def test_the_status_and_both_streams_are_those_of_the_binary(launch, words, status):
    direct = subprocess.run([CHICKRENDER, *words], capture_output=True, check=False)
    launched = launch(*words)
    assert launched.returncode == direct.returncode == status
    assert launched.stdout == direct.stdout
    assert launched.stderr.splitlines()[0:1] == direct.stderr.splitlines()[0:1]


def test_no_shell_reads_the_arguments(launch):
    name = "урок 1 'a' \"b\" $HOME; *.gif"
    assert launch("scene.toml", "-o", name).returncode == 0
    assert Path(name).read_bytes().startswith(b"GIF89a")


def test_a_figure_comes_whole_through_standard_output(launch):
    words = ["scene.toml", "-o", "-", "--format", "y4m"]
    assert launch(*words).stdout == chickrender(*words)


def test_standard_input_reaches_the_binary(launch, modules):
    (modules / PLATFORM_PACKAGE / "chickrender").write_text('#!/bin/sh\nread line; echo "got $line"; exit 7\n')
    finished = launch(input=b"a line\n")
    assert (finished.returncode, finished.stdout) == (7, b"got a line\n")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["to the group", "to the launcher alone"])
def test_a_signal_leaves_no_file_and_no_process(rendering, launcher, send, stop):
    process = rendering(launcher, *ENDLESS)
    send(process.pid, stop)
    assert_stopped(process, stop)


@pytest.mark.parametrize("command", ["node_modules/.bin/chickrender", "npx chickrender"])
def test_ctrl_c_ends_a_shell_loop(rendering, command):
    # Bash goes on with its loop unless the command has died of the signal.
    loop = f'for lap in 1 2; do {command} "$@"; echo >went-on; set -- --version; done'
    process = rendering(shutil.which("bash"), "-c", loop, "bash", *ENDLESS)
    os.killpg(process.pid, signal.SIGINT)
    assert_stopped(process, signal.SIGINT)
    assert not Path("went-on").exists()


def test_a_binary_that_is_killed_is_reported(launch, modules):
    (modules / PLATFORM_PACKAGE / "chickrender").write_text("#!/bin/sh\nkill -KILL $$\n")
    finished = launch()
    assert (finished.returncode, finished.stderr) == (137, b"error: chickrender was killed by SIGKILL\n")


def test_a_missing_platform_package_is_named(launch, modules):
    shutil.rmtree(modules / PLATFORM_PACKAGE)
    cause, cure = refusal(launch("--version"))
    assert PLATFORM_PACKAGE in cause and VERSION in cure and "--omit=optional" in cure


def test_a_platform_package_of_another_version_is_refused(launch, modules):
    (modules / PLATFORM_PACKAGE / "package.json").write_text('{"version": "0.0.1"}')
    cause, cure = refusal(launch("--version"))
    assert VERSION in cause and "0.0.1" in cause and "same version" in cure


def test_a_binary_that_cannot_start_is_named(launch, modules):
    binary = modules / PLATFORM_PACKAGE / "chickrender"
    binary.chmod(0o644)
    cause, cure = refusal(launch("--version"))
    assert str(binary) in cause and "again" in cure


def test_a_platform_with_no_binary_is_sent_to_the_source(launch):
    cause, cure = refusal(launch("--version", pretend="Object.defineProperty(process, 'arch', { value: 'riscv64' })"))
    assert "linux-riscv64" in cause and PLATFORM in cause and "cargo install" in cure


def test_musl_is_named_whether_or_not_npm_has_installed_the_binary(launch, modules):
    # As on Alpine, the loader that the binary names is not there.
    (modules / PLATFORM_PACKAGE / "chickrender").write_text("#!/no/such/loader\n")
    assert "musl" in refusal(launch("--version", pretend=MUSL))[0]
    shutil.rmtree(modules / PLATFORM_PACKAGE)
    assert "musl" in refusal(launch("--version", pretend=MUSL))[0]


def test_the_packages_have_the_crates_version_no_scripts_and_a_job_each(modules):
    launcher, platform = (
        json.loads((modules / name / "package.json").read_text()) for name in ["chickrender", PLATFORM_PACKAGE]
    )
    assert launcher["version"] == platform["version"] == VERSION
    assert "scripts" not in launcher | platform
    assert [f"{system}-{cpu}" for system in platform["os"] for cpu in platform["cpu"]] == [PLATFORM]
    jobs = re.findall(r"\{ platform: ([\w-]+)", (REPO / ".github/workflows/release.yml").read_text())
    assert launcher["optionalDependencies"] == {f"@chickrender/{job}": VERSION for job in jobs}


def test_a_binary_of_another_version_is_not_packed():
    Path("old").write_text("#!/bin/sh\necho chickrender 0.0.1\n")
    Path("old").chmod(0o755)
    finished = subprocess.run([NODE, REPO / "npm/pack.js", "old", "out"], capture_output=True, text=True, check=False)
    assert finished.returncode == 1 and f"Cargo.toml has version {VERSION}" in finished.stderr
    assert not Path("out").exists()


def test_the_licences_travel_with_the_binary(modules):
    package = modules / PLATFORM_PACKAGE
    for name in ["LICENSE-MIT", "LICENSE-APACHE"]:
        assert (package / name).read_bytes() == (REPO / name).read_bytes()
    assert "Rust Standard Library" in (package / "NOTICES-RUST.html").read_text()
    notices = (package / "NOTICES.txt").read_text()
    fonts = list(REPO.glob("assets/**/*LICENSE*"))
    assert fonts and all(font.read_text().strip() in notices for font in fonts)
    dependencies = tomllib.loads((REPO / "Cargo.toml").read_text())["dependencies"]
    assert set(dependencies) <= set(re.findall(r"^(\S+) \d\S* \(", notices, re.MULTILINE))
    for words in ["H.264 is patented", "Fabrice Bellard", "UNICODE LICENSE"]:
        assert words in notices
