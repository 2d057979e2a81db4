//! Messages name a field by its key, in back quotes. The page and the documents show its label.

/// The table that holds a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Scenario,
    Workload,
    Option,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub key: &'static str,
    pub text: &'static str,
    pub owner: Owner,
}

const OF_SCENARIO: &[(&str, &str)] = &[
    ("date", "Day of the order"),
    ("reference", "Card you use today"),
    ("demand", "Capacity needed"),
    ("power_cap_kw", "Power cap"),
    ("exchange_rates.USD", "Exchange rate for USD"),
    ("finance.electricity_per_kwh", "Electricity"),
    ("finance.hosting_per_kw_month", "Hosting per kW"),
    ("team.cost_per_week", "Engineer-week"),
    ("team.bridge_per_card_hour", "Interim card"),
];

const OF_WORKLOAD: &[(&str, &str)] = &[
    ("lines", "Lines of GPU code"),
    ("libraries", "Libraries and frameworks"),
    ("memory_gb", "Memory per job"),
    ("max_devices", "Most devices per job"),
    ("profiled_on", "Profiled on"),
    ("written_in", "Written in"),
    ("host_share", "Time outside kernels"),
    ("source_available", "You have the source"),
    ("uncounted", "GPU code that was not counted"),
    ("ports", "Ports that exist already"),
    ("measured", "Measurements on other cards"),
];

const OF_OPTION: &[(&str, &str)] = &[
    ("sku", "Card"),
    ("nodes", "Machines"),
    ("cards_per_node", "Cards per machine"),
    ("node_price", "Machine price"),
    ("card_price", "Card price"),
    ("host_price", "Host machine"),
    ("card_hour_price", "Rent per card"),
    ("owned = true", "Keep what we own"),
    ("node_power_kw", "Rated power"),
    ("node_other_per_month", "Other costs"),
    ("resale_share", "Resale value"),
    ("paid_hours", "Hours paid for"),
    ("price_change_per_year", "Change in rent a year"),
    ("lead_time_weeks", "Lead time"),
    ("quote_date", "Quote date"),
    ("quote_valid_until", "Valid until"),
    ("licence_per_year", "Licence fee"),
    ("speed", "Measured speed"),
    ("porting_weeks", "Porting effort"),
    ("accept", "Accepted blockers"),
];

pub fn of(key: &str) -> Option<Label> {
    let tables = [
        (Owner::Scenario, OF_SCENARIO),
        (Owner::Workload, OF_WORKLOAD),
        (Owner::Option, OF_OPTION),
    ];
    tables.into_iter().find_map(|(owner, table)| {
        let &(key, text) = table.iter().find(|(known, _)| *known == key)?;
        Some(Label { key, text, owner })
    })
}

/// `message` as runs of plain text, each with the field that is named after it.
pub fn pieces(message: &str) -> Vec<(&str, Option<Label>)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let mut quotes = message.match_indices('`').map(|(at, _)| at);
    while let (Some(open), Some(close)) = (quotes.next(), quotes.next()) {
        if let Some(label) = of(&message[open + 1..close]) {
            pieces.push((&message[start..open], Some(label)));
            start = close + 1;
        }
    }
    pieces.push((&message[start..], None));
    pieces
}

/// `message` with each field's label in place of its key.
pub fn in_words(message: &str) -> String {
    let worded = |(text, label): (&str, Option<Label>)| match label {
        Some(label) => format!("{text}“{}”", label.text),
        None => text.to_owned(),
    };
    pieces(message).into_iter().map(worded).collect()
}
