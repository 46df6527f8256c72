def pytest_terminal_summary(terminalreporter):
    """Say how far a long run got."""
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    runs = [dict(report.user_properties) for report in reports]
    runs = [run for run in runs if "steps" in run]
    if runs:
        steps = sum(run["steps"] for run in runs)
        rate = steps / sum(run["seconds"] for run in runs)
        terminalreporter.line(f"{steps:,} steps in {len(runs)} runs, {rate:.0f} a second of CPU")
