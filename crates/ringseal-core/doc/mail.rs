use ringseal_core::{Form, PublicKey, Scheme, SecretKey, Source, mail::Inbox};

fn main() -> Result<(), ringseal_core::Error> {
    let key = SecretKey::generate(Scheme::default())?.public_key()?;
    let text = [b"Hello,\n\n", &key.to_bytes(Form::Json)?[..], b"\nNia\n"].concat();
    for item in Inbox::new().items(Source::bytes(&text)?) {
        assert_eq!(PublicKey::read(item?.files[0].source()?)?, key);
    }
    Ok(())
}
