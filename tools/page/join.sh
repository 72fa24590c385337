#!/bin/sh
# join.sh before|after: prints the page, with its styles and script in place, up to the table or from
# the table on. It needs only POSIX tools and runs nothing that was compiled, so it works in a cross build.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C

# The modules become one: they lose their imports and exports, so their top-level names must differ,
# and an import must fit on one line. main.js, which starts the page, goes last.
script() {
    for module in script/*.js; do
        [ "$module" = script/main.js ] || set -- "$@" "$module"
    done
    sed -e '/^import .*;$/d' -e '/^\/\*\* @import /d' -e 's/^export //' "$@" script/main.js
}

page() {
    while IFS= read -r line; do
        case $line in
        @STYLE@) cat style/*.css ;;
        @SCRIPT@) script ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <page.html
}

whole=$(page)
case $1 in
before) printf '%s\n' "$whole" | sed '/^@TABLE@$/,$d' ;;
after) printf '%s\n' "$whole" | sed '1,/^@TABLE@$/d' ;;
esac
