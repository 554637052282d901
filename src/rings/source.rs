//! The members that one file gives to a ring.

use std::path::{Path, PathBuf};

use ringseal_format::internal::{Document, KeyType, Kind, NamedRing, check_name};

use super::{members::name_from, openssh::OpenSsh};
use crate::{
    context::Context,
    files::{PublicKeys, has_extension},
    ui::{At, Code, Failure, Result, quote},
};

pub struct Source {
    pub path: PathBuf,
    pub key_type: KeyType,
    pub names: Vec<String>,
    /// Back to back, each one checked by its scheme.
    pub keys: Vec<u8>,
    pub from_openssh: bool,
    pub warnings: Vec<String>,
}

impl Source {
    pub fn empty(path: &Path, key_type: KeyType) -> Self {
        Self {
            path: path.into(),
            key_type,
            names: Vec::new(),
            keys: Vec::new(),
            from_openssh: false,
            warnings: Vec::new(),
        }
    }

    pub fn read(cx: &Context, path: &Path, openssh: OpenSsh) -> Result<Self, Vec<Failure>> {
        let largest = if has_extension(path, "pub") {
            Kind::PublicKey
        } else {
            Kind::Ring
        };
        let input = cx.inputs.open(path);
        match input.and_then(|input| input.public_keys(largest)) {
            Ok(PublicKeys::OpenSsh(bytes)) => return openssh.read(path, &bytes),
            Ok(PublicKeys::Own(document)) => Self::from_document(path, document),
            Err(failure) => Err(failure),
        }
        .map_err(|failure| vec![failure])
    }

    fn from_document(path: &Path, document: Document) -> Result<Self> {
        match document {
            Document::PublicKey(public) => Ok(Self {
                names: vec![stem_as_name(path)?],
                keys: public.key,
                ..Self::empty(path, public.key_type)
            }),
            Document::Ring(named) => Self::from_ring(path, &named, |_| true),
            other => Err(other.instead_of(Kind::PublicKey)).at(path),
        }
    }

    pub fn from_ring(path: &Path, named: &NamedRing, keep: impl Fn(usize) -> bool) -> Result<Self> {
        let key_type = KeyType::from(named.ring.header());
        let mut source = Self::empty(path, key_type);
        reserve(&mut source.keys, named.names.len() * key_type.key_len()).at(path)?;
        let mut indices = 0..;
        let copied = named.for_each_member(|name, key| {
            if indices.next().is_some_and(&keep) {
                key_type
                    .scheme
                    .check_key(key_type.parameters, key)
                    .map_err(|cause| {
                        Failure::new(Code::BadKey, format!("member {}: {cause}", quote(name)))
                    })?;
                source.names.push(name.into());
                source.keys.extend(key);
            }
            Ok::<_, Failure>(())
        });
        copied.at(path).map(|()| source)
    }
}

pub fn stem_as_name(path: &Path) -> Result<String> {
    let name = name_from(path.file_stem().unwrap_or_default());
    check_name(&name).at(path).map(|()| name)
}

pub fn reserve(keys: &mut Vec<u8>, len: usize) -> Result<(), ringseal_format::internal::Error> {
    Ok(keys.try_reserve_exact(len)?)
}
