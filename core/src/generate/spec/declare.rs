//! Turns the table of settings into `MazeSpec`, its defaults, its keys, and what a maze records of it.

/// Each row is a field with its type and its default. If a config can set it, the row goes on to say:
///
/// - `key`: its name in a config, which is also its flag.
/// - `about`: what help says of it.
/// - `parse`: its value, from the text that was typed and that text's exact bytes.
/// - `record`: what a maze keeps of it, so that it can be made again. `None` leaves it out.
macro_rules! maze_settings {
    (
        $(#[$struct_attribute:meta])*
        pub struct MazeSpec {$(
            $(#[$attribute:meta])*
            $field:ident: $type:ty = $default:expr $(=> {
                key: $key:expr,
                about: $about:expr,
                parse: |$text:pat_param, $raw:pat_param| $parse:expr,
                record: |$spec:pat_param| $record:expr,
            })?;
        )+}
    ) => {
        $(#[$struct_attribute])*
        pub struct MazeSpec {
            $($(#[$attribute])* pub $field: $type,)+
        }

        impl Default for MazeSpec {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl MazeSpec {
            /// The key and the value of each setting that has something to record.
            pub(super) fn recorded(&self) -> Vec<(&'static str, serde_json::Value)> {
                let all = [$($(($key, { let $spec = self; $record }),)?)+];
                all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
            }
        }

        /// Stores the value of one setting. It is given as text and, for the sake of paths, exactly as it
        /// was typed.
        #[cfg(feature = "config")]
        pub(crate) type ParseIntoSpec =
            fn(&mut MazeSpec, &str, &std::ffi::OsStr) -> Result<(), crate::problem::Problem>;

        /// The key, the help and the parser of each setting that decides a maze.
        #[cfg(feature = "config")]
        pub(crate) const MAZE_KEYS: &[(&str, crate::setting::About, ParseIntoSpec)] = &[$($(
            ($key, $about, |spec, $text, $raw| {
                spec.$field = $parse;
                Ok(())
            }),
        )?)+];
    };
}
pub(super) use maze_settings;
