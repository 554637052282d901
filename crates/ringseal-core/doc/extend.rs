use ringseal_core::{Kind, Signature, Source, extend};

fn main() -> Result<(), ringseal_core::Error> {
    const PETITION: Kind = Kind::Other(&extend::OtherKind {
        name: "petition",
        noun: "petition",
        codes: &[200],
        version: 1,
        max_file_len: 1 << 20,
        is_cast: false,
    });
    extend::define_kinds(&[PETITION]);

    let binary = [&extend::MAGIC[..], &[200, 1], b"More benches"].concat(); // Version 1.
    let mut text = b"Hello,\n".to_vec();
    extend::write_armored(&binary, &mut text)?;
    assert_eq!(
        *extend::read_binary(Source::bytes(&text)?, PETITION, u64::MAX)?,
        binary
    );
    let refusal = Signature::from_bytes(&text).unwrap_err();
    assert_eq!(refusal.to_string(), "this is a petition, not a signature");
    Ok(())
}
