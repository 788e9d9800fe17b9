# shellcheck shell=bash
# Makes a new Wine prefix, which is removed when the script ends. Source it in the root of the project.

for tool in wine wineserver x86_64-w64-mingw32-gcc; do
    command -v "$tool" >/dev/null || {
        echo "$tool is missing; on Debian, install wine, wine64 and gcc-mingw-w64-x86-64-win32" >&2
        exit 1
    }
done

WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
# Wine would offer to install .NET and a browser, add to the desktop's menus, and debug each crash.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

# With a server that stays, a program starts in milliseconds.
wineserver --persistent
wine wineboot --init >/dev/null 2>&1

stand_in=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -e $stand_in ]]; then
    x86_64-w64-mingw32-gcc -shared -Wall -Wextra -Werror scripts/wine/bcryptprimitives.c -o "$stand_in"
fi
