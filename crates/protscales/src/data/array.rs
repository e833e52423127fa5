//! Arrays of numbers that may be owned, or lie in a mapped file.

use std::marker::PhantomData;

use bytemuck::Pod;
use bytes::Bytes;

struct Owned<T>(Vec<T>);

impl<T: Pod> AsRef<[u8]> for Owned<T> {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

/// A row-major array that is cheap to clone.
#[derive(Debug, Clone)]
pub(crate) struct Array<T> {
    pub shape: Vec<usize>,
    bytes: Bytes,
    element: PhantomData<T>,
}

impl<T: Pod + Send> Array<T> {
    pub fn new(values: Vec<T>, shape: &[usize]) -> Self {
        Self { shape: shape.into(), bytes: Bytes::from_owner(Owned(values)), element: PhantomData }
    }

    pub fn flat(values: Vec<T>) -> Self {
        let length = values.len();
        Self::new(values, &[length])
    }

    /// Shares these bytes. Those that are built into a program need not be aligned, and are then copied.
    pub fn of_bytes(bytes: &Bytes, shape: &[usize]) -> Self {
        match bytemuck::try_cast_slice::<u8, T>(bytes) {
            Ok(_) => Self { shape: shape.into(), bytes: bytes.clone(), element: PhantomData },
            Err(_) => Self::new(bytemuck::pod_collect_to_vec(bytes), shape),
        }
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }
}

impl<T: Pod> std::ops::Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        if self.bytes.is_empty() { &[] } else { bytemuck::cast_slice(&self.bytes) }
    }
}
