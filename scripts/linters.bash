# shellcheck shell=bash
# The stages that read the source without running it.

# sources FOLDER... -name PATTERN: the project's own files.
sources() {
    find "$@" -type f -not -path '*/node_modules/*' | sort
}

# with_shebang WORD FOLDER...: the scripts that such a program runs.
with_shebang() {
    local file
    for file in $(sources "${@:2}" -perm -u+x); do
        if head -n 1 "$file" | grep -q "^#!.*$1"; then
            echo "$file"
        fi
    done
}

# on_files COMMAND... <FILES: as xargs, but a linter that is given no files has shown nothing.
on_files() {
    local files
    mapfile -t files
    ((${#files[@]})) || { echo "There are no files for $1." >&2 && return 1; }
    "$@" "${files[@]}"
}

lint_format() {
    sources src tools tests scripts -name '*.[ch]' | on_files "$CLANG_FORMAT" --dry-run -Werror
}

# lint_tidy FOLDER [FIND-TEST...]
lint_tidy() {
    sources "$@" -name '*.c' | sed 's|^|tidy/|' | on_files make -k
}

lint_shell() {
    {
        sources scripts tests -name '*.bash'
        sources tests -name '*.bats'
        sources scripts tools -name '*.sh'
        with_shebang 'sh$' scripts tests .ci
    } | on_files shellcheck --external-sources
}

python_files() {
    sources "$@" -name '*.py'
    with_shebang python "$@" | grep -v '\.py$' || true
}

lint_python() {
    python_files setup.py scripts tools tests | on_files flake8 &&
        python_files setup.py scripts tools | on_files mypy --strict --scripts-are-modules --cache-dir build/mypy
}

lint_manual() {
    ! groff -man -Tutf8 -ww -z docs/wythoff.1 2>&1 | grep .
}

lint_stages() {
    single_stage tidy-library 'make clang clang-tidy'  lint_tidy src
    single_stage tidy-tools   'make clang clang-tidy'  lint_tidy tools -not -path 'tools/wythoff-mpi/*'
    single_stage tidy-tests   'make clang clang-tidy cmocka' lint_tidy tests scripts
    single_stage tidy-mpi     'make clang clang-tidy mpi' lint_tidy tools/wythoff-mpi
    single_stage javascript   'node node-modules' npm --prefix tests/browser run lint
    single_stage shell        shellcheck         lint_shell
    single_stage python       'flake8 mypy numpy' lint_python
    single_stage format       clang-format       lint_format
    single_stage manual       groff              lint_manual
}
