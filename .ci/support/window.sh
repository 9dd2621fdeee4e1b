# shellcheck shell=bash
# Drives Terra's real window on an X server of the check's own. Sourcing this starts the check again on that server.
source .ci/lib.sh

if [[ ! ${HAS_OWN_DISPLAY-} ]]; then
    need xvfb xauth xdotool imagemagick jq libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6
    HAS_OWN_DISPLAY=yes exec timeout 900 xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0" "$@"
fi

scratch=$(mktemp -d)
drafts=$scratch/terra/drafts
# How xdotool finds the window.
window=(--name '^Terra$')
export XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch XDG_RUNTIME_DIR=$scratch
export PULSE_SERVER=unix:$scratch/no-sound
export DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus DBUS_SYSTEM_BUS_ADDRESS=unix:path=$scratch/no-bus
unset WAYLAND_DISPLAY

started=()
clean_up() {
    local process
    for process in "${started[@]}"; do
        kill "$process" 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap clean_up EXIT

# Runs a command in the background until the check ends. Waits fail as soon as the last one started has ended.
start() {
    "$@" &
    running=$!
    started=("$running" "${started[@]}")
}

# Software rendering is slow and uneven, so every step waits for its effect and not for a time.
eventually() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@"; do
        kill -0 "$running" 2>/dev/null || { echo "The program ended before $what" >&2 && exit 1; }
        ((SECONDS < deadline)) || { echo "Waited in vain for $what" >&2 && exit 1; }
        sleep 1
    done
    echo "Saw $what"
}

# The middle of the one gold button that each screen has, as "X Y". Smaller gold (text, meters, icons) is eroded away.
gold_button() {
    import -window root miff:- | convert - -fuzz 6% -fill black +opaque '#F0C46A' -threshold 1 -morphology Close Square:3 \
        -morphology Erode Rectangle:61x21 -bordercolor black -border 1 -format '%@' info: 2>/dev/null |
        awk -F '[x+]' '$1 > 1 { print int($3 + $1 / 2), int($4 + $2 / 2) }'
}

button_is_not() {
    [[ $(gold_button) != "$1" ]]
}

click() {
    xdotool mousemove "$1" "$2" sleep 1 click 1 sleep 1 mousemove 640 120
}

click_gold_button() {
    eventually "$1" button_is_not ''
    sleep 2
    local button
    button=$(gold_button)
    eventually "its button answer" answers_a_click "$button"
}

# In a very slow frame the click and the move that follows it arrive together, and the click is lost.
answers_a_click() {
    local deadline=$((SECONDS + 20))
    click "${1% *}" "${1#* }"
    until button_is_not "$1"; do
        ((SECONDS < deadline)) || return 1
        sleep 1
    done
}

saved_game_has() {
    # After its first line, a game's draft is a save.
    tail --lines +2 "$drafts"/steward-*.draft 2>/dev/null |
        "$TERRA" sim --map - --ticks 0 --state "$scratch/state.json" &>/dev/null &&
        jq --exit-status "$1" "$scratch/state.json" >/dev/null
}

pixel_has() {
    [[ $(import -window root -crop "60x60+$1+$2" miff:- | convert - -scale 1x1 -format "%[fx:$3]" info:) == 1 ]]
}

focus_window() {
    xdotool search --onlyvisible "${window[@]}" windowfocus --sync
}

shows_the_island() {
    eventually "green land" pixel_has 500 380 'g > b + 0.1'
    eventually "blue sea" pixel_has 1150 330 'b > r + 0.1'
}

# For `terra --seed 7`. It ends paused, so that no crisis and no income can get in the way, however slow the machine.
begin_a_game() {
    click_gold_button "the start screen"
    focus_window
    click_gold_button "the tutorial's first page"
    click_gold_button "the tutorial's second page"
    xdotool key space sleep 1
    shows_the_island
}

raise_a_volcano() {
    xdotool key 3 sleep 1
    click 640 360
    # The pool starts at 50, and nothing else takes from it.
    eventually "a volcano paid for" saved_game_has '.energy < 50'
}

let_time_pass() {
    xdotool key space
    eventually "time pass and people settle" saved_game_has '.energy > 50 and .settlements[0].good != null'
}

# With SCREENSHOTS=FOLDER, keeps a picture there.
photograph() {
    [[ ${SCREENSHOTS-} ]] || return 0
    mkdir -p "$SCREENSHOTS"
    import -window root "$SCREENSHOTS/$1.png"
}
