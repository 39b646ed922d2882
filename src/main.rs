//! The `dat` program: the library's command line, with the standard specs inside.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static STANDARD: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/specs");
// Cargo sees a change to an embedded file, but not a new file. The manifest lists them all.
const _: &[u8] = include_bytes!("../out/manifest.json");

fn main() -> std::process::ExitCode {
    delta_dat::cli::run(std::env::args_os(), &STANDARD).into()
}
