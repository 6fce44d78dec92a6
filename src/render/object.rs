//! JSON objects that are written where their values are at hand, with no type to declare.

use serde::Serialize;

/// Like `serde_json::json!`, but it keeps the order of the keys and builds no tree. After a `;` come
/// optional objects, whose keys are added.
macro_rules! object {
    ($($key:ident $(: $value:expr)?),* $(,)? $(; $($more:ident),*)?) => {{
        #[allow(non_camel_case_types)]
        let object = {
            #[derive(serde::Serialize)]
            struct Object<$($key,)* $($($more),*)?> { $($key: $key,)* $($(#[serde(flatten)] $more: $more),*)? }
            Object { $($key $(: $value)?,)* $($($more),*)? }
        };
        object
    }};
}
pub(crate) use object;

/// A value of one of two types.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Either<A, B> {
    Left(A),
    Right(B),
}
