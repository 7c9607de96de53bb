#!/usr/bin/env python3
from spider_site.cli import main

if __name__ == "__main__":
    main()
