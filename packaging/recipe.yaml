# rattler-build build --recipe packaging --channel conda-forge --channel bioconda
package:
  name: protscales
  version: 0.1.0

source:
  path: ..

build:
  script: python -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("rust") }}
  host:
    - python
    - pip
    - maturin >=1.9.4,<2
  run:
    - python
    - numpy >=1.24
    - pandas >=2.0
    - diamond >=2.0.11
    - prodigal

tests:
  - python:
      imports: [protscales]
  - script:
      - scales hierarchy builtin:ecoli --query fliC -o out
      - diamond version
      - prodigal -v

about:
  summary: Finds which proteins of a bacterium work together, from complex to pathway
  license: (MIT OR Apache-2.0) AND GPL-3.0-only AND MIT AND ISC AND CC-BY-4.0
  license_file:
    - LICENSE-MIT
    - LICENSE-APACHE
    - crates/protscales-reference/NOTICE.md
    - crates/protscales-reference/notices/
