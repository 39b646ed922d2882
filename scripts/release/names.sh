# shellcheck shell=bash
# shellcheck disable=SC2034  # The scripts that source this file use its variables.
# The names of a release's files, for the scripts that make them and for those that download them.
# The Action runs this on macOS too, whose bash is 3.2.

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../../Cargo.toml")

# The runner's word comes first: on Windows for Arm, bash may be emulated and so see another processor.
case ${RUNNER_OS:-$(uname -s)} in
  Linux) system=linux ;;
  macOS | Darwin) system=macos ;;
  Windows | MINGW* | MSYS*) system=windows ;;
  *)
    echo "error: dat is released only for Linux, macOS and Windows" >&2
    exit 2
    ;;
esac
case ${RUNNER_ARCH:-$(uname -m)} in
  X64 | x86_64) processor=x64 ;;
  ARM64 | arm64 | aarch64) processor=arm64 ;;
  *)
    echo "error: dat is released only for x86-64 and 64-bit Arm" >&2
    exit 2
    ;;
esac

program=dat
[[ $system != windows ]] || program=dat.exe

# This name has no version, so that one address under releases/latest/ always has the newest.
program_archive=dat-$system-$processor.tar.gz

# Usage: suite_archive LAYOUT
suite_archive() {
  echo "dat-$1-v$version.tar.gz"
}
