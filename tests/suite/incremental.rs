//! The engine's shortcuts against a fresh solve, at sizes where it takes them.

use crate::common::*;
use representer::engine::{Detail, Engine};
use representer::math::expansion::Expansion;
use representer::math::fit::Fit;
use representer::math::loss::{Loss, lanczos::Lanczos, low_rank::LowRank};
use representer::math::mercer::effective_dimension;
use representer::math::null_space::Unpenalized;
use representer::math::points::{Points, largest};
use representer::math::problem::Problem;
use representer::math::random::Random;
use representer::math::validation::{Path, Scores};
use representer::math::{Matrix, Vector};
use representer::scene::Scene;
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn noisy(random: &mut Random, dimension: usize, n: usize, kernel: Value, unpenalized: &str) -> Scene {
    let x: Vec<Vec<f64>> = (0..n).map(|_| (0..dimension).map(|_| random.uniform()).collect()).collect();
    let y: Vec<f64> = x.iter().map(|x| (9.0 * x[0]).sin() + 0.3 * random.normal()).collect();
    let fields = json!({ "version": 1, "x": x, "y": y, "kernel": kernel, "loss": "squared", "lambda": 1e-3, "unpenalized": unpenalized });
    Scene::from_value(&fields).unwrap()
}

/// The fitted values by nalgebra's LU on the bordered system, which shares nothing with the engine's solvers.
fn by_lu(scene: &Scene) -> Vector {
    let (n, free, points) = (scene.len(), scene.unpenalized.size(scene.dimension), scene.inputs());
    let (gram, ridge) = (scene.kernel.cross(&points, &points), scene.weights().ridge());
    let system = Matrix::from_fn(n + free, n + free, |i, j| match (i.min(j), i.max(j)) {
        (_, last) if last < n => gram[(i, j)] + ridge * f64::from(i == j),
        (point, last) if point < n => [1.0, points[point][0], points[point][1]][last - n],
        _ => 0.0,
    });
    let solution = system.lu().solve(&scene.targets().resize_vertically(n + free, 0.0)).unwrap();
    scene.targets() - solution.rows(0, n) * ridge
}

/// Steps come in runs of one kind, as gestures do.
fn step(scene: &mut Scene, random: &mut Random, kind: usize) {
    let place = scene.place_of(scene.selected).map(|value| value + 0.02 * random.normal());
    match kind {
        0 => scene.lambda = (scene.lambda * random.normal().exp()).clamp(1e-6, 10.0),
        1 => scene.kernel = scene.kernel.widened((0.1 * random.normal()).exp()),
        2 if random.uniform() < 0.5 => scene.add_point(place, 1.0),
        2 => scene.remove_point(below(random, scene.len())),
        _ => scene.move_point(scene.selected, place),
    }
}

fn walk(scene: &mut Scene, random: &mut Random, steps: usize, mut check: impl FnMut(usize, &Scene, &Fit)) {
    let (mut engine, mut kind) = (Engine::default(), 0);
    for i in 0..steps {
        if i % 9 == 0 {
            (kind, scene.selected) = (below(random, 5), below(random, scene.len()));
        }
        step(scene, random, kind);
        check(i, scene, &engine.fit(scene).unwrap());
    }
}

#[test]
fn a_thousand_steps_of_squared_loss_stay_with_a_fresh_solve() {
    let mut random = Random::new(1);
    for (dimension, kernel, unpenalized) in [
        (1, gaussian(0.3), "constant"),
        (1, json!({ "type": "matern32", "length": 0.2 }), "none"),
        (2, gaussian(0.2), "linear"),
        (1, json!({ "type": "formula", "text": "1/(1 + 30 r^2)" }), "constant"),
        (1, plain("spline"), "linear"),
    ] {
        let mut scene = noisy(&mut random, dimension, 200, kernel, unpenalized);
        walk(&mut scene, &mut random, 1000, |i, scene, fit| {
            if i % 37 == 0 || i == 999 {
                all_close(&fit.fitted, by_lu(scene).as_slice(), 1e-8);
                all_close(&fit.function.at(&scene.kernel, &scene.inputs()), fit.fitted.as_slice(), 1e-8);
            }
        });
    }
}

#[test]
fn each_shortcut_is_taken_where_it_is_exact_and_declined_where_it_is_not() {
    let mut scene = noisy(&mut Random::new(2), 1, 500, gaussian(0.1), "constant");
    let low_rank = LowRank::new(&scene.kernel, &scene.inputs(), Unpenalized::Constant, 60).unwrap();
    assert!(LowRank::new(&scene.kernel, &scene.inputs(), Unpenalized::Constant, 20).is_none());
    let mut engine = Engine::default();
    let mut lanczos = engine.with_task(&scene, |task| Ok(Lanczos::new(task).unwrap())).unwrap();
    assert!(engine.with_task(&scene, |task| Ok(lanczos.solve(task, 3))).unwrap().is_none());
    for lambda in [1.0, 1e-6, 1e-3] {
        scene.lambda = lambda;
        all_close(&low_rank.solve(&scene.targets(), scene.weights()).unwrap().fitted, by_lu(&scene).as_slice(), 1e-8);
        let fit = engine.with_task(&scene, |task| task.checked(lanczos.solve(task, 60).unwrap())).unwrap();
        all_close(&fit.fitted, by_lu(&scene).as_slice(), 1e-8);
    }
    scene.lambda = 1e-11;
    assert!(low_rank.solve(&scene.targets(), scene.weights()).is_none());
}

#[test]
fn a_classifier_meets_its_optimality_conditions_at_every_step() {
    let mut random = Random::new(3);
    for (loss, unpenalized, n) in
        [(Loss::Logistic, "constant", 420), (Loss::Logistic, "none", 300), (Loss::Hinge, "constant", 200)]
    {
        let mut scene = noisy(&mut random, 2, n, gaussian(0.15), unpenalized);
        scene.set_loss(loss);
        walk(&mut scene, &mut random, 150, |_, scene, fit| {
            let (alpha, cost) = (&fit.function.weights, scene.weights().cost());
            let fitted = fit.function.at(&scene.kernel, &scene.inputs());
            assert!(unpenalized == "none" || alpha.sum().abs() < 1e-8 * cost);
            for i in 0..scene.len() {
                let (share, margin) = (scene.y[i] * alpha[i] / cost, scene.y[i] * fitted[i]);
                match loss {
                    Loss::Logistic => close(share, 1.0 / (1.0 + margin.exp()), 1e-7),
                    _ => assert!((share <= 0.0 || margin < 1.0 + 1e-7) && (share >= 1.0 || margin > 1.0 - 1e-7)),
                }
            }
        });
    }
}

#[test]
fn a_drag_refutes_a_typed_formula_exactly_when_a_fresh_test_does() {
    let (mut engine, mut verdicts) = (Engine::default(), [0, 0]);
    let mut scene = scene(&[0.0, 0.8, 5.0], &[1.0; 3], json!({ "type": "formula", "text": "r <= 1" }), json!({}));
    for i in 0..120 {
        scene.move_point(2, [3.0 - 0.05 * f64::from(i), 1.0]);
        let refuted = [&mut engine, &mut Engine::default()]
            .map(|engine| matches!(engine.fit(&scene), Err(Problem::Indefinite(_))));
        assert_eq!(refuted[0], refuted[1]);
        verdicts[usize::from(refuted[0])] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20));
}

#[test]
fn a_hurried_logistic_fit_is_within_a_thousandth_and_the_next_is_exact() {
    let mut random = Random::new(4);
    for unpenalized in ["constant", "none"] {
        let mut scene = noisy(&mut random, 2, 420, gaussian(0.15), unpenalized);
        scene.set_loss(Loss::Logistic);
        let ([mut quick, mut careful], mut worst) = ([(); 2].map(|()| Engine::default()), 0f64);
        for i in 0..90 {
            step(&mut scene, &mut random, i / 9 % 5);
            quick.hurried = true;
            let exact = careful.fit(&scene).unwrap();
            worst = worst.max((&quick.fit(&scene).unwrap().fitted - &exact.fitted).amax());
            if i % 9 == 8 {
                quick.hurried = false;
                all_close(&quick.fit(&scene).unwrap().fitted, exact.fitted.as_slice(), 1e-8);
            }
        }
        assert!((1e-7..1e-3).contains(&worst), "{worst}");
    }
}

#[test]
fn a_hurried_machine_meets_its_margins_to_a_thousandth() {
    let mut random = Random::new(6);
    for unpenalized in ["constant", "none"] {
        let (mut scene, mut engine) = (noisy(&mut random, 2, 203, gaussian(0.06), unpenalized), Engine::default());
        scene.set_loss(Loss::Hinge);
        for i in 0..90 {
            step(&mut scene, &mut random, i / 9 % 5);
            engine.hurried = i % 9 < 8;
            let (fit, slack) = (engine.fit(&scene).unwrap(), if engine.hurried { 1e-3 } else { 1e-7 });
            let fitted = fit.function.at(&scene.kernel, &scene.inputs());
            for (i, y) in scene.y.iter().enumerate() {
                let (share, margin) = (y * fit.function.weights[i] / scene.weights().cost(), y * fitted[i]);
                assert!((share <= 0.0 || margin < 1.0 + slack) && (share >= 1.0 || margin > 1.0 - slack), "{margin}");
            }
        }
    }
}

#[test]
fn a_crowded_field_follows_its_fit_however_the_weights_cancel() {
    let mut random = Random::new(5);
    let narrow = json!({ "type": "matern52", "length": 0.004 });
    for kernel in [json!({ "type": "matern52", "length": 0.6 }), narrow, gaussian(0.2)] {
        let (mut scene, mut engine) = (noisy(&mut random, 2, 260, kernel, "none"), Engine::default());
        for (lambda, kind) in [(1e-3, 3), (1e-3, 3), (1e-5, 1), (1e-10, 2), (1e-10, 3), (1.0, 1)] {
            scene.lambda = lambda;
            step(&mut scene, &mut random, kind);
            let (fit, shape) = engine.fit_shape(&scene, Detail::Main).unwrap();
            let sampler = engine.sampler(&scene, Detail::Main);
            let sparse: Vec<usize> = (0..sampler.grid().len()).step_by(7).collect();
            let exact = fit.function.at(&scene.kernel, &sampler.grid().select(&sparse));
            for (&i, &exact) in sparse.iter().zip(&exact) {
                let drawn = f64::from(shape.field().unwrap().values[i]);
                assert!(
                    (drawn - exact).abs() <= 1.5e-4 * scene.window.height() + 1e-7 * exact.abs(),
                    "{drawn} {exact}"
                );
                // Far from every point the field is tiny, and its sign still draws a boundary.
                assert!(drawn * exact > 0.0 || exact.abs() < 1e-30 || lambda < 1e-4, "{drawn} {exact}");
            }
            if lambda == 1.0 {
                all_close(&sampler.values(&fit.function).select_rows(&sparse), exact.as_slice(), 1e-13);
            }
        }
    }
}

#[test]
fn the_path_of_a_large_rough_kernel_has_the_scores_of_each_fit_by_itself() {
    let mut random = Random::new(7);
    for (dimension, kernel, unpenalized) in [
        (1, json!({ "type": "laplace", "length": 0.2 }), "constant"),
        (2, gaussian(0.02), "none"),
        (2, plain("spline"), "linear"),
    ] {
        let mut scene = noisy(&mut random, dimension, 171, kernel, unpenalized);
        scene.add_point(scene.place_of(3), 1.0);
        let (mut engine, ridges) = (Engine::default(), [3.0, 1e-2, 1e-5]);
        let path = engine.with_task(&scene, Path::new).unwrap();
        for (ridge, ours) in ridges.iter().zip(path.scores(&ridges)) {
            scene.lambda = ridge / scene.len() as f64;
            let alone = engine.with_task(&scene, Scores::of).unwrap();
            all_close(&(scene.targets() - path.alpha(*ridge) * *ridge), by_lu(&scene).as_slice(), 1e-8);
            all_close(&ours.left_out.unwrap(), alone.left_out.unwrap().as_slice(), 1e-8);
            close(ours.gcv.unwrap(), alone.gcv.unwrap(), 1e-8);
            let penalized = effective_dimension(path.spectrum.as_slice(), *ridge);
            close(penalized + path.null_space.size() as f64, alone.degrees_of_freedom, 1e-8);
        }
    }
}

#[test]
fn a_small_difference_of_sections_keeps_its_digits_in_a_crowded_scene() {
    let scene = noisy(&mut Random::new(8), 2, 1000, json!({ "type": "matern52", "length": 0.5 }), "none");
    let centers = Points::new(2, [[0.5, 0.5], [0.5 + 1e-7, 0.5]]);
    let (f, mut engine) = (Expansion::plain(centers, Vector::from_vec(vec![1.0, -1.0])), Engine::default());
    let drawn = engine.shape(&scene, &f);
    let exact = f.at(&scene.kernel, engine.sampler(&scene, Detail::Inset).grid());
    let misses = drawn.field().unwrap().values.iter().zip(&exact).map(|(&drawn, exact)| f64::from(drawn) - exact);
    assert!(largest(misses) < 1e-6 * exact.amax());
}
