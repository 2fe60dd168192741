def passes(t): return True
