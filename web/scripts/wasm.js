// Compiles crates/wazir-web and crates/wazir-judge to WebAssembly, and writes them with their JavaScript into pkg/.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** conda-forge's compiler, for machines where rustup cannot add the target. */
const CONDA_RUST = "1.96";

const root = resolve(import.meta.dirname, "../..");
const build = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const prefix = join(cache, "wazir", `rust-${CONDA_RUST}-wasm32`);

/**
 * Whether the `rustc` of this environment can compile to WebAssembly.
 * @param {NodeJS.ProcessEnv} env
 */
function hasTarget(env) {
  const folder = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
  return folder.status === 0 && existsSync(folder.stdout.trim());
}

/**
 * An environment whose Rust has the target, which is installed if need be.
 * @returns {NodeJS.ProcessEnv}
 */
function toolchain() {
  const conda = { ...process.env, PATH: `${join(prefix, "bin")}${delimiter}${process.env.PATH ?? ""}` };
  const ready = () => [process.env, conda].find(hasTarget);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  /** @type {[string, string[]][]} */
  const installers = [
    ["rustup", ["target", "add", TARGET]],
    ["micromamba", [...create, ...packages]],
    ["conda", [...create, ...packages]],
  ];
  for (const [program, words] of installers) {
    if (ready()) break;
    console.log(`Rust lacks the ${TARGET} target. Trying: ${program} ${words.join(" ")}`);
    spawnSync(program, words, { stdio: "inherit" });
  }
  const env = ready();
  if (!env) {
    console.error(`Could not get Rust's ${TARGET} target. Install rustup or micromamba, then run this again.`);
    process.exit(1);
  }
  return env;
}

/**
 * @param {string[]} words
 * @param {NodeJS.ProcessEnv} env
 */
function cargo(words, env) {
  execFileSync("cargo", words, { cwd: root, env, stdio: "inherit" });
}

// Panic messages hold the paths of source files, and a published page should not show the builder's home.
const flags = `--remap-path-prefix=${homedir()}=~`;
cargo(["build", "-p", "wazir-web", "-p", "wazir-judge", "--profile", "web", "--target", TARGET], {
  ...toolchain(),
  CARGO_ENCODED_RUSTFLAGS: flags,
});
for (const module of ["wazir_web.wasm", "wazir_judge.wasm"]) {
  cargo(["run", "-p", "wazir-bindgen", "--", join(build, TARGET, "web", module), "web/pkg"], process.env);
}
