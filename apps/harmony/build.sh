#!/usr/bin/env bash
# Builds, installs and watches the HarmonyOS app from a terminal. See docs/harmony.md.
set -euo pipefail
cd "$(dirname "$0")"

CORE=agent-runtime/src/main/ets/dist/core.js
OUTPUTS=entry/build/default/outputs/default
BUNDLE=$(sed -n 's/.*"bundleName": *"\([^"]*\)".*/\1/p' AppScope/app.json5)
SIGNING='In DevEco Studio, open File > Project Structure > Signing Configs and tick "Automatically generate signature".'

fail() {
  echo "$1" >&2
  exit 1
}

remedy() {
  case $1 in
    npm) echo 'Install Node.js 20.19 or later.' ;;
    hdc) echo "Add DevEco Studio's sdk/default/openharmony/toolchains folder to PATH." ;;
    ohpm) echo "Add DevEco Studio's tools/ohpm/bin folder to PATH." ;;
    hvigorw) echo "Add DevEco Studio's tools/hvigor/bin folder to PATH, and set DEVECO_SDK_HOME to its sdk folder." ;;
  esac
}

need() {
  for tool; do command -v "$tool" >/dev/null || fail "$tool was not found. $(remedy "$tool")"; done
}

list_devices() {
  hdc list targets | tr -d '\r' | grep -v -e '^\[Empty\]' -e '^ *$' || true
}

# Sets `device`.
choose_device() {
  need hdc
  local found
  found=$(list_devices)
  [[ -n $found ]] || fail 'No device is connected. Plug one in with USB debugging on, or start an emulator.'
  device=${HDC_TARGET:-$found}
  [[ $device != *$'\n'* ]] || fail "Several devices are connected. Set HDC_TARGET to one of:"$'\n'"$found"
  grep -qxF -- "$device" <<<"$found" || fail "HDC_TARGET is not connected. Set it to one of:"$'\n'"$found"
}

is_signed() {
  grep -q '"storeFile"' build-profile.json5
}

# hdc exits with 0 even when the device refuses, so its words decide.
on_device() {
  local said
  said=$(hdc -t "$device" "$@" 2>&1) || true
  [[ $said == *successfully* ]] && return
  [[ $said != *sign* ]] || said+=$'\n'$SIGNING
  fail "\"hdc $1\" failed on $device: $said"
}

# Takes the module and hvigor's task.
assemble() {
  need npm ohpm hvigorw
  [[ -d ../../node_modules ]] || (cd ../.. && npm ci)
  (cd ../.. && npm run --silent build:harmony)
  ohpm install --all
  hvigorw --mode module -p product=default -p "module=$1@default" "$2" --no-daemon
}

# Sets `hap`.
build() {
  assemble entry assembleHap
  if is_signed; then hap=$OUTPUTS/entry-default-signed.hap; else hap=$OUTPUTS/entry-default-unsigned.hap; fi
  [[ -f $hap ]] || fail "hvigorw did not write $hap. Look for a warning in its output above."
  echo "Built $hap"
  is_signed || echo "It is not signed, so only an emulator takes it. $SIGNING"
}

clean() {
  need hvigorw
  # hvigor refuses to load a project without the core, and then cannot have built anything.
  [[ ! -f $CORE ]] || hvigorw clean --no-daemon
}

status() {
  local ready=0 found
  lacks() {
    echo "$1: missing. $2"
    ready=1
  }
  for tool in npm ohpm hvigorw hdc; do
    if found=$(command -v $tool); then echo "$tool: $found"; else lacks $tool "$(remedy $tool)"; fi
  done
  if [[ -f $CORE ]]; then echo 'core: built'; else echo 'core: not built yet. Any build makes it.'; fi
  if is_signed; then echo 'signing: configured'; else echo "signing: none, which only an emulator accepts. $SIGNING"; fi
  found=$(! command -v hdc >/dev/null || list_devices | paste -sd ' ' -)
  if [[ -n $found ]]; then echo "device: $found"; else lacks device 'Plug one in, or start an emulator.'; fi
  return $ready
}

case ${1:-} in
  dev-agent)
    choose_device
    is_signed || [[ $device == 127.0.0.1:* ]] || fail "There is no signing configuration, which $device needs. $SIGNING"
    build
    on_device install -r "$hap"
    on_device shell aa start -a EntryAbility -b "$BUNDLE"
    echo "Started $BUNDLE on $device"
    ;;
  build-agent) build ;;
  build-library) assemble agent_runtime assembleHar ;;
  clean-build)
    clean
    build
    ;;
  clean) clean ;;
  logs)
    choose_device
    pid=$(hdc -t "$device" shell pidof "$BUNDLE" | tr -d '\r') || true
    [[ $pid =~ ^[0-9]+$ ]] || fail "$BUNDLE is not running on $device. Start it with ./build.sh dev-agent."
    hdc -t "$device" shell hilog -P "$pid"
    ;;
  status) status ;;
  *)
    echo 'Usage: ./build.sh dev-agent | build-agent | build-library | clean-build | clean | logs | status' >&2
    exit 2
    ;;
esac
