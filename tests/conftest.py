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
