//! The link between a type in memory and its twin in a file, so that one can change while the other stays.

use std::sync::Arc;

pub(super) trait Stored: Sized {
    type File;

    fn store(&self) -> Self::File;
    fn restore(file: Self::File) -> Self;
}

/// Declares a struct's twin. The compiler rejects it when the struct in memory gains, loses or retypes a field.
macro_rules! twin_structs {
    ($($live:ident as $file:ident { $($field:ident: $kind:ty),+ $(,)? })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $file { $($field: $kind),+ }

        impl Stored for $live {
            type File = $file;

            fn store(&self) -> $file {
                $file { $($field: self.$field.store()),+ }
            }

            fn restore(file: $file) -> Self {
                Self { $($field: Stored::restore(file.$field)),+ }
            }
        }
    )+};
}

/// Declares an enum's twin. A file holds a variant's position in this list.
macro_rules! twin_enums {
    ($($live:ident as $file:ident { $($variant:ident),+ $(,)? })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) enum $file { $($variant),+ }

        impl Stored for $live {
            type File = $file;

            fn store(&self) -> $file {
                match self { $(Self::$variant => $file::$variant),+ }
            }

            fn restore(file: $file) -> Self {
                match file { $($file::$variant => Self::$variant),+ }
            }
        }
    )+};
}

pub(super) use {twin_enums, twin_structs};

macro_rules! stored_as_they_are {
    ($($plain:ty),+) => {$(
        impl Stored for $plain {
            type File = Self;

            fn store(&self) -> Self {
                Self::clone(self)
            }

            fn restore(file: Self) -> Self {
                file
            }
        }
    )+};
}

stored_as_they_are!(bool, u8, u16, u32, u64, i32, [u32; 4], Arc<str>);

impl<T: Stored> Stored for Option<T> {
    type File = Option<T::File>;

    fn store(&self) -> Self::File {
        self.as_ref().map(T::store)
    }

    fn restore(file: Self::File) -> Self {
        file.map(T::restore)
    }
}

impl<T: Stored> Stored for Vec<T> {
    type File = Vec<T::File>;

    fn store(&self) -> Self::File {
        self.iter().map(T::store).collect()
    }

    fn restore(file: Self::File) -> Self {
        file.into_iter().map(T::restore).collect()
    }
}

impl<T: Stored> Stored for Arc<T> {
    type File = T::File;

    fn store(&self) -> Self::File {
        T::store(self)
    }

    fn restore(file: Self::File) -> Self {
        Arc::new(T::restore(file))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type File = (A::File, B::File);

    fn store(&self) -> Self::File {
        (self.0.store(), self.1.store())
    }

    fn restore((first, second): Self::File) -> Self {
        (A::restore(first), B::restore(second))
    }
}
