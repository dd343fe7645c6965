def why_unknown(finding):
    """A spent budget is `unknown` too, so a test that expects that verdict must say why."""
    assert finding.verdict == "unknown"
    return finding.reason
