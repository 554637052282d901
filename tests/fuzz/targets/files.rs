//! Whatever `inspect` reads. A key, a ring, a signature or a claim must convert without loss.

use ringseal_core::{Document, Error, Form, Signature, Source};

use super::show;

fn read(bytes: &[u8]) -> Result<Document, Error> {
    Ok(Document::read(Source::bytes(bytes)?)?.0)
}

fn written(document: &Document, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(form, &mut bytes).unwrap();
    bytes
}

pub fn check(input: &[u8]) {
    let source = || Source::bytes(input).unwrap();
    let _ = ringseal_election::facts(source()).inspect_err(show);
    let _ = Signature::read_attached(source()).inspect_err(show);
    if let Ok(document) = read(input).inspect_err(show) {
        let binary = written(&document, Form::Binary);
        for form in Form::ALL {
            let again = read(&written(&document, *form)).unwrap();
            assert_eq!(written(&again, Form::Binary), binary);
        }
    }
}
