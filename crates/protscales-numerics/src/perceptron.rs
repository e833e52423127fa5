//! A neural network with one hidden layer and two yes-or-no outputs.

use faer::MatRef;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::matrix::{Matrix, multiply};
use crate::random::Stream;
use crate::simd::{add_scaled, dot, vectorised};
use crate::stats::sigmoid;

/// The number of outputs.
pub const OUTPUTS: usize = 2;
const UNITS: usize = 32;
const BATCH: usize = 256;
const EPOCHS: usize = 6;
/// Small data sets are passed over more often.
const FEWEST_STEPS: usize = 1500;
const RATE: f32 = 4e-3;
/// The squared weights cost this much, in units of one case's loss.
const DECAY: f32 = 30.0;

/// One row of the samples, what it should give, and how much each output counts.
#[derive(Debug, Clone, Copy)]
pub struct Case {
    /// The row.
    pub row: u32,
    /// The right answers.
    pub truth: [bool; OUTPUTS],
    /// Their weights.
    pub weights: [f32; OUTPUTS],
}

/// Rectified units between inputs and logits. The first input must always be one.
#[derive(Debug, Clone, PartialEq)]
pub struct Perceptron {
    /// A row per unit: its weights on the inputs, then its weight in each output.
    units: Matrix,
    biases: [f32; OUTPUTS],
}

impl Perceptron {
    /// Minimises the weighted cross-entropy by Adam (Kingma and Ba 2015), on this thread.
    pub fn train(samples: &Matrix, mut cases: Vec<Case>, random: &mut Stream) -> Self {
        let inputs = samples.columns();
        let (centres, scales) = moments(samples, &cases);
        let share = |output: usize, truth: bool| {
            1.0 + cases
                .iter()
                .filter(|case| case.truth[output] == truth)
                .map(|case| case.weights[output])
                .sum::<f32>()
        };
        let mut net = Self {
            units: Matrix::zeros(UNITS, inputs + OUTPUTS),
            biases: std::array::from_fn(|output| (share(output, true) / share(output, false)).ln()),
        };
        let spread = (3.0 / inputs as f32).sqrt();
        net.units
            .values_mut()
            .iter_mut()
            .for_each(|weight| *weight = random.random_range(-spread..spread));

        let batches = cases.len().div_ceil(BATCH).max(1);
        let steps = (EPOCHS * batches).max(FEWEST_STEPS);
        let (mut of_units, mut of_biases) =
            (Adam::new(net.units.values().len()), Adam::new(OUTPUTS));
        let mut batch = Matrix::zeros(BATCH, inputs);
        for step in 0..steps {
            if step % batches == 0 {
                cases.shuffle(random);
            }
            let chosen = cases.chunks(BATCH).nth(step % batches).unwrap_or_default();
            for (i, case) in chosen.iter().enumerate() {
                let values = samples.row(case.row as usize).iter().zip(&centres).zip(&scales);
                batch
                    .row_mut(i)
                    .iter_mut()
                    .zip(values)
                    .for_each(|(x, ((value, centre), scale))| *x = (value - centre) * scale);
            }
            let mut gradient = net.gradient(&batch, chosen);
            let rate = RATE * (1.0 - step as f32 / steps as f32);
            vectorised!({
                add_scaled(gradient.units.values_mut(), DECAY / batches as f32, net.units.values());
                of_units.descend(net.units.values_mut(), gradient.units.values(), rate);
                of_biases.descend(&mut net.biases, &gradient.biases, rate);
            });
        }
        // From here on, inputs need not be standardised.
        for unit in 0..UNITS {
            let weights = &mut net.units.row_mut(unit)[..inputs];
            weights.iter_mut().zip(&scales).for_each(|(weight, scale)| *weight *= scale);
            weights[0] -= dot(weights, &centres);
        }
        net
    }

    fn inputs(&self) -> usize {
        self.units.columns() - OUTPUTS
    }

    /// The gradient of the summed loss of these cases, whose inputs are the first rows of `batch`.
    pub fn gradient(&self, batch: &Matrix, cases: &[Case]) -> Self {
        let (batch, inputs) = (batch.view().subrows(0, cases.len()), self.inputs());
        let (mut hidden, mut errors) = self.forward(batch.transpose());
        for (errors, output) in errors.iter_mut().zip(0..) {
            errors.iter_mut().zip(cases).for_each(|(x, case)| {
                *x = case.weights[output] * (sigmoid(*x) - f32::from(case.truth[output]))
            });
        }
        let mut units = Matrix::zeros(self.units.rows(), self.units.columns());
        vectorised!(for unit in 0..units.rows() {
            let (levels, outgoing) = (hidden.row_mut(unit), &self.units.row(unit)[inputs..]);
            (0..OUTPUTS).for_each(|output| {
                units.row_mut(unit)[inputs + output] = dot(levels, &errors[output])
            });
            for ((level, first), second) in levels.iter_mut().zip(&errors[0]).zip(&errors[1]) {
                *level =
                    if *level > 0.0 { first * outgoing[0] + second * outgoing[1] } else { 0.0 };
            }
        });
        multiply(units.view_mut().subcols_mut(0, inputs), hidden.view(), batch);
        Self { units, biases: errors.map(|errors| errors.iter().sum()) }
    }

    fn forward(&self, columns: MatRef<'_, f32>) -> (Matrix, [Vec<f32>; OUTPUTS]) {
        let mut hidden = Matrix::zeros(self.units.rows(), columns.ncols());
        multiply(hidden.view_mut(), self.units.view().subcols(0, self.inputs()), columns);
        let mut logits = self.biases.map(|bias| vec![bias; columns.ncols()]);
        vectorised!(for unit in 0..hidden.rows() {
            let levels = hidden.row_mut(unit);
            levels.iter_mut().for_each(|level| *level = if *level > 0.0 { *level } else { 0.0 });
            for (logits, &weight) in logits.iter_mut().zip(&self.units.row(unit)[self.inputs()..]) {
                add_scaled(logits, weight, levels);
            }
        });
        (hidden, logits)
    }

    /// The logits of the first `count` samples, which are the columns of `samples`.
    pub fn logits(&self, samples: &Matrix, count: usize) -> [Vec<f32>; OUTPUTS] {
        self.forward(samples.view().subcols(0, count)).1
    }

    /// The one wider network whose logits are the mean of those of these, of which there must be some.
    pub fn mean(members: &[Self]) -> Self {
        let (inputs, each, share) =
            (members[0].inputs(), members[0].units.rows(), (members.len() as f32).recip());
        let units = Matrix::from_rows(members.len() * each, inputs + OUTPUTS, |unit, row| {
            row.copy_from_slice(members[unit / each].units.row(unit % each));
            row[inputs..].iter_mut().for_each(|weight| *weight *= share);
        });
        Self {
            units,
            biases: std::array::from_fn(|output| {
                members.iter().map(|member| member.biases[output] * share).sum()
            }),
        }
    }

    /// The biases, then each unit's weights.
    pub fn to_values(&self) -> Vec<f32> {
        [&self.biases, self.units.values()].concat()
    }

    /// The reverse of [`Self::to_values`]. `None` unless the values are finite and fill whole units.
    pub fn from_values(values: &[f32], inputs: usize) -> Option<Self> {
        let ((&biases, weights), width) = (values.split_first_chunk()?, inputs + OUTPUTS);
        let is_sound = !weights.is_empty()
            && weights.len() % width == 0
            && values.iter().all(|value| value.is_finite());
        is_sound.then(|| Self {
            units: Matrix::from_rows(weights.len() / width, width, |unit, row| {
                row.copy_from_slice(&weights[unit * width..][..width])
            }),
            biases,
        })
    }
}

/// Each input's mean and inverse deviation. The first input stays one.
fn moments(samples: &Matrix, cases: &[Case]) -> (Vec<f32>, Vec<f32>) {
    let mut sums = vec![[0.0_f64; 2]; samples.columns()];
    for case in cases {
        sums.iter_mut()
            .zip(samples.row(case.row as usize))
            .for_each(|(sum, &x)| *sum = [sum[0] + f64::from(x), sum[1] + f64::from(x).powi(2)]);
    }
    let count = cases.len().max(1) as f64;
    let moment = |[sum, squares]: [f64; 2]| {
        (
            (sum / count) as f32,
            (squares / count - (sum / count).powi(2) + 1e-4).sqrt().recip() as f32,
        )
    };
    [(0.0, 1.0)].into_iter().chain(sums.into_iter().skip(1).map(moment)).unzip()
}

struct Adam {
    /// Running means of each gradient and of its square.
    moments: Vec<[f32; 2]>,
    step: i32,
}

impl Adam {
    fn new(weights: usize) -> Self {
        Self { moments: vec![[0.0; 2]; weights], step: 0 }
    }

    #[inline(always)]
    fn descend(&mut self, weights: &mut [f32], gradients: &[f32], rate: f32) {
        self.step += 1;
        let rate =
            rate * (1.0 - 0.999_f32.powi(self.step)).sqrt() / (1.0 - 0.9_f32.powi(self.step));
        for ((weight, gradient), [mean, square]) in
            weights.iter_mut().zip(gradients).zip(&mut self.moments)
        {
            (*mean, *square) =
                (0.9 * *mean + 0.1 * gradient, 0.999 * *square + 0.001 * gradient * gradient);
            // An unused weight would decay into subnormal numbers, which are slow.
            *weight = Some(*weight - rate * *mean / (square.sqrt() + 1e-6))
                .filter(|weight| weight.abs() > 1e-8)
                .unwrap_or(1e-8);
        }
    }
}
