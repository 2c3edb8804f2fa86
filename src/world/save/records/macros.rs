//! The macros that declare records, each with its implementation of `Record`.

/// Declares records with the same fields or variants as the program's types, in the order in which
/// they are stored. The type of each field is itself a record. The items of a tuple variant are
/// given names, which are not stored.
///
/// ```text
/// records! {
///     struct Cut = utilities::Cut { utility: Utility, road: RoadRef, crew: Crew }
///     enum Crew = utilities::Crew { NotCalled, Called, Driving(van: Id), Working(van: Id) }
/// }
/// ```
macro_rules! records {
    ($($keyword:tt $name:ident = $live:ty { $($body:tt)* })*) => {
        $(records!(@$keyword $name, $live, $($body)*);)*
    };

    (@struct $name:ident, $live:ty, $($field:ident: $record:ty),* $(,)?) => {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $(pub $field: $record,)*
        }

        impl Record for $name {
            type Live = $live;

            fn from_live(live: &$live) -> Self {
                Self { $($field: Record::from_live(&live.$field),)* }
            }

            fn into_live(self, lengths: &ListLengths) -> Result<$live, Damage> {
                // A macro's type argument cannot head a struct literal, but an alias can.
                type Live = $live;
                Ok(Live { $($field: self.$field.into_live(lengths)?,)* })
            }
        }
    };

    (
        @enum $name:ident, $live:ty,
        $(
            $variant:ident
            $(($($item:ident: $item_record:ty),*))?
            $({ $($field:ident: $field_record:ty),* })?
        ),* $(,)?
    ) => {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant $(($($item_record),*))? $({ $($field: $field_record),* })?,)*
        }

        impl Record for $name {
            type Live = $live;

            fn from_live(live: &$live) -> Self {
                type Live = $live;
                match live {
                    $(Live::$variant $(($($item),*))? $({ $($field),* })? => {
                        Self::$variant
                            $(($(Record::from_live($item)),*))?
                            $({ $($field: Record::from_live($field)),* })?
                    })*
                }
            }

            // The lengths go unused in an enum whose variants hold nothing.
            fn into_live(self, _lengths: &ListLengths) -> Result<$live, Damage> {
                type Live = $live;
                Ok(match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        Live::$variant
                            $(($($item.into_live(_lengths)?),*))?
                            $({ $($field: $field.into_live(_lengths)?),* })?
                    })*
                })
            }
        }
    };
}
pub(in crate::world::save) use records;

/// Declares records that wrap one stored value, as `Name(Stored) = Live`, each with the bodies of
/// its two conversions. `into_live` receives the stored value and the lengths of the city's lists.
macro_rules! wrappers {
    ($(
        $(#[$doc:meta])*
        $name:ident($stored:ty) = $live:ty {
            from_live: |$live_value:ident| $from_live:expr,
            into_live: |$stored_value:pat_param, $lengths:pat_param| $into_live:expr,
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name($stored);

        impl Record for $name {
            type Live = $live;

            fn from_live($live_value: &$live) -> Self {
                Self($from_live)
            }

            fn into_live(self, $lengths: &ListLengths) -> Result<$live, Damage> {
                let Self($stored_value) = self;
                $into_live
            }
        }
    )*};
}
pub(in crate::world::save) use wrappers;
