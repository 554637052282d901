//! The one place that names the schemes. Commands know a scheme only through its `Info`.

use ringseal_format::internal::Schemes;

/// The first is the default.
pub const SCHEMES: Schemes = &[
    &ringseal_lattice::internal::Lattice,
    &ringseal_curve::internal::Clsag,
    &ringseal_curve::internal::Lsag,
    &ringseal_dualdory::internal::DualDory,
    &ringseal_lapq::internal::Lapq,
];
