//! Will it run? One option's support, findings and requirements.

use super::OnAccept;
use crate::glossary::Word;
use crate::parts::*;
use leptos::prelude::{AnyView, Callable, ClassAttribute, ElementChild, IntoAny, OnAttribute};
use leptos::view;
use portcost_model::plan::{Finding, Severity};
use portcost_model::{OptionPlan, Plan};

const FINDINGS_PER_PAGE: usize = 5;

pub fn how_it_runs(option: &OptionPlan) -> String {
    format!("{} · {}", option.card_name, option.route.label())
}

pub fn compatibility(plan: &Plan, option: &OptionPlan, on_accept: OnAccept) -> AnyView {
    let support = &option.support;
    let source = cite_dated("the vendor's support", &support.source, support.date, plan.date);
    let badges = (support.status.badge(), " ", own_badge(support.own));
    let support = p("", (badges, " ", &support.message, " ", source));
    let requirements =
        option.requirements.iter().map(|it| fact(&it.requirement, it.outcome.badge()));
    let requirements = dl("ledger", requirements.collect::<Vec<_>>());
    let left = (
        topic(
            "Verdict",
            Some(Word::Verdict),
            p("", (option.verdict.badge(), " ", how_it_runs(option))),
        ),
        topic("Vendor support", Some(Word::Stack), support),
        topic("Findings", Some(Word::Finding), findings(plan, option, on_accept)),
    );
    div("columns", (div("stack roomy", left), topic("Requirements", None, requirements)))
}

/// Gravest first, those of one kind together.
pub fn findings_by_kind(option: &OptionPlan) -> Vec<Vec<&Finding>> {
    let mut kinds: Vec<Vec<&Finding>> = Vec::new();
    for finding in &option.findings {
        let is_alike =
            |other: &Finding| (other.severity, other.code) == (finding.severity, finding.code);
        match kinds.iter_mut().find(|kind| is_alike(kind[0])) {
            Some(kind) => kind.push(finding),
            None => kinds.push(vec![finding]),
        }
    }
    kinds
}

pub fn findings(plan: &Plan, option: &OptionPlan, on_accept: OnAccept) -> AnyView {
    let kinds = findings_by_kind(option);
    if kinds.is_empty() {
        return p("", "Nothing stands in its way.");
    }
    let list = each(&kinds, |kind| {
        let Finding { severity, code, .. } = kind[0];
        let key = format!("findings/{}/{severity}/{code}", option.name);
        let (shown, pager) = paged(&key, kind, FINDINGS_PER_PAGE, &plan.locale());
        let messages = each(shown, |finding| entry(plan, option, finding, on_accept));
        li("", (p("finding-kind", (severity.badge(), " ", code.label())), messages, pager))
    });
    ul("findings", list)
}

fn entry(plan: &Plan, option: &OptionPlan, finding: &Finding, on_accept: OnAccept) -> AnyView {
    let workload = finding.workload.as_ref().filter(|_| plan.workloads.len() > 1);
    let source = finding.source.as_ref().map(|list| cite("this finding", list));
    let accept = (finding.severity == Severity::Blocker).then(|| {
        let blocker = (option.name.clone(), finding.clone());
        let accept = move |_| on_accept.run(blocker.clone());
        view! { <button type="button" class="small no-print" on:click=accept>{finding.acceptance_label()}</button> }
            .into_any()
    });
    div(
        "finding",
        (
            p(
                "",
                (
                    workload.map(|name| span("muted", format!("{name}: "))),
                    finding_text(plan, &option.name, finding),
                    " ",
                    source,
                ),
            ),
            finding
                .accepted
                .as_ref()
                .map(|reason| p("", (Tone::Info.badge("Accepted"), " ", reason))),
            accept,
        ),
    )
}
