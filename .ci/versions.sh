# The steps of .ci/run that try the newest Python, and the lowest versions that we allow.

uv() { "$scratch/uv/bin/uv" --quiet "$@"; }

# A wheel of the files as they stand, built apart so that nothing left in build/ gets into it.
prepare_versions() {
    python3 -m venv "$scratch/uv"
    "$scratch/uv/bin/pip" install -q uv
    mkdir "$scratch/source"
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/source"
    uv build --wheel --out-dir "$scratch/built" "$scratch/source"
}

# A Python of the conda specification $1, with the newest of all that the tests need.
install_on() {
    rm -rf "$scratch/python"
    micromamba create -qy -p "$scratch/python" --override-channels -c conda-forge "$1" >/dev/null &&
        uv venv --clear --python "$scratch/python/bin/python" "$scratch/newest" &&
        uv pip install --python "$scratch/newest" --only-binary :all: \
            -r pyproject.toml --extra test "$scratch"/built/*.whl
}

install_newest() {
    # conda-forge keeps Python's release candidates out of its main channel.
    install_on python 2>"$scratch/refusal" && return
    cat "$scratch/refusal"
    grep -q "No solution found" "$scratch/refusal"
    local series
    series=$("$scratch/python/bin/python" -c 'import sysconfig as s; print(s.get_python_version())')
    echo "WARNING: The package named above has no build for Python $series, so that is not tested."
    install_on "python<$series.0a0"
}

test_newest() {
    "$scratch/newest/bin/python" -VV
    # The variable reaches the programs that the tests start, which pytest's settings do not.
    local errors=error::DeprecationWarning,error::PendingDeprecationWarning,error::FutureWarning
    PYTHONWARNINGS=$errors within newest pytest -q \
        -W error::pytest.PytestUnhandledThreadExceptionWarning
}

install_lowest() {
    uv venv --python python3 "$scratch/lowest"
    uv pip install --python "$scratch/lowest" --resolution lowest-direct \
        -r pyproject.toml --extra postgres --extra cluster
    # The test tools have no bounds, and may not raise anything that is installed.
    uv pip freeze --python "$scratch/lowest" >"$scratch/lowest.txt"
    uv pip install --python "$scratch/lowest" -c "$scratch/lowest.txt" \
        -r pyproject.toml --extra test "$scratch"/built/*.whl
}

test_lowest() {
    within lowest legendlog demo --out "$scratch/demo" >/dev/null
    within lowest pytest -q tests/replays/sources tests/replays/test_importing.py \
        tests/app/test_imports.py tests/games/mist/test_foundry*.py \
        tests/events/test_store.py tests/app/web/test_server.py
}

# Runs the program $2 of the environment $1. Without CI, only the quick tests are chosen.
within() {
    env -u CI -u PYTHONDONTWRITEBYTECODE PYTHONPYCACHEPREFIX="$scratch/bytecode" \
        LEGENDLOG_TEST_POSTGRES="${LEGENDLOG_TEST_POSTGRES:?}" "$scratch/$1/bin/$2" "${@:3}"
}
