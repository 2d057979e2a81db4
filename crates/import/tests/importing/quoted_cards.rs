//! Which card a row means, and what its option is called.

use crate::quoted::*;

#[test]
fn rows_for_one_card_get_names_that_differ() {
    let names =
        |sheet| Vec::from_iter(quoted(sheet, &[]).names.into_iter().map(Option::unwrap_or_default));
    let rates =
        "GPU,GPUs per node,Price per GPU-hour\nA100 (40 GB),8,1.30\nA6000,1,0.85\nA6000,4,0.80\n";
    assert_eq!(
        options(rates, &[]),
        ["a100-sxm4-40gb ?x8 hour 1.3", "rtx-a6000 ?x1 hour 0.85", "rtx-a6000 ?x4 hour 0.8"]
    );
    assert_eq!(names(rates), ["", "RTX A6000, 1 card", "RTX A6000, 4 cards"]);
    assert_eq!(
        names("GPU,Vendor,Node price\nL4,Acme,9000\nL4,Bolt,9100\nL4,Bolt,9200\n"),
        ["L4, Acme", "L4, Bolt, line 3", "L4, Bolt, line 4"]
    );
    assert_eq!(names("Option,GPU,Node price\nA,L4,9000\nA,T4,7000\n"), ["A, L4", "A, T4"]);
    assert_eq!(
        names("GPU,Node price,Price per GPU-hour\nL4,9000,0.7\n"),
        ["L4, purchase", "L4, rent"]
    );
}

#[test]
fn a_column_of_memory_picks_the_variant() {
    let rates = "GPU,VRAM,Price per GPU-hour,Stack version\nV100,16,0.40,12.9\nL40S,48,1.90,12.9\n";
    assert_eq!(
        options_but(rates, "16 GB under `VRAM` makes it another variant"),
        ["l40s ?x? hour 1.9"]
    );
    for (header, row, card) in [
        ("VRAM", "A100,8,40 GB", "a100-sxm4-40gb"),
        ("GPU memory", "A100 SXM,8,640GB", "a100-sxm4-80gb"),
        ("Total VRAM (GB)", "A100,8,320", "a100-sxm4-40gb"),
        ("VRAM/GPU", "H100,8,94 GB HBM3", "h100-nvl"),
        ("VRAM", "A100 server,8,40", "a100-sxm4-40gb"),
        ("VRAM", "B200,8,192", "b200"),
        ("VRAM", "MI300X,8,1.5 TB", "mi300x"),
        ("Memory", "L4,8,768 GB", "l4"),
        ("GpuInfo", "A100,8,{'MemoryInfo': {'SizeInMiB': 40960}}", "a100-sxm4-40gb"),
        ("GpuInfo", "T4,8,T4", "t4"),
        ("Form factor", "H100,8,PCIe", "h100-pcie"),
        ("Instance", "H100,8,gpu_8x_h100_sxm5", "h100-sxm"),
    ] {
        let sheet = format!("GPU,GPUs,{header},Price per GPU-hour\n{row},2\n");
        assert_eq!(options(&sheet, &[]), [format!("{card} ?x8 hour 2")], "{sheet}");
    }
}

#[test]
fn a_card_is_found_among_the_words_for_its_machine() {
    for cell in [
        "H200 SXM x8",
        "AS-8125 with 8x H200 SXM 141GB",
        "NVIDIA HGX H200 8-GPU server",
        "8 × H200 SXM",
    ] {
        let sheet = format!("SKU;Description;Node price\nP-1001;{cell};300000\n");
        assert_eq!(options(&sheet, &[]), ["h200-sxm ?x8 node 300000"], "{cell}");
    }
}

#[test]
fn an_unknown_card_loses_only_its_row_and_in_few_words() {
    for card in ["Z9000", "Trainium", "H100", "EPYC 9354P"] {
        let read = quoted(&format!("GPU,Node price\n{card},90000\nL4,9000\n"), &[]);
        assert_eq!(read.options, ["l4 ?x? node 9000"]);
        assert!(read.lost[0].contains(card) && read.lost[0].len() < 220, "{:?}", read.lost);
    }
}
