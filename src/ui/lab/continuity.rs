//! Keeps the URL in step with the lab, opens what a URL names, and brings everything back after a reload.

use super::presenter::Talk;
use super::{Bench, Drawer, gallery};
use crate::browser::{address, page, watch, worker::now};
use crate::scene::Scene;
use crate::ui::keep;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// The fragment of a scene that is too large for a link. Only its own tab has the scene.
const TOO_LARGE: &str = "#too-large-for-a-link";

/// Browsers refuse to change the URL much more often than this, in milliseconds.
const PACE: f64 = 350.0;

pub fn wire(bench: Bench) {
    let session = bench.session;
    let returning =
        address::was_reloaded() || address::fragment().len() > 1 && address::fragment() == address::recall("fragment");
    let resumed = returning && resume(bench);
    if !resumed {
        follow(bench);
        session.begin_with(Scene::clone(&session.peek()), Scene::clone(&session.loaded()));
    }
    // The scene that the URL stands for. Until the lab moves on from it, a short URL stays short.
    let named = StoredValue::new((!resumed || address::recall("lagging").is_empty()).then(|| session.peek()));
    keep(watch::event(&page::window(), "hashchange", move |_: web_sys::Event| {
        follow(bench);
        named.set_value(Some(session.peek()));
        address::remember("fragment", &address::fragment());
    }));

    let (written, due) = (StoredValue::new(-PACE), StoredValue::new(false));
    let write = move || {
        due.set_value(false);
        if !session.is_mid_gesture() {
            let fragment = session.peek().to_link().unwrap_or(TOO_LARGE.into());
            address::set_fragment(&fragment);
            address::remember("fragment", &fragment);
            address::remember("lagging", "");
            named.set_value(Some(session.peek()));
            written.set_value(now());
        }
    };
    let noted = StoredValue::new(None);
    Effect::new(move || {
        if session.in_gesture() {
            return;
        }
        let scene = session.scene();
        address::remember("scene", &scene.to_json());
        if noted.write_value().replace(session.loaded()).is_none_or(|old| !Arc::ptr_eq(&old, &session.loaded())) {
            address::remember("loaded", &session.loaded().to_json());
        }
        if !due.get_value() && named.read_value().as_ref().is_none_or(|named| !Arc::ptr_eq(named, &scene)) {
            address::remember("lagging", "yes");
            due.set_value(true);
            page::after(written.get_value() + PACE - now(), write);
        }
    });
    // A sweep is one long gesture, and a reload may come in the middle of it.
    keep(watch::event(&page::window(), "pagehide", move |_: web_sys::Event| {
        if session.is_mid_gesture() {
            address::remember("scene", &session.peek().to_json());
            address::remember("lagging", "yes");
        }
    }));
}

/// Opens the scene, the demonstration or the deck that the URL names, if any.
fn follow(bench: Bench) {
    let (session, fragment) = (bench.session, address::fragment());
    let before = session.peek();
    match Scene::from_fragment(&fragment) {
        Some(Ok(scene)) => session.load(scene),
        Some(Err(invalid)) => session.complain(format!("The link was not opened. {invalid}")),
        None if fragment == TOO_LARGE => {
            session.complain("The scene at this address was too large for a link. Ask for its file, and use Open file.")
        }
        None if let Some(key) = fragment.strip_prefix("#deck=") => {
            let (key, busy) = (key.to_owned(), page::Busy::new());
            spawn_local(async move {
                if bench.shelf.take(&key).await && bench.shelf.key.get_untracked() == key {
                    bench.drawer.set(Some(Drawer::Decks));
                    bench.present(Some(key), 0);
                } else {
                    session.complain("The link was not opened. It names no deck that could be loaded.");
                }
                drop(busy);
            });
        }
        None if fragment.len() > 1 && !gallery::follow(session, &fragment[1..]) => {
            session.complain("The link was not opened. It is cut off, or comes from a newer release.")
        }
        None => {}
    }
    if !Arc::ptr_eq(&before, &session.peek()) {
        bench.talk.set(None);
    }
}

/// Brings back what the tab had: the scene, its table, the drawer with its deck, and a presentation.
fn resume(bench: Bench) -> bool {
    let [Ok(scene), Ok(loaded)] = ["scene", "loaded"].map(|key| Scene::from_json(&address::recall(key))) else {
        return false;
    };
    if scene.source.is_none() && !scene.names.x.is_empty() {
        bench.tables.restore();
    }
    bench.session.begin_with(scene, loaded);
    let [drawer, key, talk, slide] = ["drawer", "deck", "talk", "slide"].map(address::recall);
    bench.slide.set(slide.parse().unwrap_or(0));
    let busy = page::Busy::new();
    spawn_local(async move {
        if !key.is_empty() {
            bench.shelf.refresh().await;
            bench.shelf.take(&key).await;
        }
        bench.drawer.set([Drawer::Points, Drawer::Decks].into_iter().find(|known| known.title() == drawer));
        if let [index, clicks, key] = talk.split(' ').collect::<Vec<_>>()[..] {
            bench.present((key != "-").then(|| key.into()), index.parse().unwrap_or(0));
            bench.talk.update(|talk| {
                if let Some(Talk { deck, place, resumed, .. }) = talk {
                    place.1 = clicks.parse().unwrap_or(0).min(deck.slides[place.0].hold.len());
                    *resumed = true;
                }
            });
        }
        drop(busy);
    });
    true
}

/// Notes which drawer is open and which deck and slide are in hand.
pub fn note_drawer(bench: Bench) {
    Effect::watch(
        move || (bench.drawer.get(), bench.shelf.key.get(), bench.slide.get()),
        |(drawer, key, slide), _, _| {
            address::remember("slide", &slide.to_string());
            address::remember("drawer", drawer.map_or("", Drawer::title));
            address::remember("deck", key);
        },
        false,
    );
}
