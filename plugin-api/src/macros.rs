//! The macros, which are the same to an author for a shared library and for a `.wasm`.

/// Makes a [`Generator`](crate::Generator) the plugin of this library. Use it once, in a `cdylib`.
#[macro_export]
macro_rules! export {
    ($generator:ty) => {
        // The symbol that `abi_stable` looks for.
        #[cfg(not(target_family = "wasm"))]
        #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
        static MAZEHOST_PLUGIN: $crate::abi::LibHeader = $crate::header::<$generator>();

        #[cfg(target_family = "wasm")]
        #[unsafe(no_mangle)]
        extern "C" fn mazehost_describe() {
            $crate::wasm::describe::<$generator>();
        }

        #[cfg(target_family = "wasm")]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn mazehost_carve(job_len: usize) {
            // SAFETY: only the host calls this, with a job of that length waiting.
            unsafe { $crate::wasm::carve::<$generator>(job_len) }
        }
    };
}

/// Makes an [`AddOn`](crate::AddOn) the plugin of this library. Use it once, in a `cdylib`.
#[macro_export]
macro_rules! export_add_on {
    ($add_on:ty) => {
        $crate::export!($crate::AsGenerator<$add_on>);
    };
}

/// Prints a line to stderr, as `eprintln!` does. That prints nothing in a `.wasm`, and this does.
///
/// ```
/// let rooms = 3;
/// mazehost_plugin_api::print_line!("{rooms} rooms so far");
/// ```
#[macro_export]
macro_rules! print_line {
    ($($arguments:tt)+) => {{
        #[cfg(not(target_family = "wasm"))]
        ::std::eprintln!($($arguments)+);
        #[cfg(target_family = "wasm")]
        $crate::wasm::print(&(::std::format!($($arguments)+) + "\n"));
    }};
}
