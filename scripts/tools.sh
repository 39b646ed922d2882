# shellcheck shell=bash
# Installs what the tests need under target/tools, and names it in the environment. Source it from the project's root.

tools=$PWD/target/tools
export DAT_ENGINES=${DAT_ENGINES:-$tools/engines}
export DAT_PYTHON=$tools/python/bin/python

install_python_tools() {
  if ! cmp -s requirements-dev.txt "$tools/python/installed.txt"; then
    python3 -m venv --clear "$tools/python"
    "$DAT_PYTHON" -m pip install --quiet --no-compile --requirement requirements-dev.txt
    cp requirements-dev.txt "$tools/python/installed.txt"
  fi
}

# Usage: install_from_conda PREFIX PACKAGE...      Fails if there is no micromamba, mamba or conda.
install_from_conda() {
  local conda prefix=$1
  shift
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

install_s3_server() {
  DAT_WEED=${DAT_WEED:-$(command -v weed || echo "$tools/seaweedfs/bin/weed")}
  export DAT_WEED
  [[ -x $DAT_WEED ]] || install_from_conda "$tools/seaweedfs" seaweedfs
}
