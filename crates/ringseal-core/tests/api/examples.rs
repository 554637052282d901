//! The programs in the crate's documentation.

macro_rules! run {
    ($($name:ident)*) => {$(
        mod $name {
            include!(concat!("../../doc/", stringify!($name), ".rs"));

            #[test]
            fn it_runs() {
                main().unwrap();
            }
        }
    )*};
}

run!(extend mail people sign tally);
