#!/usr/bin/env python3
from catalog.cli import main

if __name__ == "__main__":
    main()
