/// Declares an enum whose variants have a stable number for the flat ABI and a stable name for scripts.
macro_rules! codes {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[doc = $doc:literal])+ $variant:ident = $code:literal $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name { $($(#[doc = $doc])+ #[serde(rename = $text)] $variant = $code,)+ }

        impl $name {
            /// Every variant's number, name and meaning.
            pub const TABLE: &[(u32, &str, &str)] = &[$(($code, $text, concat!($($doc),+)),)+];

            /// The name that scripts see.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }
    };
}

pub(crate) use codes;
