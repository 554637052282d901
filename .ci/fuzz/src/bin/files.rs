//! Keys, rings and signatures in both forms. Whatever parses must convert without loss.
#![no_main]

use ringseal::{
    SCHEMES,
    format::{Document, Form, StoredRing},
};

fn written(document: &Document, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(form, &mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(streamed) = StoredRing::from_bytes(input, SCHEMES).and_then(|ring| ring.into_ring(0))
    {
        let _ = streamed.pass(&mut |_| Ok(()));
    }
    if let Ok(document) = Document::parse(input, SCHEMES) {
        let binary = written(&document, Form::Binary);
        for form in [Form::Json, Form::Binary] {
            let again = Document::parse(&written(&document, form), SCHEMES).unwrap();
            assert_eq!(written(&again, Form::Binary), binary);
        }
    }
});
