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
      # Made in a clone of pacverify with: pip wheel --no-deps .
      - run: pip install vendor/pacverify-*.whl
      - run: pytest
      - run: pacverify check finder_spec.py --baseline baseline.json
      - run: pacverify test find-s finder.py:find_s --baseline baseline.json
