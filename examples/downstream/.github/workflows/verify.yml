name: verify
on: [push, pull_request]
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Your own copy of pacverify, unless the variable names another. Add `ref:` to pin it.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PACVERIFY_REPOSITORY || format('{0}/pacverify', github.repository_owner) }}
          path: .pacverify
      - run: pip install ./.pacverify
      - run: pytest
      - run: pacverify check finder_spec.py --baseline baseline.json
      - run: pacverify test find-s finder.py:find_s --baseline baseline.json
