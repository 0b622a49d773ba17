//! The methods that set a job up.

/// For each `field: Type`, a method of that name which sets the field and returns `self`. The
/// field may be an `Option` of the type.
macro_rules! setters {
    () => {};
    ($(#[$doc:meta])* $field:ident: impl Into<$type:ty>, $($rest:tt)*) => {
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $field: impl Into<$type>) -> Self {
            self.$field = Into::<$type>::into($field).into();
            self
        }
        setters!($($rest)*);
    };
    ($(#[$doc:meta])* $field:ident: $type:ty, $($rest:tt)*) => {
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
        setters!($($rest)*);
    };
}
pub(crate) use setters;
