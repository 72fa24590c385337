#!/usr/bin/env bats
# Installing from a release or a clone, and using the result once the source is gone.

load ../commands/common

# install_from FOLDER MAKE-ARGUMENT...: builds there, installs, and deletes the folder.
install_from() {
    make -s -C "$1" CFLAGS=-O0 install "${@:2}"
    rm -rf "$1"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make -s -C "$ROOT" dist BUILD="$PWD"
    tar -xzf wythoff-*.tar.gz
    export INSTALLED=$PWD/prefix
    export PKG_CONFIG_PATH=$INSTALLED/lib/pkgconfig
    install_from wythoff-*/ PREFIX="$INSTALLED"
}

# works PREFIX
works() {
    "$1/bin/wythoff" generate 1e6 -o t.wtb
    contains "$("$1/bin/wythoff" verify t.wtb)" "381,967"
    contains "$("$1/bin/wythoff" query t.wtb 9 12)" "to (4, 7)"
}

# The block of C in the library's page.
example() {
    sed -n "/^\`\`\`c\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/library.md"
}

@test "the tarball installs a program that works, with its man page and tables" {
    works "$INSTALLED"
    cmp "$INSTALLED/share/man/man1/wythoff.1" "$ROOT/docs/wythoff.1"
    for shipped in "$INSTALLED"/share/wythoff/*.wtb; do
        "$INSTALLED/bin/wythoff" verify "$shipped"
    done
    "$INSTALLED/bin/wythoff" verify "$INSTALLED/share/wythoff/maharaja.wtp"
    contains "$("$INSTALLED/bin/wythoff" --version)" "wythoff $(pkg-config --modversion wythoff) "
}

@test "a clone installs under DESTDIR, and uninstall takes it all away" {
    [[ -e $ROOT/.git ]] || skip "this is not a git checkout"
    git clone -q "$ROOT" clone
    # The same source gives the same objects. With them come their lists of headers, so a file that
    # git lacks still fails the build.
    if [[ -z $(git -C "$ROOT" status --porcelain src tools) && $WYTHOFF -ef $ROOT/build/wythoff ]]; then
        (cd "$ROOT" && cp -R --parents build/obj/{src,tools/wythoff} "$OLDPWD/clone")
    fi
    install_from clone DESTDIR="$PWD/staging area" PREFIX=/opt/games
    works "staging area/opt/games"
    grep -qx libdir=/opt/games/lib "staging area/opt/games/lib/pkgconfig/wythoff.pc"
    make -s -C "$ROOT" uninstall DESTDIR="$PWD/staging area" PREFIX=/opt/games
    equal "$(find "staging area" -not -type d)" ""
}

@test "the C example runs against the shared and the static library" {
    example >example.c
    # shellcheck disable=SC2046 # lists of flags
    {
        cc -Wall -Wextra -Werror example.c $(pkg-config --cflags --libs wythoff) -o shared
        cc example.c $(pkg-config --cflags --libs --static wythoff | sed 's/-lwythoff/-l:libwythoff.a/') -o static
    }
    equal "$(LD_LIBRARY_PATH=$INSTALLED/lib ./shared)" "move to (4, 7)"
    equal "$(./static)" "move to (4, 7)"
}
