# Sourced by the other scripts.

# What building and drawing need: a linker, GL and EGL with Mesa's drivers, and X11.
RUN_PACKAGES=(gcc libc6-dev libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0)
# What building raylib needs.
PEER_PACKAGES=(cmake make g++ libclang-dev libgl-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev)

# Installs those of the given Debian packages that are missing.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; make sure that you have the likes of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing system packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

TARGETS=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)

# Makes sure that there is a Rust with the other targets. Where rustup cannot add them, conda-forge's
# Rust is installed beside it, and PALBATCH_CROSS_RUST names its folder of programs.
need_targets() {
  local target lacking=0 spare=${XDG_CACHE_HOME:-$HOME/.cache}/palbatch/rust
  for target in "${TARGETS[@]}"; do
    [[ -d $(rustc --print target-libdir --target "$target") ]] || lacking=1
  done
  ((lacking)) || return 0
  if [[ ! -x $spare/bin/cargo ]]; then
    echo "Installing Rust's targets: ${TARGETS[*]}" >&2
    timeout 300 rustup target add "${TARGETS[@]}" && return
    if ! command -v micromamba >/dev/null; then
      echo "That needs rustup or micromamba." >&2
      return 1
    fi
    local libraries=("${TARGETS[@]/#/rust-std-}")
    micromamba create -y -q -p "$spare" -c conda-forge rust=1.96 "${libraries[@]/%/=1.96}" >&2
  fi
  export PALBATCH_CROSS_RUST=$spare/bin
}

if ! command -v cargo >/dev/null; then
  echo "Rust is missing. Install it from https://rustup.rs and run this again." >&2
  exit 1
fi
