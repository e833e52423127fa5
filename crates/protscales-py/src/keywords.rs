//! The keyword arguments of one call, as the types that requests hold.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use protscales::Error;
use protscales::io::Source;
use protscales::request::{CountInput, Named, StoredInput};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange, PyString, PyTuple};
use strum::VariantNames;

use crate::counts::Counts;
use crate::errors::raise;
use crate::frame::Frame;
use crate::outcome::Stored;

type Object<'py> = Bound<'py, PyAny>;

/// The value of one keyword, which is never `None`.
pub struct Value<'py> {
    keyword: &'static str,
    object: Object<'py>,
}

pub struct Keywords<'py>(pub Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    fn value(&self, keyword: &'static str) -> PyResult<Option<Value<'py>>> {
        let object = self.0.get_item(keyword)?.filter(|object| !object.is_none());
        Ok(object.map(|object| Value { keyword, object }))
    }

    pub fn optional<T>(
        &self,
        keyword: &'static str,
        convert: fn(&Value<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.value(keyword)?.as_ref().map(convert).transpose()
    }

    pub fn required<T>(
        &self,
        keyword: &'static str,
        convert: fn(&Value<'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        self.optional(keyword, convert)?
            .ok_or_else(|| raise(Error::Parameter(format!("`{keyword}` is required; give it"))))
    }

    /// A plain value, such as a number, or `usual` without one.
    pub fn plain_or<T: FromStr<Err: Display>>(
        &self,
        keyword: &'static str,
        usual: T,
    ) -> PyResult<T> {
        Ok(self.optional(keyword, Value::plain)?.unwrap_or(usual))
    }

    pub fn flag(&self, keyword: &'static str) -> PyResult<bool> {
        self.value(keyword)?.map_or(Ok(false), |value| value.object.is_truthy())
    }

    /// The items of a sequence or a dictionary, or else the one value.
    pub fn many<T>(
        &self,
        keyword: &'static str,
        convert: fn(&Value<'py>) -> PyResult<T>,
    ) -> PyResult<Vec<T>> {
        let Some(Value { object, .. }) = self.value(keyword)? else { return Ok(Vec::new()) };
        let is_sequence = object.is_instance_of::<PyList>()
            || object.is_instance_of::<PyTuple>()
            || object.is_instance_of::<PyRange>();
        let items = match object.cast::<PyDict>() {
            Ok(named) => named.items().iter().collect(),
            Err(_) if is_sequence => object.try_iter()?.collect::<PyResult<_>>()?,
            Err(_) => vec![object],
        };
        items.into_iter().map(|object| convert(&Value { keyword, object })).collect()
    }

    /// Plain values, which one text may also list with commas.
    pub fn plain_list<T: FromStr<Err: Display>>(&self, keyword: &'static str) -> PyResult<Vec<T>> {
        let texts: Vec<String> = self.many(keyword, Value::plain)?;
        texts.iter().flat_map(|text| text.split(',')).map(|text| parse(keyword, text)).collect()
    }
}

fn parse<T: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| {
        raise(Error::Parameter(format!("invalid value '{text}' for `{keyword}`: {error}")))
    })
}

impl Value<'_> {
    /// A number or a text, of Python or of NumPy.
    pub fn plain<T: FromStr<Err: Display>>(&self) -> PyResult<T> {
        parse(self.keyword, &self.object.str()?.to_cow()?)
    }

    pub fn choice<T: FromStr + VariantNames>(&self) -> PyResult<T> {
        let (text, keyword) = (self.object.str()?.to_string(), self.keyword);
        text.parse().map_err(|_| {
            let choices = T::VARIANTS.join(", ");
            raise(Error::Parameter(format!(
                "invalid value '{text}' for `{keyword}`; the possible values are {choices}"
            )))
        })
    }

    pub fn path(&self) -> PyResult<PathBuf> {
        self.object.extract()
    }

    /// A frame, or a path with options.
    pub fn source(&self) -> PyResult<Source> {
        match self.object.cast::<Frame>() {
            Ok(frame) => Ok(frame.get().0.clone()),
            Err(_) => parse(self.keyword, &self.path()?.to_string_lossy()),
        }
    }

    /// The two halves of an item of a dictionary.
    fn entry(&self) -> Option<(String, Self)> {
        let (name, object): (Object, Object) =
            self.object.extract().ok().filter(|_| self.object.is_instance_of::<PyTuple>())?;
        Some((name.to_string(), Self { keyword: self.keyword, object }))
    }

    pub fn named(&self) -> PyResult<Named> {
        match self.entry() {
            Some((name, value)) => Ok(Named { name, source: value.source()? }),
            None if self.object.is_instance_of::<PyString>() => self.plain(),
            None => self.source().map(Named::from),
        }
    }

    pub fn named_weight(&self) -> PyResult<(String, f64)> {
        let unnamed =
            || raise(Error::Parameter(format!("`{}` must map names to weights", self.keyword)));
        let (name, value) = self.entry().ok_or_else(unnamed)?;
        Ok((name, value.plain()?))
    }

    pub fn stored(&self) -> PyResult<StoredInput> {
        match self.object.cast::<Stored>() {
            Ok(stored) => Ok(StoredInput::Loaded(stored.get().0.clone())),
            Err(_) => self.source().map(StoredInput::File),
        }
    }

    pub fn counts(&self) -> PyResult<CountInput> {
        match self.object.cast::<Counts>().ok().and_then(|counts| counts.borrow_mut().0.take()) {
            Some((name, counts)) => Ok(CountInput::Matrix(name, counts.into())),
            None => self.source().map(CountInput::File),
        }
    }
}
