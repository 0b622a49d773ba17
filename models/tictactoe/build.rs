//! Tells the library which model is the champion.

fn main() {
    println!("cargo::rerun-if-changed=champion");
    println!("cargo::rustc-env=CHAMPION={}", include_str!("champion").trim());
}
