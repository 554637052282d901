//! Derives `src/constants.txt` from the generators and prints it, so that anyone can compare.

fn main() {
    for line in ringseal_dualdory::internal::derive_constants() {
        println!("{line}");
    }
}
