//! One option's card in the form.

use super::entry_card;
use super::outcome::{blockers, outcome};
use crate::form::Unit::{Money, Plain};
use crate::form::choices::{self, Choice, words};
use crate::form::{self, Entries, Field};
use crate::shell::Icon;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::{Path, edits};
use portcost_model::Route;
use portcost_model::plan::FindingCode;
use portcost_model::scenario::{CodePaths, ExtraKind, PaidHours, Per, Site, Tuning};
use portcost_views::{Word, help};
use serde_json::{Value, json};

const CARD: Field = Field::one("sku", "Card", choices::cards).set_by(edits::set_card);
const CARDS_PER_NODE: Field = Field::count("cards_per_node", "Cards per machine").term(Word::Node);
const NODES: Field = Field::count("nodes", "Machines").blank("As needed");
const RESALE: Field =
    Field::percent("resale_share", "Resale value").term(Word::Resale).blank("0").or_range();
const HOST: Field = Field::large("host_price", "Host machine", Money("each"))
    .hint("The machine that takes the cards; 0 if you have one.")
    .or_range();
const SITE: Field = Field::one("site", "Where the machines stand", words!(Site))
    .term(Word::Hosting)
    .blank("By the card and the size");

/// One way of paying for an option.
struct Terms {
    /// One of [`edits::PRICE_KEYS`].
    key: &'static str,
    label: &'static str,
    price: Field,
    further: &'static [Field],
}

const TERMS: [Terms; 4] = [
    Terms {
        key: "node_price",
        label: "Buy, per machine",
        price: Field::large("node_price", "Machine price", Money("")).or_range(),
        further: &[NODES, RESALE, SITE],
    },
    Terms {
        key: "card_price",
        label: "Buy, per card",
        price: Field::large("card_price", "Card price", Money("")).or_range(),
        further: &[HOST, NODES, RESALE, SITE],
    },
    Terms {
        key: "card_hour_price",
        label: "Rent",
        price: Field::small("card_hour_price", "Rent per card", Money("an hour")).or_range(),
        further: &[
            NODES,
            Field::one("paid_hours", "Hours paid for", words!(PaidHours))
                .term(Word::PaidHours)
                .blank("All hours"),
            Field::percent("price_change_per_year", "Change in rent a year").blank("0").or_range(),
        ],
    },
    Terms {
        key: "owned",
        label: "Keep what we own",
        price: Field::count("nodes", "Machines owned"),
        further: &[SITE],
    },
];

const MACHINES: &[Field] = &[
    Field::small("node_power_kw", "Rated power", Plain("kW a machine"))
        .blank("Estimated")
        .or_range(),
    Field::large("node_other_per_month", "Other costs", Money("a month"))
        .hint("For each machine.")
        .blank("0")
        .or_range(),
    Field::small("lead_time_weeks", "Lead time", Plain("weeks"))
        .term(Word::LeadTime)
        .blank("0")
        .or_range(),
];

const QUOTE: &[Field] = &[
    Field::text("name", "Option's name").blank("The card's name").set_by(edits::rename_option),
    Field::text("supplier", "Supplier"),
    Field::text("quote_reference", "Quote reference"),
    Field::date("quote_date", "Quote date"),
    Field::date("quote_valid_until", "Valid until"),
    Field::one("currency", "Quoted in", choices::currencies)
        .blank("As the scenario")
        .hint("Says which currency this option's prices are in. It converts nothing."),
];

const SPEED: Field = Field::small("speed", "Measured speed", Plain("× reference"))
    .term(Word::Speed)
    .blank("Projected")
    .or_range();
const WEEKS: Field = Field::small("porting_weeks", "Porting effort", Plain("weeks"))
    .term(Word::PortingWeeks)
    .blank("Estimated")
    .or_range();

const SOFTWARE: &[Field] = &[
    Field::one("route", "Route", words!(Route)).term(Word::Route).blank("The vendor's own"),
    Field::one("stack_version", "Stack version", choices::versions)
        .term(Word::Stack)
        .blank("Newest verified"),
    Field::one("os", "Operating system", choices::systems).blank("Linux"),
    SPEED,
    WEEKS,
    Field::small("upkeep_weeks_per_year", "Upkeep", Plain("weeks a year"))
        .term(Word::Upkeep)
        .blank("Estimated")
        .or_range(),
    Field::one("tuning", "Kernels to tune", words!(Tuning))
        .term(Word::Tuning)
        .blank("Those that pay"),
    Field::one("code_paths", "After the port", words!(CodePaths))
        .term(Word::CodePaths)
        .blank("Keep the CUDA code up too"),
    Field::large("licence_per_year", "Licence fee", Money("a year")).or_range(),
];

const FOR_WORKLOAD: &[Field] = &[
    Field::one("route", "Route", words!(Route)).blank("As the option"),
    SPEED,
    WEEKS,
    Field::flag("stays", "Stays on the cards you keep").blank("No"),
];

const EXTRAS: Entries = Entries {
    key: "extras",
    noun: "extra line",
    entry: extra,
    adders: &[
        ("Add a line", || json!({ "kind": ExtraKind::Support.word(), "per": Per::Order.word() })),
        ("Add tax", || json!({ "kind": ExtraKind::Tax.word(), "per": Per::Share.word() })),
    ],
    first: "amount",
};

const ACCEPTANCE: &[Field] = &[
    Field::text("reason", "Your way round it, or why it is right"),
    Field::small("weeks", "Weeks that it adds", Plain("weeks")).or_range(),
    Field::one("code", "Blocker", words!(FindingCode)),
    Field::text("subject", "Library or kernel").blank("Any"),
];

pub const ACCEPTED: Entries = Entries {
    key: "accept",
    noun: "accepted blocker",
    entry: |acceptance| form::fields(acceptance, ACCEPTANCE),
    adders: &[],
    first: "reason",
};

pub fn card(offer: Path) -> AnyView {
    let store = Store::current();
    let index = offer.position();
    let name = store.watch(move |tree| {
        let name = edits::option_names(tree, &store.catalog()).into_iter().nth(index);
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Option {}", index + 1))
    });
    let own = offer.clone();
    let price_key = store.watch(move |tree| edits::price_key(own.get(tree)));
    let terms =
        move || TERMS.iter().find(|terms| terms.key == price_key.get()).unwrap_or(&TERMS[0]);
    let (for_price, for_folds) = (offer.clone(), offer.clone());
    let price = live(move || {
        let price = terms().price;
        untrack(|| price.view(&for_price))
    });
    let main =
        (CARD.view(&offer), terms_field(&offer, price_key), price, CARDS_PER_NODE.view(&offer));
    let folds = move || {
        let further = terms().further;
        untrack(|| folds(&for_folds, further))
    };
    let remove = Callback::new(move |()| {
        store.edit(|tree, catalog| edits::remove_option(tree, index, catalog))
    });
    let tools = vec![
        outcome(name),
        duplicate_button(&offer, name),
        form::remove_button(name.into(), &Path::of("options"), remove),
    ];
    let content = vec![
        div("fields", main),
        form::faults(vec![offer.to_string()]),
        blockers(name),
        live(folds),
    ];
    entry_card(&offer, name, tools, content)
}

fn terms_field(offer: &Path, price_key: Memo<&'static str>) -> AnyView {
    let (store, own) = (Store::current(), offer.clone());
    let id = form::id_of(&offer.key("terms").to_string());
    let choices = Signal::stored(
        TERMS.iter().map(|terms| Choice::new(terms.key, terms.label)).collect::<Vec<_>>(),
    );
    let pick = Callback::new(move |key: Value| {
        let key = key.as_str().unwrap_or_default();
        store.try_out(&own.key("terms"), &|tree, _| edits::set_price_key(tree, &own, key));
    });
    let select =
        form::select(id.clone(), choices, Signal::derive(move || price_key.get().into()), pick);
    div("field", (div("field-head", (label(id, "Terms"), help(Word::Tenure))), select))
}

fn folds(offer: &Path, further: &'static [Field]) -> AnyView {
    let machines: Vec<Field> = further.iter().chain(MACHINES).copied().collect();
    let groups = [&machines[..], QUOTE, SOFTWARE];
    let keys = groups.into_iter().flatten().map(|field| field.key);
    let holds =
        keys.chain([EXTRAS.key, ACCEPTED.key, "workloads"]).map(|key| offer.at(key)).collect();
    let offer = offer.clone();
    form::fold("More: delivery, quote, software and porting", holds, move || {
        let own = offer.clone();
        let accepted = "To add one, accept a blocker above. It then counts as rework, and is printed in the PDF.";
        let part = |title: &str, fields: &[Field]| (h3("", title), form::fields(&offer, fields));
        let rarer = (
            EXTRAS.folded("Extra lines", "Network, support, licences and tax, as quoted.", &offer),
            form::fold("Settings per workload", vec![offer.key("workloads")], move || {
                per_workload(&own)
            }),
            ACCEPTED.folded("Accepted blockers", accepted, &offer),
        );
        (
            part("Machines and delivery", &machines),
            part("The quote", QUOTE),
            part("Software and porting", SOFTWARE),
            div("", rarer),
        )
            .view()
    })
}

fn extra(extra: &Path) -> AnyView {
    const KIND: Field = Field::one("kind", "Kind", words!(ExtraKind));
    const PER: Field = Field::one("per", "Charged", words!(Per))
        .set_by(|tree, extra, per, _| edits::set_extra_basis(tree, extra, per));
    let own = extra.clone();
    let is_share = Store::current().watch(move |tree| own.get(tree)["per"] == Per::Share.word());
    let own = extra.clone();
    let amount = move || {
        let field = if is_share.get() {
            Field::percent("amount", "Rate")
        } else {
            Field::large("amount", "Amount", Money(""))
        };
        untrack(|| field.or_range().view(&own))
    };
    let name = Field::text("name", "Description").view(extra);
    div("fields", (KIND.view(extra), PER.view(extra), live(amount), name))
}

/// Settings under a name that no workload has are shown too, so that they can be cleared.
fn per_workload(offer: &Path) -> AnyView {
    let table = offer.key("workloads");
    let own = table.clone();
    let names = Store::current().watch(move |tree| {
        let mut names = edits::workload_names(tree);
        let set = own.get(tree).as_object().into_iter().flat_map(|settings| settings.keys());
        let strays: Vec<String> = set.filter(|name| !names.contains(name)).cloned().collect();
        names.extend(strays);
        names
    });
    let faults = form::faults(vec![table.to_string()]);
    let one = move |name: String| {
        let settings = table.key(&name);
        let faults = form::faults(vec![settings.to_string()]);
        fieldset("entry", name.view(), div("", (form::fields(&settings, FOR_WORKLOAD), faults)))
    };
    let all = move || {
        let names = names.get();
        if names.is_empty() {
            return "There is no workload yet.".view();
        }
        untrack(|| each(names, &one))
    };
    (live(all), faults).view()
}

fn duplicate_button(offer: &Path, name: Memo<String>) -> AnyView {
    let (store, offer) = (Store::current(), offer.clone());
    Button::icon(Icon::Copy, move || format!("Duplicate {}", name.read())).on_click(move || {
        let added =
            store.edit(|tree, catalog| edits::add_option(tree, offer.get(tree).clone(), catalog));
        store.reveal(&added.to_string());
    })
}
