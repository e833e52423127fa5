import numpy as np
import pytest

import protscales


@pytest.fixture(scope="session")
def simulated():
    return protscales.simulate(genomes=400, families=700)


@pytest.fixture(scope="session")
def model(simulated):
    return protscales.fit(simulated.counts)


@pytest.fixture(scope="session")
def labels(simulated):
    return {"direct": simulated.direct, "indirect": simulated.indirect}


@pytest.fixture(scope="session")
def classifier(simulated, model, labels):
    return protscales.train(simulated.proteome, model=model, **labels)


@pytest.fixture(scope="session")
def sequences(tmp_path_factory):
    """A simulated genome in `genomes`, and `references` that have or lack its proteins in pairs."""
    folder, random = tmp_path_factory.mktemp("sequences"), np.random.default_rng(0)
    letters = np.array(list("ACDEFGHIKLMNPQRSTVWY"))
    genome = random.choice(letters, (160, 120))

    def write(path, proteins, kept):
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f">p{n // 2}{'ab'[n % 2]}\n{''.join(proteins[n])}\n" for n in kept))

    write(folder / "genomes/g.faa", genome, range(160))
    for number in range(55):
        changed = np.where(
            random.random(genome.shape) < 0.3, random.choice(letters, genome.shape), genome
        )
        has = np.r_[[True] * 20, random.random(60) < 0.5].repeat(2)
        write(folder / f"references/{number}.faa", changed, np.flatnonzero(has))
    return folder
