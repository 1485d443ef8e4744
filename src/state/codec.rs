//! Plain data to big-endian bytes and back, with no allocation.

use arrayvec::ArrayVec;

use super::StateError;

/// A value that can be kept in a save state. Loading makes a new value and checks it, so a bad
/// state never touches the running machine.
pub trait Persist: Sized {
    fn save(&self, out: &mut Writer<'_>);
    fn load(input: &mut Reader<'_>) -> Result<Self, StateError>;
}

/// Implements [`Persist`] for a struct: its fields in the order given, then an optional test of
/// the loaded value. `persist!(Counter { count, period } if |it| it.count <= it.period);`
macro_rules! persist {
    ($type:ident { $($field:tt),* $(,)? } $(if $is_valid:expr)?) => {
        impl $crate::state::Persist for $type {
            fn save(&self, out: &mut $crate::state::Writer<'_>) {
                $(out.put(&self.$field);)*
            }

            fn load(
                input: &mut $crate::state::Reader<'_>,
            ) -> Result<Self, $crate::state::StateError> {
                let value = Self { $($field: input.get()?),* };
                $(
                    let is_valid: fn(&Self) -> bool = $is_valid;
                    if !is_valid(&value) {
                        return Err($crate::state::StateError::Invalid(stringify!($type)));
                    }
                )?
                Ok(value)
            }
        }
    };
}

/// Implements [`Persist`] for an enum without fields, as one byte: its discriminant.
macro_rules! persist_enum {
    ($type:ident { $($variant:ident),* $(,)? }) => {
        impl $crate::state::Persist for $type {
            fn save(&self, out: &mut $crate::state::Writer<'_>) {
                // The match fails to compile if a variant is missing from the list.
                out.put(&match self { $(Self::$variant => Self::$variant as u8),* });
            }

            fn load(
                input: &mut $crate::state::Reader<'_>,
            ) -> Result<Self, $crate::state::StateError> {
                let byte: u8 = input.get()?;
                $(if byte == Self::$variant as u8 { return Ok(Self::$variant); })*
                Err($crate::state::StateError::Invalid(stringify!($type)))
            }
        }
    };
}

pub(crate) use {persist, persist_enum};

/// Fills a buffer that is large enough for any state.
pub struct Writer<'a> {
    pub(super) buffer: &'a mut [u8],
    pub(super) length: usize,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    #[inline]
    pub fn put<T: Persist>(&mut self, value: &T) {
        value.save(self);
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

pub struct Reader<'a> {
    pub(super) rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    #[inline]
    pub fn get<T: Persist>(&mut self) -> Result<T, StateError> {
        T::load(self)
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], StateError> {
        self.rest.split_off(..length).ok_or(StateError::Cut)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N], StateError> {
        let (array, rest) = self.rest.split_first_chunk().ok_or(StateError::Cut)?;
        self.rest = rest;
        Ok(array)
    }
}

macro_rules! persist_integers {
    ($($type:ty),*) => {$(
        impl Persist for $type {
            #[inline]
            fn save(&self, out: &mut Writer<'_>) {
                out.bytes(&self.to_be_bytes());
            }

            #[inline]
            fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
                Ok(Self::from_be_bytes(*input.array()?))
            }
        }
    )*};
}

// No `usize`: its width depends on the platform.
persist_integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64);

impl Persist for bool {
    #[inline]
    fn save(&self, out: &mut Writer<'_>) {
        out.put(&u8::from(*self));
    }

    #[inline]
    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        match input.get::<u8>()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(StateError::Invalid("flag")),
        }
    }
}

impl<T: Persist> Persist for Option<T> {
    fn save(&self, out: &mut Writer<'_>) {
        out.put(&self.is_some());
        if let Some(value) = self {
            out.put(value);
        }
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        input.get::<bool>()?.then(|| input.get()).transpose()
    }
}

impl<T: Persist, const N: usize> Persist for [T; N] {
    fn save(&self, out: &mut Writer<'_>) {
        self.iter().for_each(|item| out.put(item));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        load_items(input, N)?
            .into_inner()
            .map_err(|_| StateError::Cut)
    }
}

/// A 16-bit count, then the items.
impl<T: Persist, const N: usize> Persist for ArrayVec<T, N> {
    fn save(&self, out: &mut Writer<'_>) {
        const { assert!(N <= u16::MAX as usize) };
        out.put(&(self.len() as u16));
        self.iter().for_each(|item| out.put(item));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        let count = input.get::<u16>()?;
        load_items(input, count.into())
    }
}

fn load_items<T: Persist, const N: usize>(
    input: &mut Reader<'_>,
    count: usize,
) -> Result<ArrayVec<T, N>, StateError> {
    if count > N {
        return Err(StateError::Invalid("count"));
    }
    let mut items = ArrayVec::new();
    for _ in 0..count {
        items.push(input.get()?);
    }
    Ok(items)
}
