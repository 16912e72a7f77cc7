//! Mercer pairs against closed forms, and from frame to frame.

use crate::common::*;
use representer::engine::Engine;
use representer::math::eigen::Eigen;
use representer::math::kernel::Kernel;
use representer::math::measure::Measure;
use representer::math::mercer::Mercer;
use representer::math::null_space::Unpenalized;
use representer::math::points::{Points, linspace, midpoints};
use representer::math::random::Random;
use representer::math::{Matrix, Vector};
use serde_json::json;
use std::f64::consts::PI;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

pub fn pairs(kernel: &Kernel, measure: Measure) -> Mercer {
    Mercer::new(&kernel.gram(&measure.nodes).unwrap(), measure, Unpenalized::None, 16).unwrap()
}

fn unit(nodes: usize) -> Measure {
    Measure::uniform(&[[0.0, 1.0]], nodes)
}

#[test]
fn brownian_on_midpoints_is_known_exactly() {
    let kernel = Kernel::named("brownian", &[]);
    for m in [64.0, 256.0] {
        let exact: Vec<f64> =
            (0..16).map(|j| 1.0 / (2.0 * m * ((f64::from(j) + 0.5) * PI / (2.0 * m)).sin()).powi(2)).collect();
        all_close(&pairs(&kernel, unit(m as usize)).values, &exact, 1e-14);
    }
    let mercer = pairs(&kernel, unit(64));
    all_close(&[mercer.values[0], mercer.trace], &[0.405305080, 0.5], 5e-10);
    close(mercer.eigenfunction(0).at(&kernel, &Points::line([0.3]))[0], 0.641999, 5e-7);
    all_close(&pairs(&kernel, unit(256)).values[..4], &[0.405284735, 0.045031637, 0.016211389, 0.008271117], 1.3e-6);
}

#[test]
fn periodic_eigenvalues_come_in_pairs() {
    let kernel = Kernel::named("periodic", &[1.0, 1.0]);
    let [first, second, third] = [0.207910415, 0.049938777, 0.008155308];
    all_close(&pairs(&kernel, unit(32)).values[..7], &[0.465759608, first, first, second, second, third, third], 5e-10);
    close(pairs(&kernel, unit(8)).values[1], 0.207911006, 5e-10);
}

#[test]
fn laplace_approaches_its_closed_form() {
    let [coarse, fine] = [128, 256].map(|m| Vector::from_vec(pairs(&Kernel::named("laplace", &[1.0]), unit(m)).values));
    all_close(&((fine * 4.0 - coarse) / 3.0).as_slice()[..3], &[0.738810809, 0.138003775, 0.045088487], 2e-9);
}

#[test]
fn unequal_weights_are_respected_and_a_polynomial_has_finite_rank() {
    let (node, kernel) = (0.6f64.sqrt(), Kernel::named("polynomial", &[2.0, 1.0]));
    let legendre =
        Measure { nodes: Points::line([-node, 0.0, node]), weights: vec![5.0 / 18.0, 8.0 / 18.0, 5.0 / 18.0].into() };
    let mercer = pairs(&kernel, legendre);
    all_close(&mercer.values, &[(9.0 + 61f64.sqrt()) / 15.0, 2.0 / 3.0, (9.0 - 61f64.sqrt()) / 15.0], 1e-14);
    close(mercer.trace, 28.0 / 15.0, 1e-14);
    let many = pairs(&kernel, Measure::uniform(&[[-1.0, 1.0]], 256));
    assert_eq!((many.values.len(), many.unresolved), (3, 13));
}

#[test]
fn the_gaussian_kernel_under_a_gaussian_measure_gives_the_golden_ratio() {
    let (kernel, nodes) = (Kernel::named("gaussian", &[1.0]), linspace([-8.0, 8.0], 128));
    let density = Vector::from_iterator(128, nodes.iter().map(|x| (-x * x / 2.0).exp()));
    let mercer = pairs(&kernel, Measure { nodes: Points::line(nodes), weights: &density / density.sum() });
    all_close(&mercer.values[..4], &[0.618033989, 0.236067977, 0.090169944, 0.034441854], 5e-10);
    let at = |j, x| mercer.eigenfunction(j).at(&kernel, &Points::line([x]))[0].abs();
    all_close(&[at(0, 0.0), at(1, 1.0)], &[1.222844545, 1.342484797], 5e-10);
}

#[test]
fn eigenpairs_have_small_residuals_even_at_low_rank() {
    let mut random = Random::new(5);
    for (dimension, n) in [(1, 2), (2, 9), (1, 40), (1, 260), (2, 260)] {
        for kernel in kernels(&mut random).into_iter().chain([Kernel::named("gaussian", &[1e-4])]) {
            let gram = kernel.gram(&random_points(&mut random, dimension, n)).unwrap();
            let (all, leading) = (Eigen::all(gram.clone()).unwrap(), Eigen::leading(gram.clone(), 16).unwrap());
            let size = gram.norm();
            all_close(&leading.values, &all.values.as_slice()[..n.min(16)], 1e-13 * size);
            close(all.values.sum(), gram.trace(), 1e-13 * size);
            for (Eigen { values, vectors }, tolerance) in [(all, 1e-13), (leading, 1e-9)] {
                close((&gram * &vectors - &vectors * Matrix::from_diagonal(&values)).amax(), 0.0, tolerance * size);
                close((vectors.tr_mul(&vectors) - Matrix::identity(values.len(), values.len())).amax(), 0.0, 1e-13);
            }
        }
    }
}

#[test]
fn eigenfunctions_are_orthonormal_and_orthogonal_to_the_unpenalized_part() {
    let x = midpoints([0.0, 1.0], 12);
    for (kernel, free) in [(gaussian(0.2), "constant"), (gaussian(0.2), "linear"), (plain("spline"), "linear")] {
        let scene = scene(&x, &x, kernel, json!({ "unpenalized": free }));
        let mercer = Engine::default().mercer(&scene, scene.unpenalized).unwrap();
        let e: Vec<Vector> = (0..4).map(|j| mercer.eigenfunction(j).at(&scene.kernel, &scene.inputs())).collect();
        for j in 0..4 {
            all_close(&e[j], mercer.at_nodes(j).as_slice(), 1e-10);
            all_close(&[e[j].mean(), e[j].dot(&e[j]) / 12.0, e[j].dot(&e[(j + 1) % 4])], &[0.0, 1.0, 0.0], 1e-9);
        }
    }
}

#[test]
fn the_fit_keeps_the_stated_share_of_each_direction() {
    let (x, y) = ([0.05, 0.2, 0.45, 0.5, 0.8, 0.95], [3.0, 2.0, 2.5, 4.0, 1.0, 2.0]);
    for free in ["none", "constant", "linear"] {
        let scene = scene(&x, &y, gaussian(0.2), json!({ "unpenalized": free, "convention": "half", "lambda": 0.1 }));
        let (mercer, fit) = (Engine::default().mercer(&scene, scene.unpenalized).unwrap(), fit(&scene));
        for (j, mu) in mercer.values.iter().enumerate() {
            let e = mercer.at_nodes(j);
            close(fit.fitted.dot(&e), mu / (mu + fit.weights.ridge() / 6.0) * scene.targets().dot(&e), 1e-11);
        }
    }
}

#[test]
fn a_slow_drag_flips_no_eigenfunction() {
    let mut scene = representer::scene::preset::first(1).scene();
    let mut engine = Engine::default();
    let mut before = engine.mercer(&scene, scene.unpenalized).unwrap();
    for x in linspace([scene.x[0].at[0], 0.99], 400) {
        scene.move_point(0, [x, 0.0]);
        let now = engine.mercer(&scene, scene.unpenalized).unwrap();
        for j in 0..now.values.len() {
            let overlaps = (0..before.values.len()).map(|k| now.at_nodes(j).dot(&before.at_nodes(k)) / 7.0);
            let closest = overlaps.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap();
            assert!(closest > 0.0 || now.values.len() != before.values.len(), "e{j} flipped at {x}");
        }
        before = now;
    }
}

#[test]
fn paired_eigenfunctions_do_not_spin_and_load_the_same_way() {
    let periodic = |length: f64| {
        let kernel = json!({ "type": "periodic", "length": length, "period": 0.5 });
        scene(&[0.0, 1.0], &[0.0, 1.0], kernel, json!({ "measure": "uniform" }))
    };
    let mut engine = Engine::default();
    let first = engine.mercer(&periodic(0.6), Unpenalized::None).unwrap();
    for length in linspace([0.6, 1.2], 12) {
        for now in [
            engine.mercer(&periodic(length), Unpenalized::None).unwrap(),
            Engine::default().mercer(&periodic(length), Unpenalized::None).unwrap(),
        ] {
            (0..7).for_each(|j| all_close(&now.at_nodes(j), first.at_nodes(j).as_slice(), 1e-6));
        }
    }
}

#[test]
fn an_eigenvalue_is_found_as_often_as_it_is_repeated() {
    // On a square grid over whole periods, the eigenvalues come four and eight at a time.
    let measure = Measure::uniform(&[[0.0, 1.0]; 2], 20);
    let operator = measure.operator(Kernel::named("periodic", &[0.7, 1.0]).gram(&measure.nodes).unwrap());
    all_close(
        &Eigen::leading(operator.clone(), 16).unwrap().values,
        &Eigen::all(operator).unwrap().values.as_slice()[..16],
        1e-14,
    );
}
