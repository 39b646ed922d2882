# shellcheck shell=bash
# Takes files from a release of dat. That is INPUT_RELEASE, a URL or a folder, if it is set. Otherwise it
# is the release in ACTION_REPOSITORY that has this checkout's version.
source "$(dirname "${BASH_SOURCE[0]}")/../release/names.sh"

release=${INPUT_RELEASE%/}
if [[ -z $release ]]; then
  if [[ -z $ACTION_REPOSITORY ]]; then
    echo "error: an action that is used by its path needs the input 'release'" >&2
    exit 2
  fi
  release=https://github.com/$ACTION_REPOSITORY/releases/download/v$version
fi

# Usage: download NAME FOLDER
download() {
  if [[ $release == *://* ]]; then
    curl --fail --silent --show-error --location --retry 3 --output "$2/$1" --url "$release/$1" && return
  else
    cp -- "$release/$1" "$2/$1" && return
  fi
  echo "error: cannot get $1 from the release at $release" >&2
  exit 2
}

sha256_of_input() {
  if [[ $system == macos ]]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

# Usage: unpack_from_release ARCHIVE FOLDER      Unpacks nothing unless the archive has its listed checksum.
unpack_from_release() {
  local archive=$1 folder=$2 listed actual
  download SHA256SUMS "$folder"
  download "$archive" "$folder"
  listed=$(awk -v name="$archive" '$2 == name { print $1 }' < "$folder/SHA256SUMS")
  actual=$(sha256_of_input < "$folder/$archive")
  if [[ $actual != "$listed" ]]; then
    echo "error: $archive has the checksum $actual, but SHA256SUMS lists ${listed:-none}" >&2
    exit 2
  fi
  # GNU tar would take the drive of a path on Windows for the name of a host.
  (cd "$folder" && tar --no-same-owner -xzf "$archive" && rm "$archive" SHA256SUMS)
}
