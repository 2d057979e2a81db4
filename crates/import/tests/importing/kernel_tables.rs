//! Tables of kernels that people write by hand.

use crate::*;

fn shares(audit: &Audit) -> Vec<(&str, f64)> {
    audit.kernel_rows().iter().map(|row| (row.name.as_str(), row.time_share.unwrap())).collect()
}

#[test]
fn api_calls_are_not_kernel_time() {
    let two_tables = "Kernels:\n\n| Name | Count | Duration s |\n| --- | ---: | ---: |\n| `relax` | 400 | 6.0 |\n\
        | `restrict_grid` | 400 | 2.0 |\n\nRuntime calls:\n\n| Name | Count | Duration s |\n| --- | ---: | ---: |\n\
        | `cudaDeviceSynchronize` | 400 | 7.9 |\n| `cudaLaunchKernel` | 800 | 0.1 |\n";
    let one_table = "Kernel | Time\n--- | ---\n**relax** | 30%\n[`restrict_grid`](grid.cu) | 10%\n\
        hipMemcpyAsync | 40%\n[CUDA memcpy HtoD] | 20%\n**Total** | **100%**\n";
    for text in [two_tables, one_table] {
        let audit = audit_from(text);
        assert_eq!(shares(&audit), [("relax", 0.75), ("restrict_grid", 0.25)]);
        assert_noted(&audit, "API calls and copies are not kernel time");
    }
    let own = audit_from("kernel,ms\ncudaStreamCollide,3\nmemset_tile,1\n");
    assert_eq!(times(&own), [("cudaStreamCollide", 3e6), ("memset_tile", 1e6)]);
}

#[test]
fn a_count_beside_times_is_of_launches() {
    let audit = audit_from(
        "| kernel | count | ms | share of run |\n|---|---|---|---|\n| `advect` | 1200 | 640.0 | 64 % |\n\
         | `diffuse` | 600 | 260.0 | 26 % |\n| `halo_pack` | 2400 | 100.0 | 10 % |\n",
    );
    assert_eq!(shares(&audit), [("advect", 0.64), ("diffuse", 0.26), ("halo_pack", 0.1)]);
    let row = kernel(&audit, "advect");
    assert_eq!((row.count, row.launches, row.time_ns), (None, Some(1200), Some(640e6)));
    let by_share = audit_from("kernel,count,share\nadvect,1200,64%\n");
    assert_eq!(kernel(&by_share, "advect").launches, Some(1200));
    assert_eq!(shares(&audit_from("Name,Time share\nAdvect,64%\n")), [("Advect", 0.64)]);
    let by_launch = audit_from("kernel,count,avg us\nf,100,30\ng,1,1000\n");
    assert_eq!(shares(&by_launch), [("f", 0.75), ("g", 0.25)]);
}

#[test]
fn several_tables_count_no_kernel_twice() {
    let table = |header: &str, rows: &str| {
        format!("Some words, and more.\n\n| {header} |\n|-|-|\n{rows}\n")
    };
    let first = table("Kernel | Time (ms)", "| f | 6 |\n| g | 2 |\n");
    for second in [
        table("Kernel | Time (ms)", "| f | 1 |\n| g | 9 |\n"),
        table("Name | Time (ms)", "| read_mesh | 90 |\n"),
        table("Setting | Value", "| GPU | H100 |\n"),
    ] {
        let audit = audit_from(format!("{first}{second}"));
        assert_eq!(shares(&audit), [("f", 0.75), ("g", 0.25)], "{second}");
        assert_noted(&audit, "line 10: the table");
    }
    let more = audit_from(format!("{first}{}", table("Kernel | Seconds", "| h | 0.008 |\n")));
    assert_eq!(shares(&more), [("f", 0.375), ("g", 0.125), ("h", 0.5)]);
    let described = audit_from(format!("{first}{}", table("Kernel | Lines", "| g | 40 |\n")));
    assert_eq!((described.kernel_rows().len(), kernel(&described, "g").lines), (2, Some(40)));
}

#[test]
fn an_unrelated_table_is_refused_for_what_it_is() {
    for table in [
        "Name,Category,Amount\nRent,Housing,1200\nGroceries,Food,450\n",
        "name,category,budget,share\nrent,home,1200,60%\nfood,home,800,40%\n",
        "Category,Count,Total\nBooks,3,$40\n",
        "Item,Price\nMilk,1.20\n",
        "| Name | Duration |\n|-|-|\n| Morning run | 40 min |\n| Yoga | 1 h |\n",
        "Name,Class\nAda,7b\nBo,8a\n",
    ] {
        let message = refusal(table);
        assert!(
            message.contains("lists neither kernels nor prices of cards"),
            "{table}: {message}"
        );
    }
}

#[test]
fn the_whole_run_idle_time_and_copies_are_no_kernels() {
    for label in [
        "End-to-end",
        "Wall time",
        "Total (end to end)",
        "GPU idle",
        "H2D copy",
        "D2H transfer",
        "Host to Device",
        "H2D",
        "Data transfer",
    ] {
        let audit = audit_from(format!("Kernel,Time (ms)\nwall,60\ncopy,20\n{label},35\n"));
        assert_eq!(shares(&audit), [("wall", 0.75), ("copy", 0.25)], "{label}");
        assert_noted(&audit, label);
    }
}

#[test]
fn an_operator_is_not_counted_beside_its_kernel() {
    let table = |rows| format!("Kernel / Operation,Time (ms)\naten::mm,60\n{rows}mine,40\n");
    let both = audit_from(table("ampere_sgemm_128x64_nn,60\n"));
    assert_eq!(shares(&both), [("ampere_sgemm_128x64_nn", 0.6), ("mine", 0.4)]);
    assert_eq!(shares(&audit_from(table(""))), [("aten::mm", 0.6), ("mine", 0.4)]);
}

#[test]
fn rough_shares_and_decimals_that_other_columns_settle_are_read() {
    assert_eq!(shares(&audit_from("Kernel,Share\nf,~60%\ng,40%\n")), [("f", 0.6), ("g", 0.4)]);
    let table = |cell| format!("| Kernel | Time (ms) | Other |\n|-|-|-|\n| f | 1.597 | {cell} |\n");
    assert_eq!(times(&audit_from(table("78.8%"))), [("f", 1_597_000.0)]);
    assert_eq!(reading(table("12.4")).questions[0].topic, Topic::DecimalMark);
}
