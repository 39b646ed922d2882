# shellcheck shell=bash
# shellcheck disable=SC2034  # The scripts that source this file use its lists.
# What the scripts share. It installs what the tests need under target/tools, and names that in the environment.
# Source it from the project's root.

tools=$PWD/target/tools
export DAT_ENGINES=${DAT_ENGINES:-$tools/engines}
export DAT_PYTHON=$tools/python/bin/python

# The engines that CI holds to their known failures, by the mode of scripts/test-engines.
ci_readers=(deltalake delta-rs duckdb sail)
ci_writers=(delta-rs)
ci_remote=(deltalake delta-rs)
ci_sampled=(clickhouse daft polars trino)
ci_on_jvm=(kernel-java spark)

# The Rust tests that a change in specs/ can fail.
tests_of_specs=(standard:: coverage:: embedded:: validate::suite docs::every_link fuzz::tests::mangled)

step() {
  echo "== [$((SECONDS / 60))m$((SECONDS % 60))s] $*"
  "$@"
}

# A sound engine passes the suite, and each fault that is seeded into it is caught.
test_seeded_faults() {
  target/debug/dat build specs --out "$tools/suite"
  "$DAT_PYTHON" -m tests.seeded_faults "$tools/suite"
  "$DAT_PYTHON" -m tests.live_faults target/debug/dat "$tools/suite"
  "$DAT_PYTHON" -m tests.live_faults.writer_faults target/debug/dat "$tools/suite"
}

# Usage: install_environment FOLDER REQUIREMENTS
install_environment() {
  if ! cmp -s "$2" "$1/installed.txt"; then
    python3 -m venv --clear "$1"
    "$1/bin/python" -m pip install --quiet --no-compile --requirement "$2" || return
    cp "$2" "$1/installed.txt"
  fi
}

install_python_tools() {
  install_environment "$tools/python" requirements-dev.txt
}

# Fails if there is no Java, or if pyspark cannot be installed.
install_spark() {
  command -v java > /dev/null || [[ -n ${JAVA_HOME:-} ]] || return 1
  install_environment "$tools/spark" tests/spark_shards/requirements.txt || return
  export DAT_SPARK_PYTHON=$tools/spark/bin/python
}

# Usage: install_from_conda PREFIX PACKAGE...      Fails if there is no micromamba, mamba or conda.
install_from_conda() {
  local conda prefix=$1
  shift
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# Fails if there is no Chromium, and this is not root on a system that has apt-get.
install_browser() {
  DAT_CHROMIUM=${DAT_CHROMIUM:-$(command -v google-chrome || command -v chromium || true)}
  if [[ -z $DAT_CHROMIUM ]]; then
    [[ $EUID == 0 ]] && command -v apt-get > /dev/null || return 1
    apt-get update -qq || return 1
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium > /dev/null || return 1
    DAT_CHROMIUM=$(command -v chromium)
  fi
  export DAT_CHROMIUM
}

# Fails if there is no npm. Later versions of Azurite need Node 22.
install_azure_server() {
  local version=3.35.0
  DAT_AZURITE=${DAT_AZURITE:-$tools/azurite-$version/node_modules/.bin/azurite-blob}
  export DAT_AZURITE
  [[ -x $DAT_AZURITE ]] && return
  command -v npm > /dev/null || return 1
  npm install --loglevel=error --no-audit --no-fund --ignore-scripts --prefix "$tools/azurite-$version" "azurite@$version"
}

install_s3_server() {
  DAT_WEED=${DAT_WEED:-$(command -v weed || echo "$tools/seaweedfs/bin/weed")}
  export DAT_WEED
  [[ -x $DAT_WEED ]] || install_from_conda "$tools/seaweedfs" seaweedfs
}
