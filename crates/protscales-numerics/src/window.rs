//! Pearson correlation over a window of components, and the spectral depth at which it falls below a
//! threshold (Zaydman et al. 2022).

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::matrix::{Matrix, multiply, scale_to_unit};
use crate::progress::{Interrupted, Progress};
use crate::simd::{dot, vectorised};

/// Components `first` to `last`, counted from 1, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The first component.
    pub first: usize,
    /// The last component.
    pub last: usize,
}

impl Window {
    /// Components `first` to `last`.
    pub const fn new(first: usize, last: usize) -> Self {
        Self { first, last }
    }

    /// The columns that hold these components.
    pub fn columns(self) -> Range<usize> {
        self.first - 1..self.last
    }

    /// The number of components.
    pub fn width(self) -> usize {
        self.last + 1 - self.first
    }

    /// The middle component.
    pub fn centre(self) -> usize {
        (self.first + self.last) / 2
    }

    /// Whether it holds two components or more, all among the first `components`.
    pub fn fits(self, components: usize) -> bool {
        1 <= self.first && self.first < self.last && self.last <= components
    }
}

impl std::fmt::Display for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

impl std::str::FromStr for Window {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(first, last): (&str, &str)| Some(Self::new(first.parse().ok()?, last.parse().ok()?));
        text.split_once('-')
            .and_then(parse)
            .ok_or("give the first and last component, as in 34-134")
    }
}

/// Each row's window, centred and of length one, so that dot products are correlations.
/// A constant row correlates with nothing.
///
/// ```
/// # use protscales_numerics::{Matrix, window::{Window, standardise}};
/// let rows = Matrix::from_rows(2, 4, |i, row| row.copy_from_slice(&[[9., 1., 2., 3.], [0., 6., 4., 2.]][i]));
/// assert!((standardise(&rows, Window::new(2, 4)).dot(0, 1) + 1.0).abs() < 1e-6);
/// ```
pub fn standardise(vectors: &Matrix, window: Window) -> Matrix {
    let ones = vec![1.0; window.width()];
    Matrix::from_rows(vectors.rows(), window.width(), |i, row| {
        let source = &vectors.row(i)[window.columns()];
        vectorised!({
            // Starting from the first value leaves a constant row exactly zero.
            row.iter_mut().zip(source).for_each(|(x, s)| *x = s - source[0]);
            let mean = dot(row, &ones) / ones.len() as f32;
            row.iter_mut().for_each(|x| *x -= mean);
            scale_to_unit(row);
        });
    })
}

/// A window that slides one component at a time until a correlation falls below a threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    /// The first window. Its width is odd.
    pub start: Window,
    /// The least correlation that lasts. It is positive.
    pub threshold: f64,
}

/// Two rows, `a < b`, and the depth of their correlation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PairDepth {
    /// The lower row.
    pub a: u32,
    /// The higher row.
    pub b: u32,
    /// See [`Slide::depth`].
    pub depth: u32,
}

impl Slide {
    /// The centre of the last window that fits in `components`.
    pub fn last_centre(self, components: usize) -> usize {
        components - self.start.width() / 2
    }

    /// The first centre where the correlation is below the threshold, or else the last centre.
    /// `None` if the first window fails.
    pub fn depth(self, x: &[f32], y: &[f32]) -> Option<u32> {
        let (columns, width) = (self.start.columns(), self.start.width());
        let terms = |k: usize| {
            let (x, y) = (f64::from(x[k]), f64::from(y[k]));
            [x, y, x * x, y * y, x * y]
        };
        let lasts = |[x, y, xx, yy, xy]: [f64; 5]| {
            let n = width as f64;
            let (covariance, spreads) = (n * xy - x * y, (n * xx - x * x) * (n * yy - y * y));
            covariance > 0.0 && covariance * covariance >= self.threshold.powi(2) * spreads
        };
        let mut sums = [0.0; 5];
        for term in columns.clone().map(terms) {
            sums = std::array::from_fn(|i| sums[i] + term[i]);
        }
        if !lasts(sums) {
            return None;
        }
        let fallen = (columns.end..x.len()).find(|&k| {
            let (entering, leaving) = (terms(k), terms(k - width));
            sums = std::array::from_fn(|i| sums[i] + (entering[i] - leaving[i]));
            !lasts(sums)
        });
        Some(fallen.map_or(self.last_centre(x.len()), |k| k + 1 - width / 2) as u32)
    }

    /// Every pair of rows that outlasts the first window, in order.
    pub fn pair_depths(
        self,
        vectors: &Matrix,
        progress: &dyn Progress,
    ) -> Result<Vec<PairDepth>, Interrupted> {
        const TILE: usize = 48;
        let n = vectors.rows();
        progress.begin("Measuring depths", n);
        let first = standardise(vectors, self.start);
        // One `f32` product discards most pairs; the slack leaves close calls to `f64`.
        let screen = self.threshold as f32 - 1e-3;
        let tiles = (0..n).into_par_iter().step_by(TILE).with_max_len(1).map(|top| {
            let mut tile = Matrix::zeros(TILE.min(n - top), n - top);
            let later = first.view().subrows(top, n - top);
            let own = later.subrows(0, tile.rows());
            multiply(tile.view_mut(), own, later.transpose());
            let mut found = Vec::new();
            for a in top..top + tile.rows() {
                let candidates = (top..).zip(tile.row(a - top)).skip(a - top + 1);
                for (b, _) in candidates.filter(|&(_, &r)| r >= screen) {
                    let depth = self.depth(vectors.row(a), vectors.row(b));
                    found.extend(depth.map(|depth| PairDepth { a: a as u32, b: b as u32, depth }));
                }
            }
            progress.advance(tile.rows()).map(|()| found)
        });
        Ok(tiles.collect::<Result<Vec<_>, _>>()?.concat())
    }
}
