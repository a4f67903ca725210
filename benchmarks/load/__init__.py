"""The site under load, on loopback: python -m benchmarks.load"""
