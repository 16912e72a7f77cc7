//! The closed forms, and how closely each quadrature rule approaches them.

use crate::common::*;
use crate::mercer::pairs;
use representer::math::Matrix;
use representer::math::closed_form::ClosedForm;
use representer::math::eigen::Eigen;
use representer::math::kernel::Kernel;
use representer::math::measure::Measure;
use representer::math::mercer::effective_dimension;
use representer::math::points::{Points, linspace};
use representer::math::random::Random;
use std::f64::consts::PI;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const BROWNIAN: ClosedForm = ClosedForm::Brownian { length: 1.0 };

fn gaussian_form(width: f64) -> ClosedForm {
    ClosedForm::Gaussian { width, domain: [-2.0, 2.0] }
}

/// Golub–Welsch, from the off-diagonal of the Jacobi matrix.
fn gauss(m: usize, off_diagonal: fn(f64) -> f64, place: fn(f64) -> f64) -> Measure {
    let Eigen { values, vectors } =
        Eigen::all(Matrix::from_fn(m, m, |i, j| if i.abs_diff(j) == 1 { off_diagonal(i.max(j) as f64) } else { 0.0 }))
            .unwrap();
    Measure::weighted(
        Points::line(values.iter().map(|&t| place(t))),
        vectors.row(0).map(|v| v * v + 1e-300).transpose(),
    )
}

fn legendre(m: usize) -> Measure {
    gauss(m, |k| k / (4.0 * k * k - 1.0).sqrt(), |t| (t + 1.0) / 2.0)
}

fn hermite(m: usize) -> Measure {
    gauss(m, f64::sqrt, |t| t)
}

fn midpoint(m: usize) -> Measure {
    Measure::uniform(&[[0.0, 1.0]], m)
}

fn laplace_frequency(j: usize) -> f64 {
    let halved = |[low, high]: [f64; 2], _| {
        let middle: f64 = (low + high) / 2.0;
        if middle + 2.0 * middle.atan() < (j + 1) as f64 * PI { [middle, high] } else { [low, middle] }
    };
    (0..60).fold([j as f64 * PI, (j + 1) as f64 * PI], halved)[0]
}

/// e⁻¹ I_q(1), by its series.
fn bessel(q: usize) -> f64 {
    let factorial = |k: usize| (1..=k).map(|i| i as f64).product::<f64>();
    (0..20).map(|k| 0.5f64.powi((2 * k + q) as i32) / factorial(k) / factorial(k + q)).sum::<f64>()
        / std::f64::consts::E
}

#[test]
fn the_brownian_system() {
    all_close(
        &[0, 1, 2, 3].map(|j| BROWNIAN.eigenvalue(j)),
        &[0.405284735, 0.045031637, 0.016211389, 0.008271117],
        5e-10,
    );
    close(BROWNIAN.eigenfunction(0, 0.3), 0.642040, 5e-7);
    close(
        1.0 - (0..10).map(|j| BROWNIAN.eigenvalue(j) * BROWNIAN.eigenfunction(j, 1.0).powi(2)).sum::<f64>(),
        0.020247,
        5e-7,
    );
    let spectrum: Vec<f64> = (0..200_000).map(|j| BROWNIAN.eigenvalue(j)).collect();
    close(spectrum.iter().sum(), 0.5, 1e-6);
    close(effective_dimension(&spectrum, 0.01), 5.0, 1e-4);
    let sampled =
        Eigen::all(midpoint(100).operator(Kernel::named("brownian", &[]).gram(&midpoint(100).nodes).unwrap()))
            .unwrap()
            .values;
    close(effective_dimension(sampled.as_slice(), 0.01), 4.994, 5e-4);
    close(effective_dimension(sampled.as_slice(), 1e-4), 44.72, 5e-3);
    close(pairs(&Kernel::named("brownian", &[]), Measure::empirical(legendre(64).nodes)).values[0], 0.41238, 5e-6);
}

#[test]
fn the_gaussian_system() {
    let form = gaussian_form(1.0);
    all_close(&[0, 1, 2, 3].map(|j| form.eigenvalue(j)), &[0.618033989, 0.236067977, 0.090169944, 0.034441854], 5e-10);
    all_close(&[form.eigenfunction(0, 0.0), form.eigenfunction(1, 1.0)], &[1.222844545, 1.342484797], 5e-10);
    close(
        (0..60).map(|j| form.eigenvalue(j) * form.eigenfunction(j, 0.3) * form.eigenfunction(j, -0.5)).sum(),
        0.726149037,
        5e-10,
    );
}

#[test]
fn the_laplace_and_periodic_systems() {
    all_close(&[0, 1, 2].map(laplace_frequency), &[1.306542374, 3.673194406, 6.584620043], 5e-10);
    let (kernel, omega) = (Kernel::named("laplace", &[1.0]), laplace_frequency(0));
    let exact = (omega * 0.3 + omega.atan()).sin() / (0.5 + 1.0 / (1.0 + omega * omega)).sqrt();
    close(pairs(&kernel, midpoint(256)).eigenfunction(0).at(&kernel, &Points::line([0.3]))[0], exact, 1e-5);
    all_close(&[0, 1, 2, 3].map(bessel), &[0.465759608, 0.207910415, 0.049938777, 0.008155308], 5e-10);
    let aliased = pairs(&Kernel::named("periodic", &[1.0, 1.0]), midpoint(8));
    all_close(&[aliased.values[1], aliased.trace], &[[1, 7, 9, 15].map(bessel).iter().sum(), 1.0], 1e-14);
}

#[test]
fn each_rule_has_its_known_error() {
    let named = |name, values: &[f64]| Kernel::named(name, values);
    let values = |kernel: &Kernel, measure| pairs(kernel, measure).values;
    let (brownian, laplace, periodic) =
        (named("brownian", &[]), named("laplace", &[1.0]), named("periodic", &[1.0, 1.0]));
    let [matern32, matern52, gaussian] = ["matern32", "matern52", "gaussian"].map(|name| named(name, &[0.3]));
    let [wide, narrow] = [1.0, 0.1].map(|width| named("gaussian", &[width]));
    let listed = |of: &dyn Fn(usize) -> f64| (0..10).map(of).collect::<Vec<_>>();
    let exact = listed(&|j| BROWNIAN.eigenvalue(j));
    let [coarse, fine] = [64, 128].map(|m| values(&brownian, midpoint(m)));
    let finest = legendre(400);

    // Errors in the first, fifth and tenth eigenvalue. A zero stands for round-off.
    for (row, (computed, reference, errors)) in [
        (coarse.clone(), exact.clone(), [5.0e-5, 4.1e-3, 1.8e-2]),
        (values(&brownian, midpoint(256)), exact.clone(), [3.1e-6, 2.5e-4, 1.1e-3]),
        (values(&brownian, legendre(64)), exact.clone(), [8.1e-5, 6.6e-3, 3.0e-2]),
        (listed(&|j| (4.0 * fine[j] - coarse[j]) / 3.0), exact.clone(), [3.8e-10, 2.5e-6, 5.0e-5]),
        (
            values(&laplace, midpoint(64)),
            listed(&|j| 2.0 / (1.0 + laplace_frequency(j).powi(2))),
            [8.5e-5, 3.4e-3, 1.7e-2],
        ),
        (values(&matern32, legendre(64)), values(&matern32, finest.clone()), [4.6e-7, 8.7e-6, 1.7e-4]),
        (values(&matern52, legendre(64)), values(&matern52, finest.clone()), [8.9e-10, 2.4e-8, 1.6e-6]),
        (values(&gaussian, legendre(32)), values(&gaussian, finest.clone()), [0.0; 3]),
        (values(&gaussian, midpoint(64)), values(&gaussian, finest), [4.3e-5, 2.9e-3, 4.5e-2]),
        (values(&wide, hermite(40)), listed(&|j| gaussian_form(1.0).eigenvalue(j)), [0.0, 6e-11, 6e-6]),
        (values(&narrow, hermite(128)), listed(&|j| gaussian_form(0.1).eigenvalue(j)), [0.18, 0.36, 0.31]),
        (
            values(&narrow, Measure::gaussian(&[[-2.0, 2.0]], 256)),
            listed(&|j| gaussian_form(0.1).eigenvalue(j)),
            [0.0; 3],
        ),
        (values(&periodic, midpoint(16)), listed(&|j| bessel(j.div_ceil(2))), [0.0, 0.0, 5e-8]),
    ]
    .into_iter()
    .enumerate()
    {
        for (j, want) in [0, 4, 9].into_iter().zip(errors) {
            let error = (computed[j] / reference[j] - 1.0).abs();
            // The errors are known to one or two digits, and round-off is relative to the first eigenvalue.
            assert!(
                (error - want).abs() <= 0.1 * want + 1e-13 * reference[0] / reference[j],
                "row {row}, eigenvalue {j}: {error:e}"
            );
        }
    }

    let first_error = |nodes: Vec<f64>| values(&brownian, Measure::empirical(Points::line(nodes)))[0] / exact[0] - 1.0;
    close(first_error(linspace([1.0 / 64.0, 1.0], 64)), 1.6e-2, 5e-4);
    let mut random = Random::new(1);
    let squares = (0..300).map(|_| first_error((0..64).map(|_| random.uniform()).collect()).powi(2));
    close((squares.sum::<f64>() / 300.0).sqrt(), 8.9e-2, 1e-2);
}
