//! Plain data to big-endian bytes and back, with no allocation.

use arrayvec::ArrayVec;

use super::StateError;

/// A value that can be kept in a save state. Loading makes a new value and checks it, so a bad
/// state never touches the running machine.
pub trait Persist: Sized {
    fn save(&self, out: &mut Writer);
    fn load(input: &mut Reader<'_>) -> Result<Self, StateError>;
}

/// Implements [`Persist`] for a struct: its fields in the order given, then an optional test of
/// the loaded value. `persist!(Counter { count, period } if |it| it.count <= it.period);`
///
/// A field that a later format added is marked with its version, as in `period since 2`. An
/// earlier state gives it its default.
///
/// Fields that are kept in an optional section follow the others, as in `apart { limit }`. They
/// are loaded with their defaults.
macro_rules! persist {
    (
        $type:ident { $($field:tt $(since $version:literal)?),* $(,)? }
        $(apart { $($other:ident),+ })?
        $(if $is_valid:expr)?
    ) => {
        impl $crate::state::Persist for $type {
            fn save(&self, out: &mut $crate::state::Writer) {
                $(out.put(&self.$field);)*
            }

            fn load(
                input: &mut $crate::state::Reader<'_>,
            ) -> Result<Self, $crate::state::StateError> {
                let value = Self {
                    $($field: match input.version {
                        $(..$version => Default::default(),)?
                        _ => input.get()?,
                    },)*
                    $($($other: Default::default(),)+)?
                };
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
            fn save(&self, out: &mut $crate::state::Writer) {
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

/// The longest value is the page in the printer.
const LONGEST_VALUE: usize = 32 * 1024;

/// The bytes of one value.
#[derive(Default)]
pub struct Writer(ArrayVec<u8, LONGEST_VALUE>);

impl Writer {
    #[inline]
    pub fn put<T: Persist>(&mut self, value: &T) {
        value.save(self);
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        let fitted = self.0.try_extend_from_slice(bytes);
        fitted.expect("every value fits");
    }

    pub fn written(&self) -> &[u8] {
        &self.0
    }
}

pub struct Reader<'a> {
    pub(super) rest: &'a [u8],
    /// The format that the bytes were written in.
    pub version: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], version: u32) -> Self {
        Self {
            rest: bytes,
            version,
        }
    }

    #[inline]
    pub fn get<T: Persist>(&mut self) -> Result<T, StateError> {
        T::load(self)
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], StateError> {
        self.rest.split_off(..length).ok_or(StateError::Cut)
    }

    pub fn take_rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.rest)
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
            fn save(&self, out: &mut Writer) {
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
    fn save(&self, out: &mut Writer) {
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
    fn save(&self, out: &mut Writer) {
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
    fn save(&self, out: &mut Writer) {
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
    fn save(&self, out: &mut Writer) {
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
