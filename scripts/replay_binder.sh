#!/usr/bin/env bash
# Replay Binder's build of the last commit without Docker, then run every lesson in the result.
# Needs Linux, git, uv and micromamba.
#
#   scripts/replay_binder.sh [NEW_FOLDER]    with a folder, the environment is kept in NEW_FOLDER/env
set -euo pipefail

root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
if [ $# -gt 0 ]; then
    mkdir "$1"
    work=$(realpath "$1")
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
fi
prefix=$work/env
git clone --quiet "$root" "$work/home"
cd "$work/home"

echo "== repo2docker reads binder/"
uv venv --quiet --no-project "$work/repo2docker"
uv pip install --quiet --python "$work/repo2docker" jupyter-repo2docker
"$work/repo2docker/bin/repo2docker" --no-build --user-name jovyan --user-id 1000 . >"$work/Dockerfile"
for step in 'env update .* --file "binder/environment.yml"' '^RUN ./binder/postBuild'; do
    grep "$step" "$work/Dockerfile" || { echo "repo2docker left out: $step" >&2; exit 1; }
done

echo "== Binder's base environment, from the lock file that repo2docker chose"
# The Dockerfile spells the file's name with escapes: -2d for a hyphen and -2e for a dot.
lock=$(grep -o 'environment-2epy.*-2elock' "$work/Dockerfile" | sed 's/-2d/-/g; s/-2e/./g')
buildpack=$(echo "$work"/repo2docker/lib/*/site-packages/repo2docker/buildpacks/conda)
base="the exact builds in $lock"
if ! micromamba create --yes --prefix "$prefix" --file "$buildpack/$lock" >/dev/null; then
    # Some mirrors of conda-forge drop old builds and rare packages. The lock was solved from
    # this list; its one rare package is also published for pip.
    list=${lock%-linux-*}.yml
    base="today's builds of $list, because those in the lock file could not be installed"
    rm -rf "$prefix"
    grep -v jupyter-offlinenotebook "$buildpack/$list" >"$work/base.yml"
    micromamba create --yes --prefix "$prefix" --file "$work/base.yml" >/dev/null
    "$prefix/bin/python" -m pip install --quiet --no-deps 'jupyter-offlinenotebook==0.3.*'
fi
: >"$prefix/conda-meta/history"

echo "== binder/environment.yml"
micromamba env update --yes --prefix "$prefix" --file binder/environment.yml >/dev/null

# As on Binder, the clone is the home folder and the environment comes first on the path.
export HOME=$work/home PATH=$prefix/bin:$PATH
echo "== binder/postBuild"
./binder/postBuild
python -m pip check
extensions=$(jupyter labextension list 2>&1)
for name in anywidget jupyterlab-manager; do
    grep "$name v.*enabled.*OK" <<<"$extensions" || { echo "JupyterLab lacks $name" >&2; exit 1; }
done

for lesson in notebooks/*.ipynb; do
    echo "== $lesson"
    jupyter execute "$lesson"
done
echo "Every lesson ran. The base environment was $base."
