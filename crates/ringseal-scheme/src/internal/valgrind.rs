//! Hooks for the leak check, in which Valgrind treats secrets as undefined memory and so reports
//! each branch or address that depends on one.
//!
//! Outside Valgrind a hook is five instructions without effect, so every build has them and the
//! check runs on the code that ships.

const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;

/// Marks `value` as secret. Pass the data itself (`&mut vec[..]`), not a pointer to it.
pub fn classify<T: ?Sized>(value: &mut T) {
    request(MAKE_MEM_UNDEFINED, value);
}

/// Marks `value` as public. Each caller says why it is.
pub fn declassify<T: ?Sized>(value: &mut T) {
    request(MAKE_MEM_DEFINED, value);
}

/// [`declassify`] by value.
pub fn declassified<T: Copy>(mut value: T) -> T {
    declassify(&mut value);
    value
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[allow(unsafe_code)]
fn request<T: ?Sized>(code: usize, value: &mut T) {
    let len = size_of_val(value);
    let address = std::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let arguments = [code, address, len, 0, 0, 0];
    // SAFETY: this is Valgrind's client-request sequence. The rotations add up to 128 bits and the
    // exchange is of a register with itself, so natively only the flags change. Valgrind reads
    // `arguments`, changes its own shadow memory and writes `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3",
            "rol rdi, 13",
            "rol rdi, 61",
            "rol rdi, 51",
            "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn request<T: ?Sized>(_code: usize, _value: &mut T) {}
