import subprocess
from pathlib import Path

import pandas as pd

SNAKEFILE = Path(__file__).parent.parent / "workflow/Snakefile"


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
    subprocess.run(
        ["snakemake", "-s", SNAKEFILE, "--cores", "2", "--config", *config.split()],
        cwd=tmp_path,
        check=True,
    )
    assert len(pd.read_csv(tmp_path / f"results/predict/{second}/interactions.tsv", sep="\t")) > 10
    assert (tmp_path / f"results/hierarchy/{second}/report.html").exists()
