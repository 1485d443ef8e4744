//! One channel of sound, and measurements of it.

use std::f64::consts::{PI, TAU};

use crate::support::*;

/// A power of two, and about three quarters of a second.
const LENGTH: usize = 1 << 15;

pub struct Recording {
    pub samples: Vec<f64>,
    rate: f64,
    /// The power in each bin of frequency, scaled so that a sine's adds up to its amplitude squared.
    spectrum: Vec<f64>,
}

/// A sine spreads over this many bins on each side.
const SPREAD: usize = 5;

impl Recording {
    /// Lets the sound settle, and records left and right.
    pub fn stereo(machine: &mut Machine) -> [Self; 2] {
        machine.run(30);
        machine.run(46);
        let rate = machine.av_info().sample_rate;
        [0, 1].map(|side| {
            let samples = machine.audio[side..].iter().step_by(2).take(LENGTH);
            let samples: Vec<f64> = samples.map(|&sample| sample.into()).collect();
            let spectrum = spectrum(&samples);
            Self {
                samples,
                rate,
                spectrum,
            }
        })
    }

    pub fn mono(machine: &mut Machine) -> Self {
        let [left, right] = Self::stereo(machine);
        assert!(left.samples == right.samples, "the channels differ");
        left
    }

    fn bin(&self, hertz: f64) -> usize {
        (hertz * LENGTH as f64 / self.rate).round() as usize
    }

    pub fn amplitude(&self, hertz: f64) -> f64 {
        let bins = &self.spectrum[self.bin(hertz) - SPREAD..=self.bin(hertz) + SPREAD];
        bins.iter().sum::<f64>().sqrt()
    }

    /// The frequency of the strongest sine between two others.
    pub fn pitch(&self, lowest: f64, highest: f64) -> f64 {
        let louder = |a: &usize, b: &usize| self.spectrum[*a].total_cmp(&self.spectrum[*b]);
        let peak = (self.bin(lowest)..self.bin(highest))
            .max_by(louder)
            .unwrap();
        let bins = peak - SPREAD..=peak + SPREAD;
        let moment: f64 = bins
            .clone()
            .map(|bin| bin as f64 * self.spectrum[bin])
            .sum();
        moment / self.spectrum[bins].iter().sum::<f64>() * self.rate / LENGTH as f64
    }

    /// All the power above 20 Hz that is not a harmonic of `hertz`, in decibels against it.
    pub fn impurity(&self, hertz: f64) -> f64 {
        let harmonics = (1..).map(|n| self.bin(f64::from(n) * hertz));
        let harmonics: Vec<usize> = harmonics.take_while(|&bin| bin < LENGTH / 2).collect();
        let is_stray = |bin: &usize| harmonics.iter().all(|at| at.abs_diff(*bin) > SPREAD);
        let stray = (self.bin(20.0)..LENGTH / 2).filter(is_stray);
        let power: f64 = stray.map(|bin| self.spectrum[bin]).sum();
        10.0 * (power / self.amplitude(hertz).powi(2)).log10()
    }

    pub fn mean(&self) -> f64 {
        self.samples.iter().sum::<f64>() / LENGTH as f64
    }

    pub fn peak(&self) -> f64 {
        self.samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    }
}

/// Under a Blackman-Harris window, whose leakage is 92 dB down.
fn spectrum(samples: &[f64]) -> Vec<f64> {
    let window = (0..LENGTH).map(|at| {
        let wave = |n: f64| (n * TAU * at as f64 / LENGTH as f64).cos();
        0.35875 - 0.48829 * wave(1.0) + 0.14128 * wave(2.0) - 0.01168 * wave(3.0)
    });
    let window: Vec<f64> = window.collect();
    let scale = 4.0 / (LENGTH as f64 * window.iter().map(|w| w * w).sum::<f64>());

    let reversed = (0..LENGTH).map(|at| at.reverse_bits() >> (usize::BITS - LENGTH.ilog2()));
    let mut bins: Vec<(f64, f64)> = reversed.map(|at| (samples[at] * window[at], 0.0)).collect();
    for half in (0..LENGTH.ilog2()).map(|stage| 1 << stage) {
        for offset in 0..half {
            let (sin, cos) = (-PI * offset as f64 / half as f64).sin_cos();
            for at in (offset..LENGTH).step_by(2 * half) {
                let (even, odd) = (bins[at], bins[at + half]);
                let odd = (odd.0 * cos - odd.1 * sin, odd.0 * sin + odd.1 * cos);
                bins[at] = (even.0 + odd.0, even.1 + odd.1);
                bins[at + half] = (even.0 - odd.0, even.1 - odd.1);
            }
        }
    }
    bins.iter()
        .map(|(re, im)| (re * re + im * im) * scale)
        .collect()
}
