use crate::*;
use portcost_scan::Scanner;

fn as_requirements(text: &str) -> String {
    let scanner = Scanner::new(Catalog::built_in());
    libraries(&scanner.link("code", vec![scanner.read("requirements.txt", text.as_bytes())]))
}

#[test]
fn a_freeze_gives_the_libraries_of_the_same_requirements() {
    let wheels = "torch==2.9.0\ntriton==3.5.0\nnvidia-cublas-cu12==12.8\nnvidia-nccl-cu12==2.27\n";
    let serving = "vllm==0.11.0\nxformers==0.0.32\ncupy-cuda12x==13.6\nflashinfer-python==0.5.3\n\
        nvidia-cutlass-dsl==4.3\nnvidia-cutlass-dsl-libs-base==4.3\ncuda-python==13.0\ndeepspeed==0.16";
    for (freeze, expected) in [
        (
            "bitsandbytes==0.45.0\nflash-attn==2.7.4\nnumpy==2.1.3\ntorch==2.6.0\nvllm==0.8.2\n",
            "bitsandbytes flash-attn-2 pytorch vllm",
        ),
        (&sample_text("pip-freeze.txt"), "cupy jax numba-cuda nvml pytorch"),
        (&format!("{wheels}{serving}"), "deepspeed pytorch vllm"),
        (&format!("{wheels}xformers==0.0.32\ncupy-cuda12x==13.6"), "cupy pytorch xformers"),
        ("nvidia-cublas-cu12==12.8\nnumpy==2.1", "cublas"),
        ("triton==3.5.0\nnumpy==2.1", "triton"),
        ("torch @ file:///wheels/torch-2.6.0-cp312-linux_x86_64.whl", "pytorch"),
        ("-e git+https://example.org/me/attention.git@1a2b#egg=flash_attn", "flash-attn-2"),
        ("torch>=2.4\njax[cuda12]\nnumpy", "jax pytorch"),
        ("torch==2.6.0\nnatten==0.17.1\nwarp-splat-cuda==1.0", "natten pytorch warp-splat-cuda"),
        (
            "name: a\nchannels:\n  - pytorch\ndependencies:\n  - cupy\n  - pip:\n    - lib/simple-knn",
            "cupy simple-knn",
        ),
    ] {
        let audit = audit(freeze);
        assert_eq!((libraries(&audit).as_str(), &audit.kernels), (expected, &None), "{freeze}");
        assert_eq!(as_requirements(freeze), expected, "{freeze}");
    }
}

#[test]
fn every_installers_list_is_read() {
    for list in [
        "Using Python 3.12 environment at: .venv\ncupy==13.0\ntorch==2.6.0\ntriton==3.2.0",
        "Installed 2 packages in 1s\n + cupy==13.0\n + torch==2.6.0",
        "cupy==13.0 numpy==2.1 torch==2.6.0",
        "cupy==13.0 \\\n    --hash=sha256:ab\ntorch==2.6.0 ; sys_platform == 'linux'\n    # via jax",
        "# Editable install with no version control (cupy==13.0)\n-e /src/arrays\ntorch==2.6.0",
        "Package Version Editable project location\n--- --- ---\ncupy 13.0 /my code/jax\ntorch 2.6.0",
        "$ pip list | grep -E 'cupy|torch'\ncupy    13.0\ntorch   2.6.0",
        "app v0.1.0\n├── cupy v13.0\n└── torch v2.6.0\n    └── triton v3.2.0",
        r#"[{"name": "cupy", "version": "13.0"}, {"name": "torch", "version": "2.6.0", "editable_project_location": "/a"}]"#,
        "# packages in environment at /env:\n#\n# Name  Version  Build  Channel\n_libgcc_mutex  0.1  main\n\
         cupy  13.0  py312_0  conda-forge\nlibcublas  12.4  0  nvidia\nmagma-cuda124  2.6  1  pytorch\npytorch  2.4.1  py3.12_cuda12.4_0  pytorch",
        "# platform: linux-64\ncupy=13.0=py312_0\npytorch=2.4.1=py3.12_cuda12.4_0\ntzdata=2024a=h0",
        "@EXPLICIT\nhttps://example.org/linux-64/cupy-13.0-py312_0.conda#ab\nhttps://example.org/linux-64/pytorch-2.4.1-py3_0.tar.bz2",
        "name: jax\nchannels:\n  - dgl\ndependencies:\n  - cupy=13.0=py312_0\n  - pip:\n      - torch==2.6.0\nprefix: /envs/jax",
    ] {
        let reading = reading(list);
        assert_eq!(reading.format.id, "packages", "{list}");
        assert!(!reading.notes.iter().any(|note| note.starts_with("line ")), "{:?}", reading.notes);
        assert_eq!(libraries(&joined(vec![reading])), "cupy pytorch", "{list}");
    }
}

#[test]
fn real_lists_survive_pasting() {
    for (file, expected) in [
        ("pip-freeze.txt", "cupy jax numba-cuda nvml pytorch"),
        ("pip-list.txt", "cupy jax numba-cuda nvml pytorch"),
        ("collect-env.txt", "pytorch"),
    ] {
        for text in as_pasted(&sample_text(file)) {
            assert_eq!(libraries(&audit(&text)), expected, "{text}");
        }
    }
}

#[test]
fn what_a_list_lacks_or_loses_is_noted() {
    let none = audit("numpy==2.1.3\nrequests==2.32.0");
    assert_eq!((&none.libraries, &none.kernels), (&Some(Vec::new()), &None));
    assert_noted(&none, "no GPU package");
    assert_noted(&audit("cudatoolkit=11.8=h0\nnumpy=2.1=py_0"), "parts of the CUDA toolkit");
    assert_noted(&audit("torch==2.6.0\nnatten==0.17.1"), "no record of them");
    assert_noted(&audit("torch==2.6.0\ntriton==3.2.0"), "come with a framework: `triton`");
    assert_noted(&audit("torch==2.6.0+cpu"), "for the CPU alone");
    assert_noted(&audit("torch==2.6.0\nvllm 0,8 ?\njax==0.5.0"), "line 2: it names no package");
    assert_noted(&audit(sample("collect-env.txt")), "only some of the packages");
}

#[test]
fn vllms_report_names_vllm_only_if_it_is_installed() {
    for (version, expected) in [("0.11.0", "pytorch vllm"), ("N/A", "flashinfer pytorch")] {
        let report = format!(
            "PyTorch version      : 2.9.0+cu128\nCUDA used to build PyTorch   : 12.8\n\
             [pip3] flashinfer-python==0.5.3\n[pip3] nvidia-nccl-cu12==2.27.5\n[pip3] triton==3.5.0\n\
             [conda] Could not collect\nvLLM Version     : {version}\nNVIDIA_REQUIRE_CUDA=cuda>=12.8 brand=tesla"
        );
        assert_eq!(libraries(&audit(report.replace('\n', " "))), expected);
        assert_eq!(libraries(&audit(report)), expected);
    }
}

#[test]
fn a_report_before_a_profile_names_its_card() {
    let audit = audit(sample_text("collect-env.txt") + &sample_text("profiler-table.txt"));
    assert_eq!(audit.profiled_on.as_deref(), Some("nvidia-h200-sxm"));
    assert_noted(&audit, "packages listed before the profile were not read");
}

#[test]
fn other_text_is_not_taken_for_packages() {
    for text in ["lr=0.1\nepochs=10", "gemm 12.5\ncopy 3.5", "import torch\nif x==1.0:\n  go()"] {
        assert_refused(text, "is not a profile");
    }
    assert_eq!(reading("Kernel  Time (ms)\ntriton  1.5\napex  2.5").format.id, "inventory");
    let kernels = r#"[{"name": "triton", "version": "2", "time_ms": 3}]"#;
    assert_eq!(reading(kernels).format.id, "kernel-list");
}

#[test]
fn a_cuda_build_keeps_a_package_but_not_a_frameworks_helper() {
    let list = "# Name Version Build Channel\ngromacs 2024.2 nompi_cuda_h5_0\nlammps 2024.08 cuda120_py310_0\n\
        py-xgboost 2.1.1 cuda118_pyh1_0\npytorch 2.4.0 cuda120_py312_0\nlibtorch 2.4.0 cuda120_h1_0\n\
        torchvision 0.19 cuda120_py312_0\nlibmagma 2.8 cuda120_0\nopenmpi 5.0 cuda_h1_0\n\
        pytorch-mutex 1.0 cuda\n_py-xgboost-mutex 2.0 cuda_0\nrelion 4.0 nocuda_h1_0";
    assert_eq!(libraries(&audit(list)), "gromacs lammps py-xgboost pytorch");
    let export =
        "dependencies:\n  - cudatoolkit=11.8=h0\n  - conda-forge::gromacs=2024.2=nompi_cuda_0";
    assert_eq!(libraries(&audit(export)), "gromacs");
    assert_eq!(libraries(&audit("mmcv==2.1.0\nOpenMM==8.1.1")), "mmcv openmm");
}
