//! The forms that the tools' options and versions give, laid out as their manuals and sources say.

use crate::*;
use portcost_import::limits::LINE_BYTES;
use portcost_model::Bound;
use portcost_model::limits::DOCUMENT_BYTES;

const NVPROF_TRACE: &str =
    "Start,Duration,Grid X,Static SMem,Dynamic SMem,Device,Name,Correlation_ID\n";
const ROCPROF_STATS: &str = "\"Name\",\"Calls\",\"TotalDurationNs\",\"AverageNs\",\"Percentage\"\n";

#[track_caller]
fn assert_no_faults(audit: &Audit) {
    assert!(!audit.notes.iter().any(|note| note.contains(": line ")), "{:#?}", audit.notes);
}

#[test]
fn each_generations_pipeline_counters_are_known_and_an_idle_pipeline_is_no_limit() {
    for (tensor, integer, shares, bound) in [
        ("tensor_cycles_active_v2", "tensor_op_imma_cycles_active_v2", "90,0", Bound::Matrix16),
        ("tensor_cycles_active", "tensor_subpipe_imma_cycles_active", "90,88", Bound::Int8),
        ("tensor_cycles_active", "tensor_op_imma_cycles_active", "0.05,0", Bound::Fp32),
    ] {
        let counters = ["fma_cycles_active", "fp64_cycles_active", tensor, integer]
            .map(|pipe| format!("sm__pipe_{pipe}.avg.pct_of_peak_sustained_elapsed"))
            .join(",");
        let audit = audit_from(format!(
            "Kernel Name,gpu__time_duration.sum,sm__throughput.avg.pct_of_peak_sustained_elapsed,{counters}\n\
             ,us,%,%,%,%,%\nf(),50,90,0.01,0,{shares}\n"
        ));
        assert_eq!(kernel(&audit, "f").bound, Some(bound), "{tensor} {shares}");
    }
}

#[test]
fn nsight_compute_text_keeps_a_wrapped_card_instanced_values_and_whole_graphs() {
    let audit = audit_from(
        "  f() (1, 1, 1)x(64, 1, 1), Context 1, Stream 7, Device 0, CC 9.0
  device__attribute_display_name           NVIDIA H100 80GB
                                                       HBM3
  gpu__time_duration.sum               us              1.50
  launch__shared_mem_per_block_static  byte/block 512 (512)
  graph (1, 1, 1)x(64, 1, 1), Context 1, Device 0, CC 9.0
  gpu__time_duration.sum               us              9.00
",
    );
    assert_eq!(times(&audit), [("graph", 9_000.0), ("f", 1_500.0)]);
    assert_eq!(audit.profiled_on.as_deref(), Some("nvidia-h100-sxm"));
    assert_eq!(kernel(&audit, "f").shared_memory_bytes, Some(512));
    assert_noted(&audit, "a whole CUDA graph");
}

#[test]
fn a_summary_by_range_keeps_a_kernels_launches_in_each() {
    let audit = audit_from(
        "Range:PL_Type:PL_Value:CLR_Type:Color:Msg_Type:Msg,Kernel Name,Invocations,Metric Name,Metric Unit,Average\n\
         forward,f,2,Duration,us,1.50\nbackward,f,1,Duration,us,4.00\n",
    );
    assert_eq!(times(&audit), [("f", 7_000.0)]);
    assert_noted(&audit, "outside ranges");
}

#[test]
fn the_kernels_of_every_process_in_a_log_count_and_mpi_calls_do_not() {
    let process = "Time (%),Total Time (ns),Instances,Source,Name,Pid\n100,900,1,P2P,MPI_Send,7\n\
        Time (%),Total Time (ns),Instances,Name\n100,40,1,f\n\
        Time (%),Total Time (ns),Count,Operation\n100,5,1,[CUDA memset]\n";
    let audit = audit_from(process.repeat(2));
    assert_eq!(times(&audit), [("f", 80.0)]);
    assert_noted(&audit, "more than one table");
}

#[test]
fn a_narrower_table_after_a_timeline_is_passed_over() {
    let audit = audit_from(
        "Start (ns),Duration (ns),CorrId,GrdX,Device,Name\n0,40,1,1,NVIDIA H200 (0),f\n\
         Time (%),Total Time (ns),Instances,Name\n100,40,1,f\n",
    );
    assert_eq!(times(&audit), [("f", 40.0)]);
    assert_no_faults(&audit);
}

#[test]
fn a_profile_pasted_from_a_page_may_have_unbreakable_spaces_and_a_total() {
    let timeline =
        "Start (ns),Duration (ns),GrdX,Name\n0,40,1,f\n50,9,,[CUDA\u{a0}memset]\nTotal,49,1,all\n";
    let details = "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n\
        0,f(int\u{a0}*),DRAM Throughput,%,90\n0,f(int *),Duration,ns,40\n";
    for form in [timeline, details] {
        let audit = audit_from(form);
        assert_eq!(times(&audit), [("f", 40.0)]);
        assert_no_faults(&audit);
    }
    assert_eq!(kernel(&audit_from(details), "f").memory_use, Some(0.9));
}

#[test]
fn times_that_were_rounded_away_are_noted() {
    let audit = audit_from("Total Time (sec),Instances,Name\n0.0005,2,f\n0.0000,1,g\n");
    assert_noted(&audit, "a time of 0 in 1 row");
}

#[test]
fn nvprof_text_may_have_its_units_in_a_row() {
    let audit = audit_from(
        "            Type  Time(%)      Time     Calls       Avg       Min       Max  Name
                        %        ms                  ms        us        ms
 GPU activities:    99.87  3.000000         1  3.000000  3.00e+03  3.000000  f(int, int)
                     0.13  4.00e-03         2  2.00e-03  1.500000  2.50e-03  g
      API calls:   100.00  0.026700         3  8.90e-03  8.900000  8.90e-03  cudaLaunchKernel
",
    );
    assert_eq!(times(&audit), [("f", 3e6), ("g", 4_000.0)]);
}

#[test]
fn nvprof_keeps_a_slash_in_a_name_in_each_of_its_forms() {
    for form in [
        "Time(%)  Time  Calls  Avg  Min  Max  Name\n100.00%  2.0us  1  2.0us  2.0us  2.0us  in/out\n",
        "Time(%),Time,Calls,Avg,Min,Max,Name\n%,us,,us,us,us,\n100,2.0,1,2.0,2.0,2.0,in/out\n",
        "Start,Duration,Grid X,Name\nus,us,,\n0.0,2.0,1,in/out\n",
    ] {
        assert_eq!(times(&audit_from(form)), [("in/out", 2_000.0)], "{form}");
    }
}

#[test]
fn an_inventory_may_keep_a_profilers_correlation_ids() {
    assert_eq!(times(&audit_from("Kernel,Time (ms),CorrID\nf,2,118\n")), [("f", 2e6)]);
}

#[test]
fn calls_and_page_faults_on_nvprofs_timeline_are_not_kernels() {
    let audit = audit_from(format!(
        "{NVPROF_TRACE}ms,us,,KB,B,,,\n0.4,9.5,,,,,cudaLaunchKernel,1\n\
         0.45,,,,,,[Unified Memory CPU page faults],\n0.5,30.5,4,4.125000,128,Tesla T4 (0),f,1\n"
    ));
    assert_eq!((times(&audit), audit.host_share), (vec![("f", 30_500.0)], Some(0.0)));
    assert_eq!(kernel(&audit, "f").shared_memory_bytes, Some(4_224 + 128));
    assert_no_faults(&audit);
}

#[test]
fn each_process_on_nvprofs_timeline_has_its_own_columns_units_and_clock() {
    let first = format!("{NVPROF_TRACE}ms,ms,,B,B,,,\n0.5,2.5,4,0,0,Tesla T4 (0),f,1\n");
    for second in [
        format!("{NVPROF_TRACE}ms,us,,B,B,,,\n9.5,2.5,4,0,0,Tesla T4 (0),f,1\n"),
        "Start,Duration,Grid X,Name\nms,us,,\n9.5,2.5,4,f\n".to_owned(),
    ] {
        let audit = audit_from(format!("{first}==2== Profiling result:\n{second}"));
        assert_eq!((times(&audit), audit.host_share), (vec![("f", 2_502_500.0)], None));
    }
}

#[test]
fn every_rocprof_timeline_gives_times_and_one_with_counters_no_gaps() {
    let layouts = [
        ("Index,KernelName,gpu-id,lds,DispatchNs,BeginNs,EndNs", "{id},f.kd,2,512,0,{span}", true),
        ("Index,KernelName,gpu-id,lds,SQ_WAVES,BeginNs,EndNs", "{id},f.kd,2,512,64,{span}", false),
        (
            "Dispatch_ID,GPU_ID,LDS_Per_Workgroup,Kernel_Name,Start_Timestamp,End_Timestamp",
            "{id},2,512,f,{span}",
            true,
        ),
        (
            "Agent_Id,Dispatch_Id,Kernel_Name,Start_Timestamp,End_Timestamp,Duration,Lds_Block_Size",
            "Agent 2,{id},f,{span},400,512",
            true,
        ),
        (
            "Dispatch_Id,Agent_Id,Process_Id,Kernel_Name,LDS_Block_Size,Counter_Name,Start_Timestamp,End_Timestamp",
            "{id},2,7,f,512,SQ_WAVES,{span}\n{id},2,7,f,512,GRBM_COUNT,{span}",
            false,
        ),
    ];
    for (header, row, shows_gaps) in layouts {
        let row = |id, span| row.replace("{id}", id).replace("{span}", span);
        let audit =
            audit_from(format!("{header}\n{}\n{}\n", row("1", "5000,5400"), row("2", "5600,6000")));
        assert_eq!(times(&audit), [("f", 800.0)], "{header}");
        let most = audit.host_share_range.map(|range| range.high);
        assert_eq!(most, shows_gaps.then_some(0.2), "{header}");
        assert_eq!(kernel(&audit, "f").shared_memory_bytes, Some(512), "{header}");
    }
}

#[test]
fn rocprofs_barriers_and_copies_are_not_kernels() {
    let stats = format!(
        "{ROCPROF_STATS}\"<barrier packet>\",1,70,70,63\nncclDevKernel_Generic,1,40,40,37\n"
    );
    let activity = "Domain,Operation,Kernel_Name,Start_Timestamp,Stop_Timestamp,Correlation_ID\n\n\
        HIP_OPS_DOMAIN,\"CopyHostToDevice\",,10,80,1\nHIP_OPS_DOMAIN,\"KernelExecution\",\"ncclDevKernel_Generic\",100,140,2\n";
    for form in [&stats, activity] {
        let audit = audit_from(form);
        assert_eq!(times(&audit), [("ncclDevKernel_Generic", 40.0)]);
        assert_no_faults(&audit);
    }
}

#[test]
fn a_profilers_other_tables_never_pass_for_kernels() {
    for (text, tool) in [
        (format!("{ROCPROF_STATS}ncclAllReduce,1,70,70,100\n").as_str(), "rocprof"),
        (
            "Domain,Function,Process_Id,Start_Timestamp,End_Timestamp\nHIP_RUNTIME_API,hipMalloc,7,1,9\n",
            "rocprof",
        ),
        (
            "Agent_Id,Process_Id,Kernel_Name,Counter_Name,Counter_Value\n1,7,f,SQ_WAVES,64\n",
            "rocprof",
        ),
        (
            "ROCPROFV3 HIP_API SUMMARY:\n| NAME | DOMAIN | CALLS | DURATION (nsec) |\n| hipFree | HIP_API | 2 | 90 |\n",
            "rocprof",
        ),
        (
            "Time (%),Total Time (us),Num Calls,Avg (us),Name\n100,9.5,1,9.5,cudaMalloc\n",
            "Nsight Systems",
        ),
        (
            "Start (us),Duration (us),Name,Result,CorrID,Pid,Tid,T-Pri,Thread Name\n1,2,cudaFree,0,1,7,7,20,main\n",
            "Nsight Systems",
        ),
        (
            r#"[{"Total Time (ns)": 9, "Num Calls": 1, "StdDev (ns)": 0, "Name": "cudaFree"}]"#,
            "Nsight Systems",
        ),
    ] {
        assert!(refusal(text).starts_with(&format!("is from {tool}")), "{}", refusal(text));
    }
}

#[test]
fn a_trace_that_stops_giving_events_is_refused_but_a_long_event_is_passed_over() {
    let start = r#"{"traceEvents": [{"cat": "kernel", "name": "f", "dur": 5},"#;
    let long = format!(r#"{start} {{"name": "{}"}}]}}"#, "x".repeat(LINE_BYTES));
    assert_eq!(times(&audit_from(long)), [("f", 5_000.0)]);

    let endless = std::io::Read::chain(start.as_bytes(), std::io::repeat(b' '));
    let refusal = read("trace", endless, Catalog::built_in(), &Answers::default()).unwrap_err();
    assert!(refusal.problem.message.contains(&format!("limit of {} MB", DOCUMENT_BYTES >> 20)));
}

#[test]
fn hipify_clangs_csv_lists_the_unconverted_names_second() {
    let block = |file, converted, lines, names: &[&str]| {
        let tables: Vec<_> = names
            .iter()
            .map(|name| format!("\nCUDA ref type;Count\nlibrary;1\n\nCUDA API;Count\ncuFFT API;1\n\nCUDA ref name;Count\n{name};1\n"))
            .collect();
        format!(
            "\nfile '{file}' statistics:\nCONVERTED refs count;{converted}\nUNCONVERTED refs count;1\nTOTAL lines of code;{lines}\n{}",
            tables.concat()
        )
    };
    let csv = block("a.cu", 1, 40, &["CU_GRAPH_NODE_TYPE_MEM_ALLOC", "cufftXtExec"])
        + &block("b.cu", 0, 7, &["cudnnFoo"]);
    let resaved: Vec<_> =
        csv.lines().map(|line| format!("\"{}\"", line.replace(';', "\",\""))).collect();
    for form in [resaved.join("\n"), csv] {
        let audit = audit_from(form);
        assert_eq!(audit.library_ids(), ["cudnn", "cufft"]);
        assert_eq!(audit.lines, Some(47));
        assert_noted(&audit, "could not translate `cudnnFoo`, `cufftXtExec`.");
    }
}

#[test]
fn every_wording_of_hipifys_warnings_names_what_it_cannot_translate() {
    for warning in [
        "  a.cu:3: warning: unsupported ROCm HIP identifier: cudnnFoo",
        "  a.cu:3: warning: unsupported ROC identifier: cudnnFoo",
        "  warning: a.cu:3: unsupported identifier \"cudnnFoo\"",
        "a.cu:3:1: warning: 'cudnnFoo' is unsupported in 'ROC'.",
        "a.cu:3:1: warning: 'cudnnFoo' is unsupported header in 'HIP'.",
    ] {
        let audit = audit_from(format!(
            "{warning}\n[HIPIFY] info: file 'a.cu' statistics:\n  CONVERTED refs count: 0\n  TOTAL lines of code: 9\n  WARNINGS: 1\n"
        ));
        assert_noted(&audit, "could not translate `cudnnFoo`");
        assert_eq!(audit.lines, Some(9));
    }
}

#[test]
fn syclomatics_libraries_stand_for_cudas() {
    let audit = audit_from(
        "  +  3 lines of code (100%) will be automatically migrated.\n  - The Intel oneAPI DPC++ Library (oneDPL)\n  - The Intel Intel Shared Memory Library (iSHMEM)\n",
    );
    assert_eq!(audit.library_ids(), ["nvshmem", "thrust"]);
    assert_noted(&audit, "may mean CUB");
}

#[test]
fn a_list_of_gpus_gives_each_card_once_whatever_else_it_names() {
    for (form, card) in [
        (
            "GPU: 0\n  ASIC:\n    MARKET_NAME: MI300X-O\n  BOARD:\n    PRODUCT_NAME: Aqua Vanjaram [Instinct MI300X]\n",
            "amd-mi300x",
        ),
        (
            "GPU: 0\n  ASIC:\n    MARKET_NAME: 0x74a1\n  BOARD:\n    PRODUCT_NAME: Aqua Vanjaram [Instinct MI300X]\n",
            "amd-mi300x",
        ),
        (
            r#"{"gpu_data": [{"asic": {"market_name": "N/A"}, "board": {"product_name": "AMD Instinct MI300X OAM"}}]}"#,
            "amd-mi300x",
        ),
        ("gpu,market_name,vendor_id,name\n0,AMD Instinct MI300X,0x1002,amdgpu\n", "amd-mi300x"),
        ("device,Card Series,Card Model\ncard0,AMD Instinct MI300X,0x74a1\n", "amd-mi300x"),
        (
            "| AMD-SMI 26.0.0  amdgpu version: 6.14.14 |\n| 0000:09:00.0    AMD Instinct MI325X | 0 %  49 °C |\n|   0   0   0   SPX/NPS1 | 0 % |\n",
            "amd-mi325x",
        ),
        ("index, name\n0, NVIDIA L40S\n", "nvidia-l40s"),
        (
            "  Product Name : NVIDIA L40S\n  vGPU Software Licensed Product\n    Product Name : NVIDIA Virtual Compute Server\n",
            "nvidia-l40s",
        ),
    ] {
        let merged = merged(vec![reading(form)]);
        assert!(merged.preview.files[0].summary.starts_with("1 "), "{form}");
        assert_eq!(merged.into_audit().unwrap().profiled_on.as_deref(), Some(card), "{form}");
    }
}
