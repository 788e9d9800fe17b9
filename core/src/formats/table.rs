//! An enum whose variants each have a row of facts.

/// Declares the enum, the list `ALL` of its variants, their `NAMES`, and the method `facts`.
macro_rules! enum_with_facts {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident: $facts:ty {
            $($(#[$variant_attribute:meta])* $variant:ident => $row:expr,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];
            #[cfg(feature = "config")]
            pub(crate) const NAMES: &[&str] = &[$(Self::$variant.facts().name),+];

            pub(crate) const fn facts(self) -> &'static $facts {
                match self {
                    $(Self::$variant => &const { $row },)+
                }
            }
        }
    };
}
pub(super) use enum_with_facts;
