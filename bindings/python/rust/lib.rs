//! Exports `ringseal-bindings` to the Python in `../ringseal`, which is the public face.

mod host;

#[pyo3::pymodule]
mod _native {
    use std::mem::take;

    use pyo3::{prelude::*, types::PyBytes};
    use ringseal_bindings::{self as shared, Described, KeySet, Keyed, keys, ring};

    use crate::host::{Reader, run};

    #[pymodule_init]
    fn start(_module: &Bound<PyModule>) -> PyResult<()> {
        shared::define_kinds();
        Ok(())
    }

    fn parts(Described { file, json }: Described) -> (Vec<u8>, String) {
        (file, json)
    }

    type KeyedParts = (Py<PyBytes>, Vec<u8>, String);

    fn keyed_parts(py: Python, Keyed { key, made }: Keyed) -> KeyedParts {
        (PyBytes::new(py, &key).unbind(), made.file, made.json)
    }

    #[pyfunction]
    fn generate_trustee_key(
        py: Python,
        passphrase: Option<&[u8]>,
        options: &str,
    ) -> PyResult<KeyedParts> {
        let keyed = run(py, |_| shared::generate_trustee_key(passphrase, options))?;
        Ok(keyed_parts(py, keyed))
    }

    #[pyfunction]
    fn inspect_trustee_key(py: Python, file: Reader) -> PyResult<String> {
        run(py, |_| shared::inspect_trustee_key(file))
    }

    #[pyfunction]
    fn escape(py: Python, text: Reader) -> PyResult<String> {
        run(py, |_| shared::escape(text))
    }

    #[pyclass(frozen)]
    struct PublicKey(shared::PublicKey);

    #[pymethods]
    impl PublicKey {
        #[staticmethod]
        fn read(py: Python, file: Reader) -> PyResult<Self> {
            run(py, |_| keys::read_public(file)).map(Self)
        }

        fn write(&self, py: Python, options: &str) -> PyResult<Vec<u8>> {
            run(py, |_| keys::write_public(&self.0, options))
        }

        fn describe(&self) -> (&str, String) {
            let scheme = self.0.key_type().scheme();
            (scheme.name(), self.0.fingerprint().to_string())
        }
    }

    #[pyclass(frozen)]
    struct SecretKey(shared::SecretKey);

    #[pymethods]
    impl SecretKey {
        #[staticmethod]
        fn generate(py: Python, scheme: Option<&str>) -> PyResult<Self> {
            run(py, |_| keys::generate(scheme)).map(Self)
        }

        #[staticmethod]
        fn read(py: Python, file: Reader, passphrase: Option<&[u8]>) -> PyResult<Self> {
            run(py, |_| keys::read_secret(file, passphrase)).map(Self)
        }

        fn write(
            &self,
            py: Python,
            passphrase: Option<&[u8]>,
            options: &str,
        ) -> PyResult<Py<PyBytes>> {
            let file = run(py, |_| keys::write_secret(&self.0, passphrase, options))?;
            Ok(PyBytes::new(py, &file).unbind())
        }

        fn public_key(&self, py: Python) -> PyResult<PublicKey> {
            run(py, |_| Ok(self.0.public_key()?)).map(PublicKey)
        }

        fn sign(
            &self,
            py: Python,
            ring: &Ring,
            message: Reader,
            options: &str,
        ) -> PyResult<Vec<u8>> {
            run(py, |_| keys::sign(&self.0, &ring.0, message, options))
        }
    }

    #[pyclass]
    #[derive(Default)]
    struct Members(Vec<KeySet>);

    #[pymethods]
    impl Members {
        #[new]
        fn new() -> Self {
            Self::default()
        }

        fn add(&mut self, name: &str, key: &PublicKey) {
            self.0.push(KeySet::key(name, key.0.clone()));
        }
    }

    #[pyclass]
    #[derive(Default)]
    struct Files(shared::Files);

    #[pymethods]
    impl Files {
        #[new]
        fn new() -> Self {
            Self::default()
        }

        fn add(
            &mut self,
            py: Python,
            name: &str,
            file: Reader,
            message: Option<Reader>,
        ) -> PyResult<()> {
            run(py, |_| self.0.add(name, file, message))
        }

        fn add_choice(&mut self, py: Python, message: Reader) -> PyResult<()> {
            run(py, |_| self.0.add_choice(message))
        }
    }

    #[pyclass(frozen)]
    struct Ring(shared::Ring);

    #[pymethods]
    impl Ring {
        #[staticmethod]
        fn build(py: Python, members: &mut Members, options: &str) -> PyResult<Self> {
            run(py, |to| ring::build(take(&mut members.0), options, to)).map(Self)
        }

        #[staticmethod]
        fn read(py: Python, file: Reader, options: &str) -> PyResult<Self> {
            run(py, |_| ring::read(file, options)).map(Self)
        }

        fn write(&self, py: Python, options: &str) -> PyResult<Vec<u8>> {
            run(py, |_| ring::write(&self.0, options))
        }

        fn describe(&self) -> (String, &str, usize) {
            let digest = self.0.digest().to_string();
            (digest, self.0.scheme().name(), self.0.members())
        }

        fn members(&self, py: Python) -> PyResult<String> {
            run(py, |_| ring::members(&self.0))
        }

        fn contains(&self, py: Python, key: &PublicKey) -> PyResult<bool> {
            run(py, |_| Ok(self.0.contains(&key.0)?))
        }

        fn check(
            &self,
            py: Python,
            people: &mut Files,
            keys: &Files,
            options: &str,
        ) -> PyResult<String> {
            let people = take(&mut people.0);
            run(py, |to| ring::check(&self.0, people, &keys.0, options, to))
        }

        fn verify(
            &self,
            py: Python,
            message: Reader,
            signature: Reader,
            options: &str,
        ) -> PyResult<String> {
            run(py, |_| ring::verify(&self.0, message, signature, options))
        }

        fn open(&self, py: Python, file: Reader, options: &str) -> PyResult<(Vec<u8>, String)> {
            run(py, |_| ring::open(&self.0, file, options)).map(parts)
        }

        fn link(&self, py: Python, first: Reader, second: Reader, options: &str) -> PyResult<bool> {
            run(py, |_| ring::link(&self.0, first, second, options))
        }

        fn tally(&self, py: Python, files: &mut Files, options: &str) -> PyResult<String> {
            let files = take(&mut files.0);
            run(py, |to| ring::tally(&self.0, files, options, to))
        }
    }

    #[pyclass(frozen)]
    struct Election(shared::Election);

    #[pymethods]
    impl Election {
        #[staticmethod]
        fn read(py: Python, file: Reader, options: &str) -> PyResult<Self> {
            run(py, |to| shared::Election::read(file, options, to)).map(Self)
        }

        fn describe(&self, py: Python) -> PyResult<String> {
            run(py, |_| self.0.describe())
        }

        fn roll(&self, py: Python) -> PyResult<String> {
            run(py, |_| self.0.roll())
        }

        fn ring_of(&self, py: Python, key: &SecretKey) -> PyResult<usize> {
            run(py, |_| self.0.ring_of(&key.0))
        }

        fn vote(
            &self,
            py: Python,
            key: &SecretKey,
            answers: &str,
            options: &str,
        ) -> PyResult<(Vec<u8>, String)> {
            run(py, |_| self.0.vote(&key.0, answers, options)).map(parts)
        }

        fn close(
            &self,
            py: Python,
            files: &mut Files,
            options: &str,
        ) -> PyResult<(Vec<u8>, String)> {
            run(py, |to| self.0.close(take(&mut files.0), options, to)).map(parts)
        }

        fn check_receipt(
            &self,
            py: Python,
            file: Reader,
            receipt: &str,
            options: &str,
        ) -> PyResult<String> {
            run(py, |_| self.0.check_receipt(file, receipt, options))
        }

        fn follow(
            &self,
            py: Python,
            file: Reader,
            key: &SecretKey,
            options: &str,
        ) -> PyResult<(Vec<u8>, String)> {
            run(py, |_| self.0.follow(file, &key.0, options)).map(parts)
        }

        fn check_box(
            &self,
            py: Python,
            file: Reader,
            complaints: &Files,
            key: Option<Reader>,
            options: &str,
        ) -> PyResult<String> {
            run(py, |to| {
                self.0.check_box(file, &complaints.0, key, options, to)
            })
        }

        fn act(
            &self,
            py: Python,
            key: Reader,
            passphrase: Option<&[u8]>,
            file: Reader,
            complaints: &Files,
            options: &str,
        ) -> PyResult<KeyedParts> {
            let keyed = run(py, |to| {
                self.0
                    .act(key, passphrase, file, &complaints.0, options, to)
            })?;
            Ok(keyed_parts(py, keyed))
        }

        fn count(
            &self,
            py: Python,
            file: Reader,
            releases: &Files,
            complaints: &Files,
            options: &str,
        ) -> PyResult<String> {
            run(py, |to| {
                self.0.count(file, &releases.0, &complaints.0, options, to)
            })
        }
    }
}
