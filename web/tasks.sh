# The part of `./run` that builds and tests for browsers.

wasm=wasm32-unknown-unknown
# Apart, since it may be built by another compiler.
web_target=$cache/web-target

# Sets `wasm_rust` to a folder whose compiler has the wasm target, or leaves it empty for the usual one.
install_wasm_target() {
  wasm_rust=
  [[ -d $(rustc --print target-libdir --target $wasm) ]] && return
  if [[ ! -d $cache/wasm-rust ]]; then
    agreed "Install Rust's $wasm target?" || exit 1
    rustup target add $wasm && return
    echo "rustup could not add it, so a second Rust comes from conda-forge." >&2
    micromamba create -q -y -p "$cache/wasm-rust" -c conda-forge rust=1.96.0 rust-std-$wasm=1.96.0
  fi
  wasm_rust=$cache/wasm-rust/bin:
}

build_wasm() {
  install_wasm_target
  PATH=$wasm_rust$PATH CARGO_TARGET_DIR=$web_target CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
    in_root build --target $wasm --profile web "$@"
}

# It must be the very version that the game is linked with.
wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p}' "$root/Cargo.lock")
  local tool=$cache/wasm-bindgen-$version
  [[ -x $tool/bin/wasm-bindgen ]] ||
    CARGO_TARGET_DIR=$tool/target CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
      cargo install --locked --root "$tool" --version "$version" --bin wasm-bindgen wasm-bindgen-cli
  rm -rf "$tool/target"
  "$tool/bin/wasm-bindgen" "$@"
}

# All that changes between builds is in a folder named by its contents, so no cache can mix two.
build_site() {
  local site=$1 page=$web_target/page build files name
  if [[ -n $(ls -A "$site" 2>/dev/null) && ! -e $site/worker.js ]]; then
    echo "$site: is not empty, and holds no earlier build of the site" >&2
    exit 2
  fi
  prepare "${to_link[@]}"
  build_wasm --package game --bin game
  rm -rf "$page"
  cp -r "$root/web/page" "$page"
  wasm_bindgen --target web --no-typescript --remove-name-section --out-dir "$page" "$web_target/$wasm/web/game.wasm"
  build=build-$(cat "$page"/* "$root"/web/site/* | cksum | cut -d' ' -f1)
  mkdir -p "$site"
  for name in "$site"/build-*/game_bg.wasm; do
    [[ ! -e $name ]] || rm -r "${name%/*}"
  done
  mv "$page" "$site/$build"
  cp "$root"/web/site/* "$site"
  files=$(cd "$site" && echo "$build"/* icon-*.png manifest.json)
  for name in index.html worker.js; do
    sed -e "s|@BUILD@|$build|; s|@FILES@|$files|; s|@WASM_BYTES@|$(wc -c <"$site/$build/game_bg.wasm")|" \
      "$root/web/site/$name" >"$site/$name"
  done
}

web() {
  case "$# ${1:-}" in
    "2 --out") build_site "$2" ;;
    "0 ")
      command -v python3 >/dev/null || prepare python3
      build_site "$cache/site"
      echo "Open http://localhost:${PORT:=8000}, or that port of this machine from a phone on the same network."
      exec python3 -m http.server --directory "$cache/site" "$PORT"
      ;;
    *) usage >&2 && exit 2 ;;
  esac
}

# The tests compare with the native command line.
node_test() {
  in_root build --package falcon
  FALCON=$CARGO_TARGET_DIR/debug/falcon node --test-reporter=spec "${@:2}" "$root/web/test/$1"
}

test_wasm() {
  prepare "${to_link[@]}"
  command -v node >/dev/null || prepare nodejs
  build_wasm --package witness
  WITNESS=$web_target/$wasm/web/witness.wasm node_test same-everywhere.mjs "$@"
}

test_web() {
  command -v npm >/dev/null || prepare npm
  command -v chromium >/dev/null || prepare chromium
  build_site "$cache/site"
  (cd "$root/web/test" && npm install --silent --no-package-lock)
  SITE=$cache/site node_test phone.mjs "$@"
}
