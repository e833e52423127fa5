import re
import subprocess
from pathlib import Path

import pandas as pd

SNAKEFILE = Path(__file__).parent.parent / "workflow/Snakefile"


def snakemake(folder, config, *flags):
    command = ["snakemake", "-s", SNAKEFILE, "--cores", "2", *flags, "--config", *config.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_annotations_become_reports(simulated, tmp_path):
    (tmp_path / "annotations").mkdir()
    for genome, counts in simulated.counts.iterrows():
        present = simulated.proteome[simulated.proteome.family.isin(counts.index[counts > 0])]
        present.to_csv(tmp_path / f"annotations/{genome}.tsv", sep="\t", index=False)
    for name in ("direct", "indirect"):
        getattr(simulated, name).to_csv(tmp_path / name, sep="\t", index=False)
    first, second = simulated.counts.index[:2]
    config = f"annotations=annotations fit=true genomes={second}"
    config += f" train_on={first} direct=direct indirect=indirect"
    status, printed = snakemake(tmp_path, config)
    assert status == 0, printed
    assert len(pd.read_csv(tmp_path / f"results/predict/{second}/interactions.tsv", sep="\t")) > 10
    assert (tmp_path / f"results/hierarchy/{second}/report.html").exists()


def test_sequences_become_reports(sequences, tmp_path):
    status, printed = snakemake(
        tmp_path, f"proteins={sequences}/genomes references={sequences}/references"
    )
    assert status == 0, printed
    best = pd.read_csv(tmp_path / "results/predict/g/interactions.tsv", sep="\t").head(20)
    assert (best.protein_a.str[:-1] == best.protein_b.str[:-1]).sum() == 20


def test_each_genome_has_one_table_and_is_annotated_only_if_it_has_none(tmp_path):
    (tmp_path / "in").mkdir()
    names = "a.faa a.tsv a.txt a.hypotheticals.faa a.hypotheticals.tsv a.inference.tsv"
    for name in f"{names} b.faa b.kofam.tsv c.faa".split():
        (tmp_path / "in" / name).touch()
    status, printed = snakemake(tmp_path, "proteins=in annotations=in", "--dry-run")
    assert status == 1 and "['c'] have no annotation" in printed
    _, printed = snakemake(tmp_path, "proteins=in annotations=in database=/db", "--dry-run", "-p")
    tables = ["in/a.tsv", "in/b.kofam.tsv", "results/annotations/c.emapper.annotations"]
    assert sorted(re.findall(r"scales predict (\S+)", printed)) == tables
    assert printed.count("--data_dir /db") == 1
