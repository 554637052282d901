//! Keys, rings, signatures and claims in every form. Whatever parses must convert without loss.
#![no_main]

use ringseal_core::{Document, Error, Form, Source};

fn read(bytes: &[u8]) -> Result<Document, Error> {
    Ok(Document::read(Source::bytes(bytes)?)?.0)
}

fn written(document: &Document, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(form, &mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(document) = read(input) {
        let binary = written(&document, Form::Binary);
        for form in Form::ALL {
            let again = read(&written(&document, *form)).unwrap();
            assert_eq!(written(&again, Form::Binary), binary);
        }
    }
});
